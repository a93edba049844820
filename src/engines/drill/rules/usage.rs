//! What all running queries use of a node's direct memory together.

use super::footprint::{Footprint, Usage};
use super::query::{Cluster, Query};
use super::queues::Queues;
use crate::quantity::Bytes;

/// Fragments do not all peak at once. Measured: the allocator held 50% to 100% of their sum.
pub const OVERLAP: f64 = 0.8;
/// The share of direct memory up to which the estimate's own error cannot fill a node.
pub const SAFE_SHARE: f64 = 0.8;

const CHUNK: Bytes = Bytes::mib(16);
/// Netty keeps an arena only if it could hold six chunks of its own default size.
const DIRECT_FOR_ARENA: Bytes = Bytes::mib(24);

pub struct NodeUsage {
    /// Of one query of each class.
    pub footprints: Vec<Footprint>,
    /// For each class, the queries that run when the hungriest get the slots.
    pub running: Vec<u64>,
    /// What Netty's pool holds beyond the buffers in use: a partly filled chunk in each arena.
    pub pool: Bytes,
    direct: f64,
}

impl NodeUsage {
    pub fn new(cluster: &Cluster, queries: &[Query]) -> Self {
        let footprints: Vec<_> = queries.iter().map(Footprint::of).collect();
        let hunger: Vec<_> = footprints.iter().map(|it| Bytes(it.most.total() as u128)).collect();
        let arenas = cluster.direct.holds(DIRECT_FOR_ARENA).unwrap_or(0).min(2 * cluster.cores);
        Self {
            running: admit(cluster.queues.as_ref(), queries, &hunger),
            footprints,
            pool: CHUNK * arenas,
            direct: cluster.direct.as_f64().max(1.0),
        }
    }

    /// Of all running queries at their common peak.
    pub fn sum(&self, part: fn(&Footprint) -> Usage) -> Usage {
        let mut sum = Usage::default();
        for (footprint, &count) in self.footprints.iter().zip(&self.running) {
            sum.operators += OVERLAP * count as f64 * part(footprint).operators;
            sum.streams += OVERLAP * count as f64 * part(footprint).streams;
        }
        sum
    }

    pub fn likely(&self) -> f64 {
        self.sum(|footprint| footprint.likely).total() + self.pool.as_f64()
    }

    pub fn most(&self) -> f64 {
        self.sum(|footprint| footprint.most).total() + self.pool.as_f64()
    }

    /// The node is full at 1.
    pub fn load(&self) -> f64 {
        self.likely() / self.direct
    }

    /// As `load`, of the memory that the pool leaves to queries.
    pub fn query_load(&self) -> f64 {
        let pool = self.pool.as_f64();
        (self.likely() - pool) / (self.direct - pool)
    }

    /// Up to 1, the node has room whatever is unknown of the queries.
    pub fn worst_load(&self) -> f64 {
        self.most() / (SAFE_SHARE * self.direct)
    }

    /// The queries of one class that leave room to spare beside the other classes.
    pub fn most_running(&self, class: usize) -> u64 {
        let each = OVERLAP * self.footprints[class].most.total();
        let others = self.most() - each * self.running[class] as f64;
        ((SAFE_SHARE * self.direct - others) / each.max(1.0)) as u64
    }

    /// The class that uses the most.
    pub fn hungriest(&self) -> usize {
        let used = |class: usize| self.footprints[class].most.total() * self.running[class] as f64;
        let hungrier = |best, class| if used(class) > used(best) { class } else { best };
        (0..self.running.len()).fold(0, hungrier)
    }
}

/// Fills the slots with the hungriest queries, which is the worst that arrival order can do.
pub fn admit(queues: Option<&Queues>, queries: &[Query], needs: &[Bytes]) -> Vec<u64> {
    let Some(queues) = queues else {
        return queries.iter().map(|query| query.class.concurrency).collect();
    };
    let admitted = |(index, query): (usize, &Query)| {
        let is_ahead = |&(other, rival): &(usize, &Query)| {
            rival.queue == query.queue && (needs[other], index) > (needs[index], other)
        };
        let ahead: u64 = queries
            .iter()
            .enumerate()
            .filter(is_ahead)
            .map(|(_, rival)| rival.class.concurrency)
            .sum();
        let slots = query.queue.map_or(0, |queue| queues.slots(queue));
        query.class.concurrency.min(slots.saturating_sub(ahead))
    };
    queries.iter().enumerate().map(admitted).collect()
}
