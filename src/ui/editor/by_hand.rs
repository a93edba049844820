//! Typing and sliding. Each keystroke or move applies to the scenario as it was before the first,
//! so that no value on the way is left behind: a refused 20000 does not leave 2000.

use std::rc::Rc;

use super::Editor;
use super::history::{Draft, Snapshot};
use crate::sheet::{Cell, Change, Mark, Place, Role, Scenario, Value, link};
use crate::text;
use crate::text::Text;

/// A change of one input that is still going on.
#[derive(Clone, PartialEq)]
pub struct Edit {
    cell: Cell,
    before: Snapshot,
}

impl Editor {
    pub(super) fn type_in(&mut self, cell: Cell, text: Rc<str>) {
        let before = self.begin_edit(cell);
        let value = cell.input.read(&text, Place::Field);
        let error = value.and_then(|value| self.change(&before, Change { cell, value })).err();
        if error.is_some() {
            self.scenario = before;
        }
        self.drop_draft(cell);
        self.drafts.push(Draft { cell, text, error });
    }

    pub(super) fn set(&mut self, cell: Cell, value: Option<Value>) {
        let before = self.begin_edit(cell);
        match self.change(&before, Change { cell, value }) {
            Ok(()) => self.drop_draft(cell),
            Err(refusal) if self.notices.contains(&refusal) => {}
            Err(refusal) => self.notices.push(refusal),
        }
    }

    pub(super) fn activate(&mut self, cell: Cell) {
        if self.active != Some(cell) {
            self.leave_field();
            self.active = Some(cell);
            self.track = None;
            self.drafts.retain(|draft| draft.error.is_some());
        }
    }

    /// Only now is a limit that was entered the one at which a pasted error happened.
    pub(super) fn leave_field(&mut self) {
        self.scenario.anchor_incidents();
        self.end_edit();
    }

    pub(super) fn end_edit(&mut self) {
        let Some(Edit { cell, before }) = self.edit.take() else { return };
        if before == self.snapshot() {
            return;
        }
        let what = match self.scenario.set_value(cell) {
            _ if self.refused().any(|draft| draft.cell == cell) => {
                text!("Typed in “{}”.", cell.label())
            }
            None => text!("Reset “{}”.", cell.label()),
            value => text!("Set “{}” to {}.", cell.label(), cell.input.show(value)),
        };
        self.history.record(what, before);
    }

    /// Returns the scenario that the edit began with.
    fn begin_edit(&mut self, cell: Cell) -> Scenario {
        self.activate(cell);
        let edit = self.edit.take().unwrap_or_else(|| Edit { cell, before: self.snapshot() });
        self.edit.insert(edit).before.scenario.clone()
    }

    fn change(&mut self, before: &Scenario, change: Change) -> Result<(), Text> {
        let cell = change.cell;
        let mut before = before.clone();
        if self.is_in_use(&before, cell) {
            before.remember(cell, self.received.set_value(cell).cloned());
        }
        let changed = before.edited(&change)?;
        // Measuring the link costs as much as writing it, which a slider's move cannot spare.
        if !cell.input.is_numeric() || self.scenario.set_value(cell).is_none() {
            link::check_length(&link::write(&changed, self.pinned.as_ref()))?;
        }
        self.scenario = changed;
        self.notices.retain(|notice| !is_about(notice, cell));
        Ok(())
    }

    /// Whether the user's system runs with this setting as it is, so that changing it needs a way
    /// back. A value that is typed for the first time only describes the system.
    fn is_in_use(&self, scenario: &Scenario, cell: Cell) -> bool {
        let value = scenario.set_value(cell);
        let is_doubtful =
            [Mark::Example, Mark::Assumed].iter().any(|&it| scenario.has_mark(cell, it));
        cell.input.role == Role::Setting
            && !self.is_embedded
            && !is_doubtful
            && value.is_some()
            && value == self.received.set_value(cell)
            && scenario.earlier_value(cell).is_none()
    }

    pub(super) fn drop_draft(&mut self, cell: Cell) {
        self.drafts.retain(|draft| draft.cell != cell);
    }
}

/// A notice on a link's value quotes its pair.
fn is_about(notice: &Text, cell: Cell) -> bool {
    let start = cell.key() + "=";
    notice.spans().iter().any(|span| span.code && span.text.starts_with(&start))
}
