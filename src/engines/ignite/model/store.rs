//! The data regions of the busiest node, and its share of each table.

use std::rc::Rc;

use crate::engines::ignite::inputs::{
    CHECKPOINT_BUFFER, CLUSTER_DATA, DATA_REGIONS, DEFAULT_REGION_NAME, EVICTION, Eviction,
    HOST_MEMORY, MAX_SIZE, NODES, PAGE_SIZE, PERSISTENCE, REGION, SQL_ENGINE, STORED_DATA,
    SqlEngine, TABLE, table,
};
use crate::engines::ignite::rules::affinity::{self, REPLICATED_PARTITIONS, USUAL_PARTITIONS};
use crate::engines::ignite::rules::region::{self, Mode, Pages};
use crate::engines::ignite::rules::storage::{
    CacheGroup, Description, Footprint, Placement, Shape,
};
use crate::quantity::Bytes;
use crate::sheet::{Input, Item};

pub struct Region<'a> {
    /// The top of the scenario for the default region.
    pub item: Item<'a>,
    pub name: Rc<str>,
    pub size_input: &'static Input<Option<Bytes>>,
    /// `None` while it is Ignite's default of a RAM that is not given.
    pub size: Option<Bytes>,
    pub pages: Pages,
    /// `None` when nothing describes it. Lengths that are not given count as declared.
    pub data: Option<Bytes>,
    /// What it holds whatever those lengths are.
    pub least_data: Bytes,
    pub largest_row: Bytes,
    /// Its files, once the free lists have grown.
    pub disk: Bytes,
}

pub struct Table<'a> {
    pub item: Item<'a>,
    pub shape: Rc<Shape>,
    /// The position of its region; `None` if that is not listed, and it counts as the default.
    pub region: Option<usize>,
    pub pages: Pages,
    pub partitions: u64,
    pub placement: Placement,
    pub footprint: Footprint,
    /// What the cache's own objects keep live.
    pub heap: Bytes,
}

impl<'a> Region<'a> {
    pub fn all(top: Item<'a>) -> Vec<Self> {
        let name = top.get(&DEFAULT_REGION_NAME).unwrap_or_else(|| "default".into());
        let further =
            top.items(&REGION).map(|it| Self::empty(top, it, REGION.name_of(it), &MAX_SIZE));
        [Self::empty(top, top, name, &DATA_REGIONS)].into_iter().chain(further).collect()
    }

    fn empty(
        top: Item<'_>,
        item: Item<'a>,
        name: Rc<str>,
        size_input: &'static Input<Option<Bytes>>,
    ) -> Self {
        let mode = match item.get(&EVICTION) {
            _ if item.get(&PERSISTENCE) => Mode::Persistent,
            Eviction::Disabled => Mode::InMemory,
            Eviction::RandomLru | Eviction::Random2Lru => Mode::Evicting,
        };
        Self {
            item,
            name,
            size_input,
            size: item.get(size_input).or(top.get(&HOST_MEMORY).map(region::default_size)),
            pages: Pages { size: (top.get(&PAGE_SIZE).0 as u64).next_power_of_two(), mode },
            data: None,
            least_data: Bytes::ZERO,
            largest_row: Bytes::ZERO,
            disk: Bytes::ZERO,
        }
    }

    pub fn is_persistent(&self) -> bool {
        self.pages.mode == Mode::Persistent
    }

    pub fn buffer(&self) -> Bytes {
        self.buffer_at(self.size.unwrap_or_default())
    }

    /// Ignite takes a buffer of 0 for its default.
    pub fn buffer_at(&self, size: Bytes) -> Bytes {
        let given = self.item.get(&CHECKPOINT_BUFFER).filter(|&given| given > Bytes::ZERO);
        match self.is_persistent() {
            true => given.unwrap_or(region::default_checkpoint_buffer(size)),
            false => Bytes::ZERO,
        }
    }

    /// The size at which this much data just fits.
    pub fn size_for(&self, data: Bytes) -> Bytes {
        self.pages.region_for(data + self.largest_row)
    }

    pub fn capacity(&self) -> Option<Bytes> {
        Some(self.pages.capacity(self.size?).saturating_sub(self.largest_row))
    }

    fn add(&mut self, data: Bytes, least: Bytes, disk: Bytes) {
        self.data = Some(self.data.unwrap_or_default() + data);
        self.least_data += least;
        self.disk += if self.is_persistent() { disk } else { Bytes::ZERO };
    }
}

