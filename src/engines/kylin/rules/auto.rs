//! Kylin's automatic build settings (`SparkConfRule`, `AbstractExecutable.computeDriverMemory`). Sizes are MiB.

use super::spark::Jvm;
use super::yarn::Resource;

crate::choices! {
    pub enum Version {
        Four = ("4", "Kylin 4"),
        Five = ("5", "Kylin 5"),
    }
}

/// What a build reads and makes.
#[derive(Clone, Copy, Debug)]
pub struct Cube {
    pub source_mib: u64,
    /// `None` when the job does not say, which Kylin writes as -1.
    pub cuboids: Option<u64>,
    pub count_distinct: bool,
    pub required_cores: u64,
}

/// The most executors of one application that the sheet follows.
pub const MOST_EXECUTORS: u64 = 100_000;

const TIERS: [Jvm; 5] = [
    Jvm { heap: 1024, overhead: 512, cores: 1 },
    Jvm { heap: 4096, overhead: 1024, cores: 5 },
    Jvm { heap: 10240, overhead: 2048, cores: 5 },
    Jvm { heap: 16384, overhead: 4096, cores: 5 },
    Jvm { heap: 20480, overhead: 6144, cores: 5 },
];

impl Cube {
    /// The executor that the rules pick. Kylin 5 keeps the heap under `usable_mib`.
    pub fn executor(&self, version: Version, usable_mib: f64) -> Jvm {
        let executor = TIERS[self.tier(1024)];
        if version == Version::Four {
            return executor;
        }
        let heap = match self.tier(1000) {
            0 | 1 => TIERS[usize::from(self.source_mib >= 10)].heap,
            tier => TIERS[tier].heap,
        };
        Jvm {
            heap: if heap as f64 > usable_mib { (usable_mib - 1.0) as u64 } else { heap },
            ..executor
        }
    }

    pub fn shuffle_partitions(&self) -> u64 {
        (self.source_mib / 32).max(2)
    }

    fn tier(&self, mib_per_gb: u64) -> usize {
        let steps = [1, 10, 100].iter().filter(|&&gb| self.source_mib / mib_per_gb >= gb).count();
        steps + usize::from(self.count_distinct)
    }
}

#[derive(Clone, Debug)]
pub struct AutoRules {
    pub enabled: bool,
    pub base_executors: u64,
    /// Threshold, multiple, threshold, multiple, and so on; `None` when Kylin cannot read it.
    pub executor_strategy: Option<Vec<i32>>,
    pub driver_base: u64,
    pub driver_maximum: u64,
    pub driver_strategy: Vec<i32>,
}

/// The steps of `ExecutorInstancesRule`.
#[derive(Clone, Copy, Debug)]
pub struct ExecutorCount {
    pub base: u64,
    pub need: u64,
    pub room: u64,
}

impl ExecutorCount {
    /// Never under the base, even on a full queue.
    pub fn chosen(self) -> u64 {
        self.need.min(self.room).max(self.base)
    }

    pub fn executors(self) -> u64 {
        self.chosen().min(MOST_EXECUTORS)
    }
}

impl AutoRules {
    /// The room ignores YARN's rounding and the boundaries between nodes.
    pub fn count(&self, cube: &Cube, executor: Jvm, free: Resource) -> ExecutorCount {
        let base = self.base_executors;
        let need = self
            .multiple(cube)
            .map_or(base, |multiple| (base * multiple).max(cube.required_cores / executor.cores));
        ExecutorCount { base, need, room: free.holds(executor.resource()) }
    }

    fn multiple(&self, cube: &Cube) -> Option<u64> {
        let Some(cuboids) = cube.cuboids else { return Some(1) };
        let mut pairs = self.executor_strategy.as_ref()?.chunks_exact(2);
        let reached = pairs.rfind(|pair| i64::from(pair[0]) <= cuboids as i64);
        Some(reached.map_or(1, |pair| pair[1].max(0) as u64))
    }

    pub fn driver_steps(&self, cube: &Cube) -> u64 {
        let cuboids = cube.cuboids.map_or(-1, |cuboids| cuboids as i64);
        1 + self.driver_strategy.iter().filter(|&&threshold| i64::from(threshold) < cuboids).count()
            as u64
    }

    pub fn driver_heap(&self, cube: &Cube) -> u64 {
        (self.driver_base * self.driver_steps(cube)).min(self.driver_maximum)
    }
}
