//! The heap, its layout and the two quotas.

use super::cluster::{HOST_MEMORY, JAVA};
use crate::jvm::memory::Heap;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, Item};

pub static HEAP: Input<Bytes> = Input::size("heap", "Heap", Bytes::gib(1), Unit::GiB)
    .engine_unit(Unit::Byte)
    .at_least(Bytes::mib(2))
    .slider(Bytes::mib(512), Bytes::gib(128))
    .help("`-Xmx` of each node. From 32 GiB, references take 8 bytes and every row grows.")
    .measure(
        "`jcmd org.apache.ignite.startup.cmdline.CommandLineStartup VM.flags` shows `MaxHeapSize`.",
    )
    .follows(|top| heap_by_share(top).map(Bytes::as_f64));
pub static HEAP_SHARE: Input<Option<f64>> =
    Input::fraction("heap_share", "Heap as a share of RAM", 0.25)
        .help("`MaxRAMPercentage`, which gives the heap where `-Xmx` does not.")
        .optional("not set");
pub static QUERY_QUOTA: Input<Option<Bytes>> = quota(
    "queryMemoryQuota",
    "Query quota",
    "What one query may reserve on one node. Beyond it the query is cancelled; nothing spills.",
);
pub static GLOBAL_QUOTA: Input<Option<Bytes>> = quota(
    "globalMemoryQuota",
    "Global quota",
    "What all queries may reserve on one node. The query that asks for more is cancelled; nothing \
     queues.",
);

pub fn heap_by_share(top: Item<'_>) -> Option<Bytes> {
    let share = Some(top.get(&HEAP_SHARE)?);
    let compressed = top.get(&COMPRESSED_OOPS);
    let heap = Heap { java: top.get(&JAVA), share, compressed, ..Heap::default() };
    Some(heap.within(top.get(&HOST_MEMORY)?).max(Bytes::mib(2)))
}

const fn quota(key: &'static str, label: &'static str, help: &'static str) -> Input<Option<Bytes>> {
    Input::size(key, label, Bytes::ZERO, Unit::GiB)
        .engine_unit(Unit::Byte)
        .slider(Bytes::kib(256), Bytes::gib(64))
        .help(help)
        .special(i64::MIN, 0, "no limit")
}

pub static CALCITE_DEFAULT: Input<bool> =
    Input::switch("calcite_default", "Make Calcite the default engine", false)
        .help("Only then do the exported settings choose the node's SQL engine.");

pub static HEAP_RESERVE: Input<Option<Bytes>> =
    Input::size("heap_reserve", "Heap for everything else", Bytes::gib(1), Unit::GiB)
        .slider(Bytes::mib(256), Bytes::gib(32))
        .help(
            "What the node needs beside the rows of queries. Auto is a quarter of the heap, and \
             at least 256 MiB or half of a small one.",
        )
        .measure(
            "The heap in use after a full collection while no query runs, and as much again for \
             the collector.",
        )
        .workload()
        .auto();
pub static COMPRESSED_OOPS: Input<Option<bool>> =
    Input::switch("compressed_oops", "Compressed references", true)
        .help(
            "`UseCompressedOops`. Auto is on below 32 GiB of heap; on above it implies a wider \
             alignment.",
        )
        .auto();
pub static COMPACT_HEADERS: Input<bool> =
    Input::switch("compact_headers", "Compact object headers", false)
        .help("`UseCompactObjectHeaders`, from Java 25, takes 4 bytes off every object.");
pub static OBJECT_ALIGNMENT: Input<Option<u64>> =
    Input::count("object_alignment", "Object alignment", 8)
        .range(8, 256)
        .help(
            "`ObjectAlignmentInBytes`, a power of two. 16 keeps references compressed below 64 \
             GiB.",
        )
        .auto();
pub static ZGC: Input<bool> = Input::switch("zgc", "Z garbage collector", false)
    .help("`UseZGC` never compresses references.");
