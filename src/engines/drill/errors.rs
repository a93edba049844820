//! What the errors that admins arrive with mean, and the limit behind each.

use crate::engines::drill::inputs::HOST_MEMORY;
use crate::engines::drill::inputs::options::FLOOR;
use crate::engines::drill::rules::memory::{SORT_FLOOR, UNBUDGETED_LIMIT};
use crate::jvm::errors as general;
use crate::quantity::Unit;
use crate::sheet::{Carried, Cause, Finding, Incident, IncidentKind, Item};
use crate::text;

const BUDGET: &[&str] = &[
    "planner.memory.max_query_memory_per_node",
    "planner.memory.percent_per_query",
    "planner.memory.min_memory_per_buffered_op",
    "planner.width.max_per_node",
];
const ENLARGE_SHARE: &str = "Raise the query's budget, or lower the threads that share it. With \
                             queues on, use fewer slots.";
const PROCESS: &[&str] =
    &["DRILLBIT_MAX_PROC_MEM", "DRILL_HEAP", "DRILL_MAX_DIRECT_MEMORY", "DRILLBIT_CODE_CACHE_SIZE"];
const WAITED: &[Carried] = &[Carried::count("Milliseconds waited")];
const ADD_SLOTS: &str =
    "More slots shorten the wait but shrink every budget. A longer timeout costs no memory.";

pub static ALL: &[&IncidentKind] = &[
    &ALLOCATOR_LIMIT,
    &SORT_SHARE,
    &AGGREGATE_SHARE,
    &JOIN_SHARE,
    &SPILLING_DROPPED,
    &HASH_SHARE,
    &OUT_OF_MEMORY,
    &NODE_DIRECT_MEMORY,
    &SMALL_QUEUE_TIMEOUT,
    &LARGE_QUEUE_TIMEOUT,
    &QUEUE_TIMEOUT,
    &PROCESS_CAP,
    &SYSTEM_MEMORY,
    &FREE_MEMORY,
    &MEMORY_LEAK,
    &WEB_CONSOLE_HEAP,
    &PARQUET_WRITER_HEAP,
    &NO_JOIN_OPERATOR,
    &NO_AGGREGATE_OPERATOR,
    &NO_PLAN,
    &NO_EQUALITY,
    &OPTION_TYPE,
    &OPTION_RANGE,
    &OPTIONS_TYPE_COLUMN,
    &general::JAVA_HEAP_SPACE,
    &general::JAVA_DIRECT_MEMORY,
    &general::JAVA_METASPACE,
    &general::JAVA_NATIVE_THREAD,
    &general::HOST_MEMORY_EXHAUSTED,
];

pub static ALLOCATOR_LIMIT: IncidentKind = IncidentKind::new(
    "allocator_limit",
    Cause::Limit,
    "An operator reached the limit of its direct memory.",
)
.carries(&[
    Carried::size("Requested", Unit::Byte),
    Carried::size("Limit", Unit::Byte),
    Carried::size("In use", Unit::Byte),
])
.governed_by(BUDGET)
.advice(ENLARGE_SHARE)
.explain(name_the_limit);

pub static SORT_SHARE: IncidentKind = IncidentKind::new(
    "sort_share",
    Cause::Limit,
    "A sort ran out of its share of the query's budget.",
)
.governed_by(BUDGET)
.advice(ENLARGE_SHARE);

pub static AGGREGATE_SHARE: IncidentKind = IncidentKind::new(
    "aggregate_share",
    Cause::Limit,
    "A hash aggregate's share of the query's budget was too small to spill.",
)
.governed_by(BUDGET)
.advice(
    "It needs about 9 MiB. Raise the budget or the floor, or lower the threads. The fallback \
         option would lift its limit altogether.",
);

pub static JOIN_SHARE: IncidentKind = IncidentKind::new(
    "join_share",
    Cause::Limit,
    "A hash join's share of the query's budget was too small to spill.",
)
.governed_by(BUDGET)
.advice(
    "Give it 40 MiB or more: raise the budget or the floor, or lower the threads. The \
         fallback option would lift its limit altogether.",
);

