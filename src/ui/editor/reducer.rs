//! What each action does to an editor.

use std::rc::Rc;

use super::history::Snapshot;
use super::settled::{Settled, is_quick_to_search};
use super::{Action, Editor, Fold, opened};
use crate::sheet::{Cell, Change, Group, Mark, REFUSED_VALUE, Scenario, Scope, TradeOff, link};
use crate::text;
use crate::text::Text;

impl Editor {
    pub fn after(&self, action: Action) -> Self {
        let mut editor = Self { drag: self.drag.after(&action), wanted: None, ..self.clone() };
        editor.reduce(action);
        if editor.scenario != self.scenario {
            editor.report = Rc::new(editor.scenario.evaluate_with_charts());
        }
        editor
    }

    fn reduce(&mut self, action: Action) {
        let sheet = self.scenario.sheet;
        match action {
            Action::Type(cell, text) => self.type_in(cell, text),
            Action::Slide(cell, value) => self.set(cell, value),
            Action::Release => self.end_edit(),
            Action::Activate(cell) => self.activate(cell),
            Action::Leave => self.leave_field(),
            Action::Set(cell, value) => {
                self.end_edit();
                self.set(cell, value);
                self.leave_field();
            }
            Action::Mark(cell, mark, on) => self.mark(cell, mark, on),
            Action::AddItem(parent, group) => self.add_item(parent, group),
            Action::RemoveItem(parent, group, index) => {
                let scenario = self.scenario.without_item(parent, group, index);
                self.replace(scenario, text!("Removed {} {}.", group.label, index));
            }

            Action::Fix(id) => self.fix(&id),
            Action::LookForFixes(id) => self.look_for_fixes(&id),
            Action::Trade(TradeOff { name, changes }) => self.revise(&changes, text!("{}.", name)),
            Action::Dismiss(name) => self.dismiss(name),

            Action::Adopt { scenario, what, notices } => {
                self.receive(Snapshot { notices, ..self.snapshot_with(scenario) }, what);
            }
            Action::OpenLink(fragment) => {
                self.receive(opened(sheet, &fragment), text!("Opened a link."));
            }
            Action::OpenExample(example) => {
                self.start_from(sheet.example(example), text!("Opened “{}”.", example.name));
            }
            Action::KeepExample => {
                let mut scenario = self.scenario.clone();
                scenario.keep_example();
                self.replace(scenario, text!("Kept the example’s values as yours."));
            }
            Action::ClearExample => {
                self.replace(
                    self.scenario.without_example(),
                    text!("Cleared the example’s values."),
                );
            }
            Action::StartOver if self.is_embedded => {
                self.start_from(self.received.clone(), text!("Reset every value."));
            }
            Action::StartOver => self.start_from(Scenario::new(sheet), text!("Started blank.")),
            Action::Pin(pinned) => {
                let what =
                    text!("{} a scenario.", if pinned.is_some() { "Pinned" } else { "Unpinned" });
                self.step(Snapshot { pinned, ..self.snapshot() }, what);
            }
            Action::SwapWithPinned => self.swap(),
            Action::DismissNotices => self.notices.clear(),
            Action::Undo => {
                self.end_edit();
                let before = self.history.undo(self.snapshot());
                before.into_iter().for_each(|before| self.restore(before));
            }
            Action::Redo => {
                self.end_edit();
                let after = self.history.redo(self.snapshot());
                after.into_iter().for_each(|after| self.restore(after));
            }

            Action::Fold(fold, is_open) => self.folds.set(fold, is_open),
            Action::Reveal(cell) => self.reveal(cell),
            Action::Settle => self.settle(),
        }
    }

    /// Every change but typing and sliding comes through here. Returns whether it was taken.
    fn step(&mut self, next: Snapshot, what: Text) -> bool {
        self.end_edit();
        if let Err(refusal) = link::check_length(&link::write(&next.scenario, next.pinned.as_ref()))
        {
            self.notices.push(refusal);
            return false;
        }
        let before = self.snapshot();
        if before != next {
            self.history.record(what, before);
            self.restore(next);
        }
        true
    }

    fn restore(&mut self, snapshot: Snapshot) {
        self.scenario = snapshot.scenario;
        self.pinned = snapshot.pinned;
        self.notices = snapshot.notices;
        self.drafts = snapshot.refused;
        self.active = None;
        self.track = None;
    }

