//! What the errors that admins arrive with mean, and the limit behind each.

use crate::engines::kylin::inputs::{BUILD, MAXIMUM, MAXIMUM_VCORES};
use crate::jvm::errors as general;
use crate::quantity::Unit;
use crate::sheet::{Carried, Cause, IncidentKind};

const fn mib(label: &'static str) -> Carried {
    Carried::size(label, Unit::MiB)
}
const HEAP: Carried = mib("Heap").sets(&BUILD.executor.heap);
const OVERHEAD: Carried = mib("Overhead").sets(&BUILD.executor.overhead);
const LARGEST: Carried = mib("Largest container").sets(&MAXIMUM);
const CONTAINER_LIMITS: &[&str] =
    &["yarn.scheduler.maximum-allocation-mb", "yarn.nodemanager.resource.memory-mb"];
const OVERHEAD_KEY: &str = "spark.executor.memoryOverhead";
const ABOVE_MAXIMUM: &str = "The largest container is the lower of the two. Raise them, or lower the \
 heap and overhead. Nothing was submitted.";

pub static ALL: &[&IncidentKind] = &[
    &EXECUTOR_REFUSED,
    &MASTER_REFUSED,
    &VCORES_REFUSED,
    &MEMORY_REFUSED,
    &EXECUTOR_ABOVE_KYLINS_LIMIT,
    &CONTAINER_KILLED,
    &VIRTUAL_MEMORY_EXCEEDED,
    &MASTERS_AT_LIMIT,
    &APPLICATION_ACCEPTED,
    &APPLICATION_RUNNING,
    &NO_EXECUTORS,
    &WAITING_FOR_RESOURCES,
    &QUEUE_BELOW_REQUIREMENT,
    &RETRIES_EXHAUSTED,
    &RETRIED_LARGER,
    &HEAP_REFUSED,
    &SIZE_REFUSED,
    &SNAPSHOT_HEAP,
    &CAPABILITY_CHECKED,
    &MASTER_REQUESTED,
    &general::JAVA_HEAP_SPACE,
    &general::JAVA_DIRECT_MEMORY,
    &general::JAVA_METASPACE,
    &general::JAVA_NATIVE_THREAD,
    &general::HOST_MEMORY_EXHAUSTED,
];

pub static EXECUTOR_REFUSED: IncidentKind = IncidentKind::new(
    "executor_refused",
    Cause::Limit,
    "An executor's heap and overhead are more than YARN's largest container.",
)
.carries(&[HEAP, OVERHEAD, LARGEST])
.governed_by(CONTAINER_LIMITS)
.advice(ABOVE_MAXIMUM);

pub static MASTER_REFUSED: IncidentKind = IncidentKind::new(
    "master_refused",
    Cause::Limit,
    "The application master, which in cluster mode is the driver, is larger than YARN's \
         largest container.",
)
.governed_by(CONTAINER_LIMITS)
.advice(ABOVE_MAXIMUM)
.carries(&[mib("Heap"), mib("Overhead"), LARGEST]);

pub static VCORES_REFUSED: IncidentKind = IncidentKind::new(
    "vcores_refused",
    Cause::Limit,
    "A container asked for more vcores than YARN allows one.",
)
.carries(&[
    Carried::count("Asked for").sets(&BUILD.executor.cores),
    Carried::count("Allowed").sets(&MAXIMUM_VCORES),
])
.governed_by(&["yarn.scheduler.maximum-allocation-vcores", "spark.executor.cores"])
.advice("Kylin's automatic executors have 5 cores, and YARN's default allows 4.");

pub static MEMORY_REFUSED: IncidentKind = IncidentKind::new(
    "memory_refused",
    Cause::Limit,
    "A container asked for more memory than YARN allows one.",
)
.governed_by(CONTAINER_LIMITS)
.advice(ABOVE_MAXIMUM)
.carries(&[mib("Asked for"), LARGEST]);

pub static EXECUTOR_ABOVE_KYLINS_LIMIT: IncidentKind = IncidentKind::new(
    "executor_above_kylins_limit",
    Cause::Limit,
    "Kylin 5 failed the job because an executor is above its share of YARN's largest \
         container.",
)
.carries(&[mib("Executor"), mib("Allowed")])
.governed_by(&["kylin.engine.max-allocation-proportion", "yarn.scheduler.maximum-allocation-mb"]);

pub static CONTAINER_KILLED: IncidentKind = IncidentKind::new(
    "container_killed",
    Cause::Limit,
    "YARN killed a container whose process held more than its size.",
)
.carries(&[Carried::size("Held", Unit::GiB), Carried::size("Container", Unit::GiB)])
.governed_by(&[OVERHEAD_KEY])
.advice(
    "The heap cannot pass its own limit, so the rest grew: raise the overhead, or give an \
         executor fewer cores. A larger heap does not help.",
);

