//! The messages of Kylin, Spark and YARN that admins arrive with.

use super::traces;
use crate::engines::kylin::errors::{memory, refusals, waiting};
use crate::import::Message;

/// They only say that a build failed in the end, so a cause in the same log replaces them.
const OUTCOMES: &[&str] = &["retries_used_up", "retries_exhausted"];

pub static MESSAGES: &[Message] = &[
    Message::new(
        &refusals::EXECUTOR_REFUSED,
        &[
            "Required executor memory ({}+{} MB)*max threshold ({}",
            "Required executor memory ({}*overhead ({}*max threshold ({}",
            "Required executor memory",
        ],
    )
    .refine(traces::executor_sizes)
    .instead_of(OUTCOMES),
    Message::new(
        &refusals::MASTER_REFUSED,
        &["Required AM memory ({}+{} MB)*max threshold ({}", "Required AM memory"],
    )
    .refine(traces::master_sizes),
    Message::new(
        &refusals::VCORES_REFUSED,
        &[
            "Requested resource type=[vcores]*vCores:{}>*vCores:{}>",
            "requestedVirtualCores={}, maxVirtualCores={}",
            "Requested resource type=[vcores]",
        ],
    )
    .refine(traces::executor_cores)
    .instead_of(OUTCOMES),
    Message::new(
        &refusals::MEMORY_REFUSED,
        &[
            "Requested resource type=[memory-mb]*<memory:{},*<memory:{},",
            "requestedMemory={}, maxMemory={}",
            "Requested resource type=[memory-mb]",
        ],
    )
    .instead_of(OUTCOMES),
    Message::new(
        &refusals::EXECUTOR_ABOVE_KYLINS_LIMIT,
        &["Our application has requested s({} MB per executor)*of the cluster {}"],
    ),
    Message::new(
        &memory::CONTAINER_KILLED,
        &[
            "memory limits. {} GB of {} GB physical memory used",
            "memory limits. {} MB of {} GB physical memory used",
            "memory limits. {} GB of {} MB physical memory used",
            "memory limits. {} MB of {} MB physical memory used",
            "beyond physical memory limits. Current usage: {}*of {}",
            "beyond the 'PHYSICAL' memory limit. Current usage: {}*of {}",
            "running beyond physical memory limits",
        ],
    )
    .refine(traces::whose_container)
    .instead_of(&["exit_code_137", "retries_used_up", "retries_exhausted"]),
    // These words also open the message about virtual memory.
    Message::new(&memory::CONTAINER_KILLED, &["Container killed by YARN for exceeding"])
        .refine(traces::whose_container)
        .about(|line| Some(line)),
    Message::new(
        &memory::VIRTUAL_MEMORY_EXCEEDED,
        &[
            "running beyond virtual memory limits",
            "beyond the 'VIRTUAL' memory limit",
            "exceeding virtual memory limits",
            "exceeding memory limits. {} GB of {} GB virtual",
        ],
    )
    .instead_of(&["container_killed"])
    .about(|line| Some(line)),
    Message::new(
        &memory::EXIT_137,
        &[
            "Container killed on request. Exit code is 137",
            "Container exited with a non-zero exit code 137",
            "Exit status: 137. Diagnostics",
            "Exit code from container container_*is : 137",
            "ExecutorLostFailure*exit code 137",
            "ExecutorLostFailure*Exit status: 137",
        ],
    )
    .instead_of(OUTCOMES),
    Message::new(&memory::EXECUTOR_HEAP, &["Java heap space", "GC overhead limit exceeded"])
        .shared()
        .refine(traces::whose_heap)
        .instead_of(OUTCOMES),
    Message::new(&memory::DRIVER_HEAP, &["Not enough memory to build and broadcast the table"])
        .instead_of(OUTCOMES),
    Message::new(&memory::EXECUTION_MEMORY, &["Unable to acquire {} bytes of memory"])
        .refine(traces::whose_tasks)
        .instead_of(OUTCOMES),
    Message::new(&memory::RETRIES_USED_UP, &["Retry times exceed MaxRetry"]),
    Message::new(&waiting::NO_NODE_MANAGERS, &["cluster resource is empty"])
        .instead_of(&["application_accepted", "masters_at_limit"]),
    Message::new(
        &waiting::MASTERS_AT_LIMIT,
        &["AM resource limit exceeded", "exceeds maximum AM resource allowed"],
    )
    .instead_of(&["application_accepted"]),
    Message::new(&waiting::APPLICATION_ACCEPTED, &["state: ACCEPTED"]).about(traces::application),
    Message::new(
        &waiting::APPLICATION_RUNNING,
        &[
            "report for application_{}_{} (state: RUNNING",
            "report for application_{}_{} (state: FINISHED",
        ],
    )
    .instead_of(&["application_accepted"])
    .about(traces::application),
    Message::new(
        &waiting::NODE_MANAGERS_COUNTED,
        &["Requesting a new application from cluster with {} NodeManagers"],
    )
    .refine(traces::node_count),
    Message::new(&waiting::NO_EXECUTORS, &["Initial job has not accepted any resources"]),
    Message::new(
        &waiting::WAITING_FOR_RESOURCES,
        &["Current available resource in cluster is not sufficient"],
    ),
    Message::new(
        &waiting::QUEUE_BELOW_REQUIREMENT,
        &["Total queue resource does not meet requirement"],
    ),
    Message::new(
        &memory::RETRIES_EXHAUSTED,
        &["Retry configuration is invalid", "Memory retried is too small"],
    ),
    Message::new(
        &memory::RETRIED_LARGER,
        &["Reset spark.executor.memory={}", "Retry with*memory, set spark.executor.memory={}"],
    ),
    Message::new(
        &refusals::HEAP_REFUSED,
        &["Executor memory {} must be at least", "System memory {} must be at least"],
    ),
    Message::new(
        &refusals::SIZE_REFUSED,
        &["Size must be specified as bytes", "Fractional values are not supported"],
    ),
    Message::new(
        &refusals::CAPABILITY_CHECKED,
        &["Verifying our application has not requested more than the maximum memory capability \
           of the cluster ({}"],
    ),
    Message::new(
        &refusals::MASTER_REQUESTED,
        &["Will allocate AM container, with {} MB memory including {}"],
    ),
];
