//! What the errors that admins arrive with mean, and the limit behind each.

use crate::engines::ignite::inputs::{GLOBAL_QUOTA, QUERY_QUOTA};
use crate::jvm::errors as general;
use crate::quantity::Unit;
use crate::sheet::{Carried, Cause, IncidentKind};

pub static ALL: &[&IncidentKind] = &[
    &QUERY_QUOTA_ERROR,
    &GLOBAL_QUOTA_ERROR,
    &ACCUMULATOR_NOT_SIZABLE,
    &REMOTE_QUERY_FAILED,
    &DATA_REGION_ERROR,
    &NO_PAGE_TO_REPLACE,
    &HOST_OVERCOMMITTED,
    &GRIDGAIN_QUOTA,
    &general::JAVA_HEAP_SPACE,
    &general::JAVA_DIRECT_MEMORY,
    &general::JAVA_METASPACE,
    &general::JAVA_NATIVE_THREAD,
    &general::HOST_MEMORY_EXHAUSTED,
];

pub static QUERY_QUOTA_ERROR: IncidentKind = IncidentKind::new(
    "query_quota_error",
    Cause::Limit,
    "One query reserved more than the query quota on one node.",
)
.carries(&[Carried::size("Quota", Unit::Byte).sets(&QUERY_QUOTA)])
.governed_by(&["queryMemoryQuota"])
.advice(
    "Enter the query's operators and their rows to see what it needs. Selecting fewer \
         columns, or iterating instead of `getAll()`, lowers that.",
);

pub static GLOBAL_QUOTA_ERROR: IncidentKind = IncidentKind::new(
    "global_quota_error",
    Cause::Limit,
    "The queries on one node together reserved more than the global quota.",
)
.carries(&[Carried::size("Quota", Unit::Byte).sets(&GLOBAL_QUOTA)])
.governed_by(&["globalMemoryQuota"])
.advice(
    "The query that failed is only the one that asked last. Raise the quota and restart, run \
         fewer at once, or close cursors sooner.",
);

pub static ACCUMULATOR_NOT_SIZABLE: IncidentKind = IncidentKind::new(
    "accumulator_not_sizable",
    Cause::Incurable,
    "A quota made Ignite size a two-phase aggregate by reflection, which this Java forbids.",
)
.advice(
    "Nothing ran out, and no quota is large enough. Add the hint \
         `DISABLE_RULE('MapReduceHashAggregateConverterRule')` to the query.",
);

pub static REMOTE_QUERY_FAILED: IncidentKind = IncidentKind::new(
    "remote_query_failed",
    Cause::Limit,
    "A fragment below an exchange failed, and this line does not say why.",
)
.advice("Paste the `Caused by:` lines too. An exceeded quota shows only there.");

pub static DATA_REGION_ERROR: IncidentKind =
    IncidentKind::new("data_region_error", Cause::Limit, "An off-heap data region is full.")
        .carries(&[Carried::size("Region", Unit::Byte)])
        .governed_by(&["DataRegionConfiguration.maxSize"])
        .advice(
            "Enlarge the region, or turn on eviction or persistence. Neither the heap nor the SQL \
         quotas will help.",
        );

pub static NO_PAGE_TO_REPLACE: IncidentKind = IncidentKind::new(
    "no_page_to_replace",
    Cause::Limit,
    "A persistent data region is so small that all its pages are dirty or in use.",
)
.governed_by(&["DataRegionConfiguration.maxSize", "checkpointFrequency"])
.advice(
    "Enlarge the region, or checkpoint more often. Neither the heap nor the SQL quotas will \
         help.",
);

pub static HOST_OVERCOMMITTED: IncidentKind = IncidentKind::new(
    "host_overcommitted",
    Cause::Limit,
    "The heaps and data regions of this host's nodes leave too little RAM for the system.",
)
.carries(&[Carried::size("Required", Unit::MiB), Carried::size("Available", Unit::MiB)])
.governed_by(&["-Xmx", "DataRegionConfiguration.maxSize", "checkpointPageBufferSize"])
.advice("The node starts, but the host may swap once the regions fill.");

pub static GRIDGAIN_QUOTA: IncidentKind = IncidentKind::new(
    "gridgain_quota",
    Cause::Limit,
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
);
