//! The values that advice may give a numeric input: ones that an admin would write.

use super::{InputSpec, Kind};
use crate::quantity::Bytes;

impl InputSpec {
    /// The round values strictly between two numbers, starting next to `from`: sixteen sizes to
    /// each doubling, counts of three digits, and other numbers of two.
    pub(super) fn round_values(&self, from: f64, to: f64) -> Vec<f64> {
        let (low, high) = (from.min(to), from.max(to));
        let (first, base, divisor) = match self.kind {
            Kind::Size { .. } => (16, 2, 1.0),
            Kind::Count => (100, 10, 1.0),
            _ => (10, 10, 1e6),
        };
        let (mut digits, mut scale) = (0_u64, self.grain());
        let mut values = Vec::new();
        loop {
            let value = digits as f64 * scale / divisor;
            if value >= high {
                break;
            }
            if value > low && self.meaning(&self.value_at(value)).is_none() {
                values.push(value);
            }
            digits += 1;
            if digits == first * base {
                (digits, scale) = (first, scale * base as f64);
            }
        }
        if from > to {
            values.reverse();
        }
        values
    }

    /// The smallest step of a size or count. A setting that the engine takes in megabytes has no
    /// finer values.
    pub(super) fn grain(&self) -> f64 {
        match self.kind {
            Kind::Size { bare, .. } => bare.size().min(Bytes::mib(1)).as_f64(),
            _ => 1.0,
        }
    }
}
