//! Budgets with queues on. Mirrors `DistributedQueryQueue`.

use super::{memory::share_of, round};
use crate::quantity::Bytes;

const DEFAULT_TIMEOUT_MILLIS: u64 = 300_000;
const MOST_TURNS: u64 = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    Small,
    Large,
}

impl Queue {
    pub const BOTH: [Self; 2] = [Self::Small, Self::Large];

    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "small",
            Self::Large => "large",
        }
    }
}

/// The `exec.queue.*` options. Drill reads only their system values.
#[derive(Clone, Copy)]
pub struct Queues {
    pub small: u64,
    pub large: u64,
    pub threshold: u64,
    pub timeout_millis: u64,
    pub memory_ratio: f64,
    pub reserve_ratio: f64,
    /// Direct memory, unless the boot setting `drill.exec.rm.memory_per_node` lowers it.
    pub node_memory: Bytes,
    pub operator_floor: Bytes,
}

impl Queues {
    /// What all slots share.
    pub fn available(&self) -> Bytes {
        share_of(self.node_memory, 1.0 - self.reserve_ratio)
    }

    pub fn budget(&self, queue: Queue) -> Bytes {
        let units = self.memory_ratio * self.large as f64 + self.small as f64;
        let unit = self.available().0 as f64 / units;
        let budget = match queue {
            Queue::Small => unit,
            Queue::Large => unit * self.memory_ratio,
        };
        Bytes(round(budget).into())
    }

    pub fn slots(&self, queue: Queue) -> u64 {
        match queue {
            Queue::Small => self.small,
            Queue::Large => self.large,
        }
    }

    /// A timeout that gives each turn of `arrivals` Drill's default, unless that passes four hours.
    pub fn timeout_for(&self, queue: Queue, arrivals: u64) -> Option<u64> {
        let turns = arrivals.div_ceil(self.slots(queue));
        (turns <= MOST_TURNS).then_some(turns * DEFAULT_TIMEOUT_MILLIS)
    }

    pub fn select(&self, cost: u64) -> Queue {
        if cost >= self.threshold { Queue::Large } else { Queue::Small }
    }
}
