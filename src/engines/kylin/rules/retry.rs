//! How a failed build's executors grow (`ExceptionTerminator.incMemory`). Sizes are MiB.

use super::auto::Version;
use super::spark::{Jvm, JvmConf};

#[derive(Clone, Copy, Debug)]
pub struct RetryRules {
    pub limit: u64,
    pub heap_gradient: f64,
    pub overhead_gradient: f64,
}

impl RetryRules {
    /// The executor of each retry; fewer than the limit when Kylin gives up. Kylin 5 applies `set` again each time.
    pub fn retries(&self, version: Version, first: Jvm, set: JvmConf, usable_mib: f64) -> Vec<Jvm> {
        let next = |&executor: &Jvm| {
            let grown = self.grow(version, executor, usable_mib as u64)?;
            Some(match version {
                Version::Four => grown,
                Version::Five => set.over(grown),
            })
        };
        std::iter::successors(Some(first), next).skip(1).take(self.limit as usize).collect()
    }

    fn grow(&self, version: Version, executor: Jvm, usable_mib: u64) -> Option<Jvm> {
        let cap = match version {
            Version::Four => usable_mib.checked_sub(executor.overhead)?,
            Version::Five => (usable_mib as f64 / (self.overhead_gradient + 1.0)) as u64,
        };
        let wanted = (executor.heap as f64 * self.heap_gradient).ceil() as u64;
        let overhead = |heap: u64| heap as f64 * self.overhead_gradient;
        if executor.heap == cap {
            (executor.cores > 1).then(|| Jvm { cores: executor.cores - 1, ..executor })
        } else if wanted <= cap {
            Some(Jvm { heap: wanted, overhead: overhead(wanted).ceil() as u64, ..executor })
        } else if version == Version::Five && executor.heap > cap {
            None
        } else {
            Some(Jvm { heap: cap, overhead: overhead(cap) as u64, ..executor })
        }
    }
}