pub static VIRTUAL_MEMORY_EXCEEDED: IncidentKind = IncidentKind::new(
    "virtual_memory_exceeded",
    Cause::Limit,
    "YARN killed a container for its address space, not for memory that it used.",
)
.governed_by(&["yarn.nodemanager.vmem-check-enabled", "yarn.nodemanager.vmem-pmem-ratio"])
.advice("Turn the check off, or raise the ratio from 2.1.");

pub static MASTERS_AT_LIMIT: IncidentKind = IncidentKind::new(
    "masters_at_limit",
    Cause::Limit,
    "The queue's application masters are at their limit, so the application waits.",
)
.governed_by(&["yarn.scheduler.capacity.maximum-am-resource-percent", "maxAMShare"])
.advice("Sparder holds one master for as long as Kylin runs. Raise the share.");

pub static APPLICATION_ACCEPTED: IncidentKind = IncidentKind::new(
    "application_accepted",
    Cause::Limit,
    "YARN has accepted the application but not started its master.",
)
.governed_by(&[
    "yarn.scheduler.capacity.maximum-am-resource-percent",
    "yarn.nodemanager.resource.memory-mb",
])
.advice(
    "For some seconds this is normal. If it lasts, the queue or its share for application \
         masters is full.",
);

pub static APPLICATION_RUNNING: IncidentKind = IncidentKind::new(
    "application_running",
    Cause::Harmless,
    "YARN started the application's master.",
);

pub static NO_EXECUTORS: IncidentKind = IncidentKind::new(
    "no_executors",
    Cause::Limit,
    "The application runs, but YARN has granted it no executor.",
)
.governed_by(&["spark.executor.memory", "yarn.nodemanager.resource.memory-mb"])
.advice(
    "No node, or not the queue, has a whole executor's room beside Sparder and the other \
         builds.",
);

pub static WAITING_FOR_RESOURCES: IncidentKind = IncidentKind::new(
    "waiting_for_resources",
    Cause::Limit,
    "Kylin holds the build back until the queue has room for its driver and half of its \
         executors.",
)
.governed_by(&["spark.executor.instances", "kylin.job.max-concurrent-jobs"]);

pub static QUEUE_BELOW_REQUIREMENT: IncidentKind = IncidentKind::new(
    "queue_below_requirement",
    Cause::Limit,
    "Even an empty queue cannot hold the build's driver and half of its executors.",
)
.governed_by(&["spark.executor.instances", "spark.executor.memory"])
.advice("Kylin 4 submits the build anyway; Kylin 5 fails it.");

pub static RETRIES_EXHAUSTED: IncidentKind = IncidentKind::new(
    "retries_exhausted",
    Cause::Limit,
    "Kylin gave up retrying because the executor cannot grow further.",
)
.governed_by(CONTAINER_LIMITS)
.advice(
    "Kylin retries nearly any failure, so look at the first error: it may not be about memory.",
);

pub static RETRIED_LARGER: IncidentKind = IncidentKind::new(
    "retried_larger",
    Cause::Harmless,
    "Kylin retried a failed build with larger executors.",
)
.carries(&[mib("New heap")])
.advice("The cause is the error before it.");

pub static HEAP_REFUSED: IncidentKind =
    IncidentKind::new("heap_refused", Cause::Limit, "Spark refuses a heap under 450 MiB.")
        .carries(&[Carried::size("Heap", Unit::Byte)])
        .governed_by(&["spark.executor.memory", "spark.driver.memory"])
        .advice("A heap without a unit is read as bytes: write 4096m or 4g.");

pub static SIZE_REFUSED: IncidentKind =
    IncidentKind::new("size_refused", Cause::Limit, "Spark cannot read a size.")
        .advice("Write a whole number with its unit straight after it: 1536m, not 1.5g.");

pub static SNAPSHOT_HEAP: IncidentKind = IncidentKind::new(
    "snapshot_heap",
    Cause::Limit,
    "The Kylin server's own heap ran out while it built a lookup snapshot or a dictionary.",
)
.governed_by(&["KYLIN_JVM_SETTINGS"])
.advice(
    "Raise `-Xmx` in setenv.sh, or keep so large a table out of snapshots. Executor memory \
         will not help.",
);

pub static CAPABILITY_CHECKED: IncidentKind = IncidentKind::new(
    "capability_checked",
    Cause::Harmless,
    "Spark notes YARN's largest container before every submission.",
)
.carries(&[LARGEST]);

pub static MASTER_REQUESTED: IncidentKind = IncidentKind::new(
    "master_requested",
    Cause::Harmless,
    "Spark notes the size of the application master that it asks for.",
)
.carries(&[mib("Request"), mib("Overhead")]);
