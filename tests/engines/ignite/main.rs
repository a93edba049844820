//! The Ignite sheet, through its public interface and against the real engine.

mod advice;
mod export;
mod field;
mod heap;
mod import;
mod known;
mod live;
mod replay;
mod sheet;
mod storage;
#[path = "../../support/mod.rs"]
mod support;
mod tables;
mod vector;

use headroom::engines::ignite::SHEET;
use headroom::sheet::{Report, Scenario};
use serde_json::Value;

#[track_caller]
fn scenario(fragment: &str) -> Scenario {
    support::open(&SHEET, fragment)
}

/// `None` is unlimited.
fn figure(report: &Report, id: &str) -> Option<u64> {
    let value = support::basis::compared(report, id).unwrap_or_else(|| panic!("no figure {id}"));
    value.number().map(|number| number as u64)
}

fn value(link: &str, id: &str) -> Option<u64> {
    figure(&scenario(link).evaluate(), id)
}

fn finding_ids(scenario: &Scenario) -> Vec<String> {
    scenario.evaluate().findings.iter().map(|finding| finding.id()).collect()
}

fn finds(link: &str, id: &str) -> bool {
    finding_ids(&scenario(link)).iter().any(|found| found == id)
}

fn recorded(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
