//! What the settings are called in the files that hold them.

use super::auto::Version;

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
}
