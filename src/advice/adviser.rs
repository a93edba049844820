//! What an engine advises. It is kept apart from the sheet, so that a page's first download holds
//! none of it.

use super::{Draft, Goal, Snippet};
use crate::sheet::{Scenario, Sheet};
use crate::text::Text;

pub struct Adviser {
    pub sheet: &'static Sheet,
    /// Adds the settings that the known inputs justify. The error says why this hardware cannot
    /// run the workload, and what would.
    pub draft: fn(&mut Draft) -> Result<(), Text>,
    /// Sets what is set, and removes what `Item::is_reset` reports.
    pub export: fn(&Scenario) -> Vec<Snippet>,
    pub questions: &'static [Question],
}

/// A usual question for the solver: the least or most `vary` at which a goal is met.
pub struct Question {
    /// `What is the least direct memory for 20 queries at once?`
    pub title: &'static str,
    /// An input's key.
    pub vary: &'static str,
    /// Whether the largest value is wanted, not the smallest.
    pub most: bool,
    pub goal: Goal<&'static str>,
}

impl Question {
    /// The least value at which the workload fits.
    pub const fn least(title: &'static str, vary: &'static str) -> Self {
        Self { title, vary, most: false, goal: Goal::Fits }
    }

    pub const fn most(title: &'static str, vary: &'static str) -> Self {
        Self { most: true, ..Self::least(title, vary) }
    }

    /// Aims at a figure instead.
    pub const fn for_at_least(self, figure: &'static str, target: &'static str) -> Self {
        Self { goal: Goal::AtLeast(figure, target), ..self }
    }

    pub const fn for_at_most(self, figure: &'static str, target: &'static str) -> Self {
        Self { goal: Goal::AtMost(figure, target), ..self }
    }
}
