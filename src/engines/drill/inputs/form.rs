//! How the inputs are grouped and ordered.

use super::node::{
    ALLOCATOR_CAP, CODE_CACHE, CORES, DIRECT, HEAP, HOST_MEMORY, NODES, PROCESS_CAP, QUEUE_MEMORY,
    SPILL_DISK, UNMANAGED_SHARE,
};
use super::options::{self as option, SESSION_MEMBERS};
use super::query::{
    AGGREGATE_PEAK, ALLOWED_SPILL, CONCURRENCY, COST, FAILED_LIMIT, FULL_JOIN, HASH_AGGREGATES,
    HASH_JOINS, INEQUALITY_JOIN, INSTANCES, JOIN_PEAK, MIN_WIDTH, OBSERVED_THREADS, ONE_PHASE,
    OPERATOR_NEED, OPERATORS_PEAK, QUERY_PEAK, RIGHT_JOIN, RIGHT_ROWS, ROW_WIDTH, SET_OPERATIONS,
    SORT_PEAK, SORTS, SPILLED, SPLITS, STAGE_ROWS, THREADS, UNGROUPED_AGGREGATE, WORKING_SET,
    WORKING_SHARE, WRITES,
};
use crate::members;
use crate::sheet::{Group, Member, Section, outlook};

pub static STAGE: Group = Group::optional(
    "stage",
    "stage",
    members![
        STAGE_ROWS,
        SPLITS,
        SORTS,
        HASH_AGGREGATES,
        HASH_JOINS,
        SET_OPERATIONS,
        ONE_PHASE,
        WRITES,
        WORKING_SHARE,
        MIN_WIDTH
    ],
);

pub static CLASS: Group = Group::bare_first(
    "class",
    "query class",
    members![
        CONCURRENCY,
        SORTS,
        HASH_AGGREGATES,
        HASH_JOINS,
        Section::folded(
            "More about these queries",
            members![
                ROW_WIDTH,
                WRITES,
                WORKING_SET,
                ALLOWED_SPILL,
                THREADS,
                SET_OPERATIONS,
                ONE_PHASE,
                COST,
                INSTANCES,
                RIGHT_ROWS,
                FULL_JOIN,
                RIGHT_JOIN,
                INEQUALITY_JOIN,
                UNGROUPED_AGGREGATE,
                Section::folded("Stages, in place of the counts", members![STAGE]),
                Section::folded(
                    "Seen in a profile",
                    members![
                        QUERY_PEAK,
                        OPERATORS_PEAK,
                        OBSERVED_THREADS,
                        OPERATOR_NEED,
                        FAILED_LIMIT,
                        SORT_PEAK,
                        AGGREGATE_PEAK,
                        JOIN_PEAK,
                        SPILLED
                    ]
                ),
                Section::folded("Session options", SESSION_MEMBERS),
            ]
        ),
    ],
);

pub static FORM: &[Member] = members![
    Section::open("Hardware", members![NODES, CORES, HOST_MEMORY]),
    Section::open("Workload", members![CLASS]),
    Section::open("Settings", members![DIRECT, option::PERCENT, option::FIXED]),
    outlook::SECTION,
    Section::folded(
        "Advanced",
        members![
            Section::open(
                "Drillbit",
                members![SPILL_DISK, HEAP, ALLOCATOR_CAP, PROCESS_CAP, CODE_CACHE]
            ),
            Section::open(
                "Operators",
                members![option::FLOOR, option::BLOCK_SIZE, UNMANAGED_SHARE]
            ),
            Section::open(
                "Threads",
                members![
                    option::MAX_PER_NODE,
                    option::LOAD_AVERAGE,
                    option::MAX_PER_QUERY,
                    option::SLICE_TARGET
                ]
            ),
            Section::open(
                "Queues",
                members![
                    option::QUEUES,
                    option::SMALL_SLOTS,
                    option::LARGE_SLOTS,
                    option::THRESHOLD,
                    option::MEMORY_RATIO,
                    option::RESERVE_RATIO,
                    option::TIMEOUT,
                    QUEUE_MEMORY,
                ]
            ),
            Section::folded(
                "Planner",
                members![
                    option::HASH_AGGREGATE,
                    option::STREAM_AGGREGATE,
                    option::MULTIPHASE,
                    option::HASH_JOIN,
                    option::MERGE_JOIN,
                    option::NESTED_LOOP,
                    option::SCALAR_ONLY,
                    option::BROADCAST,
                    option::BROADCAST_THRESHOLD,
                    option::BROADCAST_FACTOR,
                ]
            ),
            Section::folded(
                "Hash operators",
                members![
                    option::AGGREGATE_PARTITIONS,
                    option::BATCHES_PER_PARTITION,
                    option::AGGREGATE_FALLBACK,
                    option::JOIN_PARTITIONS,
                    option::JOIN_FALLBACK,
                    option::HASH_TABLE_SIZE,
                ]
            ),
            Section::folded(
                "Options without effect",
                members![
                    option::PRODUCER_CONSUMER,
                    option::PRODUCER_QUEUE,
                    option::ESTIMATION,
                    option::NON_BLOCKING,
                ]
            ),
        ]
    ),
];
