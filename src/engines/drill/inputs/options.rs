//! The options of Drill 1.22 that bear on sizing, with the defaults and ranges of `ExecConstants`
//! and `PlannerSettings`.

use super::option::{DrillOption, Legal, OptionSpec};
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, Member};

/// Declares each option once, for both scopes.
macro_rules! options {
    ($($name:ident: $type:ty = $key:literal, $legal:expr, $input:expr;)*) => {
        $(pub static $name: DrillOption<$type> = {
            let input: Input<$type> = $input;
            DrillOption::new($key, concat!("session.", $key), $legal, input.spec)
        };)*
        pub static ALL: &[&OptionSpec] = &[$(&$name.spec),*];
        pub static SESSION_MEMBERS: &[Member] = &[$(Member::Input(&$name.spec.session)),*];
    };
}

const INT: i64 = i32::MAX as i64;
const LONG: i64 = i64::MAX;

const fn count(label: &'static str, default: u64, slider_top: u64) -> Input<u64> {
    Input::count("", label, default).range(0, LONG).slider(1, slider_top)
}

const fn size(label: &'static str, default: Bytes, slider_top: Bytes) -> Input<Bytes> {
    Input::size("", label, default, Unit::MiB)
        .engine_unit(Unit::Byte)
        .slider(Bytes::mib(1), slider_top)
}

/// Takes more than 100%, so that `5` for 5% meets Drill's own refusal.
const fn share(label: &'static str, default: f64) -> Input<f64> {
    Input::fraction("", label, default).range(0, 100).slider(0.0, 1.0)
}

const fn switch(label: &'static str, default: bool) -> Input<bool> {
    Input::switch("", label, default)
}

