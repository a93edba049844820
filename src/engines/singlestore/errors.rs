//! What the errors that admins arrive with mean, and the limit behind each.

use super::fixes::{more_memory, more_table_memory, split_host};
use super::inputs::cluster::HOST_MEMORY;
use super::inputs::pool;
use super::inputs::variables::{MAXIMUM_MEMORY, MAXIMUM_TABLE_MEMORY, QUEUE_DEPTH};
use super::model::read_leaf;
use super::rules::memory::{Leaf, percent_of};
use crate::jvm;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Carried, Cause, Exhausted, Finding, Incident, IncidentKind, Item};

/// A pool's share is raised in steps of this many percent.
const POOL_STEP: u64 = 5;

pub static ALL: &[&IncidentKind] = &[
    &OUT_OF_MEMORY,
    &MAXIMUM_MEMORY_REACHED,
    &ALLOCATION_FAILED,
    &TABLE_MEMORY_REACHED,
    &POOL_MEMORY_REACHED,
    &QUEUE_FULL,
    &TOO_MANY_CONNECTIONS,
    &LICENCE_EXHAUSTED,
    &TRANSACTION_BUFFER,
    &KERNEL_MEMORY,
    &PARTITION_WRITE,
    &HOST_MEMORY_EXHAUSTED,
];

pub static OUT_OF_MEMORY: IncidentKind = node_full("out_of_memory");
pub static MAXIMUM_MEMORY_REACHED: IncidentKind = node_full("maximum_memory_reached").carries(&[
    Carried::size("In use", Unit::MiB),
    Carried::size("Limit", Unit::MiB).sets(&MAXIMUM_MEMORY).as_the_limit(),
]);
pub static ALLOCATION_FAILED: IncidentKind = node_full("allocation_failed")
    .carries(&[Carried::size("Limit", Unit::MiB).sets(&MAXIMUM_MEMORY).as_the_limit()]);

pub static TABLE_MEMORY_REACHED: IncidentKind = IncidentKind::new(
    "table_memory_reached",
    Cause::Limit,
    "A node's tables reached `maximum_table_memory`, so writes fail; SELECT and DELETE still run.",
)
.carries(&[
    Carried::size("Tables", Unit::MiB),
    Carried::size("Limit", Unit::MiB).sets(&MAXIMUM_TABLE_MEMORY).as_the_limit(),
])
.governed_by(&["maximum_table_memory", "maximum_memory"])
.advice(
    "Raise the limit only if the host has RAM to spare. Otherwise delete rows, move tables to the \
     columnstore, or add leaves.",
)
.limit(|error, top| of_host(top, read_leaf(top).known_table_maximum()).needing(in_use(error)))
.explain(|_, top, finding| more_table_memory(top, &read_leaf(top), finding));

pub static POOL_MEMORY_REACHED: IncidentKind = IncidentKind::new(
    "pool_memory_reached",
    Cause::Limit,
    "A pool's queries reached its `memory_percentage`, so the newest was killed.",
)
.carries(&[Carried::size("In use", Unit::MiB), Carried::count("Percentage").as_the_limit()])
.governed_by(&["MEMORY_PERCENTAGE"])
.advice("Give the pool a larger share, or let it run fewer queries at once with `MAX_CONCURRENCY`.")
.limit(|_, top| {
    let share = failed_pool(top).map(|pool| pool.get(&pool::MEMORY).unwrap_or(100) as f64);
    Exhausted::derived(top.cell(&pool::FAILED), share)
})
.explain(more_for_pool);

pub static QUEUE_FULL: IncidentKind = IncidentKind::new(
    "queue_full",
    Cause::Limit,
    "A queue was full, so the query was refused instead of waiting.",
)
.governed_by(&["workload_management_max_queue_depth", "MAX_QUEUE_DEPTH"])
.advice(
    "`REASON_FOR_QUEUEING` in `information_schema.MV_PROCESSLIST` says whether workload \
     management or a pool holds the queries. In a deeper queue they wait and do not fail.",
)
.limit(|_, top| Exhausted::setting(top, &QUEUE_DEPTH).or(Some(top.get(&QUEUE_DEPTH) as f64)));

pub static TOO_MANY_CONNECTIONS: IncidentKind = IncidentKind::new(
    "too_many_connections",
    Cause::Limit,
    "A node reached its limit on open connections.",
)
.governed_by(&["max_connections", "workload_management_max_connections_per_leaf"])
.advice(
    "On a leaf, keep workload management on and its connection limit below the leaf's own. On \
     an aggregator, shrink the clients' connection pools.",
);

