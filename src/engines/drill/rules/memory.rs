//! A query's budget and its operators' limits with queues off. Mirrors `MemoryAllocationUtilities`.

use super::{options::Options, plan::Operator, plan::Operators, round};
use crate::quantity::Bytes;

/// The limit of every operator that gets no share.
pub const UNBUDGETED_LIMIT: Bytes = Bytes(10_000_000_000);
/// A sort's initial allocation, under which its limit never falls.
pub const SORT_FLOOR: Bytes = Bytes(20_000_000);

pub fn share_of(memory: Bytes, fraction: f64) -> Bytes {
    Bytes(round(memory.0 as f64 * fraction).into())
}

/// Despite its name, `max_query_memory_per_node` acts as a minimum.
pub fn query_memory(direct: Bytes, allocator_cap: Bytes, options: &Options) -> Bytes {
    let wanted = share_of(direct, options.percent_per_query).max(options.max_query_memory);
    wanted.min(direct).min(allocator_cap)
}

/// A hash operator with one partition cannot spill, so Drill leaves it out of the budget.
pub fn is_budgeted(operator: Operator, options: &Options) -> bool {
    match operator {
        Operator::HashAggregate => options.aggregate_partitions > 1,
        Operator::HashJoin => options.join_partitions > 1,
        Operator::Sort | Operator::SetOperation => true,
    }
}

pub fn budgeted(operators: &Operators, options: &Options) -> u64 {
    let kinds = Operator::ALL.into_iter().filter(|&kind| is_budgeted(kind, options));
    kinds.map(|kind| operators.count(kind)).sum()
}
