//! Queries beyond the slots of their queue.

use crate::engines::drill::errors;
use crate::engines::drill::inputs::options::{LARGE_SLOTS, SMALL_SLOTS, TIMEOUT};
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::queues::Queue;
use crate::sheet::{Reporter, Severity, Shortfall};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    if !model.has_queues() {
        return;
    }
    Queue::BOTH.into_iter().for_each(|queue| waiting(model, queue, report));
    if model.deciding_costs().next().is_some() {
        report.not_checked(text!("the queue of a query without a `total_cost`, taken as small"));
    }
}

fn waiting(model: &Model<'_>, queue: Queue, report: &mut impl Reporter) {
    let arrivals = model.workload.arrivals(queue);
    let (slots, timeout) = (model.queues.slots(queue), model.queues.timeout_millis);
    if arrivals <= slots {
        return;
    }
    let (at_risk, in_turn, option) = match queue {
        Queue::Small => ("small_queries_wait", "small_queries_take_turns", &SMALL_SLOTS),
        Queue::Large => ("large_queries_wait", "large_queries_take_turns", &LARGE_SLOTS),
    };
    let patience = model.queues.timeout_for(queue, arrivals);
    let has_time = patience.is_some_and(|needed| timeout >= needed);
    let (severity, name) =
        if has_time { (Severity::Note, in_turn) } else { (Severity::Warning, at_risk) };
    let seconds = timeout.saturating_add(500) / 1000;
    let message =
        text!("{} of {} {} queries wait for a slot.", arrivals - slots, arrivals, queue.name());
    let finding = report
        .finding(severity, name, message)
        .detail(|| {
            text!("Waiting is what keeps memory safe. A query that waits {} s fails.", seconds)
        })
        .falls_short(Shortfall::Waits)
        .try_setting(|| [option.set(arrivals)]);
    if !has_time {
        finding.explain(|finding| {
            finding.engine_says(text!(
                "Query timed out of the {} queue after {} ms. ({} seconds)",
                queue.name(),
                timeout,
                seconds.to_string()
            ));
            model.offer_room(errors::request(model), finding);
            patience.into_iter().for_each(|needed| _ = finding.try_setting(&[TIMEOUT.set(needed)]));
        });
    }
}
