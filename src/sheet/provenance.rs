//! Where a scenario's values come from: the example, the user's cluster, or advice since.

use super::{Cell, Change, Example, Mark, Role, Scenario, Sheet, Value, link};
use crate::text::Text;

impl Sheet {
    /// What a page without a fragment shows.
    pub fn opening(&'static self) -> Scenario {
        self.examples.first().map_or_else(|| Scenario::new(self), |first| self.example(first))
    }

    /// Each of its values is marked as the example's until it is changed or kept.
    pub fn example(&'static self, example: &Example) -> Scenario {
        let mut scenario = link::read(self, example.link).scenario;
        for cell in scenario.cells() {
            if scenario.set_value(cell).is_some() {
                scenario.set_mark(cell, Mark::Example, true);
            }
        }
        scenario
    }
}

impl Scenario {
    /// Only what the user gave.
    pub fn without_example(&self) -> Self {
        let (mut own, cells) = (self.clone(), self.marked(Mark::Example));
        for &cell in &cells {
            own.reset(cell);
        }
        if !cells.is_empty() {
            own.remove_blank_items();
        }
        own
    }

    /// Takes the example's values for the user's own.
    pub fn keep_example(&mut self) {
        for cell in self.marked(Mark::Example) {
            self.set_mark(cell, Mark::Example, false);
        }
    }

    /// Without the errors and the earlier settings of the cluster that the user has now.
    pub fn for_a_new_cluster(&self) -> Self {
        let mut fresh = self.clone();
        fresh.incidents_mut().clear();
        fresh.set_machines(None);
        for cell in self.cells() {
            fresh.forget_revision(cell);
            fresh.set_mark(cell, Mark::Refused, false);
        }
        fresh
    }

    /// Applies changes to a running system's settings, and remembers what each was at first, so
    /// that an export can remove a line and give the way back.
    pub fn revised(&self, changes: &[Change]) -> Result<Self, Text> {
        let mut revised = self.clone();
        revised.anchor_incidents();
        for change in changes {
            let cell = change.cell;
            let is_own = cell.input.role == Role::Setting && !self.has_mark(cell, Mark::Example);
            if is_own && revised.earlier_value(cell).is_none() {
                revised.remember(cell, self.set_value(cell).cloned());
            }
            revised.apply(change)?;
        }
        Ok(revised)
    }

    /// What a setting was before it was revised; the inner `None` is its default.
    pub fn earlier_value(&self, cell: Cell) -> Option<Option<&Value>> {
        self.item(cell.scope)?.earlier_value(cell.input)
    }

    /// The revision in reverse, whose export is the way back. `None` when nothing was revised.
    pub fn reverted(&self) -> Option<Self> {
        let mut reverted = None;
        for cell in self.cells() {
            if let Some(earlier) = self.earlier_value(cell) {
                let reverted = reverted.get_or_insert_with(|| self.clone());
                reverted.remember(cell, self.set_value(cell).cloned());
                reverted.apply(&Change { cell, value: earlier.cloned() }).ok()?;
            }
        }
        reverted
    }
}
