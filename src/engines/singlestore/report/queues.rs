//! All query classes together against the two queues.

use super::figures;
use super::{about_queueing, error_if};
use crate::engines::singlestore::inputs::variables;
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::queues::{Queue, Resource};
use crate::engines::singlestore::rules::traffic::Load;
use crate::quantity::Quantity;
use crate::sheet::{Finding, Report, Severity};
use crate::text;
use crate::text::Text;

/// The variable's own range is not documented. Advice stops at ten times its default.
pub const MOST_ADVISED_CONNECTIONS: u64 = 100_000;
const NEARLY_FULL: f64 = 0.9;

/// By queue, then by resource.
const FINDINGS: [[&str; 4]; 2] = [
    ["medium_connections", "medium_threads", "medium_memory", "medium_slots"],
    ["large_connections", "large_threads", "large_memory", "large_slots"],
];

pub fn report(model: &Model<'_>, report: &mut Report) {
    if !model.manager.enabled {
        return unmanaged(model, report);
    }
    let mut fullest: Option<(Queue, Resource, Load)> = None;
    for queue in Queue::ALL {
        for resource in Resource::ALL {
            let load = model.load(queue, resource);
            if load.is_over() {
                overfull(model, queue, resource, load, report);
            }
            if load.fullness() > fullest.map_or(0.0, |(.., other)| other.fullness()) {
                fullest = Some((queue, resource, load));
            }
        }
    }
    if let Some((queue, resource, load)) = fullest {
        headroom(model, queue, resource, load, report);
    }
    oversized(model, report);
}

fn usage(queue: Queue, resource: Resource, load: Load) -> Text {
    let (demand, budget) = (resource.quantity(load.demand), resource.quantity(load.budget));
    let unit = if resource == Resource::Memory { "of memory" } else { resource.word() };
    match queue {
        Queue::Local => text!(
            "An aggregator's medium queries need {} {} and its queue has {}",
            demand,
            unit,
            budget
        ),
        Queue::Global => {
            text!("Large queries need {} {} and their queue has {}", demand, unit, budget)
        }
    }
}

fn overfull(model: &Model<'_>, queue: Queue, resource: Resource, load: Load, report: &mut Report) {
    let severity = if model.classes_in(queue).all(|class| class.may_wait) {
        Severity::Note
    } else {
        error_if(resource == Resource::Connections)
    };
    let message = text!("{}, so some wait.", usage(queue, resource, load));
    let cost =
        connections_of_one(model, queue, report).filter(|_| resource == Resource::Connections);
    let finding = report.finding(severity, FINDINGS[queue as usize][resource as usize], message);
    finding.detail(text!(
        "{}{} If waiting is acceptable, turn on `may_wait` for these queries.",
        cost.unwrap_or_default(),
        about_queueing()
    ));
    offer_more(model, resource, finding);
}

/// Why a query takes as many as it does, for the queue's first class.
fn connections_of_one(model: &Model<'_>, queue: Queue, report: &Report) -> Option<Text> {
    let scope = model.classes_in(queue).next()?.item.scope;
    let figure = report.find(&scope.key(figures::CONNECTIONS_PER_QUERY.id))?;
    Some(text!("One query takes {} connections: {}. ", figure.value, figure.working.clone()))
}

fn offer_more(model: &Model<'_>, resource: Resource, finding: &mut Finding) {
    let (top, manager) = (model.top, &model.manager);
    let most_threads =
        top.get(&variables::CONNECTION_THREADS).unwrap_or(variables::DEFAULT_THREADS);
    let needed =
        model.limit_needed(Resource::Connections).min(MOST_ADVISED_CONNECTIONS.into()) as u64;
    if manager.shares > model.aggregators {
        finding.try_setting(&[top.change(&variables::EXPECTED_AGGREGATORS, None)]);
    }
    if matches!(resource, Resource::Connections | Resource::Slots) && needed > manager.connections {
        finding.try_moving_toward(top.change(&variables::MAX_CONNECTIONS, needed));
    }
    if matches!(resource, Resource::Threads | Resource::Slots) && most_threads > manager.threads {
        finding.try_moving_toward(top.change(&variables::MAX_THREADS, most_threads));
    }
}

fn headroom(model: &Model<'_>, queue: Queue, resource: Resource, load: Load, report: &mut Report) {
    let sentence = text!("{}.", usage(queue, resource, load));
    if load.demand <= load.budget && load.fullness() >= NEARLY_FULL {
        let share = Quantity::Fraction(load.fullness());
        let message = text!("The queue for {} queries is {} full.", queue.size(), share);
        let detail = text!("{} {}", sentence.clone(), about_queueing());
        report.finding(Severity::Note, "queue_nearly_full", message).detail(detail);
    }
    if model.classes.len() > 1 {
        report.margin(sentence);
    }
}

fn oversized(model: &Model<'_>, report: &mut Report) {
    let budget = model.manager.budget(Queue::Global, Resource::Connections);
    for class in model.classes_in(Queue::Global).filter(|class| class.admitted > 0) {
        let connections = class.query.connections;
        if u128::from(connections) > budget {
            let message = text!(
                "One query needs {} connections, and the queue for large queries has {}.",
                connections,
                budget
            );
            let severity = error_if(connections > model.manager.connections);
            let finding =
                report.finding(severity, "query_above_queue", message).at(class.item.scope);
            finding.detail(text!(
                "Such a query is assumed to run alone. Fewer reshuffles would help most."
            ));
            offer_more(model, Resource::Connections, finding);
        }
    }
}

fn unmanaged(model: &Model<'_>, report: &mut Report) {
    let demand: u128 =
        model.classes.iter().map(|class| class.running_need(Resource::Connections)).sum();
    let is_risky = demand > model.manager.connections.into();
    let severity = if is_risky { Severity::Warning } else { Severity::Note };
    let message = text!(
        "Workload management is off, so nothing limits the {} connections to each leaf.",
        demand
    );
    report
        .finding(severity, "management_off", message)
        .detail(text!(
            "Its variables have no effect. A leaf that runs out of connections or threads fails \
             queries that would otherwise have waited."
        ))
        .engine_says(text!("ERROR 1040: Too many connections"))
        .try_setting(&[model.top.change(&variables::ENABLED, true)]);
    report.not_checked(text!("the leaves' own limits on connections and threads"));
}
