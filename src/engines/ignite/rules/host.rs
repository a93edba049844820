//! What a node needs of its host or pod.

use crate::quantity::Bytes;

/// `DataStorageConfiguration`'s default for the region that holds Ignite's own caches.
pub const SYSTEM_REGION: Bytes = Bytes::mib(100);
pub const SMALLEST_REGION: Bytes = Bytes::mib(10);
const INITIAL_REGION: Bytes = Bytes::mib(256);
const SMALLEST_HEAP_RESERVE: Bytes = Bytes::mib(256);

#[derive(Clone, Copy)]
pub struct Budget {
    pub heap: Bytes,
    pub data_regions: Bytes,
    pub checkpoint_buffer: Bytes,
    pub os_reserve: Bytes,
}

impl Budget {
    pub fn off_heap(self) -> Bytes {
        self.data_regions + self.checkpoint_buffer + SYSTEM_REGION
    }

    /// What Ignite's settings let the process take.
    pub fn process(self) -> Bytes {
        self.heap + self.off_heap()
    }

    pub fn total(self) -> Bytes {
        self.process() + self.os_reserve
    }
}

pub fn default_data_region(host: Bytes) -> Bytes {
    (host / 5).max(INITIAL_REGION)
}

pub fn default_checkpoint_buffer(region: Bytes) -> Bytes {
    if region < Bytes::gib(1) {
        region.min(Bytes::mib(256))
    } else {
        (region / 4).min(Bytes::gib(2))
    }
}

/// Ignite warns at start when its nodes need more than 80% of the RAM.
pub fn usual_os_reserve(host: Bytes) -> Bytes {
    host / 5
}

/// Advice, not a rule of Ignite's: room for its own objects and for the collector to work in.
pub fn usual_heap_reserve(heap: Bytes) -> Bytes {
    (heap / 4).max(SMALLEST_HEAP_RESERVE)
}

/// The least heap that leaves `room` after its reserve.
pub fn heap_with_room(room: Bytes, reserve: Option<Bytes>) -> Bytes {
    room + reserve.unwrap_or((room / 3 + Bytes(1)).max(SMALLEST_HEAP_RESERVE))
}
