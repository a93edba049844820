//! Sizes that an admin would write, and the margins that advice leaves.

use crate::quantity::Bytes;

/// Room to grow.
pub const COMFORTABLE: u64 = 125;
/// Just clear of the warning at nine tenths.
pub const TIGHT: u64 = 112;

/// The margin is in percent of the size.
pub fn with_margin(size: Bytes, margin: u64) -> Bytes {
    size * margin / 100
}

/// Four values to each doubling: 8, 10, 12 and 14 GiB.
pub fn up(size: Bytes) -> Bytes {
    size.up_to_multiple(step(size, 4))
}

/// Sixteen to each doubling, where RAM is short.
pub fn finely_up(size: Bytes) -> Bytes {
    size.up_to_multiple(step(size, 16))
}

/// Sixty-four to each doubling, where it is shorter still.
pub fn barely_up(size: Bytes) -> Bytes {
    size.up_to_multiple(step(size, 64))
}

pub fn finely_down(size: Bytes) -> Bytes {
    size.down_to_multiple(step(size, 16))
}

fn step(size: Bytes, to_a_doubling: u64) -> Bytes {
    (Bytes(1 << size.0.max(1).ilog2()) / to_a_doubling).max(Bytes::mib(1))
}
