//! No verdict and no advice rests on an input that nobody gave.

use headroom::engines::{ADVISERS, SHEETS};
use headroom::sheet::{Cell, Change, Mark, Outcome, Role, Scenario, Severity, link};

use crate::scenarios::{Reach, for_any};
use crate::{examples, open};

/// A few stops along each slider.
fn everyday_values(cell: Cell) -> Vec<Change> {
    let stops = if cell.input.is_numeric() { cell.input.stops() } else { Vec::new() };
    stops.iter().step_by(stops.len() / 5 + 1).map(|&stop| cell.at(stop)).collect()
}

#[test]
fn a_blank_sheet_asks_for_its_essentials_and_finds_nothing_wrong() {
    let essentials = [
        ("drill", "cores direct_memory concurrency"),
        ("ignite", "heap"),
        ("kylin", "nodes yarn.nodemanager.resource.memory-mb source_size"),
        ("singlestore", "aggregators leaves partitions concurrency"),
    ];
    for (sheet, (id, keys)) in SHEETS.iter().zip(essentials) {
        let report = Scenario::new(sheet).evaluate();
        let missing: Vec<String> = report.missing.iter().map(|cell| cell.key()).collect();
        assert_eq!((sheet.id, report.outcome()), (id, Outcome::Unknown));
        assert!(keys.split(' ').all(|key| missing.contains(&key.into())), "{id}: {missing:?}");
        for cell in &report.missing {
            assert!(!cell.input.measure.is_empty(), "nothing says how to find `{}`", cell.key());
        }
    }
}

#[test]
fn every_example_has_a_verdict_at_once() {
    for sheet in SHEETS {
        for (scenario, example) in examples(sheet).zip(sheet.examples) {
            assert_eq!(scenario.evaluate().missing, [], "{}", example.name);
        }
    }
}

#[test]
fn fits_has_no_missing_input_and_does_not_fit_stays_when_one_is_given() {
    for_any(Reach::HalfKnown, 80, |_, scenario| {
        let report = scenario.evaluate();
        assert!(report.missing.is_empty() || !report.outcome().is_fit());
        if report.outcome() != Outcome::DoesNotFit {
            return;
        }
        for change in report.missing.iter().flat_map(|&cell| everyday_values(cell)) {
            let given = scenario.with(std::slice::from_ref(&change)).unwrap().evaluate();
            assert!(!given.fits(), "`{}` turns with {:?}", report.findings[0].id(), change.pair());
        }
    });
}

#[test]
fn giving_what_is_asked_for_soon_leads_to_a_verdict() {
    for_any(Reach::HalfKnown, 40, |_, scenario| {
        let mut scenario = scenario.clone();
        for _ in 0..4 {
            for cell in scenario.evaluate().missing {
                scenario.apply(&Change { cell, value: Some(cell.input.usual.into()) }).unwrap();
            }
        }
        assert_eq!(scenario.evaluate().missing, []);
    });
}

#[test]
fn without_hardware_or_workload_advice_changes_only_what_is_wrong_in_itself() {
    for_any(Reach::Everyday, 60, |adviser, scenario| {
        let mut settings_alone = scenario.clone();
        for cell in scenario.cells().into_iter().filter(|cell| cell.input.role != Role::Setting) {
            settings_alone.reset(cell);
        }
        if settings_alone.evaluate().findings.iter().all(|it| it.severity == Severity::Note) {
            let recommendation = adviser.recommend(&settings_alone).unwrap();
            let changes = settings_alone.alterations(&recommendation.advice);
            assert_eq!(Vec::from_iter(changes.iter().map(Change::pair)), []);
        }
    });
}

#[test]
fn advice_on_a_blank_sheet_only_asks() {
    for adviser in ADVISERS {
        let view = adviser.recommendation_view(&Scenario::new(adviser.sheet));
        assert_eq!((view.link.as_str(), view.outcome.as_str()), ("v=1", "unknown"));
        assert!(!view.missing.is_empty());
    }
}

#[test]
fn the_examples_values_are_told_from_the_users_own_also_after_a_reload() {
    for sheet in SHEETS {
        let mut scenario = sheet.opening();
        assert_eq!(scenario.without_example(), Scenario::new(sheet));

        let own =
            scenario.marked(Mark::Example).into_iter().find(|it| it.input == sheet.hardware.nodes);
        let own = own.unwrap().at(12.0);
        scenario.apply(&own).unwrap();
        let mut reloaded = open(sheet, &link::write(&scenario, None));
        assert_eq!(reloaded.without_example(), Scenario::new(sheet).with(&[own]).unwrap());

        reloaded.keep_example();
        assert_eq!(reloaded.without_example(), reloaded);
    }
}
