//! Waste, retries that would starve, and settings that are not what was meant.

use super::context::Context;
use crate::engines::kylin::inputs::{
    BUILD, EXECUTOR_STRATEGY, HEAP_GRADIENT, KylinsQueue, QUEUE, QUEUE_PATH, RETRIES,
};
use crate::quantity::Bytes;
use crate::sheet::{Change, Reporter, Severity};
use crate::text;

pub(super) fn report(context: &Context<'_>, report: &mut impl Reporter) {
    if context.run.builds.first.executors > 0 {
        retries(context, report);
        rounding(context, report);
    }
    if context.run.setup.auto.executor_strategy.is_none() && context.run.build.count.is_some() {
        report
            .finding(
                Severity::Warning,
                "strategy_unreadable",
                text!(
                    "Kylin cannot read its executor strategy, so it asks for the fewest executors."
                ),
            )
            .detail(|| text!("It takes whole numbers with commas and no blanks between them."))
            .try_setting(|| [Change { cell: context.top.cell(&EXECUTOR_STRATEGY), value: None }]);
    }
    other_queue(context, report);
}

fn other_queue(context: &Context<'_>, report: &mut impl Reporter) {
    let top = context.top;
    if let Some(read) = top.get(&QUEUE_PATH).filter(|_| KylinsQueue::of(top).path().is_none()) {
        let message = text!(
            "Kylin submits to the queue {}, and the limits here are those of {}.",
            top.get(&QUEUE),
            read
        );
        report.finding(Severity::Warning, "queue_not_listed", message);
    }
}

fn retries(context: &Context<'_>, report: &mut impl Reporter) {
    let Some(position) = context.retries.iter().position(|&(_, granted)| granted == 0) else {
        return;
    };
    let size = context.retries[position].0.memory();
    report
        .finding(
            Severity::Warning,
            "retry_starves",
            text!(
                "If a build fails, retry {} asks for executors of {} and gets none.",
                position + 1,
                size
            ),
        )
        .detail(|| text!(
            "Kylin grows the executors after nearly any failure, without looking at what is free."
        ))
        .try_setting(|| [context.top.change(&HEAP_GRADIENT, 1.25)])
        .try_setting(|| [context.top.change(&HEAP_GRADIENT, 1.1)])
        .trade_off(|| (text!("Give up after {} of {} retries", position, context.run.setup.retry.limit), [context.top.change(&RETRIES, position as u64)]));
}

fn rounding(context: &Context<'_>, report: &mut impl Reporter) {
    let app = &context.run.build.app;
    let container = context.run.container(app.executor_request());
    let lost = container.saturating_sub(app.executor_request().memory);
    if lost > Bytes::mib(512) && lost * 10 >= container {
        report
            .finding(
                Severity::Note,
                "rounding_waste",
                text!(
                    "Rounding adds {} to each executor's container, which its heap cannot use.",
                    lost
                ),
            )
            .try_setting(|| {
                [
                    context.resize(&BUILD.executor.heap, app.executor.heap + lost),
                    context.resize(&BUILD.executor.overhead, app.executor.overhead),
                ]
            });
    }
}
