//! The bean properties that an export sets, whichever language it is in.

use crate::engines::ignite::inputs::{
    CALCITE_DEFAULT, CHECKPOINT_BUFFER, DATA_REGIONS, DEFAULT_REGION_NAME, EVICTION, GLOBAL_QUOTA,
    MAX_SIZE, PAGE_SIZE, PERSISTENCE, QUERY_QUOTA, REGION, SQL_ENGINE, SqlEngine, WAL_ARCHIVE,
    WAL_SEGMENT,
};
use crate::quantity::Bytes;
use crate::sheet::{Input, Item};

pub struct Property {
    pub name: &'static str,
    pub value: Literal,
}

pub enum Literal {
    Long(u128),
    Int(u128),
    Switch(bool),
    Name(String),
    EvictionMode(String),
    /// 20% of the RAM, which only Ignite's own constant says.
    DefaultRegionSize,
}

/// Which engine the settings make the default. Listing Calcite alone would make it so, unasked.
#[derive(Clone, Copy, PartialEq)]
pub enum DefaultEngine {
    Unchanged,
    Calcite,
    H2,
}

pub struct Configuration {
    pub default_engine: DefaultEngine,
    pub calcite: Vec<Property>,
    pub storage: Vec<Property>,
    pub default_region: Vec<Property>,
    /// Each with its name.
    pub regions: Vec<(String, Vec<Property>)>,
}

impl Configuration {
    pub fn of(top: Item<'_>) -> Self {
        let quotas = [&GLOBAL_QUOTA, &QUERY_QUOTA].map(|input| {
            property(
                top,
                input,
                input.spec.key,
                Literal::Long(top.get(input).unwrap_or_default().0),
            )
        });
        let calcite: Vec<_> = quotas.into_iter().flatten().collect();
        let default_engine = match top.get(&SQL_ENGINE) {
            SqlEngine::H2 if !calcite.is_empty() => DefaultEngine::H2,
            SqlEngine::Calcite if top.get(&CALCITE_DEFAULT) => DefaultEngine::Calcite,
            _ => DefaultEngine::Unchanged,
        };
        let storage = [
            property(top, &PAGE_SIZE, "pageSize", Literal::Int(top.get(&PAGE_SIZE).0)),
            property(
                top,
                &WAL_SEGMENT,
                WAL_SEGMENT.spec.key,
                Literal::Int(top.get(&WAL_SEGMENT).0),
            ),
            property(
                top,
                &WAL_ARCHIVE,
                WAL_ARCHIVE.spec.key,
                Literal::Long(top.get(&WAL_ARCHIVE).0),
            ),
        ];
        let name = top.get(&DEFAULT_REGION_NAME).map_or("default".into(), |name| name.to_string());
        let name = property(top, &DEFAULT_REGION_NAME, "name", Literal::Name(name));
        let further = |item| (REGION.name_of(item).to_string(), region(item, &MAX_SIZE).collect());
        Self {
            default_engine,
            calcite,
            storage: storage.into_iter().flatten().collect(),
            default_region: name.into_iter().chain(region(top, &DATA_REGIONS)).collect(),
            regions: top.items(&REGION).map(further).collect(),
        }
    }

    pub fn has_engines(&self) -> bool {
        !self.calcite.is_empty() || self.default_engine != DefaultEngine::Unchanged
    }

    pub fn has_storage(&self) -> bool {
        !(self.storage.is_empty() && self.default_region.is_empty() && self.regions.is_empty())
    }
}

fn region(item: Item<'_>, size: &'static Input<Option<Bytes>>) -> impl Iterator<Item = Property> {
    let max_size = item.get(size).map_or(Literal::DefaultRegionSize, |size| Literal::Long(size.0));
    let buffer = Literal::Long(item.get(&CHECKPOINT_BUFFER).unwrap_or_default().0);
    let eviction = Literal::EvictionMode(item.get(&EVICTION).word().to_uppercase());
    let properties = [
        property(item, size, "maxSize", max_size),
        property(item, &PERSISTENCE, PERSISTENCE.spec.key, Literal::Switch(item.get(&PERSISTENCE))),
        property(item, &CHECKPOINT_BUFFER, CHECKPOINT_BUFFER.spec.key, buffer),
        property(item, &EVICTION, EVICTION.spec.key, eviction),
    ];
    properties.into_iter().flatten()
}

/// A setting that nobody gave is left as the cluster has it.
fn property<T>(
    item: Item<'_>,
    input: &'static Input<T>,
    name: &'static str,
    value: Literal,
) -> Option<Property> {
    (item.is_set(input) || item.is_reset(&input.spec)).then_some(Property { name, value })
}
