//! The size and number of executors. Nothing here lowers the tasks that the user asks for, or the
//! memory that each of them has.

use super::trial::{Trial, full_run, set};
use crate::bisect;
use crate::engines::kylin::inputs::{
    BUILD, LEAF_TASKS, MASTER_SHARE, REQUIRED_CORES, SPARDER, SparkInputs, TASK_IMPACT,
    TASKS_PER_CORE,
};
use crate::engines::kylin::rules::auto::MOST_EXECUTORS;
use crate::engines::kylin::rules::run::Run;
use crate::engines::kylin::rules::spark::SparkApp;
use crate::engines::kylin::rules::yarn::Resource;
use crate::quantity::Bytes;

/// Executors with fewer cores each load their own dictionaries and broadcasts.
const FEWEST_CORES: u64 = 3;
const MOST_CORES: u64 = 5;
const SMALL_NODE_CORES: u64 = 8;
/// Spark's `spark.sql.files.maxPartitionBytes`.
const SOURCE_PER_TASK: Bytes = Bytes::mib(128);

/// The tasks of one build.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// What is set, or the fewest that Kylin's rules ever ask for.
    least: u64,
    /// What is set, or what Kylin's rules ask for where there is room.
    pub wanted: u64,
    /// What the source's size can keep busy, where that is far more.
    pub useful: u64,
}

impl Demand {
    /// `in_full` accepts no fewer than are wanted, and adds none.
    pub fn of(trial: &Trial, in_full: bool) -> Self {
        let (top, setup) = (trial.top(), trial.setup());
        let build = setup.wanted_build();
        let wanted = build.app.tasks();
        let Some(count) = build.count.filter(|_| !in_full) else {
            return Self { least: wanted, wanted, useful: wanted };
        };
        let is_estimated = trial.model.knows_source
            && top.get(&TASK_IMPACT)
            && !top.is_set(&LEAF_TASKS)
            && !top.is_set(&REQUIRED_CORES);
        let tasks =
            setup.cube.source.holds(SOURCE_PER_TASK).unwrap_or(0) / top.get(&TASKS_PER_CORE);
        let useful = if is_estimated && tasks > 2 * wanted { tasks } else { wanted };
        Self { least: count.base * build.app.executor.cores, wanted, useful }
    }

    /// The last resort where nobody set the count: half of Kylin's fewest, with which it starts a build.
    pub fn halved(trial: &Trial) -> Option<Self> {
        let build = trial.setup().wanted_build();
        let least = build.count?.base.div_ceil(2) * build.app.executor.cores;
        Some(Self { least, ..Self::of(trial, false) })
    }
}

impl Trial {
    /// Where Kylin chooses the cores, no more than leave each task of its fewest executors one.
    pub fn with_cores_to_go_round(&self) -> Self {
        let (setup, model) = (self.setup(), &self.model);
        let build = setup.wanted_build();
        let is_automatic = setup.fixed_executor().cores.is_none() && model.knows_source;
        let usual = build.count.map_or(build.app.executors, |count| count.base);
        let fewest = build.count.map_or(usual, |count| count.base.div_ceil(2));
        let each =
            |executors: u64| self.cores_for_tasks() / (setup.running_builds() * executors).max(1);
        let cores = each(usual).max(each(fewest).min(FEWEST_CORES));
        let narrowest = if setup.host.cores > SMALL_NODE_CORES { FEWEST_CORES } else { 1 };
        let helps = (narrowest..build.app.executor.cores).contains(&cores);
        let change = set(&BUILD.executor.cores, Some(cores));
        self.with((helps && is_automatic && model.knows_cores).then_some(change).as_slice())
    }

    /// Whether the fewest tasks of this demand have a core each.
    pub fn has_cores_for(&self, demand: Demand) -> bool {
        let tasks = self.setup().running_builds() * demand.least;
        !self.model.knows_cores || tasks <= self.cores_for_tasks()
    }

    fn cores_for_tasks(&self) -> u64 {
        let setup = self.setup();
        setup.cores_for_tasks(&setup.wanted_build().app, setup.running_builds())
    }

    /// These executors, then ones with no more heap than tasks are known to need, then narrower ones.
    pub fn shapes(&self) -> Vec<Self> {
        let app = self.setup().wanted_build().app;
        let mut shapes = vec![self.clone()];
        let needed = self.model.task_need().map(|need| need * app.executor.cores);
        let heap = needed.map(|heap| heap.max(Bytes::gib(1)).up_to_multiple(Bytes::mib(512)));
        if let Some(heap) = heap.filter(|&heap| heap < app.executor.heap) {
            shapes.extend(self.with_all(&[set(&BUILD.executor.heap, Some(heap))]));
        }
        if self.model.knows_overhead() && self.model.knows_executor_cores() {
            let widths = (1..app.executor.cores.min(MOST_CORES + 1)).rev();
            shapes.extend(widths.filter_map(|cores| self.narrowed(&BUILD, &app, cores)));
        }
        shapes
    }

