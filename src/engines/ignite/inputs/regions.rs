//! The data regions. The default one's inputs are at the top of the form.

use std::rc::Rc;

use super::table;
use crate::engines::ignite::rules::region::SMALLEST;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Group, Input, NOT_GIVEN, Naming};
use crate::{choices, members};

choices! {
    pub enum Eviction {
        Disabled = ("disabled", "Off"),
        RandomLru = ("random_lru", "Random LRU"),
        Random2Lru = ("random_2_lru", "Random 2 LRU"),
    }
}

pub static REGION: Group = Group::optional(
    "region",
    "data region",
    members![REGION_NAME, MAX_SIZE, STORED_DATA, PERSISTENCE, CHECKPOINT_BUFFER, EVICTION],
)
.named(Naming { name: &REGION_NAME.spec, references: &[&table::REGION.spec] });

pub static DATA_REGIONS: Input<Option<Bytes>> = max_size("data_regions", "Default data region");
pub static MAX_SIZE: Input<Option<Bytes>> = max_size("maxSize", "Size");

const fn max_size(key: &'static str, label: &'static str) -> Input<Option<Bytes>> {
    Input::size(key, label, Bytes::gib(8), Unit::GiB)
        .engine_unit(Unit::Byte)
        .at_least(SMALLEST)
        .slider(Bytes::mib(256), Bytes::gib(1024))
        .help("The region's `maxSize`, off the heap. Auto is Ignite's default, 20% of the RAM.")
        .measure("`SELECT NAME, MAX_SIZE FROM SYS.DATA_REGIONS`, or the node's log at start.")
        .auto()
}

pub static REGION_NAME: Input<Option<Rc<str>>> =
    Input::text("name", "Name", "reports", table::check_name)
        .help("Tables choose their region by this.")
        .auto();
pub static DEFAULT_REGION_NAME: Input<Option<Rc<str>>> =
    Input::text("region_name", "Name of the default region", "default", table::check_name)
        .help("Auto is Ignite's own, `default`.")
        .auto();
pub static STORED_DATA: Input<Option<Bytes>> =
    Input::size("stored_data", "Data on the fullest node", Bytes::gib(4), Unit::GiB)
        .slider(Bytes::mib(64), Bytes::gib(1024))
        .help("Pages in use, with backups and indexes, beside any tables that are listed.")
        .measure("The region's `TotalUsedSize` metric.")
        .growing_data()
        .optional(NOT_GIVEN);
pub static CLUSTER_DATA: Input<Option<Bytes>> =
    Input::size("cluster_data", "Or data in the whole cluster", Bytes::gib(100), Unit::GiB)
        .slider(Bytes::gib(1), Bytes::gib(65_536))
        .help("The same for all nodes together, so that more nodes share it out.")
        .measure("The sum of the default region's `TotalUsedSize` metric over the nodes.")
        .growing_data()
        .optional(NOT_GIVEN);
pub static PERSISTENCE: Input<bool> =
    Input::switch("persistenceEnabled", "Native persistence", false)
        .help("Data may then outgrow its region, which gains a checkpoint buffer.")
        .workload();
pub static HOT_SHARE: Input<f64> =
    Input::fraction("hot_share", "Persistent data to keep in RAM", 1.0)
        .help("The part that is read often. With less in RAM, queries wait for the disk.")
        .workload();
pub static CHECKPOINT_BUFFER: Input<Option<Bytes>> =
    Input::size("checkpointPageBufferSize", "Checkpoint buffer", Bytes::gib(1), Unit::GiB)
        .engine_unit(Unit::Byte)
        .slider(Bytes::mib(64), Bytes::gib(16))
        .help("Beside the region. Auto is a quarter of it, from 256 MiB to 2 GiB.")
        .auto();
pub static EVICTION: Input<Eviction> =
    Eviction::input("pageEvictionMode", "Page eviction", Eviction::Disabled)
        .help("A region that is 90% full then drops rows, in place of stopping the node.")
        .workload();

pub static PAGE_SIZE: Input<Bytes> =
    Input::size("page_size", "Page size", Bytes::kib(4), Unit::KiB)
        .alias("pageSize")
        .engine_unit(Unit::Byte)
        .range(1024, 16_384)
        .help("A power of two. It cannot change once persistent data exists.");
pub static WAL_SEGMENT: Input<Bytes> =
    Input::size("walSegmentSize", "WAL segment", Bytes::mib(64), Unit::MiB)
        .engine_unit(Unit::Byte)
        .range(512 << 10, i32::MAX as i64)
        .slider(Bytes::mib(16), Bytes::gib(1))
        .help("The write-ahead log keeps ten of these, however little is written.");
pub static WAL_ARCHIVE: Input<Bytes> =
    Input::size("maxWalArchiveSize", "WAL archive", Bytes::gib(1), Unit::MiB)
        .engine_unit(Unit::Byte)
        .at_least(Bytes::mib(1))
        .slider(Bytes::mib(256), Bytes::gib(256))
        .help("It can grow to four checkpoint buffers whatever this says.");
