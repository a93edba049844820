//! All query classes together: what their pools admit, and what the queues then let run.

use super::model::{Class, Model};
use super::queues::{Queue, Resource};

/// What the busiest copy of a queue is asked for on each leaf.
#[derive(Clone, Copy)]
pub struct Load {
    pub queries: u64,
    pub demand: u128,
    pub budget: u128,
}

impl Load {
    pub fn is_over(self) -> bool {
        self.queries > 1 && self.demand > self.budget
    }

    pub fn fullness(self) -> f64 {
        self.demand as f64 / self.budget.max(1) as f64
    }
}

/// The queries and their total need on the first of `copies` queues, when queries are dealt to the
/// queues in turn, costliest first. Each batch is one query's need, and a count.
pub fn busiest(batches: impl Iterator<Item = (u128, u64)>, copies: u64) -> (u64, u128) {
    let mut sorted: Vec<(u128, u64)> = Vec::new();
    for batch in batches {
        sorted.insert(sorted.partition_point(|other| other.0 >= batch.0), batch);
    }
    let (mut dealt, mut demand) = (0_u64, 0);
    for (need, count) in sorted {
        demand += need * u128::from((dealt + count).div_ceil(copies) - dealt.div_ceil(copies));
        dealt += count;
    }
    (dealt.div_ceil(copies), demand)
}

impl Model<'_> {
    /// Where classes share a pool that is full, those with the most connections get its slots.
    pub(super) fn admit(&mut self) {
        let rank = |class: &Class<'_>| (class.query.connections, u8::MAX - class.item.index());
        for position in 0..self.classes.len() {
            let class = &self.classes[position];
            let Some(slots) = self.pool_of(class).and_then(|pool| self.pool_slots(pool)) else {
                continue;
            };
            let is_ahead =
                |other: &&Class<'_>| other.pool == class.pool && rank(other) > rank(class);
            let taken = self.classes.iter().filter(is_ahead).map(|other| other.concurrency).sum();
            self.classes[position].admitted = class.concurrency.min(slots.saturating_sub(taken));
        }
    }

    /// Where classes overfill a queue together, each is cut in the same proportion.
    pub(super) fn run(&mut self) {
        for class in &mut self.classes {
            let capacity = self.manager.cluster_capacity(class.query);
            class.running = class.admitted.min(capacity.unwrap_or(u64::MAX));
        }
        for queue in Queue::ALL {
            for resource in Resource::ALL {
                let load = self.load_of(queue, resource, |class| class.running);
                let members = self.classes.iter_mut().filter(|class| class.queue == Some(queue));
                for class in members.filter(|_| load.is_over()) {
                    let share = u128::from(class.running) * load.budget / load.demand;
                    class.running = (share as u64).max(class.running.min(1));
                }
            }
        }
    }

    pub fn load(&self, queue: Queue, resource: Resource) -> Load {
        self.load_of(queue, resource, |class| class.admitted)
    }

    fn load_of(&self, queue: Queue, resource: Resource, count: fn(&Class<'_>) -> u64) -> Load {
        let batches =
            self.classes_in(queue).map(|class| (class.query.need(resource), count(class)));
        let (queries, demand) = busiest(batches, self.manager.copies(queue));
        Load { queries, demand, budget: self.manager.budget(queue, resource) }
    }

    /// What the busiest aggregator would ask for if no queued query were large.
    pub fn demand_as_medium(&self, resource: Resource) -> u128 {
        let queued = self.classes.iter().filter(|class| class.queue.is_some());
        let batches = queued.map(|class| (class.query.need(resource), class.admitted));
        busiest(batches, self.manager.in_use).1
    }

    /// The limit per leaf at which that demand fits a local queue.
    pub fn limit_needed(&self, resource: Resource) -> u128 {
        2 * u128::from(self.manager.shares) * self.demand_as_medium(resource)
    }
}
