//! What must be given before a verdict: the heap, and a query's rows or the stored data.

use super::figures::HEAP_ROOM;
use crate::engines::ignite::errors::DATA_REGION_ERROR;
use crate::engines::ignite::inputs::{
    CALLS, CLASS, COLUMNS, CONCURRENCY, HEAP, HEAP_SHARE, HOST_MEMORY, OPERATOR, ROWS, STORED_DATA,
    TABLE, table,
};
use crate::engines::ignite::model::{Model, known_heap};
use crate::engines::ignite::rules::operator::{Calls, Kind};
use crate::engines::ignite::rules::rounding;
use crate::quantity::Bytes;
use crate::sheet::{Figure, Report, Reporter, Scope, labels};
use crate::text;
use crate::text::Text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    let top = model.top;
    if known_heap(top).is_none() {
        report.ask_for(if top.is_set(&HEAP_SHARE) {
            top.cell(&HOST_MEMORY)
        } else {
            top.cell(&HEAP)
        });
    }
    let without_rows = top.items(&TABLE).filter(|item| !item.is_set(&table::ROWS));
    let without_rows: Vec<_> = without_rows.map(|item| item.cell(&table::ROWS)).collect();
    if model.has_queries || model.has_data() {
        queries(model, report);
        if !without_rows.is_empty() {
            report.not_checked(text!("tables without {}", labels(&without_rows)));
        } else if !model.has_data() {
            report.not_checked(text!("stored data"));
        }
    } else if !without_rows.is_empty() && !model.quotas.any() {
        report.missing.extend(without_rows);
    } else if report.has_incident(top, &DATA_REGION_ERROR) {
        report.ask_for(top.cell(&STORED_DATA));
    } else {
        report.ask_for(Scope::TOP.item(&CLASS, 1).item(&OPERATOR, 1).cell(&ROWS.spec));
    }
    for table in &model.tables {
        report.essential(table.item, &table::COLUMNS);
        if table.shape.is_unbounded {
            report.ask_for(table.item.cell(&table::LENGTHS));
        }
    }
    let requirement = requirement(model, report);
    report.requirement(requirement);
}

fn queries(model: &Model<'_>, report: &mut Report) {
    if !model.has_queries {
        return report.not_checked(text!("SQL queries"));
    }
    let mut guessed = Vec::new();
    for class in model.running() {
        if !class.item.is_set(&CONCURRENCY) {
            guessed.push(class.item.cell(&CONCURRENCY));
        }
        for (item, operator) in class.each_operator().filter(|(_, it)| !it.kind.streams()) {
            if !item.is_set(&ROWS) {
                report.missing.push(item.cell(&ROWS));
            }
            if !item.is_set(&COLUMNS) {
                guessed.push(item.cell(&COLUMNS));
            }
            let has_no_calls =
                operator.kind == Kind::HashAggregate && operator.calls == Calls::None;
            if has_no_calls && !item.is_set(&CALLS) {
                guessed.push(item.cell(&CALLS));
            }
        }
    }
    if !guessed.is_empty() {
        report.not_checked(text!("other values than the defaults of {}", labels(&guessed)));
    }
}

fn requirement(model: &Model<'_>, report: &Report) -> Text {
    let lacks = |input| report.missing.iter().any(|cell| cell.input == input);
    let mut sentences = Vec::new();
    if model.has_queries && !lacks(&ROWS.spec) {
        let demand = model.demand();
        let heap = rounding::finely_up(model.reserve().heap_with(demand.occupied));
        sentences.push(text!(
            "The queries need about {} of quota and a heap of {}.",
            demand.reserved.max(demand.largest),
            heap
        ));
    }
    let data = model.regions.iter().filter_map(|region| region.data).sum::<Bytes>();
    if model.has_data() && !lacks(&table::COLUMNS.spec) && !lacks(&table::LENGTHS.spec) {
        sentences.push(text!("The busiest node holds up to {} of data.", data));
    }
    if sentences.is_empty() {
        sentences.push(match model.budget().filter(|_| known_heap(model.top).is_some()) {
            Some(budget) => text!("These settings let a node take {}.", budget.process()),
            None => text!("The rows of a query or of a table decide what a node needs."),
        });
    }
    Text::join(" ", sentences)
}

/// For the figures of a query that nobody described.
pub fn mark_placeholders(figures: &mut [Figure]) {
    let is_about_rows =
        |it: &&mut Figure| *it.spec != HEAP_ROOM && !it.spec.id.starts_with("usable");
    figures.iter_mut().filter(is_about_rows).for_each(|figure| figure.rests_on_placeholder = true);
}
