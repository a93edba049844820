//! Which inputs a verdict waits for, and what can be said without them.

use super::context::Context;
use crate::engines::kylin::inputs::{
    BUILD, CUBOIDS, GROUP_MEMORY, GROUP_NODES, GROUP_VCORES, LEAF_TASKS, MAXIMUM, MAXIMUM_VCORES,
    NODE_MEMORY, NODE_VCORES, NODES, OTHER_NODES, REQUIRED_CORES, SOURCE_SIZE,
};
use crate::sheet::Report;
use crate::text;

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    cluster(context, report);
    if context.run.builds.applications > 0 {
        builds(context, report);
    }
    if !report.missing.is_empty() {
        requirement(context, report);
    }
}

fn cluster(context: &Context<'_>, report: &mut Report) {
    let top = context.top;
    report.essential(top, &NODES);
    report.essential(top, &NODE_MEMORY);
    // Nothing of yarn-site.xml has been seen, and few clusters keep these at their defaults.
    if !top.is_set(&NODE_MEMORY) {
        report.placeholder(top, &NODE_VCORES);
        report.placeholder(top, &MAXIMUM);
        report.placeholder(top, &MAXIMUM_VCORES);
    }
    for group in top.items(&OTHER_NODES) {
        report.essential(group, &GROUP_NODES);
        report.essential(group, &GROUP_MEMORY);
        if context.run.setup.yarn.scheduler.counts_vcores() {
            report.placeholder(group, &GROUP_VCORES);
        }
    }
}

/// The placeholders of a cube give the smallest and fewest executors, so a shortage holds for any cube.
fn builds(context: &Context<'_>, report: &mut Report) {
    let (top, model) = (context.top, context.model);
    if !model.knows_heap() {
        // A pasted error may have asked for the heap, which settles this too.
        if !report.missing.contains(&top.cell(&BUILD.executor.heap)) {
            report.ask_for(top.cell(&SOURCE_SIZE));
        }
        return report.placeholder(top, &SOURCE_SIZE);
    }
    if !model.knows_overhead() || !model.knows_executor_cores() {
        report.not_checked(text!("the source's size, from which Kylin picks overhead and cores"));
    }
    let knows_tasks = top.is_set(&LEAF_TASKS) || top.is_set(&REQUIRED_CORES);
    if context.run.build.count.is_some() && !(top.is_set(&CUBOIDS) && knows_tasks) {
        report
            .not_checked(text!("whether many cuboids or tasks make Kylin ask for more executors"));
    }
}

fn requirement(context: &Context<'_>, report: &mut Report) {
    let (run, setup) = (context.run, context.run.setup);
    let build = setup.wanted_build().app;
    let needed = setup.needed(&build).memory;
    let largest = match (run.sparders.applications, run.builds.applications) {
        (0, 0) => return,
        (0, _) => build.largest_request(),
        (_, 0) => run.sparder.largest_request(),
        _ => build.largest_request().most(run.sparder.largest_request()),
    };
    report.requirement(if context.model.knows_heap() || run.builds.applications == 0 {
        text!("These settings ask YARN for {}, in containers of up to {}.", needed, largest.memory)
    } else {
        text!("These settings ask YARN for at least {}.", needed)
    });
}
