//! What the busiest leaf keeps on its disk.

use crate::quantity::Bytes;

/// Two files of 256 MB for each copy of a partition, and two of 64 MB for each database.
pub const NEW_LOGS: Bytes = Bytes::mib(512);
pub const DATABASE_LOGS: Bytes = Bytes::mib(128);
/// A snapshot is taken after 2 GB of log, and two are kept.
pub const GROWN_LOGS: Bytes = Bytes::gib(4);
pub const SNAPSHOTS: u64 = 2;
const DEFAULT_CACHE_SHARE: f64 = 0.8;

pub struct Disk {
    pub size: Option<Bytes>,
    /// Copies of partitions, of all databases.
    pub partitions: u64,
    pub databases: u64,
    pub rowstore: Bytes,
    /// As compressed.
    pub columnstore: Bytes,
    /// Only under unlimited storage.
    pub cache: Option<BlobCache>,
}

#[derive(Clone, Copy)]
pub struct BlobCache {
    pub given_size: Option<Bytes>,
    pub given_share: Option<f64>,
    /// The share of the columnstore that queries keep reading.
    pub working_set: f64,
}

pub fn scaled(size: Bytes, factor: f64) -> Bytes {
    Bytes((size.as_f64() * factor) as u128)
}

impl Disk {
    pub fn has_data(&self) -> bool {
        self.rowstore + self.columnstore > Bytes::ZERO
    }

    pub fn new_logs(&self) -> Bytes {
        NEW_LOGS * self.partitions + DATABASE_LOGS * self.databases
    }

    /// The vendor's sizing guide adds a quarter to a columnstore that is all local.
    pub fn logs(&self) -> Bytes {
        if !self.has_data() {
            return self.new_logs();
        }
        let by_guide = if self.cache.is_none() { self.columnstore / 4 } else { Bytes::ZERO };
        (GROWN_LOGS * self.partitions).max(by_guide)
    }

    pub fn cache_size(&self) -> Option<Bytes> {
        let by_default = || Some(scaled(self.size?, DEFAULT_CACHE_SHARE));
        self.cache?.given_size.or_else(|| self.cache_after_restart()).or_else(by_default)
    }

    /// The share overwrites the size at each start.
    pub fn cache_after_restart(&self) -> Option<Bytes> {
        Some(scaled(self.size?, self.cache?.given_share?))
    }

    pub fn working_set(&self) -> Bytes {
        self.cache.map_or(self.columnstore, |cache| scaled(self.columnstore, cache.working_set))
    }

    /// The columnstore's files that are local.
    pub fn blobs(&self) -> Bytes {
        self.cache_size().map_or(self.working_set(), |cache| cache.min(self.columnstore))
    }

    pub fn needed(&self) -> Bytes {
        self.blobs() + self.rowstore * SNAPSHOTS + self.logs()
    }
}
