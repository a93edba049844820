//! Answers recorded from the real engine, replayed without Java.

use crate::vector::compare_all;

#[test]
fn every_recorded_answer_is_ours() {
    let lines = include_str!("vectors.jsonl").lines();
    let vectors: Vec<_> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let counts = compare_all(&vectors);
    println!("{counts:#?}");
    assert_eq!(counts.values().sum::<usize>(), 380);
    assert_eq!(counts["cancel_point within the safe bound"], 9);
}
