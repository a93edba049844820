//! What YARN grants, and what the machines must hold.

use super::build_figures::rounding;
use super::{Context, figures};
use crate::engines::kylin::inputs::OBSERVED_MEMORY;
use crate::engines::kylin::rules::admission::{Admission, threshold};
use crate::engines::kylin::rules::run::{Run, UNLIMITED};
use crate::engines::kylin::rules::spark::DeployMode;
use crate::engines::kylin::rules::yarn::{Neighbours, Scheduler};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Report};
use crate::text;
use crate::text::Text;

/// An application that is short reserves nodes, which can hold up later ones in ways that the rules do not follow.
fn after(context: &Context<'_>, earlier_is_short: bool) -> Basis {
    if earlier_is_short { Basis::Estimate } else { context.basis() }
}

fn after_sparder(context: &Context<'_>) -> Basis {
    let sparders = &context.run.sparders;
    after(context, sparders.started > 0 && sparders.obstacle.is_some())
}

fn after_all(context: &Context<'_>) -> Basis {
    let (builds, each) = (&context.run.builds, context.run.build.app.executors);
    after_sparder(context).min(after(
        context,
        builds.started > 0
            && builds.executors < (builds.applications - 1).min(builds.started) * each,
    ))
}

pub(super) fn headline(context: &Context<'_>, report: &mut Report) {
    let run = context.run;
    let (app, request) = (&run.build.app, run.build.app.executor_request());
    let working = match run.builds.first.started {
        true => text!(
            "min({} asked for, {} that fit beside Sparder and the master)",
            app.executors,
            run.room()(app.executor)
        ),
        false => text!("no build starts"),
    };
    report
        .figure(&figures::GRANTED, run.builds.first.executors, after_sparder(context), working)
        .key();
    report
        .figure(
            &figures::CONTAINER,
            Bytes::mib(run.container(request)),
            context.basis(),
            rounding(context, request.mib),
        )
        .key();

    let (used, sparder) = (run.cluster.used().mib, run.before_builds.used().mib);
    let working =
        text!("{} for Sparder + {} for builds", Bytes::mib(sparder), Bytes::mib(used - sparder));
    report.figure(&figures::ALLOCATED, Bytes::mib(used), after_all(context), working).key();

    let [heap, overhead, driver, driver_overhead, sparder] = [
        app.executor.heap,
        app.executor.overhead,
        app.driver.heap,
        app.driver.overhead,
        run.sparder_footprint(),
    ]
    .map(Bytes::mib);
    let working = text!(
        "{} × ({} + {}) + ({} + {}) + {}",
        app.executors,
        heap,
        overhead,
        driver,
        driver_overhead,
        sparder
    );
    report
        .figure(&figures::FORMULA, Bytes::mib(run.formula()), Basis::Estimate, working)
        .key()
        .note(match app.mode {
            DeployMode::Client => text!(
                "M leaves out rounding and node boundaries. In client mode YARN holds a small \
                 master instead of the driver."
            ),
            DeployMode::Cluster => text!(
                "M leaves out rounding, node boundaries, further builds and all that runs outside \
                 YARN."
            ),
        });
}

pub(super) fn report(context: &Context<'_>, report: &mut Report) {
    sparder(context, report);
    limits(context, report);
    builds(context, report);
    machines(context, report);
}

fn sparder(context: &Context<'_>, report: &mut Report) {
    let (run, basis) = (context.run, after(context, false));
    let (app, tally) = (&run.sparder, &run.sparders);
    let basis = if tally.applications > 1 { after_sparder(context) } else { basis };
    let [master, executor] = [app.master.resource(), app.executor_request()]
        .map(|request| Bytes::mib(run.container(request)));
    let working =
        text!("{} × {} master + {} × {}", tally.started, master, tally.executors, executor);
    report.figure(&figures::SPARDER, Bytes::mib(run.before_builds.used().mib), basis, working);
    let working = text!("those of {} × {} that fit", tally.applications, app.executors);
    report.figure(&figures::SPARDER_GRANTED, tally.executors, basis, working);
    let (executors, cores) = (tally.first.executors, app.executor.cores);
    report.figure(
        &figures::SPARDER_SLOTS,
        executors * cores,
        Basis::Documented,
        text!("{} × {} cores", executors, cores),
    );
}

