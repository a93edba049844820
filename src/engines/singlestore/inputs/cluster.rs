//! The nodes, and what has been observed on them.

use crate::engines::singlestore::rules::placement::Fanout;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, NOT_GIVEN};

pub const MOST_NODES: i64 = 10_000;

pub static AGGREGATORS: Input<u64> = Input::count("aggregators", "Aggregators", 2)
    .range(1, MOST_NODES)
    .slider(1, 32)
    .help("Nodes that take clients' queries, the master included.")
    .measure("Count the online rows of `SHOW AGGREGATORS`.")
    .hardware();
pub static LEAVES: Input<u64> = Input::count("leaves", "Leaves", 4)
    .range(1, MOST_NODES)
    .slider(1, 256)
    .help("Nodes that hold the data.")
    .measure("Count the online rows of `SHOW LEAVES`.")
    .hardware();
pub static HOST_MEMORY: Input<Option<Bytes>> =
    Input::size("host_memory", "RAM of a leaf's host", Bytes::gib(64), Unit::GiB)
        .at_least(Bytes::mib(64))
        .slider(Bytes::gib(4), Bytes::gib(2048))
        .help("Or the pod's limit. It decides the default `maximum_memory`.")
        .measure("`free -g` on a leaf's host.")
        .hardware()
        .optional(NOT_GIVEN);
pub static CORES: Input<Option<u64>> = Input::count("cores", "Cores of a leaf", 16)
    .range(1, 4096)
    .slider(1, 128)
    .help("On Kubernetes, the lower of the host's cores and the pod's limit.")
    .hardware()
    .optional(NOT_GIVEN);
pub static LEAVES_PER_HOST: Input<u64> = Input::count("leaves_per_host", "Leaves on a host", 1)
    .range(1, 64)
    .slider(1, 8)
    .help("Leaves that share one host's RAM, such as one for each NUMA node.")
    .hardware();
pub static AGGREGATORS_PER_HOST: Input<u64> =
    Input::count("aggregators_per_host", "Aggregators on a leaf's host", 0)
        .range(0, 64)
        .slider(0, 4)
        .help("Each has a `maximum_memory` of its own, out of the same RAM.")
        .hardware();
pub static DISK: Input<Option<Bytes>> =
    Input::size("disk", "Disk of a leaf", Bytes::gib(1024), Unit::GiB)
        .at_least(Bytes::gib(1))
        .slider(Bytes::gib(32), Bytes::gib(32_768))
        .help("It holds the columnstore, snapshots of the rowstore, and logs.")
        .measure("`df -h` on a leaf's data directory.")
        .hardware()
        .optional(NOT_GIVEN);
pub static OLD_OPERATOR: Input<bool> =
    Input::switch("old_operator", "Kubernetes Operator, 7.6 to 8.1", false)
        .help("There the default `maximum_memory` is 80% of RAM, not 90%.")
        .hardware();
pub static AGGREGATOR_MEMORY: Input<Option<Bytes>> =
    Input::size("aggregator_memory", "Query memory of an aggregator", Bytes::gib(16), Unit::GiB)
        .slider(Bytes::gib(1), Bytes::gib(512))
        .help("A pool's percentage binds here too, and aggregators are often smaller than leaves.")
        .measure("On an aggregator, `maximum_memory` less the memory in use while it is idle.")
        .hardware()
        .optional(NOT_GIVEN);

pub static PARTITIONS: Input<u64> = Input::count("partitions", "Partitions", 32)
    .range(1, 1_000_000)
    .slider(1, 2000)
    .help("Partitions of the database, over all leaves.")
    .measure("`SELECT DATABASE_NAME, NUM_PARTITIONS FROM information_schema.DISTRIBUTED_DATABASES`")
    .workload();
pub static REDUNDANCY: Input<u64> = Input::count("redundancy_level", "Copies of the data", 1)
    .range(1, 2)
    .help("2 is high availability. It doubles the memory and disk that data takes.")
    .measure("`SELECT @@redundancy_level`")
    .hardware();
pub static FANOUT: Input<Fanout> =
    Fanout::input("leaf_failover_fanout", "Failover", Fanout::Paired)
        .help("A lost leaf's work goes to its one partner, or to several leaves.")
        .hardware();

pub static MANAGED_MEMORY: Input<Option<Bytes>> =
    Input::size("managed_memory", "Leaf memory that the queues divide", Bytes::gib(32), Unit::GiB)
        .slider(Bytes::gib(1), Bytes::gib(1024))
        .help("What workload management divides; taken to be the available query memory.")
        .measure(
            "In `SHOW WORKLOAD MANAGEMENT STATUS`, the memory threshold to queue globally, times \
             the aggregators.",
        )
        .workload()
        .auto();
pub static ALLOCATED_MEMORY: Input<Option<Bytes>> =
    Input::size("allocated_memory", "Memory of an aggregator's queue", Bytes::gib(8), Unit::GiB)
        .slider(Bytes::mib(256), Bytes::gib(1024))
        .help("Taken to be half of an aggregator's share. The engine may allocate more.")
        .measure("`Allocated Memory (MB) On Leaves` in `SHOW WORKLOAD MANAGEMENT STATUS`.")
        .workload()
        .auto();
