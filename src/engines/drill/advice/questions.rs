//! What admins usually ask the solver.

use crate::advice::Question;

pub static ALL: &[Question] = &[
    Question::least("What is the least direct memory for this workload?", "direct_memory"),
    Question::least("What is the least direct memory for 10 queries at once?", "direct_memory")
        .for_at_least("max_running", "10"),
    Question::most("How many queries can run at once?", "concurrency"),
    Question::most(
        "What is the largest share that leaves 20 queries their full budgets?",
        "planner.memory.percent_per_query",
    )
    .for_at_least("max_concurrent", "20"),
    Question::most(
        "What is the largest fixed amount that fits?",
        "planner.memory.max_query_memory_per_node",
    ),
    Question::most(
        "How many threads keep the operators within the budget?",
        "planner.width.max_per_node",
    )
    .for_at_most("overshoot", "100%"),
    Question::least("What is the least RAM for these settings?", "host_memory"),
];
