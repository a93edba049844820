//! What an engine offers beyond evaluation. It is kept apart from the sheet, so that a page's
//! first download holds none of it.

use super::{Change, Scenario, Sheet, Text};
use crate::import::{Message, Reader};

pub struct Toolkit {
    pub sheet: &'static Sheet,
    /// A whole set of settings from the hardware and the workload. It leaves locked inputs alone.
    pub recommend: fn(&Scenario) -> Recommendation,
    pub export: fn(&Scenario) -> Vec<Snippet>,
    pub questions: &'static [Question],
    pub readers: &'static [Reader],
    /// The error messages that it explains.
    pub messages: &'static [Message],
}

#[derive(Clone, Debug, PartialEq)]
pub enum Recommendation {
    /// With all of these applied, the scenario has no error.
    Settings(Vec<Advice>),
    /// A plain statement of why this hardware cannot do it, and of what would.
    Impossible(Text),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub change: Change,
    pub reason: Text,
}

/// Settings in a form that the engine takes.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Snippet {
    /// Its name on the command line: `sql`, `drill-env`.
    pub format: String,
    pub title: String,
    /// The name that a download gets.
    pub file_name: String,
    /// Where it goes, and whether a restart is needed.
    pub instructions: String,
    pub body: String,
}

impl Snippet {
    /// A `body` that holds anything ends in one line break, as a file does.
    pub fn new(
        format: &str,
        title: &str,
        file_name: &str,
        instructions: &str,
        body: String,
    ) -> Self {
        Self {
            format: format.into(),
            title: title.into(),
            file_name: file_name.into(),
            instructions: instructions.into(),
            body: if body.is_empty() { body } else { body.trim_end().to_owned() + "\n" },
        }
    }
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

/// Each bound names a figure's id, then a target as it would be typed.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Goal<Words> {
    Fits,
    AtLeast(Words, Words),
    AtMost(Words, Words),
}
