//! What real queries have held on real heaps, and whether they finished.

use headroom::sheet::Outcome;
use serde_json::Value;

use crate::{field, figure, recorded, scenario};

pub const OCCUPANCY: &str = include_str!("recorded/occupancy.jsonl");

/// By its first row, an operator has let a few percent of its rows go.
pub fn assert_occupies_as_predicted(vector: &Value) {
    let question = &vector["in"];
    let pairs = question["operator"].as_str().unwrap().replace('&', "&operator.1.");
    let link = format!("heap=512M&operator.1.rows={}&operator.1.{pairs}", question["rows"]);
    let ours = figure(&scenario(&link).evaluate(), "occupied_memory").unwrap() as f64;
    let ratio = ours / vector["out"]["query_bytes"].as_f64().unwrap();
    // `numeric` stands for the largest of its functions, and each grouping set for a full one.
    let most = if pairs.contains("numeric") { 1.45 } else { 1.15 };
    assert!((0.95..most).contains(&ratio), "{ratio:.2} times for {vector}");
}

#[test]
fn operators_occupy_what_was_measured() {
    let vectors = recorded(OCCUPANCY);
    assert_eq!(vectors.len(), 20);
    vectors.iter().for_each(assert_occupies_as_predicted);
}

#[test]
fn large_queries_on_small_heaps_end_as_predicted() {
    let mut trials = recorded(include_str!("recorded/heap.jsonl"));
    // With 32 functions the planner sorted instead, so these inputs do not describe what ran.
    trials.retain(|trial| !trial["outcome"].to_string().contains("SortAggregate"));
    assert_eq!(trials.len(), 11);
    for trial in trials {
        let pairs = trial["inputs"].as_object().unwrap().iter();
        let link = Vec::from_iter(
            pairs.map(|(key, value)| format!("{key}={}", value.to_string().trim_matches('"'))),
        );
        let outcome = scenario(&link.join("&")).evaluate().outcome();
        let has_finished = trial["outcome"].to_string().contains("finished");
        // The planner chose a single phase for these, which a quota does not break.
        let ran_otherwise = trial["inputs"]["operator.1.calls"] == "count"
            && trial["inputs"]["globalMemoryQuota"] != "0M";
        assert_eq!(outcome == Outcome::DoesNotFit, !has_finished || ran_otherwise, "{trial}");
    }
}

#[test]
fn verdicts_match_the_recorded_field_trials() {
    let first = recorded(include_str!("recorded/field.jsonl"));
    field::assert_nine_in_ten_match(&first);
    let all = [first, recorded(include_str!("recorded/field-2.jsonl"))].concat();
    insta::assert_snapshot!(field::judge(&all));
}
