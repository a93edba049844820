//! How an engine's errors are worded. Declare the messages in a `static`.

use super::{Reading, Sighting};
use crate::sheet::IncidentKind;

pub type Refine = fn(&mut Sighting, &mut Reading<'_>);

#[derive(Clone, Copy)]
pub struct Message {
    pub kind: &'static IncidentKind,
    /// Its wordings, in the syntax of [`crate::formats::pattern`], the fullest first. Their `{}`
    /// stand for the numbers that the kind carries.
    pub patterns: &'static [&'static str],
    pub(super) instead_of: &'static [&'static str],
    pub(super) refine: Option<Refine>,
}

impl Message {
    pub const fn new(kind: &'static IncidentKind, patterns: &'static [&'static str]) -> Self {
        Self { kind, patterns, instead_of: &[], refine: None }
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
