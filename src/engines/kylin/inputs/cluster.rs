//! The machines, YARN and the queue.

use std::rc::Rc;

use crate::engines::kylin::rules::yarn::{NodeGroup, Queue, Resource, Scheduler, Yarn};
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Group, Input, Item, NOT_GIVEN};
use crate::text::Text;
use crate::{members, text};

pub static NODES: Input<u64> = Input::count("nodes", "Nodes", 1)
    .range(1, 10_000)
    .slider(1, 200)
    .help("Machines that run a NodeManager.")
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
pub static GROUP_MEMORY: Input<Bytes> =
    ram("memory", "YARN memory per node").help("What each of these nodes offers YARN.");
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
        .help("A larger request is refused.");
pub static MAXIMUM_VCORES: Input<u64> =
    Input::count("yarn.scheduler.maximum-allocation-vcores", "Most vcores in a container", 4)
        .range(1, 4096)
        .slider(1, 128)
        .help("A request for more is refused, under every scheduler.");
pub static MASTER_SHARE: Input<Option<f64>> =
    Input::fraction("max_am_share", "Share for application masters", 0.1)
        .help("Capacity's `maximum-am-resource-percent` (10%) or Fair's `maxAMShare` (50%).")
        .auto();

pub static QUEUE: Input<Rc<str>> =
    Input::text("build.spark.yarn.queue", "Queue", "default", queue_name).help(
        "Picks the queue in a pasted scheduler file. Sparder is taken to run in the same one.",
    );
pub static QUEUE_SHARE: Input<f64> = Input::fraction("queue_share", "Guaranteed share", 1.0)
    .help("What Kylin's queue keeps when the others are busy. The verdict rests on it.")
    .measure(
        "Absolute Configured Capacity, or Steady Fair Share, on the ResourceManager's scheduler \
         page",
    )
    .hardware();
pub static QUEUE_MAX_SHARE: Input<f64> = Input::fraction("queue_max_share", "Maximum share", 1.0)
    .help("How far the queue may grow when the others are idle.")
    .hardware();
pub static USER_LIMIT_FACTOR: Input<f64> =
    Input::real("user_limit_factor", "User limit factor", 1.0)
        .range(0, 1000)
        .slider(0.5, 10.0)
        .help(
            "Capacity's `user-limit-factor`: how many times the guarantee Kylin's one user may \
             take.",
        );

fn queue_name(name: &str) -> Result<(), Text> {
    let is_plain = |part: &str| {
        !part.is_empty() && part.bytes().all(|c| c.is_ascii_alphanumeric() || b"-_".contains(&c))
    };
    if name.len() <= 200 && name.split('.').all(is_plain) {
        return Ok(());
    }
    Err(text!("Enter up to 200 letters, digits, - and _, with dots between nested queues."))
}

const fn ram(key: &'static str, label: &'static str) -> Input<Bytes> {
    Input::size(key, label, Bytes::gib(64), Unit::GiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::gib(8), Bytes::gib(1024))
        .hardware()
}

const fn yarn_size(key: &'static str, label: &'static str, default_mib: u64) -> Input<Bytes> {
    Input::size(key, label, Bytes::mib(default_mib), Unit::MiB)
        .at_least(Bytes::mib(1))
        .slider(Bytes::mib(128), Bytes::gib(8))
}

pub(super) fn yarn(top: Item<'_>) -> Yarn {
    let scheduler = top.get(&SCHEDULER);
    let size = Resource::new(
        top.get(&NODE_MEMORY).map_or(8192, Bytes::whole_mib),
        top.get(&NODE_VCORES).unwrap_or(8),
    );
    let mut nodes = vec![NodeGroup { count: top.get(&NODES), size }];
    nodes.extend(top.items(&OTHER_NODES).map(|group| NodeGroup {
        count: group.get(&GROUP_NODES),
        size: Resource::new(group.get(&GROUP_MEMORY).whole_mib(), group.get(&GROUP_VCORES)),
    }));
    Yarn {
        scheduler,
        nodes,
        minimum_mib: top.get(&MINIMUM).whole_mib(),
        increment_mib: top.get(&INCREMENT).whole_mib(),
        maximum: Resource::new(top.get(&MAXIMUM).whole_mib(), top.get(&MAXIMUM_VCORES)),
        queue: Queue {
            guaranteed: top.get(&QUEUE_SHARE),
            maximum: top.get(&QUEUE_MAX_SHARE),
            user_limit_factor: top.get(&USER_LIMIT_FACTOR),
            master_share: top.get(&MASTER_SHARE).unwrap_or(scheduler.default_master_share()),
        },
    }
}
