//! Requests above YARN's largest container.

use super::context::{Context, Tenant};
use crate::engines::kylin::inputs::{
    JvmInputs, MAXIMUM, MAXIMUM_VCORES, NODE_MEMORY, NODE_VCORES, QUEUE_CONTAINER,
    QUEUE_CONTAINER_VCORES,
};
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::mib;
use crate::engines::kylin::rules::spark::{DeployMode, Jvm};
use crate::quantity::Bytes;
use crate::sheet::{Change, Finding, Reporter, Severity::Refusal};
use crate::text;
use crate::text::Text;

pub(super) fn report(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
    large_executor(context, tenant, report);
    large_master(context, tenant, report);
    many_vcores(context, tenant, report);
}

/// Names the limit that is the lowest.
fn above_largest(
    context: &Context<'_>,
    tenant: &Tenant<'_>,
    role: &'static str,
    asked: Bytes,
) -> Text {
    let yarn = &context.run.setup.yarn;
    let largest = yarn.largest_container().memory;
    let owner = if largest < yarn.announced_container().memory { "the queue" } else { "YARN" };
    text!(
        "A {} {} asks for {}, and {}'s largest container is {}.",
        tenant.name,
        role,
        asked,
        owner,
        largest
    )
}

fn in_mib(size: Bytes) -> String {
    size.whole_mib().to_string()
}

fn large_executor(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
    let (app, yarn) = (tenant.app, &context.run.setup.yarn);
    let request = app.executor_request().memory;
    if request <= yarn.largest_container().memory {
        return;
    }
    let id = tenant.id("sparder_above_maximum", "executor_above_maximum");
    let message = above_largest(context, tenant, "executor", request);
    report.finding(Refusal, id, message).explain(|finding| {
        let announced = yarn.announced_container().memory;
        if request > announced {
            let off_heap = app.off_heap.unwrap_or_default();
            finding.engine_says(text!(
                "Required executor memory ({} MB), offHeap memory ({}) MB, overhead ({} MB), and \
                 PySpark memory ({} MB) is above the max threshold ({} MB) of this cluster!",
                in_mib(app.executor.heap),
                in_mib(off_heap),
                in_mib(app.executor.overhead),
                in_mib(app.extra().saturating_sub(off_heap)),
                in_mib(announced)
            ));
        }
        admit_executor(context, tenant, finding);
    });
}

/// Raises YARN's limits to the executor or, failing that, spreads its tasks over smaller ones.
pub(super) fn admit_executor(context: &Context<'_>, tenant: &Tenant<'_>, finding: &mut Finding) {
    let (setup, app) = (context.run.setup, tenant.app);
    let is_capped = tenant.is_build && setup.version == Version::Five;
    let share = if is_capped { setup.usable_share.max(0.01) } else { 1.0 };
    let request = mib::times_rounded_up(app.executor_request().memory, 1.0 / share);
    raise_maximum(context, request, finding);
    context.offer_tighter_heap(tenant, finding);
    let limit = mib::times(setup.yarn.largest_container().memory, share);
    let fitting =
        (limit.saturating_sub(app.extra()) * app.executor.cores).holds(app.executor.memory());
    offer_narrower(context, tenant, fitting.unwrap_or(0), finding);
}

/// As many tasks, each with as much memory, on more executors.
fn offer_narrower(context: &Context<'_>, tenant: &Tenant<'_>, cores: u64, finding: &mut Finding) {
    let (app, inputs) = (tenant.app, &tenant.inputs.executor);
    if (1..app.executor.cores).contains(&cores) {
        let Jvm { heap, overhead, .. } = app.executor.narrowed(cores);
        finding.try_setting(&[
            context.top.change(&tenant.inputs.executors, Some(app.tasks().div_ceil(cores))),
            context.resize(&inputs.heap, heap),
            context.resize(&inputs.overhead, overhead),
            context.top.change(&inputs.cores, Some(cores)),
        ]);
    }
}

