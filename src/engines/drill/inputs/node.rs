//! The cluster's hardware, and the sizes that a Drillbit starts with.

use std::rc::Rc;

use super::cap::Cap;
use crate::engines::drill::rules::process::{DEFAULT_CODE_CACHE, DEFAULT_DIRECT, DEFAULT_HEAP};
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, NOT_GIVEN};

pub static NODES: Input<u64> = Input::count("nodes", "Nodes", 1)
    .range(1, 10_000)
    .slider(1, 200)
    .help("Drillbits in the cluster.")
    .measure("`SELECT COUNT(*) FROM sys.drillbits`")
    .hardware();
pub static CORES: Input<u64> = Input::count("cores", "Cores", 4)
    .range(1, 4096)
    .slider(1, 256)
    .help("Logical CPUs that a Drillbit's JVM sees. In a pod, they may be the host's.")
    .measure("`jcmd PID VM.info | grep 'initial active'`")
    .hardware();
pub static HOST_MEMORY: Input<Option<Bytes>> =
    node_size("host_memory", "RAM", Bytes::gib(64), 2048)
        .help("Of one host, or a pod's memory limit.")
        .measure("`grep MemTotal /proc/meminfo`")
        .hardware()
        .optional(NOT_GIVEN);

pub static SPILL_DISK: Input<Option<Bytes>> =
    node_size("spill_disk", "Disk for spilling", Bytes::gib(500), 16_384)
        .help("Free on one node, in `drill.exec.spill.directories`.")
        .measure("`df -h /tmp/drill/spill`")
        .hardware()
        .optional(NOT_GIVEN);

pub static DIRECT: Input<Option<Bytes>> =
    node_size("direct_memory", "Direct memory", DEFAULT_DIRECT, 1024)
        .alias("DRILL_MAX_DIRECT_MEMORY")
        .help("`DRILL_MAX_DIRECT_MEMORY`, where queries keep their rows.")
        .measure("`SELECT direct_max FROM sys.memory`")
        .auto();
pub static HEAP: Input<Option<Bytes>> = node_size("DRILL_HEAP", "Heap", DEFAULT_HEAP, 64)
    .alias("heap")
    .help("For planning and file metadata.")
    .measure("`jcmd PID VM.flags`")
    .auto();
pub static CODE_CACHE: Input<Option<Bytes>> =
    Input::size("DRILLBIT_CODE_CACHE_SIZE", "Code cache", DEFAULT_CODE_CACHE, Unit::MiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::mib(128), Bytes::gib(2))
        .alias("code_cache")
        .help("For the code that Drill generates.")
        .auto();
pub static PROCESS_CAP: Input<Rc<str>> =
    Input::text("DRILLBIT_MAX_PROC_MEM", "Cap on the Drillbit", "", Cap::check)
        .help("Such as `32G` or `75%`. The start script splits it among the sizes left on auto.");
pub static ALLOCATOR_CAP: Input<Bytes> =
    boot_size("drill.memory.top.max", "Cap on Drill's allocator", Bytes(1_000_000_000_000))
        .help("In `drill-override.conf`. No query's budget is larger.");
pub static QUEUE_MEMORY: Input<Option<Bytes>> =
    boot_size("drill.exec.rm.memory_per_node", "Memory for queues", Bytes::ZERO)
        .help("In `drill-override.conf`. Lowers what the slots share.")
        .special(0, 0, "all direct memory");

pub static UNMANAGED_SHARE: Input<f64> = Input::fraction("unmanaged_share", "Kept for scans and exchanges", 0.5)
    .help(
        "Advice keeps this share of direct memory out of the budgets. Drill's documentation assumes half.",
    )
    .workload();

const fn node_size(
    key: &'static str,
    label: &'static str,
    usual: Bytes,
    top_gib: u64,
) -> Input<Bytes> {
    Input::size(key, label, usual, Unit::GiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::gib(1), Bytes::gib(top_gib))
}

const fn boot_size(key: &'static str, label: &'static str, default: Bytes) -> Input<Bytes> {
    node_size(key, label, default, 2048).engine_unit(Unit::Byte)
}
