//! The messages of Kylin, Spark and YARN that admins arrive with.

use super::values::{put, slot};
use crate::engines::kylin::inputs::{self, BUILD, MAXIMUM, MAXIMUM_VCORES, NODE_MEMORY};
use crate::import::{Carried, Cause, Diagnosis, Message, Reading, Sighting};
use crate::quantity::Unit;
use crate::text;

const fn mib(label: &'static str) -> Carried {
    Carried::size(label, Unit::MiB)
}

const HEAP: Carried = mib("Heap").sets(&BUILD.executor.heap);
const OVERHEAD: Carried = mib("Overhead").sets(&BUILD.executor.overhead);
const LARGEST: Carried = mib("Largest container").sets(&MAXIMUM);
const CONTAINER_LIMITS: &[&str] =
    &["yarn.scheduler.maximum-allocation-mb", "yarn.nodemanager.resource.memory-mb"];
const OVERHEAD_KEY: &str = "spark.executor.memoryOverhead";

const fn above_maximum(
    id: &'static str,
    patterns: &'static [&'static str],
    meaning: &'static str,
) -> Message {
    Message::new(id, Cause::Limit, patterns, meaning)
        .governed_by(CONTAINER_LIMITS)
        .advice(
            "The largest container is the lower of the two. Raise them, or lower the heap and \
             overhead. Nothing was submitted.",
        )
        .refine(node_holds_largest)
}

const fn executor_above_maximum(
    patterns: &'static [&'static str],
    carried: &'static [Carried],
) -> Message {
    above_maximum(
        "executor_refused",
        patterns,
        "An executor's heap and overhead are more than YARN's largest container.",
    )
    .carries(carried)
}

