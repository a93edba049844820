//! What each execution node charges to its tracker.

use super::affinity::{self, USUAL_PARTITIONS};
use super::layout::Layout;
use super::quota::{Level, in_blocks};
use super::row::Form;
use crate::choices;
use crate::quantity::Bytes;

/// Rows move between operators in batches of this many.
pub const BATCH: u64 = 512;
/// A skew is held in millionths, so that sharing rows out stays in whole numbers.
pub const WHOLE: u64 = 1_000_000;

choices! {
    pub enum Kind {
        Sort = ("sort", "Sort"),
        TopN = ("top_n", "Sort with LIMIT"),
        HashAggregate = ("hash_aggregate", "Hash aggregate"),
        Distinct = ("distinct", "DISTINCT or UNION"),
        TwoPhaseAggregate = ("two_phase_aggregate", "Two-phase aggregate"),
        ListAggregate = ("list_aggregate", "Hash aggregate with LISTAGG"),
        HashJoin = ("hash_join", "Hash join"),
        NestedLoopJoin = ("nested_loop_join", "Nested loop join"),
        Spool = ("spool", "Spool"),
        Collect = ("collect", "ARRAY(subquery)"),
        Except = ("except", "EXCEPT"),
        Intersect = ("intersect", "INTERSECT"),
        ResultSet = ("result_set", "getAll() result"),
        SortAggregate = ("sort_aggregate", "Sort aggregate"),
        SortListAggregate = ("sort_list_aggregate", "Sort aggregate with LISTAGG"),
        MergeJoin = ("merge_join", "Merge join"),
        CorrelatedJoin = ("correlated_join", "Correlated join"),
        Scan = ("scan", "Scan, filter or UNION ALL"),
    }
}

choices! {
    /// The functions of an aggregate, named by the one that matters most.
    pub enum Calls {
        None = ("none", "None (DISTINCT)"),
        Numeric = ("numeric", "SUM or AVG of numbers"),
        Count = ("count", "With COUNT"),
        Text = ("text", "With MIN or MAX of text"),
        MinMax = ("min_max", "Only MIN or MAX of numbers"),
        Distinct = ("distinct", "With COUNT(DISTINCT)"),
    }
}

impl Kind {
    pub fn form(self) -> Form {
        if self == Self::ResultSet { Form::Result } else { Form::Execution }
    }

    pub fn sorts(self) -> bool {
        matches!(self, Self::Sort | Self::TopN)
    }

    pub fn hashes_groups(self) -> bool {
        self.pays_per_input_row() || self == Self::ListAggregate
    }

    /// Keeps one entry a group, and is charged for every input row all the same.
    pub fn pays_per_input_row(self) -> bool {
        matches!(self, Self::HashAggregate | Self::Distinct | Self::TwoPhaseAggregate)
    }

    pub fn is_set_operation(self) -> bool {
        matches!(self, Self::Except | Self::Intersect)
    }

    /// Gives memory back as its rows leave; the others keep it until the query closes.
    pub fn releases(self) -> bool {
        self.sorts() || self.is_set_operation()
    }

    pub fn streams(self) -> bool {
        matches!(self, Self::SortAggregate | Self::MergeJoin | Self::CorrelatedJoin | Self::Scan)
    }
}

/// How rows are shared among nodes.
#[derive(Clone, Copy)]
pub struct Spread {
    pub nodes: u64,
    /// What the busiest node holds beyond an even share, in millionths of that share.
    pub skew: u64,
}

impl Spread {
    pub const NONE: Self = Self { nodes: 1, skew: 0 };

    /// As the partitions of a table fall on the busiest node.
    pub fn by_affinity(nodes: u64) -> Self {
        let owned = affinity::busiest(nodes, 0, USUAL_PARTITIONS);
        let share = (owned * nodes * WHOLE).div_ceil(USUAL_PARTITIONS);
        Self { nodes, skew: share.saturating_sub(WHOLE) }
    }

    pub fn busiest(self, rows: u64) -> u64 {
        if self.nodes == 1 {
            return rows;
        }
        let share = (u128::from(rows) * u128::from(WHOLE + self.skew))
            .div_ceil(u128::from(WHOLE * self.nodes));
        share.min(rows.into()) as u64
    }
}

/// What one tracker holds at its peak.
#[derive(Clone, Copy, Default)]
pub struct Charge {
    pub rows: u64,
    pub each: Bytes,
}

impl Charge {
    pub fn total(self) -> Bytes {
        self.each * self.rows
    }

    pub fn reserved(self) -> Bytes {
        in_blocks(self.total())
    }
}

