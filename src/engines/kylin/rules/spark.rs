//! What Spark asks YARN for (`yarn.Client`, `YarnAllocator`).

use super::mib;
use super::yarn::{Application, Resource};
use crate::quantity::Bytes;

/// `UnifiedMemoryManager` refuses a smaller heap.
pub const SMALLEST_HEAP: Bytes = Bytes::mib(450);
const OVERHEAD_FACTOR: f64 = 0.1;
pub const OVERHEAD_FLOOR: Bytes = Bytes::mib(384);

crate::choices! {
    pub enum SparkVersion {
        V3_1 = ("3.1.3", "3.1 or 3.2, as Kylin ships"),
        /// From 3.3 on, Spark reads `memoryOverheadFactor`.
        V3_5 = ("3.5.9", "3.3 to 3.5"),
        /// Adds `minMemoryOverhead`.
        V4 = ("4.0.1", "4.0"),
    }
}

crate::choices! {
    pub enum DeployMode {
        Client = ("client", "Client"),
        Cluster = ("cluster", "Cluster"),
    }
}

/// The settings of one kind of JVM, as far as they are set.
#[derive(Clone, Copy, Debug, Default)]
pub struct JvmConf {
    pub heap: Option<Bytes>,
    pub overhead: Option<Bytes>,
    /// `spark.yarn.ROLE.memoryOverhead`, which the newer key overrules.
    pub old_overhead: Option<Bytes>,
    pub cores: Option<u64>,
    pub overhead_factor: Option<f64>,
    pub overhead_floor: Option<Bytes>,
}

impl JvmConf {
    pub fn or(self, other: Self) -> Self {
        Self {
            heap: self.heap.or(other.heap),
            overhead: self.overhead.or(other.overhead),
            old_overhead: self.old_overhead.or(other.old_overhead),
            cores: self.cores.or(other.cores),
            overhead_factor: self.overhead_factor.or(other.overhead_factor),
            overhead_floor: self.overhead_floor.or(other.overhead_floor),
        }
    }

    /// `base`, with whatever is set here in place of its own.
    pub fn over(self, base: Jvm) -> Jvm {
        Jvm {
            heap: self.heap.unwrap_or(base.heap),
            overhead: self.overhead.unwrap_or(base.overhead),
            cores: self.cores.unwrap_or(base.cores),
        }
    }

    pub fn given_overhead(self) -> Option<Bytes> {
        self.overhead.or(self.old_overhead)
    }

    /// The share of the heap, and the least size, of an overhead that is not set.
    pub fn overhead_rule(self, version: SparkVersion) -> (f64, Bytes) {
        (
            self.overhead_factor
                .filter(|_| version != SparkVersion::V3_1)
                .unwrap_or(OVERHEAD_FACTOR),
            self.overhead_floor.filter(|_| version == SparkVersion::V4).unwrap_or(OVERHEAD_FLOOR),
        )
    }

