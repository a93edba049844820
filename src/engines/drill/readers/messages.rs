//! Drill's error messages, and which setting governs each.

use super::first_class;
use crate::engines::drill::inputs::{FAILED_LIMIT, HOST_MEMORY};
use crate::engines::drill::options::{FLOOR, QUEUES, TIMEOUT};
use crate::engines::drill::rules::memory::{SORT_FLOOR, UNBUDGETED_LIMIT};
use crate::import::{Carried, Cause, Diagnosis, Message, Reading, Sighting};
use crate::quantity::Unit;
use crate::sheet::Value;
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
const VAGUE: &[&str] = &["out_of_memory"];

pub static MESSAGES: &[Message] = &[
    Message::new(
        "allocator_limit",
        Cause::Limit,
        &[
            "Unable to allocate buffer of size {}*due to memory limit ({}). Current allocation: {}",
            "Unable to allocate buffer of size {}*due to memory limit ({})",
            "Unable to allocate buffer of size {}",
        ],
        "An operator reached the limit of its direct memory.",
    )
    .carries(&[
        Carried::size("Requested", Unit::Byte),
        Carried::size("Limit", Unit::Byte),
        Carried::size("In use", Unit::Byte),
    ])
    .governed_by(BUDGET)
    .advice(ENLARGE_SHARE)
    .instead_of(VAGUE)
    .refine(name_the_limit),
    Message::new(
        "sort_share",
        Cause::Limit,
        &[
            "Unable to allocate sv2 buffer",
            "Insufficient memory to merge two batches",
            "External Sort encountered an error while spilling*OutOfMemory",
        ],
        "A sort ran out of its share of the query's budget.",
    )
    .governed_by(BUDGET)
    .advice(ENLARGE_SHARE)
    .instead_of(VAGUE),
    Message::new(
        "aggregate_share",
        Cause::Limit,
        &[
            "Not enough memory for internal partitioning and fallback mechanism for HashAgg",
            "Too little memory available",
        ],
        "A hash aggregate's share of the query's budget was too small to spill.",
    )
    .governed_by(BUDGET)
    .instead_of(VAGUE)
    .advice(
        "It needs about 9 MiB. Raise the budget or the floor, or lower the threads. The fallback \
         option would lift its limit altogether.",
    ),
    Message::new(
        "join_share",
        Cause::Limit,
        &["Not enough memory for internal partitioning and fallback mechanism for HashJoin"],
        "A hash join's share of the query's budget was too small to spill.",
    )
    .governed_by(BUDGET)
    .instead_of(VAGUE)
    .advice(
        "Give it 40 MiB or more: raise the budget or the floor, or lower the threads. The \
         fallback option would lift its limit altogether.",
    ),
    Message::new(
        "spilling_dropped",
        Cause::Limit,
        &["not enough memory available for internal partitioning"],
        "A hash operator's share was too small to spill, so it dropped its limit.",
    )
    .governed_by(BUDGET)
    .advice(ENLARGE_SHARE),
    Message::new(
        "hash_share",
        Cause::Limit,
        &["Not enough memory for internal partitioning"],
        "A hash aggregate's or hash join's share of the query's budget was too small to spill.",
    )
    .governed_by(BUDGET)
    .advice(ENLARGE_SHARE)
    .instead_of(VAGUE),
    Message::new(
        "out_of_memory",
        Cause::Limit,
        &["One or more nodes ran out of memory"],
        "Direct memory ran out: either one operator's share, or all that the node has.",
    )
    .governed_by(&[
        "DRILL_MAX_DIRECT_MEMORY",
        "planner.memory.max_query_memory_per_node",
        "planner.memory.percent_per_query",
    ])
    .advice("The lines after it, or the profile's verbose error, give the limit that was reached."),
    Message::new(
        "node_direct_memory",
        Cause::Limit,
        &["Failure allocating buffer"],
        "All of the Drillbit's direct memory was in use.",
    )
    .governed_by(&["DRILL_MAX_DIRECT_MEMORY"])
    .instead_of(VAGUE)
    .advice(
        "Run fewer queries at once, lower their budgets, or add direct memory. A larger budget \
         makes it worse.",
    ),
    Message::new(
        "small_queue_timeout",
        Cause::Limit,
        &["Query timed out of the small queue after {}"],
        "A small query waited too long for a slot.",
    )
    .carries(WAITED)
    .governed_by(&["exec.queue.small", "exec.queue.timeout_millis"])
    .advice(ADD_SLOTS)
    .refine(take_timeout),
    Message::new(
        "large_queue_timeout",
        Cause::Limit,
        &["Query timed out of the large queue after {}"],
        "A large query waited too long for a slot.",
    )
    .carries(WAITED)
    .governed_by(&["exec.queue.large", "exec.queue.timeout_millis", "exec.queue.threshold"])
    .advice(ADD_SLOTS)
    .refine(take_timeout),
    Message::new(
        "queue_timeout",
        Cause::Limit,
        &["Query timed out of the*queue"],
        "A query waited too long for a slot.",
    )
    .governed_by(&["exec.queue.small", "exec.queue.large", "exec.queue.timeout_millis"])
    .advice(ADD_SLOTS),
    Message::new(
        "process_cap",
        Cause::Limit,
        &[
            "Unable to start Drillbit due to memory constraint violations*Total Memory Requested \
             : {}",
            "Unable to start Drillbit due to memory constraint violations",
        ],
        "Heap, direct memory and code cache add up to more than the process cap.",
    )
    .carries(&[Carried::size("Requested", Unit::GiB)])
    .governed_by(PROCESS)
    .advice("Raise the cap, or unset heap and direct memory so that the start script splits it."),
    Message::new(
        "system_memory",
        Cause::Limit,
        &["Total Memory Allocation for Drillbit ({}GB) exceeds total system memory ({}GB)"],
        "Heap, direct memory and code cache add up to more than the host's RAM.",
    )
    .carries(&[
        Carried::size("Requested", Unit::GiB),
        Carried::size("RAM", Unit::GiB).sets(&HOST_MEMORY),
    ])
    .governed_by(PROCESS)
    .advice("Lower the process cap."),
    Message::new(
        "free_memory",
        Cause::Harmless,
        &["Total Memory Allocation for Drillbit*exceeds available free memory"],
        "The Drillbit's memory is more than the host has free, but the script counts the page \
         cache as used.",
    )
    .advice("It matters only if other processes hold that memory."),
    Message::new(
        "memory_leak",
        Cause::Incurable,
        &["Memory was leaked by query. Memory leaked: ({})", "Memory was leaked by query"],
        "An operator did not release its buffers, which is a defect in Drill.",
    )
    .carries(&[Carried::size("Leaked", Unit::Byte)])
    .advice(
        "It often follows another error, so look above it. Plan for all direct memory to stay \
         resident.",
    ),
    Message::new(
        "web_console_heap",
        Cause::Limit,
        &["not enough heap memory to run this query using the web interface"],
        "The heap ran out, not direct memory: the web console builds its whole result there.",
    )
    .governed_by(&["DRILL_HEAP"])
    .advice("Limit the rows, or use JDBC or ODBC."),
    Message::new(
        "parquet_writer_heap",
        Cause::Limit,
        &["Java heap space*drill.exec.store.parquet", "Java heap space*ParquetRecordWriter"],
        "The heap ran out in Parquet code. When writing, each thread holds a whole row group.",
    )
    .governed_by(&["store.parquet.block-size", "planner.width.max_per_node", "DRILL_HEAP"])
    .instead_of(&["java_heap_space"])
    .advice("Writers need threads × block size. Lower either, or add heap."),
    Message::new(
        "no_join_operator",
        Cause::Limit,
        &["Missing conversion is DrillJoinRel"],
        "No join operator that is switched on can run this join. Memory did not run out.",
    )
    .governed_by(&["planner.enable_hashjoin", "planner.enable_mergejoin"])
    .instead_of(&["no_plan"])
    .advice("Turn hash joins back on."),
    Message::new(
        "no_aggregate_operator",
        Cause::Limit,
        &["Missing conversion is DrillAggregateRel"],
        "No aggregate operator that is switched on can run this query. Memory did not run out.",
    )
    .governed_by(&["planner.enable_hashagg", "planner.enable_streamagg"])
    .instead_of(&["no_plan"])
    .advice("Turn both back on."),
    Message::new(
        "no_plan",
        Cause::Limit,
        &["DrillDistributionTraitDef=*sort=", "SYSTEM ERROR: CannotPlanException"],
        "No operator that is switched on can run a part of the query. Memory did not run out.",
    )
    .governed_by(&[
        "planner.enable_hashjoin",
        "planner.enable_mergejoin",
        "planner.enable_hashagg",
        "planner.enable_streamagg",
    ]),
    Message::new(
        "no_equality",
        Cause::Limit,
        &["cannot be planned possibly due to either a cartesian join or an inequality join"],
        "A join has no equality, and nested loops are kept for single rows. Memory did not run \
         out.",
    )
    .governed_by(&["planner.enable_nljoin_for_scalar_only"])
    .advice("Add an equality to the join, or set the option to false."),
    Message::new(
        "option_type",
        Cause::Incurable,
        &["VALIDATION ERROR: Option*but you tried to set to", "is not a valid value for option"],
        "A literal did not have its option's type, so the option is unchanged.",
    )
    .advice("Write `0.0`, not `0`, for a fraction, and a size as a whole number of bytes."),
    Message::new(
        "option_range",
        Cause::Incurable,
        &[
            "VALIDATION ERROR: Option*must be between",
            "VALIDATION ERROR: Option*must be a power of two",
            "PERMISSION ERROR: Cannot change option",
        ],
        "A value was outside its option's range or scope, so the option is unchanged.",
    )
    .advice(
        "A share is a fraction of 1, the fixed amount cannot exceed direct memory, and the queue \
         ratios need `ALTER SYSTEM`.",
    ),
    Message::new(
        "options_type_column",
        Cause::Harmless,
        &["VALIDATION ERROR:*Column 'type' not found in any table"],
        "`sys.options` has had no `type` column since Drill 1.12, though its documentation still \
         uses it.",
    )
    .advice("Run `SELECT name, val, optionScope FROM sys.options` instead."),
];

