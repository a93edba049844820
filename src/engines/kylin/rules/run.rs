//! What happens when the Sparders start, and then all builds together.

use super::admission::{Admission, admission};
use super::setup::{Build, Setup};
use super::spark::{Jvm, SparkApp};
use super::yarn::{Application, Cluster, Grant, Holder, Neighbours, Obstacle, Resource, Scheduler};

const SPARDER: [Holder; 2] = [Holder::SparderMaster, Holder::SparderExecutor];
const BUILD: [Holder; 2] = [Holder::BuildMaster, Holder::BuildExecutor];
/// What Kylin takes for "no limit" when it reads the Capacity scheduler.
pub const UNLIMITED: u64 = i32::MAX as u64;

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
            setup.seen_free_mib.unwrap_or(free.mib),
            setup.seen_free_vcores.unwrap_or(free.vcores),
        );
        let build = setup.build_app(free);
        let queue = as_kylin_sees(setup, &cluster, setup.yarn.queue_size(Neighbours::Idle));
        let builds = submit(setup, &mut cluster, &build.app, setup.running_builds(), BUILD);
        let admission = admission(&build.app, free, queue);
        Self { setup, sparder, sparders, build, builds, free, admission, before_builds, cluster }
    }

    /// The MiB that one such application holds once it has everything.
    pub fn footprint(&self, app: &SparkApp) -> u64 {
        self.container(app.master.resource())
            + app.executors * self.container(app.executor_request())
    }

    pub fn container(&self, request: Resource) -> u64 {
        self.setup.yarn.container(request).mib
    }

    /// Ms: every Sparder, whole.
    pub fn sparder_footprint(&self) -> u64 {
        self.sparders.applications * self.footprint(&self.sparder)
    }

    pub fn needed(&self) -> u64 {
        self.sparder_footprint() + self.builds.applications * self.footprint(&self.build.app)
    }

    pub fn outside_yarn(&self) -> u64 {
        self.setup.host.outside_yarn(&self.build.app, self.builds.applications)
    }

    /// M = n(Me + MeO) + (Md + MdO) + Ms.
    pub fn formula(&self) -> u64 {
        let build = &self.build.app;
        build.executors * build.executor.memory() + build.driver.memory() + self.sparder_footprint()
    }

    pub fn sparder_cores(&self) -> u64 {
        self.sparders.applications * self.sparder.executors * self.sparder.executor.cores
    }

    /// Executors with cores of their own, when `builds` drivers and the Sparders have theirs.
    pub fn executors_by_cores(&self, builds: u64) -> u64 {
        let taken = builds * self.build.app.driver.cores + self.sparder_cores();
        self.setup.host.cluster_cores.saturating_sub(taken) / self.build.app.executor.cores
    }

    /// The first build alone beside the Sparders: how many executors of a given size it could have.
    pub fn room(&self) -> impl Fn(Jvm) -> u64 {
        let mut cluster = self.before_builds.clone();
        let app = self.build.app;
        let started = cluster.submit(&Application { executors: 0, ..app.request() }, BUILD).started;
        move |executor| {
            if started { cluster.room(SparkApp { executor, ..app }.executor_request()) } else { 0 }
        }
    }

    /// The limit on application masters that stops an application, or will once nothing else does.
    pub fn master_limit(&self) -> Option<(Resource, Resource)> {
        // Masters that all start beside their executors also start alone.
        self.sparders.blocked.or(self.builds.blocked)?;
        let mut cluster = Cluster::new(&self.setup.yarn, Neighbours::Busy);
        let mut masters_only = |app: &SparkApp, count, holders| {
            submit_all(&mut cluster, &Application { executors: 0, ..app.request() }, count, holders)
                .blocked
        };
        let sparders = masters_only(&self.sparder, self.sparders.applications, SPARDER);
        let builds = masters_only(&self.build.app, self.builds.applications, BUILD);
        [self.sparders.blocked, self.builds.blocked, sparders, builds].into_iter().find_map(
            |obstacle| match obstacle {
                Some(Obstacle::MasterLimit { needed, limit }) => Some((needed, limit)),
                _ => None,
            },
        )
    }
}

/// `CapacitySchedulerParser` never limits vcores, nor memory while nothing runs in the queue.
fn as_kylin_sees(setup: &Setup, cluster: &Cluster<'_>, actual: Resource) -> Resource {
    match setup.yarn.scheduler {
        Scheduler::Fair => actual,
        _ => Resource::new(if cluster.used().mib == 0 { UNLIMITED } else { actual.mib }, UNLIMITED),
    }
}

fn submit(
    setup: &Setup,
    cluster: &mut Cluster<'_>,
    app: &SparkApp,
    applications: u64,
    holders: [Holder; 2],
) -> Tally {
    if applications == 0 || app.submits(setup.yarn.largest_container().mib) {
        return submit_all(cluster, &app.request(), applications, holders);
    }
    let refused = Some(Obstacle::Refused);
    Tally { applications, obstacle: refused, blocked: refused, ..Tally::default() }
}

fn submit_all(
    cluster: &mut Cluster<'_>,
    request: &Application,
    applications: u64,
    holders: [Holder; 2],
) -> Tally {
    let mut tally = Tally { applications, ..Tally::default() };
    for number in 0..applications {
        let grant = cluster.submit(request, holders);
        if number == 0 {
            tally.first = grant;
        }
        tally.obstacle = tally.obstacle.or(grant.obstacle);
        if !grant.started {
            tally.blocked = grant.obstacle;
            break;
        }
        tally.started += 1;
        tally.executors += grant.executors;
    }
    tally
}