    fn resolve(self, default_heap: Bytes, version: SparkVersion) -> Jvm {
        let heap = self.heap.unwrap_or(default_heap);
        let (factor, floor) = self.overhead_rule(version);
        let overhead = self.given_overhead().unwrap_or(mib::times(heap, factor).max(floor));
        Jvm { heap, overhead, cores: self.cores.unwrap_or(1) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jvm {
    pub heap: Bytes,
    pub overhead: Bytes,
    pub cores: u64,
}

impl Jvm {
    pub fn memory(self) -> Bytes {
        self.heap + self.overhead
    }

    pub fn resource(self) -> Resource {
        Resource::new(self.memory(), self.cores)
    }

    /// With fewer cores, and at least as much memory for each.
    pub fn narrowed(self, cores: u64) -> Self {
        let scaled = |size: Bytes| (size * cores / self.cores).up_to_multiple(Bytes::mib(512));
        Self { heap: scaled(self.heap), overhead: scaled(self.overhead), cores }
    }

    /// A fifth of the heap, as in Kylin's own sizes.
    pub fn usual_overhead(self) -> Bytes {
        (self.heap / 5).max(OVERHEAD_FLOOR).up_to_multiple(Bytes::mib(512))
    }

    pub fn conf(self) -> JvmConf {
        JvmConf {
            heap: Some(self.heap),
            overhead: Some(self.overhead),
            cores: Some(self.cores),
            ..JvmConf::default()
        }
    }
}

/// One layer of Spark settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct SparkConf {
    pub mode: Option<DeployMode>,
    pub executors: Option<u64>,
    pub executor: JvmConf,
    pub driver: JvmConf,
    /// `spark.yarn.am.*`, which only client mode reads.
    pub master: JvmConf,
    pub off_heap_enabled: Option<bool>,
    pub off_heap: Option<Bytes>,
    pub is_python: Option<bool>,
    pub python: Option<Bytes>,
}

impl SparkConf {
    /// These settings, with `other`'s where they have none.
    pub fn or(self, other: Self) -> Self {
        Self {
            mode: self.mode.or(other.mode),
            executors: self.executors.or(other.executors),
            executor: self.executor.or(other.executor),
            driver: self.driver.or(other.driver),
            master: self.master.or(other.master),
            off_heap_enabled: self.off_heap_enabled.or(other.off_heap_enabled),
            off_heap: self.off_heap.or(other.off_heap),
            is_python: self.is_python.or(other.is_python),
            python: self.python.or(other.python),
        }
    }

    /// Fills the gaps with Spark's defaults.
    pub fn resolve(self, version: SparkVersion) -> SparkApp {
        let mode = self.mode.unwrap_or(DeployMode::Client);
        let driver = self.driver.resolve(Bytes::gib(1), version);
        SparkApp {
            conf: self,
            mode,
            executors: self.executors.unwrap_or(2),
            executor: self.executor.resolve(Bytes::gib(1), version),
            driver,
            master: if mode == DeployMode::Cluster {
                driver
            } else {
                self.master.resolve(Bytes::mib(512), version)
            },
            off_heap: (self.off_heap_enabled == Some(true))
                .then_some(self.off_heap.unwrap_or_default()),
        }
    }
}

/// An application with every size settled.
#[derive(Clone, Copy, Debug)]
pub struct SparkApp {
    /// The settings that it came from.
    pub conf: SparkConf,
    pub mode: DeployMode,
    pub executors: u64,
    pub executor: Jvm,
    pub driver: Jvm,
    /// The application master: in cluster mode, the driver.
    pub master: Jvm,
    pub off_heap: Option<Bytes>,
}

impl SparkApp {
    /// What an executor asks for beyond its heap and overhead.
    pub fn extra(&self) -> Bytes {
        let python = self.conf.python.filter(|_| self.conf.is_python == Some(true));
        self.off_heap.unwrap_or_default() + python.unwrap_or_default()
    }

    pub fn executor_request(&self) -> Resource {
        self.executor.resource() + Resource::new(self.extra(), 0)
    }

    /// The least that YARN's largest container must be.
    pub fn largest_request(&self) -> Resource {
        self.executor_request().most(self.master.resource())
    }

    pub fn tasks(&self) -> u64 {
        self.executors * self.executor.cores
    }

    pub fn request(&self) -> Application {
        Application {
            master: self.master.resource(),
            executor: self.executor_request(),
            executors: self.executors,
        }
    }

    /// The heap that the driver takes on the submitting host, where YARN does not see it.
    pub fn local_driver_heap(&self) -> Bytes {
        if self.mode == DeployMode::Client { self.driver.heap } else { Bytes::ZERO }
    }

    /// Whether Spark gets as far as submitting. It checks memory only; YARN refuses vcores later.
    pub fn submits(&self, largest: Bytes) -> bool {
        self.largest_request().memory <= largest
            && self.executor.heap.min(self.driver.heap) >= SMALLEST_HEAP
            && self.off_heap != Some(Bytes::ZERO)
    }
}
