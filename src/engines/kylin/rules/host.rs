//! The machines, and what runs on them outside YARN.

use super::mib;
use super::spark::SparkApp;
use crate::quantity::Bytes;

#[derive(Clone, Copy, Debug)]
pub struct Host {
    pub memory: Option<Bytes>,
    pub cores: u64,
    /// The operating system and Hadoop's daemons.
    pub system: Bytes,
    pub server_heap: Bytes,
    /// The RAM of Kylin's own machine; `None` when Kylin shares the first node.
    pub own_machine: Option<Bytes>,
    /// The share of free memory that Kylin 5 lets client-mode drivers take.
    pub driver_share: f64,
}

impl Host {
    /// The Kylin server and the drivers beside it.
    pub fn kylin(&self, build: &SparkApp, builds: u64) -> Bytes {
        self.server_heap + build.local_driver_heap() * builds
    }

    /// What the first node holds that YARN does not know of.
    pub fn outside_yarn(&self, build: &SparkApp, builds: u64) -> Bytes {
        match self.own_machine {
            Some(_) => self.system,
            None => self.system + self.kylin(build, builds),
        }
    }

    /// The most that a node can safely offer YARN, in whole GiB, if its RAM is known.
    pub fn spare(&self, build: &SparkApp, builds: u64) -> Option<Bytes> {
        let spare = self.memory?.saturating_sub(self.outside_yarn(build, builds));
        Some(spare.down_to_multiple(Bytes::gib(1)))
    }

    /// What Kylin 5 shares out among client-mode drivers (`NDefaultScheduler`), if that is known.
    pub fn for_drivers(&self) -> Option<Bytes> {
        let free = self.own_machine.or(self.memory)?.saturating_sub(self.system + self.server_heap);
        Some(mib::times(free, self.driver_share))
    }
}
