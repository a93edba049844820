//! From a run of the rules to figures, findings and charts.

mod build_figures;
mod charts;
mod cluster_figures;
pub mod figures;
mod form_state;
mod host_findings;
mod notes;
mod oversized;
mod refusals;
mod shortfalls;

use super::inputs::{self, BUILD, OBSERVED_TASK_MEMORY, SPARDER, SparkInputs, TASK_MEMORY, mib};
use super::rules::auto::Version;
use super::rules::run::{Run, Tally};
use super::rules::setup::Setup;
use super::rules::spark::{Jvm, SMALLEST_HEAP, SparkApp};
use super::rules::yarn::Neighbours;
use crate::quantity::Bytes;
use crate::sheet::{Basis, Change, Input, Item, Report};
use crate::text;

/// What every part of the report reads.
struct Context<'a> {
    top: Item<'a>,
    run: &'a Run<'a>,
    /// The executor of each retry, and how many of them YARN would grant.
    retries: Vec<(Jvm, u64)>,
}

/// Sparder or the builds.
struct Tenant<'a> {
    name: &'static str,
    is_build: bool,
    app: &'a SparkApp,
    tally: &'a Tally,
    inputs: &'static SparkInputs,
}

impl Tenant<'_> {
    fn id(&self, sparder: &'static str, build: &'static str) -> &'static str {
        if self.is_build { build } else { sparder }
    }
}

pub fn evaluate(top: Item<'_>, report: &mut Report) {
    let setup = inputs::setup(top);
    let run = Run::new(&setup, Neighbours::Busy);
    let (build, room) = (&run.build.app, run.room());
    let retries = setup
        .retries(build.executor)
        .into_iter()
        .map(|executor| (executor, room(executor).min(build.executors)));
    let context = Context { top, run: &run, retries: retries.collect() };

    cluster_figures::headline(&context, report);
    build_figures::report(&context, report);
    cluster_figures::report(&context, report);
    refusals::report(&context, report);
    shortfalls::report(&context, report);
    host_findings::report(&context, report);
    notes::report(&context, report);
    form_state::report(&context, report);
    charts::report(&context, report);
    margin(&run, room(build.executor), report);
}

fn margin(run: &Run<'_>, room: u64, report: &mut Report) {
    let (used, queue) = (
        Bytes::mib(run.cluster.used().mib),
        Bytes::mib(run.setup.yarn.queue_size(Neighbours::Busy).mib),
    );
    let granted = match run.builds.executors {
        1 => text!("the one executor"),
        executors => text!("all {} executors", executors),
    };
    report.margin(match run.builds.applications {
        0 => text!("Sparder takes {} of YARN's {}.", used, queue),
        1 => text!(
            "YARN grants {} and has room for {} more; {} of its {} is taken.",
            granted,
            room.saturating_sub(run.builds.executors),
            used,
            queue
        ),
        builds => text!(
            "{} builds get {}; with Sparder they take {} of YARN's {}.",
            builds,
            granted,
            used,
            queue
        ),
    });
}

impl Context<'_> {
    /// Those that run at all.
    fn tenants(&self) -> impl Iterator<Item = Tenant<'_>> {
        let run = self.run;
        let sparder = Tenant {
            name: "Sparder",
            is_build: false,
            app: &run.sparder,
            tally: &run.sparders,
            inputs: &SPARDER,
        };
        let build = Tenant {
            name: "build",
            is_build: true,
            app: &run.build.app,
            tally: &run.builds,
            inputs: &BUILD,
        };
        [sparder, build].into_iter().filter(|tenant| tenant.tally.applications > 0)
    }

    fn resize(&self, input: &'static Input<Option<Bytes>>, mib: u64) -> Change {
        self.top.change(input, Some(Bytes::mib(mib)))
    }

    /// Kylin 5 has no recorded answers, and nor has the way Kylin 4 mixes set values with automatic ones.
    fn basis(&self) -> Basis {
        let (setup, own) = (self.run.setup, self.run.setup.build);
        let set = [own.executors, own.executor.heap, own.executor.overhead, own.executor.cores]
            .iter()
            .flatten()
            .count();
        let is_mixed = setup.auto.enabled && set % 4 != 0;
        if setup.version == Version::Five || is_mixed { Basis::Documented } else { Basis::Engine }
    }

    /// The least heap that advice may leave an executor: the stated need, or else what Kylin would give its tasks.
    fn least_heap(&self, tenant: &Tenant<'_>) -> u64 {
        let executor = tenant.app.executor;
        let per_task =
            if tenant.is_build { task_need(self.top, self.run.setup) } else { SPARDER_TASK_HEAP };
        (per_task * executor.cores).max(SMALLEST_HEAP).min(executor.heap)
    }
}

/// The heap that advice keeps for a query task: a little under the 2.4 GiB that Kylin 5 ships.
pub const SPARDER_TASK_HEAP: u64 = 2048;

/// The heap that a build's task needs, in MiB.
pub fn task_need(top: Item<'_>, setup: &Setup) -> u64 {
    let tier = setup.cube.executor(Version::Four, 0.0);
    mib(top, &TASK_MEMORY).max(mib(top, &OBSERVED_TASK_MEMORY)).unwrap_or(tier.heap / tier.cores)
}
