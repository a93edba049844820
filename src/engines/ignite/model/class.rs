//! A class of queries, and what all classes ask of a node.

use crate::engines::ignite::inputs::{
    CALL_COUNT, CALLS, COLUMNS, CONCURRENCY, GROUPING_SETS, GROUPS, INPUTS, JAVA, KIND, LIMIT,
    OFFSET, OPERATOR, PLACEMENT, PRESORTED, Placement, ROWS, SINGLE_PHASE, SKEW, VERSION, Version,
};
use crate::engines::ignite::rules::columns::{self, Of};
use crate::engines::ignite::rules::layout::Jvm;
use crate::engines::ignite::rules::operator::{Calls, Kind, Operator, Spread, WHOLE};
use crate::engines::ignite::rules::quota::Level;
use crate::engines::ignite::rules::row::Ruler;
use crate::engines::ignite::rules::{heap, query};
use crate::quantity::Bytes;
use crate::sheet::Item;

pub struct Class<'a> {
    pub item: Item<'a>,
    pub concurrency: u64,
    pub operators: Vec<Operator>,
    /// What one query has on the heap.
    pub occupied: Bytes,
    under_query_quota: Bytes,
    under_global_quota: Bytes,
}

/// When all queries peak together.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    pub queries: u64,
    /// What the largest query reserves.
    pub largest: Bytes,
    pub reserved: Bytes,
    pub occupied: Bytes,
    /// The most heap that a query takes for each byte that it reserves.
    pub density: f64,
}

impl<'a> Class<'a> {
    pub(super) fn read(top: Item<'_>, item: Item<'a>, nodes: u64, jvm: Jvm) -> Self {
        let operators: Vec<_> =
            item.items(&OPERATOR).map(|item| operator(top, item, nodes, jvm)).collect();
        Self {
            item,
            concurrency: item.get(&CONCURRENCY),
            occupied: heap::of_query(&operators),
            under_query_quota: query::peak(&operators, Level::Query),
            under_global_quota: query::peak(&operators, Level::Global),
            operators,
        }
    }

    /// Columns alone do not count, since pasted DDL gives them.
    pub(super) fn is_described(&self) -> bool {
        let is_described = |item: Item<'_>| item.is_set(&ROWS) || item.is_set(&KIND);
        self.item.is_set(&CONCURRENCY) || self.item.items(&OPERATOR).any(is_described)
    }

    pub fn each_operator(&self) -> impl Iterator<Item = (Item<'a>, &Operator)> {
        self.item.items(&OPERATOR).zip(&self.operators)
    }

    pub fn peak(&self, level: Level) -> Bytes {
        match level {
            Level::Query => self.under_query_quota,
            Level::Global => self.under_global_quota,
        }
    }

    pub fn all_reserved(&self) -> Bytes {
        self.under_global_quota * self.concurrency
    }

    pub fn all_occupied(&self) -> Bytes {
        self.occupied * self.concurrency
    }
}

impl Demand {
    pub fn of<'c, 'a: 'c>(classes: impl Iterator<Item = &'c Class<'a>>) -> Self {
        let mut demand = Self::default();
        for class in classes {
            let peak = class.peak(Level::Query);
            demand.queries += class.concurrency;
            demand.largest = demand.largest.max(peak);
            demand.reserved += class.all_reserved();
            demand.occupied += class.all_occupied();
            demand.density = demand.density.max(class.occupied.as_f64() / peak.as_f64().max(1.0));
        }
        demand
    }

    /// The heap that such queries take when they reserve all of a quota. Without any, the quota.
    pub fn admitted_by(self, quota: Bytes) -> Bytes {
        let density = if self.density > 0.0 { self.density.min(1.0) } else { 1.0 };
        Bytes((quota.as_f64() * density) as u128)
    }
}

/// Whether the hint turns this two-phase aggregate into a single phase.
pub fn is_hinted(item: Item<'_>) -> bool {
    item.get(&KIND) == Kind::TwoPhaseAggregate && item.get(&SINGLE_PHASE)
}

pub fn can_spread(item: Item<'_>) -> bool {
    item.get(&KIND) != Kind::ResultSet && !is_hinted(item)
}

fn spread(item: Item<'_>, nodes: u64) -> Spread {
    if nodes == 1 || item.get(&PLACEMENT) == Placement::Whole || !can_spread(item) {
        Spread::NONE
    } else if item.is_set(&SKEW) {
        Spread { nodes, skew: (item.get(&SKEW) * WHOLE as f64).round() as u64 }
    } else {
        Spread::by_affinity(nodes)
    }
}

fn operator(top: Item<'_>, item: Item<'_>, nodes: u64, jvm: Jvm) -> Operator {
    let kind = match item.get(&KIND) {
        _ if is_hinted(item) => Kind::HashAggregate,
        Kind::Sort if item.is_set(&LIMIT) => Kind::TopN,
        kind => kind,
    };
    let list = item.get(&COLUMNS);
    let columns = columns::read(&list, Of::Row).unwrap_or_default();
    let calls = match kind {
        Kind::Distinct => Calls::None,
        Kind::HashAggregate if item.is_set(&CALL_COUNT) && !item.is_set(&CALLS) => Calls::Numeric,
        _ => item.get(&CALLS),
    };
    Operator {
        kind,
        layout: jvm.assumed_layout(),
        real_layout: jvm.real_layout(),
        row_size: Ruler::charged(jvm, kind.form()).row(&columns),
        occupied_row_size: Ruler::occupied(jvm, kind.form()).row(&columns),
        rows: item.get(&ROWS),
        groups: item.get(&GROUPS),
        spread: spread(item, nodes),
        most_kept: item.get(&LIMIT) + item.get(&OFFSET) + u64::from(!item.get(&PRESORTED)),
        grouping_sets: if kind.hashes_groups() { item.get(&GROUPING_SETS) } else { 1 },
        inputs: item.get(&INPUTS),
        calls,
        call_count: item.get(&CALL_COUNT),
        is_tracked: kind != Kind::ResultSet || top.get(&VERSION) >= Version::V2_17,
        can_size_calls: match calls {
            // Lambdas became hidden classes in Java 15, and Java 16 closed its modules.
            Calls::Count | Calls::Distinct => top.get(&JAVA) < 15,
            Calls::Text => top.get(&JAVA) < 16,
            Calls::None | Calls::Numeric | Calls::MinMax => true,
        },
    }
}
