//! What is exported reads back, on any sheet.

use headroom::engines::TOOLKITS;
use headroom::import::{self, File};
use headroom::sheet::{Change, Finding, Role, Scenario, Scope, Severity, Slot, Toolkit, link};

use crate::examples;
use crate::scenarios::{Reach, for_any};

/// The one format without a reader, and the settings that belong to a query's own text or session.
const UNREAD_FORMAT: &str = "hint";
const UNREAD_SETTINGS: [&str; 2] = ["single_phase", "resource_pool"];

/// Files number their items from 1, without gaps.
fn renumbered(scenario: &Scenario) -> Scenario {
    let mut scenario = scenario.clone();
    for group in scenario.sheet.declared().iter().filter_map(|declared| declared.groups.first()) {
        scenario.remove_item(Scope::TOP, group, 0);
    }
    scenario
}

fn assert_reads_back(toolkit: &Toolkit, scenario: &Scenario) {
    let scenario = renumbered(scenario);
    let report = scenario.evaluate();
    let is_refused =
        |found: &Finding| found.severity == Severity::Refusal || found.name == "name_taken";
    if report.findings.iter().any(is_refused) {
        return;
    }
    let snippets = (toolkit.export)(&scenario).into_iter();
    let files: Vec<File> = snippets
        .filter(|snippet| snippet.format != UNREAD_FORMAT)
        .map(|snippet| File::new(snippet.file_name, snippet.body))
        .collect();
    // SingleStore's own pool needs no statement until it has a setting.
    let is_written = |words| files.iter().any(|file| file.text.contains(words));
    if link::write(&scenario, None).contains("name=default_pool") && !is_written("`default_pool`") {
        return;
    }
    let is_exported = |slot: &Slot| {
        slot.input.role == Role::Setting && !UNREAD_SETTINGS.contains(&slot.input.key)
    };
    // An `ALTER` finds its pool by name.
    let resets =
        scenario.slots().into_iter().filter(|slot| is_exported(slot) && slot.input.key != "name");
    let resets: Vec<Change> = resets.map(|slot| Change { slot, value: None }).collect();

    let import =
        import::read(TOOLKITS, &files, Some(&scenario.with(&resets).unwrap()), &[]).unwrap();
    assert_eq!(import.files.iter().find(|file| file.problem.is_some()), None);
    assert_eq!((import.unusable, import.findings), (vec![], vec![]));
    let back = import.scenario.unwrap();

    assert_eq!(back.slots(), scenario.slots());
    for slot in scenario.slots().into_iter().filter(|slot| !report.irrelevant.contains(slot)) {
        // An automatic setting is written as what it gives, which the figures check.
        let Some(value) = scenario.value(slot) else { continue };
        let shown = |value| slot.input.meaning(&value).ok_or(value);
        assert_eq!(back.value(slot).map(shown), Some(shown(value)), "{}", slot.key());
    }
    let figures = |scenario: &Scenario| -> Vec<_> {
        scenario.evaluate().figures.iter().map(|figure| (figure.id(), figure.value)).collect()
    };
    assert_eq!(figures(&back), figures(&scenario));
}

#[test]
fn with_its_settings_reset_a_scenario_is_restored_by_its_exports() {
    for toolkit in TOOLKITS {
        examples(toolkit.sheet).for_each(|example| assert_reads_back(toolkit, &example));
    }
    for_any(Reach::Everyday, 150, assert_reads_back);
}
