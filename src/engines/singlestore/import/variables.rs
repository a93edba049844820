//! Engine variables: as `SHOW VARIABLES` lists them, in memsql.cnf, and in `SET GLOBAL`.

use super::{STATE, STATEMENT, count, is_identifier};
use crate::engines::singlestore::inputs::variables::{CONNECTION_THREADS, OF_CLUSTER, OF_LEAF};
use crate::formats::Field;
use crate::formats::sql::Tokens;
use crate::formats::table::Table;
use crate::import::{Match, Reader, Reading, Source, Taken};
use crate::sheet::{InputSpec, Kind, Place, Scope, Value};
use crate::text;

pub const SHOWN: Reader = Reader {
    kind: "SHOW VARIABLES",
    command: "SELECT NODE_TYPE, VARIABLE_NAME, VARIABLE_VALUE FROM \
              information_schema.MV_GLOBAL_VARIABLES;",
    precedence: STATE,
    recognise: |source| Match::sure_if(lists_variables(source)),
    read: read_shown,
};

pub const FILE: Reader = Reader {
    kind: "memsql.cnf",
    command: "cat /var/lib/memsql/*/memsql.cnf",
    precedence: STATE,
    recognise: |source| {
        Match::sure_if(!lists_variables(source) && options(source).any(|(name, _)| is_known(&name)))
    },
    read: |source, reading| {
        options(source).for_each(|(name, value)| _ = take(&name, &value, reading))
    },
};

pub const STATEMENTS: Reader = Reader {
    kind: "SET GLOBAL statements",
    command: "SET GLOBAL workload_management_max_connections_per_leaf = 20000;",
    precedence: STATEMENT,
    recognise: |source| Match::sure_if(assignments(source).any(|set| is_known(&set.name))),
    read: read_statements,
};

const MANAGEMENT_PREFIX: &str = "workload_management_";

/// One row of a list of variables or of status values.
pub struct Listed<'a> {
    pub name: &'a str,
    pub value: &'a Field,
    /// `None` unless the table says which kind of node the row is from.
    pub is_leaf: Option<bool>,
    pub node: &'a str,
}

pub fn listed(table: &Table) -> Vec<Listed<'_>> {
    let mut rows = Vec::new();
    for row in table.rows() {
        let pair = match row.cells {
            [name, value] if table.columns.is_empty() => Some((name, value)),
            _ => row.get("Variable_name").zip(row.get("Value").or(row.get("Variable_value"))),
        };
        let is_leaf = row.get("Node_type").map(|kind| kind.is("leaf"));
        let node = row.text("Node_id");
        rows.extend(pair.map(|(name, value)| Listed { name: &name.text, value, is_leaf, node }));
        // The result of `SELECT @@name`.
        for (column, value) in table.columns.iter().zip(row.cells) {
            let name = column.strip_prefix("@@").and_then(|name| name.rsplit('.').next());
            rows.extend(name.map(|name| Listed { name, value, is_leaf, node }));
        }
    }
    rows
}

fn input_named(name: &str) -> Option<&'static InputSpec> {
    OF_CLUSTER.iter().chain(OF_LEAF).copied().find(|input| input.key.eq_ignore_ascii_case(name))
}

fn is_known(name: &str) -> bool {
    input_named(name).is_some()
        || name.to_ascii_lowercase().starts_with(MANAGEMENT_PREFIX) && is_identifier(name)
}

fn has_variables(table: &Table) -> bool {
    listed(table).iter().any(|row| is_known(row.name))
}

fn lists_variables(source: &Source<'_>) -> bool {
    source.tables().iter().any(has_variables)
}

fn read_shown(source: &Source<'_>, reading: &mut Reading<'_>) {
    for table in source.tables().iter().filter(|table| has_variables(table)) {
        reading.rows_of(table);
        let rows = listed(table);
        let is_of_cluster =
            |row: &&Listed<'_>| input_named(row.name).is_none_or(|input| !OF_LEAF.contains(&input));
        // Workload management runs on the aggregators, so their rows go last and win.
        for is_leaf in [true, false] {
            let own = rows.iter().filter(|row| (row.is_leaf == Some(true)) == is_leaf);
            own.filter(is_of_cluster).for_each(|row| _ = take(row.name, row.value, reading));
        }
        OF_LEAF.iter().for_each(|input| read_leaf_limit(input, &rows, reading));
    }
}