fn limits(context: &Context<'_>, report: &mut Report) {
    let (run, yarn) = (context.run, &context.run.setup.yarn);
    let queue = Bytes::mib(yarn.queue_size(Neighbours::Busy).mib);
    let share = Quantity::Fraction(yarn.queue.guaranteed.min(yarn.queue.maximum));
    report.figure(
        &figures::QUEUE,
        queue,
        Basis::Engine,
        text!("{} × {} on all nodes", share, Bytes::mib(yarn.total().mib)),
    );
    let working = text!(
        "min({}, {} on the largest node)",
        Bytes::mib(yarn.maximum.mib),
        Bytes::mib(yarn.largest_node().mib)
    );
    report.figure(
        &figures::LARGEST,
        Bytes::mib(yarn.largest_container().mib),
        Basis::Engine,
        working,
    );

    let working = text!("{} × {}, rounded up", Quantity::Fraction(yarn.queue.master_share), queue);
    let figure = report.figure(
        &figures::MASTER_LIMIT,
        Bytes::mib(run.cluster.master_limit().mib),
        Basis::Engine,
        working,
    );
    if yarn.scheduler != Scheduler::Fair {
        figure.note(text!("The first application starts whatever its size."));
    }
    let [sparder, build] = [run.sparder_footprint(), run.footprint(&run.build.app)].map(Bytes::mib);
    let working = text!("{} for Sparder + {} × {}", sparder, run.builds.applications, build);
    report.figure(&figures::NEEDED, Bytes::mib(run.needed()), context.basis(), working);
}

fn builds(context: &Context<'_>, report: &mut Report) {
    let run = context.run;
    let (setup, app, tally) = (run.setup, &run.build.app, &run.builds);
    let container = Bytes::mib(run.container(app.executor_request()));
    let working = text!(
        "containers of {}, node by node, in the {} that Sparder leaves",
        container,
        Bytes::mib(run.before_builds.free().mib)
    );
    report.figure(&figures::ROOM, run.room()(app.executor), after_sparder(context), working);
    report.figure(
        &figures::STARTED,
        tally.started,
        after_all(context),
        text!("those of {} whose master is admitted", tally.applications),
    );
    report.figure(
        &figures::ALL_GRANTED,
        tally.executors,
        after_all(context),
        text!("those of {} × {} that fit", tally.applications, app.executors),
    );

    let queue = setup.yarn.queue;
    if queue.guaranteed < queue.maximum {
        let idle = Run::new(setup, Neighbours::Idle);
        let working = text!(
            "those of {} that fit in up to {}",
            idle.build.app.executors,
            Bytes::mib(setup.yarn.queue_size(Neighbours::Idle).mib)
        );
        let figure = report.figure(
            &figures::WHEN_IDLE,
            idle.builds.first.executors,
            after_sparder(context),
            working,
        );
        if setup.yarn.scheduler != Scheduler::Fair {
            figure.note(text!(
                "One user stops at {} × the guarantee, by `user-limit-factor`.",
                queue.user_limit_factor
            ));
        }
    }

    let needed = threshold(app);
    let found = |amount: u64, shown: Quantity| {
        if amount >= UNLIMITED { Quantity::Unlimited } else { shown }
    };
    let (memory, vcores) = (
        found(run.free.mib, Bytes::mib(run.free.mib).into()),
        found(run.free.vcores, run.free.vcores.into()),
    );
    let working = text!(
        "{} ≤ {} free, and {} vcores ≤ {}",
        Bytes::mib(needed.mib),
        memory,
        needed.vcores,
        vcores
    );
    report
        .figure(&figures::SUBMITS, run.admission == Admission::Submits, context.basis(), working)
        .note(text!("Kylin wants room for the driver and half of the executors."));
}

fn machines(context: &Context<'_>, report: &mut Report) {
    let run = context.run;
    let (host, app, builds) = (&run.setup.host, &run.build.app, run.builds.applications);
    let working = text!(
        "({} − {} for the driver − {} for Sparder) ÷ {}",
        host.cluster_cores,
        app.driver.cores,
        run.sparder_cores(),
        app.executor.cores
    );
    let figure =
        report.figure(&figures::BY_CORES, run.executors_by_cores(1), Basis::Estimate, working);
    if !run.setup.yarn.scheduler.counts_vcores() {
        figure.note(text!(
            "This scheduler packs by memory alone, so it grants more when memory allows."
        ));
    }

    let system = text!("{} system", Bytes::mib(host.system));
    let kylin = text!(
        "{} Kylin server + {} × {} driver",
        Bytes::mib(host.server_heap),
        builds,
        Bytes::mib(app.local_driver_heap())
    );
    let beside = Text::join(" + ", [system.clone(), kylin]);
    let working = if host.own_machine.is_some() { system } else { beside.clone() };
    report.figure(&figures::OUTSIDE, Bytes::mib(run.outside_yarn()), Basis::Estimate, working);
    let smallest = run.needed() + host.system + host.kylin(app, builds);
    report.figure(
        &figures::SMALLEST,
        Bytes::mib(smallest),
        Basis::Estimate,
        text!("{} in YARN + {}", Bytes::mib(run.needed()), beside),
    );

    if let Some(used) = context.top.get(&OBSERVED_MEMORY) {
        let formula = Bytes::mib(run.formula());
        report.figure(
            &figures::UNUSED,
            formula.saturating_sub(used),
            Basis::Estimate,
            text!("max(0, {} − {})", formula, used),
        );
    }
}
