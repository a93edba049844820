//! What must hold for every sheet, and the tools that are written once on top of a sheet.

mod advice;
mod cases;
mod declarations;
mod evaluation;
mod exports;
mod fixes;
mod incidents;
mod known;
mod links;
mod planning;
mod price_lists;
mod quarry;
mod reports;
mod solving;
mod spelling;

#[path = "../support/mod.rs"]
mod support;

use support::{examples, open, scenarios};

fn assert_unique(what: &str, names: impl IntoIterator<Item = String>) {
    let mut seen = std::collections::HashSet::new();
    for name in names {
        assert!(seen.insert(name.clone()), "the {what} `{name}` appears twice");
    }
}
