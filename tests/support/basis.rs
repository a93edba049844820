//! A figure may say "engine" only if a replay of recorded answers compares it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use headroom::quantity::Quantity;
use headroom::sheet::{Basis, Report, Scenario, Sheet};

use super::examples;
use super::scenarios::{Reach, for_any_of};

thread_local! {
    static COMPARED: RefCell<BTreeSet<&'static str>> = RefCell::default();
}

/// A figure that the caller compares with the engine's answer. Replays read figures through this.
pub fn compared(report: &Report, id: &str) -> Option<Quantity> {
    let figure = report.find(id)?;
    COMPARED.with_borrow_mut(|compared| compared.insert(figure.spec.id));
    Some(figure.value)
}

/// `replay` runs every recorded answer on this thread. `arithmetic` has each further figure that is
/// plain arithmetic on inputs and on the compared figures listed with it. `is_recorded` says whether
/// the answers cover a scenario's release; in other scenarios no figure may say "engine".
pub fn assert_engine_marks_are_earned(
    sheet: &'static Sheet,
    replay: impl FnOnce(),
    arithmetic: &[(&'static str, &[&str])],
    is_recorded: impl Fn(&Scenario) -> bool,
) {
    COMPARED.take();
    replay();
    let mut earned = COMPARED.take();
    for (figure, parts) in arithmetic {
        assert!(!parts.is_empty(), "`{figure}` names no compared figure");
        for part in *parts {
            assert!(earned.contains(part), "`{figure}` rests on `{part}`, which is not compared");
        }
        earned.insert(figure);
    }
    let check = |scenario: &Scenario| {
        for figure in scenario.evaluate().figures.iter().filter(|it| it.basis == Basis::Engine) {
            let id = figure.spec.id;
            assert!(earned.contains(id), "`{id}` says engine, but no replay compares it");
            assert!(is_recorded(scenario), "`{id}` says engine for a release without answers");
        }
    };
    examples(sheet).for_each(|example| check(&example));
    for_any_of(sheet, Reach::Everyday, 300, check);
    for_any_of(sheet, Reach::Extreme, 30, check);
}
