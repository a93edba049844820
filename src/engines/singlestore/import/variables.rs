//! Engine variables: as `SHOW VARIABLES` lists them and in `SET GLOBAL`, and which node's count.

use super::{STATE, STATEMENT, count, is_identifier, mentions};
use crate::engines::singlestore::inputs::variables::{
    AGGREGATOR_MAXIMUM_MEMORY, CONNECTION_THREADS, Node, OF_CLUSTER, name_of,
};
use crate::engines::singlestore::inputs::{cluster, pool};
use crate::engines::singlestore::rules::pools::is_system_pool;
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
    recognise: |source| Match::sure_if(is_list(source)),
    read: read_shown,
};

pub const STATEMENTS: Reader = Reader {
    kind: "SET GLOBAL statements",
    command: "SET GLOBAL workload_management_max_connections_per_leaf = 20000;",
    precedence: STATEMENT,
    recognise: |source| {
        Match::sure_if(
            mentions(source, STEMS) && assignments(source).any(|set| is_known(&set.name)),
        )
    },
    read: read_statements,
};

/// Every variable's name has one of these, with underscores or dashes around it.
pub const STEMS: &[&str] = &[
    "workload",
    "maximum",
    "threads",
    "spilling",
    "statistics",
    "resource",
    "pools",
    "redundancy",
    "fanout",
];
const MANAGEMENT_PREFIX: &str = "workload_management_";
/// An aggregator has 192 threads unless it is tuned, and a leaf thousands.
const MOST_AGGREGATOR_THREADS: u64 = 2048;
/// These describe the cluster, and are not exported as the others are.
static OF_SHAPE: [&InputSpec; 3] =
    [&cluster::REDUNDANCY.spec, &cluster::FANOUT.spec, &pool::DEFAULT.spec];

/// One row of a list of variables or of status values.
pub struct Listed<'a> {
    pub name: &'a str,
    pub value: &'a Field,
    /// `None` unless the text says which kind of node the row is from.
    pub node: Option<Node>,
    pub id: &'a str,
}

pub fn listed(table: &Table) -> Vec<Listed<'_>> {
    let mut rows = Vec::new();
    for row in table.rows() {
        let pair = match row.cells {
            [name, value] if table.columns.is_empty() => Some((name, value)),
            _ => row.get("Variable_name").zip(row.get("Value").or(row.get("Variable_value"))),
        };
        let node = row
            .get("Node_type")
            .map(|it| if it.is("leaf") { Node::Leaf } else { Node::Aggregator });
        let id = row.text("Node_id");
        rows.extend(pair.map(|(name, value)| Listed { name: &name.text, value, node, id }));
        // The result of `SELECT @@name`.
        for (column, value) in table.columns.iter().zip(row.cells) {
            let name = column.strip_prefix("@@").and_then(|name| name.rsplit('.').next());
            rows.extend(name.map(|name| Listed { name, value, node, id }));
        }
    }
    rows
}

fn is_named(input: &InputSpec, name: &str) -> bool {
    name_of(input).eq_ignore_ascii_case(name)
}

fn of_cluster(name: &str) -> Option<&'static InputSpec> {
    OF_CLUSTER.iter().chain(&OF_SHAPE).copied().find(|input| is_named(input, name))
}

fn input_named(name: &str) -> Option<&'static InputSpec> {
    let of_leaf = || Node::Leaf.variables().iter().copied().find(|input| is_named(input, name));
    of_cluster(name).or_else(of_leaf)
}

pub fn is_known(name: &str) -> bool {
    input_named(name).is_some()
        || name.to_ascii_lowercase().starts_with(MANAGEMENT_PREFIX) && is_identifier(name)
}

fn has_variables(table: &Table) -> bool {
    listed(table).iter().any(|row| is_known(row.name))
}

pub fn is_list(source: &Source<'_>) -> bool {
    mentions(source, STEMS) && source.tables().iter().any(has_variables)
}

/// The kind of node that a line is for, going by the last of an export's headings above it.
pub fn node_at(source: &Source<'_>) -> impl Fn(usize) -> Option<Node> + use<> {
    let heading =
        |line: &str| Node::ALL.into_iter().find(|node| line.trim_end().ends_with(node.heading()));
    let headings: Vec<_> =
        source.lines().filter_map(|(number, line)| Some((number, heading(line)?))).collect();
    move |line| headings[..headings.partition_point(|it| it.0 < line)].last().map(|it| it.1)
}

