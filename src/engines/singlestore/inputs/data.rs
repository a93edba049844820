//! The data that the cluster stores, and how it is kept.

use crate::engines::singlestore::rules::licence::Licence;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, NOT_GIVEN};

pub static ROWSTORE: Input<Bytes> = data("rowstore_data", "Rowstore data", 16_384)
    .help("One copy of all rowstore tables in memory, indexes included.")
    .measure(
        "Sum `MEMORY_USE` over the `Master` partitions in `information_schema.TABLE_STATISTICS`.",
    );
pub static COLUMNSTORE: Input<Bytes> = data("columnstore_data", "Columnstore data", 524_288)
    .help("One copy of all columnstore tables, on disk unless a compression is given.")
    .measure("Sum `COMPRESSED_SIZE` in `information_schema.COLUMNAR_SEGMENTS`.");
pub static REFERENCE: Input<Bytes> = data("reference_data", "Reference tables", 256)
    .help("Rowstore tables that every node holds whole.");
pub static STORED_MEMORY: Input<Bytes> = data(
    "stored_memory",
    "Stored on a leaf, as measured",
    1024,
)
.help("Memory that tables and internals hold. It counts where it is more than the data gives.")
.measure(
    "In a leaf's `SHOW STATUS EXTENDED`, `Total_server_memory` less \
         `Alloc_query_execution` and `Buffer_manager_cached_memory`.",
);
pub static COMPRESSION: Input<f64> = Input::real("compression", "Columnstore compression", 1.0)
    .range(1, 1000)
    .slider(1.0, 10.0)
    .help("For data that is given raw: usually 3 to 7 times.")
    .workload();
pub static DATABASES: Input<u64> = Input::count("databases", "Databases", 1)
    .range(1, 10_000)
    .slider(1, 100)
    .help("Each has this many partitions, with their logs.")
    .workload();

pub static UNLIMITED_STORAGE: Input<bool> =
    Input::switch("unlimited_storage", "Unlimited storage", false)
        .help("The columnstore lives in an object store, and a leaf's disk caches it.")
        .hardware();
pub static WORKING_SET: Input<f64> = Input::fraction("working_set", "Columnstore in use", 1.0)
    .help("The share that queries keep reading, which the blob cache should hold.")
    .workload();

pub static LICENCE: Input<Licence> = Licence::input("licence", "Licence", Licence::Current)
    .help("A unit is 8 cores, 64 GB and 1 TB of disk; in version 1, 8 cores and 32 GB.")
    .hardware();
pub static LICENSED_UNITS: Input<Option<u64>> = Input::count("licensed_units", "Licensed units", 4)
    .range(1, 1_000_000)
    .slider(1, 256)
    .help("The free licence has 4.")
    .hardware()
    .optional(NOT_GIVEN);

const fn data(key: &'static str, label: &'static str, most_gib: u64) -> Input<Bytes> {
    Input::size(key, label, Bytes::ZERO, Unit::GiB)
        .slider(Bytes::ZERO, Bytes::gib(most_gib))
        .growing_data()
}
