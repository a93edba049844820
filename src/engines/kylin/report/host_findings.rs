//! What the machines and the tasks can bear, which YARN never checks.

use super::Context;
use crate::engines::kylin::inputs::{
    BUILD, DEPLOY_MODE, DRIVER_SHARE, NODE_MEMORY, OBSERVED_TASK_MEMORY, TASK_MEMORY, mib,
};
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::spark::DeployMode;
use crate::quantity::Bytes;
use crate::sheet::{Report, Severity};
use crate::text;

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    node_memory(context, report);
    kylin_host(context, report);
    if context.run.builds.applications > 0 {
        task_memory(context, report);
        cores(context, report);
    }
}

fn node_memory(context: &Context<'_>, report: &mut Report) {
    let run = context.run;
    let Some(ram) = run.setup.host.memory else {
        return report.not_checked(text!("the nodes' RAM"));
    };
    if run.setup.yarn.nodes.len() > 1 {
        report.not_checked(text!("the RAM of the other node sizes"));
    }
    let (first, outside) = (run.cluster.nodes()[0], run.outside_yarn());
    let (offered, granted) = (first.size.mib, first.size.mib - first.free.mib);
    let [ram_size, outside_size] = [ram, outside].map(Bytes::mib);
    let finding = if granted + outside > ram {
        let message = text!(
            "The first node holds {} in YARN and {} outside it, in {} of RAM.",
            Bytes::mib(granted),
            outside_size,
            ram_size
        );
        report.finding(Severity::Error, "host_memory_exceeded", message)
    } else if offered + outside > ram {
        let message = text!(
            "YARN may hand out {} of a node's {}, and {} runs outside it.",
            Bytes::mib(offered),
            ram_size,
            outside_size
        );
        report.finding(Severity::Warning, "host_overcommitted", message)
    } else {
        return;
    };
    finding.detail(text!(
        "YARN knows nothing of the system, the Kylin server or client-mode drivers. A full node \
         swaps, or the kernel kills a process."
    ));
    if ram > outside {
        finding.try_setting(&[context.resize(&NODE_MEMORY, ram - outside)]);
    }
    finding.try_setting(&[context.top.change(&DEPLOY_MODE, DeployMode::Cluster)]);
    finding.try_moving_toward(context.top.change(&BUILD.executors, Some(1)));
}

fn kylin_host(context: &Context<'_>, report: &mut Report) {
    let (run, host) = (context.run, &context.run.setup.host);
    let (app, builds) = (&run.build.app, run.builds.applications);
    let to_cluster_mode = [context.top.change(&DEPLOY_MODE, DeployMode::Cluster)];
    let needed = host.system + host.kylin(app, builds);
    if let Some(ram) = host.own_machine.filter(|&ram| ram < needed) {
        let message = text!(
            "The Kylin server, its drivers and the system take {} of their host's {}.",
            Bytes::mib(needed),
            Bytes::mib(ram)
        );
        report
            .finding(Severity::Error, "kylin_host_exceeded", message)
            .try_setting(&to_cluster_mode);
    }
    if let Some(admitted) = host
        .drivers_admitted(app)
        .filter(|&admitted| admitted < builds && run.setup.version == Version::Five)
    {
        report
            .finding(
                Severity::Warning,
                "drivers_limited",
                text!(
                    "Kylin 5 has room on its host for about {} of the {} drivers; other builds \
                     wait.",
                    admitted,
                    builds
                ),
            )
            .try_moving_toward(context.top.change(&DRIVER_SHARE, 1.0))
            .try_setting(&to_cluster_mode);
    }
}

fn task_memory(context: &Context<'_>, report: &mut Report) {
    let (top, app) = (context.top, &context.run.build.app);
    let (executor, container) = (app.executor, context.run.container(app.executor_request()));
    let (stated, seen) = (mib(top, &TASK_MEMORY), mib(top, &OBSERVED_TASK_MEMORY));
    let fewer_cores = top.change(&BUILD.executor.cores, Some(1));
    if stated.or(seen).is_none() {
        report.not_checked(text!("whether a task's data fits its heap"));
    }
    if let Some(need) = stated.filter(|need| need * executor.cores > executor.heap) {
        report
            .finding(
                Severity::Error,
                "task_heap_short",
                text!(
                    "A task needs {} of heap and gets {}.",
                    Bytes::mib(need),
                    Bytes::mib(executor.heap) / executor.cores
                ),
            )
            .engine_says(text!("java.lang.OutOfMemoryError: Java heap space"))
            .try_setting(&[context.resize(&BUILD.executor.heap, need * executor.cores)])
            .try_moving_toward(fewer_cores.clone());
    }
    let Some(resident) = seen.map(|seen| seen * executor.cores) else { return };
    let smaller = resident.max(stated.unwrap_or(0) * executor.cores).max(1).next_multiple_of(1024);
    if resident > container {
        report
            .finding(
                Severity::Error,
                "container_outgrown",
                text!(
                    "An executor's tasks were seen to hold {}, and its container is {}.",
                    Bytes::mib(resident),
                    Bytes::mib(container)
                ),
            )
            .engine_says(text!("Container killed by YARN for exceeding physical memory limits."))
            .try_setting(&[context.resize(
                &BUILD.executor.overhead,
                executor.overhead + resident - app.executor_request().mib.min(resident),
            )])
            .try_moving_toward(fewer_cores);
    } else if smaller < executor.heap {
        report
            .finding(
                Severity::Note,
                "executor_oversized",
                text!(
                    "Executors hold {} of their {}; try a heap of {}.",
                    Bytes::mib(resident),
                    Bytes::mib(container),
                    Bytes::mib(smaller)
                ),
            )
            .detail(text!(
                "YARN reserves the whole container whatever is used. Watch the largest build \
                 before you rely on it."
            ))
            .try_setting(&[context.resize(&BUILD.executor.heap, smaller)]);
    }
}

fn cores(context: &Context<'_>, report: &mut Report) {
    let run = context.run;
    let (granted, allowed) =
        (run.builds.executors, run.executors_by_cores(run.builds.applications));
    if granted > allowed {
        report
            .finding(
                Severity::Warning,
                "cores_oversubscribed",
                text!(
                    "YARN grants {} build executors, and only {} can have cores of their own.",
                    granted,
                    allowed
                ),
            )
            .detail(text!("The rest add memory but no speed, and slow queries down."))
            .try_moving_toward(context.top.change(&BUILD.executors, Some(1)))
            .try_moving_toward(context.top.change(&BUILD.executor.cores, Some(1)));
    }
}
