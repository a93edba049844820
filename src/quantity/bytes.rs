//! Binary sizes, as the JVM and all four engines mean them.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul};

use super::{Decimal, USUAL_DIGITS};

/// A size. 128 bits wide, so that a size times any counts within the limits cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u128);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Byte,
    KiB,
    MiB,
    GiB,
    TiB,
    PiB,
}

impl Unit {
    const DESCENDING: [Self; 6] =
        [Self::PiB, Self::TiB, Self::GiB, Self::MiB, Self::KiB, Self::Byte];

    pub const fn size(self) -> Bytes {
        Bytes(1 << (10 * self as u32))
    }

    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Byte => "B",
            Self::KiB => "KiB",
            Self::MiB => "MiB",
            Self::GiB => "GiB",
            Self::TiB => "TiB",
            Self::PiB => "PiB",
        }
    }

    /// Reads `G`, `gb`, `GiB` or Kubernetes' `Gi`.
    pub fn read(suffix: &str) -> Option<Self> {
        let suffix = suffix.to_ascii_uppercase();
        if matches!(suffix.as_str(), "B" | "BYTE" | "BYTES") {
            return Some(Self::Byte);
        }
        let (letter, tail) = suffix.split_at_checked(1)?;
        let unit = Self::DESCENDING[..5].iter().find(|unit| unit.symbol().starts_with(letter))?;
        matches!(tail, "" | "B" | "I" | "IB").then_some(*unit)
    }
}

impl Bytes {
    pub const ZERO: Self = Self(0);
    /// The largest size that an input accepts.
    pub const LIMIT: Self = Unit::PiB.size();

    pub const fn kib(count: u64) -> Self {
        Self((count as u128) << 10)
    }

    pub const fn mib(count: u64) -> Self {
        Self((count as u128) << 20)
    }

    pub const fn gib(count: u64) -> Self {
        Self((count as u128) << 30)
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64
    }

    /// How many whole `part`s this holds; `None` when the part is empty.
    pub fn holds(self, part: Self) -> Option<u64> {
        self.0.checked_div(part.0).map(|count| u64::try_from(count).unwrap_or(u64::MAX))
    }

    pub fn whole_mib(self) -> u64 {
        u64::try_from(self.0 >> 20).unwrap_or(u64::MAX)
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// `step` must not be empty.
    pub fn up_to_multiple(self, step: Self) -> Self {
        Self(self.0.next_multiple_of(step.0))
    }

    /// `step` must not be empty.
    pub fn down_to_multiple(self, step: Self) -> Self {
        Self(self.0 - self.0 % step.0)
    }

    /// The largest unit that this size reaches.
    pub fn natural_unit(self) -> Unit {
        self.largest_unit(|size| self >= size)
    }

    /// The size as a whole number of the largest unit that divides it.
    pub fn in_whole_units(self) -> (u128, Unit) {
        let unit = self.largest_unit(|size| self >= size && self.0.is_multiple_of(size.0));
        (self.0 / unit.size().0, unit)
    }

    /// Short and exact, as links and JVM flags take it: `8G`, `1536M`, `1000B`.
    pub fn compact(self) -> String {
        let (count, unit) = self.in_whole_units();
        count.to_string() + &unit.symbol()[..1]
    }

    pub fn rounded(self, digits: u32) -> String {
        let unit = self.natural_unit();
        let count = Decimal::near(self.as_f64() / unit.size().as_f64(), digits);
        count.grouped() + " " + unit.symbol()
    }

    fn largest_unit(self, suits: impl Fn(Self) -> bool) -> Unit {
        Unit::DESCENDING.into_iter().find(|unit| suits(unit.size())).unwrap_or(Unit::Byte)
    }
}

impl std::fmt::Display for Bytes {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.rounded(USUAL_DIGITS))
    }
}

impl Add for Bytes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Bytes {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Mul<u64> for Bytes {
    type Output = Self;

    fn mul(self, count: u64) -> Self {
        Self(self.0 * u128::from(count))
    }
}

impl Div<u64> for Bytes {
    type Output = Self;

    fn div(self, count: u64) -> Self {
        Self(self.0 / u128::from(count))
    }
}

impl Sum for Bytes {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::ZERO, Add::add)
    }
}
