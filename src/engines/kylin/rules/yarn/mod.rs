//! What YARN grants. Like YARN itself, these rules count whole MiB.

mod cluster;
mod nodes;
mod queue;

pub use cluster::{Application, Cluster, Grant, Obstacle};

pub use nodes::{Holder, NodeRun};
pub use queue::{Neighbours, Queue};

use std::ops::{Add, Mul};

/// The size of a container, a node or a queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resource {
    pub mib: u64,
    pub vcores: u64,
}

impl Resource {
    pub const fn new(mib: u64, vcores: u64) -> Self {
        Self { mib, vcores }
    }

    /// What is left after `other`, or nothing.
    pub fn less(self, other: Self) -> Self {
        Self::new(self.mib.saturating_sub(other.mib), self.vcores.saturating_sub(other.vcores))
    }

    pub fn least(self, other: Self) -> Self {
        Self::new(self.mib.min(other.mib), self.vcores.min(other.vcores))
    }

    pub fn fits_in(self, other: Self) -> bool {
        self.mib <= other.mib && self.vcores <= other.vcores
    }

    /// How many of `each` fit. A part that `each` does not use sets no limit.
    pub fn holds(self, each: Self) -> u64 {
        let times = |room: u64, size| room.checked_div(size).unwrap_or(u64::MAX);
        times(self.mib, each.mib).min(times(self.vcores, each.vcores))
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(change(self.mib as f64) as u64, change(self.vcores as f64) as u64)
    }
}

impl Add for Resource {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.mib + other.mib, self.vcores + other.vcores)
    }
}

impl Mul<u64> for Resource {
    type Output = Self;

    fn mul(self, count: u64) -> Self {
        Self::new(self.mib * count, self.vcores * count)
    }
}

crate::choices! {
    pub enum Scheduler {
        /// `CapacityScheduler` with `DefaultResourceCalculator`, which packs by memory alone.
        Capacity = ("capacity", "Capacity, by memory"),
        CapacityDominant = ("capacity_dominant", "Capacity, by memory and vcores"),
        Fair = ("fair", "Fair"),
    }
}

impl Scheduler {
    pub fn counts_vcores(self) -> bool {
        self != Self::Capacity
    }

    pub fn default_master_share(self) -> f64 {
        if self == Self::Fair { 0.5 } else { 0.1 }
    }
}

/// Nodes that offer YARN the same.
#[derive(Clone, Copy, Debug)]
pub struct NodeGroup {
    pub count: u64,
    pub size: Resource,
}

#[derive(Clone, Debug)]
pub struct Yarn {
    pub scheduler: Scheduler,
    pub nodes: Vec<NodeGroup>,
    pub minimum_mib: u64,
    /// The Fair scheduler's rounding step.
    pub increment_mib: u64,
    pub maximum: Resource,
    pub queue: Queue,
}

impl Yarn {
    pub fn total(&self) -> Resource {
        self.nodes.iter().fold(Resource::default(), |sum, group| sum + group.size * group.count)
    }

    pub fn largest_node(&self) -> Resource {
        self.nodes.iter().fold(Resource::default(), |largest, NodeGroup { size, .. }| {
            Resource::new(largest.mib.max(size.mib), largest.vcores.max(size.vcores))
        })
    }

    /// `ClusterNodeTracker.getMaxAllowedAllocation`.
    pub fn largest_container(&self) -> Resource {
        self.maximum.least(self.largest_node())
    }

    pub fn step_mib(&self) -> u64 {
        if self.scheduler == Scheduler::Fair { self.increment_mib } else { self.minimum_mib }
    }

    /// `SchedulerUtils.validateResourceRequest`, which checks vcores even where packing ignores them.
    pub fn accepts(&self, request: Resource) -> bool {
        request.fits_in(self.largest_container())
    }

    /// `ResourceCalculator.normalize`. A refused request keeps its rounded size, to show what it would take.
    pub fn container(&self, request: Resource) -> Resource {
        let rounded = request.mib.max(self.minimum_mib).next_multiple_of(self.step_mib());
        let largest = self.largest_container().mib;
        Resource {
            mib: if request.mib <= largest { rounded.min(largest) } else { rounded },
            vcores: if self.scheduler.counts_vcores() { request.vcores } else { 1 },
        }
    }

    /// The part of a container that limits where it can go.
    fn counted(&self, container: Resource) -> Resource {
        let vcores = if self.scheduler.counts_vcores() { container.vcores } else { 0 };
        Resource { vcores, ..container }
    }
}
