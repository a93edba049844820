//! What the nodes offer YARN, and the limits that it sets on containers and masters.

use super::trial::{Trial, full_run, set};
use crate::bisect;
use crate::engines::kylin::inputs::{
    CORES, CUBOIDS, DEPLOY_MODE, MASTER_SHARE, MAXIMUM, MAXIMUM_VCORES, NODE_MEMORY, NODE_VCORES,
    QUEUE_CONTAINER, QUEUE_CONTAINER_VCORES, SCHEDULER,
};
use crate::engines::kylin::rules::auto::Version;
use crate::engines::kylin::rules::mib;
use crate::engines::kylin::rules::run::Run;
use crate::engines::kylin::rules::setup::Setup;
use crate::engines::kylin::rules::spark::DeployMode;
use crate::engines::kylin::rules::yarn::{Neighbours, Resource, Scheduler};
use crate::quantity::Bytes;

const GIB: Bytes = Bytes::gib(1);
/// The system and its file cache keep this part of a node's RAM where the work allows.
const SYSTEM_PART: u64 = 8;
/// The share for masters moves in twentieths.
const SHARE_STEPS: u64 = 20;

impl Trial {
    /// A vcore for each core. A plan also has YARN count them, so that no two tasks share one.
    pub fn with_vcores(&self, is_planning: bool) -> Self {
        let yarn = &self.setup().yarn;
        let is_stated = self.top().get(&NODE_VCORES).is_some() && !is_planning;
        let offered = yarn.nodes[0].size.vcores;
        let cores = self.top().get(&CORES).filter(|&cores| match is_stated {
            true => cores > offered && yarn.scheduler.counts_vcores(),
            false => cores != offered || is_planning,
        });
        let mut changes = Vec::from_iter(cores.map(|cores| set(&NODE_VCORES, Some(cores))));
        if is_planning && yarn.scheduler == Scheduler::Capacity {
            changes.push(set(&SCHEDULER, Scheduler::CapacityDominant));
        }
        self.with(&changes)
    }

    /// The nodes' memory and the drivers' place, the most welcome first.
    pub fn offers(&self, is_planning: bool) -> Vec<Self> {
        let stated = self.top().get(&NODE_MEMORY).map(mib::floor).filter(|_| !is_planning);
        let modes = self.modes();
        let mut offers = Vec::new();
        if let Some(stated) = stated.filter(|&stated| self.is_sound(stated)) {
            offers.push((self, Some(stated)));
        }
        for mode in &modes {
            let safe = stated.filter(|&stated| Some(stated) <= mode.spare());
            offers.extend(mode.generous().max(safe).map(|memory| (mode, Some(memory))));
        }
        if !is_planning {
            offers.extend(modes.iter().filter_map(|mode| Some((mode, Some(mode.spare()?)))));
        }
        if stated.is_some() || self.setup().host.memory.is_none() {
            offers.extend([self].into_iter().chain(&modes).map(|mode| (mode, None)));
        }
        let mut trials: Vec<Self> = Vec::new();
        for (mode, memory) in offers.into_iter().filter(|(_, memory)| *memory != Some(Bytes::ZERO))
        {
            let trial = mode.with(memory.map(|it| set(&NODE_MEMORY, Some(it))).as_slice());
            if trials.iter().all(|earlier| earlier.scenario != trial.scenario) {
                trials.push(trial);
            }
        }
        trials
    }

    /// Client-mode drivers all run on one node, yet every node offers YARN that much less.
    fn modes(&self) -> Vec<Self> {
        let setup = self.setup();
        let drivers = setup.wanted_build().app.local_driver_heap() * setup.running_builds();
        if drivers == Bytes::ZERO {
            return vec![self.clone()];
        }
        let in_yarn = self.with(&[set(&DEPLOY_MODE, DeployMode::Cluster)]);
        let is_wasteful = setup.running_builds() > 1
            && setup.yarn.node_count() > 1
            && setup.host.own_machine.is_none()
            && setup.host.memory.is_some_and(|ram| drivers > ram / SYSTEM_PART);
        if is_wasteful { vec![in_yarn, self.clone()] } else { vec![self.clone(), in_yarn] }
    }

    /// Whether it neither overcommits a node nor leaves much of it idle. On a shared cluster the
    /// rest may be somebody else's.
    fn is_sound(&self, offered: Bytes) -> bool {
        let yarn = &self.setup().yarn;
        let is_shared = yarn.queue_size(Neighbours::Busy) != yarn.total();
        let is_used = |generous: Bytes| is_shared || offered * 4 >= generous * 3;
        self.spare().is_none_or(|spare| offered <= spare) && self.generous().is_none_or(is_used)
    }

