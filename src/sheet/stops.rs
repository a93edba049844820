//! The round values at which a numeric input's slider stops.

use super::{InputSpec, Kind};

/// Past 16, the counts that machines come in.
const MACHINE_COUNTS: [u8; 14] = [18, 20, 24, 28, 32, 36, 40, 48, 50, 56, 64, 72, 80, 96];
const TENTHS_OF_A_DECADE: [u8; 10] = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80];

impl InputSpec {
    /// Ascending, in base units, without special values. Wide ranges are spaced logarithmically.
    pub fn stops(&self) -> Vec<f64> {
        let (low, high) = self.slider;
        let inner: Vec<f64> = match self.kind {
            Kind::Size { .. } => sizes(if low > 0.0 { low } else { high / 1024.0 }),
            Kind::Count if high - low <= 100.0 => {
                (low as i64..high as i64).map(|count| count as f64).collect()
            }
            Kind::Count => {
                (0..=16).chain(MACHINE_COUNTS).map(f64::from).chain(decades(100.0)).collect()
            }
            _ if high <= 1.0 => (1..100).map(|hundredths| f64::from(hundredths) / 100.0).collect(),
            _ => {
                (1..40).map(|twentieths| f64::from(twentieths) / 20.0).chain(decades(2.0)).collect()
            }
        };
        let mut stops = vec![low];
        stops.extend(inner.into_iter().filter(|&stop| low < stop && stop < high));
        stops.push(high);
        stops
    }
}

/// Four stops to each doubling: 4, 5, 6, 7, 8, 10, 12, 14, 16.
fn sizes(from: f64) -> Vec<f64> {
    let quarters =
        (0..49).flat_map(|power| (4..8_u64).map(move |quarters| (quarters << power) as f64));
    quarters.filter(|&size| size >= from).collect()
}

fn decades(from: f64) -> impl Iterator<Item = f64> {
    let stops = (0..17).flat_map(|power| {
        TENTHS_OF_A_DECADE.map(|tenths| (u64::from(tenths) * 10_u64.pow(power)) as f64 / 10.0)
    });
    stops.filter(move |&stop| stop >= from)
}