pub static SPILLING_DROPPED: IncidentKind = IncidentKind::new(
    "spilling_dropped",
    Cause::Limit,
    "A hash operator's share was too small to spill, so it dropped its limit.",
)
.governed_by(BUDGET)
.advice(ENLARGE_SHARE);

pub static HASH_SHARE: IncidentKind = IncidentKind::new(
    "hash_share",
    Cause::Limit,
    "A hash aggregate's or hash join's share of the query's budget was too small to spill.",
)
.governed_by(BUDGET)
.advice(ENLARGE_SHARE);

pub static OUT_OF_MEMORY: IncidentKind = IncidentKind::new(
    "out_of_memory",
    Cause::Limit,
    "Direct memory ran out: either one operator's share, or all that the node has.",
)
.governed_by(&[
    "DRILL_MAX_DIRECT_MEMORY",
    "planner.memory.max_query_memory_per_node",
    "planner.memory.percent_per_query",
])
.advice("The lines after it, or the profile's verbose error, give the limit that was reached.");

pub static NODE_DIRECT_MEMORY: IncidentKind = IncidentKind::new(
    "node_direct_memory",
    Cause::Limit,
    "All of the Drillbit's direct memory was in use.",
)
.governed_by(&["DRILL_MAX_DIRECT_MEMORY"])
.advice(
    "Run fewer queries at once, lower their budgets, or add direct memory. A larger budget \
         makes it worse.",
);

pub static SMALL_QUEUE_TIMEOUT: IncidentKind = IncidentKind::new(
    "small_queue_timeout",
    Cause::Limit,
    "A small query waited too long for a slot.",
)
.carries(WAITED)
.governed_by(&["exec.queue.small", "exec.queue.timeout_millis"])
.advice(ADD_SLOTS);

pub static LARGE_QUEUE_TIMEOUT: IncidentKind = IncidentKind::new(
    "large_queue_timeout",
    Cause::Limit,
    "A large query waited too long for a slot.",
)
.carries(WAITED)
.governed_by(&["exec.queue.large", "exec.queue.timeout_millis", "exec.queue.threshold"])
.advice(ADD_SLOTS);

pub static QUEUE_TIMEOUT: IncidentKind =
    IncidentKind::new("queue_timeout", Cause::Limit, "A query waited too long for a slot.")
        .governed_by(&["exec.queue.small", "exec.queue.large", "exec.queue.timeout_millis"])
        .advice(ADD_SLOTS);

pub static PROCESS_CAP: IncidentKind = IncidentKind::new(
    "process_cap",
    Cause::Limit,
    "Heap, direct memory and code cache add up to more than the process cap.",
)
.carries(&[Carried::size("Requested", Unit::GiB)])
.governed_by(PROCESS)
.advice("Raise the cap, or unset heap and direct memory so that the start script splits it.");

pub static SYSTEM_MEMORY: IncidentKind = IncidentKind::new(
    "system_memory",
    Cause::Limit,
    "Heap, direct memory and code cache add up to more than the host's RAM.",
)
.carries(&[
    Carried::size("Requested", Unit::GiB),
    Carried::size("RAM", Unit::GiB).sets(&HOST_MEMORY),
])
.governed_by(PROCESS)
.advice("Lower the process cap.");

pub static FREE_MEMORY: IncidentKind = IncidentKind::new(
    "free_memory",
    Cause::Harmless,
    "The Drillbit's memory is more than the host has free, but the script counts the page \
         cache as used.",
)
.advice("It matters only if other processes hold that memory.");

pub static MEMORY_LEAK: IncidentKind = IncidentKind::new(
    "memory_leak",
    Cause::Incurable,
    "An operator did not release its buffers, which is a defect in Drill.",
)
.carries(&[Carried::size("Leaked", Unit::Byte)])
.advice(
    "It often follows another error, so look above it. Plan for all direct memory to stay \
         resident.",
);

