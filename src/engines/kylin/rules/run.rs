//! What happens when the Sparders start, and then all builds together.

use super::admission::{Admission, admission};
use super::setup::{Build, Setup};
use super::spark::{Jvm, SparkApp};
use super::yarn::{Application, Cluster, Grant, Holder, Neighbours, Obstacle, Resource, Scheduler};
use crate::quantity::Bytes;

const SPARDER: [Holder; 2] = [Holder::SparderMaster, Holder::SparderExecutor];
const BUILD: [Holder; 2] = [Holder::BuildMaster, Holder::BuildExecutor];
/// What Kylin takes for "no limit" when it reads the Capacity scheduler.
pub const UNLIMITED: Resource = Resource::new(Bytes::mib(i32::MAX as u64), i32::MAX as u64);

/// What several equal applications were granted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub applications: u64,
    pub started: u64,
    pub executors: u64,
    pub first: Grant,
    /// What stopped the first one that has less than it asked for.
    pub obstacle: Option<Obstacle>,
    /// What stopped the first one that did not start.
    pub blocked: Option<Obstacle>,
}

pub struct Run<'a> {
    pub setup: &'a Setup,
    pub sparder: SparkApp,
    pub sparders: Tally,
    pub build: Build,
    pub builds: Tally,
    /// What Kylin finds free before it submits a build.
    pub free: Resource,
    pub admission: Admission,
    pub before_builds: Cluster<'a>,
    pub cluster: Cluster<'a>,
}

impl<'a> Run<'a> {
    pub fn new(setup: &'a Setup, neighbours: Neighbours) -> Self {
        let mut cluster = Cluster::new(&setup.yarn, neighbours);
        let sparder = setup.sparder_app();
        let sparders = submit(setup, &mut cluster, &sparder, setup.query_servers, SPARDER);
        let before_builds = cluster.clone();
        let free = as_kylin_sees(setup, &cluster, cluster.free());
        let free = Resource::new(
            setup.seen_free_memory.unwrap_or(free.memory),
            setup.seen_free_vcores.unwrap_or(free.vcores),
        );
        let build = setup.build_app(free);
        let queue = as_kylin_sees(setup, &cluster, setup.yarn.queue_size(Neighbours::Idle));
        let builds = submit(setup, &mut cluster, &build.app, setup.running_builds(), BUILD);
        let admission = admission(&build.app, free, queue);
        Self { setup, sparder, sparders, build, builds, free, admission, before_builds, cluster }
    }

    pub fn container(&self, request: Resource) -> Bytes {
        self.setup.yarn.container(request).memory
    }

    /// What the queue keeps while the others are busy.
    pub fn queue(&self) -> Resource {
        self.setup.yarn.queue_size(Neighbours::Busy)
    }

    /// Ms: every Sparder, whole.
    pub fn sparder_footprint(&self) -> Bytes {
        self.setup.footprint(&self.sparder).memory * self.sparders.applications
    }

    pub fn needed(&self) -> Resource {
        self.setup.needed(&self.build.app)
    }

    pub fn outside_yarn(&self) -> Bytes {
        self.setup.host.outside_yarn(&self.build.app, self.builds.applications)
    }

    /// The containers on the node that Kylin shares; `None` when all nodes of its size are lost.
    pub fn on_first_node(&self) -> Option<Bytes> {
        let first = self.cluster.nodes()[0];
        (self.setup.yarn.nodes[0].count > 0).then(|| first.size.less(first.free).memory)
    }

    /// M = n(Me + MeO) + (Md + MdO) + Ms.
    pub fn formula(&self) -> Bytes {
        let build = &self.build.app;
        build.executor.memory() * build.executors + build.driver.memory() + self.sparder_footprint()
    }

    pub fn sparder_cores(&self) -> u64 {
        self.sparders.applications * self.sparder.tasks()
    }

    pub fn executors_by_cores(&self, builds: u64) -> u64 {
        self.setup.cores_for_tasks(&self.build.app, builds) / self.build.app.executor.cores
    }