impl Table<'_> {
    pub fn memory(&self) -> Bytes {
        self.pages.each() * self.footprint.pages()
    }

    /// Of the freshly loaded table.
    pub fn disk(&self) -> Bytes {
        Bytes(self.pages.size.into())
            * (self.footprint.pages() + self.footprint.files.ceil() as u64)
    }

    pub fn growth(&self) -> Bytes {
        Bytes(self.pages.size.into()) * self.footprint.growth.ceil() as u64
    }

    fn least_memory(&self) -> Bytes {
        let least = self.shape.least_packing.as_ref();
        let least = least.map(|packing| Footprint::of(&self.shape, packing, self.placement));
        self.pages.each() * least.as_ref().unwrap_or(&self.footprint).pages()
    }
}

/// Puts the tables into their regions. `nodes` are those that still run.
pub fn place_tables<'a>(top: Item<'a>, nodes: u64, regions: &mut [Region<'a>]) -> Vec<Table<'a>> {
    let items: Vec<_> = top.items(&TABLE).filter(|item| item.is_set(&table::ROWS)).collect();
    let tables: Vec<_> = items.iter().map(|&it| place(top, it, &items, nodes, regions)).collect();
    for table in &tables {
        let region = &mut regions[table.region.unwrap_or_default()];
        region.add(table.memory(), table.least_memory(), table.disk() + table.growth());
        region.largest_row = region.largest_row.max(Bytes(table.shape.largest_row.into()));
    }
    tables
}

pub fn place_measured_data(top: Item<'_>, nodes: u64, regions: &mut [Region<'_>]) {
    for region in regions.iter_mut() {
        // Survivors take over what the lost nodes held.
        if let Some(data) = region.item.get(&STORED_DATA).map(|it| it * top.get(&NODES) / nodes) {
            region.add(data, data, data);
        }
    }
    if let Some(whole) = top.get(&CLUSTER_DATA) {
        let data = whole * affinity::busiest(nodes, 0, USUAL_PARTITIONS) / USUAL_PARTITIONS;
        regions[0].add(data, data, data);
    }
}

fn place<'a>(
    top: Item<'_>,
    item: Item<'a>,
    all: &[Item<'_>],
    nodes: u64,
    regions: &[Region<'_>],
) -> Table<'a> {
    let region = match item.get(&table::REGION) {
        Some(name) => regions.iter().position(|region| region.name.eq_ignore_ascii_case(&name)),
        None => Some(0),
    };
    let pages = regions[region.unwrap_or_default()].pages;
    let is_replicated = item.get(&table::REPLICATED);
    let usual = if is_replicated { REPLICATED_PARTITIONS } else { USUAL_PARTITIONS };
    let partitions = item.get(&table::PARTITIONS).unwrap_or(usual);
    let owned = match is_replicated {
        true => partitions,
        false => affinity::busiest(nodes, item.get(&table::BACKUPS), partitions),
    };
    let rows = |item: Item<'_>| {
        item.get(&table::ROWS).unwrap_or_default() as f64 * owned as f64 / partitions as f64
    };
    let group = item.get(&table::CACHE_GROUP).map(|name| {
        let members = all.iter().filter(|it| it.get(&table::CACHE_GROUP).as_ref() == Some(&name));
        CacheGroup {
            tables: members.clone().count() as f64,
            rows: members.map(|&it| rows(it)).sum(),
        }
    });
    let placement = Placement {
        rows: rows(item),
        partitions: owned as f64,
        group,
        is_persistent: pages.mode == Mode::Persistent,
        expires: item.get(&table::EXPIRES),
    };
    let shape = description(top, item, pages).shape();
    let footprint = Footprint::of(&shape, &shape.packing, placement);
    Table { item, shape, region, pages, partitions, placement, footprint, heap: placement.heap() }
}

fn description(top: Item<'_>, item: Item<'_>, pages: Pages) -> Description {
    let list = |input| item.get::<Option<Rc<str>>>(input).unwrap_or_default();
    Description {
        columns: item.get(&table::COLUMNS),
        key: list(&table::KEY),
        affinity_key: list(&table::AFFINITY_KEY),
        indexes: list(&table::INDEXES),
        lengths: list(&table::LENGTHS),
        nulls: list(&table::NULLS),
        values: list(&table::VALUES),
        key_order: item.get(&table::KEY_ORDER),
        key_inline_size: item.get(&table::KEY_INLINE_SIZE),
        is_table: item.get(&table::KIND) == table::Kind::Table,
        writes_nulls: top.get(&SQL_ENGINE) == SqlEngine::H2,
        is_evictable: pages.mode == Mode::Evicting,
        page: pages.size,
    }
}
