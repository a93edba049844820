//! What the errors that admins arrive with mean, and the limit behind each.

use super::inputs::{GLOBAL_QUOTA, HEAP, HOST_MEMORY, QUERY_QUOTA};
use super::model::{Model, Region, known_heap};
use super::rules::host::Budget;
use super::rules::rounding;
use crate::jvm::errors as general;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Carried, Cause, Exhausted, Finding, Incident, IncidentKind, Item};

const SIZES: &[&str] = &["-Xmx", "DataRegionConfiguration.maxSize", "checkpointPageBufferSize"];
/// After a kill, the RAM must be this many times the process, or that much more than it was.
const ROOM_AFTER_KILL: f64 = 1.1;

pub static ALL: &[&IncidentKind] = &[
    &QUERY_QUOTA_ERROR,
    &GLOBAL_QUOTA_ERROR,
    &ACCUMULATOR_NOT_SIZABLE,
    &REMOTE_QUERY_FAILED,
    &DATA_REGION_ERROR,
    &NO_PAGE_TO_REPLACE,
    &HOST_OVERCOMMITTED,
    &GRIDGAIN_QUOTA,
    &JAVA_HEAP_SPACE,
    &general::JAVA_DIRECT_MEMORY,
    &general::JAVA_METASPACE,
    &general::JAVA_NATIVE_THREAD,
    &HOST_MEMORY_EXHAUSTED,
];

pub static QUERY_QUOTA_ERROR: IncidentKind = IncidentKind::new(
    "query_quota_error",
    Cause::Limit,
    "One query reserved more than the query quota on one node.",
)
.carries(&[Carried::size("Quota", Unit::Byte).sets(&QUERY_QUOTA).as_the_limit()])
.limit(|_, top| on_heap(top, Exhausted::setting(top, &QUERY_QUOTA)))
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
.carries(&[Carried::size("Quota", Unit::Byte).sets(&GLOBAL_QUOTA).as_the_limit()])
.limit(|_, top| on_heap(top, Exhausted::setting(top, &GLOBAL_QUOTA)))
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
        .carries(&[Carried::size("Region", Unit::Byte).as_the_limit()])
        .limit(full_region)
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
.limit(smallest_persistent_region)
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
.carries(&[
    Carried::size("Required", Unit::MiB),
    Carried::size("Available", Unit::MiB).sets(&HOST_MEMORY),
])
.limit(room_on_host)
.governed_by(SIZES)
.advice("The node starts, but the host may swap once the regions fill.");

pub static HOST_MEMORY_EXHAUSTED: IncidentKind = general::HOST_MEMORY_EXHAUSTED
    .governed_by(SIZES)
    .limit(room_after_kill)
    .explain(offer_less_heap);

pub static JAVA_HEAP_SPACE: IncidentKind =
    IncidentKind::new("java_heap_space", Cause::Limit, "The Java heap of an Ignite node ran out.")
        .limit(|_, top| Exhausted::setting(top, &HEAP).or(known_heap(top).map(Bytes::as_f64)))
        .governed_by(&["-Xmx", "globalMemoryQuota"])
        .advice(
            "Raise `-Xmx` in `JVM_OPTS`, and set a global quota so that a query is cancelled \
             before the node stops. Data regions are off the heap and will not help.",
        );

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

/// Whether a region has the size that a message gives, which is rounded to a tenth of its unit.
pub fn is_stated_size(size: Bytes, stated: Bytes) -> bool {
    size.0.abs_diff(stated.0) <= (stated.natural_unit().size() / 10).0
}

/// A scenario keeps no name from a message, so the region is the one of that size, or else the
/// next larger.
fn full_region(incident: &Incident, top: Item<'_>) -> Exhausted {
    let regions = Region::all(top);
    let stated = incident.size(0).unwrap_or_default();
    let is_stated = |region: &Region<'_>| region.size.is_some_and(|it| is_stated_size(it, stated));
    if let Some(region) = regions.iter().find(|region| is_stated(region)) {
        let mut limit = size_of(top, region);
        limit.in_force = Some(stated.as_f64());
        return limit;
    }
    let larger = regions.iter().filter(|region| region.size > Some(stated));
    size_of(top, larger.min_by_key(|region| region.size).unwrap_or(&regions[0]))
}

fn smallest_persistent_region(_: &Incident, top: Item<'_>) -> Exhausted {
    let regions = Region::all(top);
    let persistent = regions.iter().filter(|region| region.is_persistent());
    size_of(top, persistent.min_by_key(|region| region.size).unwrap_or(&regions[0]))
}

fn size_of(top: Item<'_>, region: &Region<'_>) -> Exhausted {
    Exhausted::setting(region.item, region.size_input)
        .or(region.size.map(Bytes::as_f64))
        .within(top.cell(&HOST_MEMORY), top.is_set(&HOST_MEMORY))
}

fn on_heap(top: Item<'_>, quota: Exhausted) -> Exhausted {
    quota.within(top.cell(&HEAP), known_heap(top).is_some())
}

fn room_on_host(_: &Incident, top: Item<'_>) -> Exhausted {
    ram_against(top, Budget::total).needing(Some(1.0))
}

fn room_after_kill(incident: &Incident, top: Item<'_>) -> Exhausted {
    let room = ram_against(top, Budget::resident);
    let then = incident.ran_out_at().or(room.in_force);
    room.needing(then.map(|then| then.max(1.0) * ROOM_AFTER_KILL))
}

/// The RAM as a multiple of what the node asks of it.
fn ram_against(top: Item<'_>, asked: fn(Budget) -> Bytes) -> Exhausted {
    let Some(host) = top.get(&HOST_MEMORY) else {
        return Exhausted::derived(top.cell(&HOST_MEMORY), None);
    };
    let budget = known_heap(top).and_then(|_| Model::read(top).budget());
    Exhausted::derived(top.cell(&HEAP), budget.map(|it| host.as_f64() / asked(it).as_f64()))
}

/// A region that is cut may not hold its data, so the heap gives way, down to the JVM's default.
fn offer_less_heap(_: &Incident, top: Item<'_>, finding: &mut Finding) {
    let least = top.get(&HOST_MEMORY).map(|host| rounding::finely_down(host / 4));
    if let Some(least) = least.filter(|&least| Some(least) < known_heap(top)) {
        finding.try_moving_toward(top.change(&HEAP, least));
    }
}
