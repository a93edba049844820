//! Memory and vcores together.

use std::ops::{Add, Mul};

use crate::engines::kylin::rules::mib;
use crate::quantity::Bytes;

/// The size of a container, a node or a queue. Its memory is whole MiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resource {
    pub memory: Bytes,
    pub vcores: u64,
}

impl Resource {
    pub const UNBOUNDED: Self = Self::new(Bytes::mib(u64::MAX), u64::MAX);

    pub const fn new(memory: Bytes, vcores: u64) -> Self {
        Self { memory, vcores }
    }

    /// What is left after `other`, or nothing.
    pub fn less(self, other: Self) -> Self {
        Self::new(
            self.memory.saturating_sub(other.memory),
            self.vcores.saturating_sub(other.vcores),
        )
    }

    pub fn least(self, other: Self) -> Self {
        Self::new(self.memory.min(other.memory), self.vcores.min(other.vcores))
    }

    pub fn most(self, other: Self) -> Self {
        Self::new(self.memory.max(other.memory), self.vcores.max(other.vcores))
    }

    pub fn fits_in(self, other: Self) -> bool {
        self.memory <= other.memory && self.vcores <= other.vcores
    }

    /// How many of `each` fit. A part that `each` does not use sets no limit.
    pub fn holds(self, each: Self) -> u64 {
        let times = |room: u64, size| room.checked_div(size).unwrap_or(u64::MAX);
        let by_memory = times(self.memory.whole_mib(), each.memory.whole_mib());
        by_memory.min(times(self.vcores, each.vcores))
    }

    pub(super) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(mib::size(change(mib::count(self.memory))), change(self.vcores as f64) as u64)
    }
}

impl Add for Resource {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.memory + other.memory, self.vcores + other.vcores)
    }
}

impl Mul<u64> for Resource {
    type Output = Self;

    fn mul(self, count: u64) -> Self {
        Self::new(self.memory * count, self.vcores * count)
    }
}
