//! The limits of Kylin's queue: its share of the cluster, one user's share of that, and its application masters.

use super::resource::Resource;
use super::settings::{Neighbours, Scheduler, Yarn};
use crate::engines::kylin::rules::mib;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits<'a> {
    yarn: &'a Yarn,
    total: Resource,
    pub ceiling: Resource,
    /// The rest are the Capacity scheduler's.
    rounded_ceiling: Resource,
    for_user: Resource,
    for_masters: Resource,
}

impl<'a> Limits<'a> {
    pub fn new(yarn: &'a Yarn, neighbours: Neighbours) -> Self {
        let ceiling = yarn.queue_size(neighbours);
        let memory = ceiling.memory.down_to_multiple(yarn.minimum);
        let mut limits = Self {
            yarn,
            total: yarn.total(),
            ceiling,
            rounded_ceiling: Resource { memory, ..ceiling },
            for_user: ceiling,
            for_masters: ceiling,
        };
        let guarantee = yarn.guarantee();
        limits.for_user = limits.user_limit(guarantee);
        limits.for_masters = limits.capacity_master_limit(guarantee);
        limits
    }

    /// Whether a queue that holds `used` may take one more container.
    pub fn admits(&self, used: Resource, container: Resource) -> bool {
        let fits = self.yarn.counted(used + container).fits_in(self.ceiling);
        if self.yarn.scheduler == Scheduler::Fair {
            return fits;
        }
        // `canAssignToUser` looks only at what is held, so a user passes the limit by one container.
        fits && self.has_headroom(used, container) && self.weigh(used) <= self.weigh(self.for_user)
    }

    /// Fair keeps a reservation within the queue's maximum, which the cluster's size is not.
    pub fn lets_reserve(&self, used: Resource, container: Resource) -> bool {
        if self.yarn.scheduler != Scheduler::Fair {
            return self.admits(used, container);
        }
        let queue = &self.yarn.queue;
        let is_capped = queue.maximum.is_some() || self.ceiling != self.total;
        (used + container).fits_in(if is_capped { self.ceiling } else { queue.maximum_amount })
    }

    /// The Capacity scheduler's `canAssignToThisQueue` and `checkHeadroom`.
    pub fn has_headroom(&self, used: Resource, container: Resource) -> bool {
        let limit = self.rounded_ceiling;
        self.weigh(used) < self.weigh(limit)
            && self.weigh(container) <= self.weigh(limit.less(used))
    }

    /// `FSLeafQueue.computeMaxAMResource` counts only the vcores that are free at that moment.
    pub fn for_masters(&self, used: Resource) -> Resource {
        if self.yarn.scheduler != Scheduler::Fair {
            return self.for_masters;
        }
        let share = f64::from(self.yarn.queue.master_share as f32);
        let vcores = self.total.less(used).vcores.min(self.ceiling.vcores);
        Resource { vcores, ..self.ceiling }.map(|amount| (amount * share).ceil())
    }

    /// `LeafQueue.activateApplications`.
    fn capacity_master_limit(&self, guarantee: Resource) -> Resource {
        let share = self.yarn.queue.master_share as f32;
        let limit = self.rounded_ceiling;
        let usable = if self.yarn.counted(guarantee).fits_in(limit) { limit } else { guarantee };
        let queue = self.scale_up(usable, share);
        let user = self.scale_up(guarantee, share * self.yarn.queue.user_limit_factor as f32);
        queue.least(user)
    }

    /// `UsersManager.computeUserLimit` for a queue with one user.
    fn user_limit(&self, guarantee: Resource) -> Resource {
        let smallest = Resource::new(self.yarn.minimum, 1);
        let base = if self.weigh(guarantee) >= self.weigh(smallest) { guarantee } else { smallest };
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
        Resource { memory: resource.memory.up_to_multiple(self.yarn.minimum), ..resource }
    }

    /// `ResourceCalculator.compare`: the larger share of the cluster first, then the smaller.
    fn weigh(&self, resource: Resource) -> (f64, f64) {
        let memory = mib::count(resource.memory) / mib::count(self.total.memory);
        let vcores = self.yarn.counted(resource).vcores as f64 / self.total.vcores as f64;
        (memory.max(vcores), memory.min(vcores))
    }
}
