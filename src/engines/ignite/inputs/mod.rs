//! The sheet's inputs and the form that holds them.

use std::rc::Rc;

use crate::engines::ignite::rules::columns;
use crate::engines::ignite::rules::host::SMALLEST_REGION;
use crate::engines::ignite::rules::operator::{Calls, Kind};
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Group, Input, Member, NOT_GIVEN, Section};
use crate::{choices, members};

choices! {
    #[derive(PartialOrd)]
    pub enum Version {
        V2_15 = ("2.15", "2.15"),
        V2_16 = ("2.16", "2.16"),
        V2_17 = ("2.17", "2.17"),
        V2_18 = ("2.18", "2.18"),
    }
}

choices! {
    pub enum SqlEngine {
        Calcite = ("calcite", "Calcite"),
        H2 = ("h2", "H2"),
    }
}

choices! {
    pub enum Placement {
        Whole = ("whole", "All on one node"),
        Spread = ("spread", "Spread over the nodes"),
    }
}

pub static FORM: &[Member] = members![
    Section::open("Settings", members![HEAP, QUERY_QUOTA, GLOBAL_QUOTA]),
    Section::open("Workload", members![CLASS, SQL_ENGINE]),
    Section::folded(
        "Advanced",
        members![
            Section::open(
                "Cluster",
                members![NODES, HOST_MEMORY, OS_RESERVE, VERSION, CALCITE_DEFAULT]
            ),
            Section::open(
                "JVM",
                members![
                    HEAP_RESERVE,
                    JAVA,
                    COMPRESSED_OOPS,
                    COMPACT_HEADERS,
                    OBJECT_ALIGNMENT,
                    ZGC
                ]
            ),
            Section::open(
                "Off-heap memory",
                members![DATA_REGIONS, STORED_DATA, PERSISTENCE, CHECKPOINT_BUFFER]
            ),
        ]
    ),
];

pub static CLASS: Group =
    Group::bare_first("class", "query class", members![CONCURRENCY, OPERATOR]);
pub static OPERATOR: Group = Group::required(
    "operator",
    "operator",
    members![
        KIND,
        COLUMNS,
        ROWS,
        GROUPS,
        LIMIT,
        CALLS,
        Section::folded(
            "More",
            members![
                PLACEMENT,
                SKEW,
                OFFSET,
                PRESORTED,
                GROUPING_SETS,
                CALL_COUNT,
                SINGLE_PHASE,
                INPUTS
            ]
        ),
    ],
);

pub static SQL_ENGINE: Input<SqlEngine> =
    SqlEngine::input("sql_engine", "SQL engine that runs the queries", SqlEngine::Calcite)
        .help(
            "The quotas bind only Calcite. A node with `ignite-indexing` uses H2 unless told \
             otherwise.",
        )
        .measure(
            "Run `EXPLAIN PLAN FOR` a query: Calcite answers with lines such as `IgniteTableScan`.",
        )
        .workload();
pub static CONCURRENCY: Input<u64> = Input::count("concurrency", "Queries at once", 1)
    .range(0, 1_000_000)
    .slider(1, 500)
    .help("Queries of this class that can be at their peak on one node together.")
    .measure("`SELECT COUNT(*) FROM SYS.SQL_QUERIES` at a busy time.")
    .workload();

pub static KIND: Input<Kind> = Kind::input("kind", "Operator", Kind::Sort)
    .help(
        "List the operators in the order that rows pass through them: from the bottom of the plan \
         up.",
    )
    .workload();
pub static COLUMNS: Input<Rc<str>> =
    Input::text("columns", "Columns", "INT, VARCHAR(100)", columns::check)
        .help(
            "The types that the operator receives, with the usual length of their values. Add \
             `CJK` for text outside Latin-1, `NULL` for a column that is always null.",
        )
        .measure(
            "`SELECT AVG(CHAR_LENGTH(name)) FROM your_table` gives a text column's usual length.",
        )
        .workload();
pub static ROWS: Input<u64> = Input::count("rows", "Input rows", 1000)
    .slider(100, 1_000_000_000)
    .help(
        "Rows that reach the operator in the whole cluster: a join's right input, the first input \
         of EXCEPT or INTERSECT.",
    )
    .measure("`SELECT COUNT(*)` with the query's own `FROM` and `WHERE`.")
    .workload();
