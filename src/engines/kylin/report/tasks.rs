//! Whether tasks have the heap, the overhead and the cores that they need.

use super::context::{Context, Tenant};
use crate::engines::kylin::inputs::{BUILD, SPARDER};
use crate::engines::kylin::rules::spark::OVERHEAD_FLOOR;
use crate::quantity::Bytes;
use crate::sheet::{Finding, Reporter, Severity, Shortfall};
use crate::text;

/// About what a JVM that runs Spark takes beside its heap before it has done anything.
const BARE_JVM: Bytes = Bytes::mib(192);
const HEAP_STEP: Bytes = Bytes::mib(512);

pub(super) fn report(context: &Context<'_>, report: &mut impl Reporter) {
    for tenant in context.tenants() {
        overhead(context, &tenant, report);
        if tenant.is_build {
            task_heap(context, report);
            resident_memory(context, report);
            cores(context, &tenant, report);
        } else {
            query_tasks(context, report);
        }
    }
}

fn overhead(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
    let (app, executor) = (tenant.app, tenant.app.executor);
    let container = context.run.container(app.executor_request());
    let beside_heap = container.saturating_sub(executor.heap + app.extra());
    let is_thin = executor.overhead < OVERHEAD_FLOOR || beside_heap < executor.heap / 16;
    if !is_thin || tenant.is_build && !context.model.knows_overhead() {
        return;
    }
    let is_fatal = beside_heap < BARE_JVM;
    let message = text!(
        "A {} executor has an overhead of {} beside a heap of {}, so YARN {} it.",
        tenant.name,
        executor.overhead,
        executor.heap,
        if is_fatal { "likely kills" } else { "may kill" }
    );
    let severity = if is_fatal { Severity::Error } else { Severity::Warning };
    let least = (executor.heap / 10).max(OVERHEAD_FLOOR).up_to_multiple(Bytes::mib(128));
    report
        .finding(severity, tenant.id("sparder_overhead_thin", "overhead_thin"), message)
        .detail(|| text!(
            "Its container leaves {} for threads, classes and buffers. Spark's own rule is a tenth \
             of the heap, and at least 384 MiB.",
            beside_heap
        ))
        .try_setting(|| [context.resize(&tenant.inputs.executor.overhead, executor.usual_overhead())])
        .try_setting(|| [context.resize(&tenant.inputs.executor.overhead, least)]);
}

fn task_heap(context: &Context<'_>, report: &mut impl Reporter) {
    let executor = context.run.build.app.executor;
    if context.model.task_need().is_none() {
        report.not_checked(text!("whether a task's data fits its heap"));
    }
    let is_short = |&need: &Bytes| need * executor.cores > executor.heap;
    let Some(need) = context.model.task_heap.filter(is_short) else { return };
    let message =
        text!("A task needs {} of heap and gets {}.", need, executor.heap / executor.cores);
    let heap = (need * executor.cores).up_to_multiple(HEAP_STEP);
    let finding = report
        .finding(Severity::Error, "task_heap_short", message)
        .engine_says(|| text!("java.lang.OutOfMemoryError: Java heap space"))
        .try_setting(|| [context.resize(&BUILD.executor.heap, heap)]);
    if let Some(cores @ 1..) = executor.heap.holds(need) {
        finding.trade_off(|| {
            (
                text!("Run {} of an executor's {} tasks at once", cores, executor.cores),
                [context.top.change(&BUILD.executor.cores, Some(cores))],
            )
        });
    }
}

fn resident_memory(context: &Context<'_>, report: &mut impl Reporter) {
    let (model, app) = (context.model, &context.run.build.app);
    let Some(seen) = model.task_resident else { return };
    let executor = app.executor;
    let container = context.run.container(app.executor_request());
    let resident = seen * executor.cores;
    let needed = model.task_need().unwrap_or(seen) * executor.cores;
    let smaller = needed.max(Bytes::mib(1)).up_to_multiple(Bytes::gib(1));
    if resident > container {
        let message = text!(
            "An executor's tasks were seen to hold {}, and its container is {}.",
            resident,
            container
        );
        let overhead = resident.saturating_sub(executor.heap + app.extra());
        report
            .finding(Severity::Error, "container_outgrown", message)
            .engine_says(|| text!("Container killed by YARN for exceeding physical memory limits."))
            .try_setting(|| {
                [context.resize(&BUILD.executor.overhead, overhead.up_to_multiple(HEAP_STEP))]
            });
    } else if smaller < executor.heap {
        let message =
            text!("Executors hold {} of their {}; try a heap of {}.", resident, container, smaller);
        report
            .finding(Severity::Note, "executor_oversized", message)
            .detail(|| {
                text!(
                    "YARN reserves the whole container whatever is used. Watch the largest build \
                     before you rely on it."
                )
            })
            .try_setting(|| [context.resize(&BUILD.executor.heap, smaller)]);
    }
}

fn cores(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
    if !context.model.knows_cores {
        return report.not_checked(text!("whether each task has a core"));
    }
    let builds = tenant.tally.applications;
    let granted = tenant.tally.executors;
    let allowed = context.run.executors_by_cores(builds);
    if granted > allowed {
        let message = text!(
            "YARN grants {} build executors, and only {} can have cores of their own.",
            granted,
            allowed
        );
        let finding = report
            .finding(Severity::Warning, "cores_oversubscribed", message)
            .detail(|| text!("The rest add memory but no speed, and slow queries down."))
            .falls_short(Shortfall::Slower);
        finding.explain(|it| context.offer_fewer_executors(tenant, allowed / builds, it));
    }
}

fn query_tasks(context: &Context<'_>, report: &mut impl Reporter) {
    let sparder = &context.run.sparder;
    let Some(needed) = context.model.query_tasks.filter(|&needed| needed > sparder.tasks()) else {
        return;
    };
    let message = text!(
        "Sparder runs {} of the {} tasks that queries need at once.",
        sparder.tasks(),
        needed
    );
    let offer = |finding: &mut Finding| offer_query_tasks(context, needed, finding);
    report.finding(Severity::Error, "query_tasks_short", message).explain(offer);
}

fn offer_query_tasks(context: &Context<'_>, needed: u64, finding: &mut Finding) {
    let (top, sparder) = (context.top, &context.run.sparder);
    let executors = |cores: u64| top.change(&SPARDER.executors, Some(needed.div_ceil(cores)));
    let own = context.run.setup.sparder.executor;
    // Kylin 4 ships executors of one core. These have about Kylin 5's heap for each task.
    if needed > 2 && sparder.executor.cores == 1 && own.heap.is_none() && own.cores.is_none() {
        finding.try_setting(&[
            executors(4),
            top.change(&SPARDER.executor.cores, Some(4)),
            context.resize(&SPARDER.executor.heap, Bytes::gib(10)),
            context
                .resize(&SPARDER.executor.overhead, sparder.executor.overhead.max(Bytes::gib(2))),
        ]);
    }
    finding.try_setting(&[executors(sparder.executor.cores)]);
}
