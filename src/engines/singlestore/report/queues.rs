//! All query classes together against the two queues.

use super::figures;
use super::known::knows_needs;
use super::summary::{Gauge, Subject, Summary};
use super::words::{error_if, waits};
use crate::engines::singlestore::fixes::more_memory;
use crate::engines::singlestore::inputs::variables;
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::queues::{Queue, Resource};
use crate::engines::singlestore::rules::traffic::{Class, Demand};
use crate::quantity::Quantity;
use crate::sheet::{Finding, Reporter, Severity};
use crate::text;
use crate::text::Text;

/// The variable's own range is not documented. Advice stops at ten times its default.
pub const MOST_ADVISED_CONNECTIONS: u64 = 100_000;
const NEARLY_FULL: f64 = 0.9;

/// One resource of one queue, and the class that takes most of it.
#[derive(Clone, Copy)]
struct Usage<'m> {
    queue: Queue,
    resource: Resource,
    demand: Demand,
    heaviest: &'m Class,
}

pub fn report(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    if !model.manager.enabled {
        return unmanaged(model, report);
    }
    let mut fullest: Option<Usage<'_>> = None;
    for queue in Queue::ALL {
        for usage in Resource::ALL.into_iter().filter_map(|it| Usage::of(model, queue, it)) {
            if usage.demand.is_over() {
                overfull(model, usage, report);
            }
            if model.classes_in(queue).any(Class::must_run) {
                summary.offer(report, usage.gauge(model));
            }
            if fullest.is_none_or(|other| usage.demand.fullness() > other.demand.fullness()) {
                fullest = Some(usage);
            }
        }
    }
    if let Some(usage) = fullest {
        nearly_full(usage, report);
    }
    oversized(model, report);
}

impl<'m> Usage<'m> {
    fn of(model: &'m Model<'_>, queue: Queue, resource: Resource) -> Option<Self> {
        let taken = |class: &&Class| class.query.need(resource) * u128::from(class.admitted);
        let heaviest = model.classes_in(queue).max_by_key(taken).filter(|it| taken(it) > 0)?;
        let is_limited = (queue, resource) != (Queue::Local, Resource::Slots);
        is_limited.then(|| Self {
            queue,
            resource,
            demand: model.demand(queue, resource),
            heaviest,
        })
    }

    fn finding_name(self) -> &'static str {
        match (self.queue, self.resource) {
            (Queue::Local, Resource::Connections) => "medium_connections",
            (Queue::Local, Resource::Threads) => "medium_threads",
            (Queue::Local, _) => "medium_memory",
            (Queue::Global, Resource::Connections) => "large_connections",
            (Queue::Global, Resource::Threads) => "large_threads",
            (Queue::Global, Resource::Memory) => "large_memory",
            (Queue::Global, Resource::Slots) => "large_slots",
        }
    }

    fn words(self) -> Text {
        let resource = self.resource;
        let whose = match self.queue {
            Queue::Local => "An aggregator's medium",
            Queue::Global => "Large",
        };
        text!(
            "{} queries need {} {} and their queue has {}",
            whose,
            resource.quantity(self.demand.amount),
            if resource == Resource::Memory { "of memory" } else { resource.word() },
            resource.quantity(self.demand.budget)
        )
    }

    fn gauge(self, model: &Model<'_>) -> Gauge {
        let class = self.heaviest;
        let limit = match self.resource {
            Resource::Connections => "connections",
            Resource::Threads => "leaf threads",
            Resource::Memory => "queue memory",
            Resource::Slots => "slots for large queries",
        };
        let alone =
            model.manager.cluster_capacity(class.query).filter(|_| model.classes.len() == 1);
        let margin = match alone {
            Some(capacity) => text!(
                "The cluster runs {} of these queries at once, limited by {}; you need {}.",
                capacity,
                self.resource.word(),
                class.concurrency
            ),
            None => text!("{}.", self.words()),
        };
        // The figures of a queue's shares describe the local one.
        let resource = (self.queue == Queue::Local).then_some(self.resource);
        let subject = Subject::Queries(class.scope, resource);
        Gauge { limit, used: self.demand.fullness(), subject, margin }
    }
}

