//! Deployment files, from a paste to a scenario and back.

#[path = "../support/mod.rs"]
mod support;

mod compose;
mod crashes;
mod drill;
mod exports;
mod hadoop;
mod helm;
mod kubernetes;
mod look_alikes;
mod safety;
mod singlestore;

use headroom::import::Import;
use headroom::sheet::link;
use support::paste;

/// Asserts the sheet, and `KEY=VALUE` pairs of its link. A key with no value must be unset.
#[track_caller]
fn assert_gives(text: &str, sheet: &str, pairs: &str) -> Import {
    let import = paste(&[text], None);
    assert_holds(&import, sheet, pairs);
    import
}

#[track_caller]
fn assert_holds(import: &Import, sheet: &str, pairs: &str) {
    let scenario = import.scenario.as_ref().unwrap_or_else(|| panic!("{}", said(import)));
    assert_eq!(scenario.sheet.id, sheet);
    let link = link::write(scenario, None);
    let written: Vec<_> = form_urlencoded::parse(link.as_bytes()).collect();
    for (key, wanted) in pairs.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        let found = written.iter().find(|(name, _)| name == key).map_or("", |(_, value)| value);
        assert_eq!(found, wanted, "{key} in {link}\n{}", said(import));
    }
}

/// Every sentence that a reading has for the user.
fn said(import: &Import) -> String {
    let problems = import.files.iter().filter_map(|file| file.problem.clone());
    let unusable = import.unusable.iter().map(|it| it.why.clone());
    let findings = import.findings.iter().map(|(_, it)| it.message.clone());
    let observations = import.observations.iter().map(|it| it.text.clone());
    let doubts = import.values.iter().filter_map(|it| it.assumed.clone());
    let errors = import.diagnoses.iter().map(|it| it.incident.detail());
    let all = problems.chain(unusable).chain(findings).chain(observations).chain(doubts);
    all.chain(errors).map(|text| text.to_string() + "\n").collect()
}

#[track_caller]
fn assert_says(import: &Import, words: &str) {
    assert!(said(import).contains(words), "{words:?} is not in:\n{}", said(import));
}

/// A StatefulSet of three pods with one container, which has these further keys in flow style.
fn stateful_set(image: &str, more: &str) -> String {
    format!(
        "apiVersion: apps/v1\nkind: StatefulSet\nmetadata: {{name: grid}}\nspec:\n  replicas: 3\n  \
         template:\n    spec:\n      containers:\n      - {{name: main, image: \"{image}\", {more}}}\n"
    )
}
