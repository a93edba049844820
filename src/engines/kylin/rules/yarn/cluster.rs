//! Applications arriving at the scheduler, each settling before the next.

use super::limits::Limits;
use super::nodes::{Claim, Holder, NodeRun, Nodes};
use super::resource::Resource;
use super::settings::{Neighbours, Scheduler, Yarn};
use crate::bisect::most;
use crate::quantity::Bytes;

/// The default of `yarn.scheduler.fair.reservable-nodes`.
const RESERVABLE_NODES: f32 = 0.05;
/// Up to this many equal applications are followed one by one, so that each node's contents are exact.
const MOST_IN_TURN: u64 = 20;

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
    /// An earlier application still waits, and holds up the queue or has reserved what is free.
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
    reserved: Resource,
    masters: Resource,
    applications: u64,
    /// The Capacity scheduler serves a queue in order, and a request is too large for what is left.
    is_stalled: bool,
}

/// An application after rounding. A part that YARN refuses is `None`.
struct Containers {
    master: Option<Resource>,
    executor: Option<Resource>,
    executors: u64,
    holders: [Holder; 2],
}

impl<'a> Cluster<'a> {
    pub fn new(yarn: &'a Yarn, neighbours: Neighbours) -> Self {
        Self {
            yarn,
            limits: Limits::new(yarn, neighbours),
            nodes: Nodes::new(&yarn.nodes),
            used: Resource::default(),
            reserved: Resource::default(),
            masters: Resource::default(),
            applications: 0,
            is_stalled: false,
        }
    }

    pub fn nodes(&self) -> &[NodeRun] {
        &self.nodes.0
    }

    pub fn used(&self) -> Resource {
        self.used
    }

    /// The containers that waiting applications have claimed nodes for.
    pub fn reserved(&self) -> Resource {
        self.reserved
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
        self.accepted(executor).map_or(0, |container| self.grantable(container, u64::MAX).0)
    }

    /// Submits equal applications in turn, up to the first that does not start. `record` gets each
    /// grant, and the number of applications that it stands for.
    pub fn submit(
        &mut self,
        application: &Application,
        holders: [Holder; 2],
        count: u64,
        record: &mut dyn FnMut(Grant, u64),
    ) {
        let containers = Containers {
            master: self.accepted(application.master),
            executor: self.accepted(application.executor),
            executors: application.executors,
            holders,
        };
        if count > MOST_IN_TURN && self.place_together(&containers, count).is_some() {
            let executors = application.executors;
            return record(Grant { started: true, executors, obstacle: None }, count);
        }
        for _ in 0..count {
            let grant = self.submit_one(&containers);
            record(grant, 1);
            if !grant.started {
                break;
            }
        }
    }

    fn accepted(&self, request: Resource) -> Option<Resource> {
        self.yarn.accepts(request).then(|| self.yarn.container(request))
    }

    /// Grants them all at once, if they would all be granted wherever each container went.
    fn place_together(&mut self, containers: &Containers, count: u64) -> Option<()> {
        let master = containers.master?;
        let last = if containers.executors == 0 { master } else { containers.executor? };
        let each = master + last * containers.executors;
        let slots = count * (containers.executors + 1);
        let before_last = self.used + each * (count - 1);
        let masters = self.masters + master * count;
        let is_certain = !self.is_stalled
            && self.reserved == Resource::default()
            && self.nodes.room(self.yarn.counted(master.most(last)), slots) == slots
            && self.yarn.counted(masters).fits_in(self.limits.for_masters(before_last))
            && self.limits.admits(before_last, master)
            && self.limits.admits((before_last + each).less(last), last);
        is_certain.then(|| {
            let [master_holder, executor_holder] = containers.holders;
            self.nodes.fill(master_holder, self.yarn.counted(master), count);
            self.nodes.deal(executor_holder, self.yarn.counted(last), slots - count);
            self.used = before_last + each;
            self.masters = masters;
            self.applications += count;
        })
    }

    fn submit_one(&mut self, containers: &Containers) -> Grant {
        let [master_holder, executor_holder] = containers.holders;
        let started = containers.master.ok_or(Obstacle::Refused);
        let master = match started.and_then(|master| self.start(master, master_holder)) {
            Ok(master) => master,
            Err(obstacle) => return Grant { obstacle: Some(obstacle), ..Grant::default() },
        };
        let (executors, obstacle) = match (containers.executors, containers.executor) {
            (0, _) => (0, None),
            (_, None) => (0, Some(Obstacle::Refused)),
            (wanted, Some(executor)) => {
                self.allocate(executor, wanted, executor_holder, master.memory)
            }
        };
        Grant { started: true, executors, obstacle }
    }

