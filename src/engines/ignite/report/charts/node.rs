//! The node's budget, its regions and its tables.

use super::{bar, bars, part};
use crate::chart::{Bar, Limit, Part, Plot, Tone};
use crate::engines::ignite::inputs::{DISK, HOST_MEMORY, TABLE};
use crate::engines::ignite::model::{Model, Table};
use crate::engines::ignite::rules::host::{self, Budget};
use crate::quantity::Bytes;
use crate::text;
use crate::text::Text;

/// A chart has no more rows.
const TABLES_SHOWN: usize = 10;

fn line(label: Text, size: Option<Bytes>) -> Option<Limit> {
    Some(Limit::new(label, size?.as_f64()))
}

pub fn memory(model: &Model<'_>) -> Plot {
    let heap = model.jvm.heap;
    let in_use = vec![
        part(text!("The node itself"), model.reserve().own, Tone::Series(5)),
        part(text!("Queries"), model.demand().occupied, Tone::Series(0)),
    ];
    let mut rows = vec![bar(text!("Heap in use"), in_use, line(text!("Heap"), Some(heap)))];
    if let Some(global) = model.quotas.global {
        let allowed = vec![
            part(text!("Kept from queries"), model.reserve().of(heap), Tone::Neutral),
            part(text!("Global quota"), global, Tone::Series(1)),
        ];
        rows.push(bar(text!("Heap allowed"), allowed, line(text!("Heap"), Some(heap))));
    }
    rows.extend(model.budget().map(|budget| host_bar(budget, model.top.get(&HOST_MEMORY))));
    bars(rows)
}

fn host_bar(budget: Budget, ram: Option<Bytes>) -> Bar {
    let regions = budget.data_regions + host::system_regions(budget.is_persistent);
    let parts = vec![
        part(text!("Heap"), budget.heap, Tone::Series(2)),
        part(text!("Data regions"), regions, Tone::Series(3)),
        part(text!("Checkpoint buffers"), budget.checkpoint_buffers, Tone::Series(4)),
        part(text!("System"), budget.os_reserve, Tone::Neutral),
    ];
    bar(text!("Host"), parts, line(text!("RAM"), ram))
}

fn name(table: &Table<'_>) -> Text {
    text!("{}", TABLE.name_of(table.item))
}

pub fn regions(model: &Model<'_>) -> Plot {
    let mut rows = Vec::new();
    for (position, region) in model.regions.iter().enumerate() {
        let Some(mut rest) = region.data else { continue };
        let mut parts = Vec::new();
        for (table, series) in model.tables.iter().zip(0..TABLES_SHOWN as u8) {
            if table.region.unwrap_or_default() == position {
                parts.push(part(name(table), table.memory(), Tone::Series(series)));
                rest = rest.saturating_sub(table.memory());
            }
        }
        parts.push(part(text!("Other data"), rest, Tone::Neutral));
        rows.push(bar(
            text!("{}", region.name.clone()),
            parts,
            line(text!("Region holds"), region.capacity()),
        ));
    }
    if let Some(disk) = model.top.get(&DISK).filter(|_| model.is_persistent()) {
        let files = model.regions.iter().map(|region| region.disk).sum();
        let parts = vec![part(text!("Data files"), files, Tone::Neutral)];
        rows.push(bar(text!("Disk"), parts, line(text!("Disk"), Some(disk))));
    }
    bars(rows)
}

/// The largest first.
pub fn tables(model: &Model<'_>) -> Plot {
    let mut ordered: Vec<&Table<'_>> = Vec::new();
    for table in &model.tables {
        ordered.insert(ordered.partition_point(|other| other.memory() >= table.memory()), table);
    }
    bars(ordered.into_iter().map(table_bar).collect())
}

fn table_bar(table: &Table<'_>) -> Bar {
    let pages = &table.footprint;
    let of_pages =
        |label, pages: f64, tone| Part::new(label, pages * table.pages.each().as_f64(), tone);
    let rows = table.placement.rows * table.shape.mean_row as f64 / table.pages.each().as_f64();
    let mut parts = vec![
        of_pages(text!("Rows"), rows, Tone::Series(0)),
        of_pages(text!("Unused in data pages"), pages.data - rows, Tone::Series(1)),
        of_pages(text!("Hash trees"), pages.hash_trees, Tone::Series(2)),
    ];
    for ((index, &pages), series) in table.shape.indexes.iter().zip(&pages.indexes).zip(3..) {
        parts.push(of_pages(text!("Index: {}", index.name.clone()), pages, Tone::Series(series)));
    }
    parts.push(of_pages(
        text!("Partitions and free lists"),
        pages.fixed + pages.free_lists,
        Tone::Neutral,
    ));
    bar(name(table), parts, None)
}
