//! What the settings are called in the files that hold them.

use super::auto::Version;
use super::inputs::{DRIVER_SHARE, TOLERANCE};

pub const BUILD_PREFIX: &str = "kylin.engine.spark-conf.";
pub const SCHEDULER_CLASS: &str = "yarn.resourcemanager.scheduler.class";
pub const CAPACITY_PREFIX: &str = "yarn.scheduler.capacity.";
pub const CALCULATOR: &str = "resource-calculator";
pub const MASTER_PERCENT: &str = "maximum-am-resource-percent";
pub const USER_LIMIT: &str = "user-limit-factor";

impl Version {
    pub(super) fn sparder_prefix(self) -> &'static str {
        ["kylin.query.spark-conf.", "kylin.storage.columnar.spark-conf."][self as usize]
    }

    pub(super) fn auto_key(self) -> &'static str {
        ["kylin.spark-conf.auto.prior", "kylin.spark-conf.auto-prior"][self as usize]
    }

    /// Whether no other version has this key.
    pub(super) fn alone_reads(self, key: &str) -> bool {
        let only_five = [Self::Five.auto_key(), DRIVER_SHARE.spec.key, TOLERANCE.spec.key];
        key.starts_with(self.sparder_prefix()) || self == Self::Five && only_five.contains(&key)
    }

    pub(super) fn ignores(self, key: &str) -> bool {
        Self::ALL.iter().any(|&other| other != self && other.alone_reads(key))
    }
}
