//! The pools as SQL.

use std::rc::Rc;

use crate::engines::singlestore::inputs::pool::{self, NAME, POOL};
use crate::engines::singlestore::rules::pools::{DEFAULT_POOL, GENERAL_POOL};
use crate::sheet::{Input, InputType, Item, Scenario};

/// What the cluster has of a pool.
enum History {
    /// Nothing was revised, so the scenario may as well describe pools that are yet to be made.
    Unknown,
    Exists,
    Added,
    /// The way back from `Added`, with the name that it had.
    Dropped(Rc<str>),
}

/// Pools are created first and dropped last, since the default pool must exist.
pub fn changes(scenario: &Scenario) -> String {
    let (mut first, mut last) = (String::new(), String::new());
    let mut default = default_pool(scenario.top());
    for (pool, history) in pools(scenario) {
        let name = POOL.name_of(pool);
        match history {
            History::Dropped(name) => last += &format!("DROP RESOURCE POOL {};\n", quoted(&name)),
            _ if name.eq_ignore_ascii_case(DEFAULT_POOL) => {
                if !settings(pool).is_empty() {
                    first +=
                        "-- default_pool cannot be altered, so a new default takes its limits.\n";
                    first += &create(GENERAL_POOL, pool);
                    default = Some(GENERAL_POOL.into());
                }
            }
            History::Unknown | History::Added => first += &create(&name, pool),
            History::Exists => first += &alter(pool),
        }
    }
    let default = default.map(|name| format!("SET GLOBAL resource_pool = {};\n", quoted(&name)));
    first + &default.unwrap_or_default() + &last
}

pub fn alterations(scenario: &Scenario) -> String {
    let is_alterable = |(pool, history): &(Item<'_>, History)| {
        matches!(history, History::Unknown | History::Exists)
            && !POOL.name_of(*pool).eq_ignore_ascii_case(DEFAULT_POOL)
    };
    pools(scenario).filter(is_alterable).map(|(pool, _)| alter(pool)).collect()
}

fn pools(scenario: &Scenario) -> impl Iterator<Item = (Item<'_>, History)> {
    let is_revised = scenario.reverted().is_some();
    scenario.top().items(&POOL).map(move |pool| {
        let earlier = scenario.earlier_value(pool.cell(&NAME));
        let earlier: Option<Option<Rc<str>>> = earlier.map(|it| InputType::from_value(it.cloned()));
        let is_built_in = |name: &str| name.eq_ignore_ascii_case(DEFAULT_POOL);
        let history = match (earlier, pool.get(&NAME)) {
            (Some(Some(earlier)), now) if now.as_deref().is_none_or(is_built_in) => {
                History::Dropped(earlier)
            }
            (Some(_), _) => History::Added,
            (None, _) if is_revised => History::Exists,
            (None, _) => History::Unknown,
        };
        (pool, history)
    })
}

fn default_pool(top: Item<'_>) -> Option<Rc<str>> {
    top.get(&pool::DEFAULT)
        .or_else(|| top.is_reset(&pool::DEFAULT.spec).then(|| DEFAULT_POOL.into()))
}

fn create(name: &str, pool: Item<'_>) -> String {
    let list = settings(pool);
    let keyword = if list.is_empty() { "" } else { " WITH" };
    format!("CREATE RESOURCE POOL {}{keyword}{};\n", quoted(name), list.join(","))
}

fn alter(pool: Item<'_>) -> String {
    let mut list = settings(pool);
    let mut remarks = String::new();
    for input in pool::SETTINGS.into_iter().filter(|input| pool.is_reset(&input.spec)) {
        match without_effect(input) {
            Some(value) => list.push(setting(input, value)),
            None => {
                let name = input.spec.key.to_ascii_uppercase();
                remarks +=
                    &format!("-- {name} cannot be unset: create the pool anew without it.\n");
            }
        }
    }
    if list.is_empty() {
        return remarks;
    }
    format!("{remarks}ALTER RESOURCE POOL {} SET{};\n", quoted(&POOL.name_of(pool)), list.join(","))
}

/// The engine takes no NULL, so a limit is lifted by a value that limits nothing.
fn without_effect(input: &Input<Option<u64>>) -> Option<u64> {
    let is = |other: &Input<Option<u64>>| input.spec == other.spec;
    if is(&pool::MEMORY) || is(&pool::QUERY_MEMORY) {
        return Some(100);
    }
    (is(&pool::MAX_CONCURRENCY) || is(&pool::TIMEOUT)).then_some(0)
}

fn settings(pool: Item<'_>) -> Vec<String> {
    let set = pool::SETTINGS.into_iter().filter(|input| pool.is_set(input));
    set.map(|input| setting(input, pool.get(input).unwrap_or(0))).collect()
}

fn setting(input: &Input<Option<u64>>, value: u64) -> String {
    format!("\n  {} = {value}", input.spec.key.to_ascii_uppercase())
}

fn quoted(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}
