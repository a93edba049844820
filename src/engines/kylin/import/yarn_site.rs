//! yarn-site.xml.

use super::properties::latest;
use super::values::{cell, put, set, set_key};
use crate::engines::kylin::inputs::names::{CAPACITY_PREFIX, SCHEDULER_CLASS};
use crate::engines::kylin::inputs::{INCREMENT, NODE_MEMORY, SCHEDULER};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::formats::{Field, Setting, Settings};
use crate::import::{Match, Reading, Source};
use crate::text;

/// Ambari and Cloudera Manager show the same settings as `key=value` lines.
pub(super) fn settings<'s>(source: &'s Source<'_>) -> &'s Settings {
    if source.xml().is_some() { source.hadoop() } else { source.properties() }
}

fn is_yarns(setting: &Setting) -> bool {
    setting.key.to_lowercase().starts_with("yarn.") && !setting.key.starts_with(CAPACITY_PREFIX)
}

pub(super) fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(settings(source).iter().any(is_yarns))
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    apply(settings(source), reading);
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
    let detects = settings
        .get("yarn.nodemanager.resource.detect-hardware-capabilities")
        .filter(|field| field.is("true"));
    if let Some(field) = detects.filter(|_| reading.scenario().top().get(&NODE_MEMORY).is_none()) {
        reading.unusable(
            field.line,
            text!(
                "Each NodeManager works out its own memory. Enter what the ResourceManager shows \
                 for a node."
            ),
        );
    }
}

fn scheduler(class: &Field, reading: &mut Reading<'_>) {
    let scheduler = match (class.text.rsplit('.').next(), reading.scenario().top().get(&SCHEDULER))
    {
        (Some("FairScheduler"), _) => Scheduler::Fair,
        (Some("CapacityScheduler"), Scheduler::Fair) => Scheduler::Capacity,
        (Some("CapacityScheduler"), current) => current,
        _ => {
            return reading.unusable(
                class.line,
                text!("The sheet knows only the Capacity and Fair schedulers."),
            );
        }
    };
    put(reading, &SCHEDULER, scheduler, class.line);
}
