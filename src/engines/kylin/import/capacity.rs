//! capacity-scheduler.xml.

use std::collections::{BTreeMap, BTreeSet};

use super::queue::{self, Share};
use super::values::{cell, put, set};
use super::yarn_site::settings;
use crate::engines::kylin::inputs::names::{
    CALCULATOR, CAPACITY_PREFIX, MASTER_PERCENT, USER_LIMIT,
};
use crate::engines::kylin::inputs::{
    MASTER_SHARE, MAXIMUM, MAXIMUM_VCORES, QUEUE_MAX_SHARE, QUEUE_SHARE, SCHEDULER,
    USER_LIMIT_FACTOR,
};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::formats::{DEEPEST, Field, Settings};
use crate::import::{Match, Reading, Source};
use crate::sheet::Place;
use crate::text;

/// The scheduler's settings, without their common prefix.
struct Queues<'s>(BTreeMap<&'s str, &'s Field>);

pub(super) fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(settings(source).iter().any(|setting| setting.key.starts_with(CAPACITY_PREFIX)))
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    apply(settings(source), reading);
}

/// The scheduler's settings, from wherever a deployment keeps them.
pub(super) fn apply(settings: &Settings, reading: &mut Reading<'_>) {
    if queue::is_overruled(false, reading) {
        return;
    }
    let own = settings
        .iter()
        .filter_map(|setting| Some((setting.key.strip_prefix(CAPACITY_PREFIX)?, &setting.value)));
    let queues = Queues(own.collect());
    queues.read_calculator(reading);
    let leaves = queues.leaves();
    let path = queue::choose(&leaves, reading).map_or("root", |position| &leaves[position]);

    if let Some(field) = queues.get(path, MASTER_PERCENT).or(queues.0.get(MASTER_PERCENT).copied())
    {
        set(reading, cell(&MASTER_SHARE), field);
    }
    if let Some(field) = queues.get(path, USER_LIMIT) {
        let unlimited = field.with_text(USER_LIMIT_FACTOR.spec.most.to_string());
        set(
            reading,
            cell(&USER_LIMIT_FACTOR),
            if field.text.parse() == Ok(-1.0) { &unlimited } else { field },
        );
    }
    for (name, cell) in [
        ("maximum-allocation-mb", cell(&MAXIMUM)),
        ("maximum-allocation-vcores", cell(&MAXIMUM_VCORES)),
    ] {
        if let Some(field) = lineage(path)
            .rev()
            .find_map(|path| queues.get(path, name))
            .filter(|field| !field.is("-1"))
        {
            set(reading, cell, field);
        }
    }
    for (name, input) in [("capacity", &QUEUE_SHARE), ("maximum-capacity", &QUEUE_MAX_SHARE)] {
        if let Some(share) = queues.share(path, name, reading) {
            share.put(input, reading);
        }
    }
}

/// `root.a`, then `root.a.b`, for the path `root.a.b`.
fn lineage(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('.')
        .map(|(end, _)| &path[..end])
        .chain([path])
        .filter(|path| *path != "root")
}

impl Queues<'_> {
    fn get(&self, path: &str, name: &str) -> Option<&Field> {
        self.0.get(format!("{path}.{name}").as_str()).copied()
    }

    fn read_calculator(&self, reading: &mut Reading<'_>) {
        let field = self.0.get(CALCULATOR);
        let line = field.map_or(0, |field| field.line);
        let scheduler = match field.and_then(|field| field.text.rsplit('.').next()) {
            Some("DominantResourceCalculator") => Scheduler::CapacityDominant,
            Some("DefaultResourceCalculator") => Scheduler::Capacity,
            None if reading.scenario().top().get(&SCHEDULER) == Scheduler::Fair => {
                Scheduler::Capacity
            }
            None => return,
            Some(_) => {
                return reading.unusable(
                    line,
                    text!("The sheet knows only the default and dominant resource calculators."),
                );
            }
        };
        put(reading, &SCHEDULER, scheduler, line);
    }

    /// Queues with settings and no children. A fragment of the file need not list them.
    fn leaves(&self) -> Vec<String> {
        let described = self.0.keys().filter_map(|key| key.rsplit_once('.'));
        let described = described.filter(|(path, name)| {
            ["capacity", "maximum-capacity", MASTER_PERCENT, USER_LIMIT].contains(name)
                && path.starts_with("root.")
        });
        let paths: BTreeSet<&str> = described
            .map(|(path, _)| path)
            .filter(|path| {
                !path.contains(".accessible-node-labels") && lineage(path).count() < DEEPEST
            })
            .collect();
        let parents: BTreeSet<&str> =
            paths.iter().flat_map(|path| lineage(path).rev().skip(1)).collect();
        paths.difference(&parents).map(|path| (*path).to_owned()).collect()
    }

    /// Each level's percentage is of its parent.
    fn share(&self, path: &str, name: &str, reading: &mut Reading<'_>) -> Option<Share> {
        let mut share = None;
        for (path, field) in lineage(path).filter_map(|path| Some((path, self.get(path, name)?))) {
            let Some(level) = self.level(path, field, reading) else {
                reading.unusable(
                    field.line,
                    text!("This capacity is not a percentage, a weight or an amount of memory."),
                );
                return None;
            };
            share = Some(level.within(share));
        }
        share
    }

    fn level(&self, path: &str, field: &Field, reading: &Reading<'_>) -> Option<Share> {
        let weight = |field: &Field| field.text.strip_suffix('w')?.parse::<f64>().ok();
        if let Some((_, amount)) = field.text.split_once("memory=") {
            let amount =
                MAXIMUM.spec.read(amount.split([',', ']']).next()?, Place::Link).ok()??;
            return Some(Share::absolute(amount.number()? / f64::from(1 << 20), field, reading));
        }
        let Some(own) = weight(field) else {
            let percent: f64 = field.text.parse().ok()?;
            return Some(Share::relative(
                if percent == -1.0 { 1.0 } else { percent / 100.0 },
                field,
            ));
        };
        let (parent, _) = path.rsplit_once('.')?;
        let siblings = self.get(parent, "queues")?.text.split(',');
        let all: f64 = siblings
            .filter_map(|name| weight(self.get(&format!("{parent}.{}", name.trim()), "capacity")?))
            .sum();
        Some(Share::relative(own / all, field))
    }
}
