//! Rows as JSON objects: in an array, one to a line, or in an array under some key of an object.

use std::collections::BTreeMap;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Gap, MOST_COLUMNS, MOST_MISSING_CELLS, Room, Table};
use crate::formats::json::Document;
use crate::formats::{Field, LineCounter};

/// An object's first members, as many as a table has columns.
struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(object: D) -> Result<Self, D::Error> {
        object.deserialize_map(Self(BTreeMap::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = members.next_entry()? {
            if self.0.len() < MOST_COLUMNS {
                self.0.insert(key, value);
            }
        }
        Ok(self)
    }
}

type Members<'a> = BTreeMap<String, &'a RawValue>;

pub fn read(text: &str, documents: &[Document<'_>], room: &Room) -> Vec<Table> {
    let (mut tables, mut lines) = (Vec::<Table>::new(), LineCounter::new(text));
    let mut loose: Option<usize> = None;
    for document in documents {
        if room.is_full() {
            loose.inspect(|&place| tables[place].note(document.line, Gap::TooLong));
            break;
        }
        match document.parse::<Object<'_>>() {
            Ok(Object(object)) if is_flat(&object) => {
                let shares_columns = |&place: &usize| {
                    let shared = object.keys().filter(|key| tables[place].columns.contains(key));
                    shared.count() * 2 > object.len()
                };
                let place = loose.filter(shares_columns).unwrap_or_else(|| {
                    room.take(object.len() + 2);
                    tables.push(Table { line: document.line, ..Table::default() });
                    tables.len() - 1
                });
                push(&mut tables[place], &object, &mut lines, room);
                loose = Some(place);
            }
            Ok(Object(object)) => {
                tables.extend(
                    object.values().filter_map(|value| array(value.get(), &mut lines, room)),
                );
            }
            Err(_) if document.text.starts_with('[') => {
                tables.extend(array(document.text, &mut lines, room));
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

fn is_flat(object: &Members<'_>) -> bool {
    !object.values().any(|value| value.get().starts_with(['[', '{']))
}

fn array(text: &str, lines: &mut LineCounter<'_>, room: &Room) -> Option<Table> {
    let mut items = items(text).peekable();
    serde_json::from_str(items.peek()?).ok().filter(|Object(first)| is_flat(first))?;
    let mut table = Table { line: lines.of(text), ..Table::default() };
    for item in items {
        match serde_json::from_str(item) {
            Ok(Object(object)) => push(&mut table, &object, lines, room),
            Err(_) => table.note(lines.of(item), Gap::Ragged),
        }
        if table.gap.is_some() && room.is_full() {
            break;
        }
    }
    room.admits(&table).then_some(table)
}

/// The items of an array one by one, so that a long one takes no memory. It has none unless all of
/// it is well formed.
fn items(array: &str) -> impl Iterator<Item = &str> {
    let is_sound = |_: &&str| serde_json::from_str::<&RawValue>(array).is_ok();
    let mut rest = array.strip_prefix('[').filter(is_sound).unwrap_or_default();
    std::iter::from_fn(move || {
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let item = stream.next()?.ok()?.get();
        rest = rest[stream.byte_offset()..].trim_start().strip_prefix(',').unwrap_or_default();
        Some(item)
    })
}

fn push(table: &mut Table, object: &Members<'_>, lines: &mut LineCounter<'_>, room: &Room) {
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
    table.push(cells, room);
}