    fn spare(&self) -> Option<Bytes> {
        let setup = self.setup();
        setup.host.spare(&setup.wanted_build().app, setup.running_builds())
    }

    /// Leaves the system an eighth of the node, and room for the largest automatic drivers while the
    /// cuboids are not given.
    fn generous(&self) -> Option<Bytes> {
        let setup = self.setup();
        let mut host = setup.host;
        host.system = host.system.max(host.memory? / SYSTEM_PART);
        let mut build = setup.wanted_build().app;
        if !self.top().is_set(&CUBOIDS) && setup.build.driver.heap.is_none() {
            build.driver.heap = setup.auto.driver_maximum;
        }
        host.spare(&build, setup.running_builds())
    }

    /// Raises each limit on a container that would refuse a request, or `all` of them, to a node.
    pub fn with_container_limits(&self, all: bool) -> Self {
        let yarn = &self.setup().yarn;
        let node = yarn.largest_node();
        let request = largest_request(self.setup());
        let (cluster, queue) = (yarn.maximum, yarn.queue.largest_container);
        let is_low = |limit: Bytes| limit < request.memory && limit < node.memory;
        let are_few = |limit: u64| limit < request.vcores && limit < node.vcores;
        let round = Bytes(MAXIMUM.spec.round_up(request.memory.as_f64()) as u128);
        let changes = [
            (all || is_low(cluster.memory)).then(|| set(&MAXIMUM, node.memory.max(yarn.minimum))),
            (all || are_few(cluster.vcores)).then(|| set(&MAXIMUM_VCORES, node.vcores)),
            is_low(queue.memory).then(|| set(&QUEUE_CONTAINER, Some(round.min(node.memory)))),
            are_few(queue.vcores).then(|| set(&QUEUE_CONTAINER_VCORES, Some(request.vcores))),
        ];
        self.with(&Vec::from_iter(changes.into_iter().flatten()))
    }

    /// With no limit on masters, if advice may lift it, so that only the nodes decide.
    pub fn unhindered(&self) -> Setup {
        let mut setup = self.setup().clone();
        if self.is_open(&MASTER_SHARE) {
            setup.yarn.queue.master_share = 1.0;
        }
        setup
    }

    /// The share as it is if that starts all masters, or else the least round one that does.
    pub fn with_master_share(&self) -> Option<Self> {
        if full_run(self.setup()).is_some() {
            return Some(self.clone());
        }
        let share = |steps: u64| steps as f64 / SHARE_STEPS as f64;
        let least = Run::new(self.setup(), Neighbours::Busy).master_share();
        let mut setup = self.setup().clone();
        let steps = bisect::least((least / share(1)).round() as u64, SHARE_STEPS, |steps| {
            setup.yarn.queue.master_share = share(steps);
            full_run(&setup).is_some()
        })?;
        self.with_all(&[set(&MASTER_SHARE, Some(share(steps)))])
    }

    /// Retries grow to the largest container, so that is lowered until they all get executors.
    pub fn with_room_for_retries(&self) -> Self {
        let largest = self.setup().yarn.maximum.memory;
        let request = largest_request(self.setup()).memory;
        let sizes = [8, 6, 4, 3].map(|eighths| (largest * eighths / 8).down_to_multiple(GIB));
        let sizes = sizes.into_iter().chain([request.up_to_multiple(GIB)]);
        let mut setup = self.setup().clone();
        let is_fed = |&size: &Bytes| {
            setup.yarn.maximum.memory = size;
            let is_served = |run: Run<'_>| run.retries().iter().all(|&(_, granted)| granted > 0);
            full_run(&setup).is_some_and(is_served)
        };
        let size = sizes.filter(|size| (request..=largest).contains(size)).find(is_fed);
        self.with(size.map(|size| set(&MAXIMUM, size)).as_slice())
    }
}

/// Kylin 5 uses only a share of the largest container.
fn largest_request(setup: &Setup) -> Resource {
    let mut build = setup.wanted_build().app.largest_request();
    if setup.version == Version::Five {
        build.memory = mib::times_rounded_up(build.memory, 1.0 / setup.usable_share.max(0.01));
    }
    let sparder = setup.sparder_app().largest_request();
    (build * setup.builds.min(1)).most(sparder * setup.query_servers.min(1))
}
