//! Engine variables, under their own names and with their own defaults.

use super::cluster::MOST_NODES;
use super::pool;
use crate::engines::singlestore::rules::pools::{CpuMode, MOST_POOLS};
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, InputSpec, NOT_GIVEN};

const MOST: i64 = 1_000_000_000;
pub const DEFAULT_CONNECTIONS: u64 = 10_000;
pub const DEFAULT_THREADS: u64 = 8192;
pub const DEFAULT_AGGREGATOR_THREADS: u64 = 192;
const AGGREGATOR_PREFIX: &str = "aggregator.";

pub static ENABLED: Input<bool> = Input::switch("workload_management", "Workload management", true)
    .help("When off, no query waits for a leaf's connections, threads or memory.");
pub static MAX_CONNECTIONS: Input<u64> = Input::count(
    "workload_management_max_connections_per_leaf",
    "Connections per leaf",
    DEFAULT_CONNECTIONS,
)
.range(1, MOST)
.slider(1000, 100_000)
.help("What queued queries from all aggregators may open on one leaf.");
pub static MAX_THREADS: Input<u64> = Input::count(
    "workload_management_max_threads_per_leaf",
    "Threads per leaf for queries",
    DEFAULT_THREADS,
)
.range(1, MOST)
.slider(100, DEFAULT_THREADS)
.help("What queued queries from all aggregators may start on one leaf.");
pub static CONNECTION_THREADS: Input<Option<u64>> =
    Input::count("max_connection_threads", "Threads a leaf allows", DEFAULT_THREADS)
        .range(1, MOST)
        .slider(100, DEFAULT_THREADS)
        .help("As set on the leaves. The threads for queries should equal it.")
        .optional(NOT_GIVEN);
pub static AGGREGATOR_THREADS: Input<u64> = Input::count(
    "aggregator.max_connection_threads",
    "Queries an aggregator takes",
    DEFAULT_AGGREGATOR_THREADS,
)
.range(1, MOST)
.slider(16, DEFAULT_THREADS)
.help("Its `max_connection_threads`. Further queries wait, however small.");
pub static EXPECTED_AGGREGATORS: Input<Option<u64>> =
    Input::count("workload_management_expected_aggregators", "Expected aggregators", 2)
        .range(1, MOST_NODES)
        .slider(1, 32)
        .help("Aggregators that run heavy queries. Leave out the master if clients avoid it.")
        .special(0, 0, "all of them")
        .special_by_default();
pub static MEMORY_THRESHOLD: Input<f64> =
    Input::fraction("workload_management_memory_queue_threshold", "Memory that never waits", 0.01)
        .help("A query that needs more than this share of a leaf's memory can be queued.");
pub static QUEUE_DEPTH: Input<u64> =
    Input::count("workload_management_max_queue_depth", "Queue depth", 100)
        .range(0, MOST)
        .slider(1, 10_000)
        .help("Queries that may wait in one queue; any more fail.");
pub static QUEUE_TIMEOUT: Input<u64> =
    Input::count("workload_management_queue_timeout", "Queue timeout in seconds", 3600)
        .counted_in("s")
        .range(0, MOST)
        .slider(10, 100_000)
        .help("A query that waits longer fails.");
pub static WARNING_RATIO: Input<f64> =
    Input::real("workload_management_queue_time_warning_ratio", "Wait that draws a warning", 0.5)
        .slider(0.0, 10.0)
        .help("As a multiple of the query's run time.");

pub static MAXIMUM_MEMORY: Input<Option<Bytes>> =
    ceiling("maximum_memory", "Memory limit of a leaf")
        .help("By default 90% of RAM, or all but 10 GiB if that is more.")
        .measure("`SELECT @@maximum_memory` on a leaf; an aggregator has its own.")
        .auto();
pub static MAXIMUM_TABLE_MEMORY: Input<Option<Bytes>> =
    ceiling("maximum_table_memory", "Table memory limit")
        .help("Writes fail once tables reach it. By default 90% of `maximum_memory`.")
        .measure("`SELECT @@maximum_table_memory` on a leaf.")
        .auto();