    /// Refused text stays in the fields whose values stay.
    fn snapshot_with(&self, scenario: Scenario) -> Snapshot {
        let mut snapshot = self.snapshot();
        snapshot.refused.retain(|draft| {
            scenario.item(draft.cell.scope).is_some()
                && scenario.set_value(draft.cell) == self.scenario.set_value(draft.cell)
        });
        Snapshot { scenario, ..snapshot }
    }

    fn replace(&mut self, scenario: Scenario, what: Text) {
        self.step(self.snapshot_with(scenario), what);
    }

    fn receive(&mut self, next: Snapshot, what: Text) {
        if self.step(next, what) {
            self.received = self.scenario.clone();
        }
    }

    fn start_from(&mut self, scenario: Scenario, what: Text) {
        let pinned = self.pinned.clone();
        self.receive(Snapshot { scenario, pinned, notices: Vec::new(), refused: Vec::new() }, what);
    }

    fn revise(&mut self, changes: &[Change], what: Text) {
        match self.scenario.revised(changes) {
            Ok(revised) => self.replace(revised, what),
            Err(refusal) => self.notices.push(refusal),
        }
    }

    fn mark(&mut self, cell: Cell, mark: Mark, on: bool) {
        let mut scenario = self.scenario.clone();
        scenario.set_mark(cell, mark, on);
        let verb = match mark {
            Mark::Locked if on => "Locked",
            Mark::Locked => "Unlocked",
            _ => "Confirmed",
        };
        self.replace(scenario, text!("{} “{}”.", verb, cell.label()));
    }

    fn add_item(&mut self, parent: Scope, group: &'static Group) {
        let mut scenario = self.scenario.clone();
        if let Some(item) = scenario.add_item(parent, group) {
            self.folds.set(Fold::Item(item), true);
            self.replace(scenario, text!("Added {}.", item.label()));
        }
    }

    fn fix(&mut self, id: &str) {
        let finding = self.report.findings.iter().find(|finding| finding.id() == id);
        if let Some(changes) = finding.and_then(|finding| self.scenario.fix(&self.report, finding))
        {
            self.revise(&changes, text!("Set {}.", describe(&changes)));
        }
    }

    fn look_for_fixes(&mut self, id: &str) {
        self.settle();
        let finding = self.report.findings.iter().find(|finding| finding.id() == id);
        if let Some((settled, finding)) = self.settled.as_mut().zip(finding) {
            Rc::make_mut(settled).look_for_fixes(&self.scenario, finding);
        }
    }

    fn dismiss(&mut self, name: &str) {
        let mut scenario = self.scenario.clone();
        scenario.dismiss(name);
        if name == REFUSED_VALUE {
            for cell in scenario.marked(Mark::Refused) {
                scenario.set_mark(cell, Mark::Refused, false);
            }
        }
        self.replace(scenario, text!("Dismissed the pasted error."));
    }

    fn swap(&mut self) {
        if let Some(scenario) = self.pinned.clone() {
            let pinned = Some(self.scenario.clone());
            let swapped = Snapshot { pinned, ..self.snapshot_with(scenario) };
            self.step(swapped, text!("Swapped the two scenarios."));
        }
    }

    fn reveal(&mut self, cell: Cell) {
        self.is_filling_in = true;
        if self.scenario.item(cell.scope).is_none() {
            let mut scenario = self.scenario.clone();
            scenario.reset(cell);
            self.replace(scenario, text!("Added {}.", cell.scope.label()));
        }
        self.folds.open_around(cell, Scope::TOP, self.scenario.sheet.form);
        self.wanted = Some(cell);
    }

    fn settle(&mut self) {
        if !self.is_settled() {
            self.settled = Some(Rc::new(Settled::new(&self.scenario, &self.report)));
        }
        let slider = self.active.filter(|cell| cell.input.is_numeric());
        if let (None, Some(cell)) = (&self.track, slider)
            && is_quick_to_search(&self.scenario)
        {
            self.track = Some(self.scenario.outcomes_along(cell).into());
        }
    }
}

/// "`a` to 8 GiB, `b` to 4"
pub fn describe(changes: &[Change]) -> Text {
    Text::list(changes.iter().map(|Change { cell, value }| {
        let value = value.clone().or_else(|| cell.input.default());
        text!("`{}` to {}", cell.key(), cell.input.show(value.as_ref()))
    }))
}
