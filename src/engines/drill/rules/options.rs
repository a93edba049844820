//! The options that one query is planned with.

use super::planner::Switches;
use crate::quantity::Bytes;

/// System values overlaid with a session's.
#[derive(Clone, Copy)]
pub struct Options {
    pub percent_per_query: f64,
    pub max_query_memory: Bytes,
    pub operator_floor: Bytes,
    pub cpu_load_average: f64,
    /// 0 is automatic. Drill also accepts a negative width.
    pub max_per_node: i64,
    pub max_per_query: u64,
    pub slice_target: u64,
    pub broadcast_threshold: u64,
    pub broadcast_factor: f64,
    pub aggregate_partitions: u64,
    pub join_partitions: u64,
    pub batches_per_partition: u64,
    pub aggregate_fallback: bool,
    pub join_fallback: bool,
    pub hash_table_size: u64,
    pub block_size: Bytes,
    pub switches: Switches,
}
