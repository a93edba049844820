//! Settings at which YARN, Spark or Kylin stops.

use super::{Context, Tenant};
use crate::engines::kylin::admission::{Admission, threshold};
use crate::engines::kylin::auto::{MOST_EXECUTORS, Version};
use crate::engines::kylin::inputs::{
    BUILD, JvmInputs, MASTER_SHARE, MAXIMUM, MAXIMUM_VCORES, MINIMUM, NODE_MEMORY, NODE_VCORES,
    USER_LIMIT_FACTOR,
};
use crate::engines::kylin::spark::{DeployMode, SMALLEST_HEAP};
use crate::engines::kylin::yarn::{Neighbours, Resource};
use crate::quantity::Bytes;
use crate::sheet::{Change, Finding, Report, Severity::Refusal};
use crate::text;

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    let yarn = &context.run.setup.yarn;
    if yarn.minimum_mib > yarn.maximum.mib {
        let (minimum, maximum) = (Bytes::mib(yarn.minimum_mib), Bytes::mib(yarn.maximum.mib));
        report
            .finding(
                Refusal,
                "minimum_above_maximum",
                text!("YARN's smallest container, {}, is above its largest, {}.", minimum, maximum),
            )
            .engine_says(text!("Invalid resource scheduler memory allocation configuration"))
            .try_setting(&[context.top.change(&MINIMUM, maximum.min(Bytes::gib(1)))])
            .try_setting(&[context.top.change(&MAXIMUM, minimum)]);
    }
    for tenant in context.tenants() {
        small_sizes(context, &tenant, report);
        large_executor(context, &tenant, report);
        large_master(context, &tenant, report);
        many_vcores(context, &tenant, report);
    }
    master_limit(context, report);
    if let Some(count) = context.run.build.count.filter(|count| count.chosen() > MOST_EXECUTORS) {
        let message = text!(
            "Kylin would ask for {} executors, and the sheet follows {}.",
            count.chosen(),
            MOST_EXECUTORS
        );
        report
            .finding(Refusal, "too_many_executors", message)
            .try_setting(&[context.top.change(&BUILD.executors, Some(MOST_EXECUTORS))]);
    }
    if context.run.setup.version == Version::Five && context.run.builds.applications > 0 {
        kylin_five(context, report);
    }
}

fn small_sizes(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut Report) {
    let (app, inputs) = (tenant.app, tenant.inputs);
    let heaps = [
        (
            tenant.id("sparder_heap_too_small", "executor_heap_too_small"),
            "executor",
            app.executor.heap,
            &inputs.executor.heap,
        ),
        ("driver_heap_too_small", "driver", app.driver.heap, &inputs.driver.heap),
    ];
    for (id, role, heap, input) in heaps.into_iter().filter(|(_, _, heap, _)| *heap < SMALLEST_HEAP)
    {
        let given = context.top.get(input).unwrap_or(Bytes::mib(heap));
        // Someone who wrote 4096 meant MiB.
        let meant =
            if heap == 0 && given.0 >= SMALLEST_HEAP.into() { given.0 as u64 } else { 1024 };
        report
            .finding(
                Refusal,
                id,
                text!(
                    "Spark refuses a {} {} with a heap of {}; the least is 450 MiB.",
                    tenant.name,
                    role,
                    given
                ),
            )
            .detail(text!("A heap without a unit is read as bytes."))
            .engine_says(text!(
                "{} memory {} must be at least 471859200.",
                if role == "driver" { "System" } else { "Executor" },
                given.0.to_string()
            ))
            .try_setting(&[context.resize(input, meant)])
            .try_setting(&[context.resize(input, SMALLEST_HEAP)]);
    }
    if app.off_heap == Some(0) {
        report
            .finding(
                Refusal,
                tenant.id("sparder_off_heap_empty", "off_heap_empty"),
                text!("{} executors have off-heap memory on, but under 1 MiB of it.", tenant.name),
            )
            .detail(text!("An off-heap size without a unit is read as bytes."))
            .engine_says(text!(
                "spark.memory.offHeap.size must be > 0 when spark.memory.offHeap.enabled == true"
            ))
            .try_setting(&[context.top.change(&inputs.off_heap_enabled, Some(false))]);
    }
}

