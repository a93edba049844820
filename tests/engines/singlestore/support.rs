//! Short ways to evaluate a link and ask about the result.

use headroom::engines::IMPORTERS;
use headroom::engines::singlestore::SHEET;
use headroom::import::{self, File, Import};
use headroom::sheet::{Change, Report, Scenario};

/// The cluster of SingleStore's FAQ.
pub const FAQ: &str = "aggregators=4&leaves=10&partitions=148";

pub fn scenario(link: &str) -> Scenario {
    let mut scenario = Scenario::new(&SHEET);
    for (key, value) in form_urlencoded::parse(link.as_bytes()) {
        scenario.assign(&key, &value).unwrap_or_else(|problem| panic!("{key}: {problem:?}"));
    }
    scenario
}

pub fn evaluate(link: &str) -> Report {
    scenario(link).evaluate_with_charts()
}

/// `expected` lists `id=value` pairs, each value as the JSON gives it.
#[track_caller]
pub fn assert_figures(link: &str, expected: &str) {
    let report = evaluate(link);
    for (id, value) in expected.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        let found = report.find(id).map(|figure| figure.value.exact());
        assert_eq!(found.as_deref(), Some(value), "{id} of {link}");
    }
}

/// `expected` lists every finding as `severity:id`, worst first.
#[track_caller]
pub fn assert_findings(link: &str, expected: &str) {
    let findings = evaluate(link).findings;
    let found: Vec<_> =
        findings.iter().map(|found| format!("{}:{}", found.severity.word(), found.id())).collect();
    assert_eq!(found.join(" "), expected, "{link}");
}

pub fn pairs(changes: &[Change]) -> String {
    let pairs: Vec<_> =
        changes.iter().map(Change::pair).map(|(key, value)| format!("{key}={value}")).collect();
    pairs.join("&")
}

pub fn fix(link: &str, id: &str) -> Option<String> {
    let (scenario, report) = (scenario(link), evaluate(link));
    let finding = report.findings.iter().find(|finding| finding.id() == id).expect(id);
    scenario.fix(&report, finding).map(|changes| pairs(&changes))
}

/// With every engine's readers, so that a file must be recognised as SingleStore's.
pub fn read(texts: &[&str], base: Option<&Scenario>) -> Import {
    let files: Vec<_> = texts.iter().map(|&text| File::new("pasted", text)).collect();
    let import = import::read(IMPORTERS, &files, base, &[]).unwrap();
    assert_eq!(import.scenario.as_ref().map(|scenario| scenario.sheet), Some(&SHEET), "{texts:?}");
    import
}

/// Every input's value, whether set or default.
pub fn values(scenario: &Scenario) -> Vec<(String, String)> {
    let pair = |cell| Change { cell, value: scenario.value(cell) }.pair();
    scenario.cells().into_iter().map(pair).collect()
}