pub static WEB_CONSOLE_HEAP: IncidentKind = IncidentKind::new(
    "web_console_heap",
    Cause::Limit,
    "The heap ran out, not direct memory: the web console builds its whole result there.",
)
.governed_by(&["DRILL_HEAP"])
.advice("Limit the rows, or use JDBC or ODBC.");

pub static PARQUET_WRITER_HEAP: IncidentKind = IncidentKind::new(
    "parquet_writer_heap",
    Cause::Limit,
    "The heap ran out in Parquet code. When writing, each thread holds a whole row group.",
)
.governed_by(&["store.parquet.block-size", "planner.width.max_per_node", "DRILL_HEAP"])
.advice("Writers need threads × block size. Lower either, or add heap.");

pub static NO_JOIN_OPERATOR: IncidentKind = IncidentKind::new(
    "no_join_operator",
    Cause::Limit,
    "No join operator that is switched on can run this join. Memory did not run out.",
)
.governed_by(&["planner.enable_hashjoin", "planner.enable_mergejoin"])
.advice("Turn hash joins back on.");

pub static NO_AGGREGATE_OPERATOR: IncidentKind = IncidentKind::new(
    "no_aggregate_operator",
    Cause::Limit,
    "No aggregate operator that is switched on can run this query. Memory did not run out.",
)
.governed_by(&["planner.enable_hashagg", "planner.enable_streamagg"])
.advice("Turn both back on.");

pub static NO_PLAN: IncidentKind = IncidentKind::new(
    "no_plan",
    Cause::Limit,
    "No operator that is switched on can run a part of the query. Memory did not run out.",
)
.governed_by(&[
    "planner.enable_hashjoin",
    "planner.enable_mergejoin",
    "planner.enable_hashagg",
    "planner.enable_streamagg",
]);

pub static NO_EQUALITY: IncidentKind = IncidentKind::new(
    "no_equality",
    Cause::Limit,
    "A join has no equality, and nested loops are kept for single rows. Memory did not run \
         out.",
)
.governed_by(&["planner.enable_nljoin_for_scalar_only"])
.advice("Add an equality to the join, or set the option to false.");

pub static OPTION_TYPE: IncidentKind = IncidentKind::new(
    "option_type",
    Cause::Incurable,
    "A literal did not have its option's type, so the option is unchanged.",
)
.advice("Write `0.0`, not `0`, for a fraction, and a size as a whole number of bytes.");

pub static OPTION_RANGE: IncidentKind = IncidentKind::new(
    "option_range",
    Cause::Incurable,
    "A value was outside its option's range or scope, so the option is unchanged.",
)
.advice(
    "A share is a fraction of 1, the fixed amount cannot exceed direct memory, and the queue \
         ratios need `ALTER SYSTEM`.",
);

pub static OPTIONS_TYPE_COLUMN: IncidentKind = IncidentKind::new(
    "options_type_column",
    Cause::Harmless,
    "`sys.options` has had no `type` column since Drill 1.12, though its documentation still \
         uses it.",
)
.advice("Run `SELECT name, val, optionScope FROM sys.options` instead.");

/// The limit's value often tells which rule set it.
fn name_the_limit(incident: &Incident, top: Item<'_>, finding: &mut Finding) {
    let Some(limit) = incident.size(1) else { return };
    let input = FLOOR.spec.system_cell().input;
    let floor = top.set_value(input).cloned().or_else(|| input.default());
    if limit == UNBUDGETED_LIMIT {
        finding.message = text!(
            "An operator without a budget reached Drill's general limit, or the node's direct \
             memory ran out."
        );
        finding.detail(text!(
            "A larger budget will not help. Look for an aggregate with one phase, a set operation \
             or too many queries at once."
        ));
    } else if floor.and_then(|floor| floor.number()) == Some(limit.as_f64()) || limit == SORT_FLOOR
    {
        finding.message = text!(
            "An operator ran out of direct memory at {}, its floor: the query's budget was cut \
             into thinner slices than that.",
            limit
        );
    }
}
