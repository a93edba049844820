//! Advice never cheats, on any sheet.

use headroom::engines::TOOLKITS;
use headroom::sheet::{Assessment, Change, Cure, Mark, Recommendation, Role, Scenario, Toolkit};

use crate::assert_unique;
use crate::scenarios::{Reach, corners, for_any};

/// As a script would apply them: through the pairs that `calc` prints.
fn applied(scenario: &Scenario, changes: &[Change]) -> Scenario {
    assert_unique("change", changes.iter().map(|change| change.slot.key()));
    let mut changed = scenario.clone();
    for change in changes {
        let (key, value) = change.pair();
        assert!(change.slot.input.role == Role::Setting, "`{key}` is not a setting");
        assert!(!scenario.has_mark(change.slot, Mark::Locked), "`{key}` is locked");
        changed.assign(&key, &value).unwrap();
    }
    changed
}

fn assert_fixes_clear_their_findings(toolkit: &Toolkit, scenario: &Scenario) {
    for (finding, cure) in Assessment::new(toolkit, scenario.clone()).findings() {
        let Some(changes) = cure.and_then(Cure::changes) else { continue };
        let after = applied(scenario, changes).evaluate();
        assert!(
            !after.findings.iter().any(|left| left.is_same_as(finding)),
            "`{}` stays",
            finding.id()
        );
    }
}

fn assert_recommendation_holds(toolkit: &Toolkit, scenario: &Scenario) {
    match (toolkit.recommend)(scenario) {
        Recommendation::Settings(advice) => {
            assert!(advice.iter().all(|advice| !advice.reason.to_string().is_empty()));
            let report = applied(scenario, &scenario.alterations(&advice)).evaluate();
            assert!(report.fits(), "{}", report.verdict());
        }
        Recommendation::Impossible(why) => {
            assert!(why.to_string().ends_with('.'), "not a sentence: {why}");
        }
    }
}

#[test]
fn a_fix_clears_its_finding_and_touches_only_unlocked_settings() {
    for_any(Reach::Everyday, 60, assert_fixes_clear_their_findings);
    for_any(Reach::Extreme, 10, assert_fixes_clear_their_findings);
}

#[test]
fn fixing_in_turn_ends_with_no_error_or_a_plain_statement() {
    for_any(Reach::Everyday, 60, |toolkit, scenario| {
        let mut scenario = scenario.clone();
        for _ in 0..30 {
            let assessment = Assessment::new(toolkit, scenario.clone());
            match assessment.findings().next().filter(|(worst, _)| worst.severity.is_error()) {
                None | Some((_, Some(Cure::Impossible(_)))) => return,
                Some((_, cure)) => scenario = applied(&scenario, cure.unwrap().changes().unwrap()),
            }
        }
        panic!("the fixes go round in a circle");
    });
}

#[test]
fn a_recommended_scenario_has_no_error_and_respects_locks() {
    for_any(Reach::Everyday, 100, assert_recommendation_holds);
    for_any(Reach::Extreme, 15, assert_recommendation_holds);
}

#[test]
fn advice_holds_with_every_limit_at_once() {
    for toolkit in TOOLKITS {
        for scenario in corners(toolkit.sheet) {
            assert_recommendation_holds(toolkit, &scenario);
            assert_fixes_clear_their_findings(toolkit, &scenario);
        }
    }
}
