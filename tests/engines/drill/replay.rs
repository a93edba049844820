//! Answers recorded from Drill 1.22.0.

use headroom::engines::drill::SHEET;
use serde_json::Value;

use crate::common::basis::assert_engine_marks_are_earned;
use crate::compare::compare;

fn recorded() -> Vec<Value> {
    include_str!("vectors.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_recorded_answer_is_ours_and_covers_each_figure_that_says_engine() {
    let answers = recorded();
    assert_eq!(answers.len(), 357);
    let limits = ["sort_memory", "hash_aggregate_memory", "hash_join_memory", "operator_memory"];
    let arithmetic: [(&str, &[&str]); 5] = [
        ("width_per_query", &["width_per_node"]),
        ("worst_case_memory", &[&limits[..], &["buffered_instances"]].concat()),
        ("overshoot", &["worst_case_memory", "query_memory"]),
        ("managed_memory", &["direct_memory"]),
        ("process_memory", &["heap", "direct_memory", "code_cache"]),
    ];
    assert_engine_marks_are_earned(
        &SHEET,
        || answers.iter().for_each(compare),
        &arithmetic,
        |_| true,
    );
}
