//! Requests above YARN's largest container.

use super::{Context, Tenant};
use crate::engines::kylin::inputs::{JvmInputs, MAXIMUM, MAXIMUM_VCORES, NODE_MEMORY, NODE_VCORES};
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::spark::DeployMode;
use crate::quantity::Bytes;
use crate::sheet::{Change, Finding, Report, Severity::Refusal};
use crate::text;

pub(super) fn report(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut Report) {
    large_executor(context, tenant, report);
    large_master(context, tenant, report);
    many_vcores(context, tenant, report);
}

fn large_executor(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut Report) {
    let (app, largest) = (tenant.app, context.run.setup.yarn.largest_container().mib);
    let request = app.executor_request().mib;
    if request <= largest {
        return;
    }
    let message = text!(
        "A {} executor asks for {}, and YARN's largest container is {}.",
        tenant.name,
        Bytes::mib(request),
        Bytes::mib(largest)
    );
    let off_heap = app.off_heap.unwrap_or(0);
    let [heap, off_heap, overhead, python, limit] =
        [app.executor.heap, off_heap, app.executor.overhead, app.extra() - off_heap, largest]
            .map(|mib| mib.to_string());
    let finding = report
        .finding(Refusal, tenant.id("sparder_above_maximum", "executor_above_maximum"), message)
        .engine_says(text!(
            "Required executor memory ({} MB), offHeap memory ({}) MB, overhead ({} MB), and \
             PySpark memory ({} MB) is above the max threshold ({} MB) of this cluster!",
            heap,
            off_heap,
            overhead,
            python,
            limit
        ));
    admit_executor(context, tenant, finding);
}

/// Raises YARN's limits to the executor or, failing that, shrinks the executor without starving its tasks.
pub(super) fn admit_executor(context: &Context<'_>, tenant: &Tenant<'_>, finding: &mut Finding) {
    let (setup, app, inputs) = (context.run.setup, tenant.app, &tenant.inputs.executor);
    let share = if tenant.is_build && setup.version == Version::Five {
        setup.usable_share.max(0.01)
    } else {
        1.0
    };
    raise_maximum(context, (app.executor_request().mib as f64 / share).ceil() as u64, finding);
    finding.try_moving_toward(context.resize(&inputs.heap, context.least_heap(tenant)));
    let executor = app.executor;
    let limit =
        ((setup.yarn.largest_container().mib as f64 * share) as u64).saturating_sub(app.extra());
    let cores = limit * executor.cores / executor.memory().max(1);
    if (1..executor.cores).contains(&cores) {
        let scaled = |mib: u64| mib * cores / executor.cores;
        finding.try_setting(&[
            context.resize(&inputs.heap, scaled(executor.heap)),
            context.resize(&inputs.overhead, scaled(executor.overhead)),
            context.top.change(&inputs.cores, Some(cores)),
        ]);
    }
}

fn raise_maximum(context: &Context<'_>, request: u64, finding: &mut Finding) {
    let (run, yarn) = (context.run, &context.run.setup.yarn);
    let wanted = request.next_multiple_of(yarn.step_mib());
    let mut changes: Vec<Change> = Vec::new();
    if yarn.maximum.mib < request {
        changes.push(context.top.change(&MAXIMUM, Bytes::mib(wanted)));
    }
    let spare = run
        .setup
        .host
        .spare(&run.build.app, run.builds.applications)
        .filter(|&spare| spare >= request);
    if yarn.largest_node().mib < request {
        changes.extend(spare.map(|spare| context.resize(&NODE_MEMORY, wanted.min(spare))));
    }
    finding.try_setting(&changes);
    // Kylin 5's automatic heap grows with the maximum, so the least raise can fall short.
    if let Some(spare) = spare {
        finding.try_setting(&[
            context.top.change(&MAXIMUM, Bytes::mib(spare)),
            context.resize(&NODE_MEMORY, spare),
        ]);
    }
}

fn master_inputs(tenant: &Tenant<'_>) -> &'static JvmInputs {
    if tenant.app.mode == DeployMode::Cluster {
        &tenant.inputs.driver
    } else {
        &tenant.inputs.master
    }
}

fn large_master(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut Report) {
    let (master, largest) = (tenant.app.master, context.run.setup.yarn.largest_container().mib);
    if master.memory() <= largest {
        return;
    }
    let message = text!(
        "A {} application master asks for {}, and YARN's largest container is {}.",
        tenant.name,
        Bytes::mib(master.memory()),
        Bytes::mib(largest)
    );
    let [heap, overhead, limit] =
        [master.heap, master.overhead, largest].map(|mib| mib.to_string());
    let finding = report
        .finding(
            Refusal,
            tenant.id("sparder_master_above_maximum", "master_above_maximum"),
            message,
        )
        .engine_says(text!(
            "Required AM memory ({}+{} MB) is above the max threshold ({} MB) of this cluster!",
            heap,
            overhead,
            limit
        ));
    raise_maximum(context, master.memory(), finding);
    let inputs = master_inputs(tenant);
    finding.try_moving_toward(context.resize(&inputs.heap, 512));
    finding.try_setting(&[
        context.top.change(&inputs.heap, None),
        context.top.change(&inputs.overhead, None),
    ]);
}

fn many_vcores(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut Report) {
    let (top, setup, app) = (context.top, context.run.setup, tenant.app);
    let largest = setup.yarn.largest_container().vcores;
    let asked = app.executor.cores.max(app.master.cores);
    if asked <= largest {
        return;
    }
    let message = text!(
        "A {} container asks for {} vcores, and YARN allows {}.",
        tenant.name,
        asked,
        largest
    );
    let finding = report
        .finding(
            Refusal,
            tenant.id("sparder_vcores_above_maximum", "vcores_above_maximum"),
            message,
        )
        .detail(text!("YARN checks this even where it packs by memory alone."))
        .engine_says(text!(
            "Invalid resource request! Cannot allocate containers as requested resource is \
             greater than maximum allowed allocation. Requested resource type=[vcores]"
        ));
    let maximum = top.change(&MAXIMUM_VCORES, asked.max(setup.yarn.maximum.vcores));
    finding.try_setting(std::slice::from_ref(&maximum));
    if asked <= setup.host.cores {
        finding.try_setting(&[maximum, top.change(&NODE_VCORES, Some(setup.host.cores))]);
    }
    let jvms = [(&tenant.inputs.executor, app.executor), (master_inputs(tenant), app.master)];
    let lowered: Vec<Change> = jvms
        .iter()
        .filter(|(_, jvm)| jvm.cores > largest)
        .map(|(inputs, _)| top.change(&inputs.cores, Some(largest)))
        .collect();
    finding.try_setting(&lowered);
}
