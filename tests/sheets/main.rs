//! What must hold for every sheet, and the tools that are written once on top of a sheet.

mod advice;
mod cases;
mod declarations;
mod evaluation;
mod exports;
mod fixes;
mod links;
mod quarry;
mod reports;
mod scenarios;
mod solving;
mod spelling;

use headroom::sheet::{Scenario, Sheet, link};

/// Opens a fragment that must need no notice.
fn open(sheet: &'static Sheet, fragment: &str) -> Scenario {
    let opened = link::read(sheet, fragment);
    let notices: Vec<String> = opened.notices.iter().map(ToString::to_string).collect();
    assert!(notices.is_empty(), "{}/#{fragment}: {notices:?}", sheet.id);
    opened.scenario
}

fn examples(sheet: &'static Sheet) -> impl Iterator<Item = Scenario> {
    sheet.examples.iter().map(move |example| open(sheet, example.link))
}

fn assert_unique(what: &str, names: impl IntoIterator<Item = String>) {
    let mut seen = std::collections::HashSet::new();
    for name in names {
        assert!(seen.insert(name.clone()), "the {what} `{name}` appears twice");
    }
}
