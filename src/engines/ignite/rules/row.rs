//! The size of a row: what `ObjectSizeCalculator` charges, and what the JVM really gives it.

use std::f64::consts::LOG2_10;

use super::columns::{Column, Type, USUAL_DIGITS};
use super::layout::{Jvm, Layout};
use crate::quantity::Bytes;

/// A row in an operator is an array of internal values; `getAll()` keeps a list of client values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Execution,
    Result,
}

/// One way of counting a row's bytes.
#[derive(Clone, Copy)]
pub struct Ruler {
    layout: Layout,
    form: Form,
    is_ignites: bool,
}

impl Ruler {
    pub fn charged(jvm: Jvm, form: Form) -> Self {
        Self { layout: jvm.assumed_layout(), form, is_ignites: true }
    }

    pub fn occupied(jvm: Jvm, form: Form) -> Self {
        Self { layout: jvm.real_layout(), form, is_ignites: false }
    }

    pub fn row(self, columns: &[Column<'_>]) -> Bytes {
        self.container(columns.len()) + columns.iter().map(|&column| self.value(column)).sum()
    }

    /// The array that holds the values and, in a result, the `ArrayList` around it.
    pub fn container(self, columns: usize) -> Bytes {
        let list = match self.form {
            Form::Execution => 0,
            Form::Result => self.layout.object(8, 1),
        };
        Bytes((list + self.layout.object_array(columns as u64)).into())
    }

    pub fn value(self, Column { of, length, .. }: Column<'_>) -> Bytes {
        let layout = self.layout;
        let length = length.unwrap_or(USUAL_DIGITS);
        let size = match (of, self.form) {
            (Type::Null, _) => 0,
            (Type::Date | Type::Time, Form::Result) => layout.object(8, 1),
            (Type::Timestamp, Form::Result) => layout.object(12, 1),
            (Type::Binary, Form::Result) => layout.byte_array(length),
            (Type::BigInt | Type::Double | Type::Timestamp, _) => layout.object(8, 0),
            (Type::Uuid, _) => layout.object(16, 0),
            (Type::Latin1Text, _) if !self.is_ignites => self.string(length),
            (Type::Latin1Text | Type::WideText, _) => self.string(2 * length),
            (Type::Binary, _) => layout.object(0, 1) + layout.byte_array(length),
            (Type::Decimal, _) => self.decimal(length),
            (Type::Object, _) => layout.object(9, 4) + layout.byte_array(length),
            _ if self.is_ignites => layout.charged_small_box(),
            _ => layout.object(4, 0),
        };
        Bytes(size.into())
    }

    fn string(self, bytes: u64) -> u64 {
        self.layout.object(6, 1) + self.layout.byte_array(bytes)
    }

    /// A `BigDecimal`, its `BigInteger` and that one's array of 32-bit words.
    fn decimal(self, digits: u64) -> u64 {
        let layout = self.layout;
        let words = (digits as f64 * LOG2_10 / 32.0).ceil() as u64;
        let array = if self.is_ignites {
            // A missing bracket in Ignite multiplies the array's base by four as well.
            layout.align(4 * (layout.primitive_array_base() + words))
        } else {
            layout.byte_array(4 * words)
        };
        layout.object(16, 2) + layout.object(20, 1) + array
    }
}
