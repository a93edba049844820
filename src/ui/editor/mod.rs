//! One sheet as it is being edited. Only its reducer changes it.

mod drag;
mod reducer;

use std::rc::Rc;

use self::drag::Drag;
pub use self::reducer::{Action, Dispatch, describe, send};
use crate::sheet::{Cell, Change, Finding, Report, Scenario, Scope, Sheet, link};
use crate::text::Text;

#[derive(Clone, PartialEq)]
pub struct Editor {
    pub scenario: Scenario,
    pub pinned: Option<Scenario>,
    pub report: Rc<Report>,
    pub drafts: Vec<Draft>,
    /// What a link or a file held that could not be used.
    pub notices: Vec<Text>,
    /// Steps that can be taken back, the latest last. An edit by hand ends them.
    pub undo: Vec<Step>,
    /// The input whose slider is in use.
    pub active: Option<Cell>,
    drag: Drag,
    /// Absent until the first pause.
    pub settled: Option<Rc<Settled>>,
    /// Whether the scenario fits at each stop of the active slider.
    pub track: Option<Rc<[bool]>>,
}

/// Text in a field, kept as it was typed.
#[derive(Clone, PartialEq)]
pub struct Draft {
    pub cell: Cell,
    pub text: Rc<str>,
    pub error: Option<Text>,
}

#[derive(Clone, PartialEq)]
pub struct Step {
    pub what: Text,
    pub before: Scenario,
}

/// What is too slow or too noisy for every slider move, and so waits for a pause.
#[derive(PartialEq)]
pub struct Settled {
    pub announcement: String,
    /// For each finding's id, its fix or the lack of one.
    pub fixes: Vec<(String, Option<Vec<Change>>)>,
}

impl Editor {
    /// No fragment opens the sheet's first example.
    pub fn open(sheet: &'static Sheet, fragment: &str) -> Self {
        let fragment = match sheet.examples.first() {
            Some(example) if fragment.is_empty() => example.link,
            _ => fragment,
        };
        let link::Opened { scenario, pinned, notices } = link::read(sheet, fragment);
        Self {
            report: Rc::new(scenario.evaluate_with_charts()),
            scenario,
            pinned,
            drafts: Vec::new(),
            notices,
            undo: Vec::new(),
            active: None,
            drag: Drag::Idle,
            settled: None,
            track: None,
        }
    }

    pub fn link(&self) -> String {
        link::write(&self.scenario, self.pinned.as_ref())
    }

    /// A single step, by key or click, is no drag.
    pub fn is_dragged(&self) -> bool {
        self.drag == Drag::Moving
    }

    /// Whether a slider has moved since the last pause.
    pub fn is_sliding(&self) -> bool {
        self.drag != Drag::Idle
    }

    /// Fields whose text the results do not reflect.
    pub fn refused(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.iter().filter(|draft| draft.error.is_some())
    }

    /// `None` until the fix has been looked for.
    pub fn fix_of(&self, finding: &Finding) -> Option<Option<&[Change]>> {
        let id = finding.id();
        self.settled
            .as_ref()?
            .fixes
            .iter()
            .find(|(fixed, _)| *fixed == id)
            .map(|(_, fix)| fix.as_deref())
    }

    /// Whether the fields in `scope` can stay as they are on the `other`, later editor.
    pub fn has_same_fields(&self, other: &Self, scope: Scope) -> bool {
        fn same<T: PartialEq>(these: &[T], those: &[T], counts: impl Fn(&&T) -> bool) -> bool {
            these.iter().filter(&counts).eq(those.iter().filter(&counts))
        }
        let holds = |cell: Cell| scope.holds(cell.scope);
        let is_active = |editor: &Self| editor.active.is_some_and(holds);
        if is_active(self) || is_active(other) {
            return false;
        }
        other.is_dragged()
            || self.settled.is_some() == other.settled.is_some()
                && self.scenario.item(scope) == other.scenario.item(scope)
                && same(&self.drafts, &other.drafts, |draft| holds(draft.cell))
                && same(&self.report.resolved, &other.report.resolved, |(cell, _)| holds(*cell))
                && same(&self.report.irrelevant, &other.report.irrelevant, |cell| holds(**cell))
    }
}
