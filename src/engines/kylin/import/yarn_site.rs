//! yarn-site.xml.

use super::queue;
use super::values::{cell, cells_behind, hadoop_settings, latest, set, set_key};
use crate::engines::kylin::inputs::names::{CAPACITY_PREFIX, CHANGES_ONLY, SCHEDULER_CLASS};
use crate::engines::kylin::inputs::{INCREMENT, NODE_MEMORY, SCHEDULER};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::formats::{Field, Setting, Settings};
use crate::import::{Match, Reading, Source};
use crate::sheet::{Change, Scope};
use crate::text;

const DETECTS_HARDWARE: &str = "yarn.nodemanager.resource.detect-hardware-capabilities";

fn is_yarns(setting: &Setting) -> bool {
    let starts = setting.key.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("yarn."));
    starts && !setting.key.starts_with(CAPACITY_PREFIX)
}

fn is_whole(source: &Source<'_>) -> bool {
    let is_closed = source.xml().is_some_and(|xml| {
        xml.descendants().any(|it| it.name == "configuration") && xml.inclusions().next().is_none()
    });
    is_closed && !source.text().contains(CHANGES_ONLY)
}

pub(super) fn recognise(source: &Source<'_>) -> Match {
    let has_keys = source.text().contains("arn.")
        && source.hadoop().iter().chain(source.properties().iter()).any(is_yarns);
    Match::sure_if(has_keys || source.name.ends_with("yarn-site.xml") && is_whole(source))
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let settings = hadoop_settings(source);
    if !is_whole(source) {
        return apply(&settings, reading);
    }
    reading.replaces(cells_behind(reading, &["yarn."]));
    apply(&settings, reading);
    let is_stated = settings.get(NODE_MEMORY.spec.key).is_some();
    if !is_stated && detection(&settings).is_none() {
        reading.suggest(Scope::TOP.change(&NODE_MEMORY, None), 0);
    }
    if settings.get(SCHEDULER_CLASS).is_none() {
        queue::adopt(capacity(reading), 0, reading);
    }
}

/// YARN's own settings, from wherever a deployment keeps them.
pub(super) fn apply(settings: &Settings, reading: &mut Reading<'_>) {
    for Setting { key, value } in latest(settings).into_iter().filter(|setting| is_yarns(setting)) {
        set_key(reading, key, value);
    }
    if let Some(newer) = settings.get("yarn.resource-types.memory-mb.increment-allocation") {
        set(reading, cell(&INCREMENT), newer);
    }
    if let Some(class) = settings.get(SCHEDULER_CLASS) {
        scheduler(class, reading);
    }
    let is_default = reading.scenario().top().get(&NODE_MEMORY).is_none();
    if let Some(field) = detection(settings).filter(|_| is_default) {
        // With detection on, -1 no longer means 8 GiB.
        reading.put(Change { cell: cell(&NODE_MEMORY), value: None }, field.line);
        reading.unusable(
            field.line,
            text!(
                "Each NodeManager works out its own memory. Enter what the ResourceManager shows \
                 for a node."
            ),
        );
    }
}

fn detection(settings: &Settings) -> Option<&Field> {
    settings.get(DETECTS_HARDWARE).filter(|field| field.is("true"))
}

/// With the calculator that the scheduler's own file gave.
fn capacity(reading: &Reading<'_>) -> Scheduler {
    match reading.scenario().top().get(&SCHEDULER) {
        Scheduler::Fair => Scheduler::Capacity,
        current => current,
    }
}

fn scheduler(class: &Field, reading: &mut Reading<'_>) {
    match class.text.rsplit('.').next() {
        Some("FairScheduler") => _ = queue::adopt(Scheduler::Fair, class.line, reading),
        Some("CapacityScheduler") => _ = queue::adopt(capacity(reading), class.line, reading),
        _ => reading
            .unusable(class.line, text!("The sheet knows only the Capacity and Fair schedulers.")),
    }
}
