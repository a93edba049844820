//! What the settings are called in the files that hold them.

use super::kylin::{DRIVER_SHARE, TOLERANCE};
use crate::engines::kylin::rules::auto::Version;

/// Marks an export, so that it is not read back as a whole file.
pub const CHANGES_ONLY: &str = "Changes to merge, not a whole file";
pub const BUILD_PREFIX: &str = "kylin.engine.spark-conf.";
pub const SCHEDULER_CLASS: &str = "yarn.resourcemanager.scheduler.class";
pub const CAPACITY_PREFIX: &str = "yarn.scheduler.capacity.";
pub const CALCULATOR: &str = "resource-calculator";
pub const MASTER_PERCENT: &str = "maximum-am-resource-percent";
pub const CONTAINER_MEMORY: &str = "maximum-allocation-mb";
pub const CONTAINER_VCORES: &str = "maximum-allocation-vcores";
pub const USER_LIMIT: &str = "user-limit-factor";

impl Version {
    pub(crate) fn sparder_prefix(self) -> &'static str {
        match self {
            Self::Four => "kylin.query.spark-conf.",
            Self::Five => "kylin.storage.columnar.spark-conf.",
        }
    }

    pub(crate) fn auto_key(self) -> &'static str {
        match self {
            Self::Four => "kylin.spark-conf.auto.prior",
            Self::Five => "kylin.spark-conf.auto-prior",
        }
    }

    /// Whether no other version has this key.
    pub(crate) fn alone_reads(self, key: &str) -> bool {
        let only_five = [Self::Five.auto_key(), DRIVER_SHARE.spec.key, TOLERANCE.spec.key];
        key.starts_with(self.sparder_prefix()) || self == Self::Five && only_five.contains(&key)
    }

    pub(crate) fn ignores(self, key: &str) -> bool {
        Self::ALL.iter().any(|&other| other != self && other.alone_reads(key))
    }
}
