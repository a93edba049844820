//! Applications that wait for room.

use crate::engines::kylin::inputs::{MASTER_SHARE, NODE_MEMORY, NODES, SOURCE_SIZE};
use crate::engines::kylin::model::Model;
use crate::engines::kylin::rules::yarn::Neighbours;
use crate::sheet::{Carried, Cause, Exhausted, Incident, IncidentKind, Item};

pub static NO_NODE_MANAGERS: IncidentKind = IncidentKind::new(
    "no_node_managers",
    Cause::Incurable,
    "YARN has no NodeManager that is registered and healthy, so nothing can start.",
)
.advice("`yarn node -list -all` shows them. A full disk is the usual reason for an unhealthy one.");

pub static MASTERS_AT_LIMIT: IncidentKind = IncidentKind::new(
    "masters_at_limit",
    Cause::Limit,
    "The queue's application masters are at their limit, so the application waits.",
)
.governed_by(&["yarn.scheduler.capacity.maximum-am-resource-percent", "maxAMShare"])
.advice("Sparder holds one master for as long as Kylin runs. Raise the share.")
.limit(|_, top| {
    let model = Model::read(top);
    let share = model.knows_cluster.then_some(model.setup.yarn.queue.master_share);
    Exhausted::setting(top, &MASTER_SHARE).or(share)
});

pub static APPLICATION_ACCEPTED: IncidentKind = IncidentKind::new(
    "application_accepted",
    Cause::Limit,
    "YARN has accepted the application but not started its master.",
)
.governed_by(&[
    "yarn.scheduler.capacity.maximum-am-resource-percent",
    "yarn.nodemanager.resource.memory-mb",
])
.advice(
    "For some seconds this is normal. If it lasts, the queue or its share for application \
     masters is full.",
)
.limit(|_, top| {
    let model = Model::read(top);
    let yarn = &model.setup.yarn;
    let for_masters = yarn.queue_size(Neighbours::Busy).memory.as_f64() * yarn.queue.master_share;
    of_cluster(top, &model, for_masters)
});

pub static APPLICATION_RUNNING: IncidentKind = IncidentKind::new(
    "application_running",
    Cause::Harmless,
    "YARN started the application's master.",
);

pub static NODE_MANAGERS_COUNTED: IncidentKind = IncidentKind::new(
    "node_managers_counted",
    Cause::Harmless,
    "Spark notes the number of NodeManagers before every submission.",
)
.carries(&[Carried::count("NodeManagers")]);

pub static NO_EXECUTORS: IncidentKind = IncidentKind::new(
    "no_executors",
    Cause::Limit,
    "The application runs, but YARN has granted it no executor.",
)
.governed_by(&["spark.executor.memory", "yarn.nodemanager.resource.memory-mb"])
.advice(
    "No node, or not the queue, has a whole executor's room beside Sparder and the other builds.",
)
.limit(room_in_queue);

pub static WAITING_FOR_RESOURCES: IncidentKind = IncidentKind::new(
    "waiting_for_resources",
    Cause::Limit,
    "Kylin holds the build back until the queue has room for its driver and half of its \
     executors.",
)
.governed_by(&["spark.executor.instances", "kylin.job.max-concurrent-jobs"])
.limit(room_in_queue);

pub static QUEUE_BELOW_REQUIREMENT: IncidentKind = IncidentKind::new(
    "queue_below_requirement",
    Cause::Limit,
    "Even an empty queue cannot hold the build's driver and half of its executors.",
)
.governed_by(&["spark.executor.instances", "spark.executor.memory"])
.advice("Kylin 4 submits the build anyway; Kylin 5 fails it.")
.limit(room_in_queue);

/// How many times the queue holds all that is asked of it, so that a larger queue and a smaller
/// demand both count. The rules judge whether that is enough.
fn room_in_queue(_: &Incident, top: Item<'_>) -> Exhausted {
    let model = Model::read(top);
    if !model.knows_heap() {
        return Exhausted::derived(top.cell(&SOURCE_SIZE), None);
    }
    let setup = &model.setup;
    let needed = setup.needed(&setup.wanted_build().app).memory;
    let times = setup.yarn.queue_size(Neighbours::Busy).memory.as_f64() / needed.as_f64().max(1.0);
    of_cluster(top, &model, times)
}

fn of_cluster(top: Item<'_>, model: &Model, in_force: f64) -> Exhausted {
    let cell = if top.is_set(&NODES) { top.cell(&NODE_MEMORY) } else { top.cell(&NODES) };
    Exhausted::derived(cell, model.knows_cluster.then_some(in_force))
}
