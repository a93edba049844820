//! What a node needs of its host or pod.

use crate::quantity::Bytes;

/// `DataStorageConfiguration`'s default for the region that holds Ignite's own caches.
const SYSTEM_REGION: Bytes = Bytes::mib(100);
/// No system needs more than this, whatever Ignite's line says of a large host.
const AMPLE_RESERVE: Bytes = Bytes::gib(32);
const WAL_SEGMENTS: u64 = 10;

#[derive(Clone, Copy)]
pub struct Budget {
    pub heap: Bytes,
    pub data_regions: Bytes,
    pub checkpoint_buffers: Bytes,
    pub is_persistent: bool,
    pub os_reserve: Bytes,
}

impl Budget {
    /// What Ignite's settings let the process take.
    pub fn process(self) -> Bytes {
        self.heap + self.data_regions + self.checkpoint_buffers + system_regions(self.is_persistent)
    }

    /// With the JVM itself: what the kernel counts.
    pub fn resident(self) -> Bytes {
        self.process() + jvm_itself(self.is_persistent)
    }

    pub fn total(self) -> Bytes {
        self.process() + self.os_reserve
    }
}

/// Persistence adds the metastorage, and a checkpoint buffer for each of the two.
pub fn system_regions(is_persistent: bool) -> Bytes {
    SYSTEM_REGION * if is_persistent { 4 } else { 1 }
}

/// Resident beyond the heap and the regions: classes, code, threads and the mapped WAL.
pub fn jvm_itself(is_persistent: bool) -> Bytes {
    Bytes::mib(if is_persistent { 238 } else { 177 })
}

/// Ignite warns at start when its nodes leave less than this (`IgniteKernal.checkPhysicalRam`).
pub fn usual_os_reserve(host: Bytes) -> Bytes {
    (host / 5).max(Bytes::gib(4))
}

pub fn least_os_reserve(host: Bytes) -> Bytes {
    usual_os_reserve(host).min(AMPLE_RESERVE)
}

/// The work directory and the archive, which keeps all since the last checkpoint whatever its limit.
pub fn write_ahead_log(segment: Bytes, archive: Bytes, largest_buffer: Bytes) -> Bytes {
    segment * WAL_SEGMENTS + archive.max(largest_buffer * 4)
}
