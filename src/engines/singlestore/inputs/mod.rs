//! The sheet's inputs, and their places in the form.

pub mod cluster;
pub mod pool;
pub mod query;
pub mod variables;

use crate::members;
use crate::sheet::{Member, Section};

pub static FORM: &[Member] = members![
    Section::open(
        "Hardware",
        members![cluster::AGGREGATORS, cluster::LEAVES, cluster::HOST_MEMORY]
    ),
    Section::open("Workload", members![cluster::PARTITIONS, query::CLASS]),
    Section::open("Settings", members![variables::MAX_CONNECTIONS]),
    Section::folded("Resource pools", POOLS),
    Section::folded(
        "Advanced",
        members![
            Section::open("Memory", MEMORY),
            Section::open("Workload management", MANAGEMENT),
            Section::open("Observed", members![cluster::MANAGED_MEMORY, cluster::ALLOCATED_MEMORY]),
        ]
    ),
];

static POOLS: &[Member] = members![
    pool::POOL,
    variables::CPU_MODE,
    variables::STATISTICS,
    variables::MAX_POOLS,
    cluster::CORES,
];

static MEMORY: &[Member] = members![
    cluster::STORED_MEMORY,
    variables::MAXIMUM_MEMORY,
    variables::MAXIMUM_TABLE_MEMORY,
    variables::SPILLING,
    cluster::LEAVES_PER_HOST,
    cluster::OLD_OPERATOR,
    cluster::AGGREGATOR_MEMORY,
];

static MANAGEMENT: &[Member] = members![
    variables::ENABLED,
    variables::EXPECTED_AGGREGATORS,
    variables::MAX_THREADS,
    variables::CONNECTION_THREADS,
    variables::MEMORY_THRESHOLD,
    variables::QUEUE_DEPTH,
    variables::QUEUE_TIMEOUT,
    variables::WARNING_RATIO,
];
