//! The figures that the sheet reports.

crate::figures! {
    GRANTED = "executors_granted", "Executors granted",
        "What YARN grants the first build once it is submitted, Sparder having started first.";
    CONTAINER = "executor_container", "Executor container",
        "One build executor after YARN's rounding.";
    ALLOCATED = "yarn_allocated", "Granted by YARN",
        "All memory that YARN grants to Sparder and the builds.";
    FORMULA = "formula_memory", "One build and Sparder",
        "A build's executors and driver, and Sparder, by the sizing formula M = n(Me + MeO) + (Md + MdO) + Ms.";
    EXECUTORS = "executors_requested", "Executors asked for", "What each build asks for: n.";
    HEAP = "executor_memory", "Executor heap", "A build executor's heap: Me.";
    OVERHEAD = "executor_overhead", "Executor overhead", "A build executor's overhead: MeO.";
    CORES = "executor_cores", "Executor cores", "The tasks that a build executor runs at once.";
    REQUEST = "executor_request", "Executor request", "What Spark asks YARN for, before rounding.";
    VCORES = "executor_vcores", "Vcores booked", "What YARN books for one build executor.";
    TASK_HEAP = "task_heap", "Heap per task", "An executor's heap, divided by its cores.";
    DRIVER = "driver_memory", "Driver heap", "A build's driver: Md.";
    MASTER_OVERHEAD = "am_overhead", "Application master overhead",
        "The overhead in a build's master request.";
    MASTER_REQUEST = "am_request", "Application master request",
        "What a build asks for its master, before rounding.";
    MASTER_CORES = "am_vcores", "Application master vcores", "The vcores in that request.";
    MASTER = "am_container", "Application master container",
        "A build's master after YARN's rounding.";
    PARTITIONS = "shuffle_partitions", "Shuffle partitions",
        "What Kylin's automatic rules set for a build.";
    SPARDER = "sparder_memory", "Granted to Sparder",
        "Ms: Sparder's executors and application master, as YARN grants them, for all query servers.";
    SPARDER_GRANTED = "sparder_executors_granted", "Sparder executors granted",
        "For all query servers together.";
    SPARDER_CONTAINER = "sparder_container", "Sparder's executor container",
        "One Sparder executor after YARN's rounding.";
    SPARDER_SLOTS = "sparder_task_slots", "Query tasks at once",
        "The tasks that the first Sparder runs at once.";
    QUEUE = "queue_memory", "Memory of the queue", "What Kylin's queue is guaranteed.";
    LARGEST = "largest_container", "Largest container",
        "The most memory that YARN gives one container.";
    LARGEST_VCORES = "largest_container_vcores", "Vcores of the largest container",
        "The most vcores that YARN gives one container.";
    MASTER_LIMIT = "am_limit", "Limit on application masters",
        "The memory that the queue's masters may hold together.";
    NEEDED = "yarn_needed", "Needed in YARN",
        "The containers of Sparder and all builds, if each had everything.";
    ROOM = "executors_possible", "Executors that would fit",
        "The most that a build alone beside Sparder could be granted.";
    STARTED = "builds_started", "Builds started",
        "Builds whose application master starts when all are submitted together.";
    ALL_GRANTED = "executors_granted_total", "Executors of all builds",
        "What YARN grants the builds together.";
    WHEN_IDLE = "executors_when_idle", "Executors on an idle cluster",
        "What the first build is granted while the other queues are idle.";
    SUBMITS = "submits_now", "Kylin submits at once",
        "Whether the first build passes Kylin's check for free resources.";
    BY_CORES = "executors_by_cores", "Executors that the cores allow",
        "Executors that have cores of their own beside the driver and Sparder's executors.";
    OUTSIDE = "outside_yarn", "Outside YARN",
        "What the first node holds that YARN does not know of.";
    SMALLEST = "smallest_server", "Smallest single server",
        "The RAM of one machine that would hold all of it.";
    UNUSED = "unused_memory", "Reserved but unused", "One build and Sparder, less the memory that is really used.";
    RETRIES = "retries", "Retries possible",
        "How often Kylin retries a failed build before it gives up.";
    RETRY_HEAP = "last_retry_memory", "Heap on the last retry",
        "An executor's heap after every retry.";
    RETRY_OVERHEAD = "last_retry_overhead", "Overhead on the last retry",
        "An executor's overhead after every retry.";
    RETRY_CORES = "last_retry_cores", "Cores on the last retry",
        "Kylin takes a core away when the heap cannot grow.";
    RETRY_GRANTED = "last_retry_executors", "Executors on the last retry",
        "What YARN grants of that size to a build alone beside Sparder.";
}
