//! The recorded answers, replayed without Java.

use headroom::engines::kylin::SHEET;
use headroom::sheet::Scenario;
use serde_json::Value;

use crate::common::basis::assert_engine_marks_are_earned;
use crate::compare;

pub fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

const RECORDED: [(&str, usize); 3] = [
    (include_str!("vectors.jsonl"), 298),
    (include_str!("cluster-vectors.jsonl"), 241),
    (include_str!("queue-vectors.jsonl"), 320),
];

#[test]
fn every_recorded_answer_matches_and_only_their_figures_say_engine() {
    let replay = || {
        for (answers, count) in RECORDED {
            assert_eq!(compare::all(&lines(answers)).values().sum::<usize>(), count);
        }
    };
    let version = SHEET.cell("version").unwrap();
    let is_kylin_4 = |scenario: &Scenario| scenario.value(version) == version.input.default();
    let arithmetic: &[(&str, &[&str])] = &[("task_heap", &["executor_memory", "executor_cores"])];
    assert_engine_marks_are_earned(&SHEET, replay, arithmetic, is_kylin_4);
}
