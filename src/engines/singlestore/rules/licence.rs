//! The units of a licence that a leaf's host takes. Aggregators' hosts are free.

use crate::choices;
use crate::quantity::Bytes;

pub const UNIT_CORES: u64 = 8;
pub const UNIT_DISK: Bytes = Bytes::gib(1024);

choices! {
    pub enum Licence {
        Current = ("current", "Current"),
        V1 = ("v1", "Version 1"),
    }
}

impl Licence {
    pub fn unit_memory(self) -> Bytes {
        Bytes::gib(if self == Self::V1 { 32 } else { 64 })
    }

    pub fn counted_disk(self, disk: Option<Bytes>) -> Bytes {
        disk.filter(|_| self == Self::Current).unwrap_or_default()
    }

    /// It is the host's RAM that counts, whatever `maximum_memory` is.
    pub fn units(self, cores: u64, memory: Bytes, disk: Option<Bytes>) -> u64 {
        let by_memory = memory.0.div_ceil(self.unit_memory().0);
        let by_disk = self.counted_disk(disk).0.div_ceil(UNIT_DISK.0);
        cores.div_ceil(UNIT_CORES).max(by_memory.max(by_disk) as u64)
    }
}
