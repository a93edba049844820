//! How an engine's errors are worded. Declare the messages in a `static`.

use super::{Reading, Sighting};
use crate::sheet::IncidentKind;

pub type Refine = fn(&mut Sighting, &mut Reading<'_>);
/// Picks what a line is about from it, such as an application's id.
pub type Subject = fn(&str) -> Option<&str>;

#[derive(Clone, Copy)]
pub struct Message {
    pub kind: &'static IncidentKind,
    /// Its wordings, in the syntax of [`crate::formats::pattern`], the fullest first. Their `{}`
    /// stand for the numbers that the kind carries.
    pub patterns: &'static [&'static str],
    pub(super) instead_of: &'static [&'static str],
    pub(super) refine: Option<Refine>,
    pub(super) is_shared: bool,
    pub(super) unless: &'static [&'static str],
    pub(super) subject: Option<Subject>,
}

impl Message {
    pub const fn new(kind: &'static IncidentKind, patterns: &'static [&'static str]) -> Self {
        Self {
            kind,
            patterns,
            instead_of: &[],
            refine: None,
            is_shared: false,
            unless: &[],
            subject: None,
        }
    }

    /// Other products word it the same way, so it does not name the engine.
    pub const fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// It is another product's message in a text that holds one of these patterns.
    pub const fn unless(self, unless: &'static [&'static str]) -> Self {
        Self { unless, ..self }
    }

    /// It hides another message, or is hidden, only where both have the same subject.
    pub const fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    /// Hides the messages with these ids, which say less, when the same file has them.
    pub const fn instead_of(self, instead_of: &'static [&'static str]) -> Self {
        Self { instead_of, ..self }
    }

    /// Runs after all files are read, to set inputs or to tell another kind from the numbers.
    pub const fn refine(self, refine: Refine) -> Self {
        Self { refine: Some(refine), ..self }
    }
}
