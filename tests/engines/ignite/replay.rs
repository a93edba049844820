//! Answers recorded from the real engine, replayed without Java.

use headroom::engines::ignite::SHEET;

use crate::recorded;
use crate::support::basis::assert_engine_marks_are_earned;
use crate::vector::compare_all;

/// Each is plain arithmetic on the inputs and on the figures beside it.
const ARITHMETIC: &[(&str, &[&str])] = &[
    ("row_charge", &["row_size", "hash_overhead", "reference_size"]),
    ("charged_rows", &["max_rows"]),
    ("memory", &["row_size", "max_rows", "query_memory"]),
    ("total_memory", &["query_memory"]),
    ("usable_query_quota", &["max_rows"]),
    ("usable_global_quota", &["max_rows"]),
    ("max_concurrent", &["query_memory", "max_open_queries"]),
];

fn replay() {
    let counts = compare_all(&recorded(include_str!("recorded/quotas.jsonl")));
    assert_eq!(counts.values().sum::<usize>(), 380, "{counts:#?}");
    assert_eq!(counts["cancel_point within the safe bound"], 9);
    insta::assert_debug_snapshot!(compare_all(&recorded(include_str!("recorded/spread.jsonl"))));
}

#[test]
fn every_recorded_answer_is_ours_and_earns_the_engine_marks() {
    assert_engine_marks_are_earned(&SHEET, replay, ARITHMETIC, |_| true);
}
