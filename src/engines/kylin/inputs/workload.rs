//! What Kylin is asked to do, and what was seen while it did.

use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, NOT_GIVEN};

pub static BUILDS: Input<u64> = Input::count("builds", "Builds at once", 1)
    .range(0, 1000)
    .slider(1, 20)
    .help("Each is a Spark application with its own driver.")
    .workload();
pub static QUERY_SERVERS: Input<u64> = Input::count("query_servers", "Query servers", 1)
    .range(0, 1000)
    .slider(0, 16)
    .help("Each keeps a Sparder running in YARN.")
    .workload();
pub static SOURCE_SIZE: Input<Bytes> =
    Input::size("source_size", "Source data per build", Bytes::mib(512), Unit::GiB)
        .slider(Bytes::mib(128), Bytes::gib(1024))
        .help("A build's largest input, on disk. Kylin picks the executor's size from it.")
        .measure("`hdfs dfs -du -s -h` on the partitions of one segment")
        .growing_data();
pub static CUBOIDS: Input<Option<u64>> = Input::count("cuboids", "Cuboids", 31)
    .range(0, 1_000_000_000)
    .slider(1, 4096)
    .help(
        "Layouts that a build makes. Kylin picks the executor count and the driver's heap from it.",
    )
    .measure("the cube's Planner tab, or the model's count of indexes")
    .workload()
    .special(-1, -1, "unknown");
pub static COUNT_DISTINCT: Input<bool> =
    Input::switch("count_distinct", "Count-distinct measure", false)
        .help("Moves the automatic executor up one size.")
        .workload();
pub static LEAF_TASKS: Input<u64> = Input::count("leaf_tasks", "Tasks that read the source", 3)
    .range(0, 1_000_000_000)
    .slider(1, 10_000)
    .help("Many tasks raise the automatic executor count.")
    .measure("`The maximum number of tasks required` in a build's log")
    .growing_data();
pub static REQUIRED_CORES: Input<Option<u64>> =
    Input::count("required_cores", "Cores that Kylin wants", 1)
        .range(0, 1_000_000_000)
        .slider(1, 2000)
        .help("Follows from the tasks unless given.")
        .measure("`require cores` in a build's log")
        .workload()
        .auto();
pub static TASK_MEMORY: Input<Option<Bytes>> = seen("task_memory", "Heap that a task needs", 32)
    .help("Advice never goes below it.")
    .optional(NOT_GIVEN);

pub static QUERY_TASKS: Input<Option<u64>> = Input::count("query_tasks", "Query tasks at once", 20)
    .range(1, 100_000)
    .slider(1, 500)
    .help("What each Sparder must run at once. Advice never goes below it.")
    .workload()
    .optional(NOT_GIVEN);

pub static OBSERVED_MEMORY: Input<Option<Bytes>> =
    seen("observed_memory", "Memory really used", 1024)
        .help("During a build, on all nodes that were measured together.")
        .measure("`used` in the header of `top`")
        .optional(NOT_GIVEN);
pub static OBSERVED_NODES: Input<Option<u64>> = Input::count("observed_nodes", "Nodes measured", 1)
    .range(1, 10_000)
    .slider(1, 200)
    .help("The other nodes are taken to use as much.")
    .workload()
    .optional("all");
pub static OBSERVED_EXECUTOR_MEMORY: Input<Option<Bytes>> =
    seen("observed_executor_memory", "Resident memory per executor", 128)
        .help("For an executor whose cores were not seen. It counts once the heap is set.")
        .measure("`RES` in `top` during a build")
        .optional(NOT_GIVEN);
pub static OBSERVED_TASK_MEMORY: Input<Option<Bytes>> =
    seen("observed_task_memory", "Resident memory per task", 32)
        .help("A build executor's peak, divided by its cores.")
        .measure("`RES` in `top -c` during a build")
        .optional(NOT_GIVEN);
pub static QUEUE_FREE_MEMORY: Input<Option<Bytes>> =
    seen("queue_free_memory", "Free memory that Kylin finds", 1024)
        .help("Sets the automatic executor count, and whether a build waits.")
        .measure("`availableMem` in a build's log")
        .auto();
pub static QUEUE_FREE_VCORES: Input<Option<u64>> =
    Input::count("queue_free_vcores", "Free vcores that Kylin finds", 64)
        .slider(1, 4096)
        .help("Kylin reads them only from the Fair scheduler.")
        .workload()
        .auto();

const fn seen(key: &'static str, label: &'static str, slider_gib: u64) -> Input<Bytes> {
    Input::size(key, label, Bytes::gib(slider_gib / 16), Unit::GiB)
        .slider(Bytes::mib(slider_gib * 8), Bytes::gib(slider_gib))
        .workload()
}