    /// Whether executors this narrow are all that a node can hold.
    pub fn is_wide_enough(&self, before: &Self) -> bool {
        let app = self.setup().wanted_build().app;
        let original = before.setup().wanted_build().app.executor;
        let cores = app.executor.cores;
        cores >= FEWEST_CORES.min(original.cores)
            || !self.holds(&SparkApp { executor: original.narrowed(cores + 1), ..app })
    }

    /// Narrows Sparder's executors if no node holds one.
    pub fn with_sparder_on_nodes(&self) -> Self {
        let app = self.setup().sparder_app();
        if self.holds(&app) || self.setup().query_servers == 0 {
            return self.clone();
        }
        let is_held =
            |&cores: &u64| self.holds(&SparkApp { executor: app.executor.narrowed(cores), ..app });
        let cores = (1..app.executor.cores.min(MOST_CORES + 1)).rev().find(is_held);
        cores.and_then(|cores| self.narrowed(&SPARDER, &app, cores)).unwrap_or_else(|| self.clone())
    }

    /// Beside a master, which must go somewhere.
    fn holds(&self, app: &SparkApp) -> bool {
        let node = self.setup().yarn.largest_node();
        (app.executor_request() + Resource::new(Bytes::gib(1), 0)).fits_in(node)
    }

    fn narrowed(&self, layer: &'static SparkInputs, app: &SparkApp, cores: u64) -> Option<Self> {
        let executor = app.executor.narrowed(cores);
        self.with_all(&[
            set(&layer.executors, Some(app.tasks().div_ceil(cores).min(MOST_EXECUTORS))),
            set(&layer.executor.heap, Some(executor.heap)),
            set(&layer.executor.overhead, Some(executor.overhead)),
            set(&layer.executor.cores, Some(cores)),
        ])
    }

    /// Leaves an automatic count that works, unless `is_fixed`, and otherwise sets it.
    pub fn with_count(&self, demand: Demand, is_fixed: bool) -> Option<Self> {
        let setup = self.unhindered();
        let build = setup.wanted_build();
        let cores = build.app.executor.cores;
        let in_executors = |tasks: u64| tasks.div_ceil(cores).min(MOST_EXECUTORS);
        let is_settled = build.count.is_none() && demand.least == demand.useful;
        if is_settled || setup.builds == 0 || !self.is_open(&BUILD.executors) {
            return full_run(&setup).map(|_| self.clone());
        }
        let mut counted = setup.clone();
        let least = in_executors(demand.least);
        counted.build.executors = Some(least);
        let most = self.most_with_own_cores(&full_run(&counted)?);
        let limit = most.min(in_executors(demand.useful + demand.useful / 4)).max(least);
        let fitting = match demand.useful > demand.least {
            true => bisect::most_near(limit, limit, |count| {
                counted.build.executors = Some(count);
                count <= least || full_run(&counted).is_some()
            }),
            false => least,
        };
        // Executors beyond what Kylin's rules want leave a fifth of the room, for a lost node or a retry.
        let beyond = in_executors(demand.useful).min(fitting * 4 / 5);
        let beyond = if beyond > 20 { beyond - beyond % 5 } else { beyond };
        let count = in_executors(demand.wanted).min(fitting).max(beyond);
        let is_as_good = |run: Run<'_>| run.build.app.executors == count;
        if !is_fixed && full_run(&setup).is_some_and(is_as_good) {
            return Some(self.clone());
        }
        Some(self.with(&[set(&BUILD.executors, Some(count))]))
    }

    /// With the fewest executors that advice would accept, and no limit on masters.
    pub fn at_its_least(&self, demand: Demand) -> Self {
        let cores = self.setup().wanted_build().app.executor.cores;
        let executors = demand.least / cores;
        self.with(&[set(&BUILD.executors, Some(executors)), set(&MASTER_SHARE, Some(1.0))])
    }

    /// For each build, as far as arithmetic tells.
    fn most_with_own_cores(&self, run: &Run<'_>) -> u64 {
        let builds = run.builds.applications;
        let by_room = run.room()(run.build.app.executor);
        let share = run.queue().memory.as_f64() / run.setup.yarn.total().memory.as_f64();
        let by_cores = (run.executors_by_cores(builds) as f64 * share) as u64;
        (if self.model.knows_cores { by_room.min(by_cores) } else { by_room }) / builds
    }
}
