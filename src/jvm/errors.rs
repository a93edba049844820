//! Errors of the JVM and the operating system. A sheet lists these, or its own with the same ids.

use crate::quantity::Unit;
use crate::sheet::{Carried, Cause, IncidentKind};

pub static JAVA_HEAP_SPACE: IncidentKind = IncidentKind::new(
    "java_heap_space",
    Cause::Limit,
    "The Java heap of the process that logged this ran out.",
)
.governed_by(&["-Xmx"])
.advice(
    "Find which process wrote the line, and give it more heap or less to hold. Direct, \
         off-heap and overhead memory will not help.",
);

pub static JAVA_DIRECT_MEMORY: IncidentKind = IncidentKind::new(
    "java_direct_memory",
    Cause::Limit,
    "The direct memory of the process that logged this ran out.",
)
.carries(&[
    Carried::size("Requested", Unit::Byte),
    Carried::size("In use", Unit::Byte),
    Carried::size("Limit", Unit::Byte),
])
.governed_by(&["-XX:MaxDirectMemorySize"])
.advice(
    "Raise the limit or run less at once. Where the flag is not set, the limit equals the heap.",
);

pub static JAVA_METASPACE: IncidentKind =
    IncidentKind::new("java_metaspace", Cause::Limit, "The JVM's space for classes ran out.")
        .governed_by(&["-XX:MaxMetaspaceSize"])
        .advice("Raise or remove the limit. A larger heap will not help.");

pub static JAVA_NATIVE_THREAD: IncidentKind = IncidentKind::new(
    "java_native_thread",
    Cause::Limit,
    "The operating system refused the JVM another thread.",
)
.governed_by(&["ulimit -u"])
.advice(
    "Raise the user's or the container's process limit, or run fewer threads. A larger heap \
         makes it worse.",
);

pub static HOST_MEMORY_EXHAUSTED: IncidentKind = IncidentKind::new(
    "host_memory_exhausted",
    Cause::Limit,
    "The memory of the host or the container ran out.",
)
.carries(&[
    Carried::size("The container's limit", Unit::Byte).if_stated(),
    Carried::size("Held by the killed process", Unit::Byte).if_stated(),
    Carried::size("Asked for at once (if large, see -Xms)", Unit::Byte).if_stated(),
])
.advice(
    "The processes' limits together exceed it. Lower them or add memory; raising an engine's \
         limit makes it worse.",
);
