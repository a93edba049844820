//! What the tests of several engines share.
#![allow(dead_code, reason = "each test program uses a part")]

pub mod basis;
pub mod maven;
pub mod scenarios;

use headroom::advice::Adviser;
use headroom::engines::IMPORTERS;
use headroom::import::{self, File, Import};
use headroom::sheet::{Change, Finding, Report, Scenario, Sheet, link};

/// Opens a fragment that must need no notice.
#[track_caller]
pub fn open(sheet: &'static Sheet, fragment: &str) -> Scenario {
    let opened = link::read(sheet, fragment);
    let notices: Vec<String> = opened.notices.iter().map(ToString::to_string).collect();
    assert!(notices.is_empty(), "{}/#{fragment}: {notices:?}", sheet.id);
    opened.scenario
}

pub fn examples(sheet: &'static Sheet) -> impl Iterator<Item = Scenario> {
    sheet.examples.iter().map(move |example| open(sheet, example.link))
}

/// The scenario with the recommended settings, or why there are none.
pub fn recommended(adviser: &Adviser, scenario: &Scenario) -> Result<Scenario, String> {
    adviser.recommend(scenario).map(|it| it.scenario).map_err(|why| why.to_string())
}

/// A recommendation as its reviewer reads it, for a snapshot.
pub fn change_request(adviser: &Adviser, fragment: &str) -> String {
    let view = adviser.recommendation_view(&open(adviser.sheet, fragment));
    let changes = view.settings.iter().filter(|setting| setting.changes);
    let lines = changes
        .map(|it| format!("{}: {} -> {}\n    {}\n", it.key, it.current, it.recommended, it.reason));
    let missing = view.missing.iter().map(|key| format!("\nMissing: {key}"));
    format!(
        "{fragment}\n\n{}\n{}{}",
        String::from_iter(lines),
        view.verdict,
        String::from_iter(missing)
    )
}

/// Empty when the scenario has nothing in that format.
pub fn exported(adviser: &Adviser, scenario: &Scenario, format: &str) -> String {
    let snippets = adviser.settings(scenario).into_iter();
    snippets.filter(|snippet| snippet.format == format).map(|snippet| snippet.body).collect()
}

/// Reads texts as the paste box does, with every engine's readers.
pub fn paste(texts: &[&str], base: Option<&Scenario>) -> Import {
    let files: Vec<_> = texts.iter().map(|&text| File::new("pasted", text)).collect();
    import::read(IMPORTERS, &files, base, &[]).unwrap()
}

pub fn finding<'a>(report: &'a Report, id: &str) -> Option<&'a Finding> {
    report.findings.iter().find(|finding| finding.id() == id)
}

/// What Fix it would set for a finding, as `KEY=VALUE&KEY=VALUE`.
#[track_caller]
pub fn fix(scenario: &Scenario, id: &str) -> Option<String> {
    let report = scenario.evaluate();
    scenario.fix(&report, finding(&report, id).expect(id)).map(|changes| pairs(&changes))
}

pub fn pairs(changes: &[Change]) -> String {
    let pairs = changes.iter().map(Change::pair).map(|(key, value)| format!("{key}={value}"));
    pairs.collect::<Vec<_>>().join("&")
}

/// Draws from `HEADROOM_SEED`, and prints it so that a failure can be repeated.
pub fn seeded() -> fastrand::Rng {
    let seed = std::env::var("HEADROOM_SEED").map_or(1, |seed| seed.parse().unwrap());
    println!("seed {seed}");
    fastrand::Rng::with_seed(seed)
}
