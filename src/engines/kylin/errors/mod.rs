//! What the errors that admins arrive with mean, and the limit behind each.

pub mod memory;
pub mod refusals;
pub mod waiting;

use crate::jvm::errors as general;
use crate::sheet::IncidentKind;

pub static ALL: &[&IncidentKind] = &[
    &refusals::EXECUTOR_REFUSED,
    &refusals::MASTER_REFUSED,
    &refusals::VCORES_REFUSED,
    &refusals::MEMORY_REFUSED,
    &refusals::EXECUTOR_ABOVE_KYLINS_LIMIT,
    &refusals::HEAP_REFUSED,
    &refusals::SIZE_REFUSED,
    &refusals::CAPABILITY_CHECKED,
    &refusals::MASTER_REQUESTED,
    &memory::CONTAINER_KILLED,
    &memory::SPARDER_CONTAINER_KILLED,
    &memory::EXIT_137,
    &memory::VIRTUAL_MEMORY_EXCEEDED,
    &memory::EXECUTOR_HEAP,
    &memory::EXECUTION_MEMORY,
    &memory::SPARDER_HEAP,
    &memory::DRIVER_HEAP,
    &memory::SERVER_HEAP_SPACE,
    &memory::SNAPSHOT_HEAP,
    &memory::MAPREDUCE_HEAP,
    &memory::DIRECT_MEMORY,
    &memory::RETRIES_EXHAUSTED,
    &memory::RETRIES_USED_UP,
    &memory::RETRIED_LARGER,
    &waiting::NO_NODE_MANAGERS,
    &waiting::MASTERS_AT_LIMIT,
    &waiting::APPLICATION_ACCEPTED,
    &waiting::APPLICATION_RUNNING,
    &waiting::NODE_MANAGERS_COUNTED,
    &waiting::NO_EXECUTORS,
    &waiting::WAITING_FOR_RESOURCES,
    &waiting::QUEUE_BELOW_REQUIREMENT,
    &general::JAVA_METASPACE,
    &general::JAVA_NATIVE_THREAD,
    &general::HOST_MEMORY_EXHAUSTED,
];