const WAITED: &[Carried] = &[Carried::count("Milliseconds waited")];
const ADD_SLOTS: &str =
    "More slots shorten the wait but shrink every budget. A longer timeout costs no memory.";

/// The limit's value often tells which rule set it.
fn name_the_limit(sighting: &Sighting, diagnosis: &mut Diagnosis, reading: &mut Reading<'_>) {
    let Some(limit) = sighting.size(1) else { return };
    if limit == UNBUDGETED_LIMIT {
        diagnosis.meaning = text!(
            "An operator without a budget reached Drill's general limit, or the node's direct \
             memory ran out."
        );
        diagnosis.settings = vec!["DRILL_MAX_DIRECT_MEMORY", "planner.enable_multiphase_agg"];
        diagnosis.advice = Some(text!(
            "A larger budget will not help. Look for an aggregate with one phase, a set operation \
             or too many queries at once."
        ));
        return;
    }
    let floor = reading.scenario().value(FLOOR.spec.system_slot());
    if floor == Some(Value::Whole(limit.0 as i64)) || limit == SORT_FLOOR {
        diagnosis.meaning = text!(
            "An operator ran out of direct memory at {}, its floor: the query's budget was cut \
             into thinner slices than that.",
            limit
        );
    }
    reading.put(first_class().change(&FAILED_LIMIT, Some(limit)), sighting.line);
}

fn take_timeout(sighting: &Sighting, _: &mut Diagnosis, reading: &mut Reading<'_>) {
    for change in
        [QUEUES.set(true)].into_iter().chain(sighting.count(0).map(|waited| TIMEOUT.set(waited)))
    {
        if !reading.is_given(change.slot) {
            reading.put(change, sighting.line);
        }
    }
}