fn read_shown(source: &Source<'_>, reading: &mut Reading<'_>) {
    for table in source.tables().iter().filter(|table| has_variables(table)) {
        reading.rows_of(table);
        take_all(&listed(table), true, reading);
    }
}

/// The rows of any number of nodes. Those that name no node are taken for a leaf's, which is only
/// assumed if `is_doubtful`.
pub fn take_all(rows: &[Listed<'_>], is_doubtful: bool, reading: &mut Reading<'_>) {
    // Workload management runs on the aggregators, so their rows go last and win.
    for node in [Some(Node::Leaf), None, Some(Node::Aggregator)] {
        for row in rows.iter().filter(|row| row.node == node) {
            if let Some(input) = of_cluster(row.name) {
                take(input, row.value, reading);
            } else if is_known(row.name) && input_named(row.name).is_none() {
                let name = row.name.to_ascii_lowercase();
                let why = text!("`{}` is left out: its effect is not documented.", name);
                reading.observe(row.value.line, why);
            }
        }
    }
    for node in Node::ALL {
        for input in node.variables() {
            let own =
                rows.iter().filter(|row| is_named(input, row.name) && likely_node(row) == node);
            take_tightest(input, own.collect(), is_doubtful, reading);
        }
    }
}

fn likely_node(row: &Listed<'_>) -> Node {
    let has_few_threads = is_named(&CONNECTION_THREADS.spec, row.name)
        && count(row.value).is_some_and(|threads| threads <= MOST_AGGREGATOR_THREADS);
    row.node.unwrap_or(if has_few_threads { Node::Aggregator } else { Node::Leaf })
}

/// Of several nodes, the lowest limit counts; of an aggregator's memory, which a host must hold,
/// the highest.
fn take_tightest(
    input: &'static InputSpec,
    rows: Vec<&Listed<'_>>,
    is_doubtful: bool,
    reading: &mut Reading<'_>,
) {
    let number = |row: &Listed<'_>| input.read(&row.value.text, Place::Link).ok()??.number();
    let sign = if *input == AGGREGATOR_MAXIMUM_MEMORY.spec { -1.0 } else { 1.0 };
    let rank = |row: &Listed<'_>| number(row).map_or(f64::INFINITY, |number| sign * number);
    let Some(row) = rows.iter().min_by(|one, other| rank(one).total_cmp(&rank(other))) else {
        return;
    };
    if rows.iter().any(|other| number(other) != number(row)) {
        let remark = text!("The nodes differ in `{}`, and this one's counts.", name_of(input));
        reading.observe(row.value.line, remark);
    }
    let taken = take(input, row.value, reading);
    if row.node.is_none() && (is_doubtful || is_named(&CONNECTION_THREADS.spec, row.name)) {
        taken.assumed(text!("The text does not say whether it is a leaf's or an aggregator's."));
    }
}

fn take<'r>(input: &'static InputSpec, value: &Field, reading: &'r mut Reading<'_>) -> Taken<'r> {
    reading.set_with(Scope::TOP.cell(input), value, |text| match (input.kind, text) {
        (Kind::Switch, "0" | "1") => Ok(Some(Value::Switch(text == "1"))),
        (Kind::Text(_), _) if text.is_empty() || is_system_pool(text) => Ok(None),
        (Kind::Text(_), _) => input.read(text, Place::Link),
        (Kind::Size { .. }, "0") if input.key.contains("blob_cache") => Ok(None),
        (_, "") => Err(text!("It is empty.")),
        _ if value.is("DEFAULT") => Ok(None),
        _ => input.read(text, Place::Link),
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
    let node_at = node_at(source);
    for Assignment { name, value, is_global } in assignments(source) {
        if is_global {
            let row = Listed { name: &name, value: &value, node: node_at(value.line), id: "" };
            take_all(&[row], false, reading);
        } else if let Some(input) = input_named(&name).filter(|input| **input != pool::DEFAULT.spec)
        {
            let why = text!("`{}` was not read: it needs `SET GLOBAL`.", input.key);
            reading.unusable(value.line, why);
        }
    }
}
