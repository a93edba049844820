//! What the sheet knows about an input.

use super::{Item, Value};
use crate::quantity::Unit;
use crate::text::Text;

/// The blank of an optional input that nothing stands in for.
pub const NOT_GIVEN: &str = "not given";

/// Advice changes only settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hardware,
    Workload,
    Setting,
}

impl Role {
    pub fn word(self) -> &'static str {
        match self {
            Self::Hardware => "hardware",
            Self::Workload => "workload",
            Self::Setting => "setting",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Count,
    /// A bare number has the unit `field` in its field, and `bare` in a link, file or command.
    Size {
        field: Unit,
        bare: Unit,
    },
    Fraction,
    Real,
    Switch,
    /// Each choice's word and label.
    Choice(&'static [(&'static str, &'static str)]),
    /// The function says what is wrong with a text.
    Text(fn(&str) -> Result<(), Text>),
}

/// Numbers that stand for something else, such as a quota of 0. `highest` is the usual spelling.
#[derive(Clone, Copy)]
pub struct Special {
    pub lowest: i64,
    pub highest: i64,
    pub meaning: &'static str,
}

#[derive(Clone, Copy)]
pub struct InputSpec {
    pub key: &'static str,
    /// Another name that links and commands may use; may be empty.
    pub alias: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// How to find the value on a live system; may be empty.
    pub measure: &'static str,
    pub role: Role,
    pub grows: bool,
    /// What it is while unset, if other inputs decide that.
    pub follows: Option<fn(Item<'_>) -> Option<f64>>,
    pub kind: Kind,
    /// The default or, when `blank` is given, just a typical value.
    pub usual: Value<&'static str>,
    /// What having no value means: `auto`, `not given`. `None` when the input always has one.
    pub blank: Option<&'static str>,
    pub special: Option<Special>,
    /// A unit that may follow a count, such as `%` or `s`; may be empty.
    pub suffix: &'static str,
    pub least: i64,
    pub most: i64,
    pub(super) slider: (f64, f64),
}

impl InputSpec {
    pub fn default(&self) -> Option<Value> {
        self.blank.is_none().then(|| self.usual.into())
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.usual, Value::Whole(_) | Value::Real(_))
    }

    /// What `value` stands for, if it is a special one.
    pub fn meaning(&self, value: &Value) -> Option<&'static str> {
        let special = self.special?;
        let range = special.lowest as f64..=special.highest as f64;
        range.contains(&value.number()?).then_some(special.meaning)
    }
}
