//! Advice never cheats, on any sheet.

use headroom::advice::{Adviser, Assessment, Fix};
use headroom::engines::ADVISERS;
use headroom::sheet::{Change, Finding, Mark, Report, Role, Scenario, Severity, link};

use crate::scenarios::{Reach, corners, for_any};
use crate::{assert_unique, examples};

/// With every limit at once, each setting has an error of its own.
const MOST_FIXES: usize = 200;

/// As a script would apply them: through the pairs that `calc` prints.
fn applied(scenario: &Scenario, changes: &[Change]) -> Scenario {
    assert_unique("change", changes.iter().map(|change| change.cell.key()));
    let mut changed = scenario.clone();
    changed.anchor_incidents();
    for change in changes {
        let (key, value) = change.pair();
        assert!(change.cell.input.role == Role::Setting, "`{key}` is not a setting");
        assert!(!scenario.has_mark(change.cell, Mark::Locked), "`{key}` is locked");
        changed.assign(&key, &value).unwrap();
    }
    changed
}

/// Where pressing Fix it again and again leads.
fn fixed_in_turn(scenario: &Scenario) -> Report {
    let mut scenario = scenario.clone();
    for _ in 0..MOST_FIXES {
        let report = scenario.evaluate();
        let error = report.findings.first().filter(|worst| worst.severity.is_error());
        match error.and_then(|error| scenario.fix(&report, error)) {
            Some(changes) => scenario = applied(&scenario, &changes),
            None => return report,
        }
    }
    panic!("the fixes go round in a circle");
}

fn new_warnings(before: &Report, after: &Report) -> Vec<String> {
    let is_new = |it: &&Finding| it.severity == Severity::Warning && !before.has(it);
    after.findings.iter().filter(is_new).map(Finding::id).collect()
}

fn assert_fixes_clear_their_findings(adviser: &Adviser, scenario: &Scenario) {
    for (finding, fix) in Assessment::new(adviser, scenario.clone()).findings() {
        let Some(changes) = fix.and_then(Fix::changes) else { continue };
        assert!(!applied(scenario, changes).evaluate().has(finding), "`{}` stays", finding.id());
    }
}

fn assert_recommendation_holds(adviser: &Adviser, scenario: &Scenario) {
    let (before, by_fixes) = (scenario.evaluate(), fixed_in_turn(scenario));
    let (advice, missing) = match adviser.recommend(scenario) {
        Ok(recommendation) => (recommendation.advice, recommendation.missing),
        Err(why) => {
            assert!(why.to_string().ends_with('.'), "not a sentence: {why}");
            return assert!(!by_fixes.outcome().is_fit(), "Fix it finds settings, yet: {why}");
        }
    };
    assert!(advice.iter().all(|advice| !advice.reason.to_string().is_empty()));
    let after = applied(scenario, &scenario.alterations(&advice)).evaluate();
    let is_excused = !by_fixes.fits() && !missing.is_empty();
    assert!(after.fits() || is_excused, "{}", after.verdict());
    // An error may have to become a narrow fit, where Fix it does no better.
    let warnings = new_warnings(&before, &after);
    let is_as_known = by_fixes.missing.len() <= after.missing.len();
    if by_fixes.fits() && is_as_known && new_warnings(&before, &by_fixes).is_empty() {
        assert_eq!(warnings, [""; 0], "the advice brings warnings");
    }
}

#[test]
fn a_fix_clears_its_finding_and_touches_only_unlocked_settings() {
    for_any(Reach::Everyday, 60, assert_fixes_clear_their_findings);
    for_any(Reach::Extreme, 10, assert_fixes_clear_their_findings);
}

#[test]
fn fixing_in_turn_ends_with_no_error_or_a_plain_statement() {
    for_any(Reach::Everyday, 60, |adviser, scenario| {
        let mut scenario = scenario.clone();
        for _ in 0..MOST_FIXES {
            let assessment = Assessment::new(adviser, scenario.clone());
            let error = assessment.findings().next().filter(|(worst, _)| worst.severity.is_error());
            match error.and_then(|(_, fix)| fix.expect("an error says what to do").changes()) {
                Some(changes) => scenario = applied(&scenario, changes),
                None => return,
            }
        }
        panic!("the fixes go round in a circle");
    });
}

#[test]
fn recommend_finds_a_fit_whenever_fix_it_does_and_adds_no_warning() {
    for_any(Reach::Everyday, 100, assert_recommendation_holds);
    for_any(Reach::Extreme, 15, assert_recommendation_holds);
}

#[test]
fn every_engine_has_advice_of_its_own_for_its_opening_example() {
    for adviser in ADVISERS {
        let opening = examples(adviser.sheet).next().unwrap();
        let recommendation = adviser.recommend(&opening).unwrap();
        let link = link::write(&recommendation.scenario, None);
        assert!(!recommendation.advice.is_empty(), "{link}");
        assert!(recommendation.report.outcome().is_fit(), "{link}");
    }
}

#[test]
fn advice_holds_with_every_limit_at_once() {
    for adviser in ADVISERS {
        for scenario in corners(adviser.sheet) {
            assert_recommendation_holds(adviser, &scenario);
            assert_fixes_clear_their_findings(adviser, &scenario);
        }
    }
}
