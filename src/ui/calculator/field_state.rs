//! All that one field shows and no more, so that a slider's move redraws no other.

use std::rc::Rc;

use super::props::{Details, Props};
use crate::quantity::Quantity;
use crate::sheet::{Cell, Mark, Outcome, Value};
use crate::text::Text;
use crate::ui::editor::{Dispatch, Draft, Editor};

/// Where a field's value comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Default,
    Given,
    Example,
    Assumed,
    /// Nobody gave it, and the figures use a stand-in.
    Placeholder,
    /// As a placeholder, and the verdict waits for it.
    Needed,
}

impl Origin {
    /// The value of `data-origin`, which the styles follow.
    pub fn word(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Given => "given",
            Self::Example => "example",
            Self::Assumed => "assumed",
            Self::Placeholder => "placeholder",
            Self::Needed => "needed",
        }
    }

    fn of(cell: Cell, Editor { scenario, report, .. }: &Editor) -> Self {
        match scenario.set_value(cell) {
            Some(_) if scenario.has_mark(cell, Mark::Assumed) => Self::Assumed,
            Some(_) if scenario.has_mark(cell, Mark::Example) => Self::Example,
            Some(_) => Self::Given,
            None if report.missing.contains(&cell) => Self::Needed,
            None if report.placeholders.contains(&cell) => Self::Placeholder,
            None => Self::Default,
        }
    }
}

#[derive(PartialEq)]
pub struct Field {
    pub cell: Cell,
    pub set: Option<Value>,
    pub origin: Origin,
    /// What its reset gives: nothing, or the value of an embed's author.
    pub initial: Option<Value>,
    pub draft: Option<Draft>,
    pub resolved: Option<Quantity>,
    pub track: Option<Rc<[Outcome]>>,
    pub is_locked: bool,
    pub dispatch: Dispatch,
    pub details: Option<&'static Details>,
}

impl Field {
    pub fn new(Props { editor, dispatch, details, .. }: &Props, cell: Cell) -> Self {
        let resolved = editor.report.resolved.iter().find(|(resolved, _)| *resolved == cell);
        Self {
            cell,
            set: editor.scenario.set_value(cell).cloned(),
            origin: Origin::of(cell, editor),
            initial: editor.received.set_value(cell).filter(|_| editor.is_embedded).cloned(),
            draft: editor.drafts.iter().find(|draft| draft.cell == cell).cloned(),
            resolved: resolved.map(|(_, value)| *value),
            track: editor.track.clone().filter(|_| editor.active == Some(cell)),
            is_locked: editor.scenario.has_mark(cell, Mark::Locked),
            dispatch: dispatch.clone(),
            details: *details,
        }
    }

    pub fn value(&self) -> Option<Value> {
        self.set.clone().or_else(|| self.cell.input.default())
    }

    /// What a value such as -1 stands for.
    pub fn special_meaning(&self) -> Option<&'static str> {
        self.cell.input.meaning(&self.value()?).filter(|_| !self.is_placeholder())
    }

    pub fn is_placeholder(&self) -> bool {
        matches!(self.origin, Origin::Placeholder | Origin::Needed)
    }

    pub fn error(&self) -> Option<&Text> {
        self.draft.as_ref()?.error.as_ref()
    }

    pub fn id(&self, part: &str) -> String {
        [part, "-", &self.cell.key()].concat()
    }

    /// The label, with the item that it belongs to.
    pub fn name(&self, before: &str) -> String {
        let scope = self.cell.scope.label();
        [before, self.cell.input.label, if scope.is_empty() { "" } else { ", " }, &scope].concat()
    }
}