pub static GROUPS: Input<Option<u64>> = Input::count("groups", "Distinct groups", 1000)
    .range(1, 1_000_000_000_000)
    .slider(1, 1_000_000_000)
    .help("Distinct keys among the input rows; 1 for an aggregate without GROUP BY.")
    .measure("`SELECT COUNT(DISTINCT key)` with the query's own `FROM` and `WHERE`.")
    .workload()
    .optional("all");
pub static LIMIT: Input<u64> = Input::count("limit", "LIMIT", 100)
    .slider(1, 10_000_000)
    .help("The sort keeps only the rows that LIMIT and OFFSET need.")
    .workload();
pub static OFFSET: Input<u64> = Input::count("offset", "OFFSET", 0)
    .slider(1, 10_000_000)
    .help("Skipped rows are sorted and held too.")
    .workload();
pub static PRESORTED: Input<bool> = Input::switch("presorted", "Rows arrive in order", false)
    .help("Then no row displaces a kept one, which for a moment costs one row more.")
    .workload();
pub static CALLS: Input<Calls> = Calls::input("calls", "Aggregate functions", Calls::None)
    .help("The reduce phase is charged for their accumulators, and cannot size some of them.")
    .workload();
pub static CALL_COUNT: Input<u64> = Input::count("call_count", "Number of aggregate functions", 1)
    .range(1, 1024)
    .slider(1, 20)
    .help("Each has an accumulator in every group.")
    .workload();
pub static SINGLE_PHASE: Input<bool> = Input::switch("single_phase", "Force a single phase", false)
    .help(
        "The hint `DISABLE_RULE('MapReduceHashAggregateConverterRule')` sends all rows to one \
         node.",
    );
pub static GROUPING_SETS: Input<u64> = Input::count("grouping_sets", "Grouping sets", 1)
    .range(1, 127)
    .slider(1, 16)
    .help("1 for a plain GROUP BY; n + 1 for a ROLLUP of n columns.")
    .workload();
pub static INPUTS: Input<u64> = Input::count("inputs", "Inputs", 2)
    .range(2, 1024)
    .slider(2, 10)
    .help("The queries that INTERSECT joins. Each adds a counter to every row.")
    .workload();
pub static PLACEMENT: Input<Placement> =
    Placement::input("placement", "Where the rows are", Placement::Whole)
        .help(
            "Quotas are per node. Rows are spread when the operator reads a partitioned table \
             below an exchange.",
        )
        .workload();
pub static SKEW: Input<f64> = Input::fraction("skew", "Skew", 0.0)
    .range(0, 10_000)
    .slider(0.0, 2.0)
    .help("How much more than an even share the busiest node holds.")
    .measure("Compare the `CacheSize` metric of the table across the nodes.")
    .workload();

pub static HEAP: Input<Bytes> = Input::size("heap", "Heap", Bytes::gib(1), Unit::GiB)
    .engine_unit(Unit::Byte)
    .at_least(Bytes::mib(2))
    .slider(Bytes::mib(512), Bytes::gib(128))
    .help("`-Xmx` of each node. From 32 GiB, references take 8 bytes and every row grows.");
pub static QUERY_QUOTA: Input<Option<Bytes>> = quota(
    "queryMemoryQuota",
    "Query quota",
    "What one query may reserve on one node. Beyond it the query is cancelled; nothing spills.",
);
pub static GLOBAL_QUOTA: Input<Option<Bytes>> = quota(
    "globalMemoryQuota",
    "Global quota",
    "What all queries may reserve on one node. The query that asks for more is cancelled; nothing \
     queues.",
);

const fn quota(key: &'static str, label: &'static str, help: &'static str) -> Input<Option<Bytes>> {
    Input::size(key, label, Bytes::ZERO, Unit::MiB)
        .engine_unit(Unit::Byte)
        .slider(Bytes::kib(256), Bytes::gib(64))
        .help(help)
        .special(i64::MIN, 0, "no limit")
}

pub static NODES: Input<u64> = Input::count("nodes", "Server nodes", 1)
    .range(1, 10_000)
    .slider(1, 100)
    .help("More nodes help only the operators whose rows are spread.")
    .hardware();
