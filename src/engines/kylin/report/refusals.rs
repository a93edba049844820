//! Settings at which YARN, Spark or Kylin stops.

use super::context::{Context, Tenant};
use super::oversized;
use crate::engines::kylin::inputs::{BUILD, MASTER_SHARE, MAXIMUM, MINIMUM, USER_LIMIT_FACTOR};
use crate::engines::kylin::rules::admission::{Admission, threshold};
use crate::engines::kylin::rules::auto::{MOST_EXECUTORS, Version};
use crate::engines::kylin::rules::mib;
use crate::engines::kylin::rules::spark::SMALLEST_HEAP;
use crate::engines::kylin::rules::yarn::Neighbours;
use crate::quantity::Bytes;
use crate::sheet::{Reporter, Severity::Refusal};
use crate::text;

pub(super) fn report(context: &Context<'_>, report: &mut impl Reporter) {
    let yarn = &context.run.setup.yarn;
    if yarn.minimum > yarn.maximum.memory {
        let minimum = yarn.minimum;
        let maximum = yarn.maximum.memory;
        report
            .finding(
                Refusal,
                "minimum_above_maximum",
                text!("YARN's smallest container, {}, is above its largest, {}.", minimum, maximum),
            )
            .engine_says(|| text!("Invalid resource scheduler memory allocation configuration"))
            .try_setting(|| [context.top.change(&MINIMUM, maximum.min(Bytes::gib(1)))])
            .try_setting(|| [context.top.change(&MAXIMUM, minimum)]);
    }
    for tenant in context.tenants() {
        small_sizes(context, &tenant, report);
        oversized::report(context, &tenant, report);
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
            .try_setting(|| [context.top.change(&BUILD.executors, Some(MOST_EXECUTORS))]);
    }
    let is_five = context.run.setup.version == Version::Five;
    if let Some(builds) = context.tenants().find(|tenant| tenant.is_build && is_five) {
        kylin_five(context, &builds, report);
    }
}

fn small_sizes(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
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
        let given = context.top.get(input).unwrap_or(heap);
        // Someone who wrote 4096 meant MiB.
        let is_bare = heap == Bytes::ZERO && given.0 >= SMALLEST_HEAP.whole_mib().into();
        let meant = if is_bare { Bytes::mib(given.0 as u64) } else { Bytes::gib(1) };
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
            .detail(|| text!("A heap without a unit is read as bytes."))
            .engine_says(|| {
                text!(
                    "{} memory {} must be at least 471859200.",
                    if role == "driver" { "System" } else { "Executor" },
                    given.0.to_string()
                )
            })
            .try_setting(|| [context.resize(input, meant)])
            .try_setting(|| [context.resize(input, SMALLEST_HEAP)]);
    }
    if app.off_heap == Some(Bytes::ZERO) {
        report
            .finding(
                Refusal,
                tenant.id("sparder_off_heap_empty", "off_heap_empty"),
                text!(
                    "The {} executors have off-heap memory on, but under 1 MiB of it.",
                    tenant.name
                ),
            )
            .detail(|| text!("An off-heap size without a unit is read as bytes."))
            .engine_says(|| text!(
                "spark.memory.offHeap.size must be > 0 when spark.memory.offHeap.enabled == true"
            ))
            .try_setting(|| [context.top.change(&inputs.off_heap_enabled, Some(false))]);
    }
}

fn master_limit(context: &Context<'_>, report: &mut impl Reporter) {
    let Some((needed, limit)) = context.run.master_limit() else { return };
    let message = if needed.memory > limit.memory {
        text!(
            "Application masters need {} and may hold {}, so an application never starts.",
            needed.memory,
            limit.memory
        )
    } else {
        text!(
            "Application masters need {} vcores and may hold {}, so an application never starts.",
            needed.vcores,
            limit.vcores
        )
    };
    let share = context.run.master_share();
    report
        .finding(Refusal, "am_limit_reached", message)
        .detail(|| {
            text!(
                "It stays ACCEPTED until another ends, and Sparder keeps its master for as long as \
                 Kylin runs."
            )
        })
        .engine_says(|| text!("Application is added to the scheduler and is not yet activated."))
        .try_setting(|| [context.top.change(&MASTER_SHARE, Some(share))])
        .explain(|finding| {
            _ = finding.try_moving_toward(context.top.change(&MASTER_SHARE, Some(1.0)))
        })
        .try_setting(|| [context.top.change(&USER_LIMIT_FACTOR, 1.0)]);
}

fn kylin_five(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
    let (run, app) = (context.run, &context.run.build.app);
    if run.build.oversized {
        let asked = app.executor.memory();
        let usable = mib::size(run.setup.usable_mib());
        let finding = report
            .finding(
                Refusal,
                "executor_above_usable",
                text!(
                    "Kylin 5 allows an executor {} of YARN's largest container, and this one \
                     takes {}.",
                    usable,
                    asked
                ),
            )
            .detail(|| text!("The job fails without a retry."))
            .engine_says(|| {
                text!("more than the maximum allocation memory capability of the cluster")
            });
        finding.explain(|finding| oversized::admit_executor(context, tenant, finding));
    }
    if run.admission == Admission::QueueTooSmall {
        let needed = threshold(app);
        let queue = run.setup.yarn.queue_size(Neighbours::Idle);
        let finding = report
            .finding(
                Refusal,
                "queue_too_small",
                text!(
                    "Kylin 5 fails a build that needs {} and {} vcores to start in a queue of {} \
                     and {}.",
                    needed.memory,
                    needed.vcores,
                    queue.memory,
                    queue.vcores
                ),
            )
            .engine_says(|| text!("Total queue resource does not meet requirement"));
        finding
            .explain(|it| context.offer_fewer_executors(tenant, tenant.tally.first.executors, it));
    }
}
