//! What the errors that admins arrive with mean, and the limit behind each.

use crate::engines::singlestore::inputs::variables::{MAXIMUM_MEMORY, MAXIMUM_TABLE_MEMORY};
use crate::jvm::errors as general;
use crate::quantity::Unit;
use crate::sheet::{Carried, Cause, IncidentKind};

const MORE_MEMORY: &str = "Cap heavy queries with a resource pool, or add RAM or leaves. Raise \
                           `maximum_memory` only if the host has RAM to spare, and set it on \
                           every leaf.";
const FIT_THE_HOST: &str = "The `maximum_memory` of all nodes on a host must together fit its \
                            RAM. Lower it, or give the host or the Docker VM more memory.";

pub static ALL: &[&IncidentKind] = &[
    &OUT_OF_MEMORY,
    &MAXIMUM_MEMORY_REACHED,
    &TABLE_MEMORY_REACHED,
    &QUEUE_FULL,
    &TOO_MANY_CONNECTIONS,
    &TRANSACTION_BUFFER,
    &KERNEL_MEMORY,
    &PARTITION_WRITE,
    &general::JAVA_HEAP_SPACE,
    &general::JAVA_DIRECT_MEMORY,
    &general::JAVA_METASPACE,
    &general::JAVA_NATIVE_THREAD,
    &general::HOST_MEMORY_EXHAUSTED,
];

pub static OUT_OF_MEMORY: IncidentKind = IncidentKind::new(
    "out_of_memory",
    Cause::Limit,
    "A node ran out of memory: its stored data and queries reached `maximum_memory`.",
)
.governed_by(&["maximum_memory"])
.advice(MORE_MEMORY);

pub static MAXIMUM_MEMORY_REACHED: IncidentKind = IncidentKind::new(
    "maximum_memory_reached",
    Cause::Limit,
    "A node's stored data and queries reached `maximum_memory`.",
)
.carries(&[Carried::size("Limit", Unit::MiB).sets(&MAXIMUM_MEMORY)])
.governed_by(&["maximum_memory"])
.advice(MORE_MEMORY);

pub static TABLE_MEMORY_REACHED: IncidentKind = IncidentKind::new(
    "table_memory_reached",
    Cause::Limit,
    "A node's tables reached `maximum_table_memory`, so writes fail; SELECT and DELETE still \
         run.",
)
.carries(&[Carried::size("Limit", Unit::MiB).sets(&MAXIMUM_TABLE_MEMORY)])
.governed_by(&["maximum_table_memory", "maximum_memory"])
.advice(
    "Delete rows, move tables to the columnstore, or add leaves. A higher limit leaves less \
         for queries.",
);

pub static QUEUE_FULL: IncidentKind = IncidentKind::new(
    "queue_full",
    Cause::Limit,
    "A queue was full, so the query was refused instead of waiting.",
)
.governed_by(&["workload_management_max_queue_depth", "MAX_QUEUE_DEPTH"])
.advice(
    "`REASON_FOR_QUEUEING` in `information_schema.MV_PROCESSLIST` says whether workload \
         management or a pool holds the queries. A deeper queue only delays them: let more run at \
         once.",
);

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

pub static TRANSACTION_BUFFER: IncidentKind = IncidentKind::new(
    "transaction_buffer",
    Cause::Limit,
    "The host or VM had no memory left for a partition's transaction buffer.",
)
.carries(&[Carried::size("Buffer", Unit::MiB)])
.governed_by(&["maximum_memory"])
.advice(FIT_THE_HOST);

pub static KERNEL_MEMORY: IncidentKind = IncidentKind::new(
    "kernel_memory",
    Cause::Limit,
    "The host or VM ran out of memory before the node reached `maximum_memory`.",
)
.carries(&[Carried::size("Requested", Unit::Byte)])
.governed_by(&["maximum_memory"])
.advice(FIT_THE_HOST);

pub static PARTITION_WRITE: IncidentKind = IncidentKind::new(
    "partition_write",
    Cause::Limit,
    "A leaf could not write a file. Its host may be out of memory or disk; its memsql.log \
         says which.",
)
.governed_by(&["maximum_memory"])
.advice(FIT_THE_HOST);
