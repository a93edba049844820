//! Workload management: how it classes a query, and what its two queues may use of a leaf.

use crate::quantity::{Bytes, Quantity};

/// Large queries that run at once in the whole cluster.
const LARGE_SLOTS: u128 = 4;

pub fn connections_per_leaf(broadcasts: u64, leaves: u64, reshuffles: u64, partitions: u64) -> u64 {
    1 + broadcasts * leaves + reshuffles * partitions
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    Connections,
    Threads,
    Memory,
    Slots,
}

impl Resource {
    pub const ALL: [Self; 4] = [Self::Connections, Self::Threads, Self::Memory, Self::Slots];

    pub fn word(self) -> &'static str {
        match self {
            Self::Connections => "connections",
            Self::Threads => "threads",
            Self::Memory => "memory",
            Self::Slots => "slots",
        }
    }

    pub fn quantity(self, amount: u128) -> Quantity {
        if self == Self::Memory { Bytes(amount).into() } else { amount.into() }
    }
}

/// What one query takes on each leaf.
#[derive(Clone, Copy)]
pub struct Query {
    pub moves_data: bool,
    pub connections: u64,
    pub threads: Option<u64>,
    pub memory: Option<Bytes>,
}

impl Query {
    /// Nothing, where the need is not known.
    pub fn need(self, resource: Resource) -> u128 {
        match resource {
            Resource::Connections => self.connections.into(),
            Resource::Threads => self.threads.unwrap_or(0).into(),
            Resource::Memory => self.memory.unwrap_or_default().0,
            Resource::Slots => 1,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    /// One on each aggregator, for medium queries.
    Local,
    /// One in the cluster, for large queries.
    Global,
}

impl Queue {
    pub const ALL: [Self; 2] = [Self::Local, Self::Global];

    pub fn size(self) -> &'static str {
        match self {
            Self::Local => "medium",
            Self::Global => "large",
        }
    }
}

/// How many queries of one kind a queue runs at once, and what stops the next.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub queries: u64,
    pub bound_by: Resource,
}

#[derive(Clone, Copy)]
pub struct Manager {
    pub enabled: bool,
    /// The aggregators among which a leaf is divided.
    pub shares: u64,
    /// The aggregators that clients use.
    pub in_use: u64,
    pub connections: u64,
    pub threads: u64,
    pub memory: Bytes,
    pub small_memory_share: f64,
    /// A local queue's memory, when the engine has reported it.
    pub allocated_memory: Option<Bytes>,
}

impl Manager {
    pub fn small_memory(&self) -> Bytes {
        Bytes((self.memory.as_f64() * self.small_memory_share) as u128)
    }

    /// Memory alone is not halved here.
    pub fn medium_memory(&self) -> Bytes {
        self.memory / self.shares
    }

    /// `None` for a small query, which never waits.
    pub fn queue_of(&self, query: Query) -> Option<Queue> {
        let memory = query.memory.unwrap_or_default();
        if !query.moves_data && memory <= self.small_memory() {
            return None;
        }
        let is_within = |resource| query.need(resource) <= self.budget(Queue::Local, resource);
        let is_medium = is_within(Resource::Connections)
            && is_within(Resource::Threads)
            && memory <= self.medium_memory();
        Some(if is_medium { Queue::Local } else { Queue::Global })
    }

    /// What one such queue may use on each leaf.
    pub fn budget(&self, queue: Queue, resource: Resource) -> u128 {
        let parts = if queue == Queue::Local { 2 * u128::from(self.shares) } else { 2 };
        match (resource, queue, self.allocated_memory) {
            (Resource::Connections, ..) => u128::from(self.connections) / parts,
            (Resource::Threads, ..) => u128::from(self.threads) / parts,
            (Resource::Memory, Queue::Local, Some(allocated)) => allocated.0,
            (Resource::Memory, ..) => self.memory.0 / parts,
            (Resource::Slots, Queue::Local, _) => u128::MAX,
            (Resource::Slots, Queue::Global, _) => LARGE_SLOTS,
        }
    }

    /// How many such queues take queries.
    pub fn copies(&self, queue: Queue) -> u64 {
        if queue == Queue::Local { self.in_use } else { 1 }
    }

    /// An empty queue is assumed to admit one query, whatever its size.
    pub fn capacity(&self, queue: Queue, query: Query) -> Capacity {
        let mut least = (u128::MAX, Resource::Connections);
        for resource in Resource::ALL {
            let fitting = self.budget(queue, resource).checked_div(query.need(resource));
            if let Some(fitting) = fitting.filter(|&fitting| fitting < least.0) {
                least = (fitting, resource);
            }
        }
        Capacity { queries: least.0.max(1) as u64, bound_by: least.1 }
    }

    /// `None` when nothing holds the query back.
    pub fn cluster_capacity(&self, query: Query) -> Option<u64> {
        let queue = self.queue_of(query).filter(|_| self.enabled)?;
        Some(self.capacity(queue, query).queries * self.copies(queue))
    }
}
