//! Memory and CPU as each kind of file spells them. `1G` is 10^9 bytes to Kubernetes, 2^30 to Compose.

use super::Form;
use crate::formats::Field;
use crate::quantity::{Bytes, Decimal, Unit};

const DECIMAL_SUFFIXES: [(&str, i32); 8] =
    [("m", -3), ("", 0), ("k", 3), ("M", 6), ("G", 9), ("T", 12), ("P", 15), ("E", 18)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Refused,
    /// Kubernetes takes `500m` of memory for half a byte.
    Thousandths,
}

impl Form {
    /// `None` is no limit.
    pub fn memory(self, text: &str) -> Result<Option<Bytes>, Unreadable> {
        let bytes = match self {
            Self::Compose if text == "-1" => Some(0),
            Self::Compose => compose_bytes(text),
            _ if text.ends_with('m') && quantity(text).is_some() => {
                // kubectl writes a fraction of a Gi this way, which is still a real size.
                let bytes = quantity(text).and_then(whole).filter(|&bytes| bytes >= 1 << 20);
                Some(bytes.ok_or(Unreadable::Thousandths)?)
            }
            _ => quantity(text).and_then(whole),
        };
        Ok(Some(Bytes(bytes.ok_or(Unreadable::Refused)?)).filter(|&size| size > Bytes::ZERO))
    }

    /// In cores. `None` is no limit.
    pub fn cpu(self, text: &str) -> Result<Option<f64>, Unreadable> {
        let cores = match self {
            Self::Compose => number(text).filter(|(_, suffix)| suffix.is_empty()).map(|(it, _)| it),
            _ => quantity(text),
        };
        Ok(Some(cores.ok_or(Unreadable::Refused)?.to_f64()).filter(|&cores| cores > 0.0))
    }

    /// Whether a size has a unit that is a power of ten here.
    pub fn is_decimal(self, text: &str) -> bool {
        self != Self::Compose && text.ends_with(['k', 'M', 'G', 'T'])
    }
}

fn number(text: &str) -> Option<(Decimal, &str)> {
    Decimal::read(text).filter(|_| !text.contains(',') && !text.starts_with('-'))
}

fn whole(number: Decimal) -> Option<u128> {
    number.times(1)?.0.try_into().ok()
}

/// Mirrors Kubernetes' `resource.ParseQuantity`.
fn quantity(text: &str) -> Option<Decimal> {
    let (number, suffix) = number(text)?;
    if ["Ki", "Mi", "Gi", "Ti", "Pi"].contains(&suffix) {
        return Some(Decimal::whole(number.times(Unit::read(suffix)?.size().0 as i128)?.0));
    }
    let (_, power) = DECIMAL_SUFFIXES.iter().find(|(known, _)| *known == suffix)?;
    Some(number.shifted(*power))
}

/// Mirrors Docker's `RAMInBytes`.
fn compose_bytes(text: &str) -> Option<u128> {
    let (number, suffix) = number(text)?;
    let unit = match suffix.trim_start() {
        "" => Unit::Byte,
        suffix if suffix.ends_with(['i', 'I']) => return None,
        suffix => Unit::read(suffix)?,
    };
    number.times(unit.size().0 as i128)?.0.try_into().ok()
}

/// The sum of some counts, at the line of the first. If one is no number, that one is the result.
pub fn total(counts: &[Field]) -> Option<Field> {
    let mut sum = 0;
    for count in counts {
        let Ok(number) = count.text.parse::<u32>() else { return Some(count.clone()) };
        sum += u64::from(number);
    }
    Some(counts.first()?.with_text(sum.to_string()))
}
