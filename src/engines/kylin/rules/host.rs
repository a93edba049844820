//! The machines, and what runs on them outside YARN. Sizes are MiB.

use super::spark::SparkApp;

#[derive(Clone, Copy, Debug)]
pub struct Host {
    pub memory: Option<u64>,
    pub cores: u64,
    /// The cores of all nodes together.
    pub cluster_cores: u64,
    /// The operating system and Hadoop's daemons.
    pub system: u64,
    pub server_heap: u64,
    /// The RAM of Kylin's own machine; `None` when Kylin shares the first node.
    pub own_machine: Option<u64>,
    /// The share of free memory that Kylin 5 lets client-mode drivers take.
    pub driver_share: f64,
}

impl Host {
    /// The Kylin server and the drivers beside it.
    pub fn kylin(&self, build: &SparkApp, builds: u64) -> u64 {
        self.server_heap + builds * build.local_driver_heap()
    }

    /// What the first node holds that YARN does not know of.
    pub fn outside_yarn(&self, build: &SparkApp, builds: u64) -> u64 {
        self.system + if self.own_machine.is_none() { self.kylin(build, builds) } else { 0 }
    }

    /// The most that a node can safely offer YARN, if its RAM is known.
    pub fn spare(&self, build: &SparkApp, builds: u64) -> Option<u64> {
        Some(self.memory?.saturating_sub(self.outside_yarn(build, builds)))
    }

    /// How many drivers Kylin 5 starts at once (`NDefaultScheduler`), if that is limited and known.
    pub fn drivers_admitted(&self, build: &SparkApp) -> Option<u64> {
        let free = self.own_machine.or(self.memory)?.saturating_sub(self.system + self.server_heap);
        ((free as f64 * self.driver_share) as u64).checked_div(build.local_driver_heap())
    }
}
