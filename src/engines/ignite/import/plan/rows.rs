//! The columns that each step of a plan puts out. The plan names few types, so they are traced
//! from the tables.

use super::tree::{Step, entries, inside};
use crate::engines::ignite::import::tables::{self, Certainty, Column, Origin, Table};
use crate::engines::ignite::rules::columns::MOST_COLUMNS;

/// `_KEY` and `_VAL` come before a table's own columns.
const HIDDEN_COLUMNS: [&str; 2] = ["_KEY", "_VAL"];

fn table_name(step: &Step<'_>) -> Option<String> {
    entries(inside(step.attribute("table")?)).last().map(tables::plain_name)
}

pub fn table_of<'t>(step: &Step<'_>, tables: &'t [Table]) -> Option<&'t Table> {
    tables::named(tables, &table_name(step)?).filter(|table| !table.columns.is_empty())
}

/// `inputs` holds the columns of each of the step's inputs.
pub fn output(step: &Step<'_>, inputs: &[&[Column]], tables: &[Table]) -> Vec<Column> {
    let first = inputs.first().copied().unwrap_or_default();
    let traced = match step.name {
        _ if inputs.is_empty() => scanned(step, tables),
        "Project" => {
            step.attributes.iter().map(|(_, expression)| computed(expression, first)).collect()
        }
        "Collect" => vec![Column::unknown()],
        name if name.ends_with("Join")
            && !matches!(step.attribute("joinType"), Some("semi" | "anti")) =>
        {
            inputs.concat()
        }
        name if name.ends_with("Aggregate") && !name.starts_with("Reduce") => {
            aggregated(step, first)
        }
        _ => first.to_vec(),
    };
    let mut columns = match step.attribute("rowType") {
        Some(row_type) => with_stated_types(row_type, &traced),
        None => traced,
    };
    columns.truncate(MOST_COLUMNS + 1);
    columns
}

/// Each aggregate function's name and arguments.
pub fn calls<'a>(step: &Step<'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let calls = step.attributes.iter().filter(|(name, _)| *name != "rowType");
    calls.filter_map(|(_, call)| call.split_once('('))
}

/// The input column that an expression mentions first: `$2`, or `$t2` in a scan.
pub fn mentioned<'c>(expression: &str, input: &'c [Column]) -> Option<&'c Column> {
    input.get(position_mentioned(expression)?)
}

pub fn position_mentioned(expression: &str) -> Option<usize> {
    let reference = expression.split_once('$')?.1.trim_start_matches('t');
    reference.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn positions(set: &str) -> impl Iterator<Item = usize> {
    entries(inside(set)).filter_map(|position| position.parse().ok())
}

fn scanned(step: &Step<'_>, tables: &[Table]) -> Vec<Column> {
    let table = table_of(step, tables);
    let own = table.map_or(&[][..], |table| &table.columns);
    let column = |position: usize| match HIDDEN_COLUMNS.get(position) {
        Some(hidden) => Column::new("", hidden, None),
        None => {
            let position = position - HIDDEN_COLUMNS.len();
            let origin =
                Origin { table: table_name(step)?, position, is_computed: false, extremes: 0 };
            origin
                .clone()
                .column(tables)
                .or(Some(Column { origin: Some(origin), ..Column::unknown() }))
        }
    };
    let wanted: Vec<usize> = match step.attribute("requiredColumns") {
        Some(set) => positions(set).collect(),
        None if table.is_some() => (0..HIDDEN_COLUMNS.len() + own.len()).collect(),
        None => return vec![Column::unknown()],
    };
    let read: Vec<Column> = wanted
        .into_iter()
        .map(|position| column(position).unwrap_or_else(Column::unknown))
        .collect();
    match step.attribute("projects") {
        Some(projects) => {
            entries(inside(projects)).map(|expression| computed(expression, &read)).collect()
        }
        None => read,
    }
}

fn computed(expression: &str, input: &[Column]) -> Column {
    match mentioned(expression, input) {
        Some(column) if expression.starts_with('$') => column.clone(),
        Some(column) => column.computed_from(),
        None => Column::unknown(),
    }
}

fn aggregated(step: &Step<'_>, input: &[Column]) -> Vec<Column> {
    let keys = positions(step.attribute("group").unwrap_or_default());
    let keys = keys.map(|position| input.get(position).cloned().unwrap_or_else(Column::unknown));
    let results = calls(step).map(|(function, arguments)| {
        let count = Column::new("", "BIGINT", None).filter(|_| function == "COUNT");
        count.unwrap_or_else(|| computed(&format!("({arguments}"), input))
    });
    keys.chain(results).collect()
}

/// `RecordType(VARCHAR NAME, DECIMAL(12, 2) TOTAL)` has the types, but seldom the lengths.
fn with_stated_types(row_type: &str, traced: &[Column]) -> Vec<Column> {
    let fields = entries(inside(row_type.trim_start_matches("RecordType")));
    let column = |(position, field): (usize, &str)| {
        let (type_name, rest) = field.split_at(field.find([' ', '(']).unwrap_or(field.len()));
        let length =
            rest.strip_prefix('(').and_then(|rest| rest.split([',', ')']).next()?.parse().ok());
        let stated = Column::new("", type_name, length).unwrap_or_else(Column::unknown);
        match traced.get(position) {
            Some(traced) if traced.certainty < Certainty::GuessedType => traced.clone(),
            // The table may be pasted later.
            Some(Column { origin: Some(origin), .. }) if !origin.is_computed => {
                Column { origin: Some(origin.clone()), certainty: Certainty::GuessedType, ..stated }
            }
            _ => stated,
        }
    };
    fields.enumerate().map(column).collect()
}
