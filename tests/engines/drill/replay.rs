//! Answers recorded from Drill 1.22.0.

use serde_json::Value;

use crate::compare::compare;

fn recorded() -> Vec<Value> {
    include_str!("vectors.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_recorded_answer_is_ours() {
    let answers = recorded();
    answers.iter().for_each(compare);
    assert_eq!(answers.len(), 357);
}
