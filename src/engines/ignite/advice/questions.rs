//! The usual questions for the solver.

use crate::advice::Question;

pub static QUESTIONS: &[Question] = &[
    Question::least("What is the least query quota for these rows?", "queryMemoryQuota"),
    Question::least("What query quota lets 5 million rows through?", "queryMemoryQuota")
        .for_at_least("operator.1.max_rows", "5,000,000"),
    Question::least("What is the least global quota for 20 queries at once?", "globalMemoryQuota")
        .for_at_least("max_concurrent", "20"),
    Question::most("How many rows can these queries take?", "operator.1.rows"),
    Question::most("How many queries can run at once?", "concurrency"),
    Question::least("What is the smallest host for this node?", "host_memory"),
    Question::most("How many rows can the first table hold?", "table.1.rows"),
    Question::least("How few nodes hold this data?", "nodes"),
];
