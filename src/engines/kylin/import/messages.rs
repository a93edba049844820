//! The messages of Kylin, Spark and YARN that admins arrive with.

use super::values::{cell, put};
use crate::engines::kylin::errors;
use crate::engines::kylin::inputs::{self, MAXIMUM, NODE_MEMORY};
use crate::import::{Message, Reading, Sighting};
use crate::text;

pub static MESSAGES: &[Message] = &[
    Message::new(
        &errors::EXECUTOR_REFUSED,
        &[
            "Required executor memory ({}+{} MB)*max threshold ({}",
            "Required executor memory ({}*overhead ({}*max threshold ({}",
            "Required executor memory",
        ],
    )
    .refine(node_holds_largest),
    Message::new(
        &errors::MASTER_REFUSED,
        &["Required AM memory ({}+{} MB)*max threshold ({}", "Required AM memory"],
    )
    .refine(node_holds_largest),
    Message::new(
        &errors::VCORES_REFUSED,
        &[
            "Requested resource type=[vcores]*vCores:{}>*vCores:{}>",
            "requestedVirtualCores={}, maxVirtualCores={}",
            "Requested resource type=[vcores]",
        ],
    ),
    Message::new(
        &errors::MEMORY_REFUSED,
        &[
            "Requested resource type=[memory-mb]*<memory:{},*<memory:{},",
            "requestedMemory={}, maxMemory={}",
            "Requested resource type=[memory-mb]",
        ],
    )
    .refine(node_holds_largest),
    Message::new(
        &errors::EXECUTOR_ABOVE_KYLINS_LIMIT,
        &["Our application has requested s({} MB per executor)*of the cluster {}"],
    ),
    Message::new(
        &errors::CONTAINER_KILLED,
        &[
            "Container killed by YARN for exceeding*limits. {}*of {}*physical memory used",
            "running beyond physical memory limits. Current usage: {}*of {}",
            "beyond the 'PHYSICAL' memory limit. Current usage: {}*of {}",
            "Container killed by YARN for exceeding",
            "running beyond physical memory limits",
        ],
    ),
    Message::new(
        &errors::VIRTUAL_MEMORY_EXCEEDED,
        &[
            "running beyond virtual memory limits",
            "beyond the 'VIRTUAL' memory limit",
            "exceeding virtual memory limits",
            "exceeding memory limits. {} GB of {} GB virtual",
        ],
    )
    .instead_of(&["container_killed"]),
    Message::new(
        &errors::MASTERS_AT_LIMIT,
        &["AM resource limit exceeded", "exceeds maximum AM resource allowed"],
    )
    .instead_of(&["application_accepted"]),
    Message::new(&errors::APPLICATION_ACCEPTED, &["state: ACCEPTED"]),
    Message::new(&errors::APPLICATION_RUNNING, &["state: RUNNING"])
        .instead_of(&["application_accepted"]),
    Message::new(&errors::NO_EXECUTORS, &["Initial job has not accepted any resources"]),
    Message::new(
        &errors::WAITING_FOR_RESOURCES,
        &["Current available resource in cluster is not sufficient"],
    ),
    Message::new(
        &errors::QUEUE_BELOW_REQUIREMENT,
        &["Total queue resource does not meet requirement"],
    ),
    Message::new(
        &errors::RETRIES_EXHAUSTED,
        &["Retry configuration is invalid", "Memory retried is too small"],
    ),
    Message::new(
        &errors::RETRIED_LARGER,
        &["Reset spark.executor.memory={}", "Retry with*memory, set spark.executor.memory={}"],
    ),
    Message::new(
        &errors::HEAP_REFUSED,
        &["Executor memory {} must be at least", "System memory {} must be at least"],
    ),
    Message::new(
        &errors::SIZE_REFUSED,
        &["Size must be specified as bytes", "Fractional values are not supported"],
    ),
    Message::new(
        &errors::SNAPSHOT_HEAP,
        &[
            "Java heap space*SnapshotTable",
            "Java heap space*SnapshotManager",
            "Java heap space*kylin.dict",
        ],
    )
    .instead_of(&["java_heap_space"]),
    Message::new(
        &errors::CAPABILITY_CHECKED,
        &["Verifying our application has not requested more than the maximum memory capability \
           of the cluster ({}"],
    )
    .refine(node_holds_largest),
    Message::new(
        &errors::MASTER_REQUESTED,
        &["Will allocate AM container, with {} MB memory including {}"],
    ),
];

/// YARN never offers a container that no node can hold.
fn node_holds_largest(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    let top = reading.scenario().top();
    let (largest, node) = (top.get(&MAXIMUM), inputs::setup(top).yarn.largest_node());
    if largest.whole_mib() > node.mib
        && reading.is_given(cell(&MAXIMUM))
        && !reading.is_given(cell(&NODE_MEMORY))
        && !sighting.incident.numbers.is_empty()
    {
        put(reading, &NODE_MEMORY, Some(largest), sighting.line)
            .assumed(text!("A node offers at least the largest container, and perhaps more."));
    }
}
