//! A limit that is broken or close, or a setting without effect, and the ways to fix it.

use super::{Change, Scope};
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
    /// An error at which the engine stops, so that curing it can bring other errors to light.
    Refusal,
}

impl Severity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error | Self::Refusal => "error",
        }
    }

    pub fn is_error(self) -> bool {
        self >= Self::Error
    }
}

/// A possible fix. It is offered only after an evaluation has shown that it clears the finding
/// and brings none as grave, and only if it touches nothing but unlocked settings.
#[derive(Clone, Debug, PartialEq)]
pub enum FixCandidate {
    Set(Vec<Change>),
    /// Move one numeric input as little as will do, and no further than this value.
    MoveToward(Change),
}

/// A step that costs something, such as fewer queries or a lifted guard. The user may choose it by
/// name; advice never takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct TradeOff {
    /// What is given up, as a command: `Run 4 queries at once`.
    pub name: Text,
    pub changes: Vec<Change>,
}

/// How work that finishes still gets less than it asks for. A plan accepts none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// Some of it queues, so the solver does not count it as running.
    Waits,
    /// It spills, or shares cores.
    Slower,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// Without its scope's prefix. A report has each name once in a scope.
    pub name: &'static str,
    pub scope: Scope,
    pub severity: Severity,
    /// One short, whole sentence with the numbers. The worst one is the verdict.
    pub message: Text,
    pub detail: Option<Text>,
    /// What the engine would print.
    pub engine_error: Option<Text>,
    /// The most welcome first.
    pub candidates: Vec<FixCandidate>,
    pub trade_offs: Vec<TradeOff>,
    pub shortfall: Option<Shortfall>,
    /// Whether it is a pasted error, not a prediction.
    pub is_incident: bool,
    /// Whether its numbers would change with an input that is not given.
    pub rests_on_placeholder: bool,
}

impl Finding {
    pub fn new(severity: Severity, name: &'static str, message: Text) -> Self {
        Self {
            name,
            scope: Scope::TOP,
            severity,
            message,
            detail: None,
            engine_error: None,
            candidates: Vec::new(),
            trade_offs: Vec::new(),
            shortfall: None,
            is_incident: false,
            rests_on_placeholder: false,
        }
    }

    pub fn id(&self) -> String {
        self.scope.key(self.name)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.name, self.scope, self.is_incident) == (other.name, other.scope, other.is_incident)
    }

    /// What will happen and why, in a sentence or two.
    pub fn detail(&mut self, detail: Text) -> &mut Self {
        self.detail = Some(detail);
        self
    }

    pub fn engine_says(&mut self, error: Text) -> &mut Self {
        self.engine_error = Some(error);
        self
    }

    pub fn try_setting(&mut self, changes: &[Change]) -> &mut Self {
        self.candidates.push(FixCandidate::Set(changes.to_vec()));
        self
    }

    pub fn trade_off(&mut self, name: Text, changes: &[Change]) -> &mut Self {
        self.trade_offs.push(TradeOff { name, changes: changes.to_vec() });
        self
    }

    pub fn try_moving_toward(&mut self, furthest: Change) -> &mut Self {
        self.candidates.push(FixCandidate::MoveToward(furthest));
        self
    }
}
