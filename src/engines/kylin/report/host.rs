//! What the machines can bear, which YARN never checks.

use super::context::Context;
use crate::engines::kylin::inputs::{DEPLOY_MODE, DRIVER_SHARE, NODE_MEMORY};
use crate::engines::kylin::rules::spark::DeployMode;
use crate::quantity::Bytes;
use crate::sheet::{Change, Reporter, Severity, Shortfall};
use crate::text;

pub(super) fn report(context: &Context<'_>, report: &mut impl Reporter) {
    node_memory(context, report);
    kylin_host(context, report);
    admitted_drivers(context, report);
}

fn to_cluster_mode(context: &Context<'_>) -> [Change; 1] {
    [context.top.change(&DEPLOY_MODE, DeployMode::Cluster)]
}

fn node_memory(context: &Context<'_>, report: &mut impl Reporter) {
    let (run, setup) = (context.run, context.run.setup);
    let Some((ram, granted)) = setup.host.memory.zip(run.on_first_node()) else {
        return report.not_checked(text!("the nodes' RAM"));
    };
    if setup.yarn.nodes.len() > 1 {
        report.not_checked(text!("the RAM of the other node sizes"));
    }
    let offered = setup.yarn.nodes[0].size.memory;
    let outside = run.outside_yarn();
    let finding = if outside >= ram {
        let message =
            text!("A node of {} has no room for YARN, since {} runs outside it.", ram, outside);
        report.finding(Severity::Error, "host_memory_exceeded", message)
    } else if !context.top.is_set(&NODE_MEMORY) {
        return;
    } else if granted + outside > ram {
        let message = text!(
            "The first node holds {} in YARN and {} outside it, in {} of RAM.",
            granted,
            outside,
            ram
        );
        report.finding(Severity::Error, "host_memory_exceeded", message)
    } else if offered + outside > ram {
        let message = text!(
            "YARN may hand out {} of a node's {}, and {} runs outside it.",
            offered,
            ram,
            outside
        );
        report.finding(Severity::Warning, "host_overcommitted", message)
    } else {
        return;
    };
    finding.explain(|finding| {
        finding.detail(text!(
            "YARN knows nothing of the system, the Kylin server or client-mode drivers. A full \
             node swaps, or the kernel kills a process."
        ));
        let spare = setup.host.spare(&run.build.app, run.builds.applications);
        if let Some(spare) = spare.filter(|&spare| spare > Bytes::ZERO) {
            finding.try_setting(&[context.resize(&NODE_MEMORY, spare)]);
        }
        finding.try_setting(&to_cluster_mode(context));
    });
}

fn kylin_host(context: &Context<'_>, report: &mut impl Reporter) {
    let (run, host) = (context.run, &context.run.setup.host);
    let needed = host.system + host.kylin(&run.build.app, run.builds.applications);
    if let Some(ram) = host.own_machine.filter(|&ram| ram < needed) {
        let message = text!(
            "The Kylin server, its drivers and the system take {} of their host's {}.",
            needed,
            ram
        );
        report
            .finding(Severity::Error, "kylin_host_exceeded", message)
            .try_setting(|| to_cluster_mode(context));
    }
}

fn admitted_drivers(context: &Context<'_>, report: &mut impl Reporter) {
    let (setup, builds) = (context.run.setup, context.run.builds.applications);
    let Some(admitted) = setup.drivers_admitted().filter(|&admitted| admitted < builds) else {
        return;
    };
    let (severity, message) = match admitted {
        0 => (
            Severity::Error,
            text!("Kylin 5 likely never starts a build: its host has no room for a driver."),
        ),
        _ => (
            Severity::Warning,
            text!(
                "Kylin 5 has room on its host for about {} of the {} drivers; other builds wait.",
                admitted,
                builds
            ),
        ),
    };
    report
        .finding(severity, "drivers_limited", message)
        .detail(|| {
            text!(
                "It charges each the automatic heap of {}, whatever heap is set.",
                setup.auto.driver_heap(&setup.cube)
            )
        })
        .falls_short(Shortfall::Waits)
        .try_setting(|| to_cluster_mode(context))
        .trade_off(|| {
            (
                text!("Let drivers take all free memory of the host"),
                [context.top.change(&DRIVER_SHARE, 1.0)],
            )
        });
}
