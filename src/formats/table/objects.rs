//! Rows as JSON objects: in an array, one to a line, or in an array under some key of an object.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::{Gap, MOST_COLUMNS, MOST_MISSING_CELLS, Table};
use crate::formats::json::Document;
use crate::formats::{Field, LineCounter};

type Object<'a> = BTreeMap<String, &'a RawValue>;

pub fn read(text: &str, documents: &[Document<'_>]) -> Vec<Table> {
    let (mut tables, mut lines) = (Vec::<Table>::new(), LineCounter::new(text));
    let mut loose: Option<usize> = None;
    for document in documents {
        match document.parse::<Object<'_>>() {
            Ok(object) if is_flat(&object) => {
                let shares_columns = |&place: &usize| {
                    let shared = object.keys().filter(|key| tables[place].columns.contains(key));
                    shared.count() * 2 > object.len()
                };
                let place = loose.filter(shares_columns).unwrap_or_else(|| {
                    tables.push(Table { line: document.line, ..Table::default() });
                    tables.len() - 1
                });
                push(&mut tables[place], &object, &mut lines);
                loose = Some(place);
            }
            Ok(object) => {
                tables.extend(object.values().filter_map(|value| array(value.get(), &mut lines)));
            }
            Err(_) if document.text.starts_with('[') => {
                tables.extend(array(document.text, &mut lines));
            }
            Err(_) => {
                if let Some(place) = loose {
                    tables[place].note(document.line, Gap::Ragged);
                }
            }
        }
    }
    tables
}

fn is_flat(object: &Object<'_>) -> bool {
    !object.values().any(|value| value.get().starts_with(['[', '{']))
}

fn array(text: &str, lines: &mut LineCounter<'_>) -> Option<Table> {
    let items = text.strip_prefix('[')?;
    let first = serde_json::Deserializer::from_str(items).into_iter::<Object<'_>>().next()?;
    first.ok().filter(is_flat)?;
    let mut table = Table { line: lines.of(text), ..Table::default() };
    for item in serde_json::from_str::<Vec<&RawValue>>(text).ok()? {
        match serde_json::from_str(item.get()) {
            Ok(object) => push(&mut table, &object, lines),
            Err(_) => table.note(lines.of(item.get()), Gap::Ragged),
        }
    }
    Some(table)
}

fn push(table: &mut Table, object: &Object<'_>, lines: &mut LineCounter<'_>) {
    for key in object.keys() {
        if table.columns.len() < MOST_COLUMNS && !table.columns.contains(key) {
            table.columns.push(key.clone());
        }
    }
    let Some(line) = object.values().next().map(|value| lines.of(value.get())) else { return };
    if table.columns.len() > object.len() + MOST_MISSING_CELLS {
        return table.note(line, Gap::Ragged);
    }
    let cell = |column: &String| match object.get(column).map(|value| value.get()) {
        Some(raw) => {
            let text = serde_json::from_str::<String>(raw).unwrap_or_else(|_| raw.into());
            Field::new(text.trim(), lines.of(raw))
        }
        None => Field::new("", line),
    };
    let cells = table.columns.iter().map(cell).collect();
    table.push(cells);
}
