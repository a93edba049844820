//! The inputs that are not Drill options.

pub mod cap;
pub mod form;
pub mod option;
pub mod options;

use std::rc::Rc;

use self::cap::Cap;
use crate::engines::drill::rules::process::{DEFAULT_CODE_CACHE, DEFAULT_DIRECT, DEFAULT_HEAP};
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, NOT_GIVEN};

pub static NODES: Input<u64> = Input::count("nodes", "Nodes", 1)
    .range(1, 10_000)
    .slider(1, 200)
    .help("Drillbits in the cluster.")
    .measure("`SELECT COUNT(*) FROM sys.drillbits`")
    .hardware();
pub static CORES: Input<u64> = Input::count("cores", "Cores", 4)
    .range(1, 4096)
    .slider(1, 256)
    .help("Logical CPUs that a Drillbit's JVM sees. In a pod, they may be the host's.")
    .measure("`jcmd PID VM.info | grep 'initial active'`")
    .hardware();
pub static HOST_MEMORY: Input<Option<Bytes>> =
    node_size("host_memory", "RAM", Bytes::gib(64), 2048)
        .help("Of one host, or a pod's memory limit.")
        .measure("`grep MemTotal /proc/meminfo`")
        .hardware()
        .optional(NOT_GIVEN);

pub static DIRECT: Input<Option<Bytes>> =
    node_size("direct_memory", "Direct memory", DEFAULT_DIRECT, 1024)
        .alias("DRILL_MAX_DIRECT_MEMORY")
        .help("`DRILL_MAX_DIRECT_MEMORY`, where queries keep their rows.")
        .measure("`SELECT direct_max FROM sys.memory`")
        .auto();
pub static HEAP: Input<Option<Bytes>> = node_size("DRILL_HEAP", "Heap", DEFAULT_HEAP, 64)
    .alias("heap")
    .help("For planning and file metadata.")
    .measure("`jcmd PID VM.flags`")
    .auto();
pub static CODE_CACHE: Input<Option<Bytes>> =
    Input::size("DRILLBIT_CODE_CACHE_SIZE", "Code cache", DEFAULT_CODE_CACHE, Unit::MiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::mib(128), Bytes::gib(2))
        .alias("code_cache")
        .help("For the code that Drill generates.")
        .auto();
pub static PROCESS_CAP: Input<Rc<str>> =
    Input::text("DRILLBIT_MAX_PROC_MEM", "Process cap", "", Cap::check)
        .help("Such as `32G` or `75%`. The start script splits it among the sizes left on auto.");
pub static ALLOCATOR_CAP: Input<Bytes> =
    boot_size("drill.memory.top.max", "Allocator cap", Bytes(1_000_000_000_000))
        .help("In `drill-override.conf`. No query's budget is larger.");
pub static QUEUE_MEMORY: Input<Option<Bytes>> =
    boot_size("drill.exec.rm.memory_per_node", "Memory for queues", Bytes::ZERO)
        .help("In `drill-override.conf`. Lowers what the slots share.")
        .special(0, 0, "all direct memory");

pub static UNMANAGED_SHARE: Input<f64> = Input::fraction("unmanaged_share", "Unmanaged share", 0.5)
    .help(
        "Direct memory to keep for scans and exchanges, which have no budget. Drill's default \
         assumes half.",
    )
    .workload();

pub static CONCURRENCY: Input<u64> = Input::count("concurrency", "Queries at once", 1)
    .range(0, 1_000_000)
    .slider(1, 500)
    .help("At the busiest time.")
    .measure("Count the running queries under Profiles in the web console.")
    .workload();
pub static SORTS: Input<u64> =
    operators("sorts", "Sorts").help("`Sort` lines in the plan; `TopN` does not count.");
pub static HASH_AGGREGATES: Input<u64> = operators("hash_aggregates", "Hash aggregates")
    .help("`HashAgg` lines in the plan: usually two for each `GROUP BY`.");
pub static HASH_JOINS: Input<u64> =
    operators("hash_joins", "Hash joins").help("`HashJoin` lines in the plan.");
pub static SET_OPERATIONS: Input<u64> =
    operators("set_operations", "Set operations").help("`EXCEPT` and `INTERSECT`.");
pub static ONE_PHASE: Input<u64> = operators("one_phase_aggregates", "Aggregates with one phase")
    .help("Among the hash aggregates. An odd one out always counts as one.");
pub static COST: Input<Option<u64>> = Input::count("total_cost", "Total cost", 5_000_000)
    .range(0, i64::MAX)
    .slider(1000, 10_000_000_000)
    .alias("cost")
    .help("Selects the queue.")
    .measure("`totalCost` in the query's profile")
    .workload()
    .optional(NOT_GIVEN);
