//! Short ways to build scenarios and to read reports.

use std::process::Command;

use headroom::engines::drill::{ADVISER, SHEET};
use headroom::import::Import;
use headroom::sheet::{Finding, Report, Scenario, link};

use crate::common;
pub use crate::common::finding;

pub const PROBE: &str = "tests/engines/drill/probe";
pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;

/// A scenario from `KEY=VALUE` pairs joined by `&`, all of which must be accepted.
pub fn scenario(pairs: &str) -> Scenario {
    let mut scenario = Scenario::new(&SHEET);
    for (key, value) in pairs.split('&').filter_map(|pair| pair.split_once('=')) {
        link::read_pair(&mut scenario, key, value)
            .unwrap_or_else(|problem| panic!("{key}={value}: {problem:?}"));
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

pub fn errors(report: &Report) -> Vec<String> {
    report.findings.iter().filter(|finding| finding.severity.is_error()).map(Finding::id).collect()
}

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/tests/engines/drill/samples/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

/// Reads texts as files, on top of the scenario of `base`.
pub fn paste_on(base: &str, texts: &[&str]) -> Import {
    common::paste(texts, Some(&scenario(base)))
}

pub fn paste(text: &str) -> Import {
    paste_on("", &[text])
}

/// The imported scenario, as its link spells it.
pub fn inputs(import: &Import) -> String {
    let link = link::write(import.scenario.as_ref().unwrap(), None);
    link.trim_start_matches("v=1").trim_start_matches('&').into()
}

/// The report of an imported scenario, with what the files themselves show.
pub fn imported_report(import: &Import) -> Report {
    let mut report = import.scenario.as_ref().unwrap().evaluate();
    import.add_to(&mut report);
    report
}

/// The scenario with the recommended settings, or why there are none.
pub fn recommended(scenario: &Scenario) -> Result<Scenario, String> {
    common::recommended(&ADVISER, scenario)
}

/// Empty when the scenario has nothing in that format.
pub fn exported(scenario: &Scenario, format: &str) -> String {
    common::exported(&ADVISER, scenario, format)
}

/// A JVM that Drill can run in, and that starts quickly.
pub fn java(class_path: &str) -> Command {
    let opened = ["java.lang", "java.util", "java.net", "java.nio", "sun.nio.ch"];
    let mut command = Command::new("java");
    command
        .env("DRILL_HOST_NAME", "127.0.0.1")
        .args(opened.map(|package| format!("--add-opens=java.base/{package}=ALL-UNNAMED")))
        .args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", class_path]);
    command
}
