//! Drill's error messages, and which setting governs each.

use super::first_class;
use crate::engines::drill::errors::{node, operator, process, query};
use crate::engines::drill::inputs::options::{QUEUES, TIMEOUT};
use crate::engines::drill::inputs::query::FAILED_LIMIT;
use crate::engines::drill::rules::memory::UNBUDGETED_LIMIT;
use crate::import::{Message, Reading, Sighting};
use crate::quantity::Bytes;
use crate::sheet::Incident;

/// What a message with a cause in it says better.
const VAGUE: &[&str] = &["out_of_memory", "after_full_node", "query_failed"];
const FAILED: &[&str] = &["query_failed"];
const GENERAL_HEAP: &[&str] =
    &["java_heap_space", "out_of_memory", "after_full_node", "query_failed"];

pub static MESSAGES: &[Message] = &[
    Message::new(
        &operator::ALLOCATOR_LIMIT,
        &[
            "Unable to allocate buffer of size {}*due to memory limit ({}). Current allocation: {}",
            "Unable to allocate buffer of size {}*due to memory limit ({})",
        ],
    )
    .instead_of(VAGUE)
    .refine(tell_node_from_operator),
    Message::new(&operator::AGGREGATE_LIMIT, &["Memory limit: {} so far allocated: {}"])
        .instead_of(VAGUE)
        .refine(tell_node_from_aggregate),
    Message::new(
        &operator::SORT_SHARE,
        &[
            "Unable to allocate sv2 buffer",
            "Insufficient memory to merge two batches",
            "External Sort encountered an error while spilling*OutOfMemory",
        ],
    )
    .instead_of(VAGUE),
    Message::new(
        &operator::AGGREGATE_SHARE,
        &[
            "Not enough memory for internal partitioning and fallback mechanism for HashAgg",
            "Too little memory available",
        ],
    )
    .instead_of(VAGUE),
    Message::new(
        &operator::JOIN_SHARE,
        &["Not enough memory for internal partitioning and fallback mechanism for HashJoin"],
    )
    .instead_of(VAGUE),
    Message::new(
        &operator::SPILLING_DROPPED,
        &["not enough memory available for internal partitioning"],
    ),
    Message::new(&operator::HASH_SHARE, &["Not enough memory for internal partitioning"])
        .instead_of(VAGUE),
    Message::new(
        &node::OUT_OF_MEMORY,
        &["One or more nodes ran out of memory", "Unable to allocate buffer of size"],
    )
    .instead_of(&["after_full_node", "query_failed"]),
    Message::new(
        &node::NODE_DIRECT_MEMORY,
        &["Failure allocating buffer", "Failure trying to allocate initial reservation"],
    )
    .instead_of(VAGUE),
    Message::new(
        &node::AFTER_FULL_NODE,
        &[
            "Attempted to send a message when connection is no longer valid",
            "ChannelClosedException: Channel closed",
            "SYSTEM ERROR: IndexOutOfBoundsException",
            "Error in drill parquet reader",
            "Error in parquet record reader",
            "DATA_READ ERROR: Exception occurred while reading from disk",
            "EXECUTION_ERROR ERROR: Cannot invoke*tmpBatchesList",
            "Error while partitioning outgoing batches",
            "CONNECTION ERROR: Connection*closed unexpectedly",
        ],
    )
    .instead_of(FAILED),
    Message::new(
        &process::SPILL_DISK_FULL,
        &[
            "encountered an error while spilling*No space left on device",
            "No space left on device*encountered an error while spilling",
            "failed to write to output file*No space left on device",
            "No space left on device*failed to write to output file",
            "No space left on device*drill.exec.physical.impl.spill",
            "DATA_WRITE ERROR:*No space left on device*spill",
            "RESOURCE ERROR:*No space left on device",
        ],
    )
    .instead_of(VAGUE),
    Message::new(&query::QUERY_FAILED, &["verboseError\""]),
    Message::new(&query::SMALL_QUEUE_TIMEOUT, &["Query timed out of the small queue after {}"])
        .instead_of(FAILED)
        .refine(take_timeout),
    Message::new(&query::LARGE_QUEUE_TIMEOUT, &["Query timed out of the large queue after {}"])
        .instead_of(FAILED)
        .refine(take_timeout),
    Message::new(&query::QUEUE_TIMEOUT, &["Query timed out of the*queue"]),
    Message::new(
        &process::CAP_EXCEEDED,
        &[
            "Unable to start Drillbit due to memory constraint violations*Total Memory Requested \
             : {}",
            "Unable to start Drillbit due to memory constraint violations",
        ],
    ),
    Message::new(
        &process::SYSTEM_MEMORY,
        &["Total Memory Allocation for Drillbit ({}GB) exceeds total system memory ({}GB)"],
    ),
    Message::new(
        &process::FREE_MEMORY,
        &["Total Memory Allocation for Drillbit*exceeds available free memory"],
    ),
    Message::new(
        &query::MEMORY_LEAK,
        &["Memory was leaked by query. Memory leaked: ({})", "Memory was leaked by query"],
    ),
    Message::new(
        &process::WEB_CONSOLE_HEAP,
        &["not enough heap memory to run this query using the web interface"],
    )
    .instead_of(GENERAL_HEAP),
    Message::new(&process::PARQUET_WRITER_HEAP, &["Java heap space*ParquetRecordWriter"])
        .instead_of(GENERAL_HEAP),
    Message::new(&process::JAVA_HEAP_SPACE, &["Java heap space*org.apache.drill"])
        .instead_of(VAGUE),
    Message::new(&query::NO_JOIN_OPERATOR, &["Missing conversion is DrillJoinRel"])
        .instead_of(&["no_plan", "query_failed"]),
    Message::new(&query::NO_AGGREGATE_OPERATOR, &["Missing conversion is DrillAggregateRel"])
        .instead_of(&["no_plan", "query_failed"]),
    Message::new(
        &query::NO_PLAN,
        &["DrillDistributionTraitDef=*sort=", "SYSTEM ERROR: CannotPlanException"],
    ),
    Message::new(
        &query::NO_EQUALITY,
        &["cannot be planned possibly due to either a cartesian join or an inequality join"],
    ),
    Message::new(
        &query::OPTION_TYPE,
        &["VALIDATION ERROR: Option*but you tried to set to", "is not a valid value for option"],
    ),
    Message::new(
        &query::OPTION_RANGE,
        &[
            "VALIDATION ERROR: Option*must be between",
            "VALIDATION ERROR: Option*must be a power of two",
            "PERMISSION ERROR: Cannot change option",
        ],
    ),
    Message::new(
        &query::OPTIONS_TYPE_COLUMN,
        &["VALIDATION ERROR:*Column 'type' not found in any table"],
    ),
];

