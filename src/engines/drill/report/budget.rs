//! Query budgets, and how many of them fit.

use super::figures::{
    DEMAND, LARGE_QUERY, MANAGED, MAX_CONCURRENT, PERCENT_FOR_TARGET, QUERY_MEMORY, QUEUE,
    SMALL_QUERY,
};
use crate::engines::drill::inputs::node::{ALLOCATOR_CAP, QUEUE_MEMORY};
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::queues::Queue;
use crate::quantity::Quantity::{self, Fraction};
use crate::sheet::{Basis, Item, Report};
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

pub fn query_memory(model: &Model<'_>, class: ClassView<'_>, report: &mut Report) {
    let (options, query, cluster) = (class.options(), class.query, &model.workload.cluster);
    let (working, note) = match query.queue {
        Some(queue) => (
            text!("a {} slot", queue.name()),
            text!("With queues on, Drill ignores the share and the fixed amount."),
        ),
        None => (
            text!(
                "min(max({} × {}, {}), {})",
                Fraction(options.percent_per_query),
                cluster.direct,
                options.max_query_memory,
                cluster.direct.min(cluster.allocator_cap)
            ),
            text!("Drill takes the greater of the two, so to fit more queries, lower both."),
        ),
    };
    report
        .figure_at(class.item.scope, &QUERY_MEMORY, query.budget, basis(model.top), working)
        .note(note);
    if let Some(queue) = query.queue {
        let relation = if queue == Queue::Large { "≥" } else { "<" };
        let working = text!("cost {} {} {}", query.class.cost, relation, model.queues.threshold);
        report.figure_at(class.item.scope, &QUEUE, queue.name(), Basis::Engine, working);
    }
}

pub fn max_concurrent(model: &Model<'_>, class: ClassView<'_>, report: &mut Report) {
    let workload = &model.workload;
    let (basis, working) = match workload.cluster.queues {
        Some(queues) => {
            (Basis::Documented, text!("{} small + {} large slots", queues.small, queues.large))
        }
        None => {
            let room = workload.room_for(class.position);
            let left = if room < workload.managed() { " left by the other classes" } else { "" };
            (Basis::Estimate, text!("floor({}{} ÷ {})", room, left, class.query.need()))
        }
    };
    report.figure_at(
        class.item.scope,
        &MAX_CONCURRENT,
        workload.max_concurrent(class.position),
        basis,
        working,
    );
}

pub fn all_queries(model: &Model<'_>, report: &mut Report) {
    let workload = &model.workload;
    let (unmanaged, concurrency) = (workload.unmanaged_share, workload.concurrency());
    let (kept, of, basis) = match workload.cluster.queues {
        Some(queues) => (queues.reserve_ratio, queues.node_memory, basis(model.top)),
        None => (unmanaged, workload.cluster.direct, Basis::Estimate),
    };
    report.figure(&MANAGED, workload.managed(), basis, text!("(1 − {}) × {}", Fraction(kept), of));

    let classes = workload.queries.iter().zip(&workload.running);
    let terms = classes.map(|(query, &running)| text!("{} × {}", running, query.need()));
    report
        .figure(&DEMAND, workload.demand, Basis::Estimate, Text::join(" + ", terms))
        .note(text!("Each query counts with its budget, or its worst case if that is larger."));

    let share = (concurrency > 0).then(|| Fraction((1.0 - unmanaged) / concurrency as f64));
    let working = text!("(1 − {}) ÷ {}", Fraction(unmanaged), concurrency);
    report
        .figure(&PERCENT_FOR_TARGET, Quantity::or_unlimited(share), Basis::Estimate, working)
        .note(text!(
            "Advice that Drill does not enforce. It holds only if the fixed amount is no larger."
        ));
}

pub fn slots(model: &Model<'_>, report: &mut Report) {
    let queues = &model.queues;
    let unit = text!(
        "{} ÷ ({} × {} large + {} small)",
        queues.available(),
        queues.memory_ratio,
        queues.large,
        queues.small
    );
    let large = text!("{} × {}", queues.memory_ratio, unit.clone());
    for (spec, queue, working) in
        [(&SMALL_QUERY, Queue::Small, unit), (&LARGE_QUERY, Queue::Large, large)]
    {
        let figure = report.figure(spec, queues.budget(queue), basis(model.top), working);
        if !model.has_queues() {
            figure.note(text!("Queues are off, so no query gets this yet."));
        }
    }
}
