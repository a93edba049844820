//! A leaf's memory: its ceiling, its host, and what stored data leaves for queries.

use crate::quantity::Bytes;

/// Keeps the figures alive when neither the host's RAM nor `maximum_memory` is given.
pub const PLACEHOLDER_HOST: Bytes = Bytes::gib(64);
pub const LEAST_NODE_MEMORY: Bytes = Bytes::gib(8);
pub const LEAST_NODE_CORES: u64 = 4;
pub const MOST_KEPT_BACK: Bytes = Bytes::gib(10);
pub const TABLE_PERCENT: u64 = 90;
/// Two dumps of small nodes have the table limit this far below `maximum_memory`.
pub const LEAST_BESIDE_TABLES: Bytes = Bytes::gib(1);
/// The documentation asks for a fifth of a leaf to be left to queries.
pub const ADVISED_TABLE_PERCENT: u64 = 80;
/// Past this share of `maximum_memory`, one query more than expected fails.
pub const NARROW_PERCENT: u64 = 95;
pub const SPILL_PERCENT: u64 = 75;
/// The upper end of what a columnstore usually takes on a node.
pub const COLUMNSTORE_MEMORY: Bytes = Bytes::gib(2);
/// How finely a node's share of a host is rounded.
const SHARE_PARTS: u64 = 12;

#[derive(Clone, Copy)]
pub struct Leaf {
    pub host: Option<Bytes>,
    pub leaves_per_host: u64,
    pub aggregators_per_host: u64,
    /// The share of RAM that the default `maximum_memory` takes on a small host.
    pub default_percent: u64,
    pub given_maximum: Option<Bytes>,
    pub given_table_maximum: Option<Bytes>,
    pub given_aggregator_maximum: Option<Bytes>,
    pub stored: Bytes,
}

pub fn percent_of(size: Bytes, percent: u64) -> Bytes {
    size * percent / 100
}

/// The engine holds both of its memory variables in whole megabytes.
fn whole_megabytes(size: Bytes) -> Bytes {
    size.down_to_multiple(Bytes::mib(1))
}

/// A limit as an admin would write it, less than `size` by at most one of so many `parts`.
pub fn plain(size: Bytes, parts: u64) -> Bytes {
    let mut step = Bytes::gib(1);
    while step > Bytes::mib(1) && size < step * parts {
        step = step / 2;
    }
    size.down_to_multiple(step).max(Bytes::mib(1))
}

pub fn default_table_maximum(maximum: Bytes) -> Bytes {
    let below = maximum.saturating_sub(LEAST_BESIDE_TABLES).max(maximum / 2);
    whole_megabytes(percent_of(maximum, TABLE_PERCENT).min(below))
}

impl Leaf {
    pub fn is_known(&self) -> bool {
        self.host.is_some() || self.given_maximum.is_some()
    }

    /// Each node sizes itself from the whole host, however many share it.
    fn default_maximum(&self) -> Bytes {
        let host = self.host.unwrap_or(PLACEHOLDER_HOST);
        let share = percent_of(host, self.default_percent);
        whole_megabytes(share.max(host.saturating_sub(MOST_KEPT_BACK)))
    }

    pub fn maximum(&self) -> Bytes {
        self.given_maximum.unwrap_or_else(|| self.default_maximum())
    }

    pub fn table_maximum(&self) -> Bytes {
        self.given_table_maximum.unwrap_or_else(|| default_table_maximum(self.maximum()))
    }

    pub fn known_maximum(&self) -> Option<Bytes> {
        self.is_known().then(|| self.maximum())
    }

    pub fn known_table_maximum(&self) -> Option<Bytes> {
        self.given_table_maximum.or(self.known_maximum().map(default_table_maximum))
    }

    pub fn for_queries(&self) -> Bytes {
        self.maximum().saturating_sub(self.stored)
    }

    /// Unless it has a value of its own, it is taken to be set like the leaves beside it.
    pub fn aggregator_maximum(&self) -> Bytes {
        self.given_aggregator_maximum.unwrap_or_else(|| self.maximum())
    }

    pub fn nodes_on_host(&self) -> u64 {
        self.leaves_per_host + self.aggregators_per_host
    }

    /// What the nodes of a host may take together.
    pub fn claimed(&self) -> Bytes {
        self.maximum() * self.leaves_per_host
            + self.aggregator_maximum() * self.aggregators_per_host
    }

    /// The most that the host can give each leaf, as `memsqlctl optimize` divides it.
    pub fn safe_maximum(&self) -> Option<Bytes> {
        let whole = self.host.map(|_| self.default_maximum())?;
        if self.nodes_on_host() == 1 {
            return Some(whole);
        }
        let of_leaves = if self.aggregators_per_host > 0 { whole * 3 / 4 } else { whole };
        Some(plain(of_leaves / self.leaves_per_host, SHARE_PARTS))
    }

    pub fn safe_aggregator_maximum(&self) -> Option<Bytes> {
        let is_shared = self.host.is_some() && self.aggregators_per_host > 0;
        is_shared
            .then(|| plain(self.default_maximum() / 4 / self.aggregators_per_host, SHARE_PARTS))
    }
}
