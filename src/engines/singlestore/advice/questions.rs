//! The usual questions for the solver.

use crate::advice::Question;

pub static ALL: &[Question] = &[
    Question::least(
        "What is the least connection limit for 50 queries at once?",
        "workload_management_max_connections_per_leaf",
    )
    .for_at_least("queries_in_cluster", "50"),
    Question::most("How many queries can run before one waits?", "concurrency")
        .for_at_most("queries_waiting", "0"),
    Question::most("How many reshuffles can the plan have and still fit?", "reshuffles"),
    Question::most("How many partitions can the database have and still fit?", "partitions"),
    Question::least("What is the least RAM that leaves 32 GiB for queries?", "host_memory")
        .for_at_least("available_query_memory", "32G"),
    Question::least("How few leaves hold the data?", "leaves"),
    Question::most("How much rowstore data fits?", "rowstore_data"),
];
