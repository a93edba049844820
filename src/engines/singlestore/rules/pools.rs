//! Resource pools: their shares of memory, CPU and query slots.

use std::rc::Rc;

use super::memory::percent_of;
use crate::choices;
use crate::quantity::Bytes;
use crate::sheet::Scope;

pub const DEFAULT_POOL: &str = "default_pool";
/// What advice calls a pool that stands in for `default_pool`, which cannot be altered.
pub const GENERAL_POOL: &str = "general";
pub const OPTIMIZER_POOL: &str = "system_optimizer_pool";
pub const OPTIMIZER_CPU_PERCENT: u64 = 5;
pub const TIMEOUT_STEP: u64 = 5;
pub const LEAST_MEMORY_PERCENT: u64 = 5;
/// The highest `max_user_rg_pools`.
pub const MOST_POOLS: u64 = 50;

choices! {
    pub enum CpuMode {
        Soft = ("SOFT", "Soft"),
        Hard = ("HARD", "Hard"),
    }
}

impl CpuMode {
    pub fn other(self) -> Self {
        if self == Self::Soft { Self::Hard } else { Self::Soft }
    }
}

pub struct Governor {
    pub mode: CpuMode,
    pub collects_statistics: bool,
}

impl Governor {
    pub fn system_percent(&self) -> u64 {
        let is_reserved = self.mode == CpuMode::Hard && self.collects_statistics;
        if is_reserved { OPTIMIZER_CPU_PERCENT } else { 0 }
    }

    pub fn total_percent(&self, pools: &[Pool]) -> u64 {
        pools.iter().filter_map(|pool| pool.cpu_percent(self.mode)).sum::<u64>()
            + self.system_percent()
    }
}

pub fn is_system_pool(name: &str) -> bool {
    ["system_auto", OPTIMIZER_POOL].iter().any(|system| name.eq_ignore_ascii_case(system))
}

pub struct Pool {
    pub scope: Scope,
    pub position: usize,
    pub name: Rc<str>,
    pub memory_percent: Option<u64>,
    pub query_memory_percent: Option<u64>,
    pub soft_cpu_percent: Option<u64>,
    pub hard_cpu_percent: Option<u64>,
    pub max_concurrency: Option<u64>,
    pub max_queue_depth: Option<u64>,
    pub timeout_seconds: Option<u64>,
}

impl Pool {
    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn has_limits(&self) -> bool {
        let limits = [
            self.memory_percent,
            self.query_memory_percent,
            self.soft_cpu_percent,
            self.hard_cpu_percent,
            self.max_concurrency,
            self.max_queue_depth,
            self.timeout_seconds,
        ];
        limits.iter().any(Option::is_some)
    }

    pub fn memory(&self, available: Bytes) -> Bytes {
        percent_of(available, self.memory_percent.unwrap_or(100))
    }

    /// The documentation does not say what the percentage is of; the node's query memory is assumed.
    pub fn query_memory(&self, available: Bytes) -> Option<Bytes> {
        Some(percent_of(available, self.query_memory_percent?))
    }

    pub fn cpu_percent(&self, mode: CpuMode) -> Option<u64> {
        if mode == CpuMode::Soft { self.soft_cpu_percent } else { self.hard_cpu_percent }
    }

    /// Every aggregator gets its part, whether or not clients use it.
    pub fn slots_per_aggregator(&self, aggregators: u64) -> Option<u64> {
        Some(self.max_concurrency? / aggregators)
    }
}