fn large_executor(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut Report) {
    let (app, largest) = (tenant.app, context.run.setup.yarn.largest_container().mib);
    let request = app.executor_request().mib;
    if request <= largest {
        return;
    }
    let message = text!(
        "a {} executor asks for {}, and YARN's largest container is {}.",
        tenant.name,
        Bytes::mib(request),
        Bytes::mib(largest)
    );
    let off_heap = app.off_heap.unwrap_or(0);
    let [heap, off_heap, overhead, python, limit] =
        [app.executor.heap, off_heap, app.executor.overhead, app.extra() - off_heap, largest]
            .map(|mib| mib.to_string());
    let finding = report.finding(Refusal, tenant.id("sparder_above_maximum", "executor_above_maximum"), message).engine_says(text!(
        "Required executor memory ({} MB), offHeap memory ({}) MB, overhead ({} MB), and PySpark memory ({} MB) is above the max threshold ({} MB) of this cluster!",
        heap, off_heap, overhead, python, limit
    ));
    admit_executor(context, tenant, finding);
}

/// Raises YARN's limits to the executor or, failing that, shrinks the executor without starving its tasks.
fn admit_executor(context: &Context<'_>, tenant: &Tenant<'_>, finding: &mut Finding) {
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
        "a {} application master asks for {}, and YARN's largest container is {}.",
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
        "a {} container asks for {} vcores, and YARN allows {}.",
        tenant.name,
        asked,
        largest
    );
    let finding = report
        .finding(Refusal, tenant.id("sparder_vcores_above_maximum", "vcores_above_maximum"), message)
        .detail(text!("YARN checks this even where it packs by memory alone."))
        .engine_says(text!("Invalid resource request! Cannot allocate containers as requested resource is greater than maximum allowed allocation. Requested resource type=[vcores]"));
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

fn master_limit(context: &Context<'_>, report: &mut Report) {
    let Some((needed, limit)) = context.run.master_limit() else { return };
    let message = if needed.mib > limit.mib {
        text!(
            "application masters need {} and may hold {}, so an application never starts.",
            Bytes::mib(needed.mib),
            Bytes::mib(limit.mib)
        )
    } else {
        text!(
            "application masters need {} vcores and may hold {}, so an application never starts.",
            needed.vcores,
            limit.vcores
        )
    };
    report
        .finding(Refusal, "am_limit_reached", message)
        .detail(text!("It stays ACCEPTED until another ends, and Sparder keeps its master for as long as Kylin runs."))
        .engine_says(text!("Application is added to the scheduler and is not yet activated."))
        .try_moving_toward(context.top.change(&MASTER_SHARE, Some(1.0)))
        .try_setting(&[context.top.change(&USER_LIMIT_FACTOR, 1.0)])
        .try_moving_toward(context.top.change(&BUILD.executors, Some(1)));
}

fn kylin_five(context: &Context<'_>, report: &mut Report) {
    let (run, app) = (context.run, &context.run.build.app);
    if let Some(tenant) = context.tenants().find(|tenant| tenant.is_build && run.build.oversized) {
        let (asked, usable) =
            (Bytes::mib(app.executor.memory()), Bytes::mib(run.setup.usable_mib() as u64));
        let finding = report
            .finding(Refusal, "executor_above_usable", text!("Kylin 5 allows an executor {} of YARN's largest container, and this one takes {}.", usable, asked))
            .detail(text!("The job fails without a retry."))
            .engine_says(text!("more than the maximum allocation memory capability of the cluster"));
        admit_executor(context, &tenant, finding);
    }
    if run.admission == Admission::QueueTooSmall {
        let Resource { mib, vcores } = threshold(app);
        let queue = run.setup.yarn.queue_size(Neighbours::Idle);
        report
            .finding(Refusal, "queue_too_small", text!("Kylin 5 fails a build that needs {} and {} vcores to start in a queue of {} and {}.", Bytes::mib(mib), vcores, Bytes::mib(queue.mib), queue.vcores))
            .engine_says(text!("Total queue resource does not meet requirement"))
            .try_moving_toward(context.top.change(&BUILD.executors, Some(1)));
    }
}
