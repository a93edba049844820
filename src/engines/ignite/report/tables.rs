//! The figures of each table, lost copies, and cheap ways to make it smaller.

use super::figures::{
    FREE_LIST_GROWTH, INDEX_MEMORY, NODE_PARTITIONS, STORED_ROW_SIZE, TABLE_DISK, TABLE_MEMORY,
};
use crate::engines::ignite::inputs::{TABLE, table};
use crate::engines::ignite::model::{Model, Table};
use crate::engines::ignite::rules::storage::{Index, Packing};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::outlook::NODES_DOWN;
use crate::sheet::{Basis, Report, Reporter, Severity};
use crate::text;
use crate::text::Text;

/// A smaller saving is not worth a change of schema.
const WORTHWHILE: f64 = 0.05;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    for table in &model.tables {
        figures(model, table, report);
        unknown_names(table, report);
        lost_copies(model, table, report);
        if table.shape.least_packing.is_none() {
            oversized_index(table, report);
            packing_cliff(table, report);
        }
    }
}

pub fn unchecked(model: &Model<'_>, report: &mut Report) {
    if model.tables.iter().any(|table| table.shape.least_packing.is_some()) {
        report.not_checked(text!("how far values fall short of their declared lengths"));
    }
    let is_measured = model.has_data() && model.tables.is_empty();
    if is_measured && model.top.get(&NODES_DOWN) > 0 {
        report.not_checked(text!("whether the data has the backups to lose a node"));
    }
}

fn size(table: &Table<'_>, pages: f64) -> Bytes {
    table.pages.each() * pages.round() as u64
}

fn figures(model: &Model<'_>, table: &Table<'_>, report: &mut impl Reporter) {
    let (scope, pages, placement) = (table.item.scope, &table.footprint, table.placement);
    let indexes = size(table, pages.indexes.iter().sum());
    let working = || {
        text!(
            "1.01 × ({} for {} rows + {} of indexes + {} of hash trees + {} of partitions and free lists)",
            size(table, pages.data),
            placement.rows.round() as u64,
            indexes,
            size(table, pages.hash_trees),
            size(table, pages.fixed + pages.free_lists)
        )
    };
    let figure = report.figure_at(scope, &TABLE_MEMORY, table.memory(), Basis::Estimate, working);
    if table.shape.least_packing.is_some() {
        figure.rests_on_placeholder();
    }

    let each = table.shape.indexes.iter().zip(&pages.indexes).map(|(index, &pages)| {
        text!("{} (`{}`, {} B inline)", size(table, pages), index.name.clone(), index.inline_size)
    });
    let working =
        || if pages.indexes.is_empty() { text!("no index") } else { Text::join(" + ", each) };
    report.figure_at(scope, &INDEX_MEMORY, indexes, Basis::Estimate, working);

    let row = Bytes(table.shape.mean_row.into());
    report
        .figure_at(scope, &STORED_ROW_SIZE, row, Basis::Documented, || text!("key + value + 35 B"));
    let working = || text!("of {}, on {} nodes", table.partitions, model.nodes);
    report.figure_at(
        scope,
        &NODE_PARTITIONS,
        placement.partitions as u64,
        Basis::Estimate,
        working,
    );
    if placement.is_persistent {
        let working = || text!("its pages, and one more for each file");
        report.figure_at(scope, &TABLE_DISK, table.disk(), Basis::Estimate, working);
        let working = || text!("up to a page for each of a partition's 255 buckets");
        report.figure_at(scope, &FREE_LIST_GROWTH, table.growth(), Basis::Estimate, working);
    }
    report.resolve(table.item.cell(&table::PARTITIONS), table.partitions);
    if table.item.get(&table::REPLICATED) {
        report.hide(table.item.cell(&table::BACKUPS));
    }
}

fn unknown_names(table: &Table<'_>, report: &mut impl Reporter) {
    let item = table.item;
    if let Some(name) = &table.shape.unknown_name {
        let message = text!("`{}` has no column `{}`.", TABLE.name_of(item), name.clone());
        report
            .finding(Severity::Warning, "unknown_column", message)
            .at(item.scope)
            .detail(|| text!("What was entered for that column is left out."));
    }
    if let Some(name) = item.get(&table::REGION).filter(|_| table.region.is_none()) {
        let message =
            text!("No region is named `{}`, so the table counts in the default one.", name);
        report
            .finding(Severity::Warning, "unknown_region", message)
            .at(item.scope)
            .detail(|| text!("Add that region, or paste the node's configuration."));
    }
}

fn lost_copies(model: &Model<'_>, table: &Table<'_>, report: &mut impl Reporter) {
    let (item, down) = (table.item, model.top.get(&NODES_DOWN));
    let backups = item.get(&table::BACKUPS);
    if down <= backups || item.get(&table::REPLICATED) {
        return;
    }
    let (fate, detail) = match table.placement.is_persistent {
        true => (
            "out of reach",
            "Those partitions return with their nodes. Until then, queries on them fail.",
        ),
        false => {
            ("lost", "By default Ignite reports nothing, and queries go on without those rows.")
        }
    };
    let message = text!(
        "With {} backups and {} down, part of `{}` is {}.",
        backups,
        down,
        TABLE.name_of(item),
        fate
    );
    report
        .finding(Severity::Error, "data_lost", message)
        .at(item.scope)
        .detail(|| Text::fixed(detail))
        .trade_off(|| {
            (text!("Keep {} copies of each row", down + 1), [item.change(&table::BACKUPS, down)])
        });
}

fn oversized_index(table: &Table<'_>, report: &mut impl Reporter) {
    let (rows, page) = (table.placement.rows, table.shape.page);
    let indexes = table.shape.indexes.iter().zip(&table.footprint.indexes);
    let oversized = indexes.filter(|(index, _)| index.useful_inline_size < index.inline_size);
    let saving =
        |index: &Index, pages: f64| pages - index.pages_with(index.useful_inline_size, rows, page);
    let savings = oversized.map(|(index, &pages)| (index, saving(index, pages)));
    let best = savings.max_by(|one, other| one.1.total_cmp(&other.1));
    let worthwhile = WORTHWHILE * table.footprint.pages() as f64;
    if let Some((index, saved)) = best.filter(|&(_, saved)| saved >= worthwhile) {
        let message = text!(
            "Index `{}` of `{}` would take {} less with `INLINE_SIZE {}`.",
            index.name.clone(),
            TABLE.name_of(table.item),
            size(table, saved),
            index.useful_inline_size
        );
        report.finding(Severity::Note, "inline_oversized", message).at(table.item.scope).detail(
            || {
                text!(
                    "It keeps {} bytes in every entry, more than the usual values need.",
                    index.inline_size
                )
            },
        );
    }
}

fn packing_cliff(table: &Table<'_>, report: &mut impl Reporter) {
    let shape = &table.shape;
    let is_equal = matches!(shape.packing, Packing::Equal { .. });
    let cliff = is_equal.then(|| Packing::cliff(shape.mean_row, shape.page)).flatten();
    if let Some((shorter, saving)) = cliff {
        let message = text!(
            "Rows of `{}` that were {} bytes shorter would need {} fewer data pages.",
            TABLE.name_of(table.item),
            shorter,
            Quantity::Fraction(saving)
        );
        report
            .finding(Severity::Note, "packing_cliff", message)
            .at(table.item.scope)
            .detail(|| text!("One more row would then fit in each page."));
    }
}
