//! YARN's answers beside ours: totals through the sheet, and each node's containers through the rules.

use std::iter::repeat_n;

use headroom::engines::kylin::yarn::{
    Application, Cluster, Holder, Neighbours, NodeGroup, Obstacle, Queue, Resource, Scheduler, Yarn,
};
use serde_json::{Value, json};

use crate::compare::refused;
use crate::support::{figure, has, scenario};

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn yarn(given: &Value) -> Yarn {
    let share = |name: &str| given["queue"][name].as_f64().map_or(1.0, |percent| percent / 100.0);
    let size = |node: &Value| Resource::new(number(&node["memory_mib"]), number(&node["vcores"]));
    let groups = list(&given["nodes"]).chunk_by(|a, b| a == b);
    Yarn {
        scheduler: *Scheduler::ALL
            .iter()
            .find(|scheduler| given["scheduler"] == scheduler.word())
            .unwrap(),
        nodes: groups
            .map(|nodes| NodeGroup { count: nodes.len() as u64, size: size(&nodes[0]) })
            .collect(),
        minimum_mib: number(&given["min_allocation_mib"]),
        increment_mib: given["increment_mib"].as_u64().unwrap_or(1024),
        maximum: Resource::new(
            number(&given["max_allocation_mib"]),
            number(&given["max_allocation_vcores"]),
        ),
        queue: Queue {
            guaranteed: share("capacity_percent"),
            maximum: share("maximum_percent"),
            user_limit_factor: given["queue"]["user_limit_factor"].as_f64().unwrap_or(1.0),
            master_share: given["max_am_share"].as_f64().unwrap_or(0.1),
        },
    }
}

fn yarn_pairs(yarn: &Yarn) -> String {
    let NodeGroup { count, size } = yarn.nodes[0];
    let Queue { guaranteed, maximum, user_limit_factor, master_share } = yarn.queue;
    let mut pairs = format!(
        "scheduler={} nodes={count} yarn.nodemanager.resource.memory-mb={} yarn.nodemanager.resource.cpu-vcores={} \
         yarn.scheduler.minimum-allocation-mb={} yarn.scheduler.increment-allocation-mb={} \
         yarn.scheduler.maximum-allocation-mb={} yarn.scheduler.maximum-allocation-vcores={} max_am_share={master_share} \
         queue_share={guaranteed} queue_max_share={maximum} user_limit_factor={user_limit_factor}",
        yarn.scheduler.word(),
        size.mib,
        size.vcores,
        yarn.minimum_mib,
        yarn.increment_mib,
        yarn.maximum.mib,
        yarn.maximum.vcores,
    );
    for (index, NodeGroup { count, size }) in yarn.nodes.iter().enumerate().skip(1) {
        let group = format!("other_nodes.{index}");
        pairs += &format!(
            " {group}.nodes={count} {group}.memory={}M {group}.vcores={}",
            size.mib, size.vcores
        );
    }
    pairs
}

fn application(app: &Value) -> Application {
    Application {
        master: Resource::new(number(&app["am_request_mib"]), 1),
        executor: Resource::new(
            number(&app["executor_request_mib"]),
            number(&app["executor_vcores"]),
        ),
        executors: number(&app["executors"]),
    }
}

fn app_pairs(layer: &str, Application { master, executor, executors }: Application) -> String {
    let spark = format!("{layer}.spark");
    format!(
        "{spark}.yarn.am.memory={} {spark}.yarn.am.memoryOverhead=0 {spark}.executor.instances={executors} \
         {spark}.executor.memory={}M {spark}.executor.memoryOverhead=0 {spark}.executor.cores={}",
        master.mib, executor.mib, executor.vcores,
    )
}

pub fn normalize(given: &Value) -> Value {
    let executor = Resource::new(number(&given["request_mib"]), number(&given["request_vcores"]));
    let app =
        app_pairs("build", Application { master: Resource::new(1, 1), executor, executors: 1 });
    let report = scenario(&format!("{} {app}", yarn_pairs(&yarn(given)))).evaluate();
    if has(&report, "executor_above_maximum") || has(&report, "vcores_above_maximum") {
        return refused();
    }
    json!({"container_mib": figure(&report, "executor_container"), "container_vcores": figure(&report, "executor_vcores")})
}

