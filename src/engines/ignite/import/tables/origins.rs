//! A plan names few types, so each operator keeps which columns of which tables it gets:
//! `ORDERS.2`, `ORDERS.2?` for an expression over that, `?` for a guess and `-` for a known type.
//! DDL that is pasted later then gives what it would have given before.

use super::column::{Certainty, Column, Origin, put_columns};
use super::ddl::{Table, named};
use crate::engines::ignite::inputs::{CLASS, COLUMNS, OPERATOR, ORIGINS};
use crate::engines::ignite::rules::columns::{self, Of};
use crate::import::Reading;
use crate::sheet::{Item, Mark, Scope};

pub fn put(operator: Scope, columns: &[Column], line: usize, reading: &mut Reading<'_>) {
    let written = |column: &Column| match &column.origin {
        Some(Origin { table, position, is_computed }) => {
            format!("{table}.{}{}", position + 1, if *is_computed { "?" } else { "" })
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
        let (table, number) = written.trim_end_matches('?').rsplit_once('.')?;
        let position = number.parse::<usize>().ok()?.checked_sub(1)?;
        Some(Self { table: table.into(), position, is_computed: written.ends_with('?') })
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
        put_columns(
            item.scope,
            &Vec::from_iter(origins.iter().zip(&present).map(filled)),
            line,
            reading,
        );
    }
}
