//! The queries that wait: how many, and for how long.

use super::figures;
use crate::engines::singlestore::inputs::{query, variables};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::queues::Queue;
use crate::engines::singlestore::rules::traffic::Class;
use crate::sheet::{Basis, Reporter, Severity};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    for (class, item) in model.described() {
        let waiting = class.concurrency - class.running;
        let working = || text!("{} − {} running", class.concurrency, class.running);
        let spec = &figures::QUERIES_WAITING;
        report.figure_at(class.scope, spec, waiting, Basis::Estimate, working);
        if let Some(seconds) = item.get(&query::RUN_SECONDS) {
            wait(model, class, seconds, report);
        }
    }
    depth(model, report);
}

fn depth(model: &Model<'_>, report: &mut impl Reporter) {
    // A query without a thread on its aggregator has not reached the queue.
    let running: u64 = model.classes.iter().map(|class| class.running).sum();
    let most = model.threads().saturating_sub(running);
    let length = |queue| {
        let waiting: u64 =
            model.classes_in(queue).map(|class| class.admitted - class.running).sum();
        waiting.min(most).div_ceil(model.manager.copies(queue))
    };
    let longest = length(Queue::Local).max(length(Queue::Global));
    let depth = model.top.get(&variables::QUEUE_DEPTH);
    if longest > depth {
        let message =
            text!("A queue that holds {} queries gets {}, so some likely fail.", depth, longest);
        report
            .finding(Severity::Error, "queue_depth", message)
            .detail(|| text!("The depth is taken to apply to each queue separately."))
            .engine_says(|| text!("Too many queries are queued for execution"))
            .try_setting(|| {
                [model.top.change(
                    &variables::QUEUE_DEPTH,
                    variables::QUEUE_DEPTH.spec.round_up(longest as f64) as u64,
                )]
            });
    }
}

fn wait(model: &Model<'_>, class: &Class, seconds: u64, report: &mut impl Reporter) {
    let (top, scope) = (model.top, class.scope);
    let queued = class.admitted - class.running;
    let wait = queued.div_ceil(class.running.max(1)) * seconds;
    let working = || text!("⌈{} queued ÷ {} running⌉ × {}", queued, class.running.max(1), seconds);
    report.figure_at(scope, &figures::LONGEST_WAIT, wait, Basis::Estimate, working);

    let timeout = top.get(&variables::QUEUE_TIMEOUT);
    if wait > timeout {
        let message = text!(
            "The last query waits about {} s, and the queue gives up after {} s.",
            wait,
            timeout
        );
        report.finding(Severity::Error, "queue_timeout", message).at(scope).try_setting(|| {
            [top.change(
                &variables::QUEUE_TIMEOUT,
                variables::QUEUE_TIMEOUT.spec.round_up(wait as f64) as u64,
            )]
        });
    } else if wait as f64 > seconds as f64 * top.get(&variables::WARNING_RATIO) {
        let message = text!(
            "The last query waits about {} s to run for {} s, which may draw a warning.",
            wait,
            seconds
        );
        report.finding(Severity::Note, "long_wait", message).at(scope);
    }
}
