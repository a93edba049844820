//! Searches executor sizes and counts for the most build tasks at once, then the least memory.

use std::cmp::Reverse;

use super::reasons;
use crate::advice::Draft;
use crate::bisect::most;
use crate::engines::kylin::inputs::{self, *};
use crate::engines::kylin::report::{SPARDER_TASK_HEAP, task_need};
use crate::engines::kylin::rules::auto::MOST_EXECUTORS;
use crate::engines::kylin::rules::run::{Run, UNLIMITED};
use crate::engines::kylin::rules::setup::Setup;
use crate::engines::kylin::rules::spark::{DeployMode, OVERHEAD_FLOOR, SMALLEST_HEAP, SparkApp};
use crate::engines::kylin::rules::yarn::{Neighbours, Resource, Scheduler};
use crate::quantity::Bytes;
use crate::sheet::{Change, Input, InputType, Mark, Report, Role, Scenario, Scope};
use crate::text;
use crate::text::Text;

/// Kylin's own choice, and the most that is tried.
const MOST_CORES: u64 = 5;
const STEP_MIB: u64 = 512;
/// What Kylin 5 ships: four executors of five cores.
const USUAL_QUERY_TASKS: u64 = 20;

pub(super) fn recommend(draft: &mut Draft) -> Result<(), Text> {
    let current = &draft.scenario().clone();
    let in_cluster_mode =
        |scenario: &Scenario| unlocked(scenario, &[set(&DEPLOY_MODE, DeployMode::Cluster)]);
    let plain = without_settings(current);
    let starts =
        [current.clone(), in_cluster_mode(current), plain.clone(), in_cluster_mode(&plain)];
    let mut fresh =
        starts.iter().enumerate().filter(|&(position, start)| !starts[..position].contains(start));
    match fresh.find_map(|(_, start)| search(&with_cluster_limits(start))) {
        Some(found) => {
            draft.take(reasons::explain(current, &tidy(found)));
            Ok(())
        }
        None => {
            let smallest =
                sized(&sized(&with_cluster_limits(&plain), &SPARDER, 1, 1), &BUILD, 1, 1);
            let report = smallest.evaluate();
            let [needed, available] = ["yarn_needed", "queue_memory"].map(|id| {
                report.find(id).map(|figure| text!("{}", figure.value)).unwrap_or_default()
            });
            Err(text!(
                "No settings were found that fit. The nodes can spare {} for Kylin's queue, and \
                 one small executor for each Sparder and build takes {} in all. Even then, {} Add \
                 memory or nodes, run fewer builds or query servers, or unlock a setting.",
                available,
                needed,
                report.verdict().reason
            ))
        }
    }
}

fn set<T: InputType>(input: &'static Input<T>, value: T) -> Change {
    Scope::TOP.change(input, value)
}

/// Applies the changes that are neither locked nor past their input's limits.
fn unlocked(scenario: &Scenario, changes: &[Change]) -> Scenario {
    let mut changed = scenario.clone();
    for change in changes.iter().filter(|change| !scenario.has_mark(change.cell, Mark::Locked)) {
        changed.apply(change).ok();
    }
    changed
}

/// Keeps the scheduler, the queue's name and what the nodes offer, which others may depend on.
fn without_settings(scenario: &Scenario) -> Scenario {
    let kept = [&SCHEDULER.spec, &QUEUE.spec, &NODE_MEMORY.spec, &NODE_VCORES.spec];
    let settings = scenario
        .cells()
        .into_iter()
        .filter(|cell| cell.input.role == Role::Setting && !kept.contains(&cell.input));
    unlocked(scenario, &settings.map(|cell| Change { cell, value: None }).collect::<Vec<_>>())
}

/// Gives YARN all that the nodes can spare, and lifts the limits that would refuse it.
fn with_cluster_limits(start: &Scenario) -> Scenario {
    let setup = inputs::setup(start.top());
    let spare = setup.host.spare(&setup.build_app(Resource::default()).app, setup.builds);
    let mut changes = vec![
        set(&NODE_VCORES, Some(setup.host.cores)),
        set(&MINIMUM, Bytes::mib(STEP_MIB)),
        set(&MASTER_SHARE, Some(1.0)),
    ];
    changes.extend(
        spare.map(|mib| set(&NODE_MEMORY, Some(Bytes::mib((mib - mib % STEP_MIB).max(1))))),
    );
    changes.extend(
        (setup.yarn.scheduler == Scheduler::Fair).then(|| set(&INCREMENT, Bytes::mib(STEP_MIB))),
    );
    changes.extend((setup.builds > setup.job_limit).then(|| set(&JOB_LIMIT, Some(setup.builds))));
    let offered = unlocked(start, &changes);
    let node = inputs::setup(offered.top()).yarn.largest_node();
    unlocked(
        &offered,
        &[set(&MAXIMUM, Bytes::mib(node.mib.max(STEP_MIB))), set(&MAXIMUM_VCORES, node.vcores)],
    )
}

