//! Any legal scenario evaluates soundly and survives its link.

use headroom::engines::{BRIEFS, SHEETS};
use headroom::sheet::{Report, Scenario, link};

use crate::scenarios::{Reach, corners, for_any};
use crate::{assert_unique, open};

fn assert_sound(scenario: &Scenario) {
    let report = scenario.evaluate_with_charts();

    // The debug form holds every number: those of figures, sentences and charts.
    let everything = format!("{report:?}");
    let mut words = everything.split(|c: char| !c.is_ascii_alphabetic());
    assert!(!words.any(|word| word == "NaN" || word == "inf"), "a number is not finite");

    assert_unique("figure", report.figures.iter().map(|figure| figure.id()));
    assert_unique("finding", report.findings.iter().map(|finding| finding.id()));
    assert_unique("chart", report.charts.iter().map(|chart| chart.id.into()));
    for figure in &report.figures {
        assert!(
            scenario.sheet.figures.iter().any(|(spec, _)| *spec == figure.spec),
            "`{}` is not listed",
            figure.id()
        );
        assert!(!figure.working.to_string().is_empty(), "`{}` has no working", figure.id());
    }
    let messages = report.findings.iter().map(|finding| finding.message.marked_up());
    for words in messages.chain([report.verdict().reason.marked_up()]) {
        let is_sentence = !words.starts_with(char::is_lowercase) && words.ends_with('.');
        assert!(is_sentence, "not a sentence: {words}");
    }

    let without_charts = scenario.evaluate_for_reading();
    assert!(report.figures == without_charts.figures && report.findings == without_charts.findings);
    assert_eq!(report.findings, scenario.evaluate().findings);
}

#[test]
fn everyday_scenarios_are_sound() {
    for_any(Reach::Everyday, 100, |_, scenario| assert_sound(scenario));
}

#[test]
fn extreme_scenarios_are_sound() {
    for_any(Reach::Extreme, 100, |_, scenario| assert_sound(scenario));
}

#[test]
fn every_limit_at_once_is_sound() {
    for scenario in SHEETS.iter().flat_map(|sheet| corners(sheet)) {
        println!("{}/#{}", scenario.sheet.id, link::write(&scenario, None));
        assert_sound(&scenario);
    }
}

#[test]
fn a_brief_sheet_gives_the_first_screen_of_the_full_one_or_declines() {
    let first_screen = |report: Report| {
        let figures = report.figures.iter();
        let figures =
            figures.map(|it| (it.id(), it.shown(), it.value, it.is_key, it.rests_on_placeholder));
        let figures = figures.collect::<Vec<_>>();
        let form = (report.missing.clone(), report.placeholders.clone(), report.resolved.clone());
        (
            report.verdict(),
            figures,
            form,
            report.irrelevant,
            report.unchecked,
            report.forecast,
            report.charts,
        )
    };
    let compared = std::cell::Cell::new(0);
    for_any(Reach::Everyday, 100, |_, scenario| {
        let brief = BRIEFS.iter().find(|brief| brief.id == scenario.sheet.id).unwrap();
        let opened = link::read(brief, &link::write(scenario, None));
        let report = opened.scenario.evaluate_for_first_screen();
        if opened.notices.is_empty() && !report.is_partial {
            assert_eq!(first_screen(report), first_screen(scenario.evaluate_for_first_screen()));
            compared.set(compared.get() + 1);
        }
    });
    assert!(compared.get() > 200, "only {} scenarios opened in brief", compared.get());
}

#[test]
fn a_scenario_survives_its_link() {
    for_any(Reach::Extreme, 100, |adviser, scenario| {
        assert!(open(adviser.sheet, &link::write(scenario, None)) == *scenario);

        let current = adviser.sheet.opening();
        let opened = link::read(adviser.sheet, &link::write(&current, Some(scenario)));
        assert!(opened.scenario == current && opened.pinned.as_ref() == Some(scenario));
    });
}