pub static INSTANCES: Input<Option<u64>> =
    Input::count("buffered_instances", "Instances on the busiest node", 10)
        .range(1, 1_000_000)
        .slider(1, 1000)
        .help("With queues on, the budget is divided by this.")
        .workload()
        .auto();
pub static ROW_WIDTH: Input<Bytes> =
    Input::size("row_width", "Aggregated row", Bytes(50), Unit::Byte)
        .slider(Bytes(8), Bytes(2048))
        .help("Keys and values of one group.")
        .workload();
pub static RIGHT_ROWS: Input<Option<u64>> = rows("join_right_rows", "Rows on a join's right side")
    .help("The planner's estimate, which decides whether it may broadcast.")
    .optional(NOT_GIVEN);
pub static FULL_JOIN: Input<bool> = Input::switch("full_join", "Has a full join", false)
    .help("Only a hash join can run it.")
    .workload();
pub static INEQUALITY_JOIN: Input<bool> =
    Input::switch("inequality_join", "Has a join without equality", false)
        .help("Only a nested loop can run it.")
        .workload();
pub static UNGROUPED_AGGREGATE: Input<bool> =
    Input::switch("ungrouped_aggregate", "Has an aggregate without GROUP BY", false)
        .help("Only a streaming aggregate can run it.")
        .workload();

pub static OPERATOR_NEED: Input<Option<Bytes>> = observed("operator_need", "An operator needs")
    .help("Advice never gives an operator instance less.")
    .optional(NOT_GIVEN);
pub static FAILED_LIMIT: Input<Option<Bytes>> = observed("failed_limit", "Ran out of memory at")
    .help("The number after `memory limit` in Drill's error.")
    .optional(NOT_GIVEN);
pub static SORT_PEAK: Input<Option<Bytes>> = peak("observed_sort_peak", "Peak of a sort");
pub static AGGREGATE_PEAK: Input<Option<Bytes>> =
    peak("observed_hash_aggregate_peak", "Peak of a hash aggregate");
pub static JOIN_PEAK: Input<Option<Bytes>> = peak("observed_hash_join_peak", "Peak of a hash join");
pub static SPILLED: Input<Option<Bytes>> = observed("observed_spill", "Spilled to disk")
    .help("By all operators of one query, from its profile.")
    .optional(NOT_GIVEN);

pub static STAGE_ROWS: Input<Option<u64>> = rows("rows", "Rows")
    .alias("max_rows")
    .help("The largest estimate among the stage's operators.")
    .optional(NOT_GIVEN);
pub static SPLITS: Input<Option<u64>> = Input::count("splits", "Scan splits", 60)
    .range(1, i32::MAX as i64)
    .slider(1, 10_000)
    .alias("max_width")
    .help("Row groups or files that the stage scans; 1 for the root stage.")
    .workload()
    .optional("no limit");
pub static MIN_WIDTH: Input<u64> = Input::count("min_width", "Least threads", 1)
    .range(1, 1_000_000)
    .slider(1, 100)
    .help("The stage above a mux exchange has one on each sending node.")
    .workload();

const fn node_size(
    key: &'static str,
    label: &'static str,
    usual: Bytes,
    top_gib: u64,
) -> Input<Bytes> {
    Input::size(key, label, usual, Unit::GiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::gib(1), Bytes::gib(top_gib))
}

const fn boot_size(key: &'static str, label: &'static str, default: Bytes) -> Input<Bytes> {
    node_size(key, label, default, 2048).engine_unit(Unit::Byte)
}

const fn operators(key: &'static str, label: &'static str) -> Input<u64> {
    Input::count(key, label, 0)
        .range(0, 1000)
        .slider(0, 20)
        .measure("`EXPLAIN PLAN FOR` the query")
        .workload()
}

const fn rows(key: &'static str, label: &'static str) -> Input<u64> {
    Input::count(key, label, 1_000_000)
        .slider(1, 10_000_000_000)
        .measure("`rowcount` in `EXPLAIN PLAN INCLUDING ALL ATTRIBUTES FOR` the query")
        .workload()
}

const fn observed(key: &'static str, label: &'static str) -> Input<Bytes> {
    Input::size(key, label, Bytes::mib(64), Unit::MiB)
        .slider(Bytes::mib(1), Bytes::gib(16))
        .workload()
}

const fn peak(key: &'static str, label: &'static str) -> Input<Option<Bytes>> {
    observed(key, label)
        .help("The largest of any one instance, from a profile.")
        .optional(NOT_GIVEN)
}
