//! Input values, and the typed forms in which rules receive them.

use std::rc::Rc;

use crate::quantity::Bytes;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<Words = Rc<str>> {
    /// A count, or a size in bytes.
    Whole(i64),
    Real(f64),
    Switch(bool),
    /// A position in the input's list of choices.
    Choice(u8),
    Text(Words),
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Real(real) => Some(real),
            _ => None,
        }
    }
}

impl From<Value<&'static str>> for Value {
    fn from(constant: Value<&'static str>) -> Self {
        match constant {
            Value::Whole(whole) => Self::Whole(whole),
            Value::Real(real) => Self::Real(real),
            Value::Switch(on) => Self::Switch(on),
            Value::Choice(position) => Self::Choice(position),
            Value::Text(text) => Self::Text(text.into()),
        }
    }
}

/// A type that an input can have. `None` is an input that is unset, automatic or special.
pub trait InputType {
    fn from_value(value: Option<Value>) -> Self;
    fn into_value(self) -> Option<Value>;
}

macro_rules! input_types {
    ($($type:ty: $variant:ident, $read:expr, $write:expr;)*) => {$(
        impl InputType for $type {
            fn from_value(value: Option<Value>) -> Self {
                match value {
                    Some(Value::$variant(inner)) => $read(inner),
                    _ => Self::default(),
                }
            }

            fn into_value(self) -> Option<Value> {
                Some(Value::$variant($write(self)))
            }
        }
    )*};
}

// A number too large to store is past every input's limit, so it is refused when applied.
input_types! {
    u64: Whole, i64::unsigned_abs, |count| i64::try_from(count).unwrap_or(i64::MAX);
    i64: Whole, i64::from, i64::from;
    Bytes: Whole, |size: i64| Bytes(size.unsigned_abs().into()), |size: Bytes| i64::try_from(size.0).unwrap_or(i64::MAX);
    f64: Real, f64::from, f64::from;
    bool: Switch, bool::from, bool::from;
    Rc<str>: Text, Rc::from, Rc::from;
}

impl<T: InputType> InputType for Option<T> {
    fn from_value(value: Option<Value>) -> Self {
        value.map(|value| T::from_value(Some(value)))
    }

    fn into_value(self) -> Option<Value> {
        self.and_then(T::into_value)
    }
}

/// Declares an enum that an input can choose from. Each variant has its word in links and its label.
#[macro_export]
macro_rules! choices {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = ($word:literal, $label:literal),)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        #[allow(dead_code, reason = "not every choice is named in a sentence")]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            const CHOICES: &[(&str, &str)] = &[$(($word, $label)),+];

            pub const fn input(key: &'static str, label: &'static str, default: Self) -> $crate::sheet::Input<Self> {
                $crate::sheet::Input::choice(key, label, Self::CHOICES, default as u8)
            }

            pub const fn word(self) -> &'static str {
                Self::CHOICES[self as usize].0
            }

            pub const fn label(self) -> &'static str {
                Self::CHOICES[self as usize].1
            }
        }

        impl $crate::sheet::InputType for $name {
            fn from_value(value: Option<$crate::sheet::Value>) -> Self {
                match value {
                    Some($crate::sheet::Value::Choice(position)) => Self::ALL[usize::from(position)],
                    _ => Self::ALL[0],
                }
            }

            fn into_value(self) -> Option<$crate::sheet::Value> {
                Some($crate::sheet::Value::Choice(self as u8))
            }
        }
    };
}
