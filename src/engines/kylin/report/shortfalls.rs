//! Applications that are accepted, but wait or get less than they ask for.

use super::{Context, Tenant};
use crate::engines::kylin::inputs::{
    BUILD, INCREMENT, JOB_LIMIT, MINIMUM, NODE_MEMORY, NODE_VCORES, QUERY_TASKS, SPARDER,
    USER_LIMIT_FACTOR,
};
use crate::engines::kylin::rules::admission::{Admission, threshold};
use crate::engines::kylin::rules::yarn::{Neighbours, Obstacle, Scheduler};
use crate::quantity::Bytes;
use crate::sheet::{Finding, Report, Severity};
use crate::text;
use crate::text::Text;

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    for tenant in context.tenants() {
        if let Some(
            obstacle @ (Obstacle::Memory | Obstacle::Vcores | Obstacle::Queue | Obstacle::Stalled),
        ) = tenant.tally.obstacle
        {
            shortfall(context, &tenant, obstacle, report);
        }
    }
    waiting(context, report);
    query_tasks(context, report);
    let setup = context.run.setup;
    if setup.builds > setup.job_limit {
        report
            .finding(
                Severity::Warning,
                "job_limit_reached",
                text!(
                    "Kylin runs {} of the {} builds at once; the rest wait their turn.",
                    setup.job_limit,
                    setup.builds
                ),
            )
            .try_setting(&[context.top.change(&JOB_LIMIT, Some(setup.builds))]);
    }
}

fn shortfall(context: &Context<'_>, tenant: &Tenant<'_>, obstacle: Obstacle, report: &mut Report) {
    let (tally, app) = (tenant.tally, tenant.app);
    let cause = cause(context, tenant, obstacle);
    let message = text!(
        "YARN grants {} of {} {} executors: {}.",
        tally.executors,
        tally.applications * app.executors,
        tenant.name,
        cause
    );
    let finding = report.finding(
        Severity::Error,
        tenant.id("sparder_executors_short", "executors_short"),
        message,
    );
    if tally.executors < tally.applications.min(app.executors) || tally.started < tally.applications
    {
        finding.detail(text!("An application without executors waits, and never fails by itself."));
        finding.engine_says(text!("Initial job has not accepted any resources"));
    } else {
        finding.detail(text!(
            "Nothing fails: the work runs more slowly on what it gets. To keep this many, lock \
             the count before you fix it."
        ));
    }
    make_room(context, finding);
    if obstacle == Obstacle::Vcores {
        finding.try_moving_toward(context.top.change(&tenant.inputs.executor.cores, Some(1)));
    }
    finding.try_moving_toward(
        context.resize(&tenant.inputs.executor.heap, context.least_heap(tenant)),
    );
    finding.try_moving_toward(context.top.change(&tenant.inputs.executors, Some(1)));
    finding.try_moving_toward(context.top.change(&SPARDER.executors, Some(1)));
}

fn cause(context: &Context<'_>, tenant: &Tenant<'_>, obstacle: Obstacle) -> Text {
    let run = context.run;
    let yarn = &run.setup.yarn;
    let request = if tenant.tally.first.started {
        tenant.app.executor_request()
    } else {
        tenant.app.master.resource()
    };
    let (container, queue) = (run.container(request), yarn.queue_size(Neighbours::Busy));
    let free = if tenant.is_build { run.cluster.free() } else { run.before_builds.free() }.mib;
    match obstacle {
        Obstacle::Vcores => text!("no node with the memory has {} vcores left", request.vcores),
        Obstacle::Stalled => text!("Sparder is ahead in the queue and still waits for its own"),
        Obstacle::Queue if !yarn.scheduler.counts_vcores() => {
            text!("the queue stops at its share of {}", Bytes::mib(queue.mib))
        }
        Obstacle::Queue => text!(
            "the queue stops at its share of {} and {} vcores",
            Bytes::mib(queue.mib),
            queue.vcores
        ),
        _ if free >= container => text!(
            "{} is free, but no node has {} in one piece",
            Bytes::mib(free),
            Bytes::mib(container)
        ),
        _ => text!(
            "all containers need {} of its {}",
            Bytes::mib(run.needed()),
            Bytes::mib(queue.mib)
        ),
    }
}

/// The cures that cost the applications nothing.
fn make_room(context: &Context<'_>, finding: &mut Finding) {
    let (top, run) = (context.top, context.run);
    let (host, yarn) = (&run.setup.host, &run.setup.yarn);
    let node = yarn.nodes[0].size;
    if let Some(spare) =
        host.spare(&run.build.app, run.builds.applications).filter(|&spare| spare > node.mib)
    {
        finding.try_moving_toward(context.resize(&NODE_MEMORY, spare));
    }
    if host.cores > node.vcores {
        finding.try_moving_toward(top.change(&NODE_VCORES, Some(host.cores)));
    }
    let step = if yarn.scheduler == Scheduler::Fair { &INCREMENT } else { &MINIMUM };
    for mib in [1024, 512, 256].into_iter().filter(|&mib| mib < yarn.step_mib()) {
        finding.try_setting(&[top.change(step, Bytes::mib(mib))]);
    }
    if yarn.queue.user_limit_factor < 1.0 {
        finding.try_setting(&[top.change(&USER_LIMIT_FACTOR, 1.0)]);
    }
}

fn query_tasks(context: &Context<'_>, report: &mut Report) {
    let (top, sparder) = (context.top, &context.run.sparder);
    let slots = sparder.executors * sparder.executor.cores;
    if let Some(needed) = top
        .get(&QUERY_TASKS)
        .filter(|&needed| needed > slots && context.run.sparders.applications > 0)
    {
        report
            .finding(
                Severity::Error,
                "query_tasks_short",
                text!("Sparder asks for {} task slots, and queries need {}.", slots, needed),
            )
            .try_setting(&[
                top.change(&SPARDER.executors, Some(needed.div_ceil(sparder.executor.cores)))
            ]);
    }
}

fn waiting(context: &Context<'_>, report: &mut Report) {
    let run = context.run;
    if run.admission != Admission::Waits || run.builds.applications == 0 {
        return;
    }
    let needed = threshold(&run.build.app);
    let message = if needed.mib > run.free.mib {
        text!(
            "Kylin holds a build back until {} is free, and it finds {}.",
            Bytes::mib(needed.mib),
            Bytes::mib(run.free.mib)
        )
    } else {
        text!(
            "Kylin holds a build back until {} vcores are free, and it finds {}.",
            needed.vcores,
            run.free.vcores
        )
    };
    let finding = report
        .finding(Severity::Error, "build_waits", message)
        .detail(text!(
            "It wants room in YARN for half of the executors and for the driver, even in client \
             mode, and looks again every few minutes."
        ))
        .engine_says(text!(
            "Current available resource in cluster is not sufficient, wait for a period"
        ));
    make_room(context, finding);
    finding.try_moving_toward(context.top.change(&BUILD.executors, Some(1)));
    finding.try_moving_toward(context.top.change(&SPARDER.executors, Some(1)));
}
