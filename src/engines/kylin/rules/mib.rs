//! Kylin, Spark and YARN count whole MiB, and scale them in floating point.

use crate::quantity::Bytes;

pub fn floor(size: Bytes) -> Bytes {
    Bytes::mib(size.whole_mib())
}

pub fn count(size: Bytes) -> f64 {
    size.whole_mib() as f64
}

/// Drops the fraction, as Java's cast does.
pub fn size(mib: f64) -> Bytes {
    Bytes::mib(mib as u64)
}

pub fn times(amount: Bytes, factor: f64) -> Bytes {
    size(count(amount) * factor)
}

pub fn times_rounded_up(amount: Bytes, factor: f64) -> Bytes {
    size((count(amount) * factor).ceil())
}
