//! Sizes, counts and fractions: how they are read and printed.

mod bytes;
mod decimal;
mod float;

pub use bytes::{Bytes, Unit};
pub use decimal::{Decimal, read_real};
pub use float::power;

/// How many significant digits a reader sees unless more are needed to tell two values apart.
pub const USUAL_DIGITS: u32 = 3;

/// The value of a figure, or a number in a sentence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Bytes(Bytes),
    Count(i128),
    /// A share of 1, shown as a percentage.
    Fraction(f64),
    Real(f64),
    Flag(bool),
    Word(&'static str),
    Unlimited,
}

impl Quantity {
    pub fn or_unlimited(value: Option<impl Into<Self>>) -> Self {
        value.map_or(Self::Unlimited, Into::into)
    }

    /// The value in base units, if it is a number.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Bytes(bytes) => Some(bytes.as_f64()),
            Self::Count(count) => Some(count as f64),
            Self::Fraction(real) | Self::Real(real) => Some(real),
            Self::Flag(_) | Self::Word(_) | Self::Unlimited => None,
        }
    }

    /// For people: `46.5 MiB`, `10,000`, `5%`.
    pub fn rounded(self, digits: u32) -> String {
        match self {
            Self::Bytes(bytes) => bytes.rounded(digits),
            Self::Count(count) => Decimal::whole(count).grouped(),
            Self::Fraction(share) => Decimal::near(share * 100.0, digits).grouped() + "%",
            Self::Real(real) => Decimal::near(real, digits).grouped(),
            Self::Flag(flag) => if flag { "yes" } else { "no" }.into(),
            Self::Word(word) => word.into(),
            Self::Unlimited => "unlimited".into(),
        }
    }

    /// For programs: base units in full, and `null` when unlimited.
    pub fn exact(self) -> String {
        match self {
            Self::Bytes(bytes) => bytes.0.to_string(),
            Self::Count(count) => Decimal::whole(count).plain(),
            Self::Fraction(real) | Self::Real(real) => Decimal::shortest(real).plain(),
            Self::Flag(flag) => flag.to_string(),
            Self::Word(word) => word.into(),
            Self::Unlimited => "null".into(),
        }
    }
}

impl std::fmt::Display for Quantity {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.rounded(USUAL_DIGITS))
    }
}

macro_rules! quantity_from {
    ($($type:ty => $convert:expr,)*) => {$(
        impl From<$type> for Quantity {
            fn from(value: $type) -> Self {
                $convert(value)
            }
        }
    )*};
}

quantity_from! {
    Bytes => Self::Bytes,
    f64 => Self::Real,
    bool => Self::Flag,
    &'static str => Self::Word,
    u8 => |count| Self::Count(i128::from(count)),
    u32 => |count| Self::Count(i128::from(count)),
    u64 => |count| Self::Count(i128::from(count)),
    i64 => |count| Self::Count(i128::from(count)),
    usize => |count| Self::Count(count as i128),
    u128 => |count| Self::Count(i128::try_from(count).unwrap_or(i128::MAX)),
}
