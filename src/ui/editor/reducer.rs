//! Everything that can happen to an editor.

use std::rc::Rc;

use yew::Callback;

use super::{Draft, Drag, Editor, Settled, Step};
use crate::sheet::{Cell, Change, Group, Mark, Place, Scenario, Scope, Value, link};
use crate::text;
use crate::text::Text;

#[derive(Clone)]
pub enum Action {
    Type(Cell, Rc<str>),
    Set(Cell, Option<Value>),
    Slide(Cell, Option<Value>),
    Release,
    Activate(Cell),
    Mark(Cell, Mark, bool),
    AddItem(Scope, &'static Group),
    RemoveItem(Scope, &'static Group, u8),
    /// Applies the fix of the finding with this id.
    Fix(Rc<str>),
    /// Replaces the scenario in one step that can be undone. `what` says what was done.
    Adopt {
        scenario: Scenario,
        what: Text,
        notices: Vec<Text>,
    },
    Pin(Option<Scenario>),
    Undo,
    ForgetUndo,
    DismissNotices,
    Settle,
}

pub type Dispatch = Callback<Action>;

/// Fixing is a search, so only the findings at the top of the list get it unasked.
const MOST_FIXES: usize = 8;

impl Editor {
    pub fn after(&self, action: Action) -> Self {
        let drag = match action {
            Action::Slide(..) => self.drag.moved(),
            Action::Release => self.drag.released(),
            _ => Drag::Idle,
        };
        let mut editor = Self { drag, ..self.clone() };
        editor.reduce(action);
        if editor.scenario != self.scenario {
            editor.report = Rc::new(editor.scenario.evaluate_with_charts());
        }
        editor
    }

    fn reduce(&mut self, action: Action) {
        match action {
            Action::Type(cell, text) => {
                let outcome =
                    cell.input.read(&text, Place::Field).and_then(|value| self.edit(cell, value));
                self.drop_draft(cell);
                self.drafts.push(Draft { cell, text, error: outcome.err() });
            }
            Action::Set(cell, value) | Action::Slide(cell, value) => {
                if self.edit(cell, value).is_ok() {
                    self.drop_draft(cell);
                }
            }
            Action::Release => {}
            Action::Activate(cell) => self.activate(cell),
            Action::Mark(cell, mark, on) => self.scenario.set_mark(cell, mark, on),
            Action::AddItem(parent, group) => {
                let mut scenario = self.scenario.clone();
                scenario.add_item(parent, group);
                let refusal = self.replace_by_hand(scenario).err();
                self.notices.extend(refusal);
                self.track = None;
            }
            Action::RemoveItem(parent, group, index) => {
                let mut scenario = self.scenario.clone();
                scenario.remove_item(parent, group, index);
                self.adopt(scenario, text!("Removed {} {}.", group.label, index));
            }
            Action::Fix(id) => self.fix(&id),
            Action::Adopt { scenario, what, notices } => {
                self.notices = notices;
                self.adopt(scenario, what);
            }
            Action::Pin(pinned) => {
                match link::check_length(&link::write(&self.scenario, pinned.as_ref())) {
                    Ok(()) => self.pinned = pinned,
                    Err(refusal) => self.notices.push(refusal),
                }
            }
            Action::Undo => {
                if let Some(step) = self.undo.pop() {
                    self.notices.clear();
                    self.replace(step.before);
                }
            }
            Action::ForgetUndo => self.undo.clear(),
            Action::DismissNotices => self.notices.clear(),
            Action::Settle => self.settle(),
        }
    }

    fn edit(&mut self, cell: Cell, value: Option<Value>) -> Result<(), Text> {
        let scenario = self.scenario.with(&[Change { cell, value }])?;
        // Measuring the link costs as much as writing it, which a slider's move cannot spare.
        if cell.input.is_numeric() && self.scenario.set_value(cell).is_some() {
            self.scenario = scenario;
            self.undo.clear();
        } else {
            self.replace_by_hand(scenario)?;
        }
        self.activate(cell);
        Ok(())
    }

    fn replace_by_hand(&mut self, scenario: Scenario) -> Result<(), Text> {
        link::check_length(&link::write(&scenario, self.pinned.as_ref()))?;
        self.scenario = scenario;
        self.undo.clear();
        Ok(())
    }

    fn adopt(&mut self, scenario: Scenario, what: Text) {
        if let Err(refusal) = link::check_length(&link::write(&scenario, self.pinned.as_ref())) {
            return self.notices.push(refusal);
        }
        self.undo.push(Step { what, before: self.scenario.clone() });
        self.replace(scenario);
    }

    fn replace(&mut self, scenario: Scenario) {
        self.drafts.retain(|draft| {
            draft.error.is_some()
                && scenario.item(draft.cell.scope).is_some()
                && scenario.set_value(draft.cell) == self.scenario.set_value(draft.cell)
        });
        (self.scenario, self.active, self.track) = (scenario, None, None);
    }

    fn fix(&mut self, id: &str) {
        let finding = self.report.findings.iter().find(|finding| finding.id() == id);
        if let Some(changes) = finding.and_then(|finding| self.scenario.fix(&self.report, finding))
            && let Ok(fixed) = self.scenario.revised(&changes)
        {
            self.adopt(fixed, text!("Set {}.", describe(&changes)));
        }
    }

    fn activate(&mut self, cell: Cell) {
        if self.active != Some(cell) {
            (self.active, self.track) = (Some(cell), None);
            self.drafts.retain(|draft| draft.error.is_some());
        }
    }

    fn drop_draft(&mut self, cell: Cell) {
        self.drafts.retain(|draft| draft.cell != cell);
    }

    fn settle(&mut self) {
        let findings = self.report.findings.iter().take(MOST_FIXES);
        let fixes = findings
            .map(|finding| (finding.id(), self.scenario.fix(&self.report, finding)))
            .collect();
        let announcement = self.report.verdict().to_string();
        self.settled = Some(Rc::new(Settled { announcement, fixes }));
        if self.track.is_none() {
            let slider = self.active.filter(|cell| cell.input.is_numeric());
            self.track = slider.map(|cell| {
                self.scenario.outcomes_along(cell).iter().map(|it| it.is_fit()).collect()
            });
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

/// A listener that dispatches one fixed action.
pub fn send<E: 'static>(dispatch: &Dispatch, action: Action) -> Callback<E> {
    dispatch.reform(move |_| action.clone())
}