/// Of several leaves, the one with the lowest limit counts.
fn read_leaf_limit(input: &InputSpec, rows: &[Listed<'_>], reading: &mut Reading<'_>) {
    let mut rows = rows.iter().filter(|row| input.key.eq_ignore_ascii_case(row.name));
    let of_leaves = rows.clone().filter(|row| row.is_leaf == Some(true));
    if let Some(lowest) = of_leaves.min_by_key(|row| count(row.value)) {
        take(lowest.name, lowest.value, reading);
    } else if let Some(row) = rows.next_back() {
        // An aggregator's thread limit is far below a leaf's, so a guess would mislead.
        if row.is_leaf == Some(false) || *input == CONNECTION_THREADS.spec {
            let why = text!(
                "`{}` is left out: only a leaf's value counts, and this may be an aggregator's.",
                input.key
            );
            reading.observe(row.value.line, why);
        } else if let Some(taken) = take(row.name, row.value, reading) {
            taken
                .assumed(text!("The list does not say whether it is a leaf's or an aggregator's."));
        }
    }
}

fn take<'r>(name: &str, value: &Field, reading: &'r mut Reading<'_>) -> Option<Taken<'r>> {
    let Some(input) = input_named(name) else {
        if is_known(name) {
            let why =
                text!("`{}` is left out: its effect is not documented.", name.to_ascii_lowercase());
            reading.observe(value.line, why);
        }
        return None;
    };
    Some(reading.set_with(Scope::TOP.cell(input), value, |text| match (input.kind, text) {
        (Kind::Switch, "0" | "1") => Ok(Some(Value::Switch(text == "1"))),
        (_, "") => Err(text!("It is empty.")),
        _ if value.is("DEFAULT") => Ok(None),
        _ => input.read(text, Place::Link),
    }))
}

/// An option file takes dashes for underscores, quotes around a value and a comment after it.
fn options<'a>(source: &'a Source<'_>) -> impl Iterator<Item = (String, Field)> + 'a {
    source.properties().iter().map(|setting| {
        let value = setting.value.text.split('#').next().unwrap_or_default();
        let value = setting.value.with_text(value.trim().trim_matches(['"', '\'']));
        (setting.key.replace('-', "_"), value)
    })
}

struct Assignment {
    name: String,
    value: Field,
    is_global: bool,
}

fn assignments<'a>(source: &'a Source<'_>) -> impl Iterator<Item = Assignment> + 'a {
    source.statements().iter().flat_map(|statement| {
        let mut tokens = statement.tokens();
        let parts = if tokens.eat("SET") { tokens.list() } else { Vec::new() };
        let mut is_global = false;
        parts.into_iter().filter_map(move |part| assignment(part, &mut is_global))
    })
}

/// A scope holds for the rest of the statement.
fn assignment(mut tokens: Tokens<'_>, is_global: &mut bool) -> Option<Assignment> {
    tokens.eat("@ @");
    if tokens.eat("GLOBAL") || tokens.eat("CLUSTER") {
        *is_global = true;
    } else if tokens.eat("SESSION") {
        *is_global = false;
    }
    tokens.eat(".");
    let name = tokens.name()?;
    let has_sign = tokens.eat("=") || tokens.eat(": =");
    let value = tokens.value().filter(|_| has_sign).unwrap_or_else(|| name.with_text(""));
    Some(Assignment { name: name.text, value, is_global: *is_global })
}

fn read_statements(source: &Source<'_>, reading: &mut Reading<'_>) {
    for Assignment { name, value, is_global } in assignments(source) {
        match input_named(&name).filter(|_| !is_global) {
            Some(input) => reading.unusable(
                value.line,
                text!("`{}` was not read: it needs `SET GLOBAL`.", input.key),
            ),
            None => _ = take(&name, &value, reading),
        }
    }
}
