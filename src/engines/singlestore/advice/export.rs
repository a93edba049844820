//! A scenario's settings as SQL and as a leaf's configuration file.

use crate::advice::Snippet;
use crate::engines::singlestore::inputs::{pool, variables};
use crate::engines::singlestore::rules::pools::DEFAULT_POOL;
use crate::quantity::Bytes;
use crate::sheet::{InputSpec, Item, Kind, Place, Scenario, Value};

const ON_MASTER: &str = "Run on the master aggregator; no restart is needed. On the managed \
                         cloud, ask support to set the variables. A session joins a pool with SET \
                         resource_pool.";
const FOR_EXISTING_POOLS: &str = "Run on the master aggregator instead of CREATE RESOURCE POOL if \
                                  the pools exist; no restart is needed. A limit that is not \
                                  listed keeps its value.";
const ON_LEAVES: &str = "Run on every leaf; no restart is needed. When lowering the limits, set \
                         maximum_table_memory first: it must stay below maximum_memory.";
const IN_LEAF_FILE: &str = "Merge into memsql.cnf on every leaf, so that the values outlast a \
                            restart. The file is read when the leaf starts.";

pub fn snippets(scenario: &Scenario) -> Vec<Snippet> {
    let top = scenario.top();
    let pools = |statement: fn(Item<'_>) -> String| {
        top.items(&pool::POOL).map(statement).collect::<String>()
    };
    let set_global = |name: &str, value: &str| format!("SET GLOBAL {name} = {value};\n");
    let option = |name: &str, value: &str| format!("{name} = {value}\n");
    let cluster = assignments(scenario, variables::OF_CLUSTER, set_global) + &pools(create);
    let leaf = assignments(scenario, variables::OF_LEAF, set_global);
    let options = assignments(scenario, variables::OF_LEAF, option);
    let file = if options.is_empty() { options } else { format!("[server]\n{options}") };
    [
        ("sql", "Cluster SQL", "cluster.sql", ON_MASTER, cluster),
        ("alter-pools", "Existing pools", "alter-pools.sql", FOR_EXISTING_POOLS, pools(alter)),
        ("leaf-sql", "Leaf SQL", "leaf.sql", ON_LEAVES, leaf),
        ("cnf", "memsql.cnf", "memsql.cnf", IN_LEAF_FILE, file),
    ]
    .into_iter()
    .filter(|(.., body)| !body.is_empty())
    .map(|(format, title, file_name, instructions, body)| {
        Snippet::new(format, title, file_name, instructions, body)
    })
    .collect()
}

/// The variables that are set, and always the connection limit, whose default differs by version.
fn assignments(
    scenario: &Scenario,
    inputs: &[&InputSpec],
    line: fn(&str, &str) -> String,
) -> String {
    let assignment = |input: &&InputSpec| {
        let default = || input.default().filter(|_| **input == variables::MAX_CONNECTIONS.spec);
        let value = scenario.top().set_value(input).cloned().or_else(default)?;
        Some(line(input.key, &literal(input, &value)))
    };
    inputs.iter().filter_map(assignment).collect()
}

fn literal(input: &InputSpec, value: &Value) -> String {
    match (input.kind, value) {
        (Kind::Size { .. }, Value::Whole(size)) => Bytes(*size as u128).whole_mib().to_string(),
        (_, Value::Switch(on)) => if *on { "ON" } else { "OFF" }.into(),
        (_, Value::Choice(_)) => format!("'{}'", input.spell(value, Place::Link)),
        _ => input.spell(value, Place::Link),
    }
}

fn create(pool: Item<'_>) -> String {
    if pool::name_of(pool).eq_ignore_ascii_case(DEFAULT_POOL) {
        return alter(pool);
    }
    let settings = settings(pool).map(|list| format!(" WITH{list}")).unwrap_or_default();
    format!("CREATE RESOURCE POOL {}{settings};\n", quoted_name(pool))
}

fn alter(pool: Item<'_>) -> String {
    let statement = |list| format!("ALTER RESOURCE POOL {} SET{list};\n", quoted_name(pool));
    settings(pool).map(statement).unwrap_or_default()
}

fn settings(pool: Item<'_>) -> Option<String> {
    let setting = |input: &InputSpec| {
        let value = literal(input, pool.set_value(input)?);
        Some(format!("\n  {} = {value}", input.key.to_ascii_uppercase()))
    };
    let list: Vec<_> = pool::SETTINGS.iter().filter_map(|input| setting(&input.spec)).collect();
    (!list.is_empty()).then(|| list.join(","))
}

fn quoted_name(pool: Item<'_>) -> String {
    format!("`{}`", pool::name_of(pool).replace('`', "``"))
}
