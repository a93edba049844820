//! What YARN grants, and what the machines must hold.

use super::build_figures::rounding;
use super::context::Context;
use super::figures;
use crate::engines::kylin::rules::admission::{Admission, threshold};
use crate::engines::kylin::rules::run::{Run, UNLIMITED};
use crate::engines::kylin::rules::spark::DeployMode;
use crate::engines::kylin::rules::yarn::{Cluster, Neighbours, Resource, Scheduler};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Reporter};
use crate::text;
use crate::text::Text;

/// Behind an application that waits, the result turns on which nodes it has reserved by then.
fn behind(cluster: &Cluster<'_>, basis: Basis) -> Basis {
    if cluster.reserved().memory > Bytes::ZERO { Basis::Estimate } else { basis }
}

fn after_sparder(context: &Context<'_>) -> Basis {
    behind(&context.run.before_builds, context.basis)
}

fn after_all(context: &Context<'_>) -> Basis {
    let (run, builds) = (context.run, &context.run.builds);
    let is_only_last_short =
        builds.executors >= builds.applications.saturating_sub(1) * run.build.app.executors;
    if is_only_last_short { after_sparder(context) } else { behind(&run.cluster, context.basis) }
}

/// The memory and the vcores that Kylin finds free.
pub(super) fn free_as_seen(run: &Run<'_>) -> (Quantity, Quantity) {
    let Resource { memory, vcores } = run.free;
    let memory = Quantity::or_unlimited((memory < UNLIMITED.memory).then_some(memory));
    (memory, Quantity::or_unlimited((vcores < UNLIMITED.vcores).then_some(vcores)))
}

pub(super) fn headline(context: &Context<'_>, report: &mut impl Reporter) {
    let run = context.run;
    let app = &run.build.app;
    let request = app.executor_request();
    let working = || match run.builds.first.started {
        true => text!(
            "min({} asked for, {} that fit beside Sparder and the master)",
            app.executors,
            context.room
        ),
        false => text!("no build starts"),
    };
    report.figure(&figures::GRANTED, run.builds.first.executors, after_sparder(context), working);
    report.figure(&figures::CONTAINER, run.container(request), context.basis, || {
        rounding(context, request.memory)
    });

    let used = run.cluster.used().memory;
    let sparder = run.before_builds.used().memory;
    let working = || text!("{} for Sparder + {} for builds", sparder, used.saturating_sub(sparder));
    report.figure(&figures::ALLOCATED, used, after_all(context), working);

    let working = || {
        text!(
            "{} × ({} + {}) + ({} + {}) + {}",
            app.executors,
            app.executor.heap,
            app.executor.overhead,
            app.driver.heap,
            app.driver.overhead,
            run.sparder_footprint()
        )
    };
    report.figure(&figures::FORMULA, run.formula(), Basis::Estimate, working).note(|| {
        match app.mode {
            DeployMode::Client => text!(
                "This sum leaves out rounding and node boundaries. In client mode YARN holds a \
                 small master instead of the driver."
            ),
            DeployMode::Cluster => text!(
                "This sum leaves out rounding, node boundaries, further builds and all that runs \
                 outside YARN."
            ),
        }
    });
}

pub(super) fn report(context: &Context<'_>, report: &mut impl Reporter) {
    sparder(context, report);
    limits(context, report);
    builds(context, report);
    machines(context, report);
}

fn sparder(context: &Context<'_>, report: &mut impl Reporter) {
    let run = context.run;
    let (app, tally) = (&run.sparder, &run.sparders);
    let basis = if tally.applications > 1 { after_sparder(context) } else { context.basis };
    let [master, executor] =
        [app.master.resource(), app.executor_request()].map(|request| run.container(request));
    let working =
        || text!("{} × {} master + {} × {}", tally.started, master, tally.executors, executor);
    report.figure(&figures::SPARDER, run.before_builds.used().memory, basis, working);
    let working = || text!("those of {} × {} that fit", tally.applications, app.executors);
    report.figure(&figures::SPARDER_GRANTED, tally.executors, basis, working);
    let working = || rounding(context, app.executor_request().memory);
    report.figure(&figures::SPARDER_CONTAINER, executor, context.basis, working);
    let (executors, cores) = (tally.first.executors, app.executor.cores);
    report.figure(&figures::SPARDER_SLOTS, executors * cores, Basis::Documented, || {
        text!("{} × {} cores", executors, cores)
    });
}

