//! How full the limits are, and how much a workload that fits has left.

use super::context::Context;
use crate::sheet::Report;
use crate::text;

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    sentence(context, report);
    if context.model.knows_cluster {
        loads(context, report);
    }
}

fn sentence(context: &Context<'_>, report: &mut Report) {
    let run = context.run;
    let used = run.cluster.used().memory;
    let queue = run.queue().memory;
    let granted = match run.builds.executors {
        1 => text!("the one executor"),
        executors => text!("all {} executors", executors),
    };
    report.margin(match run.builds.applications {
        0 => text!("Sparder takes {} of YARN's {}.", used, queue),
        1 => text!(
            "YARN grants {} and has room for {} more; {} of its {} is taken.",
            granted,
            context.room.saturating_sub(run.builds.executors),
            used,
            queue
        ),
        builds => text!(
            "{} builds get {}; with Sparder they take {} of YARN's {}.",
            builds,
            granted,
            used,
            queue
        ),
    });
}

/// What nodes have left in pieces too small for an executor counts as taken.
fn loads(context: &Context<'_>, report: &mut Report) {
    let (run, yarn) = (context.run, &context.run.setup.yarn);
    let (needed, queue) = (run.needed(), run.queue());
    let mut memory = needed.memory.as_f64() / queue.memory.as_f64().max(1.0);
    let tasks = run.builds.applications * run.build.app.tasks() + run.sparder_cores();
    let mut cores = match yarn.scheduler.counts_vcores() {
        true => needed.vcores as f64 / queue.vcores.max(1) as f64,
        false => (tasks + run.builds.applications) as f64 / run.setup.cluster_cores() as f64,
    };
    if context.room > 0 {
        let asked = run.builds.applications * run.build.app.executors;
        let executor = yarn.counted(yarn.container(run.build.app.executor_request()));
        let node = yarn.largest_node();
        let by_cores = node.vcores.checked_div(executor.vcores);
        let is_by_cores = by_cores.is_some_and(|it| Some(it) < node.memory.holds(executor.memory));
        let packed = if is_by_cores { &mut cores } else { &mut memory };
        *packed = packed.max(asked as f64 / context.room as f64);
    }
    report.load("YARN memory", memory);
    if yarn.scheduler.counts_vcores() || context.model.knows_cores {
        report.load("cores", cores);
    }
}