/// An application that waits for executors reserves nodes, which the rules do not follow. The sheet marks what comes
/// after it as an estimate, and it is compared only when the engine reserved nothing.
pub fn comparable(given: &Value, answer: &Value) -> usize {
    let mut apps = list(&given["apps"]).iter().zip(list(&answer["apps"]));
    let short = apps.position(|(app, got)| {
        got["am_started"] == true && got["executors_granted"] != app["executors"]
    });
    short
        .filter(|_| answer["reserved_mib"] != 0)
        .map_or(list(&given["apps"]).len(), |position| position + 1)
}

pub fn cluster(given: &Value, answer: &Value) -> (Value, Value) {
    let (yarn, count) = (yarn(given), comparable(given, answer));
    let apps: Vec<Application> = list(&given["apps"])[..count].iter().map(application).collect();
    let mut theirs = list(&answer["apps"])[..count].to_vec();
    for app in &mut theirs {
        let app = app.as_object_mut().unwrap();
        app.remove("error_class");
        app.entry("error").and_modify(|error| *error = refused());
    }
    let mut cluster = Cluster::new(&yarn, Neighbours::Idle);
    let ours: Vec<Value> = apps.iter().map(|app| submit(&yarn, &mut cluster, app)).collect();
    let (our_totals, their_totals) = totals(&yarn, &apps, &theirs);
    let whole = |mib: Value| (count == list(&given["apps"]).len()).then_some(mib);
    (
        json!([ours, our_totals, whole(cluster.used().mib.into())]),
        json!([theirs, their_totals, whole(answer["allocated_mib"].clone())]),
    )
}

fn submit(yarn: &Yarn, cluster: &mut Cluster<'_>, app: &Application) -> Value {
    let holders = [Holder::BuildMaster, Holder::BuildExecutor];
    let held = |cluster: &Cluster<'_>, holder| -> Vec<u64> {
        cluster
            .nodes()
            .iter()
            .flat_map(|run| repeat_n(run.held(holder), run.count as usize))
            .collect()
    };
    let before = holders.map(|holder| held(cluster, holder));
    let grant = cluster.submit(app, holders);
    let [masters, executors] = [0, 1].map(|kind| -> Vec<u64> {
        held(cluster, holders[kind])
            .iter()
            .zip(&before[kind])
            .map(|(now, then)| now - then)
            .collect()
    });
    if !grant.started {
        return json!({"am_started": false, "blocked_by_am_limit": matches!(grant.obstacle, Some(Obstacle::MasterLimit { .. }))});
    }
    let mut answer = json!({"am_started": true, "am_container_mib": yarn.container(app.master).mib, "am_node": masters.iter().position(|&count| count == 1)});
    if grant.obstacle == Some(Obstacle::Refused) {
        answer["error"] = refused();
        return answer;
    }
    answer["executors_granted"] = grant.executors.into();
    answer["executors_per_node"] = executors.into();
    if grant.executors > 0 {
        answer["executor_container_mib"] = yarn.container(app.executor).mib.into();
    }
    answer
}

/// The last run of equal applications is the builds, and those before it are Sparders.
fn totals(yarn: &Yarn, apps: &[Application], answers: &[Value]) -> (Value, Value) {
    let build = apps[apps.len() - 1];
    let servers = apps.iter().rposition(|&app| app != build).map_or(0, |position| position + 1);
    let (sparder, builds) = (app_pairs("sparder", apps[0]), apps.len() - servers);
    let pairs = format!(
        "{} query_servers={servers} builds={builds} {sparder} {}",
        yarn_pairs(yarn),
        app_pairs("build", build)
    );
    let report = scenario(&pairs).evaluate();

    let granted = |app: &Value| app["executors_granted"].as_u64().unwrap_or(0);
    let memory = |app: &Value| {
        app["am_container_mib"].as_u64().unwrap_or(0)
            + granted(app) * app["executor_container_mib"].as_u64().unwrap_or(0)
    };
    let first = granted(&answers[servers]);
    if yarn.queue.guaranteed < yarn.queue.maximum {
        return (figure(&report, "executors_when_idle").into(), first.into());
    }
    let ids = [
        "executors_granted",
        "executors_granted_total",
        "builds_started",
        "sparder_memory",
        "yarn_allocated",
    ];
    let theirs: [u64; 5] = [
        first,
        answers[servers..].iter().map(granted).sum(),
        answers[servers..].iter().map(|app| u64::from(app["am_started"] == true)).sum(),
        answers[..servers].iter().map(memory).sum(),
        answers.iter().map(memory).sum(),
    ];
    (json!(ids.map(|id| figure(&report, id))), json!(theirs))
}
