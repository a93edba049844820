//! Requests that Spark, YARN or Kylin turned down.

use crate::engines::kylin::inputs::{BUILD, MAXIMUM, MAXIMUM_VCORES, NODE_MEMORY};
use crate::engines::kylin::model::Model;
use crate::engines::kylin::rules::spark::{SMALLEST_HEAP, SparkApp};
use crate::engines::kylin::rules::yarn::Resource;
use crate::quantity::Unit;
use crate::sheet::{Carried, Cause, Exhausted, Finding, Incident, IncidentKind, Item};

const fn mib(label: &'static str) -> Carried {
    Carried::size(label, Unit::MiB)
}

const LARGEST: Carried = mib("Largest container").sets(&MAXIMUM);

const fn above_largest(id: &'static str, meaning: &'static str) -> IncidentKind {
    IncidentKind::new(id, Cause::Limit, meaning)
        .governed_by(&[
            "yarn.scheduler.maximum-allocation-mb",
            "yarn.nodemanager.resource.memory-mb",
        ])
        .advice(
            "The largest container is the lower of the two. Raise them, or lower the heap and \
             overhead.",
        )
        .explain(raise_largest)
}

pub static EXECUTOR_REFUSED: IncidentKind = above_largest(
    "executor_refused",
    "An executor's heap and overhead are more than YARN's largest container.",
)
.carries(&[mib("Heap"), mib("Overhead"), LARGEST.as_the_limit()])
.limit(|incident, top| largest_container(incident, top, SparkApp::executor_request));

pub static MASTER_REFUSED: IncidentKind = above_largest(
    "master_refused",
    "The application master, which in cluster mode is the driver, is larger than YARN's largest \
     container.",
)
.carries(&[mib("Heap"), mib("Overhead"), LARGEST.as_the_limit()])
.limit(|incident, top| largest_container(incident, top, |app| app.master.resource()));

pub static MEMORY_REFUSED: IncidentKind =
    above_largest("memory_refused", "A container asked for more memory than YARN allows one.")
        .carries(&[mib("Asked for"), LARGEST.as_the_limit()])
        .limit(|incident, top| largest_container(incident, top, SparkApp::largest_request));

pub static EXECUTOR_ABOVE_KYLINS_LIMIT: IncidentKind = IncidentKind::new(
    "executor_above_kylins_limit",
    Cause::Limit,
    "Kylin 5 failed the job because an executor is above its share of YARN's largest container.",
)
.carries(&[mib("Executor"), mib("Allowed").as_the_limit()])
.governed_by(&["kylin.engine.max-allocation-proportion", "yarn.scheduler.maximum-allocation-mb"])
.limit(|incident, top| {
    let mut limit = largest_container(incident, top, SparkApp::executor_request);
    let share = Model::read(top).setup.usable_share;
    limit.in_force = limit.in_force.map(|largest| largest * share);
    limit
})
.explain(raise_largest);

pub static VCORES_REFUSED: IncidentKind = IncidentKind::new(
    "vcores_refused",
    Cause::Limit,
    "A container asked for more vcores than YARN allows one.",
)
.carries(&[
    Carried::count("Asked for"),
    Carried::count("Allowed").sets(&MAXIMUM_VCORES).as_the_limit(),
])
.governed_by(&["yarn.scheduler.maximum-allocation-vcores", "spark.executor.cores"])
.advice("Kylin's automatic executors have 5 cores, and YARN's default allows 4.")
.limit(|incident, top| {
    let model = Model::read(top);
    let allowed = model.setup.yarn.largest_container().vcores as f64;
    let now = request(&model, SparkApp::largest_request).vcores as f64;
    let is_known = top.is_set(&MAXIMUM_VCORES) || top.is_set(&NODE_MEMORY);
    let then = asked(incident);
    let in_force = is_known.then(|| in_effect(allowed, then, now, model.knows_executor_cores()));
    Exhausted::derived(top.cell(&MAXIMUM_VCORES), in_force).needing(then)
})
.explain(|incident, top, finding| {
    finding.try_setting(&[top.cell(&MAXIMUM_VCORES).at(asked(incident).unwrap_or(5.0))]);
});

pub static HEAP_REFUSED: IncidentKind =
    IncidentKind::new("heap_refused", Cause::Limit, "Spark refuses a heap under 450 MiB.")
        .carries(&[Carried::size("Heap", Unit::Byte).as_the_limit()])
        .governed_by(&["spark.executor.memory", "spark.driver.memory"])
        .advice("A heap without a unit is read as bytes: write 4096m or 4g.")
        .limit(|_, top| {
            let setup = Model::read(top).setup;
            let build = setup.wanted_build().app;
            let least =
                build.executor.heap.min(build.driver.heap).min(setup.sparder_app().executor.heap);
            let is_given = top.is_set(&BUILD.executor.heap) || top.is_set(&BUILD.driver.heap);
            Exhausted::derived(top.cell(&BUILD.executor.heap), is_given.then_some(least.as_f64()))
                .needing(Some(SMALLEST_HEAP.as_f64()))
        });

pub static SIZE_REFUSED: IncidentKind =
    IncidentKind::new("size_refused", Cause::Limit, "Spark cannot read a size.")
        .advice("Write a whole number with its unit straight after it: 1536m, not 1.5g.");

pub static CAPABILITY_CHECKED: IncidentKind = IncidentKind::new(
    "capability_checked",
    Cause::Harmless,
    "Spark notes YARN's largest container before every submission.",
)
.carries(&[LARGEST]);

pub static MASTER_REQUESTED: IncidentKind = IncidentKind::new(
    "master_requested",
    Cause::Harmless,
    "Spark notes the size of the application master that it asks for.",
)
.carries(&[mib("Request"), mib("Overhead")]);

/// Each of these messages gives the parts of the request, then the limit.
fn asked(incident: &Incident) -> Option<f64> {
    let parts = incident.numbers.get(..incident.kind.carried.len() - 1)?;
    parts.iter().map(|part| part.number()).sum()
}

fn request(model: &Model, of: fn(&SparkApp) -> Resource) -> Resource {
    of(&model.setup.wanted_build().app).most(of(&model.setup.sparder_app()))
}

/// A smaller request answers a refusal as well as a higher limit does, so it counts as one.
fn in_effect(limit: f64, asked_then: Option<f64>, asked_now: f64, is_known: bool) -> f64 {
    let shrinkage = asked_then.filter(|_| is_known).map_or(1.0, |then| then / asked_now);
    limit * shrinkage.max(1.0)
}

fn largest_container(
    incident: &Incident,
    top: Item<'_>,
    of: fn(&SparkApp) -> Resource,
) -> Exhausted {
    let model = Model::read(top);
    let largest = model.setup.yarn.largest_container().memory.as_f64();
    let then = asked(incident);
    let now = request(&model, of).memory.as_f64();
    // Only the executor's own refusal says which sizes were meant.
    let is_known = incident.kind == &EXECUTOR_REFUSED || model.knows_heap();
    let in_force = top.is_set(&NODE_MEMORY).then(|| in_effect(largest, then, now, is_known));
    Exhausted::derived(top.cell(&NODE_MEMORY), in_force).needing(then)
}

fn raise_largest(incident: &Incident, top: Item<'_>, finding: &mut Finding) {
    let node = Model::read(top).setup.yarn.largest_node().memory.as_f64();
    let round = asked(incident).map(|asked| MAXIMUM.spec.round_up(asked).min(node));
    for size in round.into_iter().chain([node]).filter(|&size| size > top.get(&MAXIMUM).as_f64()) {
        finding.try_setting(&[top.cell(&MAXIMUM).at(size)]);
    }
}
