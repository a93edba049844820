//! A computed number, with its working and how far it can be trusted.

use super::Scope;
use crate::quantity::Quantity;
use crate::text::Text;

/// Ordered from weakest to strongest, so a derived figure takes the `min` of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// Advice or inference.
    Estimate,
    /// Read from the engine's documentation or source.
    Documented,
    /// Matched by answers recorded from the engine.
    Engine,
}

impl Basis {
    pub fn word(self) -> &'static str {
        match self {
            Self::Estimate => "estimate",
            Self::Documented => "documented",
            Self::Engine => "engine",
        }
    }
}

/// Declares a sheet's figures as `NAME = id, label, meaning;`, and lists them as `ALL`.
#[macro_export]
macro_rules! figures {
    ($($name:ident = $id:literal, $label:literal, $meaning:literal;)*) => {
        $(pub static $name: $crate::sheet::FigureSpec =
            $crate::sheet::FigureSpec { id: $id, label: $label };)*
        pub static ALL: &[(&$crate::sheet::FigureSpec, &str)] = &[$((&$name, $meaning)),*];
    };
}

pub struct FigureSpec {
    /// Without its scope's prefix.
    pub id: &'static str,
    pub label: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub spec: &'static FigureSpec,
    pub scope: Scope,
    pub value: Quantity,
    pub basis: Basis,
    /// The formula with the user's numbers, up to but not including `= value`.
    pub working: Text,
    pub note: Option<Text>,
    pub is_key: bool,
    /// When false, people see a dash; the value stays for programs.
    pub applies: bool,
    /// Whether it would change with an input that is not given.
    pub rests_on_placeholder: bool,
}

impl Figure {
    pub fn id(&self) -> String {
        self.scope.key(self.spec.id)
    }

    /// The label, with the item that it belongs to.
    pub fn label(&self) -> String {
        self.scope.qualify(self.spec.label)
    }

    /// The value for people.
    pub fn shown(&self) -> String {
        if self.applies { self.value.to_string() } else { "–".into() }
    }
}
