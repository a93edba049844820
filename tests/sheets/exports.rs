//! What is exported reads back, on any sheet.

use headroom::advice::Adviser;
use headroom::engines::{ADVISERS, IMPORTERS};
use headroom::import::{self, File};
use headroom::sheet::{Cell, Change, Finding, Role, Scenario, Scope, Severity, link};

use crate::examples;
use crate::scenarios::{Reach, for_any};

/// The one format without a reader, and the settings that belong to a query's own text or session.
const UNREAD_FORMAT: &str = "hint";
const UNREAD_SETTINGS: [&str; 3] = ["single_phase", "resource_pool", "observed_threads"];

/// Files number their items from 1, without gaps.
fn renumbered(scenario: &Scenario) -> Scenario {
    let mut scenario = scenario.clone();
    for group in scenario.sheet.declared().iter().filter_map(|declared| declared.groups.first()) {
        scenario.remove_item(Scope::TOP, group, 0);
    }
    scenario
}

fn assert_reads_back(adviser: &Adviser, scenario: &Scenario) {
    let scenario = renumbered(scenario);
    let report = scenario.evaluate();
    let is_refused =
        |found: &Finding| found.severity == Severity::Refusal || found.name == "name_taken";
    if report.findings.iter().any(is_refused) {
        return;
    }
    let snippets = (adviser.export)(&scenario).into_iter();
    let files: Vec<File> = snippets
        .filter(|snippet| snippet.format != UNREAD_FORMAT)
        .map(|snippet| File::new(snippet.file_name, snippet.body))
        .collect();
    // SingleStore's own pool needs no statement until it has a setting.
    let is_written = |words| files.iter().any(|file| file.text.contains(words));
    if link::write(&scenario, None).contains("name=default_pool") && !is_written("`default_pool`") {
        return;
    }
    let is_exported = |cell: &Cell| {
        cell.input.role == Role::Setting && !UNREAD_SETTINGS.contains(&cell.input.key)
    };
    // An `ALTER` finds its pool by name.
    let resets =
        scenario.cells().into_iter().filter(|cell| is_exported(cell) && cell.input.key != "name");
    let resets: Vec<Change> = resets.map(|cell| Change { cell, value: None }).collect();

    let import =
        import::read(IMPORTERS, &files, Some(&scenario.with(&resets).unwrap()), &[]).unwrap();
    assert_eq!(import.files.iter().find(|file| file.problem.is_some()), None);
    assert_eq!((import.unusable, import.findings), (vec![], vec![]));
    let back = import.scenario.unwrap();

    assert_eq!(back.cells(), scenario.cells());
    for cell in scenario.cells().into_iter().filter(|cell| !report.irrelevant.contains(cell)) {
        // An automatic setting is written as what it gives, which the figures check.
        let Some(value) = scenario.value(cell) else { continue };
        let shown = |value| cell.input.meaning(&value).ok_or(value);
        assert_eq!(back.value(cell).map(shown), Some(shown(value)), "{}", cell.key());
    }
    let figures = |scenario: &Scenario| -> Vec<_> {
        scenario.evaluate().figures.iter().map(|figure| (figure.id(), figure.value)).collect()
    };
    assert_eq!(figures(&back), figures(&scenario));
}

#[test]
fn with_its_settings_reset_a_scenario_is_restored_by_its_exports() {
    for adviser in ADVISERS {
        examples(adviser.sheet).for_each(|example| assert_reads_back(adviser, &example));
    }
    for_any(Reach::Everyday, 150, assert_reads_back);
}
