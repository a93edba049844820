//! A scenario in the types that the rules take.

mod class;
mod store;

pub use class::{Class, Demand, can_spread, is_hinted};
pub use store::{Region, Table};

use super::inputs::{
    CLASS, COMPACT_HEADERS, COMPRESSED_OOPS, GLOBAL_QUOTA, HEAP, HEAP_RESERVE, HOST_MEMORY, NODES,
    OBJECT_ALIGNMENT, OS_RESERVE, QUERY_QUOTA, SQL_ENGINE, SqlEngine, ZGC, heap_by_share,
};
use super::rules::heap::{IDLE_NODE, Reserve};
use super::rules::host::{self, Budget};
use super::rules::layout::Jvm;
use super::rules::quota::{Level, Quotas};
use crate::quantity::Bytes;
use crate::sheet::outlook::nodes_left;
use crate::sheet::{Basis, Input, Item};

/// The busiest node of the cluster, with all that runs and is stored on it.
pub struct Model<'a> {
    pub top: Item<'a>,
    /// Those that still run.
    pub nodes: u64,
    pub jvm: Jvm,
    /// Those that bind: none under H2.
    pub quotas: Quotas,
    pub classes: Vec<Class<'a>>,
    /// Whether the user has described any query. The placeholder of one is never judged.
    pub has_queries: bool,
    /// Those whose rows are given.
    pub tables: Vec<Table<'a>>,
    /// The default one first.
    pub regions: Vec<Region<'a>>,
}

impl<'a> Model<'a> {
    pub fn read(top: Item<'a>) -> Self {
        let mut model = Self::without_tables(top);
        model.tables = store::place_tables(top, model.nodes, &mut model.regions);
        model
    }

    pub fn without_tables(top: Item<'a>) -> Self {
        let jvm = jvm(top);
        let nodes = nodes_left(top, top.get(&NODES));
        let quotas = match top.get(&SQL_ENGINE) {
            SqlEngine::Calcite => {
                Quotas { query: top.get(&QUERY_QUOTA), global: top.get(&GLOBAL_QUOTA) }
            }
            SqlEngine::H2 => Quotas::default(),
        };
        let classes = Self::classes_on(top, nodes, jvm);
        let has_queries = classes.iter().any(Class::is_described);
        let mut regions = Region::all(top);
        store::place_measured_data(top, nodes, &mut regions);
        Self { top, nodes, jvm, quotas, classes, has_queries, tables: Vec::new(), regions }
    }

    fn classes_on(top: Item<'a>, nodes: u64, jvm: Jvm) -> Vec<Class<'a>> {
        top.items(&CLASS).map(|item| Class::read(top, item, nodes, jvm)).collect()
    }

    pub fn runs_calcite(&self) -> bool {
        self.top.get(&SQL_ENGINE) == SqlEngine::Calcite
    }

    pub fn has_data(&self) -> bool {
        self.regions.iter().any(|region| region.data.is_some())
    }

    pub fn is_persistent(&self) -> bool {
        self.regions.iter().any(Region::is_persistent)
    }

    /// The classes of which any query runs.
    pub fn running(&self) -> impl Iterator<Item = &Class<'a>> {
        self.classes.iter().filter(|class| self.has_queries && class.concurrency > 0)
    }

    pub fn demand(&self) -> Demand {
        Demand::of(self.running())
    }

    /// The heap decides the layout, and so the size of every row.
    pub fn demand_on(&self, heap: Bytes) -> Demand {
        let jvm = Jvm { heap, ..self.jvm };
        let layouts = |jvm: Jvm| [jvm.assumed_layout(), jvm.real_layout()];
        if !self.has_queries || layouts(jvm) == layouts(self.jvm) {
            return self.demand();
        }
        let classes = Self::classes_on(self.top, self.nodes, jvm);
        Demand::of(classes.iter().filter(|class| class.concurrency > 0))
    }

    pub fn reserve(&self) -> Reserve {
        let given = self.top.get(&HEAP_RESERVE);
        let usual = IDLE_NODE + self.tables.iter().map(|table| table.heap).sum();
        // A measured reserve is what the node keeps live, and as much again.
        Reserve { given, own: given.map_or(usual, |given| given / 2) }
    }

    /// The heap that the rows of queries may take.
    pub fn heap_room(&self) -> Bytes {
        self.jvm.heap.saturating_sub(self.reserve().of(self.jvm.heap))
    }

    /// `None` while nothing gives the size of a data region.
    pub fn budget(&self) -> Option<Budget> {
        let usual_reserve = self.top.get(&HOST_MEMORY).map(host::usual_os_reserve);
        Some(Budget {
            heap: self.jvm.heap,
            data_regions: self.regions.iter().map(|region| region.size).sum::<Option<_>>()?,
            checkpoint_buffers: self.regions.iter().map(Region::buffer).sum(),
            is_persistent: self.is_persistent(),
            os_reserve: self.top.get(&OS_RESERVE).or(usual_reserve).unwrap_or_default(),
        })
    }

    /// The best basis that a figure about rows can have: H2 keeps its rows in another form.
    pub fn basis(&self) -> Basis {
        if self.runs_calcite() { Basis::Engine } else { Basis::Estimate }
    }
}

/// `None` until `-Xmx` is given, or a share and the RAM.
pub fn known_heap(top: Item<'_>) -> Option<Bytes> {
    if top.is_set(&HEAP) { Some(top.get(&HEAP)) } else { heap_by_share(top) }
}

pub fn jvm(top: Item<'_>) -> Jvm {
    Jvm {
        heap: known_heap(top).unwrap_or(top.get(&HEAP)),
        compressed_oops: top.get(&COMPRESSED_OOPS),
        compact_headers: top.get(&COMPACT_HEADERS),
        alignment: top.get(&OBJECT_ALIGNMENT),
        zgc: top.get(&ZGC),
    }
}

pub fn quota_input(level: Level) -> &'static Input<Option<Bytes>> {
    match level {
        Level::Query => &QUERY_QUOTA,
        Level::Global => &GLOBAL_QUOTA,
    }
}
