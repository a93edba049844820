//! How YARN is set up: its nodes, its containers and Kylin's queue.

use super::resource::Resource;
use crate::quantity::Bytes;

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

/// Nodes that offer YARN the same. A group is empty once all of its nodes are lost.
#[derive(Clone, Copy, Debug)]
pub struct NodeGroup {
    pub count: u64,
    pub size: Resource,
}

/// Shares are fractions of the cluster. A scheduler's file may give amounts beside them.
#[derive(Clone, Copy, Debug)]
pub struct Queue {
    pub guaranteed: f64,
    pub guaranteed_memory: Bytes,
    /// To the Fair scheduler, 100% is a cap and `None` is not.
    pub maximum: Option<f64>,
    pub maximum_vcore_share: Option<f64>,
    pub maximum_amount: Resource,
    pub largest_container: Resource,
    /// How many times the guarantee one user may take under the Capacity scheduler.
    pub user_limit_factor: f64,
    /// The share that application masters may hold.
    pub master_share: f64,
}

/// What the other queues are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbours {
    /// They use all that is theirs, so Kylin's queue stops at its guarantee.
    Busy,
    Idle,
}

#[derive(Clone, Debug)]
pub struct Yarn {
    pub scheduler: Scheduler,
    pub nodes: Vec<NodeGroup>,
    pub minimum: Bytes,
    /// The Fair scheduler's rounding step.
    pub increment: Bytes,
    pub maximum: Resource,
    pub queue: Queue,
}

impl Yarn {
    pub fn node_count(&self) -> u64 {
        self.nodes.iter().map(|group| group.count).sum()
    }

    pub fn total(&self) -> Resource {
        self.nodes.iter().fold(Resource::default(), |sum, group| sum + group.size * group.count)
    }

    pub fn largest_node(&self) -> Resource {
        let running = self.nodes.iter().filter(|group| group.count > 0);
        running.fold(Resource::default(), |largest, group| largest.most(group.size))
    }

    /// `ClusterNodeTracker.getMaxAllowedAllocation`, which is all that Spark and Kylin are told.
    pub fn announced_container(&self) -> Resource {
        self.maximum.least(self.largest_node())
    }

    pub fn largest_container(&self) -> Resource {
        self.announced_container().least(self.queue.largest_container)
    }

    pub fn step(&self) -> Bytes {
        if self.scheduler == Scheduler::Fair { self.increment } else { self.minimum }
    }

    /// `SchedulerUtils.validateResourceRequest`, which checks vcores even where packing ignores them.
    pub fn accepts(&self, request: Resource) -> bool {
        request.fits_in(self.largest_container())
    }

    /// `ResourceCalculator.normalize`. A refused request keeps its rounded size, to show what it would take.
    pub fn container(&self, request: Resource) -> Resource {
        let rounded = request.memory.max(self.minimum).up_to_multiple(self.step());
        let largest = self.largest_container().memory;
        Resource {
            memory: if request.memory <= largest { rounded.min(largest) } else { rounded },
            vcores: if self.scheduler.counts_vcores() { request.vcores } else { 1 },
        }
    }

    /// The part of a container that limits where it can go.
    pub fn counted(&self, container: Resource) -> Resource {
        let vcores = if self.scheduler.counts_vcores() { container.vcores } else { 0 };
        Resource { vcores, ..container }
    }

    /// The most that Kylin's queue can hold.
    pub fn queue_size(&self, neighbours: Neighbours) -> Resource {
        let share = self.queue.maximum.unwrap_or(1.0);
        let memory = self.share(share).memory;
        let vcores = self.share(self.queue.maximum_vcore_share.unwrap_or(share)).vcores;
        let maximum = Resource::new(memory, vcores).least(self.queue.maximum_amount);
        match neighbours {
            Neighbours::Busy => self.guarantee().least(maximum),
            Neighbours::Idle => maximum,
        }
    }

    pub(super) fn guarantee(&self) -> Resource {
        let total = self.total();
        let memory = self.queue.guaranteed_memory.min(total.memory);
        let vcores = total.vcores as f64 * memory.as_f64() / total.memory.as_f64();
        self.share(self.queue.guaranteed).most(Resource::new(memory, vcores as u64))
    }

    /// Both schedulers read a percentage; Capacity divides it by 100 in single precision.
    fn share(&self, fraction: f64) -> Resource {
        let percent = (fraction * 1e12).round() / 1e10;
        let share = match self.scheduler {
            Scheduler::Fair => percent / 100.0,
            _ => f64::from(percent as f32 / 100.0),
        };
        self.total().map(|amount| amount * share)
    }

    /// Takes away the nodes that hold most of these containers, and never the last one.
    pub fn lose(&mut self, nodes: u64, container: Resource) {
        let container = self.counted(container);
        let worth = |group: &&mut NodeGroup| (group.size.holds(container), group.size.memory);
        let mut left = nodes.min(self.node_count() - 1);
        while left > 0
            && let Some(worst) = self.nodes.iter_mut().filter(|it| it.count > 0).max_by_key(worth)
        {
            let lost = left.min(worst.count);
            worst.count -= lost;
            left -= lost;
        }
    }
}
