//! The order of the form.

use super::cluster::{
    CORES, HOST_MEMORY, INCREMENT, KYLIN_HOST_MEMORY, MAXIMUM, MAXIMUM_VCORES, MINIMUM,
    NODE_MEMORY, NODE_VCORES, NODES, OTHER_NODES, SCHEDULER, SYSTEM_MEMORY,
};
use super::kylin::{
    AUTO, BASE_EXECUTORS, DRIVER_BASE, DRIVER_MAXIMUM, DRIVER_SHARE, DRIVER_STRATEGY,
    EXECUTOR_STRATEGY, HAS_OVERRIDE_FILE, HEAP_GRADIENT, JOB_LIMIT, OVERHEAD_GRADIENT, RETRIES,
    SERVER_HEAP, SPARK_VERSION, TASK_IMPACT, TASKS_PER_CORE, TOLERANCE, USABLE_SHARE, VERSION,
};
use super::queue::{
    MASTER_SHARE, QUEUE, QUEUE_CONTAINER, QUEUE_CONTAINER_VCORES, QUEUE_MAX_MEMORY,
    QUEUE_MAX_SHARE, QUEUE_MAX_VCORE_SHARE, QUEUE_MAX_VCORES, QUEUE_MIN_MEMORY, QUEUE_PATH,
    QUEUE_SHARE, QUEUES, USER_LIMIT_FACTOR,
};
use super::spark::{BUILD, DEFAULTS, DEPLOY_MODE, SPARDER};
use super::workload::{
    BUILDS, COUNT_DISTINCT, CUBOIDS, LEAF_TASKS, OBSERVED_EXECUTOR_MEMORY, OBSERVED_MEMORY,
    OBSERVED_NODES, OBSERVED_TASK_MEMORY, QUERY_SERVERS, QUERY_TASKS, QUEUE_FREE_MEMORY,
    QUEUE_FREE_VCORES, REQUIRED_CORES, SOURCE_SIZE, TASK_MEMORY,
};
use crate::members;
use crate::sheet::{Member, Section, outlook};

pub static FORM: &[Member] = members![
    Section::open("Hardware", members![NODES, CORES, HOST_MEMORY]),
    Section::open("Workload", members![SOURCE_SIZE, BUILDS]),
    Section::open(
        "Settings",
        members![NODE_MEMORY, BUILD.executors, BUILD.executor.heap, BUILD.executor.cores]
    ),
    outlook::SECTION,
    Section::folded("Advanced", ADVANCED),
];

static ADVANCED: &[Member] = members![
    Section::folded("Kylin and its cubes", CUBES),
    Section::folded("Builds", BUILD_SETTINGS),
    Section::folded("Sparder", SPARDER_SETTINGS),
    Section::folded("YARN", YARN),
    Section::folded("Shared cluster", SHARING),
    Section::folded("Machines", MACHINES),
    Section::folded("Observed", OBSERVED),
    Section::folded("Automatic rules", RULES),
    Section::folded("Retries", RETRY),
    Section::folded("spark-defaults.conf", SPARK_DEFAULTS),
];

static CUBES: &[Member] = members![
    VERSION,
    CUBOIDS,
    COUNT_DISTINCT,
    LEAF_TASKS,
    REQUIRED_CORES,
    TASK_MEMORY,
    JOB_LIMIT,
    DRIVER_SHARE,
    HAS_OVERRIDE_FILE,
];

static BUILD_SETTINGS: &[Member] = members![
    BUILD.executor.overhead,
    DEPLOY_MODE,
    BUILD.driver.heap,
    BUILD.driver.overhead,
    BUILD.driver.cores,
    BUILD.master.heap,
    BUILD.master.overhead,
    BUILD.master.cores,
    BUILD.off_heap_enabled,
    BUILD.off_heap,
    SPARK_VERSION,
    BUILD.executor_overhead.factor,
    BUILD.executor_overhead.floor,
    BUILD.executor_overhead.old,
    BUILD.driver_overhead.factor,
    BUILD.driver_overhead.floor,
    BUILD.driver_overhead.old,
    BUILD.python,
    BUILD.is_python,
];

static SPARDER_SETTINGS: &[Member] = members![
    QUERY_SERVERS,
    QUERY_TASKS,
    SPARDER.executors,
    SPARDER.executor.heap,
    SPARDER.executor.overhead,
    SPARDER.executor.cores,
    SPARDER.master.heap,
    SPARDER.master.overhead,
    SPARDER.master.cores,
    SPARDER.off_heap_enabled,
    SPARDER.off_heap,
    SPARDER.executor_overhead.factor,
    SPARDER.executor_overhead.floor,
    SPARDER.executor_overhead.old,
    SPARDER.driver.heap,
    SPARDER.driver.overhead,
    SPARDER.driver.cores,
];

static YARN: &[Member] =
    members![SCHEDULER, NODE_VCORES, MINIMUM, INCREMENT, MAXIMUM, MAXIMUM_VCORES, MASTER_SHARE];

static SHARING: &[Member] = members![
    QUEUE,
    QUEUE_PATH,
    QUEUE_SHARE,
    QUEUE_MIN_MEMORY,
    QUEUE_MAX_SHARE,
    QUEUE_MAX_MEMORY,
    QUEUE_MAX_VCORE_SHARE,
    QUEUE_MAX_VCORES,
    QUEUE_CONTAINER,
    QUEUE_CONTAINER_VCORES,
    USER_LIMIT_FACTOR,
    Section::folded("All queues in the scheduler's file", members![QUEUES]),
];

static MACHINES: &[Member] = members![SYSTEM_MEMORY, SERVER_HEAP, KYLIN_HOST_MEMORY, OTHER_NODES];

static OBSERVED: &[Member] = members![
    OBSERVED_MEMORY,
    OBSERVED_NODES,
    OBSERVED_TASK_MEMORY,
    OBSERVED_EXECUTOR_MEMORY,
    QUEUE_FREE_MEMORY,
    QUEUE_FREE_VCORES
];

static RULES: &[Member] = members![
    AUTO,
    BASE_EXECUTORS,
    EXECUTOR_STRATEGY,
    TASK_IMPACT,
    TASKS_PER_CORE,
    DRIVER_BASE,
    DRIVER_MAXIMUM,
    DRIVER_STRATEGY,
];

static RETRY: &[Member] =
    members![RETRIES, HEAP_GRADIENT, OVERHEAD_GRADIENT, USABLE_SHARE, TOLERANCE];

static SPARK_DEFAULTS: &[Member] = members![
    DEFAULTS.executors,
    DEFAULTS.executor.heap,
    DEFAULTS.executor.overhead,
    DEFAULTS.executor.cores,
    DEFAULTS.driver.heap,
    DEFAULTS.driver.overhead,
    DEFAULTS.driver.cores,
    DEFAULTS.master.heap,
    DEFAULTS.master.overhead,
    DEFAULTS.master.cores,
    DEFAULTS.off_heap_enabled,
    DEFAULTS.off_heap,
    DEFAULTS.executor_overhead.factor,
    DEFAULTS.executor_overhead.floor,
    DEFAULTS.executor_overhead.old,
    DEFAULTS.driver_overhead.factor,
    DEFAULTS.driver_overhead.floor,
    DEFAULTS.driver_overhead.old,
    DEFAULTS.python,
];
