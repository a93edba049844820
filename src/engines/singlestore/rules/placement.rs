//! Where a database's partitions sit, and who takes over those of a lost leaf.

use crate::choices;
use crate::quantity::Bytes;

choices! {
    pub enum Fanout {
        Paired = ("paired", "Paired"),
        LoadBalanced = ("load_balanced", "Load-balanced"),
    }
}

#[derive(Clone, Copy)]
pub struct Placement {
    pub leaves: u64,
    pub partitions: u64,
    pub redundancy: u64,
    pub fanout: Fanout,
    pub leaves_down: u64,
}

impl Placement {
    /// A lone leaf has nowhere to keep a replica.
    pub fn copies(self) -> u64 {
        self.redundancy.min(self.leaves)
    }

    /// An availability group holds one copy of every partition. An odd leaf is not counted on.
    pub fn leaves_in_group(self) -> u64 {
        self.leaves / self.copies()
    }

    /// On the busiest leaf, since a partition never spans leaves. Only primaries serve reads.
    pub fn primaries(self) -> u64 {
        self.partitions.div_ceil(self.leaves_in_group() * self.copies())
    }

    /// Primaries and replicas on the busiest leaf.
    pub fn held(self) -> u64 {
        self.partitions.div_ceil(self.leaves_in_group())
    }

    /// The busiest leaf's part of one copy of the data. Promoting a replica adds nothing to it.
    pub fn share(self, data: Bytes) -> Bytes {
        data * self.held() / self.partitions
    }

    /// The worst second leaf to lose is one that has the first one's replicas.
    pub fn is_online(self) -> bool {
        self.leaves_down < self.copies()
    }

    /// What the busiest survivor serves. A leaf's replicas spread over the other group only.
    pub fn primaries_served(self) -> u64 {
        let own = self.primaries();
        if self.leaves_down == 0 || !self.is_online() {
            return own;
        }
        let heirs = match self.fanout {
            Fanout::Paired => 1,
            Fanout::LoadBalanced => own.min(self.leaves_in_group()),
        };
        (own + own.div_ceil(heirs)).min(self.held())
    }

    /// What a query takes on the busiest survivor, from what it takes on a leaf of a whole cluster.
    pub fn on_survivor(self, memory: Bytes) -> Bytes {
        memory * self.primaries_served() / self.primaries()
    }
}