pub static LICENCE_EXHAUSTED: IncidentKind = IncidentKind::new(
    "licence_exhausted",
    Cause::Incurable,
    "The licence has too few units for the leaves.",
)
.advice("Use fewer or smaller hosts, limit their containers, or license more units.");

pub static TRANSACTION_BUFFER: IncidentKind = host_full(
    "transaction_buffer",
    "The host or VM had no memory left for a partition's transaction buffer.",
)
.carries(&[Carried::size("Buffer", Unit::MiB)]);
pub static KERNEL_MEMORY: IncidentKind = host_full(
    "kernel_memory",
    "The host or VM ran out of memory before the node reached `maximum_memory`.",
)
.carries(&[Carried::size("Requested", Unit::Byte)]);
pub static PARTITION_WRITE: IncidentKind = host_full(
    "partition_write",
    "A leaf could not write a file. Its host may be out of memory or disk; its memsql.log says \
     which.",
);
pub static HOST_MEMORY_EXHAUSTED: IncidentKind = on_full_host(jvm::errors::HOST_MEMORY_EXHAUSTED);

const fn node_full(id: &'static str) -> IncidentKind {
    IncidentKind::new(
        id,
        Cause::Limit,
        "A node's stored data and queries reached `maximum_memory`.",
    )
    .governed_by(&["maximum_memory"])
    .advice(
        "Raise it on every leaf, but only if the host has RAM to spare. Otherwise cap heavy \
             queries with a resource pool, or add RAM or leaves.",
    )
    .limit(|error, top| of_host(top, read_leaf(top).known_maximum()).needing(in_use(error)))
    .explain(|_, top, finding| more_memory(top, &read_leaf(top), finding))
}

const fn host_full(id: &'static str, meaning: &'static str) -> IncidentKind {
    on_full_host(IncidentKind::new(id, Cause::Limit, meaning))
}

/// What ran out is the RAM that the nodes leave to everything else.
const fn on_full_host(kind: IncidentKind) -> IncidentKind {
    kind.governed_by(&["maximum_memory"])
        .advice(
            "The `maximum_memory` of all nodes on a host must together fit its RAM. Lower it, or \
             give the host or the Docker VM more memory.",
        )
        .limit(|_, top| {
            let leaf = read_leaf(top);
            of_host(top, leaf.host.map(|host| host.saturating_sub(leaf.claimed())))
        })
        .explain(less_for_nodes)
}

/// Nodes that already keep to their shares get those of a host that is a tenth smaller.
fn less_for_nodes(_: &Incident, top: Item<'_>, finding: &mut Finding) {
    let leaf = read_leaf(top);
    let smaller = Leaf { host: leaf.host.map(|host| percent_of(host, 90)), ..leaf };
    for leaf in [leaf, smaller] {
        finding.try_setting(&split_host(top, &leaf));
    }
}

fn of_host(top: Item<'_>, in_force: Option<Bytes>) -> Exhausted {
    Exhausted::derived(top.cell(&HOST_MEMORY), in_force.map(Bytes::as_f64))
}

fn in_use(error: &Incident) -> Option<f64> {
    error.size(0).map(Bytes::as_f64)
}

/// Whether a pasted error stands that only the host's RAM can answer.
pub fn needs_host(top: Item<'_>) -> bool {
    let host = top.cell(&HOST_MEMORY);
    let is_of_host = |error: &Incident| error.limit(top).is_some_and(|limit| limit.cell == host);
    top.incidents().iter().any(|error| is_of_host(error) && error.stands(top))
}

/// The pool that a pasted error names, while that error stands.
pub fn exhausted_pool(top: Item<'_>) -> Option<Item<'_>> {
    let stands = |error: &Incident| *error.kind == POOL_MEMORY_REACHED && error.stands(top);
    top.incidents().iter().any(stands).then(|| failed_pool(top))?
}

fn failed_pool(top: Item<'_>) -> Option<Item<'_>> {
    let name = top.get(&pool::FAILED)?;
    top.items(&pool::POOL).find(|&it| pool::POOL.name_of(it).eq_ignore_ascii_case(&name))
}

/// Half as much again, or first as much of that as the other pools leave.
fn more_for_pool(error: &Incident, top: Item<'_>, finding: &mut Finding) {
    let Some((failed, share)) = failed_pool(top).zip(error.ran_out_at()) else { return };
    let wanted = ((share * 1.5).min(100.0) as u64).next_multiple_of(POOL_STEP);
    let others = top.items(&pool::POOL).filter(|other| other.scope != failed.scope);
    let free = 100_u64.saturating_sub(others.filter_map(|other| other.get(&pool::MEMORY)).sum());
    for share in [wanted.min(free), wanted] {
        finding.try_setting(&[failed.change(&pool::MEMORY, Some(share))]);
    }
}
