//! The values that advice may give a numeric input: ones that an admin would write.

use super::{InputSpec, Kind};
use crate::quantity::Bytes;

impl InputSpec {
    /// The round values strictly between two numbers, starting next to `from`: sixteen sizes to
    /// each doubling, counts of three digits, and other numbers of two.
    pub fn round_values(&self, from: f64, to: f64) -> Vec<f64> {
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

    /// The nearest plain value at or above a number: four sizes to each doubling, as in 1, 1.25,
    /// 1.5 and 1.75 GiB, and two digits of anything else.
    pub fn round_up(&self, number: f64) -> f64 {
        self.rounded(number, f64::ceil)
    }

    pub fn round_down(&self, number: f64) -> f64 {
        self.rounded(number, f64::floor)
    }

    fn rounded(&self, number: f64, to_whole: fn(f64) -> f64) -> f64 {
        let (most_digits, base, divisor) = match self.kind {
            Kind::Size { .. } => (8.0, 2.0, 1.0),
            Kind::Count => (100.0, 10.0, 1.0),
            _ => (100.0, 10.0, 1e6),
        };
        let (scaled, mut step) = (number.min(self.most as f64) * divisor, self.grain());
        while scaled >= step * most_digits {
            step *= base;
        }
        // A share such as 0.07 is not exact in binary, and must not move for that.
        let digits = (scaled / step * 1e9).round() / 1e9;
        (to_whole(digits) * step / divisor).clamp(self.least as f64, self.most as f64)
    }

    /// The smallest step of a size or count. A setting that the engine takes in megabytes has no
    /// finer values.
    pub fn grain(&self) -> f64 {
        match self.kind {
            Kind::Size { bare, .. } => bare.size().min(Bytes::mib(1)).as_f64(),
            _ => 1.0,
        }
    }
}