/// Executors whose tasks each have the heap they need, a fifth more as overhead, and what rounding would waste.
fn sized(scenario: &Scenario, layer: &'static SparkInputs, cores: u64, count: u64) -> Scenario {
    let scenario = unlocked(
        scenario,
        &[set(&layer.executor.cores, Some(cores)), set(&layer.executors, Some(count))],
    );
    let setup = inputs::setup(scenario.top());
    let (app, per_task) = if std::ptr::eq(layer, &BUILD) {
        (setup.build_app(Resource::default()).app, task_need(scenario.top(), &setup))
    } else {
        (setup.sparder_app(), SPARDER_TASK_HEAP)
    };
    let heap = (per_task * app.executor.cores).max(SMALLEST_HEAP);
    let overhead = (heap / 5).max(OVERHEAD_FLOOR).next_multiple_of(128);
    let container = (heap + overhead + app.extra()).next_multiple_of(setup.yarn.step_mib());
    let sizes = [
        (&layer.executor.heap, container - overhead - app.extra()),
        (&layer.executor.overhead, overhead),
    ];
    unlocked(&scenario, &sizes.map(|(input, mib)| set(input, Some(Bytes::mib(mib)))))
}

/// Cores that the queue can count on.
fn queue_cores(setup: &Setup) -> u64 {
    (setup.host.cluster_cores as f64 * setup.yarn.queue.guaranteed.min(setup.yarn.queue.maximum))
        as u64
}

/// Sparder gets the tasks asked of it or, with none stated, up to a quarter of the queue, and less until the builds fit.
fn search(base: &Scenario) -> Option<Scenario> {
    let setup = inputs::setup(base.top());
    let stated = base.top().get(&QUERY_TASKS);
    let all_tasks = queue_cores(&setup)
        .min(setup.yarn.queue_size(Neighbours::Busy).mib / (SPARDER_TASK_HEAP * 6 / 5));
    let usual = (all_tasks / 4 / setup.query_servers.max(1)).min(USUAL_QUERY_TASKS);
    let fewer = |&tasks: &u64| (tasks > 1 && stated.is_none()).then_some(tasks / 2);
    std::iter::successors(Some(stated.unwrap_or(usual).max(1)), fewer).find_map(|tasks| {
        let sparders = (1..=MOST_CORES.min(tasks))
            .map(|cores| sized(base, &SPARDER, cores, tasks.div_ceil(cores)));
        let plans = sparders.flat_map(|sparder| {
            (1..=MOST_CORES).filter_map(move |cores| best_count(&sparder, cores))
        });
        plans.max_by_key(|(rank, _)| *rank).map(|(_, scenario)| scenario)
    })
}

/// More useful tasks first, then less memory, then fewer executors.
type Rank = (u64, Reverse<u64>, Reverse<u64>);

fn best_count(with_sparder: &Scenario, cores: u64) -> Option<(Rank, Scenario)> {
    let one = sized(with_sparder, &BUILD, cores, 1);
    let setup = inputs::setup(one.top());
    let builds = setup.running_builds().max(1);
    let setup = Setup { builds: 0, ..setup };
    let run = Run::new(&setup, Neighbours::Busy);
    let cores = run.build.app.executor.cores;
    let own_cores = (queue_cores(&setup).saturating_sub(run.sparder_cores()) / builds)
        .saturating_sub(run.build.app.driver.cores)
        .max(1);
    let useful = wanted_tasks(&setup).min(own_cores);

    let with_count = |count| unlocked(&one, &[set(&BUILD.executors, Some(count))]);
    let limit = useful
        .div_ceil(cores)
        .min(own_cores / cores)
        .min(run.room()(run.build.app.executor) / builds)
        .clamp(1, MOST_EXECUTORS);
    let count = most(limit, |count| with_count(count).evaluate().fits());
    let scenario = (count > 0).then(|| with_count(count))?;

    let executors = scenario.top().get(&BUILD.executors).unwrap_or(run.build.app.executors);
    let memory =
        run.sparder_footprint() + builds * run.footprint(&SparkApp { executors, ..run.build.app });
    let containers = executors + run.sparder.executors;
    Some((((executors * cores).min(useful), Reverse(memory), Reverse(containers)), scenario))
}

/// The tasks that Kylin's own rules would run at once on a cluster without limits.
pub(super) fn wanted_tasks(setup: &Setup) -> u64 {
    let executor = setup.cube.executor(setup.version, f64::MAX);
    let count = setup.auto.count(&setup.cube, executor, Resource::new(u64::MAX, UNLIMITED));
    (count.executors() * executor.cores).max(1)
}

/// Lowers the masters' share to what they need, and slows retries that would get no executors.
fn tidy(found: Scenario) -> Scenario {
    let usual = inputs::setup(found.top()).yarn.scheduler.default_master_share();
    let shares = (2..20).map(|step| f64::from(step) / 20.0).filter(|&share| share >= usual);
    let found =
        first_passing(found, shares.map(|share| set(&MASTER_SHARE, Some(share))), Report::fits);
    let is_fed =
        |report: &Report| report.findings.iter().all(|finding| finding.name != "retry_starves");
    let gradients = [found.top().get(&HEAP_GRADIENT), 1.25, 1.1];
    first_passing(
        found,
        gradients.into_iter().map(|gradient| set(&HEAP_GRADIENT, gradient)),
        is_fed,
    )
}

fn first_passing(
    scenario: Scenario,
    changes: impl Iterator<Item = Change>,
    passes: fn(&Report) -> bool,
) -> Scenario {
    let found = changes
        .map(|change| unlocked(&scenario, &[change]))
        .find(|changed| passes(&changed.evaluate()));
    found.unwrap_or(scenario)
}
