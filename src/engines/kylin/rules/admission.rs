//! Kylin's own checks before it submits a build (`ResourceUtils`). They read the executor's settings
//! without defaults, and Kylin passes over the error when one is not there.

use super::mib;
use super::spark::{Jvm, JvmConf, SparkApp};
use super::yarn::Resource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Submits,
    /// The automatic rules are off and a setting is missing, so Kylin submits without looking.
    Unchecked,
    /// Kylin sleeps and looks again until enough is free.
    Waits,
    /// Even an empty queue fails the check. Kylin 4 submits anyway; Kylin 5 fails the job.
    QueueTooSmall,
}

/// What must be free: the driver, in client mode too, and half of the executors, or all of a single one.
pub fn threshold(build: &SparkApp) -> Resource {
    let overhead = build.conf.driver.given_overhead().unwrap_or_default();
    let driver = Resource::new(build.driver.heap + overhead, build.driver.cores);
    let all = build.executor.resource() * build.executors;
    let half = Resource::new(mib::times_rounded_up(all.memory, 0.5), all.vcores.div_ceil(2));
    driver + if build.executors == 1 { all } else { half }
}

pub fn admission(build: &SparkApp, free: Resource, queue: Resource) -> Admission {
    let conf = build.conf;
    if !is_sized(conf.executor) || conf.executor.cores.is_none() || conf.executors.is_none() {
        return Admission::Unchecked;
    }
    match threshold(build) {
        needed if !needed.fits_in(queue) => Admission::QueueTooSmall,
        needed if !needed.fits_in(free) => Admission::Waits,
        _ => Admission::Submits,
    }
}

/// Kylin 5 scales an executor down to `usable_mib` if it is within the tolerance, and else fails the job.
pub fn shrink_to_fit(build: &SparkApp, usable_mib: f64, tolerance: f64) -> Option<Jvm> {
    let executor = build.executor;
    let asked = mib::count(executor.memory());
    if asked <= usable_mib || !is_sized(build.conf.executor) {
        return Some(executor);
    }
    let scale = |size| mib::times(size, usable_mib / asked);
    (usable_mib * tolerance > asked).then(|| Jvm {
        heap: scale(executor.heap),
        overhead: scale(executor.overhead),
        ..executor
    })
}

fn is_sized(executor: JvmConf) -> bool {
    executor.heap.is_some() && executor.given_overhead().is_some()
}
