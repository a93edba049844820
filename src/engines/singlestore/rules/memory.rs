//! A leaf's memory: its ceiling, and what stored data leaves for queries.

use crate::quantity::Bytes;

/// Stands in when neither the host's RAM nor `maximum_memory` is given.
pub const ASSUMED_HOST: Bytes = Bytes::gib(64);
pub const MOST_KEPT_BACK: Bytes = Bytes::gib(10);
pub const TABLE_PERCENT: u64 = 90;
pub const SPILL_PERCENT: u64 = 75;

pub struct Leaf {
    pub host: Option<Bytes>,
    pub leaves_per_host: u64,
    /// The share of RAM that the default `maximum_memory` takes on a small host.
    pub default_percent: u64,
    pub given_maximum: Option<Bytes>,
    pub given_table_maximum: Option<Bytes>,
    pub stored: Bytes,
}

pub fn percent_of(size: Bytes, percent: u64) -> Bytes {
    size * percent / 100
}

/// The engine holds both of its memory variables in whole megabytes.
pub fn whole_megabytes(size: Bytes) -> Bytes {
    size.down_to_multiple(Bytes::mib(1))
}

impl Leaf {
    pub fn is_assumed(&self) -> bool {
        self.host.is_none() && self.given_maximum.is_none()
    }

    fn default_maximum(&self) -> Bytes {
        let host = self.host.unwrap_or(ASSUMED_HOST);
        let share = percent_of(host, self.default_percent);
        whole_megabytes(share.max(host.saturating_sub(MOST_KEPT_BACK)))
    }

    pub fn maximum(&self) -> Bytes {
        self.given_maximum.unwrap_or_else(|| self.default_maximum())
    }

    /// The default ceiling, divided among the leaves of the host.
    pub fn safe_maximum(&self) -> Option<Bytes> {
        self.host.map(|_| whole_megabytes(self.default_maximum() / self.leaves_per_host))
    }

    pub fn default_table_maximum(&self) -> Bytes {
        whole_megabytes(percent_of(self.maximum(), TABLE_PERCENT))
    }

    pub fn table_maximum(&self) -> Bytes {
        self.given_table_maximum.unwrap_or_else(|| self.default_table_maximum())
    }

    pub fn for_queries(&self) -> Bytes {
        self.maximum().saturating_sub(self.stored)
    }
}