#[derive(Clone, Copy)]
pub struct Operator {
    pub kind: Kind,
    /// As Ignite believes it to be.
    pub layout: Layout,
    pub real_layout: Layout,
    pub row_size: Bytes,
    pub occupied_row_size: Bytes,
    pub rows: u64,
    /// `None` when every row is distinct.
    pub groups: Option<u64>,
    pub spread: Spread,
    /// The most rows that a sort with a limit ever holds.
    pub most_kept: u64,
    pub grouping_sets: u64,
    /// The inputs of an INTERSECT.
    pub inputs: u64,
    pub calls: Calls,
    pub call_count: u64,
    /// Whether this release of Ignite charges the operator at all.
    pub is_tracked: bool,
    /// Whether this Java release lets Ignite size the accumulators by reflection.
    pub can_size_calls: bool,
}

impl Operator {
    /// What the tracker adds to each row's own size.
    pub fn overhead(&self) -> Bytes {
        let hash = self.layout.hash_overhead();
        let overhead = match self.kind {
            kind if kind.hashes_groups() => hash * self.grouping_sets / 2,
            Kind::Except => hash + 8,
            Kind::Intersect => hash + 4 * self.inputs,
            _ => self.layout.reference,
        };
        Bytes(overhead.into())
    }

    /// On the busiest node; for a two-phase aggregate, the map phase.
    pub fn charge(&self) -> Charge {
        let rows = self.spread.busiest(self.rows);
        let charged = match self.kind {
            kind if kind.pays_per_input_row() => self.after_free_rows(rows),
            _ if !self.is_tracked => 0,
            _ => self.rows_held(),
        };
        Charge { rows: charged, each: self.row_size + self.overhead() }
    }

    /// The reduce phase gets each group once from every node that has it.
    pub fn reduce_charge(&self) -> Charge {
        if self.kind != Kind::TwoPhaseAggregate {
            return Charge::default();
        }
        let received = self.rows.min(self.distinct_rows().saturating_mul(self.spread.nodes));
        let layout = self.layout;
        let envelope = layout.object_array(2) + layout.charged_small_box() + layout.group_key();
        Charge {
            rows: self.after_free_rows(received.saturating_mul(self.grouping_sets)),
            each: self.row_size
                + Bytes((envelope + layout.hash_overhead()).into())
                + self.accumulators(),
        }
    }

    pub fn reserved(&self, level: Level) -> Bytes {
        let mut charge = self.charge();
        if (self.kind, level) == (Kind::ResultSet, Level::Global) && charge.rows >= BATCH {
            // The query closes, and gives back the earlier batches, before its last one is added.
            charge.rows -= charge.rows % BATCH;
        }
        charge.reserved() + self.reduce_charge().reserved()
    }

    /// What stays reserved under an open cursor from which one row has been read.
    pub fn reserved_while_open(&self) -> Bytes {
        let mut charge = self.charge();
        if self.kind.releases() {
            charge.rows = charge.rows.saturating_sub(2 * BATCH);
        }
        charge.reserved() + self.reduce_charge().reserved()
    }

    /// Whether the reduce phase throws as soon as a quota makes it size a row.
    pub fn fails_when_sized(&self) -> bool {
        !self.can_size_calls && self.reduce_charge().rows > 0
    }

    pub fn rows_held(&self) -> u64 {
        let rows = self.spread.busiest(self.rows);
        match self.kind {
            kind if kind.streams() => 0,
            kind if kind.pays_per_input_row() => rows.min(self.distinct_rows()),
            kind if kind.is_set_operation() => self.spread.busiest(self.distinct_rows()),
            Kind::TopN => rows.min(self.most_kept),
            Kind::SortListAggregate => rows.div_ceil(self.groups.unwrap_or(u64::MAX)),
            _ => rows,
        }
    }

    pub fn distinct_rows(&self) -> u64 {
        self.groups.map_or(self.rows, |groups| groups.min(self.rows))
    }

    /// `HashAggregateNode` charges a row whenever it has more groups than grouping sets.
    fn after_free_rows(&self, rows: u64) -> u64 {
        if self.distinct_rows() > self.grouping_sets {
            rows.saturating_sub(self.grouping_sets)
        } else {
            0
        }
    }

    /// Ignite sizes these by reflection, planner objects included, so this is a measured bound.
    fn accumulators(&self) -> Bytes {
        let Layout { header, reference, alignment } = self.layout;
        let each = 1280 + 80 * (reference - 4) + 32 * (alignment - 8) - 48 * (12 - header);
        match self.calls {
            Calls::None => Bytes::ZERO,
            _ => Bytes(each.into()) * self.call_count,
        }
    }
}
