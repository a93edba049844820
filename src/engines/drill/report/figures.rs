//! The figures of the sheet.

use crate::text;
use crate::text::Text;

crate::figures! {
    QUERY_MEMORY = "query_memory", "Memory of a query", "One query's budget on each node.";
    OPERATOR_MEMORY = "operator_memory", "Memory of an operator",
        "The limit of one hash operator instance.";
    WIDTH_PER_NODE = "width_per_node", "Threads on a node",
        "The most threads that one stage gets on a node.";
    MAX_CONCURRENT = "max_concurrent", "Queries that fit at once",
        "The queries of a class that fit beside the other classes; with queues on, the slots.";
    WIDTH_PER_QUERY = "width_per_query", "Threads in the cluster",
        "The most threads that one stage gets on all nodes.";
    STAGE_WIDTH = "width", "Threads", "The threads that a stage gets on all nodes.";
    QUEUE = "queue", "Queue", "The queue that the query's cost selects.";
    BUFFERED = "buffered_operators", "Operators that share the budget",
        "Sorts, hash aggregates, hash joins and set operations, after the planner's switches.";
    INSTANCES = "buffered_instances", "Operator instances on a node",
        "One for each operator and thread, on the busiest node.";
    SORT_MEMORY = "sort_memory", "Limit of a sort", "The limit of one sort instance.";
    AGGREGATE_MEMORY = "hash_aggregate_memory", "Limit of a hash aggregate",
        "The limit that one instance starts with.";
    JOIN_MEMORY = "hash_join_memory", "Limit of a hash join",
        "The limit that one instance starts with.";
    SET_OPERATION_MEMORY = "set_operation_memory", "Limit of a set operation",
        "The limit of one `EXCEPT` or `INTERSECT` instance.";
    WORST_CASE = "worst_case_memory", "Worst case of a query",
        "The sum of one query's operator shares on a node, with both floors.";
    OVERSHOOT = "overshoot", "Worst case against budget",
        "Above 100%, the floors promise more than the budget.";
    HASH_TABLES = "hash_table_memory", "Empty hash tables",
        "What one hash operator instance spends before its first row.";
    BROADCAST = "broadcast_allowed", "Join may be broadcast",
        "Whether the planner weighs a broadcast of the right side at all.";
    BROADCAST_ROWS = "broadcast_rows", "Rows charged for a broadcast",
        "What the planner weighs against partitioning both sides.";
    MANAGED = "managed_memory", "Memory for budgets",
        "The direct memory that all budgets on a node may add up to.";
    DEMAND = "memory_demand", "Memory of all queries",
        "What the running queries of all classes may take on a node.";
    PERCENT_FOR_TARGET = "percent_for_target", "Share for the target",
        "The share of direct memory that lets all queries run at once.";
    SMALL_QUERY = "small_query_memory", "Memory of a small query",
        "The budget of a small slot, with queues on.";
    LARGE_QUERY = "large_query_memory", "Memory of a large query",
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
