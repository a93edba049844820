//! Applications that are accepted, but wait or get less than they ask for.

use super::context::{Context, Tenant};
use crate::engines::kylin::inputs::{
    BUILD, BUILDS, INCREMENT, JOB_LIMIT, MINIMUM, NODE_MEMORY, NODE_VCORES, USER_LIMIT_FACTOR,
};
use crate::engines::kylin::rules::admission::{Admission, threshold};
use crate::engines::kylin::rules::auto::ExecutorCount;
use crate::engines::kylin::rules::yarn::{Obstacle, Scheduler};
use crate::quantity::Bytes;
use crate::sheet::{Finding, FixCandidate, Reporter, Severity, Shortfall};
use crate::text;
use crate::text::Text;

pub(super) fn report(context: &Context<'_>, report: &mut impl Reporter) {
    for tenant in context.tenants() {
        if let Some(
            obstacle @ (Obstacle::Memory | Obstacle::Vcores | Obstacle::Queue | Obstacle::Stalled),
        ) = tenant.tally.obstacle
            && !is_by_chance(context, &tenant)
        {
            shortfall(context, &tenant, obstacle, report);
        }
        if tenant.is_build {
            waiting(context, &tenant, report);
            fewer_than_wanted(context, report);
        }
    }
    let setup = context.run.setup;
    if setup.builds > setup.job_limit {
        let message = text!(
            "Kylin runs {} of the {} builds at once; the rest wait their turn.",
            setup.job_limit,
            setup.builds
        );
        report
            .finding(Severity::Warning, "job_limit_reached", message)
            .falls_short(Shortfall::Waits)
            .try_setting(|| [context.top.change(&JOB_LIMIT, Some(setup.builds))]);
    }
}

/// Kylin's own count overshoots by what rounding and node boundaries lose, which any missing input changes.
fn is_by_chance(context: &Context<'_>, tenant: &Tenant<'_>) -> bool {
    let (model, tally) = (context.model, tenant.tally);
    let has_its_least = |count: ExecutorCount| tally.executors >= count.base * tally.applications;
    tenant.is_build
        && !(model.knows_cluster && model.knows_heap())
        && context.run.build.count.is_some_and(has_its_least)
}

fn shortfall(
    context: &Context<'_>,
    tenant: &Tenant<'_>,
    obstacle: Obstacle,
    report: &mut impl Reporter,
) {
    let (tally, app) = (tenant.tally, tenant.app);
    let message = text!(
        "YARN grants {} of {} {} executors: {}.",
        tally.executors,
        tally.applications * app.executors,
        tenant.name,
        cause(context, tenant, obstacle)
    );
    let id = tenant.id("sparder_executors_short", "executors_short");
    let explain = |finding: &mut Finding| explain_shortfall(context, tenant, finding);
    report.finding(Severity::Error, id, message).explain(explain);
}

fn explain_shortfall(context: &Context<'_>, tenant: &Tenant<'_>, finding: &mut Finding) {
    let (tally, app) = (tenant.tally, tenant.app);
    let with_executors = tally.executors.div_ceil(app.executors.max(1));
    if with_executors < tally.applications {
        finding.detail(text!("An application without executors waits, and never fails by itself."));
        finding.engine_says(text!("Initial job has not accepted any resources"));
    } else {
        finding.detail(text!("Nothing fails: the work runs more slowly on what it gets."));
    }
    make_room(context, finding);
    context.offer_tighter_heap(tenant, finding);
    context.offer_fewer_executors(tenant, tally.executors / tally.applications, finding);
    if let Some(builds @ 1..) =
        tally.executors.checked_div(app.executors).filter(|_| tenant.is_build)
    {
        finding.trade_off(
            text!("Run {} of the {} builds at once", builds, tally.applications),
            &[context.top.change(&BUILDS, builds), context.top.change(&JOB_LIMIT, Some(builds))],
        );
    }
}