fn overfull(model: &Model<'_>, usage: Usage<'_>, report: &mut impl Reporter) {
    let likely = if usage.resource == Resource::Memory { "likely " } else { "" };
    let message = text!("{}, so some {}wait.", usage.words(), likely);
    let figure = report.find(&usage.heaviest.scope.key(figures::CONNECTIONS_PER_QUERY.id));
    let figure = figure.filter(|_| usage.resource == Resource::Connections).cloned();
    let cause = || match figure {
        Some(it) => text!("One query takes {} connections: {}. ", it.value, it.working),
        None => Text::default(),
    };
    waits(report, usage.finding_name(), message, cause, &mut model.classes_in(usage.queue))
        .explain(|finding| offer_more(model, usage.resource, finding));
}

fn offer_more(model: &Model<'_>, resource: Resource, finding: &mut Finding) {
    let (top, manager) = (model.top, &model.manager);
    if manager.shares > model.aggregators {
        finding.try_setting(&[top.change(&variables::EXPECTED_AGGREGATORS, None)]);
    }
    if matches!(resource, Resource::Connections | Resource::Slots) {
        offer_connections(model, finding);
    }
    if matches!(resource, Resource::Memory | Resource::Slots) {
        more_memory(top, &model.leaf, finding);
    }
    let most_threads =
        top.get(&variables::CONNECTION_THREADS).unwrap_or(variables::DEFAULT_THREADS);
    if matches!(resource, Resource::Threads | Resource::Slots) && most_threads > manager.threads {
        finding.try_moving_toward(top.change(&variables::MAX_THREADS, most_threads));
    }
}

/// The limit guards the leaves, so it rises only where the other two guards can be checked.
fn offer_connections(model: &Model<'_>, finding: &mut Finding) {
    let needed = model.limit_needed(Resource::Connections).min(MOST_ADVISED_CONNECTIONS.into());
    let enough = variables::MAX_CONNECTIONS.spec.round_up(needed as f64) as u64;
    if needed <= model.manager.connections.into() {
        return;
    }
    let raised = model.top.change(&variables::MAX_CONNECTIONS, enough);
    if knows_needs(model, Resource::Threads) && knows_needs(model, Resource::Memory) {
        finding.try_setting(&[raised]);
    } else {
        let name = text!("Allow {} connections, a query's threads and memory unchecked", enough);
        finding.trade_off(name, &[raised]);
    }
}

fn nearly_full(usage: Usage<'_>, report: &mut impl Reporter) {
    let demand = usage.demand;
    if demand.amount <= demand.budget && demand.fullness() >= NEARLY_FULL {
        let share = Quantity::Fraction(demand.fullness());
        let message = text!("The queue for {} queries is {} full.", usage.queue.size(), share);
        report
            .finding(Severity::Note, "queue_nearly_full", message)
            .detail(|| text!("{}.", usage.words()));
    }
}

fn oversized(model: &Model<'_>, report: &mut impl Reporter) {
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
            let finding = report.finding(severity, "query_above_queue", message).at(class.scope);
            finding
                .detail(|| {
                    text!("Such a query is assumed to run alone. Fewer reshuffles would help most.")
                })
                .explain(|finding| offer_more(model, Resource::Connections, finding));
        }
    }
}

fn unmanaged(model: &Model<'_>, report: &mut impl Reporter) {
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
        .detail(|| text!(
            "Its variables have no effect. A leaf that runs out of connections or threads fails \
             queries that would otherwise have waited."
        ))
        .engine_says(|| text!("ERROR 1040: Too many connections"))
        .try_setting(|| [model.top.change(&variables::ENABLED, true)]);
    report.not_checked(text!("the leaves' own limits on connections and threads"));
}
