//! Drill's error messages, and which setting governs each.

use super::first_class;
use crate::engines::drill::errors;
use crate::engines::drill::inputs::FAILED_LIMIT;
use crate::engines::drill::inputs::options::{QUEUES, TIMEOUT};
use crate::engines::drill::rules::memory::UNBUDGETED_LIMIT;
use crate::import::{Message, Reading, Sighting};

const VAGUE: &[&str] = &["out_of_memory"];

pub static MESSAGES: &[Message] = &[
    Message::new(
        &errors::ALLOCATOR_LIMIT,
        &[
            "Unable to allocate buffer of size {}*due to memory limit ({}). Current allocation: {}",
            "Unable to allocate buffer of size {}*due to memory limit ({})",
            "Unable to allocate buffer of size {}",
        ],
    )
    .instead_of(VAGUE)
    .refine(name_the_limit),
    Message::new(
        &errors::SORT_SHARE,
        &[
            "Unable to allocate sv2 buffer",
            "Insufficient memory to merge two batches",
            "External Sort encountered an error while spilling*OutOfMemory",
        ],
    )
    .instead_of(VAGUE),
    Message::new(
        &errors::AGGREGATE_SHARE,
        &[
            "Not enough memory for internal partitioning and fallback mechanism for HashAgg",
            "Too little memory available",
        ],
    )
    .instead_of(VAGUE),
    Message::new(
        &errors::JOIN_SHARE,
        &["Not enough memory for internal partitioning and fallback mechanism for HashJoin"],
    )
    .instead_of(VAGUE),
    Message::new(
        &errors::SPILLING_DROPPED,
        &["not enough memory available for internal partitioning"],
    ),
    Message::new(&errors::HASH_SHARE, &["Not enough memory for internal partitioning"])
        .instead_of(VAGUE),
    Message::new(&errors::OUT_OF_MEMORY, &["One or more nodes ran out of memory"]),
    Message::new(&errors::NODE_DIRECT_MEMORY, &["Failure allocating buffer"]).instead_of(VAGUE),
    Message::new(&errors::SMALL_QUEUE_TIMEOUT, &["Query timed out of the small queue after {}"])
        .refine(take_timeout),
    Message::new(&errors::LARGE_QUEUE_TIMEOUT, &["Query timed out of the large queue after {}"])
        .refine(take_timeout),
    Message::new(&errors::QUEUE_TIMEOUT, &["Query timed out of the*queue"]),
    Message::new(
        &errors::PROCESS_CAP,
        &[
            "Unable to start Drillbit due to memory constraint violations*Total Memory Requested \
             : {}",
            "Unable to start Drillbit due to memory constraint violations",
        ],
    ),
    Message::new(
        &errors::SYSTEM_MEMORY,
        &["Total Memory Allocation for Drillbit ({}GB) exceeds total system memory ({}GB)"],
    ),
    Message::new(
        &errors::FREE_MEMORY,
        &["Total Memory Allocation for Drillbit*exceeds available free memory"],
    ),
    Message::new(
        &errors::MEMORY_LEAK,
        &["Memory was leaked by query. Memory leaked: ({})", "Memory was leaked by query"],
    ),
    Message::new(
        &errors::WEB_CONSOLE_HEAP,
        &["not enough heap memory to run this query using the web interface"],
    ),
    Message::new(
        &errors::PARQUET_WRITER_HEAP,
        &["Java heap space*drill.exec.store.parquet", "Java heap space*ParquetRecordWriter"],
    )
    .instead_of(&["java_heap_space"]),
    Message::new(&errors::NO_JOIN_OPERATOR, &["Missing conversion is DrillJoinRel"])
        .instead_of(&["no_plan"]),
    Message::new(&errors::NO_AGGREGATE_OPERATOR, &["Missing conversion is DrillAggregateRel"])
        .instead_of(&["no_plan"]),
    Message::new(
        &errors::NO_PLAN,
        &["DrillDistributionTraitDef=*sort=", "SYSTEM ERROR: CannotPlanException"],
    ),
    Message::new(
        &errors::NO_EQUALITY,
        &["cannot be planned possibly due to either a cartesian join or an inequality join"],
    ),
    Message::new(
        &errors::OPTION_TYPE,
        &["VALIDATION ERROR: Option*but you tried to set to", "is not a valid value for option"],
    ),
    Message::new(
        &errors::OPTION_RANGE,
        &[
            "VALIDATION ERROR: Option*must be between",
            "VALIDATION ERROR: Option*must be a power of two",
            "PERMISSION ERROR: Cannot change option",
        ],
    ),
    Message::new(
        &errors::OPTIONS_TYPE_COLUMN,
        &["VALIDATION ERROR:*Column 'type' not found in any table"],
    ),
];

fn name_the_limit(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    if let Some(limit) = sighting.incident.size(1).filter(|&limit| limit != UNBUDGETED_LIMIT) {
        reading.put(first_class().change(&FAILED_LIMIT, Some(limit)), sighting.line);
    }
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
