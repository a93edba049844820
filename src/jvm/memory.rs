//! The sizes that HotSpot works out for itself. Mirrors `Arguments::set_heap_size`.

use crate::quantity::Bytes;

/// `MaxRAMPercentage` when it is not set.
pub const USUAL_HEAP_SHARE: f64 = 0.25;
/// A derived heap is at least this, unless it would be more than half the memory.
const SMALL_HEAP: Bytes = Bytes(130_862_280);
const HEAP_STEP: Bytes = Bytes::mib(2);
/// What G1 leaves of the 32 GiB that compressed references reach.
const LARGEST_DERIVED_HEAP: Bytes = Bytes::mib(30_688);
/// From this version, a percentage that is given outranks compressed references.
const FIRST_TO_PASS_THE_CAP: u64 = 13;

/// What decides the heap. The default is a JVM of version 17 without flags.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heap {
    pub java: u64,
    /// `-Xmx`, which the JVM does not check against its memory.
    pub max: Option<Bytes>,
    /// `-Xms`.
    pub initial: Option<Bytes>,
    /// `MaxRAMPercentage`, from 0 to 1.
    pub share: Option<f64>,
    /// `UseCompressedOops`.
    pub compressed: Option<bool>,
}

impl Default for Heap {
    fn default() -> Self {
        Self { java: 17, max: None, initial: None, share: None, compressed: None }
    }
}

impl Heap {
    /// `memory` is the container's limit, or the host's RAM without one.
    pub fn within(&self, memory: Bytes) -> Bytes {
        self.max.unwrap_or_else(|| self.derived(memory).max(self.initial.unwrap_or_default()))
    }

    fn derived(&self, memory: Bytes) -> Bytes {
        let by_share = Bytes((memory.as_f64() * self.share.unwrap_or(USUAL_HEAP_SHARE)) as u128);
        let heap = if memory / 2 < SMALL_HEAP { memory / 2 } else { by_share.max(SMALL_HEAP) };
        let heap = heap.up_to_multiple(HEAP_STEP);
        let share_wins = self.share.is_some() && self.java >= FIRST_TO_PASS_THE_CAP;
        if self.compressed.unwrap_or(!share_wins) { heap.min(LARGEST_DERIVED_HEAP) } else { heap }
    }
}

/// Without `MaxDirectMemorySize`, direct buffers may take as much again as the heap.
pub fn direct_limit(flag: Option<Bytes>, heap: Bytes) -> Bytes {
    flag.unwrap_or(heap)
}

/// The processors that the JVM counts under a container's CPU limit.
pub fn processors(cpu_limit: f64) -> u64 {
    (cpu_limit.ceil() as u64).max(1)
}
