//! The sheet's inputs, and their places in the form.

pub mod cluster;
pub mod data;
pub mod pool;
pub mod query;
pub mod variables;

use crate::members;
use crate::sheet::{Member, Section, outlook};

pub static FORM: &[Member] = members![
    Section::open(
        "Hardware",
        members![cluster::AGGREGATORS, cluster::LEAVES, cluster::HOST_MEMORY]
    ),
    Section::open("Workload", members![cluster::PARTITIONS, query::CLASS]),
    Section::open("Settings", members![variables::MAX_CONNECTIONS]),
    Section::folded("Data and disk", DATA),
    Section::folded("Hosts and licence", HOSTS),
    Section::folded("Resource pools", POOLS),
    outlook::SECTION,
    Section::folded(
        "Advanced",
        members![
            Section::open("Memory", MEMORY),
            Section::open("Workload management", MANAGEMENT),
            Section::open("Observed", members![cluster::MANAGED_MEMORY, cluster::ALLOCATED_MEMORY]),
        ]
    ),
];

static DATA: &[Member] = members![
    data::ROWSTORE,
    data::COLUMNSTORE,
    data::COMPRESSION,
    data::REFERENCE,
    data::STORED_MEMORY,
    data::DATABASES,
    cluster::REDUNDANCY,
    cluster::FANOUT,
    cluster::DISK,
    data::UNLIMITED_STORAGE,
    data::WORKING_SET,
    variables::CACHE_SIZE,
    variables::CACHE_SHARE,
];

static HOSTS: &[Member] = members![
    cluster::CORES,
    cluster::LEAVES_PER_HOST,
    cluster::AGGREGATORS_PER_HOST,
    cluster::AGGREGATOR_MEMORY,
    cluster::OLD_OPERATOR,
    data::LICENCE,
    data::LICENSED_UNITS,
];

static POOLS: &[Member] = members![
    pool::POOL,
    pool::DEFAULT,
    pool::FAILED,
    variables::CPU_MODE,
    variables::STATISTICS,
    variables::MAX_POOLS,
];

static MEMORY: &[Member] = members![
    variables::MAXIMUM_MEMORY,
    variables::MAXIMUM_TABLE_MEMORY,
    variables::AGGREGATOR_MAXIMUM_MEMORY,
    variables::SPILLING,
];

static MANAGEMENT: &[Member] = members![
    variables::ENABLED,
    variables::EXPECTED_AGGREGATORS,
    variables::AGGREGATOR_THREADS,
    variables::MAX_THREADS,
    variables::CONNECTION_THREADS,
    variables::MEMORY_THRESHOLD,
    variables::QUEUE_DEPTH,
    variables::QUEUE_TIMEOUT,
    variables::WARNING_RATIO,
];
