//! SingleStore's error messages, and the limit behind each.

use crate::engines::singlestore::inputs::variables::{MAXIMUM_MEMORY, MAXIMUM_TABLE_MEMORY};
use crate::import::{Carried, Cause, Message};
use crate::quantity::Unit;

const MORE_MEMORY: &str = "Cap heavy queries with a resource pool, or add RAM or leaves. Raise \
                           `maximum_memory` only if the host has RAM to spare, and set it on \
                           every leaf.";

const FIT_THE_HOST: &str = "The `maximum_memory` of all nodes on a host must together fit its \
                            RAM. Lower it, or give the host or the Docker VM more memory.";

pub static MESSAGES: &[Message] = &[
    Message::new(
        "out_of_memory",
        Cause::Limit,
        &["Not enough memory available to complete the current request", "ERROR 1712"],
        "A node ran out of memory: its stored data and queries reached `maximum_memory`.",
    )
    .governed_by(&["maximum_memory"])
    .advice(MORE_MEMORY),
    Message::new(
        "maximum_memory_reached",
        Cause::Limit,
        &[
            "has reached the 'maximum_memory' setting ({}",
            "has reached the 'maximum_memory' setting",
        ],
        "A node's stored data and queries reached `maximum_memory`.",
    )
    .carries(&[Carried::size("Limit", Unit::MiB).sets(&MAXIMUM_MEMORY)])
    .governed_by(&["maximum_memory"])
    .instead_of(&["out_of_memory"])
    .advice(MORE_MEMORY),
    Message::new(
        "table_memory_reached",
        Cause::Limit,
        &[
            "has reached the value of 'maximum_table_memory' global variable ({}",
            "has reached the value of 'maximum_table_memory' ({}",
            "has reached the value of 'maximum_table_memory'",
            "ERROR 1720",
        ],
        "A node's tables reached `maximum_table_memory`, so writes fail; SELECT and DELETE still \
         run.",
    )
    .carries(&[Carried::size("Limit", Unit::MiB).sets(&MAXIMUM_TABLE_MEMORY)])
    .governed_by(&["maximum_table_memory", "maximum_memory"])
    .advice(
        "Delete rows, move tables to the columnstore, or add leaves. A higher limit leaves less \
         for queries.",
    ),
    Message::new(
        "queue_full",
        Cause::Limit,
        &["too many queries are queued"],
        "A queue was full, so the query was refused instead of waiting.",
    )
    .governed_by(&["workload_management_max_queue_depth", "MAX_QUEUE_DEPTH"])
    .advice(
        "`REASON_FOR_QUEUEING` in `information_schema.MV_PROCESSLIST` says whether workload \
         management or a pool holds the queries. A deeper queue only delays them: let more run at \
         once.",
    ),
    Message::new(
        "too_many_connections",
        Cause::Limit,
        &["Too many connections"],
        "A node reached its limit on open connections.",
    )
    .governed_by(&["max_connections", "workload_management_max_connections_per_leaf"])
    .advice(
        "On a leaf, keep workload management on and its connection limit below the leaf's own. On \
         an aggregator, shrink the clients' connection pools.",
    ),
    Message::new(
        "transaction_buffer",
        Cause::Limit,
        &[
            "Out of memory allocating transaction buffer of size {}",
            "allocating transaction buffer",
        ],
        "The host or VM had no memory left for a partition's transaction buffer.",
    )
    .carries(&[Carried::size("Buffer", Unit::MiB)])
    .governed_by(&["maximum_memory"])
    .instead_of(&["kernel_memory", "partition_write"])
    .advice(FIT_THE_HOST),
    Message::new(
        "kernel_memory",
        Cause::Limit,
        &["Failed to allocate {} bytes of memory from kernel"],
        "The host or VM ran out of memory before the node reached `maximum_memory`.",
    )
    .carries(&[Carried::size("Requested", Unit::Byte)])
    .governed_by(&["maximum_memory"])
    .advice(FIT_THE_HOST),
    Message::new(
        "partition_write",
        Cause::Limit,
        &["ERROR 1772*Error writing file", "ERROR 1772*1026", "Leaf Error*Error writing file"],
        "A leaf could not write a file. Its host may be out of memory or disk; its memsql.log \
         says which.",
    )
    .governed_by(&["maximum_memory"])
    .advice(FIT_THE_HOST),
];