pub static HOST_MEMORY: Input<Option<Bytes>> =
    Input::size("host_memory", "Memory of a host or pod", Bytes::gib(32), Unit::GiB)
        .slider(Bytes::gib(1), Bytes::gib(1024))
        .help("The RAM that one node has to itself.")
        .measure("`free -b` on a host, or the pod's memory limit.")
        .hardware()
        .optional(NOT_GIVEN);
pub static OS_RESERVE: Input<Option<Bytes>> =
    Input::size("os_reserve", "Left for the system", Bytes::gib(4), Unit::GiB)
        .slider(Bytes::mib(256), Bytes::gib(64))
        .help(
            "For the operating system, its page cache and the JVM's own memory. Auto is 20% of \
             the host.",
        )
        .workload()
        .auto();
pub static VERSION: Input<Version> = Version::input("version", "Ignite version", Version::V2_18)
    .help("The quotas came in 2.15, and cover `getAll()` from 2.17.")
    .hardware();
pub static CALCITE_DEFAULT: Input<bool> =
    Input::switch("calcite_default", "Make Calcite the default engine", false)
        .help("Only then do the exported settings choose the node's SQL engine.");

pub static HEAP_RESERVE: Input<Option<Bytes>> =
    Input::size("heap_reserve", "Heap for everything else", Bytes::gib(1), Unit::GiB)
        .slider(Bytes::mib(256), Bytes::gib(32))
        .help(
            "What the node needs beside the rows of queries. Auto is a quarter of the heap, and \
             at least 256 MiB.",
        )
        .measure(
            "The heap in use after a full collection while no query runs, and as much again for \
             the collector.",
        )
        .workload()
        .auto();
pub static JAVA: Input<u64> = Input::count("java", "Java version", 17)
    .range(8, 99)
    .slider(8, 25)
    .help("From Java 15, a quota breaks some two-phase aggregates.")
    .hardware();
pub static COMPRESSED_OOPS: Input<Option<bool>> =
    Input::switch("compressed_oops", "Compressed references", true)
        .help(
            "`UseCompressedOops`. Auto is on below 32 GiB of heap; on above it implies a wider \
             alignment.",
        )
        .auto();
pub static COMPACT_HEADERS: Input<bool> =
    Input::switch("compact_headers", "Compact object headers", false)
        .help("`UseCompactObjectHeaders`, from Java 25, takes 4 bytes off every object.");
pub static OBJECT_ALIGNMENT: Input<Option<u64>> =
    Input::count("object_alignment", "Object alignment", 8)
        .range(8, 256)
        .help(
            "`ObjectAlignmentInBytes`, a power of two. 16 keeps references compressed below 64 \
             GiB.",
        )
        .auto();
pub static ZGC: Input<bool> = Input::switch("zgc", "Z garbage collector", false)
    .help("`UseZGC` never compresses references.");

pub static DATA_REGIONS: Input<Option<Bytes>> =
    Input::size("data_regions", "Data regions", Bytes::gib(8), Unit::GiB)
        .engine_unit(Unit::Byte)
        .at_least(SMALLEST_REGION)
        .slider(Bytes::mib(256), Bytes::gib(1024))
        .help("`maxSize` of all data regions together. Auto is Ignite's default, 20% of the host.")
        .auto();
pub static STORED_DATA: Input<Option<Bytes>> =
    Input::size("stored_data", "Data on a node", Bytes::gib(4), Unit::GiB)
        .slider(Bytes::mib(64), Bytes::gib(1024))
        .help("Pages in use on the fullest node, with backups and indexes.")
        .measure("The `TotalUsedSize` metric of each data region.")
        .workload()
        .optional(NOT_GIVEN);
pub static PERSISTENCE: Input<bool> =
    Input::switch("persistenceEnabled", "Native persistence", false)
        .help("Data may then outgrow its region, which gains a checkpoint buffer.")
        .workload();
pub static CHECKPOINT_BUFFER: Input<Option<Bytes>> =
    Input::size("checkpointPageBufferSize", "Checkpoint buffers", Bytes::gib(1), Unit::MiB)
        .engine_unit(Unit::Byte)
        .slider(Bytes::mib(64), Bytes::gib(16))
        .help(
            "Of all persistent regions together. Auto is a quarter of the region, from 256 MiB to \
             2 GiB.",
        )
        .auto();
