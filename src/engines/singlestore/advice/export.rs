//! A scenario's settings as SQL and as the nodes' configuration files.

use super::{deployment, pool_statements};
use crate::advice::Snippet;
use crate::engines::singlestore::inputs::variables::{
    self, MAXIMUM_MEMORY, MAXIMUM_TABLE_MEMORY, Node,
};
use crate::engines::singlestore::model::read_leaf;
use crate::engines::singlestore::rules::memory::{Leaf, default_table_maximum};
use crate::quantity::Bytes;
use crate::sheet::{InputSpec, InputType, Item, Kind, Place, Scenario, Value};

const ON_MASTER: &str = "Run on the master aggregator; no restart is needed. On the managed \
                         cloud, ask support to set the variables. ALTER expects its pool to \
                         exist. A session joins a pool with SET resource_pool.";
const FOR_EXISTING_POOLS: &str = "Run on the master aggregator instead of CREATE RESOURCE POOL if \
                                  the pools exist; no restart is needed. A limit that is not \
                                  listed keeps its value.";
const ON_LEAVES: &str = "Run on every leaf, in this order, since maximum_table_memory must stay \
                         below maximum_memory. No restart is needed.";
const ON_AGGREGATORS: &str = "Run on every aggregator, the master included; maximum_memory only \
                              on those that share a leaf's host.";
const IN_LEAF_FILE: &str = "Merge into memsql.cnf on every leaf, so that the values outlast a \
                            restart. The file is read when the leaf starts.";
const IN_AGGREGATOR_FILE: &str = "Merge into memsql.cnf on every aggregator, so that the values \
                                  outlast a restart.";

/// One variable to set, or to return to its default.
pub(super) struct Variable {
    pub name: &'static str,
    /// As SQL writes it. `None` for a default that depends on a host which is not given.
    pub value: Option<String>,
    pub is_reset: bool,
}

pub fn snippets(scenario: &Scenario) -> Vec<Snippet> {
    let cluster = statements(&of_cluster(scenario)) + &pool_statements::changes(scenario);
    let leaf = of_node(scenario, Node::Leaf);
    let aggregator = of_node(scenario, Node::Aggregator);
    let sql = |node: Node, list| headed(&format!("-- {}\n", node.heading()), statements(list));
    let file =
        |node: Node, list| headed(&format!("[server]\n# {}\n", node.heading()), options(list));
    [
        ("sql", "Cluster SQL", "cluster.sql", ON_MASTER, cluster),
        (
            "alter-pools",
            "Existing pools",
            "alter-pools.sql",
            FOR_EXISTING_POOLS,
            pool_statements::alterations(scenario),
        ),
        ("leaf-sql", "Leaf SQL", "leaf.sql", ON_LEAVES, sql(Node::Leaf, &leaf)),
        ("cnf", "memsql.cnf", "memsql.cnf", IN_LEAF_FILE, file(Node::Leaf, &leaf)),
        (
            "aggregator-sql",
            "Aggregator SQL",
            "aggregator.sql",
            ON_AGGREGATORS,
            sql(Node::Aggregator, &aggregator),
        ),
        (
            "aggregator-cnf",
            "An aggregator's memsql.cnf",
            "aggregator-memsql.cnf",
            IN_AGGREGATOR_FILE,
            file(Node::Aggregator, &aggregator),
        ),
    ]
    .into_iter()
    .filter(|(.., body)| !body.is_empty())
    .map(|(format, title, file_name, instructions, body)| {
        Snippet::new(format, title, file_name, instructions, body)
    })
    .chain(deployment::snippet(scenario))
    .collect()
}

fn headed(heading: &str, lines: String) -> String {
    if lines.is_empty() { lines } else { format!("{heading}{lines}") }
}

fn statements(variables: &[Variable]) -> String {
    let statement = |Variable { name, value, .. }: &Variable| match value {
        Some(value) => format!("SET GLOBAL {name} = {value};\n"),
        None => format!(
            "-- {name} returns to its default at a restart, once it is out of memsql.cnf.\n"
        ),
    };
    variables.iter().map(statement).collect()
}

fn options(variables: &[Variable]) -> String {
    let option = |Variable { name, value, is_reset }: &Variable| match value {
        Some(value) if !is_reset => format!("{name} = {value}\n"),
        _ => format!("# Remove the line that sets {name}.\n"),
    };
    variables.iter().map(option).collect()
}

pub(super) fn of_cluster(scenario: &Scenario) -> Vec<Variable> {
    let top = scenario.top();
    variables::OF_CLUSTER.iter().filter_map(|input| variable(top, input, input.default())).collect()
}

/// In an order that the node accepts.
pub(super) fn of_node(scenario: &Scenario, node: Node) -> Vec<Variable> {
    let top = scenario.top();
    let leaf = read_leaf(top);
    let earlier_maximum = scenario.earlier_value(top.cell(&MAXIMUM_MEMORY));
    let mut list = Vec::new();
    for &input in node.variables() {
        let default = default_on_host(input, leaf).or_else(|| input.default());
        // A running node keeps the table limit that it started with.
        let must_follow = *input == MAXIMUM_TABLE_MEMORY.spec && earlier_maximum.is_some();
        let following = must_follow.then(|| written(top, input, default.clone()));
        list.extend(variable(top, input, default).or(following));
    }
    if let Some(earlier) = earlier_maximum.filter(|_| node == Node::Leaf) {
        let before = Leaf { given_maximum: InputType::from_value(earlier.cloned()), ..leaf };
        let is_raised =
            before.known_maximum().zip(leaf.known_maximum()).is_some_and(|(then, now)| now > then);
        if !is_raised {
            list.swap(0, 1);
        }
    }
    list
}

fn default_on_host(input: &InputSpec, leaf: Leaf) -> Option<Value> {
    if *input == MAXIMUM_TABLE_MEMORY.spec {
        return leaf.known_maximum().map(default_table_maximum).into_value();
    }
    let is_maximum = variables::name_of(input) == MAXIMUM_MEMORY.spec.key;
    Leaf { given_maximum: None, ..leaf }.known_maximum().filter(|_| is_maximum).into_value()
}

fn variable(top: Item<'_>, input: &InputSpec, default: Option<Value>) -> Option<Variable> {
    (top.set_value(input).is_some() || top.is_reset(input)).then(|| written(top, input, default))
}

fn written(top: Item<'_>, input: &InputSpec, default: Option<Value>) -> Variable {
    let set = top.set_value(input).cloned();
    let is_reset = set.is_none();
    let value = set.or(default).map(|value| literal(input, &value));
    Variable { name: variables::name_of(input), value, is_reset }
}

fn literal(input: &InputSpec, value: &Value) -> String {
    match (input.kind, value) {
        (Kind::Size { .. }, Value::Whole(size)) => Bytes(*size as u128).whole_mib().to_string(),
        (_, Value::Switch(on)) => if *on { "ON" } else { "OFF" }.into(),
        (_, Value::Choice(_)) => format!("'{}'", input.spell(value, Place::Link)),
        _ => input.spell(value, Place::Link),
    }
}
