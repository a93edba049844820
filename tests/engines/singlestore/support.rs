//! Short ways to evaluate a link and ask about the result.

use headroom::engines::singlestore::{ADVISER, SHEET};
use headroom::import::Import;
use headroom::quantity::Quantity;
use headroom::sheet::{Change, Report, Scenario};

use crate::common;

/// The cluster of SingleStore's FAQ.
pub const FAQ: &str = "aggregators=4&leaves=10&partitions=148";

pub fn scenario(link: &str) -> Scenario {
    common::open(&SHEET, link)
}

/// With the usual value given for each essential input that the link leaves out, except the RAM.
pub fn completed(link: &str) -> Scenario {
    let scenario = scenario(link);
    let usual = |cell| Some(Change { cell, value: Some(scenario.value(cell)?) });
    let changes: Vec<_> = scenario.evaluate().missing.into_iter().filter_map(usual).collect();
    scenario.with(&changes).unwrap()
}

pub fn evaluate(link: &str) -> Report {
    completed(link).evaluate_with_charts()
}

/// `expected` lists `id=value` pairs, each value as the JSON gives it, or a size such as `8G`.
#[track_caller]
pub fn assert_figures(link: &str, expected: &str) {
    let report = evaluate(link);
    for (id, value) in expected.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        let found = report.find(id).map(|figure| match figure.value {
            Quantity::Bytes(size) if value.ends_with(char::is_alphabetic) => size.compact(),
            other => other.exact().replace(' ', "_"),
        });
        assert_eq!(found.as_deref(), Some(value), "{id} of {link}");
    }
}

/// `expected` lists every finding as `severity:id`, worst first, but for the note that the FAQ's
/// own partitions always get.
#[track_caller]
pub fn assert_findings(link: &str, expected: &str) {
    let mut findings = evaluate(link).findings;
    findings.retain(|finding| finding.name != "uneven_partitions" || !link.contains(FAQ));
    let found: Vec<_> =
        findings.iter().map(|found| format!("{}:{}", found.severity.word(), found.id())).collect();
    assert_eq!(found.join(" "), expected, "{link}");
}

pub fn fix(link: &str, id: &str) -> Option<String> {
    common::fix(&completed(link), id)
}

/// What would change, or why nothing will do.
pub fn recommend(scenario: &Scenario) -> Result<String, String> {
    let advice = ADVISER.recommend(scenario).map_err(|why| why.to_string())?.advice;
    Ok(common::pairs(&scenario.alterations(&advice)))
}

/// The inputs that a recommendation would need to say more.
pub fn asked_for(scenario: &Scenario) -> Vec<String> {
    ADVISER.recommendation_view(scenario).missing
}

/// With every engine's readers, so that a file must be recognised as SingleStore's.
pub fn read(texts: &[&str], base: Option<&Scenario>) -> Import {
    let import = common::paste(texts, base);
    assert_eq!(import.scenario.as_ref().map(|scenario| scenario.sheet), Some(&SHEET), "{texts:?}");
    import
}

/// The texts on top of a link.
pub fn pasted(texts: &[&str], link: &str) -> Scenario {
    read(texts, Some(&scenario(link))).scenario.unwrap()
}

/// Every input that is not at its default.
pub fn values(scenario: &Scenario) -> Vec<(String, String)> {
    let changes =
        scenario.cells().into_iter().map(|cell| Change { cell, value: scenario.value(cell) });
    changes.filter(|it| it.value != it.cell.input.default()).map(|it| it.pair()).collect()
}
