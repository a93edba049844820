//! The trials that the constants of the estimate were chosen on.

use headroom::sheet::Outcome;
use serde::Deserialize;

use super::read;
use super::trial::{Tally, judged};
use crate::support::paste;

#[derive(Deserialize)]
struct Earlier {
    name: String,
    /// A plan or a profile.
    file: String,
    pairs: String,
    /// One query's fragment peaks, at the same width and limits.
    solo_peak: Option<u64>,
    has_failed: bool,
    error: Option<String>,
    was_node_full: Option<bool>,
}

fn trials() -> Vec<Earlier> {
    read("earlier/trials.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn verdicts_against_outcomes() {
    let (mut by_peak, mut by_plan) = (Tally::default(), Tally::default());
    for trial in trials() {
        let file = read(&format!("earlier/{}", trial.file));
        let verdict =
            |more: &str| judged(&[&file], &(trial.pairs.clone() + more)).evaluate().outcome();
        if let Some(peak) = trial.solo_peak.filter(|_| trial.file.ends_with(".txt")) {
            by_peak.add(verdict(&format!("&observed_query_memory={peak}B")), trial.has_failed);
        }
        let tally = if trial.file.ends_with(".txt") { &mut by_plan } else { &mut by_peak };
        tally.add(verdict(""), trial.has_failed);
    }
    assert_eq!(by_peak.failed_under(Outcome::Fits) + by_plan.failed_under(Outcome::Fits), 0);
    insta::assert_snapshot!(format!(
        "With a query's peak\n{}\nWith the plan alone\n{}",
        by_peak.table(),
        by_plan.table()
    ));
}

#[test]
fn each_error_tells_a_full_node_from_a_thin_operator() {
    let full_node = ["node_direct_memory", "node_behind_limit", "after_full_node"];
    for trial in trials() {
        let Some((error, was_full)) = trial.error.zip(trial.was_node_full) else { continue };
        let found: Vec<_> = paste(&error).diagnoses.iter().map(|found| found.id()).collect();
        assert!(
            found.len() == 1 && full_node.contains(&found[0]) == was_full,
            "{}: {found:?}",
            trial.name
        );
    }
}