    fn start(&mut self, master: Resource, holder: Holder) -> Result<Resource, Obstacle> {
        self.applications += 1;
        let needed = self.masters + master;
        let is_fair = self.yarn.scheduler == Scheduler::Fair;
        // Fair looks at the limit only when a node that is not reserved reports.
        let is_exempt = match is_fair {
            true => self.nodes().iter().all(NodeRun::is_reserved),
            false => self.masters.memory == Bytes::ZERO,
        };
        let limit = self.master_limit();
        if !is_exempt && !self.yarn.counted(needed).fits_in(limit) {
            return Err(Obstacle::MasterLimit { needed, limit });
        }
        let (_, obstacle) = self.allocate(master, 1, holder, Bytes::ZERO);
        // Capacity books a master when it admits the application; Fair, when the container is granted.
        if obstacle.is_none() || !is_fair {
            self.masters = needed;
        }
        obstacle.map_or(Ok(master), Err)
    }

    /// Grants as many of `wanted` containers as fit, and says what stopped the rest. The
    /// application already has `held`.
    fn allocate(
        &mut self,
        container: Resource,
        wanted: u64,
        holder: Holder,
        held: Bytes,
    ) -> (u64, Option<Obstacle>) {
        let (granted, obstacle) = self.grantable(container, wanted);
        self.used = self.used + container * granted;
        let counted = self.yarn.counted(container);
        let are_nodes_full = matches!(obstacle, Some(Obstacle::Memory | Obstacle::Vcores));
        let mut reserved = 0;
        if are_nodes_full && let Some(claim) = self.claim(container, held) {
            reserved = self.nodes.exhaust(holder, counted, claim);
        } else if granted > 0 {
            self.nodes.deal(holder, counted, granted);
        }
        self.reserved = self.reserved + container * reserved;
        // `FSAppAttempt.isValidReservation`: one ends when the queue's maximum no longer holds it.
        if self.yarn.scheduler == Scheduler::Fair && self.reserved != Resource::default() {
            let released =
                self.nodes.release(&|wanted| self.limits.lets_reserve(self.used, wanted));
            self.reserved = self.reserved.less(released);
        }
        self.is_stalled |= obstacle.is_some()
            && reserved == 0
            && self.yarn.scheduler != Scheduler::Fair
            && !self.limits.has_headroom(self.charged(), container);
        (granted, obstacle)
    }

    fn claim(&self, container: Resource, held: Bytes) -> Option<Claim> {
        if !self.limits.lets_reserve(self.charged(), container) {
            return None;
        }
        let nodes = self.yarn.node_count();
        if self.yarn.scheduler != Scheduler::Fair {
            // `RegularContainerAllocator` reserves more the longer it waits, until the queue is full.
            let least_free = self.yarn.counted(Resource::new(self.yarn.minimum, 1));
            let nodes = self.admitted(container, nodes);
            return Some(Claim { nodes, least_free, until_dealt: u64::MAX });
        }
        // `FSAppAttempt.isReservable`: for two increments or more, while under its fair share.
        let lacking = (self.limits.ceiling.memory / self.applications).saturating_sub(held);
        let claim = Claim {
            nodes: (nodes as f32 * RESERVABLE_NODES).ceil() as u64,
            least_free: Resource::default(),
            until_dealt: lacking.whole_mib().div_ceil(container.memory.whole_mib()),
        };
        (container.memory >= self.yarn.increment * 2 && claim.until_dealt > 0).then_some(claim)
    }

    /// The Capacity scheduler counts reservations against the queue and its user.
    fn charged(&self) -> Resource {
        if self.yarn.scheduler == Scheduler::Fair { self.used } else { self.used + self.reserved }
    }

    /// How many of these containers the queue's limits let through.
    fn admitted(&self, container: Resource, count: u64) -> u64 {
        let charged = self.charged();
        let admits = |count: u64| self.limits.admits(charged + container * (count - 1), container);
        if count > 1 && !admits(1) { 0 } else { most(count, admits) }
    }

    fn grantable(&self, container: Resource, wanted: u64) -> (u64, Option<Obstacle>) {
        if self.is_stalled {
            return (0, Some(Obstacle::Stalled));
        }
        let placed = self.nodes.room(self.yarn.counted(container), wanted);
        let granted = self.admitted(container, placed);
        let obstacle = if granted == wanted {
            None
        } else if granted < placed && self.charged() != self.used {
            Some(Obstacle::Stalled)
        } else if granted < placed {
            Some(Obstacle::Queue)
        } else if self.nodes.room(Resource::new(container.memory, 0), wanted) > placed {
            Some(Obstacle::Vcores)
        } else {
            Some(Obstacle::Memory)
        };
        (granted, obstacle)
    }
}
