//! A scenario in the types that the rules take.

use super::inputs::*;
use super::rules::host::{self, Budget};
use super::rules::layout::Jvm;
use super::rules::operator::{Calls, Kind, Operator, Spread, WHOLE};
use super::rules::quota::{Level, Quotas};
use super::rules::row::Ruler;
use super::rules::{columns, query};
use crate::quantity::Bytes;
use crate::sheet::{Basis, Input, Item};

/// The busiest node of the cluster, with all that runs on it.
pub struct Model<'a> {
    pub top: Item<'a>,
    pub jvm: Jvm,
    /// Those that bind: none under H2.
    pub quotas: Quotas,
    pub classes: Vec<Class<'a>>,
}

pub struct Class<'a> {
    pub item: Item<'a>,
    pub concurrency: u64,
    pub operators: Vec<Operator>,
    peaks: [Bytes; 2],
}

impl<'a> Model<'a> {
    pub fn read(top: Item<'a>) -> Self {
        let jvm = Jvm {
            heap: top.get(&HEAP),
            compressed_oops: top.get(&COMPRESSED_OOPS),
            compact_headers: top.get(&COMPACT_HEADERS),
            alignment: top.get(&OBJECT_ALIGNMENT),
            zgc: top.get(&ZGC),
        };
        let quotas = match top.get(&SQL_ENGINE) {
            SqlEngine::Calcite => {
                Quotas { query: top.get(&QUERY_QUOTA), global: top.get(&GLOBAL_QUOTA) }
            }
            SqlEngine::H2 => Quotas::default(),
        };
        let class = |item: Item<'a>| {
            let operators: Vec<_> =
                item.items(&OPERATOR).map(|item| operator(top, jvm, item)).collect();
            let peaks = Level::ALL.map(|level| query::peak(&operators, level));
            Class { item, concurrency: item.get(&CONCURRENCY), operators, peaks }
        };
        Self { top, jvm, quotas, classes: top.items(&CLASS).map(class).collect() }
    }

    pub fn runs_calcite(&self) -> bool {
        self.top.get(&SQL_ENGINE) == SqlEngine::Calcite
    }

    /// What all queries reserve under the global quota when they peak together.
    pub fn demand(&self) -> Bytes {
        self.classes.iter().map(Class::demand).sum()
    }

    pub fn occupied(&self) -> Bytes {
        self.classes.iter().map(|class| class.occupied() * class.concurrency).sum()
    }

    /// The classes of which any query runs.
    pub fn running(&self) -> impl Iterator<Item = &Class<'a>> {
        self.classes.iter().filter(|class| class.concurrency > 0)
    }

    pub fn largest_query(&self) -> Bytes {
        self.running().map(|class| class.peak(Level::Query)).max().unwrap_or_default()
    }

    pub fn heap_reserve(&self) -> Bytes {
        self.top.get(&HEAP_RESERVE).unwrap_or(host::usual_heap_reserve(self.jvm.heap))
    }

    /// The heap that the rows of queries may take.
    pub fn heap_room(&self) -> Bytes {
        self.jvm.heap.saturating_sub(self.heap_reserve())
    }

    /// The least heap, in whole steps, that has this much room.
    pub fn heap_with_room(&self, room: Bytes, step: Bytes) -> Bytes {
        host::heap_with_room(room, self.top.get(&HEAP_RESERVE)).up_to_multiple(step)
    }

    pub fn data_regions(&self) -> Option<Bytes> {
        let default = self.top.get(&HOST_MEMORY).map(host::default_data_region);
        self.top.get(&DATA_REGIONS).or(default)
    }

    /// `None` while nothing gives the size of the data regions.
    pub fn budget(&self) -> Option<Budget> {
        let (top, data_regions) = (self.top, self.data_regions()?);
        let buffer =
            top.get(&CHECKPOINT_BUFFER).unwrap_or(host::default_checkpoint_buffer(data_regions));
        let usual_reserve = top.get(&HOST_MEMORY).map(host::usual_os_reserve);
        Some(Budget {
            heap: self.jvm.heap,
            data_regions,
            checkpoint_buffer: if top.get(&PERSISTENCE) { buffer } else { Bytes::ZERO },
            os_reserve: top.get(&OS_RESERVE).or(usual_reserve).unwrap_or_default(),
        })
    }

    /// The best basis that a figure about rows can have: H2 keeps its rows in another form.
    pub fn basis(&self) -> Basis {
        if self.runs_calcite() { Basis::Engine } else { Basis::Estimate }
    }
}

impl<'a> Class<'a> {
    pub fn each_operator(&self) -> impl Iterator<Item = (Item<'a>, &Operator)> {
        self.item.items(&OPERATOR).zip(&self.operators)
    }

    pub fn peak(&self, level: Level) -> Bytes {
        self.peaks[level as usize]
    }

    pub fn demand(&self) -> Bytes {
        self.peak(Level::Global) * self.concurrency
    }

    pub fn occupied(&self) -> Bytes {
        self.operators.iter().map(Operator::occupied).sum()
    }

    /// The position of the operator that reserves the most, the first of equals.
    pub fn heaviest(&self) -> usize {
        let weight = |&position: &usize| self.operators[position].reserved(Level::Query);
        (0..self.operators.len()).rev().max_by_key(weight).unwrap_or_default()
    }
}

pub fn quota_input(level: Level) -> &'static Input<Option<Bytes>> {
    [&QUERY_QUOTA, &GLOBAL_QUOTA][level as usize]
}

/// Whether the hint turns this two-phase aggregate into a single phase.
pub fn is_hinted(item: Item<'_>) -> bool {
    item.get(&KIND) == Kind::TwoPhaseAggregate && item.get(&SINGLE_PHASE)
}

pub fn can_spread(item: Item<'_>) -> bool {
    item.get(&KIND) != Kind::ResultSet && !is_hinted(item)
}

fn operator(top: Item<'_>, jvm: Jvm, item: Item<'_>) -> Operator {
    let kind = match item.get(&KIND) {
        _ if is_hinted(item) => Kind::HashAggregate,
        Kind::Sort if item.is_set(&LIMIT) => Kind::TopN,
        kind => kind,
    };
    let list = item.get(&COLUMNS);
    let columns = columns::read(&list).unwrap_or_default();
    let spread =
        Spread { nodes: top.get(&NODES), skew: (item.get(&SKEW) * WHOLE as f64).round() as u64 };
    let is_spread = item.get(&PLACEMENT) == Placement::Spread && can_spread(item);
    let calls = item.get(&CALLS);
    Operator {
        kind,
        layout: jvm.assumed_layout(),
        row_size: Ruler::charged(jvm, kind.form()).row(&columns),
        occupied_row_size: Ruler::occupied(jvm, kind.form()).row(&columns),
        rows: item.get(&ROWS),
        groups: item.get(&GROUPS),
        spread: if is_spread { spread } else { Spread::NONE },
        most_kept: item.get(&LIMIT) + item.get(&OFFSET) + u64::from(!item.get(&PRESORTED)),
        grouping_sets: if kind.hashes_groups() { item.get(&GROUPING_SETS) } else { 1 },
        inputs: item.get(&INPUTS),
        calls,
        call_count: item.get(&CALL_COUNT),
        is_tracked: kind != Kind::ResultSet || top.get(&VERSION) >= Version::V2_17,
        can_size_calls: match calls {
            // Lambdas became hidden classes in Java 15, and Java 16 closed its modules.
            Calls::Count => top.get(&JAVA) < 15,
            Calls::Text => top.get(&JAVA) < 16,
            Calls::None | Calls::Numeric => true,
        },
    }
}
