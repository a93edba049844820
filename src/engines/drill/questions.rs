//! What admins usually ask the solver.

use crate::advice::{Goal, Question};

const fn least(title: &'static str, vary: &'static str, goal: Goal<&'static str>) -> Question {
    Question { title, vary, most: false, goal }
}

const fn most(title: &'static str, vary: &'static str, goal: Goal<&'static str>) -> Question {
    Question { title, vary, most: true, goal }
}

pub static ALL: &[Question] = &[
    least("What is the least direct memory for this workload?", "direct_memory", Goal::Fits),
    least(
        "What is the least direct memory for 10 queries at once?",
        "direct_memory",
        Goal::AtLeast("max_concurrent", "10"),
    ),
    most("How many queries can run at once?", "concurrency", Goal::Fits),
    most(
        "What is the largest share that lets 20 queries run at once?",
        "planner.memory.percent_per_query",
        Goal::AtLeast("max_concurrent", "20"),
    ),
    most(
        "What is the largest fixed amount that fits?",
        "planner.memory.max_query_memory_per_node",
        Goal::Fits,
    ),
    most(
        "How many threads keep the floors within the budget?",
        "planner.width.max_per_node",
        Goal::AtMost("overshoot", "100%"),
    ),
    least("What is the least RAM for these settings?", "host_memory", Goal::Fits),
];
