//! How much data a region holds (`IgniteCacheDatabaseSharedManager`, `PageMemoryImpl`).

use crate::quantity::Bytes;

pub const SMALLEST: Bytes = Bytes::mib(10);
/// A smaller persistent region can fill with dirty pages between checkpoints.
pub const WORKABLE: Bytes = Bytes::mib(256);
/// An in-memory write fails when fewer pages than this are left.
const SPARE_PAGES: u64 = 256;
const EVICTION_THRESHOLD: f64 = 0.9;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    InMemory,
    Evicting,
    Persistent,
}

#[derive(Clone, Copy)]
pub struct Pages {
    pub size: u64,
    pub mode: Mode,
}

impl Pages {
    /// A page with its header in RAM.
    pub fn each(self) -> Bytes {
        Bytes((self.size + if self.mode == Mode::Persistent { 48 } else { 24 }).into())
    }

    /// The bytes of pages that a region of this size can have in use.
    pub fn capacity(self, region: Bytes) -> Bytes {
        Bytes((region.saturating_sub(self.kept_back()).as_f64() * self.usable_share()) as u128)
    }

    /// The least region with this capacity.
    pub fn region_for(self, data: Bytes) -> Bytes {
        Bytes((data.as_f64() / self.usable_share()) as u128) + self.kept_back() + self.each()
    }

    /// Eviction frees pages only down to its threshold, so a row must fit above that.
    pub fn can_evict_for(self, row: Bytes, region: Bytes) -> bool {
        row <= region.saturating_sub(self.capacity(region))
    }

    fn usable_share(self) -> f64 {
        match self.mode {
            Mode::InMemory => 1.0 / (1.0 + 12.0 / self.size as f64),
            Mode::Evicting => EVICTION_THRESHOLD,
            Mode::Persistent => 1.0 - 80.0 / self.each().as_f64(),
        }
    }

    fn kept_back(self) -> Bytes {
        self.each() * if self.mode == Mode::InMemory { SPARE_PAGES } else { 0 }
    }
}

pub fn default_size(host: Bytes) -> Bytes {
    (host / 5).max(Bytes::mib(256))
}

pub fn default_checkpoint_buffer(region: Bytes) -> Bytes {
    if region < Bytes::gib(1) {
        region.min(Bytes::mib(256))
    } else {
        (region / 4).min(Bytes::gib(2))
    }
}
