//! The recorded answers, replayed without Java.

use serde_json::Value;

use crate::compare;

pub fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_recorded_answer_matches() {
    let counts = compare::all(&lines(include_str!("vectors.jsonl")));
    assert_eq!((counts.len(), counts.values().sum()), (9, 298));
}

#[test]
fn every_recorded_answer_with_queues_or_several_builds_matches() {
    let counts = compare::all(&lines(include_str!("cluster-vectors.jsonl")));
    assert_eq!(counts["yarn_cluster"], 241);
}
