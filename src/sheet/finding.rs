//! A limit that is broken or close, or a setting without effect, and the ways to cure it.

use super::{Change, Scope, Text};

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
        ["note", "warning", "error", "error"][self as usize]
    }

    pub fn is_error(self) -> bool {
        self >= Self::Error
    }
}

/// A possible cure. It is offered only after an evaluation has shown that it clears the finding
/// and brings none as grave, and only if it touches nothing but unlocked settings.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    Set(Vec<Change>),
    /// Move one numeric input as little as will do, and no further than this value.
    MoveToward(Change),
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
    pub remedies: Vec<Remedy>,
}

impl Finding {
    pub fn new(severity: Severity, name: &'static str, message: Text) -> Self {
        let (scope, remedies) = (Scope::TOP, Vec::new());
        Self { name, scope, severity, message, detail: None, engine_error: None, remedies }
    }

    pub fn id(&self) -> String {
        self.scope.key(self.name)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.name, self.scope) == (other.name, other.scope)
    }

    pub fn at(&mut self, scope: Scope) -> &mut Self {
        self.scope = scope;
        self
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
        self.remedies.push(Remedy::Set(changes.to_vec()));
        self
    }

    pub fn try_moving_toward(&mut self, furthest: Change) -> &mut Self {
        self.remedies.push(Remedy::MoveToward(furthest));
        self
    }
}
