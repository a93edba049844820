//! The machines and YARN.

use crate::engines::kylin::rules::yarn::Scheduler;
use crate::members;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Group, Input, NOT_GIVEN};

pub static NODES: Input<u64> = Input::count("nodes", "Nodes", 1)
    .range(1, 10_000)
    .slider(1, 200)
    .help("Machines that run a NodeManager.")
    .measure("`yarn node -list`")
    .hardware();
pub static CORES: Input<Option<u64>> = Input::count("cores", "Cores per node", 8)
    .range(1, 4096)
    .slider(2, 128)
    .help("Real cores. Unless given, they are taken to be YARN's vcores.")
    .measure("`nproc`")
    .hardware()
    .auto();
pub static HOST_MEMORY: Input<Option<Bytes>> = ram("host_memory", "RAM per node")
    .help("For YARN and for all that runs beside it.")
    .measure("`free -g`")
    .optional(NOT_GIVEN);
pub static KYLIN_HOST_MEMORY: Input<Option<Bytes>> =
    ram("kylin_host_memory", "RAM of Kylin's own host")
        .help("Give it when Kylin has a machine to itself.")
        .optional("Kylin runs on the first node");
pub static SYSTEM_MEMORY: Input<Bytes> =
    Input::size("system_memory", "System and daemons", Bytes::gib(4), Unit::GiB)
        .slider(Bytes::gib(1), Bytes::gib(64))
        .help(
            "What the operating system and Hadoop's daemons take on a machine. The default is a \
             guess.",
        )
        .measure("`free -g` while no container runs")
        .hardware();

pub static GROUP_NODES: Input<u64> = NODES.copy_as("nodes");
pub static GROUP_MEMORY: Input<Bytes> = ram("memory", "YARN memory per node")
    .help("What each of these nodes offers YARN.")
    .measure("`Memory-Capacity` in `yarn node -status NODE_ID`");
pub static GROUP_VCORES: Input<u64> = Input::count("vcores", "YARN vcores per node", 8)
    .range(1, 4096)
    .slider(2, 128)
    .help("Also taken as their real cores.")
    .hardware();
pub static OTHER_NODES: Group = Group::optional(
    "other_nodes",
    "other node size",
    members![GROUP_NODES, GROUP_MEMORY, GROUP_VCORES],
);

pub static NODE_MEMORY: Input<Option<Bytes>> =
    yarn_size("yarn.nodemanager.resource.memory-mb", "YARN memory per node", 8192)
        .slider(Bytes::gib(4), Bytes::gib(1024))
        .help("What a node offers to containers.")
        .measure("`Memory-Capacity` in `yarn node -status NODE_ID`")
        .special(-1, -1, "8 GiB")
        .special_by_default();
pub static NODE_VCORES: Input<Option<u64>> =
    Input::count("yarn.nodemanager.resource.cpu-vcores", "YARN vcores per node", 8)
        .range(1, 4096)
        .slider(2, 128)
        .help("It limits packing only where the scheduler counts vcores.")
        .special(-1, -1, "8")
        .special_by_default();
pub static SCHEDULER: Input<Scheduler> =
    Scheduler::input("scheduler", "Scheduler", Scheduler::Capacity)
        .help("YARN's default packs by memory alone.");
pub static MINIMUM: Input<Bytes> =
    yarn_size("yarn.scheduler.minimum-allocation-mb", "Smallest container", 1024)
        .help("The Capacity scheduler rounds every container up to a multiple of it.");
pub static INCREMENT: Input<Bytes> =
    yarn_size("yarn.scheduler.increment-allocation-mb", "Rounding step", 1024)
        .help("The Fair scheduler rounds every container up to a multiple of it.");
pub static MAXIMUM: Input<Bytes> =
    yarn_size("yarn.scheduler.maximum-allocation-mb", "Largest container", 8192)
        .slider(Bytes::gib(2), Bytes::gib(512))
        .help("A larger request is refused.")
        .measure("`grep -A1 maximum-allocation-mb $HADOOP_CONF_DIR/yarn-site.xml`");
pub static MAXIMUM_VCORES: Input<u64> =
    Input::count("yarn.scheduler.maximum-allocation-vcores", "Most vcores in a container", 4)
        .range(1, 4096)
        .slider(1, 128)
        .help("A request for more is refused, under every scheduler.");

const fn ram(key: &'static str, label: &'static str) -> Input<Bytes> {
    Input::size(key, label, Bytes::gib(64), Unit::GiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::gib(8), Bytes::gib(1024))
        .hardware()
}

const fn yarn_size(key: &'static str, label: &'static str, default_mib: u64) -> Input<Bytes> {
    Input::size(key, label, Bytes::mib(default_mib), Unit::GiB)
        .engine_unit(Unit::MiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::mib(128), Bytes::gib(8))
}
