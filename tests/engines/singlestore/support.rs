//! Short ways to evaluate a link and ask about the result.

use headroom::engines::singlestore::SHEET;
use headroom::sheet::{Report, Scenario};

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
