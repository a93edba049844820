//! A whole installation, and which layer of settings wins in it. Sizes are MiB.

use super::admission::shrink_to_fit;
use super::auto::{AutoRules, Cube, ExecutorCount, Version};
use super::host::Host;
use super::retry::RetryRules;
use super::spark::{Jvm, JvmConf, SparkApp, SparkConf, SparkVersion};
use super::yarn::{Resource, Yarn};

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
    pub seen_free_mib: Option<u64>,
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

    pub fn usable_mib(&self) -> f64 {
        self.yarn.largest_container().mib as f64 * self.usable_share
    }

    /// Sparder's settings over those that Kylin ships.
    pub fn sparder_app(&self) -> SparkApp {
        let (executors, executor, master) = match self.version {
            Version::Four => (1, Jvm { heap: 4096, overhead: 1024, cores: 1 }, None),
            Version::Five => (4, Jvm { heap: 12288, overhead: 3072, cores: 5 }, Some(1024)),
        };
        let shipped = SparkConf {
            executors: Some(executors),
            executor: executor.conf(),
            master: JvmConf { heap: master, ..JvmConf::default() },
            ..SparkConf::default()
        };
        SparkConf { driver: JvmConf::default(), ..self.sparder.or(shipped) }
            .resolve(self.spark_version)
    }

    /// The build that Kylin makes when it finds `free` in its queue (`SparkApplication`).
    pub fn build_app(&self, free: Resource) -> Build {
        let is_five = self.version == Version::Five;
        let driver = JvmConf {
            heap: Some(self.auto.driver_heap(&self.cube)),
            overhead: is_five.then_some(256),
            cores: is_five.then_some(1),
            ..JvmConf::default()
        };
        let own = self.build.or(SparkConf { driver, ..SparkConf::default() });
        let given = own.or(self.spark_defaults);
        let (conf, count) =
            if self.auto.enabled { self.with_rules(own, given, free) } else { (given, None) };
        let mut app = conf.resolve(self.spark_version);
        let fitted = if is_five {
            shrink_to_fit(app.executor, self.usable_mib(), self.tolerance)
        } else {
            Some(app.executor)
        };
        app.executor = fitted.unwrap_or(app.executor);
        Build { app, count, oversized: fitted.is_none() }
    }

    /// Kylin 4's rules overrule spark-defaults.conf and count by their own sizes. Kylin 5's only fill gaps.
    fn with_rules(
        &self,
        own: SparkConf,
        given: SparkConf,
        free: Resource,
    ) -> (SparkConf, Option<ExecutorCount>) {
        let tier = self.cube.executor(self.version, self.usable_mib());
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
        self.retry.retries(self.version, first, self.build.executor, self.usable_mib())
    }
}
