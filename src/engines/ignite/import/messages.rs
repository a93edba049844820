//! Ignite's error messages, and GridGain's that are mistaken for them.

use crate::engines::ignite::inputs::{DATA_REGIONS, GLOBAL_QUOTA, QUERY_QUOTA};
use crate::import::{Carried, Cause, Diagnosis, Message, Reading, Sighting};
use crate::quantity::Unit;
use crate::sheet::Scope;
use crate::text;

const OUTER: &[&str] = &["remote_query_failed"];

pub static MESSAGES: &[Message] = &[
    Message::new(
        "query_quota_error",
        Cause::Limit,
        &["Query quota exceeded [quota={}]", "Query quota exceeded"],
        "One query reserved more than the query quota on one node.",
    )
    .carries(&[Carried::size("Quota", Unit::Byte).sets(&QUERY_QUOTA)])
    .governed_by(&["queryMemoryQuota"])
    .advice(
        "Enter the query's operators and their rows to see what it needs. Selecting fewer \
         columns, or iterating instead of `getAll()`, lowers that.",
    )
    .instead_of(OUTER),
    Message::new(
        "global_quota_error",
        Cause::Limit,
        &[
            "Global memory quota for SQL queries exceeded [quota={}]",
            "Global memory quota for SQL queries exceeded",
        ],
        "The queries on one node together reserved more than the global quota.",
    )
    .carries(&[Carried::size("Quota", Unit::Byte).sets(&GLOBAL_QUOTA)])
    .governed_by(&["globalMemoryQuota"])
    .advice(
        "The query that failed is only the one that asked last. Raise the quota and restart, run \
         fewer at once, or close cursors sooner.",
    )
    .instead_of(OUTER),
    Message::new(
        "accumulator_not_sizable",
        Cause::Incurable,
        &[
            "can't get field offset on a hidden class",
            "Unable to make field * java.nio.charset.Charset",
        ],
        "A quota made Ignite size a two-phase aggregate by reflection, which this Java forbids.",
    )
    .advice(
        "Nothing ran out, and no quota is large enough. Add the hint \
         `DISABLE_RULE('MapReduceHashAggregateConverterRule')` to the query.",
    )
    .instead_of(OUTER),
    Message::new(
        "remote_query_failed",
        Cause::Limit,
        &["query executing - Remote query execution", "RemoteException: Remote query execution"],
        "A fragment below an exchange failed, and this line does not say why.",
    )
    .advice("Paste the `Caused by:` lines too. An exceeded quota shows only there."),
    Message::new(
        "data_region_error",
        Cause::Limit,
        &["Out of memory in data region [name=* maxSize={}", "Out of memory in data region"],
        "An off-heap data region is full.",
    )
    .carries(&[Carried::size("Region", Unit::Byte)])
    .governed_by(&["DataRegionConfiguration.maxSize"])
    .advice(
        "Enlarge the region, or turn on eviction or persistence. Neither the heap nor the SQL \
         quotas will help.",
    )
    .refine(take_region),
    Message::new(
        "no_page_to_replace",
        Cause::Limit,
        &["Failed to find a page for eviction"],
        "A persistent data region is so small that all its pages are dirty or in use.",
    )
    .governed_by(&["DataRegionConfiguration.maxSize", "checkpointFrequency"])
    .advice(
        "Enlarge the region, or checkpoint more often. Neither the heap nor the SQL quotas will \
         help.",
    ),
    Message::new(
        "host_overcommitted",
        Cause::Limit,
        &[
            "Nodes started on local machine require more than * [required={}MB, available={}MB]",
            "Nodes started on local machine require more than",
        ],
        "The heaps and data regions of this host's nodes leave too little RAM for the system.",
    )
    .carries(&[Carried::size("Required", Unit::MiB), Carried::size("Available", Unit::MiB)])
    .governed_by(&["-Xmx", "DataRegionConfiguration.maxSize", "checkpointPageBufferSize"])
    .advice("The node starts, but the host may swap once the regions fill."),
    Message::new(
        "gridgain_quota",
        Cause::Limit,
        &[
            "Global quota was exceeded",
            "Query quota was exceeded",
            "Node quota was exceeded",
            "Statement quota was exceeded",
        ],
        "A SQL memory quota of GridGain ran out; Apache Ignite 2 does not print this.",
    )
    .governed_by(&[
        "sqlGlobalMemoryQuota",
        "sqlQueryMemoryQuota",
        "sql.nodeMemoryQuota",
        "sql.statementMemoryQuota",
    ])
    .advice(
        "The first two are GridGain 8's and the others GridGain 9's. Their defaults and \
         accounting differ, so this sheet's figures do not apply.",
    ),
];

fn take_region(sighting: &Sighting, _: &mut Diagnosis, reading: &mut Reading<'_>) {
    let change = Scope::TOP.change(&DATA_REGIONS, sighting.size(0));
    if change.value.is_some() && !reading.is_given(change.slot) {
        reading
            .put(change, sighting.line)
            .assumed(text!("The message names one region; add any others."));
    }
}
