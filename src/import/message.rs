//! How an engine lists its error messages. Declare them in a `static`.

use super::{Diagnosis, Reading, Sighting};
use crate::quantity::{Bytes, Decimal, Quantity, Unit};
use crate::sheet::{Input, InputSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// A memory or another limit ran out.
    Limit,
    /// No setting will help.
    Incurable,
    Harmless,
}

pub type Refine = fn(&Sighting, &mut Diagnosis, &mut Reading<'_>);

#[derive(Clone, Copy)]
pub struct Message {
    /// The id of its finding.
    pub id: &'static str,
    pub cause: Cause,
    /// Its wordings, in the syntax of [`crate::formats::pattern`], the fullest first.
    pub patterns: &'static [&'static str],
    /// One sentence on what ran out. Backticks mark code.
    pub meaning: &'static str,
    pub(super) advice: &'static str,
    pub(super) settings: &'static [&'static str],
    pub(super) carried: &'static [Carried],
    pub(super) instead_of: &'static [&'static str],
    pub(super) refine: Option<Refine>,
}

impl Message {
    pub const fn new(
        id: &'static str,
        cause: Cause,
        patterns: &'static [&'static str],
        meaning: &'static str,
    ) -> Self {
        Self {
            id,
            cause,
            patterns,
            meaning,
            advice: "",
            settings: &[],
            carried: &[],
            instead_of: &[],
            refine: None,
        }
    }

    /// What to do about it.
    pub const fn advice(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }

    /// The settings that govern it, by the engine's names. They need not be inputs.
    pub const fn governed_by(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }

    /// What the patterns' `{}` stand for, in order.
    pub const fn carries(self, carried: &'static [Carried]) -> Self {
        Self { carried, ..self }
    }

    /// Hides the messages with these ids, which say less, when the same file has them.
    pub const fn instead_of(self, instead_of: &'static [&'static str]) -> Self {
        Self { instead_of, ..self }
    }

    /// Runs after all files are read, to say more from the numbers or to set inputs.
    pub const fn refine(self, refine: Refine) -> Self {
        Self { refine: Some(refine), ..self }
    }
}

/// A number in a message.
#[derive(Clone, Copy)]
pub struct Carried {
    pub(super) label: &'static str,
    unit: Option<Unit>,
    pub(super) input: Option<&'static InputSpec>,
}

impl Carried {
    pub const fn count(label: &'static str) -> Self {
        Self { label, unit: None, input: None }
    }

    /// `unit` applies unless the message has its own after the number.
    pub const fn size(label: &'static str, unit: Unit) -> Self {
        Self { unit: Some(unit), ..Self::count(label) }
    }

    /// The number is this top-level input's value, unless a file gives that.
    pub const fn sets<T>(self, input: &'static Input<T>) -> Self {
        Self { input: Some(&input.spec), ..self }
    }

    pub(super) fn quantity(self, number: Decimal, after: &str) -> Option<Quantity> {
        let Some(usual) = self.unit else {
            return Some(Quantity::Count(number.times(1)?.0));
        };
        let word = after.trim_start_matches(' ').split(|c: char| !c.is_ascii_alphabetic()).next();
        let unit = word.and_then(Unit::read).unwrap_or(usual);
        let size = number.times(unit.size().0 as i128)?.0;
        u64::try_from(size).ok().map(|size| Quantity::Bytes(Bytes(size.into())))
    }
}