pub static MESSAGES: &[Message] = &[
    executor_above_maximum(
        &[
            "Required executor memory ({} MB), offHeap memory ({}) MB, overhead ({} MB)*max \
             threshold ({}",
            "Required executor memory ({}), offHeap memory ({}) MB, overhead ({} MB)*max \
             threshold ({}",
        ],
        &[HEAP, mib("Off-heap"), OVERHEAD, LARGEST],
    ),
    executor_above_maximum(
        &[
            "Required executor memory ({}+{} MB)*max threshold ({}",
            "Required executor memory ({}*overhead ({}*max threshold ({}",
            "Required executor memory",
        ],
        &[HEAP, OVERHEAD, LARGEST],
    ),
    above_maximum(
        "master_refused",
        &["Required AM memory ({}+{} MB)*max threshold ({}", "Required AM memory"],
        "The application master, which in cluster mode is the driver, is larger than YARN's \
         largest container.",
    )
    .carries(&[mib("Heap"), mib("Overhead"), LARGEST]),
    Message::new(
        "vcores_refused",
        Cause::Limit,
        &[
            "Requested resource type=[vcores]*vCores:{}>*vCores:{}>",
            "requestedVirtualCores={}, maxVirtualCores={}",
            "Requested resource type=[vcores]",
        ],
        "A container asked for more vcores than YARN allows one.",
    )
    .carries(&[
        Carried::count("Asked for").sets(&BUILD.executor.cores),
        Carried::count("Allowed").sets(&MAXIMUM_VCORES),
    ])
    .governed_by(&["yarn.scheduler.maximum-allocation-vcores", "spark.executor.cores"])
    .advice("Kylin's automatic executors have 5 cores, and YARN's default allows 4."),
    above_maximum(
        "memory_refused",
        &[
            "Requested resource type=[memory-mb]*<memory:{},*<memory:{},",
            "requestedMemory={}, maxMemory={}",
            "Requested resource type=[memory-mb]",
        ],
        "A container asked for more memory than YARN allows one.",
    )
    .carries(&[mib("Asked for"), LARGEST]),
    Message::new(
        "executor_above_kylins_limit",
        Cause::Limit,
        &["Our application has requested s({} MB per executor)*of the cluster {}"],
        "Kylin 5 failed the job because an executor is above its share of YARN's largest \
         container.",
    )
    .carries(&[mib("Executor"), mib("Allowed")])
    .governed_by(&[
        "kylin.engine.max-allocation-proportion",
        "yarn.scheduler.maximum-allocation-mb",
    ]),
    Message::new(
        "container_killed",
        Cause::Limit,
        &[
            "Container killed by YARN for exceeding*limits. {}*of {}*physical memory used",
            "running beyond physical memory limits. Current usage: {}*of {}",
            "beyond the 'PHYSICAL' memory limit. Current usage: {}*of {}",
            "Container killed by YARN for exceeding",
            "running beyond physical memory limits",
        ],
        "YARN killed a container whose process held more than its size.",
    )
    .carries(&[Carried::size("Held", Unit::GiB), Carried::size("Container", Unit::GiB)])
    .governed_by(&[OVERHEAD_KEY])
    .advice(
        "The heap cannot pass its own limit, so the rest grew: raise the overhead, or give an \
         executor fewer cores. A larger heap does not help.",
    ),
    Message::new(
        "virtual_memory_exceeded",
        Cause::Limit,
        &[
            "running beyond virtual memory limits",
            "beyond the 'VIRTUAL' memory limit",
            "exceeding virtual memory limits",
            "exceeding memory limits. {} GB of {} GB virtual",
        ],
        "YARN killed a container for its address space, not for memory that it used.",
    )
    .instead_of(&["container_killed"])
    .governed_by(&["yarn.nodemanager.vmem-check-enabled", "yarn.nodemanager.vmem-pmem-ratio"])
    .advice("Turn the check off, or raise the ratio from 2.1."),
    Message::new(
        "masters_at_limit",
        Cause::Limit,
        &["AM resource limit exceeded", "exceeds maximum AM resource allowed"],
        "The queue's application masters are at their limit, so the application waits.",
    )
    .instead_of(&["application_accepted"])
    .governed_by(&["yarn.scheduler.capacity.maximum-am-resource-percent", "maxAMShare"])
    .advice("Sparder holds one master for as long as Kylin runs. Raise the share."),
    Message::new(
        "application_accepted",
        Cause::Limit,
        &["state: ACCEPTED"],
        "YARN has accepted the application but not started its master.",
    )
    .governed_by(&[
        "yarn.scheduler.capacity.maximum-am-resource-percent",
        "yarn.nodemanager.resource.memory-mb",
    ])
    .advice(
        "For some seconds this is normal. If it lasts, the queue or its share for application \
         masters is full.",
    ),
    Message::new(
        "application_running",
        Cause::Harmless,
        &["state: RUNNING"],
        "YARN started the application's master.",
    )
    .instead_of(&["application_accepted"]),
    Message::new(
        "no_executors",
        Cause::Limit,
        &["Initial job has not accepted any resources"],
        "The application runs, but YARN has granted it no executor.",
    )
    .governed_by(&["spark.executor.memory", "yarn.nodemanager.resource.memory-mb"])
    .advice(
        "No node, or not the queue, has a whole executor's room beside Sparder and the other \
         builds.",
    ),
    Message::new(
        "waiting_for_resources",
        Cause::Limit,
        &["Current available resource in cluster is not sufficient"],
        "Kylin holds the build back until the queue has room for its driver and half of its \
         executors.",
    )
    .governed_by(&["spark.executor.instances", "kylin.job.max-concurrent-jobs"]),
    Message::new(
        "queue_below_requirement",
        Cause::Limit,
        &["Total queue resource does not meet requirement"],
        "Even an empty queue cannot hold the build's driver and half of its executors.",
    )
    .governed_by(&["spark.executor.instances", "spark.executor.memory"])
    .advice("Kylin 4 submits the build anyway; Kylin 5 fails it."),
    Message::new(
        "retries_exhausted",
        Cause::Limit,
        &["Retry configuration is invalid", "Memory retried is too small"],
        "Kylin gave up retrying because the executor cannot grow further.",
    )
    .governed_by(CONTAINER_LIMITS)
    .advice(
        "Kylin retries nearly any failure, so look at the first error: it may not be about memory.",
    ),
    Message::new(
        "retried_larger",
        Cause::Harmless,
        &["Reset spark.executor.memory={}", "Retry with*memory, set spark.executor.memory={}"],
        "Kylin retried a failed build with larger executors.",
    )
    .carries(&[mib("New heap")])
    .advice("The cause is the error before it."),
    Message::new(
        "heap_refused",
        Cause::Limit,
        &["Executor memory {} must be at least", "System memory {} must be at least"],
        "Spark refuses a heap under 450 MiB.",
    )
    .carries(&[Carried::size("Heap", Unit::Byte)])
    .governed_by(&["spark.executor.memory", "spark.driver.memory"])
    .advice("A heap without a unit is read as bytes: write 4096m or 4g."),
    Message::new(
        "size_refused",
        Cause::Limit,
        &["Size must be specified as bytes", "Fractional values are not supported"],
        "Spark cannot read a size.",
    )
    .advice("Write a whole number with its unit straight after it: 1536m, not 1.5g."),
    Message::new(
        "snapshot_heap",
        Cause::Limit,
        &[
            "Java heap space*SnapshotTable",
            "Java heap space*SnapshotManager",
            "Java heap space*kylin.dict",
        ],
        "The Kylin server's own heap ran out while it built a lookup snapshot or a dictionary.",
    )
    .instead_of(&["java_heap_space"])
    .governed_by(&["KYLIN_JVM_SETTINGS"])
    .advice(
        "Raise `-Xmx` in setenv.sh, or keep so large a table out of snapshots. Executor memory \
         will not help.",
    ),
    Message::new(
        "capability_checked",
        Cause::Harmless,
        &["Verifying our application has not requested more than the maximum memory capability \
           of the cluster ({}"],
        "Spark notes YARN's largest container before every submission.",
    )
    .carries(&[LARGEST])
    .refine(node_holds_largest),
    Message::new(
        "master_requested",
        Cause::Harmless,
        &["Will allocate AM container, with {} MB memory including {}"],
        "Spark notes the size of the application master that it asks for.",
    )
    .carries(&[mib("Request"), mib("Overhead")]),
];

/// YARN never offers a container that no node can hold.
fn node_holds_largest(sighting: &Sighting, _: &mut Diagnosis, reading: &mut Reading<'_>) {
    let top = reading.scenario().top();
    let (largest, node) = (top.get(&MAXIMUM), inputs::setup(top).yarn.largest_node());
    if largest.whole_mib() > node.mib
        && reading.is_given(slot(&MAXIMUM))
        && !reading.is_given(slot(&NODE_MEMORY))
        && !sighting.numbers.is_empty()
    {
        put(reading, &NODE_MEMORY, Some(largest), sighting.line)
            .assumed(text!("A node offers at least the largest container, and perhaps more."));
    }
}
