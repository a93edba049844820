//! The figures of the sheet.

use crate::quantity::Bytes;
use crate::text;
use crate::text::Text;

pub const OUT_OF_MEMORY: &str =
    "RESOURCE ERROR: One or more nodes ran out of memory while executing the query.";

crate::figures! {
    MEMORY_USE = "memory_use", "Direct memory in use",
        "What the running queries and Netty's pool will likely hold on a node at their peak.";
    MOST_MEMORY_USE = "most_memory_use", "Direct memory in use, at worst",
        "The same with wide rows and full operators, wherever those are not known.";
    QUERY_USE = "query_memory_use", "Used by one query",
        "The peaks of its fragments, summed on its busiest node.";
    MAX_RUNNING = "max_running", "Queries that safely run at once",
        "The queries of a class that leave a node room to spare at worst, beside the other classes.";
    NODE_WORKING_SET = "node_working_set", "A query's data on one node",
        "The busiest node's part of what the query sorts, groups or joins.";
    SPILL = "spill", "Spilled by a query on one node", "The part of that beyond the operators' limits.";
    NODES_WITHOUT_SPILL = "nodes_without_spill", "Nodes at which it stops spilling",
        "With the present limits and threads on each node.";
    SPILL_DISK_NEEDED = "spill_disk_needed", "Disk for spilling",
        "What the running queries may write to one node's disk together.";
    QUERY_MEMORY = "query_memory", "Budget of a query", "One query's budget on each node.";
    OPERATOR_MEMORY = "operator_memory", "Limit of an operator",
        "The limit of one hash operator instance.";
    WIDTH_PER_NODE = "width_per_node", "Threads on a node",
        "The most threads that one stage gets on a node.";
    MAX_CONCURRENT = "max_concurrent", "Budgets that fit at once",
        "The queries of a class whose full budgets fit beside the other classes; with queues on, the slots.";
    WIDTH_PER_QUERY = "width_per_query", "Threads in the cluster",
        "The most threads that one stage gets on all nodes.";
    STAGE_WIDTH = "width", "Threads", "The threads that a stage gets on all nodes.";
    QUEUE = "queue", "Queue", "The queue that the query's cost selects.";
    BUFFERED = "buffered_operators", "Operators that share the budget",
        "Sorts, hash aggregates, hash joins and set operations, after the planner's switches.";
    INSTANCES = "buffered_instances", "Operators running on a node",
        "One for each operator and thread, on the busiest node.";
    SORT_MEMORY = "sort_memory", "Limit of a sort", "The limit of one sort instance.";
    AGGREGATE_MEMORY = "hash_aggregate_memory", "Limit of a hash aggregate",
        "The limit that one instance starts with.";
    JOIN_MEMORY = "hash_join_memory", "Limit of a hash join",
        "The limit that one instance starts with.";
    SET_OPERATION_MEMORY = "set_operation_memory", "Limit of a set operation",
        "The limit of one `EXCEPT` or `INTERSECT` instance.";
    WORST_CASE = "worst_case_memory", "All limits of a query",
        "The sum of one query's operator shares on a node, with both floors.";
    OVERSHOOT = "overshoot", "Limits against the budget",
        "Above 100%, the floors promise more than the budget.";
    HASH_TABLES = "hash_table_memory", "Empty hash tables",
        "What one hash operator instance spends before its first row.";
    BROADCAST = "broadcast_allowed", "Join may be broadcast",
        "Whether the planner weighs a broadcast of the right side at all.";
    BROADCAST_ROWS = "broadcast_rows", "Rows charged for a broadcast",
        "What the planner weighs against partitioning both sides.";
    MANAGED = "managed_memory", "Memory for budgets",
        "The direct memory that all budgets on a node may add up to.";
    DEMAND = "memory_demand", "Budgets of all queries",
        "What the running queries of all classes are allowed on a node.";
    PERCENT_FOR_TARGET = "percent_for_target", "Documented share for each query",
        "The share of direct memory that lets all queries run at once.";
    SMALL_QUERY = "small_query_memory", "Budget of a small query",
        "The budget of a small slot, with queues on.";
    LARGE_QUERY = "large_query_memory", "Budget of a large query",
        "The budget of a large slot, with queues on.";
    DIRECT = "direct_memory", "Direct memory", "The JVM's `MaxDirectMemorySize`.";
    HEAP = "heap", "Heap", "The JVM's `-Xmx`.";
    CODE_CACHE = "code_cache", "Code cache", "The JVM's `ReservedCodeCacheSize`.";
    PROCESS = "process_memory", "Memory of a Drillbit",
        "Heap, direct memory and code cache together.";
}

pub fn counted(count: u64, plural: &'static str) -> Text {
    text!("{} {}", count, &plural[..plural.len() - usize::from(count == 1)])
}

/// An estimate, in whole bytes.
pub fn size(bytes: f64) -> Bytes {
    Bytes(bytes as u128)
}
