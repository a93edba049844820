//! A Drill option: its system and session inputs, the values it refuses, and which value wins.

use std::marker::PhantomData;

use crate::quantity::Bytes;
use crate::sheet::{Cell, Change, InputSpec, InputType, Item, Member, Scope, Value};
use crate::text;
use crate::text::Text;

/// What `ALTER` accepts. Mirrors `TypeValidators`.
#[derive(Clone, Copy)]
pub enum Legal {
    Any,
    Between(i64, i64),
    NotNegative,
    PowerOfTwoUpTo(i64),
    /// From 1 MiB up to the Drillbit's direct memory.
    WithinDirectMemory,
    /// Like `Between`, and only `ALTER SYSTEM` may set it.
    SystemOnly(i64, i64),
}

pub struct OptionSpec {
    pub system: InputSpec,
    pub session: InputSpec,
    pub legal: Legal,
}

/// An option whose value rules receive as a `T`.
pub struct DrillOption<T> {
    pub spec: OptionSpec,
    value: PhantomData<fn() -> T>,
}

impl<T> DrillOption<T> {
    pub const fn new(
        key: &'static str,
        session_key: &'static str,
        legal: Legal,
        mut system: InputSpec,
    ) -> Self {
        system.key = key;
        let mut session = system;
        session.key = session_key;
        session.blank = Some("as system");
        Self { spec: OptionSpec { system, session, legal }, value: PhantomData }
    }

    pub const fn member(&'static self) -> Member {
        Member::Input(&self.spec.system)
    }
}

impl<T: InputType> DrillOption<T> {
    /// Sets the system value.
    pub fn set(&'static self, value: T) -> Change {
        Change { cell: self.spec.system_cell(), value: value.into_value() }
    }

    /// Sets one class's session value.
    pub fn set_in(&'static self, class: Item<'_>, value: T) -> Change {
        Change { cell: class.scope.cell(&self.spec.session), value: value.into_value() }
    }
}

impl OptionSpec {
    pub fn name(&self) -> &'static str {
        self.system.key
    }

    pub fn system_cell(&'static self) -> Cell {
        Scope::TOP.cell(&self.system)
    }

    /// Undoes the value in `cell`. A system default is spelled out, so that an export sets it.
    pub fn reset(&'static self, cell: Cell) -> Change {
        Change { cell, value: (cell == self.system_cell()).then(|| self.system.usual.into()) }
    }

    pub fn is_queue_option(&self) -> bool {
        self.name().starts_with("exec.queue.")
    }

    /// Drill checks the scope before it looks at the value.
    pub fn scope_refusal(&self, in_session: bool) -> Option<Text> {
        let is_refused = in_session && matches!(self.legal, Legal::SystemOnly(..));
        is_refused.then(|| {
            text!("PERMISSION ERROR: Cannot change option {} in scope SESSION", self.name())
        })
    }

    pub fn bounds(&self, direct: Bytes) -> (i64, i64) {
        match self.legal {
            Legal::Any => (i64::MIN, i64::MAX),
            Legal::NotNegative => (0, i64::MAX),
            Legal::Between(least, most) | Legal::SystemOnly(least, most) => (least, most),
            Legal::PowerOfTwoUpTo(most) => (1, most),
            Legal::WithinDirectMemory => (1 << 20, direct.0 as i64),
        }
    }

    /// Drill's message, if it refuses to set this value.
    pub fn refusal(&self, value: &Value, in_session: bool, direct: Bytes) -> Option<Text> {
        self.scope_refusal(in_session).or_else(|| self.range_refusal(value, direct))
    }

    pub fn range_refusal(&self, value: &Value, direct: Bytes) -> Option<Text> {
        let (least, most) = self.bounds(direct);
        let between = |decimals: &str| {
            let most = match self.legal {
                // The largest double, as Java prints it.
                Legal::NotNegative => "17976931348623157".to_owned() + &"0".repeat(292),
                _ => most.to_string(),
            };
            text!("between {} and {}", least.to_string() + decimals, most + decimals)
        };
        let rule = match (value, self.legal) {
            (Value::Whole(whole), _) if !(least..=most).contains(whole) => between(""),
            (Value::Real(real), _) if !(least as f64..=most as f64).contains(real) => {
                between(".000000")
            }
            (Value::Whole(whole), Legal::PowerOfTwoUpTo(_)) if whole.count_ones() != 1 => {
                text!("a power of two")
            }
            _ => return None,
        };
        Some(text!("VALIDATION ERROR: Option {} must be {}.", self.name(), rule))
    }
}

/// The options as one session sees them or, without a session, the system's.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub top: Item<'a>,
    pub session: Option<Item<'a>>,
}

impl Values<'_> {
    pub fn get<T: InputType>(self, option: &'static DrillOption<T>) -> T {
        T::from_value(Some(self.value(&option.spec)))
    }

    /// A refused value leaves the inherited one in force. One above direct memory stays, as it does
    /// when a Drillbit restarts with less.
    pub fn value(self, option: &'static OptionSpec) -> Value {
        let is_legal = |value: &&Value| option.range_refusal(value, Bytes::LIMIT).is_none();
        let session = self.session.and_then(|class| class.set_value(&option.session));
        let given =
            session.filter(is_legal).or(self.top.set_value(&option.system).filter(is_legal));
        given.cloned().unwrap_or(option.system.usual.into())
    }

    pub fn is_changed(self, option: &'static OptionSpec) -> bool {
        self.value(option) != option.system.usual.into()
    }

    /// Where the value in force is set.
    pub fn cell(self, option: &'static OptionSpec) -> Cell {
        let session = self.session.filter(|class| class.set_value(&option.session).is_some());
        session.map_or(option.system_cell(), |class| class.scope.cell(&option.session))
    }

    pub fn reset(self, option: &'static OptionSpec) -> Change {
        option.reset(self.cell(option))
    }

    /// Changes the value in force, where it is set.
    pub fn change<T: InputType>(self, option: &'static DrillOption<T>, value: T) -> Change {
        Change { cell: self.cell(&option.spec), value: value.into_value() }
    }
}
