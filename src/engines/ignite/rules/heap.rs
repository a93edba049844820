//! What operators really hold on the heap, and where a heap gives out.

use super::operator::{Calls, Kind, Operator};
use super::query;
use crate::quantity::Bytes;

/// The live heap of an idle node that has run SQL.
pub const IDLE_NODE: Bytes = Bytes::mib(22);
/// With more of the heap live, G1 collects for minutes on end and then throws `OutOfMemoryError`.
const USABLE_PERCENT: u64 = 96;
const SMALLEST_RESERVE: Bytes = Bytes::mib(256);
/// `BigDecimal` shares its objects for the numbers up to this, so a small group's AVG counts for free.
const SHARED_DECIMALS: u64 = 10;

pub fn usable(heap: Bytes) -> Bytes {
    heap * USABLE_PERCENT / 100
}

/// The least heap that holds this much at all.
pub fn holding(live: Bytes) -> Bytes {
    live * 100 / USABLE_PERCENT + Bytes(1)
}

/// What a heap of any size keeps from queries. It is advice, not a rule of Ignite's: room for the
/// node's own objects and for the collector to work in.
#[derive(Clone, Copy)]
pub struct Reserve {
    pub given: Option<Bytes>,
    /// What the node itself keeps live.
    pub own: Bytes,
}

impl Reserve {
    pub fn of(self, heap: Bytes) -> Bytes {
        let usual = (heap / 4).max(SMALLEST_RESERVE.min(heap / 2));
        self.given.unwrap_or(usual.max(self.own * 2))
    }

    /// The least heap that leaves `room` for queries.
    pub fn heap_with(self, room: Bytes) -> Bytes {
        let usual = (room / 3 + Bytes(1)).max(SMALLEST_RESERVE.min(room));
        room + self.given.unwrap_or(usual.max(self.own * 2))
    }
}

/// A sort hands its values on to the `getAll()` that drains it, so the two do not add up.
pub fn of_query(operators: &[Operator]) -> Bytes {
    let largest = |stage: &[Operator]| stage.iter().map(Operator::occupied).max();
    query::stages(operators).filter_map(largest).sum()
}

impl Operator {
    /// The heap that the rows take on the busiest node, with hash tables and accumulators.
    pub fn occupied(&self) -> Bytes {
        let layout = self.real_layout;
        let entry = layout.hash_overhead() + layout.group_key();
        let beside_a_row = match self.kind {
            kind if kind.hashes_groups() => return self.occupied_by_groups(entry),
            Kind::Except | Kind::Intersect => entry + layout.byte_array(4 * self.inputs),
            Kind::HashJoin => entry + layout.object_array(1) + layout.list(1),
            _ => layout.reference,
        };
        (self.occupied_row_size + Bytes(beside_a_row.into())) * self.rows_held()
    }

    /// A group's key is its whole first row (`GroupKey`).
    fn occupied_by_groups(&self, entry: u64) -> Bytes {
        let layout = self.real_layout;
        let rows = self.spread.busiest(self.rows);
        let own_groups = rows.min(self.distinct_rows());
        let groups = match self.kind {
            // The node that reduces can have every group before it has sent off its own.
            Kind::TwoPhaseAggregate if self.spread.nodes > 1 => {
                self.rows.min(self.distinct_rows() + own_groups)
            }
            _ => own_groups,
        };
        let (rows_kept, beside_a_row) = match (self.kind, self.calls) {
            (Kind::ListAggregate, _) => (rows, layout.reference),
            (_, Calls::Distinct) => (rows.max(groups), (entry + 8) * self.call_count),
            (_, Calls::Text) => (self.rows.min(groups.saturating_mul(2)), 0),
            _ => (groups, 0),
        };
        let each_group = Bytes((entry + self.functions()).into()) * self.grouping_sets;
        (self.occupied_row_size + Bytes(beside_a_row.into())) * rows_kept + each_group * groups
    }

    /// One group's list of `AccumulatorWrapperImpl`s, each with its accumulator.
    fn functions(&self) -> u64 {
        let layout = self.real_layout;
        let (plain, decimal) = (layout.object(10, 2), layout.object(16, 2));
        let sum = layout.object(1, 3) + layout.object(0, 3) + decimal;
        let large_average = layout.object(0, 4) + 2 * decimal;
        let has_large_groups = self.rows / SHARED_DECIMALS > self.distinct_rows();
        let numeric = if has_large_groups { sum.max(large_average) } else { sum };
        let accumulators = match self.calls {
            _ if self.kind == Kind::ListAggregate => 2 * layout.object(0, 3) + layout.list(10),
            Calls::None => return 0,
            Calls::MinMax => plain * self.call_count,
            Calls::Numeric => numeric * self.call_count,
            Calls::Count | Calls::Text => plain + numeric * (self.call_count - 1),
            Calls::Distinct => {
                (2 * plain + layout.object(17, 6) + layout.object_array(16)) * self.call_count
            }
        };
        layout.list(self.call_count) + layout.object(4, 5) * self.call_count + accumulators
    }
}
