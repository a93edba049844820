//! YARN's answers beside ours: totals through the sheet, and each node's containers through the rules.

use std::iter::repeat_n;

use headroom::engines::kylin::yarn::{
    Application, Cluster, Grant, Holder, Neighbours, NodeGroup, Obstacle, Queue, Resource,
    Scheduler, Yarn,
};
use headroom::quantity::Bytes;
use headroom::sheet::Report;
use serde_json::{Value, json};

use crate::compare::{figures, refused};
use crate::support::{compared, has, scenario};

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn mib(value: &Value) -> Bytes {
    Bytes::mib(number(value))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn queue(given: &Value) -> Queue {
    let queue = &given["queue"];
    let share = |name: &str| queue[name].as_f64().map(|percent| percent / 100.0);
    let limit = |size: &Value| Resource::new(mib(&size["mib"]), number(&size["vcores"]));
    Queue {
        guaranteed: share("capacity_percent").unwrap_or(1.0),
        guaranteed_memory: Bytes::ZERO,
        maximum: share("maximum_percent"),
        maximum_vcore_share: None,
        maximum_amount: queue.get("amount").map_or(Resource::UNBOUNDED, limit),
        largest_container: queue.get("container").map_or(Resource::UNBOUNDED, limit),
        user_limit_factor: queue["user_limit_factor"].as_f64().unwrap_or(1.0),
        master_share: given["max_am_share"].as_f64().unwrap_or(0.1),
    }
}

fn yarn(given: &Value) -> Yarn {
    let size = |node: &Value| Resource::new(mib(&node["memory_mib"]), number(&node["vcores"]));
    let groups = list(&given["nodes"]).chunk_by(|a, b| a == b);
    Yarn {
        scheduler: *Scheduler::ALL.iter().find(|it| given["scheduler"] == it.word()).unwrap(),
        nodes: groups
            .map(|nodes| NodeGroup { count: nodes.len() as u64, size: size(&nodes[0]) })
            .collect(),
        minimum: mib(&given["min_allocation_mib"]),
        increment: given.get("increment_mib").map_or(Bytes::gib(1), mib),
        maximum: Resource::new(
            mib(&given["max_allocation_mib"]),
            number(&given["max_allocation_vcores"]),
        ),
        queue: queue(given),
    }
}

fn yarn_pairs(yarn: &Yarn) -> String {
    let NodeGroup { count, size } = yarn.nodes[0];
    let Queue { guaranteed, maximum, user_limit_factor, master_share, .. } = yarn.queue;
    let mut pairs = format!(
        "scheduler={} nodes={count} yarn.nodemanager.resource.memory-mb={} yarn.nodemanager.resource.cpu-vcores={} \
         yarn.scheduler.minimum-allocation-mb={} yarn.scheduler.increment-allocation-mb={} \
         yarn.scheduler.maximum-allocation-mb={} yarn.scheduler.maximum-allocation-vcores={} max_am_share={master_share} \
         queue_share={guaranteed} user_limit_factor={user_limit_factor}",
        yarn.scheduler.word(),
        size.memory.compact(),
        size.vcores,
        yarn.minimum.compact(),
        yarn.increment.compact(),
        yarn.maximum.memory.compact(),
        yarn.maximum.vcores,
    );
    pairs.extend(maximum.map(|share| format!(" queue_max_share={share}")));
    for (index, NodeGroup { count, size }) in yarn.nodes.iter().enumerate().skip(1) {
        let group = format!("other_nodes.{index}");
        let memory = size.memory.compact();
        pairs += &format!(
            " {group}.nodes={count} {group}.memory={memory} {group}.vcores={}",
            size.vcores
        );
    }
    let limits = [
        ("queue_max_memory", "queue_max_vcores", yarn.queue.maximum_amount),
        ("queue_max_container", "queue_max_container_vcores", yarn.queue.largest_container),
    ];
    for (memory, vcores, limit) in limits.iter().filter(|it| it.2 != Resource::UNBOUNDED) {
        pairs += &format!(" {memory}={} {vcores}={}", limit.memory.compact(), limit.vcores);
    }
    pairs
}

fn application(app: &Value) -> Application {
    Application {
        master: Resource::new(mib(&app["am_request_mib"]), 1),
        executor: Resource::new(mib(&app["executor_request_mib"]), number(&app["executor_vcores"])),
        executors: number(&app["executors"]),
    }
}

fn app_pairs(layer: &str, Application { master, executor, executors }: Application) -> String {
    let spark = format!("{layer}.spark");
    format!(
        "{spark}.yarn.am.memory={} {spark}.yarn.am.memoryOverhead=0 {spark}.executor.instances={executors} \
         {spark}.executor.memory={} {spark}.executor.memoryOverhead=0 {spark}.executor.cores={}",
        master.memory.compact(),
        executor.memory.compact(),
        executor.vcores,
    )
}

pub fn normalize(given: &Value) -> Value {
    let executor = Resource::new(mib(&given["request_mib"]), number(&given["request_vcores"]));
    let master = Resource::new(Bytes::mib(1), 1);
    let app = app_pairs("build", Application { master, executor, executors: 1 });
    let report = scenario(&format!("{} {app}", yarn_pairs(&yarn(given)))).evaluate();
    if has(&report, "executor_above_maximum") || has(&report, "vcores_above_maximum") {
        return refused();
    }
    figures(
        &report,
        &[("container_mib", "executor_container"), ("container_vcores", "executor_vcores")],
    )
}

pub fn limits(given: &Value) -> Value {
    let names = [
        ("queue_mib", "queue_memory"),
        ("am_limit_mib", "am_limit"),
        ("largest_mib", "largest_container"),
        ("largest_vcores", "largest_container_vcores"),
    ];
    figures(&scenario(&yarn_pairs(&yarn(given))).evaluate(), &names)
}

pub fn cluster(given: &Value, answer: &Value) -> (Value, Value) {
    let yarn = yarn(given);
    let apps: Vec<Application> = list(&given["apps"]).iter().map(application).collect();
    let mut theirs = list(&answer["apps"]).to_vec();
    for app in &mut theirs {
        let app = app.as_object_mut().unwrap();
        app.remove("error_class");
        app.entry("error").and_modify(|error| *error = refused());
    }
    let mut cluster = Cluster::new(&yarn, Neighbours::Idle);
    let ours: Vec<Value> = apps.iter().map(|app| submit(&yarn, &mut cluster, app)).collect();
    let (our_totals, their_totals) = totals(&yarn, &apps, &theirs);
    // Without patience the probe stops while the Capacity scheduler may still reserve more.
    let reserved = |mib: Value| given.get("patience").map(|_| mib);
    let (used, claimed) = (cluster.used().memory, cluster.reserved().memory);
    (
        json!([ours, our_totals, used.whole_mib(), reserved(claimed.whole_mib().into())]),
        json!([
            theirs,
            their_totals,
            answer["allocated_mib"],
            reserved(answer["reserved_mib"].clone())
        ]),
    )
}

fn submit(yarn: &Yarn, cluster: &mut Cluster<'_>, app: &Application) -> Value {
    let holders = [Holder::BuildMaster, Holder::BuildExecutor];
    let held = |cluster: &Cluster<'_>, holder| -> Vec<u64> {
        let runs = cluster.nodes().iter();
        runs.flat_map(|run| repeat_n(run.held(holder), run.count as usize)).collect()
    };
    let before = holders.map(|holder| held(cluster, holder));
    let mut grant = Grant::default();
    cluster.submit(app, holders, 1, &mut |granted, _| grant = granted);
    let [masters, executors] = [0, 1].map(|kind| -> Vec<u64> {
        let now = held(cluster, holders[kind]);
        now.iter().zip(&before[kind]).map(|(now, then)| now - then).collect()
    });
    if !grant.started {
        let is_at_limit = matches!(grant.obstacle, Some(Obstacle::MasterLimit { .. }));
        return json!({"am_started": false, "blocked_by_am_limit": is_at_limit});
    }
    let mut answer = json!({
        "am_started": true,
        "am_container_mib": yarn.container(app.master).memory.whole_mib(),
        "am_node": masters.iter().position(|&count| count == 1),
    });
    if grant.obstacle == Some(Obstacle::Refused) {
        answer["error"] = refused();
        return answer;
    }
    answer["executors_granted"] = grant.executors.into();
    answer["executors_per_node"] = executors.into();
    if grant.executors > 0 {
        answer["executor_container_mib"] = yarn.container(app.executor).memory.whole_mib().into();
    }
    answer
}

