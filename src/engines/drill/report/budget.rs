//! Query budgets, and how many of them fit.

use super::figures::{
    DEMAND, LARGE_QUERY, MANAGED, MAX_CONCURRENT, PERCENT_FOR_TARGET, QUERY_MEMORY, QUEUE,
    SMALL_QUERY,
};
use crate::engines::drill::inputs::node::{ALLOCATOR_CAP, QUEUE_MEMORY};
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::queues::Queue;
use crate::quantity::Quantity::{self, Fraction};
use crate::sheet::{Basis, Item, Reporter};
use crate::text;
use crate::text::Text;

/// No recorded answer covers the two boot settings.
pub fn basis(top: Item<'_>) -> Basis {
    if top.is_set(&ALLOCATOR_CAP) || top.is_set(&QUEUE_MEMORY) {
        Basis::Documented
    } else {
        Basis::Engine
    }
}

pub fn query_memory(model: &Model<'_>, class: ClassView<'_>, report: &mut impl Reporter) {
    let (options, query, cluster) = (class.options(), class.query, &model.workload.cluster);
    let working = || match query.queue {
        Some(queue) => text!("a {} slot", queue.name()),
        None => text!(
            "min(max({} × {}, {}), {})",
            Fraction(options.percent_per_query),
            cluster.direct,
            options.max_query_memory,
            cluster.direct.min(cluster.allocator_cap)
        ),
    };
    report
        .figure_at(class.item.scope, &QUERY_MEMORY, query.budget, basis(model.top), working)
        .note(|| match query.queue {
            Some(_) => text!("With queues on, Drill ignores the share and the fixed amount."),
            None => {
                text!("Drill takes the greater of the two, so to fit more queries, lower both.")
            }
        });
    if let Some(queue) = query.queue {
        let relation = if queue == Queue::Large { "≥" } else { "<" };
        let working = || text!("cost {} {} {}", query.class.cost, relation, model.queues.threshold);
        report.figure_at(class.item.scope, &QUEUE, queue.name(), Basis::Engine, working);
    }
}

pub fn max_concurrent(model: &Model<'_>, class: ClassView<'_>, report: &mut impl Reporter) {
    let workload = &model.workload;
    let queues = workload.cluster.queues;
    let basis = if queues.is_some() { Basis::Documented } else { Basis::Estimate };
    let working = || match queues {
        Some(queues) => text!("{} small + {} large slots", queues.small, queues.large),
        None => {
            let room = workload.room_for(class.position);
            let left = if room < workload.managed() { " left by the other classes" } else { "" };
            text!("floor({}{} ÷ {})", room, left, class.query.need())
        }
    };
    let most = workload.max_concurrent(class.position);
    report.figure_at(class.item.scope, &MAX_CONCURRENT, most, basis, working);
}

pub fn all_queries(model: &Model<'_>, report: &mut impl Reporter) {
    let workload = &model.workload;
    let (unmanaged, concurrency) = (workload.unmanaged_share, workload.concurrency());
    let (kept, of, basis) = match workload.cluster.queues {
        Some(queues) => (queues.reserve_ratio, queues.node_memory, basis(model.top)),
        None => (unmanaged, workload.cluster.direct, Basis::Estimate),
    };
    report
        .figure(&MANAGED, workload.managed(), basis, || text!("(1 − {}) × {}", Fraction(kept), of));

    let classes = workload.queries.iter().zip(&workload.running);
    let terms = classes.map(|(query, &running)| text!("{} × {}", running, query.need()));
    report
        .figure(&DEMAND, workload.demand, Basis::Estimate, || Text::join(" + ", terms))
        .note(|| text!("Each query counts with its budget, or its worst case if that is larger."));

    let share = (concurrency > 0).then(|| Fraction((1.0 - unmanaged) / concurrency as f64));
    let working = || text!("(1 − {}) ÷ {}", Fraction(unmanaged), concurrency);
    report
        .figure(&PERCENT_FOR_TARGET, Quantity::or_unlimited(share), Basis::Estimate, working)
        .note(|| text!(
            "Advice that Drill does not enforce. It holds only if the fixed amount is no larger."
        ));
}

pub fn slots(model: &Model<'_>, report: &mut impl Reporter) {
    let queues = &model.queues;
    let unit = || {
        text!(
            "{} ÷ ({} × {} large + {} small)",
            queues.available(),
            queues.memory_ratio,
            queues.large,
            queues.small
        )
    };
    for (spec, queue) in [(&SMALL_QUERY, Queue::Small), (&LARGE_QUERY, Queue::Large)] {
        let working = || match queue {
            Queue::Small => unit(),
            Queue::Large => text!("{} × {}", queues.memory_ratio, unit()),
        };
        let figure = report.figure(spec, queues.budget(queue), basis(model.top), working);
        if !model.has_queues() {
            figure.note(|| text!("Queues are off, so no query gets this yet."));
        }
    }
}
