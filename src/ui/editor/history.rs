//! The steps that can be undone, and those that can be done again.

use std::rc::Rc;

use crate::sheet::{Cell, Scenario};
use crate::text;
use crate::text::Text;

const MOST_STEPS: usize = 200;

/// Text in a field, kept as it was typed.
#[derive(Clone, PartialEq)]
pub struct Draft {
    pub cell: Cell,
    pub text: Rc<str>,
    pub error: Option<Text>,
}

/// All that a step can change.
#[derive(Clone, PartialEq)]
pub struct Snapshot {
    pub scenario: Scenario,
    pub pinned: Option<Scenario>,
    pub notices: Vec<Text>,
    pub refused: Vec<Draft>,
}

#[derive(PartialEq)]
struct Step {
    what: Text,
    /// Before a step that is done, and after one that is undone.
    other_side: Snapshot,
}

#[derive(Clone, Default, PartialEq)]
pub struct History {
    /// A sentence on the latest step, or on its undoing.
    pub latest: Text,
    done: Vec<Rc<Step>>,
    undone: Vec<Rc<Step>>,
}

impl History {
    pub fn record(&mut self, what: Text, before: Snapshot) {
        if self.done.len() == MOST_STEPS {
            self.done.remove(0);
        }
        self.undone.clear();
        self.latest = what.clone();
        self.done.push(Rc::new(Step { what, other_side: before }));
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, now: Snapshot) -> Option<Snapshot> {
        let step = self.done.pop()?;
        self.latest = text!("Undone: {}", step.what.clone());
        self.undone.push(Rc::new(Step { what: step.what.clone(), other_side: now }));
        Some(step.other_side.clone())
    }

    pub fn redo(&mut self, now: Snapshot) -> Option<Snapshot> {
        let step = self.undone.pop()?;
        self.latest = step.what.clone();
        self.done.push(Rc::new(Step { what: step.what.clone(), other_side: now }));
        Some(step.other_side.clone())
    }
}
