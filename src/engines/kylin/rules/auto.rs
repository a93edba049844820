//! Kylin's automatic build settings (`SparkConfRule`, `AbstractExecutable.computeDriverMemory`).

use super::mib;
use super::spark::Jvm;
use super::yarn::Resource;
use crate::quantity::Bytes;

crate::choices! {
    pub enum Version {
        Four = ("4", "Kylin 4"),
        Five = ("5", "Kylin 5"),
    }
}

/// What a build reads and makes.
#[derive(Clone, Copy, Debug)]
pub struct Cube {
    pub source: Bytes,
    /// `None` when the job does not say, which Kylin writes as -1.
    pub cuboids: Option<u64>,
    pub count_distinct: bool,
    pub required_cores: u64,
}

/// The most executors of one application that the sheet follows.
pub const MOST_EXECUTORS: u64 = 100_000;

const TIERS: [Jvm; 5] = [
    Jvm { heap: Bytes::gib(1), overhead: Bytes::mib(512), cores: 1 },
    Jvm { heap: Bytes::gib(4), overhead: Bytes::gib(1), cores: 5 },
    Jvm { heap: Bytes::gib(10), overhead: Bytes::gib(2), cores: 5 },
    Jvm { heap: Bytes::gib(16), overhead: Bytes::gib(4), cores: 5 },
    Jvm { heap: Bytes::gib(20), overhead: Bytes::gib(6), cores: 5 },
];

impl Cube {
    /// The executor that the rules pick. Kylin 5 keeps the heap under `usable_mib`, which has a fraction.
    pub fn executor(&self, version: Version, usable_mib: f64) -> Jvm {
        let executor = TIERS[self.tier(Bytes::gib(1))];
        if version == Version::Four {
            return executor;
        }
        let heap = match self.tier(Bytes::mib(1000)) {
            0 | 1 if self.source < Bytes::mib(10) => TIERS[0].heap,
            0 | 1 => TIERS[1].heap,
            tier => TIERS[tier].heap,
        };
        let heap = if mib::count(heap) > usable_mib { mib::size(usable_mib - 1.0) } else { heap };
        Jvm { heap, ..executor }
    }

    pub fn shuffle_partitions(&self) -> u64 {
        (self.source.whole_mib() / 32).max(2)
    }

    fn tier(&self, gigabyte: Bytes) -> usize {
        let steps = [1, 10, 100].iter().filter(|&&count| self.source >= gigabyte * count).count();
        steps + usize::from(self.count_distinct)
    }
}

#[derive(Clone, Debug)]
pub struct AutoRules {
    pub enabled: bool,
    pub base_executors: u64,
    /// Threshold, multiple, threshold, multiple, and so on; `None` when Kylin cannot read it.
    pub executor_strategy: Option<Vec<i32>>,
    pub driver_base: Bytes,
    pub driver_maximum: Bytes,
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

    pub fn driver_heap(&self, cube: &Cube) -> Bytes {
        (self.driver_base * self.driver_steps(cube)).min(self.driver_maximum)
    }
}
