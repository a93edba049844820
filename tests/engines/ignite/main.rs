//! The Ignite sheet, through its public interface and against the real engine.

mod advice;
#[path = "../../support/mod.rs"]
mod common;
mod import;
mod live;
mod replay;
mod sheet;
mod vector;

use headroom::engines::ignite::SHEET;
use headroom::sheet::{Report, Scenario, link};

fn scenario(fragment: &str) -> Scenario {
    let opened = link::read(&SHEET, fragment);
    assert!(opened.notices.is_empty(), "{fragment}: {}", opened.notices[0]);
    opened.scenario
}

/// `None` is unlimited.
fn figure(report: &Report, id: &str) -> Option<u64> {
    let figure = report.find(id).unwrap_or_else(|| panic!("no figure {id}"));
    figure.value.number().map(|number| number as u64)
}

fn finding_ids(scenario: &Scenario) -> Vec<String> {
    scenario.evaluate().findings.iter().map(|finding| finding.id()).collect()
}
