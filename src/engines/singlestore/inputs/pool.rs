//! One resource pool. The keys are the settings of `CREATE RESOURCE POOL`.

use std::rc::Rc;

use crate::engines::singlestore::rules::pools::CpuMode;
use crate::sheet::{Group, Input, NOT_GIVEN, Naming};
use crate::text::Text;
use crate::{members, text};

const NOT_SET: &str = "not set";
const LONGEST_NAME: usize = 64;

pub static POOL: Group = Group::optional(
    "pool",
    "pool",
    members![
        NAME,
        MEMORY,
        QUERY_MEMORY,
        SOFT_CPU,
        HARD_CPU,
        MAX_CONCURRENCY,
        MAX_QUEUE_DEPTH,
        TIMEOUT
    ],
)
.named(Naming {
    name: &NAME.spec,
    references: &[&RESOURCE_POOL.spec, &DEFAULT.spec, &FAILED.spec],
});

/// A class's own pool. It is declared here because it holds a pool's name.
pub static RESOURCE_POOL: Input<Option<Rc<str>>> =
    Input::text("resource_pool", "Resource pool", "reports", check_name)
        .help("The name of the pool that these queries run in.")
        .optional("the default pool");
pub static DEFAULT: Input<Option<Rc<str>>> =
    Input::text("default_resource_pool", "Default pool", "general", check_name)
        .help("The global `resource_pool`: the pool of new connections whose user has none.")
        .optional("default_pool");
pub static FAILED: Input<Option<Rc<str>>> =
    Input::text("failed_pool", "Pool that ran out of memory", "general", check_name)
        .help("The pool that the pasted error names.")
        .workload()
        .optional(NOT_GIVEN);

pub static NAME: Input<Option<Rc<str>>> = Input::text("name", "Name", "reports", check_name)
    .help(
        "A query class joins the pool by this name. Without one it is `pool_1`, `pool_2` and so \
         on.",
    )
    .optional("numbered");
pub static MEMORY: Input<Option<u64>> = percentage("memory_percentage", "Memory, %", 50)
    .slider(5, 100)
    .help("The pool's cap, as a share of each node's available query memory.")
    .optional(NOT_SET);
pub static QUERY_MEMORY: Input<Option<u64>> =
    percentage("query_memory_percentage", "Memory of one query, %", 10)
        .help("A cap on each query, beside the pool's. From SingleStore 8.1.")
        .optional(NOT_SET);
pub static SOFT_CPU: Input<Option<u64>> =
    percentage("soft_cpu_limit_percentage", "Soft CPU limit, %", 50)
        .help("In force in SOFT mode. The pool may still borrow idle cores.")
        .optional(NOT_SET);
pub static HARD_CPU: Input<Option<u64>> =
    percentage("hard_cpu_limit_percentage", "Hard CPU limit, %", 50)
        .help("In force in HARD mode. The pool never gets more.")
        .optional(NOT_SET);
pub static MAX_CONCURRENCY: Input<Option<u64>> =
    Input::count("max_concurrency", "Most queries at once", 20)
        .range(1, 1_000_000_000)
        .slider(1, 1000)
        .help("In the cluster. Each aggregator gets an equal part, rounded down.")
        .special(0, 0, "no limit")
        .special_by_default();
pub static MAX_QUEUE_DEPTH: Input<Option<u64>> =
    Input::count("max_queue_depth", "Most queries waiting", 100)
        .range(0, 1_000_000_000)
        .slider(1, 1000)
        .help("Queries that may wait for one of the pool's slots.")
        .optional(NOT_SET);
pub static TIMEOUT: Input<Option<u64>> = Input::count("query_timeout", "Timeout in seconds", 60)
    .counted_in("s")
    .range(0, 1_000_000_000)
    .slider(20, 10_000)
    .help("A query that runs longer is cancelled. It must be a multiple of 5.")
    .optional(NOT_SET);

/// What a pool's definition can set.
pub static SETTINGS: [&Input<Option<u64>>; 7] =
    [&MEMORY, &QUERY_MEMORY, &SOFT_CPU, &HARD_CPU, &MAX_CONCURRENCY, &MAX_QUEUE_DEPTH, &TIMEOUT];

pub fn cpu_limit(mode: CpuMode) -> &'static Input<Option<u64>> {
    if mode == CpuMode::Soft { &SOFT_CPU } else { &HARD_CPU }
}

/// Wider than the engine's range, so that a value it would refuse becomes a finding.
const fn percentage(key: &'static str, label: &'static str, usual: u64) -> Input<u64> {
    Input::count(key, label, usual).counted_in("%").range(0, 1000).slider(1, 100)
}

fn check_name(name: &str) -> Result<(), Text> {
    if (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control) {
        return Ok(());
    }
    Err(text!("Enter a name of 1 to {} characters, on one line.", LONGEST_NAME))
}
