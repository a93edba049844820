//! A plan names few types, so each operator keeps which columns of which tables it gets:
//! `ORDERS.2`, `ORDERS.2?` for an expression over that, `?` for a guess and `-` for a known type.
//! A `<` follows for each MIN or MAX of the column. DDL that is pasted later then gives what it would have given before.

use super::column::{Certainty, Column, Origin, put_columns};
use super::ddl::{Table, named};
use crate::engines::ignite::inputs::{CALL_COUNT, CALLS, CLASS, COLUMNS, OPERATOR, ORIGINS};
use crate::engines::ignite::rules::columns::{self, Of, Type};
use crate::engines::ignite::rules::operator::Calls;
use crate::import::Reading;
use crate::sheet::{Item, Mark, Scope};

pub fn put(operator: Scope, columns: &[Column], line: usize, reading: &mut Reading<'_>) {
    let written = |column: &Column| match &column.origin {
        Some(Origin { table, position, is_computed, extremes }) => {
            let computed = if *is_computed { "?" } else { "" };
            format!("{table}.{}{computed}{}", position + 1, "<".repeat(*extremes))
        }
        None if column.certainty == Certainty::Known => "-".into(),
        None => "?".into(),
    };
    let list = Vec::from_iter(columns.iter().map(written)).join(", ");
    let list = if list.is_empty() { columns::NO_COLUMNS } else { &list };
    reading.put(operator.change(&ORIGINS, Some(list.into())), line);
}

fn operators(top: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    top.items(&CLASS).flat_map(|class| class.items(&OPERATOR))
}

/// Whether a plan has been read.
pub fn has_any(top: Item<'_>) -> bool {
    operators(top).any(|item| item.is_set(&ORIGINS))
}

impl Origin {
    pub fn column(self, tables: &[Table]) -> Option<Column> {
        let own = named(tables, &self.table)?.columns.get(self.position)?;
        let column = if self.is_computed { own.computed_from() } else { own.clone() };
        Some(Column { origin: Some(self), ..column })
    }

    fn read(written: &str) -> Option<Self> {
        let (written, extremes) = (written.trim_end_matches('<'), written.matches('<').count());
        let (table, number) = written.trim_end_matches('?').rsplit_once('.')?;
        let position = number.parse::<usize>().ok()?.checked_sub(1)?;
        Some(Self { table: table.into(), position, is_computed: written.ends_with('?'), extremes })
    }
}

/// Columns that the user has edited or confirmed stay.
pub fn fill_in(tables: &[Table], reading: &mut Reading<'_>) {
    let scenario = reading.scenario().clone();
    let is_open = |item: &Item<'_>| scenario.has_mark(item.cell(&COLUMNS), Mark::Assumed);
    for item in operators(scenario.top()).filter(is_open) {
        let (list, origins) = (item.get(&COLUMNS), item.get(&ORIGINS).unwrap_or_default());
        let present = columns::read(&list, Of::Row).unwrap_or_default();
        let origins: Vec<&str> = origins.split(", ").collect();
        let changed = |origin: &&str| named(tables, &Origin::read(origin)?.table)?.changed_at;
        let Some(line) =
            origins.iter().find_map(changed).filter(|_| origins.len() == present.len())
        else {
            continue;
        };
        let filled = |(origin, present): (&&str, &columns::Column<'_>)| {
            let certainty = if *origin == "-" { Certainty::Known } else { Certainty::GuessedType };
            let traced = Origin::read(origin).and_then(|origin| origin.column(tables));
            traced.unwrap_or_else(|| Column { certainty, ..Column::typed(present) })
        };
        let columns = Vec::from_iter(origins.iter().zip(&present).map(filled));
        put_columns(item.scope, &columns, line, reading);
        revise_calls(item, &columns, line, reading);
    }
}

/// A MIN or MAX of a column whose type was unknown has been taken for one of text.
fn revise_calls(item: Item<'_>, columns: &[Column], line: usize, reading: &mut Reading<'_>) {
    let extremes = |column: &Column| column.origin.as_ref().map_or(0, |origin| origin.extremes);
    let is_text = |column: &Column| Type::named(&column.type_name) == Some(Type::Latin1Text);
    let count = columns.iter().map(extremes).sum::<usize>() as u64;
    let has_text = columns.iter().any(|column| extremes(column) > 0 && is_text(column));
    if item.get(&CALLS) == Calls::Text && count > 0 && !has_text {
        let calls = if count < item.get(&CALL_COUNT) { Calls::Numeric } else { Calls::MinMax };
        reading.put(item.change(&CALLS, calls), line);
    }
}
