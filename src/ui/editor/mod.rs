//! One sheet as it is being edited. Only its reducer changes it.

mod action;
mod by_hand;
mod drag;
mod folds;
mod history;
mod reducer;
mod settled;
mod sketch;

use std::rc::Rc;

pub use self::action::{Action, Dispatch, send};
use self::by_hand::Edit;
use self::drag::Drag;
pub use self::folds::Fold;
use self::folds::Folds;
pub use self::history::Draft;
use self::history::{History, Snapshot};
pub use self::reducer::describe;
pub use self::settled::Fixes;
use self::settled::Settled;
use crate::sheet::{Cell, Finding, Outcome, Report, Scenario, Sheet, link};
use crate::text::Text;

/// The fields that are quick to compare come first.
#[derive(Clone, PartialEq)]
pub struct Editor {
    drag: Drag,
    /// The input that was last typed in, or whose slider is in use.
    pub active: Option<Cell>,
    /// The field to give the focus to.
    pub wanted: Option<Cell>,
    /// Whether the user has asked for a missing input. Only then does an excerpt show such fields.
    pub is_filling_in: bool,
    pub folds: Folds,
    pub drafts: Vec<Draft>,
    /// What a link or a file held that could not be used.
    pub notices: Vec<Text>,
    /// The outcome at each stop of the active slider.
    pub track: Option<Rc<[Outcome]>>,
    pub is_embedded: bool,
    pub scenario: Scenario,
    pub pinned: Option<Scenario>,
    /// As a link, a paste or an embed's author last gave it, before any change by hand.
    pub received: Scenario,
    /// Absent until the first pause.
    pub settled: Option<Rc<Settled>>,
    pub report: Rc<Report>,
    edit: Option<Edit>,
    history: History,
}

impl Editor {
    /// No fragment opens the sheet's first example.
    pub fn open(sheet: &'static Sheet, fragment: &str) -> Self {
        Self::of(opened(sheet, fragment), Scenario::evaluate_with_charts)
    }

    fn of(opened: Snapshot, evaluate: fn(&Scenario) -> Report) -> Self {
        let Snapshot { scenario, pinned, notices, refused } = opened;
        Self {
            drag: Drag::Idle,
            active: None,
            wanted: None,
            is_filling_in: false,
            folds: Folds::default(),
            drafts: refused,
            notices,
            track: None,
            is_embedded: false,
            report: Rc::new(evaluate(&scenario)),
            received: scenario.clone(),
            scenario,
            pinned,
            settled: None,
            edit: None,
            history: History::default(),
        }
    }

    /// Its resets lead back to what it was opened with, not to the defaults.
    pub fn embedded(self) -> Self {
        Self { is_embedded: true, ..self }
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

    /// Whether the work that waits for a pause is done for the present report.
    pub fn is_settled(&self) -> bool {
        self.settled.as_ref().is_some_and(|settled| Rc::ptr_eq(&settled.report, &self.report))
    }

    /// Fields whose text the results do not reflect.
    pub fn refused(&self) -> impl Iterator<Item = &Draft> {
        self.drafts.iter().filter(|draft| draft.error.is_some())
    }

    /// As of the last pause. `None` until they have been looked for.
    pub fn fixes_of(&self, finding: &Finding) -> Option<&Fixes> {
        self.settled.as_ref()?.fixes_of(finding)
    }

    pub fn can_undo(&self) -> bool {
        self.edit.is_some() || self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.edit.is_none() && self.history.can_redo()
    }

    /// A sentence on what was last done or undone, unless an edit has begun since.
    pub fn latest_step(&self) -> Option<&Text> {
        self.edit.is_none().then_some(&self.history.latest)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            scenario: self.scenario.clone(),
            pinned: self.pinned.clone(),
            notices: self.notices.clone(),
            refused: self.refused().cloned().collect(),
        }
    }
}

fn opened(sheet: &'static Sheet, fragment: &str) -> Snapshot {
    let link::Opened { scenario, pinned, notices } = link::read(sheet, fragment);
    let scenario = if fragment.is_empty() { sheet.opening() } else { scenario };
    Snapshot { scenario, pinned, notices, refused: Vec::new() }
}