/// The last run of equal applications is the builds, and those before it are Sparders.
fn totals(yarn: &Yarn, apps: &[Application], answers: &[Value]) -> (Value, Value) {
    let build = apps[apps.len() - 1];
    let servers = apps.iter().rposition(|&app| app != build).map_or(0, |position| position + 1);
    let pairs = format!(
        "{} query_servers={servers} builds={} {} {}",
        yarn_pairs(yarn),
        apps.len() - servers,
        app_pairs("sparder", apps[0]),
        app_pairs("build", build)
    );
    let report = scenario(&pairs).evaluate();
    let (sparders, builds) = answers.split_at(servers);
    if yarn.queue.guaranteed < yarn.queue.maximum.unwrap_or(1.0) {
        return side_by_side(&report, &[("executors_when_idle", Some(granted(&builds[0])))]);
    }
    let is_whole = |(app, got): (&Application, &Value)| granted(got) == app.executors;
    let is_first_short = builds[0]["am_started"] == true && !is_whole((&build, &builds[0]));
    let allocated = answers.iter().map(memory).sum();
    let theirs = [
        ("executors_granted", Some(granted(&builds[0]))),
        ("executors_granted_total", Some(builds.iter().map(granted).sum())),
        (
            "builds_started",
            Some(builds.iter().map(|app| u64::from(app["am_started"] == true)).sum()),
        ),
        ("sparder_memory", Some(sparders.iter().map(memory).sum())),
        ("sparder_executors_granted", Some(sparders.iter().map(granted).sum())),
        (
            "sparder_container",
            sparders.first().and_then(|it| it["executor_container_mib"].as_u64()),
        ),
        ("am_container", builds[0]["am_container_mib"].as_u64()),
        ("executors_possible", is_first_short.then(|| granted(&builds[0]))),
        ("yarn_allocated", Some(allocated)),
        ("yarn_needed", apps.iter().zip(answers).all(is_whole).then_some(allocated)),
    ];
    side_by_side(&report, &theirs)
}

/// Our figures beside those that the answer settles.
fn side_by_side(report: &Report, theirs: &[(&str, Option<u64>)]) -> (Value, Value) {
    let settled = || theirs.iter().filter_map(|&(id, value)| Some((id, value?)));
    (settled().map(|(id, _)| (id, compared(report, id))).collect(), settled().collect())
}

fn granted(app: &Value) -> u64 {
    app["executors_granted"].as_u64().unwrap_or(0)
}

fn memory(app: &Value) -> u64 {
    let executor = app["executor_container_mib"].as_u64().unwrap_or(0);
    app["am_container_mib"].as_u64().unwrap_or(0) + granted(app) * executor
}
