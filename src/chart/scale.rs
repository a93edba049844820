//! From values to positions, with round ticks.

use super::Measure;
use crate::quantity::Bytes;

/// As many labels as fit across a 320 px column.
const MOST_TICKS: f64 = 5.0;

pub struct Scale {
    low: f64,
    high: f64,
    measure: Measure,
    logarithmic: bool,
}

impl Scale {
    pub fn new(low: f64, high: f64, measure: Measure, logarithmic: bool) -> Self {
        let high = if high > low { high } else { low + 1.0 };
        Self { low, high, measure, logarithmic: logarithmic && low > 0.0 }
    }

    pub fn covers(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Between 0 and `length`; a value off the scale lands on its end.
    pub fn place(&self, value: f64, length: i32) -> i32 {
        let value = value.max(self.low).min(self.high);
        let share = if self.logarithmic {
            (value / self.low).ln() / (self.high / self.low).ln()
        } else {
            (value - self.low) / (self.high - self.low)
        };
        (share * f64::from(length)).round() as i32
    }

    pub fn ticks(&self) -> Vec<f64> {
        let base = if self.measure == Measure::Bytes { 2.0 } else { 10.0 };
        if !self.logarithmic || self.high / self.low < base * base {
            let step = self.step();
            let multiples = (0..=MOST_TICKS as u8)
                .map(|tick| ((self.low / step).ceil() + f64::from(tick)) * step);
            return multiples.filter(|&tick| self.covers(tick)).collect();
        }
        let powers =
            std::iter::successors(Some(power_below(self.low, base)), |power| Some(power * base));
        let powers: Vec<f64> = powers
            .skip_while(|&power| power < self.low)
            .take_while(|&power| power <= self.high)
            .collect();
        let stride = powers.len().div_ceil(MOST_TICKS as usize).max(1);
        powers.into_iter().step_by(stride).collect()
    }

    fn step(&self) -> f64 {
        let least = (self.high - self.low) / MOST_TICKS;
        let (unit, least) = match self.measure {
            Measure::Bytes => (Bytes(least as u128).natural_unit().size().as_f64(), least.max(1.0)),
            Measure::Count => (1.0, least.max(1.0)),
            Measure::Fraction | Measure::Real => (1.0, least),
        };
        let (base, factors) = match self.measure {
            Measure::Bytes => (2.0, [1.0, 2.0, 2.0]),
            _ => (10.0, [1.0, 2.0, 5.0]),
        };
        let power = power_below(least / unit, base) * unit;
        factors
            .into_iter()
            .map(|factor| factor * power)
            .find(|&step| step >= least)
            .unwrap_or(power * base)
    }
}

fn power_below(value: f64, base: f64) -> f64 {
    base.powi((value.ln() / base.ln()).floor() as i32)
}
