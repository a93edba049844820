//! Applications arriving at the scheduler, each settling before the next.

use super::nodes::{Holder, NodeRun, Nodes};
use super::queue::{Limits, Neighbours};
use super::{Resource, Scheduler, Yarn};
use crate::bisect::most;

/// What a Spark application asks for, before rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Application {
    pub master: Resource,
    pub executor: Resource,
    pub executors: u64,
}

/// Why an application has less than it asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A request is above the largest container.
    Refused,
    /// The application masters would need this much, which is above their limit.
    MasterLimit {
        needed: Resource,
        limit: Resource,
    },
    /// The Capacity scheduler serves a queue in order, and an earlier request is too large for what is left.
    Stalled,
    Queue,
    Memory,
    Vcores,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grant {
    pub started: bool,
    pub executors: u64,
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Debug)]
pub struct Cluster<'a> {
    yarn: &'a Yarn,
    limits: Limits<'a>,
    nodes: Nodes,
    used: Resource,
    masters: Resource,
    is_stalled: bool,
}

impl<'a> Cluster<'a> {
    pub fn new(yarn: &'a Yarn, neighbours: Neighbours) -> Self {
        let nothing = Resource::default();
        Self {
            yarn,
            limits: Limits::new(yarn, neighbours),
            nodes: Nodes::new(&yarn.nodes),
            used: nothing,
            masters: nothing,
            is_stalled: false,
        }
    }

    pub fn nodes(&self) -> &[NodeRun] {
        &self.nodes.0
    }

    pub fn used(&self) -> Resource {
        self.used
    }

    /// What the queue has left, wherever it lies.
    pub fn free(&self) -> Resource {
        self.limits.ceiling.less(self.used)
    }

    pub fn master_limit(&self) -> Resource {
        self.limits.for_masters(self.used)
    }

    /// How many more such executors YARN would grant.
    pub fn room(&self, executor: Resource) -> u64 {
        if self.yarn.accepts(executor) {
            self.grantable(self.yarn.container(executor), u64::MAX).0
        } else {
            0
        }
    }

    /// Starts the application's master, if it can start.
    fn start(&mut self, request: Resource, holder: Holder) -> Result<(), Obstacle> {
        if !self.yarn.accepts(request) {
            return Err(Obstacle::Refused);
        }
        let container = self.yarn.container(request);
        let needed = self.masters + container;
        let exempt = self.masters.mib == 0 && self.yarn.scheduler != Scheduler::Fair;
        let limit = self.master_limit();
        if !exempt && !self.yarn.counted(needed).fits_in(limit) {
            return Err(Obstacle::MasterLimit { needed, limit });
        }
        let obstacle = self.allocate(request, 1, holder).1;
        // Capacity books a master when it admits the application; Fair, when the container is granted.
        if obstacle.is_none() || self.yarn.scheduler != Scheduler::Fair {
            self.masters = needed;
        }
        obstacle.map_or(Ok(()), Err)
    }

    /// Grants as many of `wanted` containers as fit, and says what stopped the rest.
    fn allocate(
        &mut self,
        request: Resource,
        wanted: u64,
        holder: Holder,
    ) -> (u64, Option<Obstacle>) {
        if wanted > 0 && !self.yarn.accepts(request) {
            return (0, Some(Obstacle::Refused));
        }
        let container = self.yarn.container(request);
        let (granted, obstacle) = self.grantable(container, wanted);
        if granted > 0 {
            self.nodes.place(holder, self.yarn.counted(container), granted);
            self.used = self.used + container * granted;
        }
        self.is_stalled |= obstacle.is_some()
            && self.yarn.scheduler != Scheduler::Fair
            && !self.limits.has_headroom(self.used, container);
        (granted, obstacle)
    }

    pub fn submit(&mut self, application: &Application, [master, executor]: [Holder; 2]) -> Grant {
        if let Err(obstacle) = self.start(application.master, master) {
            return Grant { obstacle: Some(obstacle), ..Grant::default() };
        }
        let (executors, obstacle) =
            self.allocate(application.executor, application.executors, executor);
        Grant { started: true, executors, obstacle }
    }

    fn grantable(&self, container: Resource, wanted: u64) -> (u64, Option<Obstacle>) {
        if self.is_stalled && wanted > 0 {
            return (0, Some(Obstacle::Stalled));
        }
        let placed = self.nodes.room(self.yarn.counted(container)).min(wanted);
        let granted = most(placed, |count| {
            self.limits.admits(self.used + container * (count - 1), container)
        });
        let obstacle = if granted == wanted {
            None
        } else if granted < placed {
            Some(Obstacle::Queue)
        } else if self.nodes.room(Resource::new(container.mib, 0)) > placed {
            Some(Obstacle::Vcores)
        } else {
            Some(Obstacle::Memory)
        };
        (granted, obstacle)
    }
}
