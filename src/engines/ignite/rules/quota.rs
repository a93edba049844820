//! The two quotas (`QueryMemoryTracker`, `GlobalMemoryTracker`).

use crate::quantity::Bytes;

/// Each operator reserves in steps of this size (`ExecutionNodeMemoryTracker`).
pub const BLOCK: Bytes = Bytes::kib(64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Query,
    Global,
}

impl Level {
    /// In the order that Ignite tests them.
    pub const ALL: [Self; 2] = [Self::Query, Self::Global];

    pub fn name(self) -> &'static str {
        match self {
            Self::Query => "query quota",
            Self::Global => "global quota",
        }
    }

    /// How Ignite's error starts.
    pub fn error(self) -> &'static str {
        match self {
            Self::Query => "Query quota exceeded",
            Self::Global => "Global memory quota for SQL queries exceeded",
        }
    }
}

/// `None` is no limit.
#[derive(Clone, Copy, Default)]
pub struct Quotas {
    pub query: Option<Bytes>,
    pub global: Option<Bytes>,
}

impl Quotas {
    pub fn at(self, level: Level) -> Option<Bytes> {
        match level {
            Level::Query => self.query,
            Level::Global => self.global,
        }
    }

    /// With both quotas off, Ignite sizes nothing.
    pub fn any(self) -> bool {
        self.query.or(self.global).is_some()
    }
}

pub fn in_blocks(size: Bytes) -> Bytes {
    size.up_to_multiple(BLOCK)
}

pub fn usable(quota: Bytes) -> Bytes {
    quota.down_to_multiple(BLOCK)
}
