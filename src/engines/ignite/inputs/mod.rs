//! The sheet's inputs and the form that holds them.

mod cluster;
mod memory;
mod queries;
mod regions;
pub mod table;

pub use cluster::{CORES, DISK, HOST_MEMORY, JAVA, NODES, OS_RESERVE, VERSION, Version};
pub use memory::{
    CALCITE_DEFAULT, COMPACT_HEADERS, COMPRESSED_OOPS, GLOBAL_QUOTA, HEAP, HEAP_RESERVE,
    HEAP_SHARE, OBJECT_ALIGNMENT, QUERY_QUOTA, ZGC, heap_by_share,
};
pub use queries::{
    CALL_COUNT, CALLS, CLASS, COLUMNS, CONCURRENCY, GROUPING_SETS, GROUPS, INPUTS, KIND, LIMIT,
    OFFSET, OPERATOR, ORIGINS, PLACEMENT, PRESORTED, Placement, ROWS, SINGLE_PHASE, SKEW,
    SQL_ENGINE, SqlEngine,
};
pub use regions::{
    CHECKPOINT_BUFFER, CLUSTER_DATA, DATA_REGIONS, DEFAULT_REGION_NAME, EVICTION, Eviction,
    HOT_SHARE, MAX_SIZE, PAGE_SIZE, PERSISTENCE, REGION, REGION_NAME, STORED_DATA, WAL_ARCHIVE,
    WAL_SEGMENT,
};
pub use table::TABLE;

use crate::members;
use crate::sheet::{Member, Section, outlook};

pub static FORM: &[Member] = members![
    Section::open("Hardware", members![NODES, HOST_MEMORY]),
    Section::open("Workload", members![CLASS, TABLE]),
    Section::open("Settings", members![HEAP, DATA_REGIONS, QUERY_QUOTA, GLOBAL_QUOTA]),
    Section::folded(
        "Stored data and regions",
        members![
            STORED_DATA,
            CLUSTER_DATA,
            PERSISTENCE,
            HOT_SHARE,
            CHECKPOINT_BUFFER,
            EVICTION,
            DEFAULT_REGION_NAME,
            REGION,
            PAGE_SIZE,
            WAL_SEGMENT,
            WAL_ARCHIVE
        ]
    ),
    outlook::SECTION,
    Section::folded(
        "Advanced",
        members![
            Section::open(
                "Cluster",
                members![CORES, DISK, OS_RESERVE, VERSION, SQL_ENGINE, CALCITE_DEFAULT]
            ),
            Section::open(
                "JVM",
                members![
                    HEAP_SHARE,
                    HEAP_RESERVE,
                    JAVA,
                    COMPRESSED_OOPS,
                    COMPACT_HEADERS,
                    OBJECT_ALIGNMENT,
                    ZGC
                ]
            ),
        ]
    ),
];
