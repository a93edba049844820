//! Messages of the JVM and the operating system, which any engine's log may hold. An engine that
//! can say more lists its own message `instead_of` one of these.

use super::{Carried, Cause, Message};
use crate::quantity::Unit;

pub(super) static MESSAGES: &[Message] = &[
    Message::new(
        "java_heap_space",
        Cause::Limit,
        &["Java heap space", "GC overhead limit exceeded"],
        "The Java heap of the process that logged this ran out.",
    )
    .governed_by(&["-Xmx"])
    .advice(
        "Find which process wrote the line, and give it more heap or less to hold. Direct, \
         off-heap and overhead memory will not help.",
    ),
    Message::new(
        "java_direct_memory",
        Cause::Limit,
        &[
            "Cannot reserve {} bytes of direct buffer memory (allocated: {}, limit: {})",
            "failed to allocate {} byte(s) of direct memory (used: {}, max: {})",
            "OutOfMemoryError: Direct buffer memory",
        ],
        "The direct memory of the process that logged this ran out.",
    )
    .carries(&[
        Carried::size("Requested", Unit::Byte),
        Carried::size("In use", Unit::Byte),
        Carried::size("Limit", Unit::Byte),
    ])
    .governed_by(&["-XX:MaxDirectMemorySize"])
    .advice("Raise the limit or run less at once. A larger heap will not help."),
    Message::new(
        "java_metaspace",
        Cause::Limit,
        &["OutOfMemoryError: Metaspace"],
        "The JVM's space for classes ran out.",
    )
    .governed_by(&["-XX:MaxMetaspaceSize"])
    .advice("Raise or remove the limit. A larger heap will not help."),
    Message::new(
        "java_native_thread",
        Cause::Limit,
        &["unable to create native thread", "unable to create new native thread"],
        "The operating system refused the JVM another thread.",
    )
    .governed_by(&["ulimit -u"])
    .advice(
        "Raise the user's or the container's process limit, or run fewer threads. A larger heap \
         makes it worse.",
    ),
    Message::new(
        "host_memory_exhausted",
        Cause::Limit,
        &[
            "insufficient memory for the Java Runtime Environment",
            "Out of memory: Kill",
            "OOMKilled",
        ],
        "The memory of the host or the container ran out.",
    )
    .advice(
        "The processes' limits together exceed it. Lower them or add memory; raising an engine's \
         limit makes it worse.",
    ),
];