    /// The first build alone beside the Sparders: how many executors of a given size it could have.
    pub fn room(&self) -> impl Fn(Jvm) -> u64 {
        let mut cluster = self.before_builds.clone();
        let app = self.build.app;
        let started = submit_masters(&mut cluster, &app, 1, BUILD).first.started;
        move |executor| {
            if started { cluster.room(SparkApp { executor, ..app }.executor_request()) } else { 0 }
        }
    }

    /// The executor of each retry, and how many of them YARN would grant.
    pub fn retries(&self) -> Vec<(Jvm, u64)> {
        let room = self.room();
        let granted = |executor| (executor, room(executor).min(self.build.app.executors));
        self.setup.retries(self.build.app.executor).into_iter().map(granted).collect()
    }

    /// A share of the queue, in steps of 5%, that holds all application masters.
    pub fn master_share(&self) -> f64 {
        let yarn = &self.setup.yarn;
        let master = |app: &SparkApp| yarn.counted(yarn.container(app.master.resource()));
        let masters = master(&self.sparder) * self.sparders.applications
            + master(&self.build.app) * self.builds.applications;
        let queue = self.queue();
        let memory = masters.memory.as_f64() / queue.memory.as_f64();
        let share = memory.max(masters.vcores as f64 / queue.vcores as f64);
        ((share * 20.0).ceil() / 20.0).min(1.0)
    }

    /// The limit on application masters that stops an application, or will once nothing else does.
    pub fn master_limit(&self) -> Option<(Resource, Resource)> {
        // Masters that all start beside their executors also start alone.
        self.sparders.blocked.or(self.builds.blocked)?;
        let mut cluster = Cluster::new(&self.setup.yarn, Neighbours::Busy);
        let sparders =
            submit_masters(&mut cluster, &self.sparder, self.sparders.applications, SPARDER);
        let builds = submit_masters(&mut cluster, &self.build.app, self.builds.applications, BUILD);
        [self.sparders, self.builds, sparders, builds].iter().find_map(|tally| {
            match tally.blocked {
                Some(Obstacle::MasterLimit { needed, limit }) => Some((needed, limit)),
                _ => None,
            }
        })
    }
}

/// `CapacitySchedulerParser` never limits vcores, nor memory while nothing runs in the queue.
fn as_kylin_sees(setup: &Setup, cluster: &Cluster<'_>, actual: Resource) -> Resource {
    match setup.yarn.scheduler {
        Scheduler::Fair => actual,
        _ if cluster.used().memory == Bytes::ZERO => UNLIMITED,
        _ => Resource { memory: actual.memory, ..UNLIMITED },
    }
}

fn submit(
    setup: &Setup,
    cluster: &mut Cluster<'_>,
    app: &SparkApp,
    applications: u64,
    holders: [Holder; 2],
) -> Tally {
    if applications == 0 || app.submits(setup.yarn.announced_container().memory) {
        return submit_all(cluster, &app.request(), applications, holders);
    }
    let refused = Some(Obstacle::Refused);
    Tally { applications, obstacle: refused, blocked: refused, ..Tally::default() }
}

fn submit_masters(
    cluster: &mut Cluster<'_>,
    app: &SparkApp,
    applications: u64,
    holders: [Holder; 2],
) -> Tally {
    submit_all(cluster, &Application { executors: 0, ..app.request() }, applications, holders)
}

fn submit_all(
    cluster: &mut Cluster<'_>,
    request: &Application,
    applications: u64,
    holders: [Holder; 2],
) -> Tally {
    let mut tally = Tally { applications, ..Tally::default() };
    cluster.submit(request, holders, applications, &mut |grant, count| {
        if tally.started == 0 {
            tally.first = grant;
        }
        tally.obstacle = tally.obstacle.or(grant.obstacle);
        if grant.started {
            tally.started += count;
            tally.executors += grant.executors * count;
        } else {
            tally.blocked = grant.obstacle;
        }
    });
    tally
}
