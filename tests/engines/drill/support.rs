//! Short ways to build scenarios and to read reports.

use headroom::engines::drill::SHEET;
use headroom::sheet::{Finding, Report, Scenario};

pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

/// A scenario from `KEY=VALUE` pairs joined by `&`, all of which must be accepted.
pub fn scenario(pairs: &str) -> Scenario {
    let mut scenario = Scenario::new(&SHEET);
    for (key, value) in pairs.split('&').filter_map(|pair| pair.split_once('=')) {
        scenario.assign(key, value).unwrap_or_else(|problem| panic!("{key}={value}: {problem:?}"));
    }
    scenario
}

pub fn report(pairs: &str) -> Report {
    scenario(pairs).evaluate()
}

/// A figure as JSON gives it.
pub fn exact(report: &Report, id: &str) -> String {
    report.find(id).unwrap_or_else(|| panic!("no figure {id}")).value.exact()
}

pub fn number(report: &Report, id: &str) -> u64 {
    exact(report, id).parse().unwrap()
}

pub fn finding<'a>(report: &'a Report, id: &str) -> Option<&'a Finding> {
    report.findings.iter().find(|finding| finding.id() == id)
}

pub fn errors(report: &Report) -> Vec<String> {
    report.findings.iter().filter(|finding| finding.severity.is_error()).map(Finding::id).collect()
}
