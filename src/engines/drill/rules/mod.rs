//! Drill's own arithmetic and what its queries use, as plain functions of typed values.

pub mod allotment;
pub mod data;
pub mod footprint;
pub mod memory;
pub mod options;
pub mod plan;
pub mod planner;
pub mod process;
pub mod query;
pub mod queues;
pub mod spill;
pub mod spread;
pub mod usage;
pub mod width;
pub mod workload;

/// Java's `Math.round`, for results that are never negative where Drill uses them.
fn round(value: f64) -> u64 {
    value.round() as u64
}
