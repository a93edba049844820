//! The memory rows of `SHOW STATUS EXTENDED`.

use std::collections::BTreeMap;

use super::variables::{Listed, listed};
use super::{STATE, mentions, size};
use crate::engines::singlestore::inputs::data::STORED_MEMORY;
use crate::engines::singlestore::inputs::variables;
use crate::formats::Field;
use crate::formats::table::Table;
use crate::import::{Match, Reader, Reading, Source};
use crate::quantity::{Bytes, Unit};
use crate::sheet::Scope;
use crate::text;

pub const MEMORY: Reader = Reader {
    kind: "SHOW STATUS",
    command: "SHOW STATUS EXTENDED; -- on a leaf",
    precedence: STATE,
    recognise: |source| {
        let is_shown = || source.tables().iter().any(has_memory) || in_tree(source)[0].is_some();
        Match::sure_if(mentions(source, &NAMES) && is_shown())
    },
    read,
};

/// The memory in use, then the parts of it that queries can have.
const NAMES: [&str; 3] =
    ["Total_server_memory", "Alloc_query_execution", "Buffer_manager_cached_memory"];

type Rows<'a> = [Option<&'a Field>; 3];

fn position(row: &Listed<'_>) -> Option<usize> {
    NAMES.iter().position(|name| name.eq_ignore_ascii_case(row.name))
}

fn has_memory(table: &Table) -> bool {
    listed(table).iter().any(|row| position(row).is_some())
}

/// Drawn as a tree, rows have branches such as `|-` in front, which no table survives.
fn in_tree(source: &Source<'_>) -> [Option<Field>; 3] {
    let is_drawing = |c: char| !c.is_alphanumeric();
    NAMES.map(|name| {
        source.lines().find_map(|(number, line)| {
            let (own, rest) = line.trim_start_matches(is_drawing).split_at_checked(name.len())?;
            let value = rest.trim_matches(is_drawing);
            let is_row = own.eq_ignore_ascii_case(name) && value.starts_with(char::is_numeric);
            (is_row && value.ends_with('B')).then(|| Field::new(value, number))
        })
    })
}

fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let branches = in_tree(source);
    let mut nodes: BTreeMap<&str, Rows<'_>> = BTreeMap::new();
    for table in source.tables().iter().filter(|table| has_memory(table)) {
        reading.rows_of(table);
        for row in listed(table).iter().filter(|row| row.node != Some(variables::Node::Aggregator))
        {
            if let Some(position) = position(row) {
                nodes.entry(row.id).or_default()[position] = Some(row.value);
            }
        }
    }
    let unnamed = nodes.entry("").or_default();
    for (row, branch) in unnamed.iter_mut().zip(&branches) {
        *row = row.or(branch.as_ref());
    }
    let measured =
        nodes.values().filter_map(|node| Some((stored(node, reading)?, node[0]?.line, node)));
    let Some((stored, line, node)) = measured.max_by_key(|(stored, ..)| *stored) else {
        return reading
            .unusable(0, text!("Stored memory was not read: it needs a leaf's `{}`.", NAMES[0]));
    };
    let taken = reading.put(Scope::TOP.change(&STORED_MEMORY, stored), line);
    if let Some(missing) = node.iter().position(Option::is_none) {
        taken.assumed(text!("`{}` is missing, and is taken as 0.", NAMES[missing]));
    }
}

fn stored(node: &Rows<'_>, reading: &mut Reading<'_>) -> Option<Bytes> {
    let mut sizes = [Bytes::ZERO; 3];
    for (position, field) in node.iter().enumerate() {
        let Some(field) = field else { continue };
        let Some(size) = size(field, Unit::MiB) else {
            reading.unusable(
                field.line,
                text!("`{}` is not a size such as 20480.0 MB.", NAMES[position]),
            );
            return None;
        };
        sizes[position] = size;
    }
    let [total, executing, cached] = sizes;
    Some(total.saturating_sub(executing + cached))
}
