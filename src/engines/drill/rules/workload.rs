//! All classes of queries on one node, together.

use super::{
    memory::share_of,
    query::{Cluster, Query},
    queues::Queue,
    usage::{NodeUsage, admit},
};
use crate::quantity::Bytes;

pub struct Workload {
    pub cluster: Cluster,
    /// The part of direct memory that is kept for operators without a budget.
    pub unmanaged_share: f64,
    pub queries: Vec<Query>,
    /// For each class, the queries that run rather than wait.
    pub running: Vec<u64>,
    /// What all running queries may take on a node.
    pub demand: Bytes,
    /// What they do take.
    pub usage: NodeUsage,
}

impl Workload {
    pub fn new(cluster: Cluster, unmanaged_share: f64, queries: Vec<Query>) -> Self {
        let needs: Vec<_> = queries.iter().map(Query::need).collect();
        let running = admit(cluster.queues.as_ref(), &queries, &needs);
        let demand = needs.iter().zip(&running).map(|(&need, &count)| need * count).sum();
        let usage = NodeUsage::new(&cluster, &queries);
        Self { cluster, unmanaged_share, queries, running, demand, usage }
    }

    pub fn concurrency(&self) -> u64 {
        self.queries.iter().map(|query| query.class.concurrency).sum()
    }

    pub fn all_running(&self) -> u64 {
        self.running.iter().sum()
    }

    /// The queries that ask for a slot in `queue`.
    pub fn arrivals(&self, queue: Queue) -> u64 {
        let queued = self.queries.iter().filter(|query| query.queue == Some(queue));
        queued.map(|query| query.class.concurrency).sum()
    }

    /// Direct memory less the unmanaged share.
    pub fn outside_unmanaged_share(&self) -> Bytes {
        share_of(self.cluster.direct, 1.0 - self.unmanaged_share)
    }

    /// Whether the ceilings of the queries that may well fill them leave the unmanaged share free.
    pub fn keeps_unmanaged_share(&self) -> bool {
        let may_fill = |query: &Query| query.shares > 0 && !query.class.data.is_measured();
        let classes = (0..self.queries.len()).filter(|&class| may_fill(&self.queries[class]));
        let ceilings: Bytes = classes.map(|class| self.class_demand(class)).sum();
        ceilings.0 <= self.outside_unmanaged_share().0 + u128::from(self.all_running())
    }

    /// The memory that budgets may add up to.
    pub fn managed(&self) -> Bytes {
        self.cluster.queues.map_or(self.outside_unmanaged_share(), |queues| queues.available())
    }

    /// What the running queries of one class may take.
    pub fn class_demand(&self, class: usize) -> Bytes {
        self.queries[class].need() * self.running[class]
    }

    /// Each budget is rounded to a byte, so each query is forgiven one.
    pub fn fits_in(&self, memory: Bytes) -> bool {
        self.demand.0 <= memory.0 + u128::from(self.all_running())
    }

    /// The managed memory that the other classes leave to one.
    pub fn room_for(&self, class: usize) -> Bytes {
        let forgiven = self.all_running() - self.running[class];
        let others = self.demand.0 - self.class_demand(class).0;
        Bytes(self.managed().0.saturating_sub(others.saturating_sub(forgiven.into())))
    }

    /// The queries of one class that fit beside the other classes; with queues on, the slots.
    pub fn max_concurrent(&self, class: usize) -> u64 {
        match &self.cluster.queues {
            Some(queues) => queues.small + queues.large,
            None => {
                (self.room_for(class).0 / self.queries[class].need().0.saturating_sub(1).max(1))
                    as u64
            }
        }
    }
}