fn raise_maximum(context: &Context<'_>, request: Bytes, finding: &mut Finding) {
    let (top, run, yarn) = (context.top, context.run, &context.run.setup.yarn);
    let raised_to = |size: Bytes| {
        let mut changes: Vec<Change> = Vec::new();
        changes.extend((yarn.maximum.memory < size).then(|| top.change(&MAXIMUM, size)));
        let is_queues = yarn.queue.largest_container.memory < size;
        changes.extend(is_queues.then(|| context.resize(&QUEUE_CONTAINER, size)));
        let is_nodes = yarn.largest_node().memory < size;
        changes.extend(is_nodes.then(|| context.resize(&NODE_MEMORY, size)));
        changes
    };
    let spare = run.setup.host.spare(&run.build.app, run.builds.applications);
    let most = yarn.largest_node().memory.max(spare.unwrap_or_default());
    let round = Bytes(MAXIMUM.spec.round_up(request.as_f64()) as u128);
    // Kylin 5's automatic heap grows with the maximum, so the least raise can fall short.
    for size in [round.min(most), yarn.largest_node().memory, most] {
        if size >= request {
            finding.try_setting(&raised_to(size));
        }
    }
}

fn master_inputs(tenant: &Tenant<'_>) -> &'static JvmInputs {
    if tenant.app.mode == DeployMode::Cluster {
        &tenant.inputs.driver
    } else {
        &tenant.inputs.master
    }
}

fn large_master(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
    let master = tenant.app.master;
    let largest = context.run.setup.yarn.largest_container().memory;
    if master.memory() <= largest {
        return;
    }
    let message = above_largest(context, tenant, "application master", master.memory());
    let id = tenant.id("sparder_master_above_maximum", "master_above_maximum");
    let finding = report.finding(Refusal, id, message).engine_says(|| {
        text!(
            "Required AM memory ({}+{} MB) is above the max threshold ({} MB) of this cluster!",
            in_mib(master.heap),
            in_mib(master.overhead),
            in_mib(largest)
        )
    });
    finding.explain(|finding| admit_master(context, tenant, finding));
}

fn admit_master(context: &Context<'_>, tenant: &Tenant<'_>, finding: &mut Finding) {
    raise_maximum(context, tenant.app.master.memory(), finding);
    let inputs = master_inputs(tenant);
    let defaults = [&inputs.heap, &inputs.overhead].map(|input| context.top.change(input, None));
    // In client mode the master only asks for containers, so its default size is enough.
    match tenant.app.mode {
        DeployMode::Client => finding.try_setting(&defaults),
        DeployMode::Cluster => {
            finding.trade_off(text!("Give the driver its automatic size"), &defaults)
        }
    };
}

fn many_vcores(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
    let largest = context.run.setup.yarn.largest_container().vcores;
    let asked = tenant.app.largest_request().vcores;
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
        .detail(|| text!("YARN checks this even where it packs by memory alone."))
        .engine_says(|| {
            text!(
                "Invalid resource request! Cannot allocate containers as requested resource is \
                 greater than maximum allowed allocation. Requested resource type=[vcores]"
            )
        });
    finding.explain(|finding| admit_vcores(context, tenant, finding));
}

fn admit_vcores(context: &Context<'_>, tenant: &Tenant<'_>, finding: &mut Finding) {
    let (top, setup, app) = (context.top, context.run.setup, tenant.app);
    let (yarn, asked) = (&setup.yarn, app.largest_request().vcores);
    let largest = yarn.largest_container().vcores;
    let mut raised = vec![top.change(&MAXIMUM_VCORES, asked.max(yarn.maximum.vcores))];
    if yarn.queue.largest_container.vcores < asked {
        raised.push(top.change(&QUEUE_CONTAINER_VCORES, Some(asked)));
    }
    if yarn.largest_node().vcores < asked {
        raised.push(top.change(&NODE_VCORES, Some(setup.host.cores)));
    }
    finding.try_setting(&raised);
    offer_narrower(context, tenant, largest, finding);
    if app.master.cores > largest {
        finding.try_setting(&[top.change(&master_inputs(tenant).cores, Some(largest))]);
    }
}
