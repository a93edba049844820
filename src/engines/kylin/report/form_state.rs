//! What automatic inputs currently give, and which inputs mean nothing here.

use super::cluster_figures::free_as_seen;
use super::context::Context;
use crate::engines::kylin::inputs::{
    BUILD, CORES, DEFAULTS, DRIVER_SHARE, EXECUTOR_STRATEGY, INCREMENT, JOB_LIMIT, JvmInputs,
    MASTER_SHARE, NODE_MEMORY, NODE_VCORES, QUEUE_FREE_MEMORY, QUEUE_FREE_VCORES,
    QUEUE_MAX_VCORE_SHARE, REQUIRED_CORES, SERVER_HEAP, SPARDER, TOLERANCE, USER_LIMIT_FACTOR,
};
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::spark::{DeployMode, Jvm, SparkVersion};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::quantity::Quantity;
use crate::sheet::{InputSpec, Item, Report};

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    resolve(context, report);
    hide(context, report);
}

fn resolve(context: &Context<'_>, report: &mut Report) {
    let (top, run, setup) = (context.top, context.run, context.run.setup);
    for (inputs, app) in [(&BUILD, &run.build.app), (&SPARDER, &run.sparder)] {
        report.resolve(top.cell(&inputs.executors), app.executors);
        report.resolve(top.cell(&inputs.off_heap_enabled), app.off_heap.is_some());
        resolve_jvm(top, &inputs.executor, app.executor, report);
        resolve_jvm(top, &inputs.master, app.master, report);
    }
    resolve_jvm(top, &BUILD.driver, run.build.app.driver, report);
    let node = setup.yarn.nodes[0].size;
    report.resolve(top.cell(&NODE_MEMORY), node.memory);
    report.resolve(top.cell(&CORES), setup.host.cores);
    report.resolve(top.cell(&NODE_VCORES), node.vcores);
    report.resolve(top.cell(&MASTER_SHARE), Quantity::Fraction(setup.yarn.queue.master_share));
    report.resolve(top.cell(&SERVER_HEAP), setup.host.server_heap);
    report.resolve(top.cell(&JOB_LIMIT), setup.job_limit);
    report.resolve(top.cell(&REQUIRED_CORES), setup.cube.required_cores);
    let (memory, vcores) = free_as_seen(run);
    report.resolve(top.cell(&QUEUE_FREE_MEMORY), memory);
    report.resolve(top.cell(&QUEUE_FREE_VCORES), vcores);
}

fn resolve_jvm(top: Item<'_>, inputs: &'static JvmInputs, jvm: Jvm, report: &mut Report) {
    report.resolve(top.cell(&inputs.heap), jvm.heap);
    report.resolve(top.cell(&inputs.overhead), jvm.overhead);
    report.resolve(top.cell(&inputs.cores), jvm.cores);
}

fn hide(context: &Context<'_>, report: &mut Report) {
    let setup = context.run.setup;
    let mut hide = |applies: bool, inputs: &[&'static InputSpec]| {
        for input in inputs.iter().filter(|_| applies) {
            report.hide(context.top.scope.cell(input));
        }
    };
    let jvm =
        |inputs: &'static JvmInputs| [&inputs.heap.spec, &inputs.overhead.spec, &inputs.cores.spec];
    let is_fair = setup.yarn.scheduler == Scheduler::Fair;
    hide(is_fair, &[&USER_LIMIT_FACTOR.spec]);
    hide(!is_fair, &[&INCREMENT.spec, &QUEUE_MAX_VCORE_SHARE.spec]);
    hide(setup.version == Version::Four, &[&TOLERANCE.spec, &DRIVER_SHARE.spec]);
    hide(context.run.build.app.mode == DeployMode::Cluster, &jvm(&BUILD.master));
    hide(setup.auto.executor_strategy.is_none(), &[&EXECUTOR_STRATEGY.spec]);
    hide(true, &jvm(&SPARDER.driver));
    hide(
        true,
        &[
            &BUILD.python.spec,
            &BUILD.is_python.spec,
            &DEFAULTS.python.spec,
            &DEFAULTS.driver.heap.spec,
        ],
    );
    for inputs in [
        &BUILD.executor_overhead,
        &BUILD.driver_overhead,
        &DEFAULTS.executor_overhead,
        &DEFAULTS.driver_overhead,
        &SPARDER.executor_overhead,
    ] {
        hide(true, &[&inputs.old.spec]);
        hide(setup.spark_version == SparkVersion::V3_1, &[&inputs.factor.spec]);
        hide(setup.spark_version != SparkVersion::V4, &[&inputs.floor.spec]);
    }
}