fn cause(context: &Context<'_>, tenant: &Tenant<'_>, obstacle: Obstacle) -> Text {
    let run = context.run;
    let request = if tenant.tally.first.started {
        tenant.app.executor_request()
    } else {
        tenant.app.master.resource()
    };
    let container = run.container(request);
    let queue = run.queue();
    let free = if tenant.is_build { &run.cluster } else { &run.before_builds }.free().memory;
    let is_behind_sparder = tenant.is_build && run.before_builds.reserved().memory > Bytes::ZERO;
    match obstacle {
        _ if is_behind_sparder || obstacle == Obstacle::Stalled => {
            text!("Sparder is ahead in the queue and still waits for its own")
        }
        Obstacle::Vcores => text!("no node with the memory has {} vcores left", request.vcores),
        Obstacle::Queue if !run.setup.yarn.scheduler.counts_vcores() => {
            text!("the queue stops at its share of {}", queue.memory)
        }
        Obstacle::Queue => {
            text!("the queue stops at its share of {} and {} vcores", queue.memory, queue.vcores)
        }
        _ if free >= container => {
            text!("{} is free, but no node has {} in one piece", free, container)
        }
        _ => text!("all containers need {} of its {}", run.needed().memory, queue.memory),
    }
}

/// The fixes that cost the applications nothing.
fn make_room(context: &Context<'_>, finding: &mut Finding) {
    let (top, run) = (context.top, context.run);
    let (host, yarn) = (&run.setup.host, &run.setup.yarn);
    let node = yarn.nodes[0].size;
    let spare = host.spare(&run.build.app, run.builds.applications);
    let most = yarn.largest_node().memory.max(spare.unwrap_or_default()) * yarn.node_count();
    if most < run.setup.least_asked() {
        return;
    }
    let more_memory =
        spare.filter(|&it| it > node.memory).map(|it| context.resize(&NODE_MEMORY, it));
    finding.candidates.extend(more_memory.clone().map(FixCandidate::MoveToward));
    if host.cores > node.vcores && yarn.scheduler.counts_vcores() {
        let vcores = top.change(&NODE_VCORES, Some(host.cores));
        finding.try_setting(std::slice::from_ref(&vcores));
        finding
            .candidates
            .extend(more_memory.map(|memory| FixCandidate::Set(vec![vcores, memory])));
    }
    let step = if yarn.scheduler == Scheduler::Fair { &INCREMENT } else { &MINIMUM };
    for size in [Bytes::gib(1), Bytes::mib(512)].into_iter().filter(|&size| size < yarn.step()) {
        finding.try_setting(&[top.change(step, size)]);
    }
    if yarn.queue.user_limit_factor < 1.0 {
        finding.try_setting(&[top.change(&USER_LIMIT_FACTOR, 1.0)]);
    }
}

fn waiting(context: &Context<'_>, tenant: &Tenant<'_>, report: &mut impl Reporter) {
    let run = context.run;
    if run.admission != Admission::Waits {
        return;
    }
    let needed = threshold(tenant.app);
    let message = if needed.memory > run.free.memory {
        text!(
            "Kylin holds a build back until {} is free, and it finds {}.",
            needed.memory,
            run.free.memory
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
        .detail(|| text!(
            "It wants room in YARN for half of the executors and for the driver, even in client \
             mode, and looks again every few minutes."
        ))
        .engine_says(|| text!(
            "Current available resource in cluster is not sufficient, wait for a period"
        ));
    finding.explain(|finding| {
        make_room(context, finding);
        context.offer_fewer_executors(tenant, tenant.tally.first.executors, finding);
    });
}

fn fewer_than_wanted(context: &Context<'_>, report: &mut impl Reporter) {
    let Some(count) = context.run.build.count.filter(|count| count.chosen() < count.need) else {
        return;
    };
    let message = text!(
        "Kylin would use {} executors, and asks for {} because the queue has no room for more.",
        count.need,
        count.chosen()
    );
    report
        .finding(Severity::Note, "executors_capped", message)
        .falls_short(Shortfall::Slower)
        .try_setting(|| [context.top.change(&BUILD.executors, Some(count.need))]);
}
