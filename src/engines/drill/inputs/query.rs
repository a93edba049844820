//! A class of queries: how many run, their plan, their data, and what a profile saw of them.

use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, NOT_GIVEN};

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
/// The inputs that count a plan's operators.
pub static COUNTS: [&Input<u64>; 5] =
    [&SORTS, &HASH_AGGREGATES, &HASH_JOINS, &SET_OPERATIONS, &ONE_PHASE];

pub static COST: Input<Option<u64>> = Input::count("total_cost", "Planner's total cost", 5_000_000)
    .range(0, i64::MAX)
    .slider(1000, 10_000_000_000)
    .alias("cost")
    .help("Selects the queue.")
    .measure("`totalCost` in the query's profile")
    .growing_data()
    .optional(NOT_GIVEN);
pub static INSTANCES: Input<Option<u64>> =
    Input::count("buffered_instances", "Operators running on the busiest node", 10)
        .range(1, 1_000_000)
        .slider(1, 1000)
        .help("With queues on, the budget is divided by this.")
        .workload()
        .auto();
pub static ROW_WIDTH: Input<Bytes> =
    Input::size("row_width", "Size of a row", Bytes(50), Unit::Byte)
        .slider(Bytes(8), Bytes(2048))
        .help("The columns that the query reads, uncompressed. A profile makes it needless.")
        .workload();
pub static WRITES: Input<bool> = Input::switch("writes", "Writes Parquet", false)
    .alias("ctas")
    .help("`CREATE TABLE AS`. Each thread holds a block before it writes.")
    .workload();
pub static WORKING_SET: Input<Option<Bytes>> =
    Input::size("working_set", "Data sorted, grouped or joined", Bytes::gib(10), Unit::GiB)
        .slider(Bytes::mib(64), Bytes::gib(16_384))
        .help("What one query's operators would hold on all nodes together if none spilled.")
        .measure("Paste the query's profile.")
        .growing_data()
        .optional(NOT_GIVEN);
pub static ALLOWED_SPILL: Input<f64> =
    Input::fraction("allowed_spill", "Share that may spill", 0.0)
        .help("A plan buys the memory for all the rest of that data.")
        .workload();
pub static THREADS: Input<Option<u64>> = Input::count("threads", "Threads wanted", 100)
    .range(1, 1_000_000)
    .slider(1, 2000)
    .help("For one stage of a query, on all nodes together. Advice never narrows it further.")
    .workload()
    .optional("any");
pub static RIGHT_ROWS: Input<Option<u64>> = rows("join_right_rows", "Rows on a join's right side")
    .help("The planner's estimate, which decides whether it may broadcast.")
    .optional(NOT_GIVEN);
pub static FULL_JOIN: Input<bool> = Input::switch("full_join", "Has a full join", false)
    .help("Only a hash join can run it.")
    .workload();
pub static RIGHT_JOIN: Input<bool> = Input::switch("right_join", "Has a right join", false)
    .help("A nested loop cannot run it.")
    .workload();
pub static INEQUALITY_JOIN: Input<bool> =
    Input::switch("inequality_join", "Has a join without equality", false)
        .help("Only a nested loop can run it.")
        .workload();
pub static UNGROUPED_AGGREGATE: Input<bool> =
    Input::switch("ungrouped_aggregate", "Has an aggregate without GROUP BY", false)
        .help("Only a streaming aggregate can run it.")
        .workload();

pub static QUERY_PEAK: Input<Option<Bytes>> = observed("observed_query_memory", "Peak of a query")
    .slider(Bytes::mib(16), Bytes::gib(256))
    .help("Its fragments' peaks, summed on its busiest node.")
    .measure("Paste the profile of a query that finished.")
    .optional(NOT_GIVEN);
pub static OPERATORS_PEAK: Input<Option<Bytes>> =
    observed("observed_operator_memory", "Of that, in sorts and hash operators")
        .help("This part follows the limits, and the rest follows the threads.")
        .optional(NOT_GIVEN);
/// A setting, so that advice which narrows a query can keep its peak tied to the threads it had.
pub static OBSERVED_THREADS: Input<Option<u64>> =
    Input::count("observed_threads", "Threads at that peak", 10)
        .range(1, 1_000_000_000)
        .slider(1, 1000)
        .help("Of all stages, on the busiest node. The peak is scaled from this many.")
        .optional("as now");
pub static OPERATOR_NEED: Input<Option<Bytes>> =
    observed("operator_need", "Least memory for an operator")
        .help("Advice never gives an operator instance less.")
        .optional(NOT_GIVEN);
pub static FAILED_LIMIT: Input<Option<Bytes>> =
    observed("failed_limit", "Limit at which an operator failed")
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
pub static SPLITS: Input<Option<u64>> = Input::count("splits", "Files or row groups", 60)
    .range(1, i32::MAX as i64)
    .slider(1, 10_000)
    .alias("max_width")
    .help("Row groups or files that the stage scans; 1 for the root stage.")
    .workload()
    .optional("no limit");
pub static WORKING_SHARE: Input<Option<f64>> =
    Input::fraction("working_share", "Share of the query's data", 0.5)
        .help("What this stage sorts, groups or joins. Otherwise each operator has an equal part.")
        .workload()
        .auto();
pub static MIN_WIDTH: Input<u64> = Input::count("min_width", "Fewest threads", 1)
    .range(1, 1_000_000)
    .slider(1, 100)
    .help("The stage above a mux exchange has one on each sending node.")
    .workload();

const fn operators(key: &'static str, label: &'static str) -> Input<u64> {
    Input::count(key, label, 0)
        .range(0, 1000)
        .slider(0, 20)
        .measure("Paste the query's profile, or `EXPLAIN PLAN INCLUDING ALL ATTRIBUTES FOR` it.")
        .workload()
}

const fn rows(key: &'static str, label: &'static str) -> Input<u64> {
    Input::count(key, label, 1_000_000)
        .slider(1, 10_000_000_000)
        .measure("`rowcount` in `EXPLAIN PLAN INCLUDING ALL ATTRIBUTES FOR` the query")
        .growing_data()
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