options! {
    PERCENT: f64 = "planner.memory.percent_per_query", Legal::Between(0, 1),
        share("Query budget, as a share", 0.05)
        .help("Of direct memory. A query gets this or the fixed amount, whichever is more.");
    FIXED: Bytes = "planner.memory.max_query_memory_per_node", Legal::WithinDirectMemory,
        Input::size("", "Query budget, fixed", Bytes::gib(2), Unit::GiB).engine_unit(Unit::Byte)
        .slider(Bytes::mib(1), Bytes::gib(128))
        .help("Despite its name, the least that a query gets on a node.");
    FLOOR: Bytes = "planner.memory.min_memory_per_buffered_op", Legal::Between(1 << 20, LONG),
        size("Least memory for each operator", Bytes::mib(40), Bytes::gib(2))
        .help("The least that an operator instance gets, even past the query's budget.");

    MAX_PER_NODE: Option<i64> = "planner.width.max_per_node", Legal::Any,
        count("Threads on a node", 0, 128).range(-1, INT).slider(1, 128)
        .help("For each stage. Drill does not cap it at the cores.")
        .signed().special(0, 0, "automatic");
    LOAD_AVERAGE: f64 = "planner.cpu_load_average", Legal::Any,
        share("Share of cores", 0.7).range(-10_000, 10_000).slider(0.0, 1.0)
        .help("Gives the automatic number of threads on a node.");
    MAX_PER_QUERY: u64 = "planner.width.max_per_query", Legal::Between(1, INT),
        count("Threads in the cluster", 1000, 10_000).help("For each stage, over all nodes.");
    SLICE_TARGET: u64 = "planner.slice_target", Legal::Between(1, LONG),
        count("Rows for each thread", 100_000, 10_000_000)
        .help("A stage gets one thread for this many estimated rows.");

    QUEUES: bool = "exec.queue.enable", Legal::Any,
        switch("Queues", false).help("Queries wait for a slot, and the slots share the memory.");
    SMALL_SLOTS: u64 = "exec.queue.small", Legal::Between(1, 100_000),
        count("Small slots", 4, 1000).help("Small queries that run at once in the cluster.");
    LARGE_SLOTS: u64 = "exec.queue.large", Legal::Between(1, 10_000),
        count("Large slots", 2, 100).help("Large queries that run at once in the cluster.");
    THRESHOLD: u64 = "exec.queue.threshold", Legal::Between(1, LONG),
        count("Cost that makes a query large", 30_000_000, 10_000_000_000)
        .help("A query is large when its total cost reaches this.");
    MEMORY_RATIO: f64 = "exec.queue.memory_ratio", Legal::SystemOnly(1, 1000),
        Input::real("", "Large slot against small", 10.0).slider(1.0, 100.0)
        .help("A large query gets this many times a small one's memory.");
    RESERVE_RATIO: f64 = "exec.queue.memory_reserve_ratio", Legal::SystemOnly(0, 1),
        share("Kept out of the slots", 0.2).help("The share of direct memory that no slot gets.");
    TIMEOUT: u64 = "exec.queue.timeout_millis", Legal::Between(1, LONG),
        count("Longest wait (ms)", 300_000, 4_000_000).help("A query that waits longer fails.");

    HASH_AGGREGATE: bool = "planner.enable_hashagg", Legal::Any,
        switch("Hash aggregate", true).help("Off, each aggregate sorts its input.");
    STREAM_AGGREGATE: bool = "planner.enable_streamagg", Legal::Any,
        switch("Streaming aggregate", true).help("An aggregate without `GROUP BY` needs it.");
    MULTIPHASE: bool = "planner.enable_multiphase_agg", Legal::Any,
        switch("Two-phase aggregate", true).help("Off, a hash aggregate cannot spill.");
    HASH_JOIN: bool = "planner.enable_hashjoin", Legal::Any,
        switch("Hash join", true).help("Off, each join sorts both its sides.");
    MERGE_JOIN: bool = "planner.enable_mergejoin", Legal::Any,
        switch("Merge join", true).help("Takes over when hash joins are off.");
    NESTED_LOOP: bool = "planner.enable_nestedloopjoin", Legal::Any,
        switch("Nested loop join", true).help("The only join that needs no equality.");
    SCALAR_ONLY: bool = "planner.enable_nljoin_for_scalar_only", Legal::Any,
        switch("Nested loops for scalars only", true).help("On, one side must be a single row.");
    BROADCAST: bool = "planner.enable_broadcast_join", Legal::Any,
        switch("Broadcast join", true).help("Lets a join send its right side to every node.");
    BROADCAST_THRESHOLD: u64 = "planner.broadcast_threshold", Legal::Between(1, INT),
        count("Broadcast below these rows", 10_000_000, 1_000_000_000)
        .help("Only a right side with fewer estimated rows is broadcast.");
    BROADCAST_FACTOR: f64 = "planner.broadcast_factor", Legal::NotNegative,
        Input::real("", "Broadcast cost factor", 1.0).slider(0.0, 10.0)
        .help("Below 1, the planner chooses a broadcast sooner.");

    AGGREGATE_PARTITIONS: u64 = "exec.hashagg.num_partitions", Legal::Between(1, 128),
        count("Aggregate partitions", 32, 128).help("1 turns off spilling and the limit.");
    BATCHES_PER_PARTITION: u64 = "exec.hashagg.min_batches_per_partition", Legal::Between(1, 5),
        count("Batches in a partition", 2, 5).help("What each aggregate partition must have room for.");
    AGGREGATE_FALLBACK: bool = "drill.exec.hashagg.fallback.enabled", Legal::Any,
        switch("Aggregate fallback", false).help("With too little to spill, drop the limit rather than fail.");
    JOIN_PARTITIONS: u64 = "exec.hashjoin.num_partitions", Legal::Between(1, 128),
        count("Join partitions", 32, 128).help("1 turns off spilling and the limit.");
    JOIN_FALLBACK: bool = "drill.exec.hashjoin.fallback.enabled", Legal::Any,
        switch("Join fallback", false).help("With too little to spill, drop the limit rather than fail.");
    HASH_TABLE_SIZE: u64 = "exec.min_hash_table_size", Legal::Between(1, 1 << 30),
        count("Starting hash buckets", 65_536, 100_000_000)
        .help("4 bytes each, in every partition, inside the operator's limit.");

    BLOCK_SIZE: Bytes = "store.parquet.block-size", Legal::Between(1, INT),
        size("Parquet block", Bytes::mib(512), Bytes::gib(1))
        .help("What each thread of a `CREATE TABLE AS` holds before it writes.");

    PRODUCER_CONSUMER: bool = "planner.add_producer_consumer", Legal::Any,
        switch("Prefetching thread", false).help("Drill accepts it and never uses it.");
    PRODUCER_QUEUE: u64 = "planner.producer_consumer_queue_size", Legal::Any,
        count("Prefetched batches", 10, 100).help("Drill accepts it and never uses it.");
    ESTIMATION: bool = "planner.memory.enable_memory_estimation", Legal::Any,
        switch("Memory estimation", false).help("Its check compares MiB with bytes, so it hardly ever trips.");
    NON_BLOCKING: u64 = "planner.memory.non_blocking_operators_memory", Legal::PowerOfTwoUpTo(2048),
        count("Memory of other operators (MiB)", 64, 2048).help("Only the memory estimation reads it.");
}
