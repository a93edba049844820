//! How a failed build's executors grow (`ExceptionTerminator.incMemory`).

use super::auto::Version;
use super::mib;
use super::spark::{Jvm, JvmConf};
use crate::quantity::Bytes;

#[derive(Clone, Copy, Debug)]
pub struct RetryRules {
    pub limit: u64,
    pub heap_gradient: f64,
    pub overhead_gradient: f64,
}

impl RetryRules {
    /// The executor of each retry; fewer than the limit when Kylin gives up. Kylin 5 applies `set` again each time.
    pub fn retries(&self, version: Version, first: Jvm, set: JvmConf, usable: Bytes) -> Vec<Jvm> {
        let next = |&executor: &Jvm| {
            let grown = self.grow(version, executor, usable)?;
            Some(match version {
                Version::Four => grown,
                Version::Five => set.over(grown),
            })
        };
        std::iter::successors(Some(first), next).skip(1).take(self.limit as usize).collect()
    }

    fn grow(&self, version: Version, executor: Jvm, usable: Bytes) -> Option<Jvm> {
        let cap = match version {
            Version::Four if executor.overhead > usable => return None,
            Version::Four => usable.saturating_sub(executor.overhead),
            Version::Five => mib::size(mib::count(usable) / (self.overhead_gradient + 1.0)),
        };
        let heap = mib::times_rounded_up(executor.heap, self.heap_gradient);
        if executor.heap == cap {
            (executor.cores > 1).then(|| Jvm { cores: executor.cores - 1, ..executor })
        } else if heap <= cap {
            let overhead = mib::times_rounded_up(heap, self.overhead_gradient);
            Some(Jvm { heap, overhead, ..executor })
        } else if version == Version::Five && executor.heap > cap {
            None
        } else {
            Some(Jvm { heap: cap, overhead: mib::times(cap, self.overhead_gradient), ..executor })
        }
    }
}
