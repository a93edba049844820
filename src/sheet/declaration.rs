//! How an engine declares an input. Declare each as a `static`: its address is its identity.

use std::marker::PhantomData;
use std::rc::Rc;

use super::{InputSpec, Item, Kind, Member, Role, Special, Value};
use crate::quantity::{Bytes, Unit};
use crate::text::Text;

/// An input whose value rules receive as a `T`. It is a setting unless declared otherwise.
pub struct Input<T> {
    pub spec: InputSpec,
    value: PhantomData<fn() -> T>,
}

impl<T> Input<T> {
    const fn new(
        key: &'static str,
        label: &'static str,
        kind: Kind,
        usual: Value<&'static str>,
    ) -> Self {
        Self::of(InputSpec {
            key,
            label,
            alias: "",
            help: "",
            measure: "",
            role: Role::Setting,
            grows: false,
            follows: None,
            kind,
            usual,
            blank: None,
            special: None,
            suffix: "",
            least: 0,
            most: 0,
            slider: (0.0, 0.0),
        })
    }

    const fn of(spec: InputSpec) -> Self {
        Self { spec, value: PhantomData }
    }

    /// Use the `input` function of an enum declared by [`crate::choices`].
    pub const fn choice(
        key: &'static str,
        label: &'static str,
        choices: &'static [(&'static str, &'static str)],
        default: u8,
    ) -> Self {
        Self::new(key, label, Kind::Choice(choices), Value::Choice(default))
    }

    pub const fn alias(self, alias: &'static str) -> Self {
        Self::of(InputSpec { alias, ..self.spec })
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self::of(InputSpec { help, ..self.spec })
    }

    pub const fn measure(self, measure: &'static str) -> Self {
        Self::of(InputSpec { measure, ..self.spec })
    }

    pub const fn hardware(self) -> Self {
        Self::of(InputSpec { role: Role::Hardware, ..self.spec })
    }

    pub const fn workload(self) -> Self {
        Self::of(InputSpec { role: Role::Workload, ..self.spec })
    }

    /// While this top-level input is unset, other inputs may decide it, as a share of RAM does a heap.
    /// Links and JSON then spell the result out.
    pub const fn follows(self, follows: fn(Item<'_>) -> Option<f64>) -> Self {
        Self::of(InputSpec { follows: Some(follows), ..self.spec })
    }

    /// An amount of data, which the sheet's `growth` multiplies.
    pub const fn growing_data(self) -> Self {
        Self::of(InputSpec { role: Role::Workload, grows: true, ..self.spec })
    }

    /// What can be entered at all, in base units. A value inside this range that the engine
    /// refuses is a finding. The slider covers it too, until a later `slider` narrows that.
    pub const fn range(self, least: i64, most: i64) -> Self {
        Self::of(InputSpec { least, most, slider: (least as f64, most as f64), ..self.spec })
    }

    /// The same input under another key, such as a session's copy of a system option.
    pub const fn copy_as(&self, key: &'static str) -> Self {
        Self::of(InputSpec { key, alias: "", ..self.spec })
    }

    /// Has no default; `blank` says what that means. Call it last.
    pub const fn optional(self, blank: &'static str) -> Input<Option<T>> {
        Input::of(InputSpec { blank: Some(blank), ..self.spec })
    }

    /// Worked out unless given; tell the page the result with `Report::resolve`. Call it last.
    pub const fn auto(self) -> Input<Option<T>> {
        self.optional("auto")
    }

    /// Rules receive these numbers as `None`. Call it last.
    pub const fn special(
        self,
        lowest: i64,
        highest: i64,
        meaning: &'static str,
    ) -> Input<Option<T>> {
        Input::of(InputSpec { special: Some(Special { lowest, highest, meaning }), ..self.spec })
    }

    /// Makes the usual special number the default.
    pub const fn special_by_default(self) -> Self {
        let special = self.spec.special.expect("`special` comes first");
        Self::of(InputSpec { usual: Value::Whole(special.highest), ..self.spec })
    }

    pub const fn member(&'static self) -> Member {
        Member::Input(&self.spec)
    }

    const fn sliding(self, low: f64, high: f64) -> Self {
        Self::of(InputSpec { slider: (low, high), ..self.spec })
    }
}

impl Input<u64> {
    pub const fn count(key: &'static str, label: &'static str, default: u64) -> Self {
        Self::new(key, label, Kind::Count, Value::Whole(default as i64)).range(0, 1_000_000_000_000)
    }

    pub const fn slider(self, low: u64, high: u64) -> Self {
        self.sliding(low as f64, high as f64)
    }

    pub const fn counted_in(self, suffix: &'static str) -> Self {
        Self::of(InputSpec { suffix, ..self.spec })
    }

    /// For a range that reaches below zero.
    pub const fn signed(self) -> Input<i64> {
        Input::of(self.spec)
    }
}

impl Input<Bytes> {
    pub const fn size(key: &'static str, label: &'static str, default: Bytes, unit: Unit) -> Self {
        let kind = Kind::Size { field: unit, bare: unit };
        Self::new(key, label, kind, Value::Whole(default.0 as i64)).at_least(Bytes::ZERO)
    }

    /// The unit that the engine gives a bare number, when it is not the field's.
    pub const fn engine_unit(self, bare: Unit) -> Self {
        let Kind::Size { field, .. } = self.spec.kind else { panic!("only a size has a unit") };
        Self::of(InputSpec { kind: Kind::Size { field, bare }, ..self.spec })
    }

    pub const fn at_least(self, least: Bytes) -> Self {
        self.range(least.0 as i64, Bytes::LIMIT.0 as i64)
    }

    pub const fn slider(self, low: Bytes, high: Bytes) -> Self {
        self.sliding(low.0 as f64, high.0 as f64)
    }
}

impl Input<f64> {
    pub const fn fraction(key: &'static str, label: &'static str, default: f64) -> Self {
        Self::new(key, label, Kind::Fraction, Value::Real(default)).range(0, 1)
    }

    pub const fn real(key: &'static str, label: &'static str, default: f64) -> Self {
        Self::new(key, label, Kind::Real, Value::Real(default)).range(0, 1_000_000)
    }

    pub const fn slider(self, low: f64, high: f64) -> Self {
        self.sliding(low, high)
    }
}

impl Input<bool> {
    pub const fn switch(key: &'static str, label: &'static str, default: bool) -> Self {
        Self::new(key, label, Kind::Switch, Value::Switch(default))
    }
}

impl Input<Rc<str>> {
    pub const fn text(
        key: &'static str,
        label: &'static str,
        default: &'static str,
        check: fn(&str) -> Result<(), Text>,
    ) -> Self {
        Self::new(key, label, Kind::Text(check), Value::Text(default))
    }
}
