//! A whole installation, and which layer of settings wins in it.

use super::admission::shrink_to_fit;
use super::auto::{AutoRules, Cube, ExecutorCount, Version};
use super::host::Host;
use super::mib;
use super::retry::RetryRules;
use super::spark::{DeployMode, Jvm, JvmConf, SparkApp, SparkConf, SparkVersion};
use super::yarn::{Resource, Yarn};
use crate::quantity::Bytes;

#[derive(Clone, Debug)]
pub struct Setup {
    pub version: Version,
    pub spark_version: SparkVersion,
    pub host: Host,
    pub yarn: Yarn,
    pub cube: Cube,
    pub auto: AutoRules,
    pub retry: RetryRules,
    /// The share of YARN's largest container that Kylin will use.
    pub usable_share: f64,
    /// How far past that Kylin 5 shrinks an executor instead of failing.
    pub tolerance: f64,
    pub build: SparkConf,
    /// `spark-defaults.conf`. Sparder does not start through spark-submit, so only builds read it.
    pub spark_defaults: SparkConf,
    pub sparder: SparkConf,
    pub query_servers: u64,
    pub builds: u64,
    pub job_limit: u64,
    /// What Kylin was seen to find free in its queue.
    pub seen_free_memory: Option<Bytes>,
    pub seen_free_vcores: Option<u64>,
}

/// A build as Kylin configures it.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub app: SparkApp,
    /// How the rules reached the number of executors, when they chose it.
    pub count: Option<ExecutorCount>,
    /// Kylin 5 fails the job because an executor is above its share of the largest container.
    pub oversized: bool,
}

impl Setup {
    pub fn running_builds(&self) -> u64 {
        self.builds.min(self.job_limit)
    }

    /// Nodes of other sizes are taken to have a core for each vcore.
    pub fn cluster_cores(&self) -> u64 {
        let first = self.yarn.nodes[0];
        self.yarn.total().vcores - first.count * first.size.vcores + first.count * self.host.cores
    }

    /// What is left for build tasks when `builds` drivers and the Sparders have their cores.
    pub fn cores_for_tasks(&self, build: &SparkApp, builds: u64) -> u64 {
        let taken = builds * build.driver.cores + self.query_servers * self.sparder_app().tasks();
        self.cluster_cores().saturating_sub(taken)
    }

    /// Kylin compares sizes with this before it drops the fraction.
    pub fn usable_mib(&self) -> f64 {
        mib::count(self.yarn.announced_container().memory) * self.usable_share
    }

    /// Sparder's settings over those that Kylin ships.
    pub fn sparder_app(&self) -> SparkApp {
        let mut shipped = SparkConf::default();
        let (executors, executor) = match self.version {
            Version::Four => (1, Jvm { heap: Bytes::gib(4), overhead: Bytes::gib(1), cores: 1 }),
            Version::Five => (4, Jvm { heap: Bytes::gib(12), overhead: Bytes::gib(3), cores: 5 }),
        };
        shipped.executors = Some(executors);
        shipped.executor = executor.conf();
        shipped.master.heap = (self.version == Version::Five).then_some(Bytes::gib(1));
        let conf = SparkConf { driver: JvmConf::default(), ..self.sparder.or(shipped) };
        conf.resolve(self.spark_version)
    }

    /// The build that Kylin makes when it finds `free` in its queue (`SparkApplication`).
    pub fn build_app(&self, free: Resource) -> Build {
        self.configure(free, self.usable_mib())
    }

    /// The build that Kylin makes where nothing limits it.
    pub fn wanted_build(&self) -> Build {
        self.configure(Resource::UNBOUNDED, f64::MAX)
    }

    /// How many builds Kylin 5 starts at once, if that is limited and known. `FetcherRunner` charges
    /// each the automatic driver heap, even when another is set.
    pub fn drivers_admitted(&self) -> Option<u64> {
        let is_charged =
            self.version == Version::Five && self.build.mode != Some(DeployMode::Cluster);
        self.host.for_drivers().filter(|_| is_charged)?.holds(self.auto.driver_heap(&self.cube))
    }

    /// What one such application holds once it has everything.
    pub fn footprint(&self, app: &SparkApp) -> Resource {
        let master = self.yarn.container(app.master.resource());
        master + self.yarn.container(app.executor_request()) * app.executors
    }

    /// Every Sparder and every running build of this kind, whole.
    pub fn needed(&self, build: &SparkApp) -> Resource {
        let sparders = self.footprint(&self.sparder_app()) * self.query_servers;
        sparders + self.footprint(build) * self.running_builds()
    }

    /// The least that Sparder and the builds ask for before rounding, however little is free.
    pub fn least_asked(&self) -> Bytes {
        let asked =
            |app: SparkApp| app.master.memory() + app.executor_request().memory * app.executors;
        let build = self.build_app(Resource::default()).app;
        asked(self.sparder_app()) * self.query_servers + asked(build) * self.running_builds()
    }

    fn configure(&self, free: Resource, usable_mib: f64) -> Build {
        let is_five = self.version == Version::Five;
        let driver = JvmConf {
            heap: Some(self.auto.driver_heap(&self.cube)),
            overhead: is_five.then_some(Bytes::mib(256)),
            cores: is_five.then_some(1),
            ..JvmConf::default()
        };
        let own = self.build.or(SparkConf { driver, ..SparkConf::default() });
        let given = own.or(self.spark_defaults);
        let tier = self.cube.executor(self.version, usable_mib);
        let (conf, count) =
            if self.auto.enabled { self.with_rules(own, given, tier, free) } else { (given, None) };
        let mut app = conf.resolve(self.spark_version);
        let fitted = if is_five {
            shrink_to_fit(&app, usable_mib, self.tolerance)
        } else {
            Some(app.executor)
        };
        app.executor = fitted.unwrap_or(app.executor);
        Build { app, count, oversized: fitted.is_none() }
    }

    /// The executor settings that the automatic rules leave alone.
    pub fn fixed_executor(&self) -> JvmConf {
        match self.version {
            Version::Four if self.auto.enabled => self.build.executor,
            _ => self.build.executor.or(self.spark_defaults.executor),
        }
    }

    /// Kylin 4's rules overrule spark-defaults.conf and count by their own sizes. Kylin 5's only fill gaps.
    fn with_rules(
        &self,
        own: SparkConf,
        given: SparkConf,
        tier: Jvm,
        free: Resource,
    ) -> (SparkConf, Option<ExecutorCount>) {
        let (winner, counted) = match self.version {
            Version::Four => (own, tier),
            Version::Five => (given, given.executor.over(tier)),
        };
        let count = self.auto.count(&self.cube, counted, free);
        let rules = SparkConf {
            executors: Some(count.executors()),
            executor: tier.conf(),
            ..SparkConf::default()
        };
        (winner.or(rules).or(given), winner.executors.is_none().then_some(count))
    }

    pub fn retries(&self, first: Jvm) -> Vec<Jvm> {
        self.retry.retries(self.version, first, self.build.executor, mib::size(self.usable_mib()))
    }
}
