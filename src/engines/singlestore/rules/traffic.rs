//! All query classes together: what their pools admit, and what the queues then let run.

use super::queues::{Manager, Query, Queue, Resource};
use crate::quantity::Bytes;
use crate::sheet::Scope;

pub struct Class {
    pub scope: Scope,
    pub number: u8,
    pub query: Query,
    /// `None` for queries that workload management lets straight through.
    pub queue: Option<Queue>,
    /// A position in the list of pools.
    pub pool: Option<usize>,
    pub may_wait: bool,
    pub concurrency: u64,
    /// Those of `concurrency` that the pool passes on.
    pub admitted: u64,
    /// Those of `admitted` that the queue and the aggregators' threads let run.
    pub running: u64,
}

impl Class {
    pub fn running_need(&self, resource: Resource) -> u128 {
        self.query.need(resource) * u128::from(self.running)
    }

    pub fn running_memory(&self) -> Bytes {
        Bytes(self.running_need(Resource::Memory))
    }

    pub fn wanted_memory(&self) -> Bytes {
        self.query.memory.unwrap_or_default() * self.concurrency
    }

    pub fn must_run(&self) -> bool {
        !self.may_wait && self.concurrency > 0
    }

    fn cut(&mut self, budget: u128, demand: u128) {
        let share = u128::from(self.running) * budget / demand;
        self.running = (share as u64).max(self.running.min(1));
    }
}

/// What the busiest copy of a queue is asked for on each leaf.
#[derive(Clone, Copy)]
pub struct Demand {
    pub queries: u64,
    pub amount: u128,
    pub budget: u128,
}

impl Demand {
    pub fn is_over(self) -> bool {
        self.queries > 1 && self.amount > self.budget
    }

    /// A query that runs alone fills the queue and no more, whatever its size.
    pub fn fullness(self) -> f64 {
        let fullness = self.amount as f64 / self.budget.max(1) as f64;
        if self.is_over() { fullness } else { fullness.min(1.0) }
    }
}

/// The queries and their total need on the first of `copies` queues, when queries are dealt to the
/// queues in turn, costliest first. Each batch is one query's need, and a count.
pub fn busiest(batches: &mut dyn Iterator<Item = (u128, u64)>, copies: u64) -> (u64, u128) {
    let mut sorted: Vec<(u128, u64)> = Vec::new();
    for batch in batches {
        sorted.insert(sorted.partition_point(|other| other.0 >= batch.0), batch);
    }
    let mut dealt = 0_u64;
    let mut amount = 0;
    for (need, count) in sorted {
        amount += need * u128::from((dealt + count).div_ceil(copies) - dealt.div_ceil(copies));
        dealt += count;
    }
    (dealt.div_ceil(copies), amount)
}

pub fn demand(
    classes: &[Class],
    manager: &Manager,
    queue: Queue,
    resource: Resource,
    count: fn(&Class) -> u64,
) -> Demand {
    let members = classes.iter().filter(|class| class.queue == Some(queue));
    let mut batches = members.map(|class| (class.query.need(resource), count(class)));
    let (queries, amount) = busiest(&mut batches, manager.copies(queue));
    Demand { queries, amount, budget: manager.budget(queue, resource) }
}

/// Where classes share a pool that is full, those with the most connections get its slots.
pub fn admit(classes: &mut [Class], slots_of_pools: &[Option<u64>]) {
    let rank = |class: &Class| (class.query.connections, u8::MAX - class.number);
    for position in 0..classes.len() {
        let class = &classes[position];
        let Some(slots) = class.pool.and_then(|pool| slots_of_pools[pool]) else { continue };
        let is_ahead = |other: &&Class| other.pool == class.pool && rank(other) > rank(class);
        let taken = classes.iter().filter(is_ahead).map(|other| other.concurrency).sum();
        classes[position].admitted = class.concurrency.min(slots.saturating_sub(taken));
    }
}

/// Where classes overfill a queue or the aggregators' `threads` together, each is cut in the same
/// proportion.
pub fn run(classes: &mut [Class], manager: &Manager, threads: u64) {
    for class in classes.iter_mut() {
        class.running =
            class.admitted.min(manager.cluster_capacity(class.query).unwrap_or(u64::MAX));
    }
    for queue in Queue::ALL {
        for resource in Resource::ALL {
            let asked = demand(classes, manager, queue, resource, |class| class.running);
            let members = classes.iter_mut().filter(|class| class.queue == Some(queue));
            for class in members.filter(|_| asked.is_over()) {
                class.cut(asked.budget, asked.amount);
            }
        }
    }
    let running: u64 = classes.iter().map(|class| class.running).sum();
    for class in classes.iter_mut().filter(|_| running > threads) {
        class.cut(threads.into(), running.into());
    }
}