fn limits(context: &Context<'_>, report: &mut impl Reporter) {
    let (run, yarn) = (context.run, &context.run.setup.yarn);
    let queue = run.queue().memory;
    let total = yarn.total().memory;
    let share = Quantity::Fraction(queue.as_f64() / total.as_f64());
    report.figure(&figures::QUEUE, queue, context.basis, || {
        text!("{} × {} on all nodes", share, total)
    });

    let (largest, node) = (yarn.largest_container(), yarn.largest_node());
    let allowed = yarn.maximum.least(yarn.queue.largest_container);
    let least_of =
        |allowed: Quantity, node: Quantity| text!("min({}, {} on the largest node)", allowed, node);
    let working = || least_of(allowed.memory.into(), node.memory.into());
    report.figure(&figures::LARGEST, largest.memory, context.basis, working);
    let working = || least_of(allowed.vcores.into(), node.vcores.into());
    report.figure(&figures::LARGEST_VCORES, largest.vcores, context.basis, working);

    let working =
        || text!("{} × {}, rounded up", Quantity::Fraction(yarn.queue.master_share), queue);
    let figure = report.figure(
        &figures::MASTER_LIMIT,
        run.cluster.master_limit().memory,
        context.basis,
        working,
    );
    if yarn.scheduler != Scheduler::Fair {
        figure.note(|| text!("The first application starts whatever its size."));
    }
    let build = run.setup.footprint(&run.build.app).memory;
    let working = || {
        text!("{} for Sparder + {} × {}", run.sparder_footprint(), run.builds.applications, build)
    };
    report.figure(&figures::NEEDED, run.needed().memory, context.basis, working);
}

fn builds(context: &Context<'_>, report: &mut impl Reporter) {
    let run = context.run;
    let (setup, app, tally) = (run.setup, &run.build.app, &run.builds);
    let container = run.container(app.executor_request());
    let working = || {
        text!(
            "containers of {}, node by node, in the {} that Sparder leaves",
            container,
            run.before_builds.free().memory
        )
    };
    report.figure(&figures::ROOM, context.room, after_sparder(context), working);
    report.figure(&figures::STARTED, tally.started, after_all(context), || {
        text!("those of {} whose master is admitted", tally.applications)
    });
    report.figure(&figures::ALL_GRANTED, tally.executors, after_all(context), || {
        text!("those of {} × {} that fit", tally.applications, app.executors)
    });

    let queue = setup.yarn.queue;
    if run.queue() != setup.yarn.queue_size(Neighbours::Idle) {
        let idle = Run::new(setup, Neighbours::Idle);
        let working = || {
            text!(
                "those of {} that fit in up to {}",
                idle.build.app.executors,
                setup.yarn.queue_size(Neighbours::Idle).memory
            )
        };
        let figure = report.figure(
            &figures::WHEN_IDLE,
            idle.builds.first.executors,
            after_sparder(context),
            working,
        );
        if setup.yarn.scheduler != Scheduler::Fair {
            figure.note(|| {
                text!(
                    "One user stops at {} × the guarantee, by `user-limit-factor`.",
                    queue.user_limit_factor
                )
            });
        }
    }

    admission(context, report);
}

fn admission(context: &Context<'_>, report: &mut impl Reporter) {
    let run = context.run;
    if run.admission == Admission::Unchecked {
        let working = || text!("no check, since an executor setting is neither set nor automatic");
        report.figure(&figures::SUBMITS, true, Basis::Documented, working);
        return;
    }
    let needed = threshold(&run.build.app);
    let (memory, vcores) = free_as_seen(run);
    let working =
        || text!("{} ≤ {} free, and {} vcores ≤ {}", needed.memory, memory, needed.vcores, vcores);
    report
        .figure(&figures::SUBMITS, run.admission == Admission::Submits, context.basis, working)
        .note(|| text!("Kylin wants room for the driver and half of the executors."));
}

fn machines(context: &Context<'_>, report: &mut impl Reporter) {
    let run = context.run;
    let (host, app, builds) = (&run.setup.host, &run.build.app, run.builds.applications);
    let working = || {
        text!(
            "({} − {} for the driver − {} for Sparder) ÷ {}",
            run.setup.cluster_cores(),
            app.driver.cores,
            run.sparder_cores(),
            app.executor.cores
        )
    };
    let figure =
        report.figure(&figures::BY_CORES, run.executors_by_cores(1), Basis::Estimate, working);
    if !run.setup.yarn.scheduler.counts_vcores() {
        figure.note(|| {
            text!("This scheduler packs by memory alone, so it grants more when memory allows.")
        });
    }

    let system = || text!("{} system", host.system);
    let kylin = || {
        text!("{} Kylin server + {} × {} driver", host.server_heap, builds, app.local_driver_heap())
    };
    let beside = || Text::join(" + ", [system(), kylin()]);
    let working = || if host.own_machine.is_some() { system() } else { beside() };
    report.figure(&figures::OUTSIDE, run.outside_yarn(), Basis::Estimate, working);
    let smallest = run.needed().memory + host.system + host.kylin(app, builds);
    report.figure(&figures::SMALLEST, smallest, Basis::Estimate, || {
        text!("{} in YARN + {}", run.needed().memory, beside())
    });

    if let Some(used) = context.model.observed_memory {
        let formula = run.formula();
        report.figure(&figures::UNUSED, formula.saturating_sub(used), Basis::Estimate, || {
            text!("max(0, {} − {})", formula, used)
        });
    }
}
