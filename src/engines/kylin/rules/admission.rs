//! Kylin's own checks before it submits a build (`ResourceUtils`).

use super::spark::{Jvm, SparkApp};
use super::yarn::Resource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Submits,
    /// Kylin sleeps and looks again until enough is free.
    Waits,
    /// Even an empty queue fails the check. Kylin 4 submits anyway; Kylin 5 fails the job.
    QueueTooSmall,
}

/// What must be free: the driver, in client mode too, and half of the executors, or all of a single one.
pub fn threshold(build: &SparkApp) -> Resource {
    let driver = Resource::new(
        build.driver.heap + build.conf.driver.given_overhead().unwrap_or(0),
        build.driver.cores,
    );
    let all = build.executor.resource() * build.executors;
    driver
        + if build.executors == 1 {
            all
        } else {
            Resource::new(all.mib.div_ceil(2), all.vcores.div_ceil(2))
        }
}

pub fn admission(build: &SparkApp, free: Resource, queue: Resource) -> Admission {
    match threshold(build) {
        needed if !needed.fits_in(queue) => Admission::QueueTooSmall,
        needed if !needed.fits_in(free) => Admission::Waits,
        _ => Admission::Submits,
    }
}

/// Kylin 5 scales an executor down to `usable_mib` if it is within the tolerance, and else fails the job.
pub fn shrink_to_fit(executor: Jvm, usable_mib: f64, tolerance: f64) -> Option<Jvm> {
    let asked = executor.memory() as f64;
    if asked <= usable_mib {
        return Some(executor);
    }
    let scale = |mib: u64| (mib as f64 * (usable_mib / asked)) as u64;
    (usable_mib * tolerance > asked).then(|| Jvm {
        heap: scale(executor.heap),
        overhead: scale(executor.overhead),
        ..executor
    })
}
