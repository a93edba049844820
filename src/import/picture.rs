//! A workload's distribution and its load over time, as plain data for charts and JSON.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// The memory of each class's worst query, in bytes.
    pub classes: Vec<u64>,
    /// Ascending, with no gaps.
    pub distribution: Vec<Band>,
    /// Equal stretches of time, from the first query's start.
    pub load: Vec<Moment>,
}

/// The queries whose memory is from this many bytes to twice as many.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub memory: u64,
    pub queries: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub milliseconds: u64,
    /// The most that ran at once in the stretch.
    pub queries: u64,
    /// The same for each class. It is empty when the times are a log's.
    pub by_class: Vec<u64>,
}
