//! The nodes and what runs on them.

use crate::choices;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{Input, NOT_GIVEN};

choices! {
    #[derive(PartialOrd)]
    pub enum Version {
        V2_15 = ("2.15", "2.15"),
        V2_16 = ("2.16", "2.16"),
        V2_17 = ("2.17", "2.17"),
        V2_18 = ("2.18", "2.18"),
    }
}

pub static NODES: Input<u64> = Input::count("nodes", "Server nodes", 1)
    .range(1, 10_000)
    .slider(1, 100)
    .help("More nodes share out tables, and the operators whose rows are spread.")
    .measure("`SELECT COUNT(*) FROM SYS.NODES WHERE NOT IS_CLIENT`")
    .hardware();
pub static HOST_MEMORY: Input<Option<Bytes>> =
    Input::size("host_memory", "RAM of a host or pod", Bytes::gib(32), Unit::GiB)
        .slider(Bytes::gib(1), Bytes::gib(1024))
        .help("The RAM that one node has to itself.")
        .measure("`free -b` on a host, or the pod's memory limit.")
        .hardware()
        .optional(NOT_GIVEN);
pub static CORES: Input<Option<u64>> = Input::count("cores", "Cores of a node", 8)
    .range(1, 4096)
    .slider(1, 128)
    .help("More queries at once than this share cores. They still finish.")
    .measure("`nproc` on a host, or the pod's CPU limit.")
    .hardware()
    .optional(NOT_GIVEN);
pub static DISK: Input<Option<Bytes>> =
    Input::size("disk", "Disk of a node", Bytes::gib(500), Unit::GiB)
        .slider(Bytes::gib(10), Bytes::gib(16_384))
        .help("For persistent data and the write-ahead log together.")
        .measure("`df -h $IGNITE_HOME/work`")
        .hardware()
        .optional(NOT_GIVEN);
pub static OS_RESERVE: Input<Option<Bytes>> =
    Input::size("os_reserve", "Left for the system", Bytes::gib(4), Unit::GiB)
        .slider(Bytes::mib(256), Bytes::gib(64))
        .help(
            "For the operating system, its page cache and the JVM's own memory. Auto is what \
             Ignite checks for: 20% of the RAM, and at least 4 GiB.",
        )
        .workload()
        .auto();
pub static VERSION: Input<Version> = Version::input("version", "Ignite version", Version::V2_18)
    .help("The quotas came in 2.15, and cover `getAll()` from 2.17.")
    .hardware();
pub static JAVA: Input<u64> = Input::count("java", "Java version", 17)
    .range(8, 99)
    .slider(8, 25)
    .help("From Java 15, a quota breaks some two-phase aggregates.")
    .hardware();
