//! The search for a fix, on rules whose answers are known.

use headroom::advice::{Assessment, Fix};
use headroom::sheet::Change;

use crate::quarry::{ADVISER, SHEET, quarry};

fn spelled(changes: &[Change]) -> String {
    let pairs = changes.iter().map(Change::pair).map(|(key, value)| format!("{key}={value}"));
    pairs.collect::<Vec<_>>().join(" ")
}

fn fix(fragment: &str) -> Option<String> {
    let scenario = quarry(fragment);
    let report = scenario.evaluate();
    scenario.fix(&report, &report.findings[0]).map(|changes| spelled(&changes))
}

fn cure(fragment: &str) -> Fix {
    let assessment = Assessment::new(&ADVISER, quarry(fragment));
    assessment.findings().next().unwrap().1.unwrap().clone()
}

#[test]
fn a_move_is_the_least_at_a_round_value_and_never_to_the_hardware() {
    assert_eq!(fix("workers=16").unwrap(), "buffer=512M");
    // 8 GiB among 20 is 409.6 MiB.
    assert_eq!(fix("workers=20").unwrap(), "buffer=400M");
    assert_eq!(fix("need=1100M").unwrap(), "buffer=1152M");
}

#[test]
fn a_locked_setting_is_passed_over_for_the_next_remedy() {
    // Five buffers take 62.5%.
    assert_eq!(fix("workers=5&share=0.5&locked=buffer").unwrap(), "share=0.63");
    assert_eq!(fix("workers=5&share=0.5&locked=buffer+share"), None);
}

#[test]
fn a_remedy_that_uncovers_an_error_is_completed() {
    assert_eq!(fix("need=2G&cap=1G").unwrap(), "buffer=2G cap=2G");
    assert_eq!(fix("need=2G&cap=1G&locked=cap"), None);
}

#[test]
fn a_remedy_that_trades_one_error_for_another_is_not_offered() {
    assert_eq!(fix("workers=16&need=1G"), None);
}

#[test]
fn an_error_without_a_fix_falls_back_on_the_recommendation() {
    assert_eq!(spelled(cure("workers=16&need=1G").changes().unwrap()), "workers=4");
}

#[test]
fn a_recommendation_that_leaves_an_error_or_breaks_a_lock_is_not_offered() {
    for fragment in ["need=3G&buffer=3G", "workers=16&need=1G&locked=workers"] {
        assert!(matches!(cure(fragment), Fix::Impossible(_)), "{fragment}");
        assert!(!ADVISER.recommendation_view(&quarry(fragment)).possible, "{fragment}");
    }
}

#[test]
fn a_proposal_lists_what_changes_before_what_stays() {
    let recommendation = ADVISER.recommendation_view(&quarry("need=2G"));
    let rows: Vec<_> = recommendation
        .settings
        .iter()
        .map(|row| (row.key.as_str(), row.current.as_str(), row.recommended.as_str(), row.changes))
        .collect();

    assert_eq!(rows, [("buffer", "1 GiB", "2 GiB", true), ("workers", "4", "4", false)]);
    assert_eq!(recommendation.link, "v=1&need=2G&buffer=2G&was.buffer=default");
    assert_eq!(recommendation.verdict.to_string(), "Fits: Buffers take 8 GiB of 8 GiB.");
}

#[test]
fn the_track_shows_the_stops_that_fit() {
    let cell = SHEET.cell("workers").unwrap();
    let expected: Vec<bool> = (1..=64).map(|workers| workers <= 8).collect();
    let outcomes = quarry("workers=30").outcomes_along(cell);

    assert_eq!(outcomes.iter().map(|it| it.is_fit()).collect::<Vec<_>>(), expected);
}
