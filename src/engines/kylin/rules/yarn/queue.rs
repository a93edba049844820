//! The limits of Kylin's queue: its share of the cluster, one user's share of that, and its application masters.

use super::{Resource, Scheduler, Yarn};

/// Shares are fractions of the cluster.
#[derive(Clone, Copy, Debug)]
pub struct Queue {
    pub guaranteed: f64,
    pub maximum: f64,
    /// How many times the guarantee one user may take under the Capacity scheduler.
    pub user_limit_factor: f64,
    /// The share that application masters may hold.
    pub master_share: f64,
}

/// What the other queues are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbours {
    /// They use all that is theirs, so Kylin's queue stops at its guarantee.
    Busy,
    Idle,
}

/// The queue's limits in MiB and vcores.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits<'a> {
    yarn: &'a Yarn,
    total: Resource,
    guaranteed: Resource,
    pub ceiling: Resource,
}

impl Yarn {
    /// The most that Kylin's queue can hold.
    pub fn queue_size(&self, neighbours: Neighbours) -> Resource {
        let Queue { guaranteed, maximum, .. } = self.queue;
        self.share(if neighbours == Neighbours::Busy { guaranteed.min(maximum) } else { maximum })
    }

    /// Both schedulers read a percentage; Capacity divides it by 100 in single precision.
    fn share(&self, fraction: f64) -> Resource {
        let percent = (fraction * 1e12).round() / 1e10;
        let share = match self.scheduler {
            Scheduler::Fair => percent / 100.0,
            _ => f64::from(percent as f32 / 100.0),
        };
        self.total().map(|amount| amount * share)
    }
}

impl<'a> Limits<'a> {
    pub fn new(yarn: &'a Yarn, neighbours: Neighbours) -> Self {
        Self {
            yarn,
            total: yarn.total(),
            guaranteed: yarn.share(yarn.queue.guaranteed),
            ceiling: yarn.queue_size(neighbours),
        }
    }

    /// Whether a queue that holds `used` may take one more container.
    pub fn admits(&self, used: Resource, container: Resource) -> bool {
        let fits = self.yarn.counted(used + container).fits_in(self.ceiling);
        if self.yarn.scheduler == Scheduler::Fair {
            return fits;
        }
        // `canAssignToUser` looks only at what is held, so a user passes the limit by one container.
        fits && self.has_headroom(used, container)
            && self.weigh(used) <= self.weigh(self.user_limit())
    }

    /// The Capacity scheduler's `canAssignToThisQueue` and `checkHeadroom`.
    pub fn has_headroom(&self, used: Resource, container: Resource) -> bool {
        let limit = self.rounded_ceiling();
        self.weigh(used) < self.weigh(limit)
            && self.weigh(container) <= self.weigh(limit.less(used))
    }

    /// `LeafQueue.activateApplications` and `FSLeafQueue.computeMaxAMResource`.
    pub fn for_masters(&self, used: Resource) -> Resource {
        let share = self.yarn.queue.master_share as f32;
        if self.yarn.scheduler == Scheduler::Fair {
            let vcores = self.total.less(used).vcores.min(self.ceiling.vcores);
            return Resource { vcores, ..self.ceiling }
                .map(|amount| (amount * f64::from(share)).ceil());
        }
        let limit = self.rounded_ceiling();
        let usable =
            if self.yarn.counted(self.guaranteed).fits_in(limit) { limit } else { self.guaranteed };
        let queue = self.scale_up(usable, share);
        let user = self.scale_up(self.guaranteed, share * self.yarn.queue.user_limit_factor as f32);
        queue.least(user)
    }

    fn rounded_ceiling(&self) -> Resource {
        Resource {
            mib: self.ceiling.mib - self.ceiling.mib % self.yarn.minimum_mib,
            ..self.ceiling
        }
    }

    /// `UsersManager.computeUserLimit` for a queue with one user.
    fn user_limit(&self) -> Resource {
        let smallest = Resource::new(self.yarn.minimum_mib, 1);
        let base = if self.weigh(self.guaranteed) >= self.weigh(smallest) {
            self.guaranteed
        } else {
            smallest
        };
        let factor = f64::from(self.yarn.queue.user_limit_factor as f32);
        self.round_up(base.map(|amount| amount * factor))
    }

    /// `ResourceCalculator.multiplyAndNormalizeUp`.
    fn scale_up(&self, resource: Resource, by: f32) -> Resource {
        self.round_up(resource.map(|amount| match self.yarn.scheduler {
            Scheduler::Capacity => amount * f64::from(by) + 0.5,
            _ => f64::from((amount * f64::from(by)) as f32).ceil(),
        }))
    }

    fn round_up(&self, resource: Resource) -> Resource {
        Resource { mib: resource.mib.next_multiple_of(self.yarn.minimum_mib), ..resource }
    }

    /// `ResourceCalculator.compare`: the larger share of the cluster first, then the smaller.
    fn weigh(&self, resource: Resource) -> (f64, f64) {
        let memory = resource.mib as f64 / self.total.mib as f64;
        let vcores = self.yarn.counted(resource).vcores as f64 / self.total.vcores as f64;
        (memory.max(vcores), memory.min(vcores))
    }
}
