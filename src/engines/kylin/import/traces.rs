//! Tells from the lines around a message which process it is about.

use super::values::{cell, put};
use crate::engines::kylin::errors::{memory, waiting};
use crate::engines::kylin::inputs::{BUILD, DEPLOY_MODE, JvmInputs, NODES, OTHER_NODES, SPARDER};
use crate::engines::kylin::rules::spark::DeployMode;
use crate::import::{Reading, Sighting};
use crate::sheet::{Input, InputType, Scope};

const OF_QUERIES: &[&str] = &["Sparder", "sparder", "kylin.query.", "[Query ", "QueryService"];
const OF_EXECUTORS: &[&str] =
    &["in task", "Lost task", "(TID ", "executor.Executor", "ExecutorLost"];
const OF_SNAPSHOTS: &[&str] = &["SnapshotTable", "SnapshotManager", "kylin.dict"];
const OF_MAPREDUCE: &[&str] =
    &["kylin.engine.mr.", "MapReduceException", "hadoop.mapred.YarnChild"];
const OF_THE_SERVER: &[&str] = &["org.apache.catalina", "kylin.rest.", "http-nio", "http-bio"];
const OF_DRIVERS: &[&str] = &["BroadcastExchange", "dag-scheduler", "task-result-getter"];
/// A logger's own line, which names the task or the thread, comes just before an exception.
const LINES_BEFORE: usize = 2;

/// Whether the message's trace, or the lines that lead up to it, hold one of these.
fn mentions(marks: &[&str], sighting: &Sighting, reading: &Reading<'_>) -> bool {
    let before = reading.source().text()[..sighting.offset].rsplit('\n').skip(1).take(LINES_BEFORE);
    before.chain([reading.trace(sighting)]).any(|text| marks.iter().any(|mark| text.contains(mark)))
}

/// The line before may be about another application.
fn is_sparders(sighting: &Sighting, reading: &Reading<'_>) -> bool {
    OF_QUERIES.iter().any(|mark| reading.trace(sighting).contains(mark))
}

pub(super) fn whose_heap(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    let has = |marks| mentions(marks, sighting, reading);
    sighting.incident.kind = match (has(OF_EXECUTORS), has(OF_QUERIES)) {
        _ if has(OF_MAPREDUCE) => &memory::MAPREDUCE_HEAP,
        (true, true) => &memory::SPARDER_HEAP,
        (true, false) => &memory::EXECUTOR_HEAP,
        _ if has(OF_SNAPSHOTS) => &memory::SNAPSHOT_HEAP,
        (false, is_query) if is_query || has(OF_THE_SERVER) => &memory::SERVER_HEAP_SPACE,
        _ if has(OF_DRIVERS) => &memory::DRIVER_HEAP,
        _ => &memory::EXECUTOR_HEAP,
    };
}

pub(super) fn whose_tasks(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    if is_sparders(sighting, reading) {
        sighting.incident.kind = &memory::SPARDER_HEAP;
        sighting.incident.numbers.clear();
    }
}

pub(super) fn whose_container(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    if is_sparders(sighting, reading) {
        sighting.incident.kind = &memory::SPARDER_CONTAINER_KILLED;
    }
}

fn executor_of(sighting: &Sighting, reading: &Reading<'_>) -> &'static JvmInputs {
    if is_sparders(sighting, reading) { &SPARDER.executor } else { &BUILD.executor }
}

fn give<T: InputType>(
    input: &'static Input<Option<T>>,
    value: Option<T>,
    line: usize,
    reading: &mut Reading<'_>,
) where
    Option<T>: InputType,
{
    if value.is_some() && !reading.is_given(cell(input)) {
        put(reading, input, value, line);
    }
}

fn give_sizes(inputs: &'static JvmInputs, sighting: &Sighting, reading: &mut Reading<'_>) {
    give(&inputs.heap, sighting.incident.size(0), sighting.line, reading);
    give(&inputs.overhead, sighting.incident.size(1), sighting.line, reading);
}

pub(super) fn executor_sizes(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    give_sizes(executor_of(sighting, reading), sighting, reading);
}

pub(super) fn executor_cores(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    give(&executor_of(sighting, reading).cores, sighting.incident.count(0), sighting.line, reading);
}

/// A build's master is its driver or a JVM of its own, and only the deploy mode says which.
pub(super) fn master_sizes(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    if is_sparders(sighting, reading) {
        give_sizes(&SPARDER.master, sighting, reading);
    } else if reading.scenario().top().get(&DEPLOY_MODE) == DeployMode::Cluster {
        give_sizes(&BUILD.driver, sighting, reading);
    }
}

pub(super) fn node_count(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    let has_one_size = reading.scenario().top().items(&OTHER_NODES).next().is_none();
    match sighting.incident.count(0) {
        Some(0) => {
            sighting.incident.kind = &waiting::NO_NODE_MANAGERS;
            sighting.incident.numbers.clear();
        }
        Some(nodes) if has_one_size => {
            _ = reading.suggest(Scope::TOP.change(&NODES, nodes), sighting.line)
        }
        _ => {}
    }
}

/// `application_1741_0042`.
pub(super) fn application(line: &str) -> Option<&str> {
    let id = line.split_once("application_")?.1;
    id.split(|c: char| !c.is_ascii_digit() && c != '_').next()
}