pub static AGGREGATOR_MAXIMUM_MEMORY: Input<Option<Bytes>> =
    ceiling("aggregator.maximum_memory", "Memory limit of an aggregator")
        .help("For one that shares a leaf's host. Taken to be the same as the leaf's.")
        .auto();
pub static CACHE_SIZE: Input<Option<Bytes>> = ceiling("maximum_blob_cache_size_mb", "Blob cache")
    .help("On each leaf's disk. By default 80% of it.")
    .auto();
pub static CACHE_SHARE: Input<Option<f64>> =
    Input::fraction("maximum_blob_cache_size_percent", "Blob cache, as a share of the disk", 0.5)
        .help("It overwrites the size when it is set, and at each restart.")
        .optional("not set");
pub static SPILLING: Input<bool> = Input::switch("enable_spilling", "Spill to disk", true)
    .help("Lets a large GROUP BY spill once the node uses 75% of its memory.");

pub static CPU_MODE: Input<CpuMode> =
    CpuMode::input("resource_governor_cpu_limit_mode", "CPU limit mode", CpuMode::Soft).help(
        "Which of a pool's CPU limits is in force. Only a soft one lets it borrow idle cores.",
    );
pub static STATISTICS: Input<bool> =
    Input::switch("enable_background_statistics_collection", "Background statistics", true)
        .help("In HARD mode, collecting them reserves 5% of the CPU.");
pub static MAX_POOLS: Input<u64> = Input::count("max_user_rg_pools", "Most pools", 10)
    .range(0, 1000)
    .slider(10, MOST_POOLS)
    .help("Up to 50 from SingleStore 9.1; before that, always 10.");

/// Set once, on the master aggregator.
pub static OF_CLUSTER: &[&InputSpec] = &[
    &ENABLED.spec,
    &MAX_CONNECTIONS.spec,
    &MAX_THREADS.spec,
    &EXPECTED_AGGREGATORS.spec,
    &MEMORY_THRESHOLD.spec,
    &QUEUE_DEPTH.spec,
    &QUEUE_TIMEOUT.spec,
    &WARNING_RATIO.spec,
    &SPILLING.spec,
    &STATISTICS.spec,
    &CPU_MODE.spec,
    &MAX_POOLS.spec,
];
/// Set on every leaf. The two memory limits come first.
static OF_LEAF: &[&InputSpec] = &[
    &MAXIMUM_MEMORY.spec,
    &MAXIMUM_TABLE_MEMORY.spec,
    &CONNECTION_THREADS.spec,
    &CACHE_SHARE.spec,
    &CACHE_SIZE.spec,
];
/// Set on every aggregator.
static OF_AGGREGATOR: &[&InputSpec] = &[&AGGREGATOR_MAXIMUM_MEMORY.spec, &AGGREGATOR_THREADS.spec];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Node {
    Leaf,
    Aggregator,
}

impl Node {
    pub const ALL: [Self; 2] = [Self::Leaf, Self::Aggregator];

    pub fn variables(self) -> &'static [&'static InputSpec] {
        match self {
            Self::Leaf => OF_LEAF,
            Self::Aggregator => OF_AGGREGATOR,
        }
    }

    /// The comment that starts an export, by which it is read back as this node's.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Leaf => "On every leaf.",
            Self::Aggregator => "On every aggregator.",
        }
    }
}

/// What the engine calls a variable.
pub fn name_of(input: &InputSpec) -> &'static str {
    if *input == pool::DEFAULT.spec {
        return pool::RESOURCE_POOL.spec.key;
    }
    input.key.strip_prefix(AGGREGATOR_PREFIX).unwrap_or(input.key)
}

const fn ceiling(key: &'static str, label: &'static str) -> Input<Bytes> {
    Input::size(key, label, Bytes::gib(56), Unit::GiB)
        .engine_unit(Unit::MiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::gib(2), Bytes::gib(2048))
}