/// The error names the operator's own limit even when the node's allocator refused the request.
fn tell_node_from_operator(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    let incident = &sighting.incident;
    let Some((requested, limit)) = incident.size(0).zip(incident.size(1)) else { return };
    let is_under_limit = match incident.size(2) {
        Some(held) => held + requested <= limit,
        None => limit == UNBUDGETED_LIMIT,
    };
    if is_under_limit {
        sighting.incident = behind_limit(limit, incident.size(2));
    } else if limit != UNBUDGETED_LIMIT {
        reading.put(first_class().change(&FAILED_LIMIT, Some(limit)), sighting.line);
    }
}

/// A hash aggregate does not say what it asked for, but no batch is half of its limit.
fn tell_node_from_aggregate(sighting: &mut Sighting, _: &mut Reading<'_>) {
    let numbers = sighting.incident.size(0).zip(sighting.incident.size(1));
    if let Some((limit, held)) = numbers.filter(|&(limit, held)| held * 2 < limit) {
        sighting.incident = behind_limit(limit, Some(held));
    }
}

fn behind_limit(limit: Bytes, held: Option<Bytes>) -> Incident {
    Incident::new(
        &node::NODE_BEHIND_LIMIT,
        [limit].into_iter().chain(held).map(Into::into).collect(),
    )
}

fn take_timeout(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    for change in [QUEUES.set(true)]
        .into_iter()
        .chain(sighting.incident.count(0).map(|waited| TIMEOUT.set(waited)))
    {
        if !reading.is_given(change.cell) {
            reading.put(change, sighting.line);
        }
    }
}
