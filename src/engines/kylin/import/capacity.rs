//! capacity-scheduler.xml.

use std::collections::{BTreeMap, BTreeSet};

use super::queue::{self, Limits};
use super::values::{hadoop_settings, has_key};
use crate::engines::kylin::inputs::names::{
    CALCULATOR, CAPACITY_PREFIX, CONTAINER_MEMORY, CONTAINER_VCORES, MASTER_PERCENT, USER_LIMIT,
};
use crate::engines::kylin::inputs::{
    MASTER_SHARE, MAXIMUM, QUEUE_CONTAINER, QUEUE_CONTAINER_VCORES, QUEUE_MAX_MEMORY,
    QUEUE_MAX_SHARE, QUEUE_MAX_VCORES, QUEUE_MIN_MEMORY, QUEUE_SHARE, SCHEDULER, USER_LIMIT_FACTOR,
};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::formats::{DEEPEST, Field, Settings};
use crate::import::{Match, Reading, Source};
use crate::quantity::{Bytes, read_real};
use crate::sheet::Place;
use crate::text;

const CAPACITY: &str = "capacity";
const MAXIMUM_CAPACITY: &str = "maximum-capacity";
/// Hadoop 3's way to give both limits of a container.
const CONTAINER: &str = "maximum-allocation";
const OF_A_QUEUE: [&str; 7] = [
    CAPACITY,
    MAXIMUM_CAPACITY,
    MASTER_PERCENT,
    USER_LIMIT,
    CONTAINER,
    CONTAINER_MEMORY,
    CONTAINER_VCORES,
];

/// The scheduler's settings, without their common prefix.
struct Queues<'s>(BTreeMap<&'s str, &'s Field>);

/// A capacity: a fraction of an amount, or of the cluster.
struct Part<'s> {
    fraction: f64,
    mib: Option<f64>,
    vcores: Option<f64>,
    field: &'s Field,
}

pub(super) fn recognise(source: &Source<'_>) -> Match {
    let has_keys = |settings| has_key(settings, CAPACITY_PREFIX);
    Match::sure_if(
        source.text().contains(CAPACITY_PREFIX)
            && (has_keys(source.hadoop()) || has_keys(source.properties())),
    )
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    apply(&hadoop_settings(source), reading);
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
    let is_whole = queues.get("root", "queues").is_some();
    queues.read_calculator(is_whole, reading);
    let leaves = queues.leaves();
    let limits_of = |leaf: Option<usize>| queues.limits(leaf.map_or("root", |at| &leaves[at]));
    queue::record(&leaves, &limits_of, is_whole, reading);
}

/// `root.a`, then `root.a.b`, for the path `root.a.b`.
fn lineage(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('.')
        .map(|(end, _)| &path[..end])
        .chain([path])
        .filter(|path| *path != "root")
}

/// What follows a name in `[memory=8192,vcores=4]` or `memory-mb=8Gi,vcores=4`.
fn part_of<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let (_, value) = text.split_once(name)?.1.split_once('=')?;
    value.split([',', ']']).next().map(str::trim)
}

fn mib_in(text: &str) -> Option<f64> {
    let size = MAXIMUM.spec.read(part_of(text, "memory")?, Place::Link).ok()??;
    Some(size.number()? / Bytes::mib(1).as_f64())
}

impl<'s> Queues<'s> {
    fn get(&self, path: &str, name: &str) -> Option<&'s Field> {
        self.0.get(format!("{path}.{name}").as_str()).copied()
    }

    fn read_calculator(&self, is_whole: bool, reading: &mut Reading<'_>) {
        let field = self.0.get(CALCULATOR);
        let line = field.map_or(0, |field| field.line);
        let was_fair = reading.scenario().top().get(&SCHEDULER) == Scheduler::Fair;
        let scheduler = match field.and_then(|field| field.text.rsplit('.').next()) {
            Some("DominantResourceCalculator") => Scheduler::CapacityDominant,
            Some("DefaultResourceCalculator") => Scheduler::Capacity,
            None if is_whole || was_fair => Scheduler::Capacity,
            None => return,
            Some(_) => {
                return reading.unusable(
                    line,
                    text!("The sheet knows only the default and dominant resource calculators."),
                );
            }
        };
        queue::adopt(scheduler, line, reading);
    }

    /// Queues with settings and no children. A fragment of the file need not list them.
    fn leaves(&self) -> Vec<String> {
        let described = self.0.keys().filter_map(|key| key.rsplit_once('.'));
        let described =
            described.filter(|(path, name)| OF_A_QUEUE.contains(name) && path.starts_with("root."));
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

    fn limits(&self, path: &str) -> Limits {
        let mut limits = Limits::default();
        let master_share = self.get(path, MASTER_PERCENT).or(self.0.get(MASTER_PERCENT).copied());
        limits.add(&MASTER_SHARE, master_share.cloned());
        let factor = self.get(path, USER_LIMIT).map(|field| match read_real(&field.text) {
            Some(-1.0) => field.with_text(USER_LIMIT_FACTOR.spec.most.to_string()),
            _ => field.clone(),
        });
        limits.add(&USER_LIMIT_FACTOR, factor);
        self.container(path, &mut limits);

        if let Some(Part { fraction, mib, field, .. }) = self.part(path, CAPACITY, &mut limits) {
            limits.add(&QUEUE_SHARE, mib.is_none().then(|| queue::share(fraction, field)));
            limits.add(&QUEUE_MIN_MEMORY, mib.map(|mib| queue::memory(mib * fraction, field)));
        }
        if let Some(Part { fraction, mib, vcores, field }) =
            self.part(path, MAXIMUM_CAPACITY, &mut limits)
        {
            limits.add(&QUEUE_MAX_SHARE, mib.is_none().then(|| queue::share(fraction, field)));
            limits.add(&QUEUE_MAX_MEMORY, mib.map(|mib| queue::memory(mib * fraction, field)));
            let vcores = vcores.map(|vcores| (vcores * fraction) as u64);
            limits.add(&QUEUE_MAX_VCORES, vcores.map(|vcores| field.with_text(vcores.to_string())));
        }
        limits
    }

    /// A queue without a limit of its own has its parent's.
    fn container(&self, path: &str, limits: &mut Limits) {
        let inherited = |name, in_both: &dyn Fn(&str) -> Option<String>| {
            lineage(path).rev().chain(["root"]).find_map(|path| match self.get(path, CONTAINER) {
                Some(both) => Some(both.with_text(in_both(&both.text)?)),
                None => self.get(path, name).filter(|field| !field.is("-1")).cloned(),
            })
        };
        let memory = inherited(CONTAINER_MEMORY, &|both| Some((mib_in(both)? as u64).to_string()));
        limits.add(&QUEUE_CONTAINER, memory);
        let vcores = inherited(CONTAINER_VCORES, &|both| Some(part_of(both, "vcores")?.into()));
        limits.add(&QUEUE_CONTAINER_VCORES, vcores);
    }

    /// Each level's percentage is of its parent.
    fn part(&self, path: &str, name: &str, limits: &mut Limits) -> Option<Part<'s>> {
        let mut part: Option<Part<'s>> = None;
        for (path, field) in lineage(path).filter_map(|path| Some((path, self.get(path, name)?))) {
            let Some(level) = self.level(path, field) else {
                let why =
                    text!("This capacity is not a percentage, a weight or an amount of memory.");
                limits.remark(field, why);
                return None;
            };
            part = Some(match part.filter(|_| level.mib.is_none()) {
                Some(parent) => {
                    Part { fraction: parent.fraction * level.fraction, field, ..parent }
                }
                None => level,
            });
        }
        part
    }

    fn level(&self, path: &str, field: &'s Field) -> Option<Part<'s>> {
        let relative = |fraction| Some(Part { fraction, mib: None, vcores: None, field });
        if let mib @ Some(_) = mib_in(&field.text) {
            let vcores = part_of(&field.text, "vcores").and_then(read_real);
            return Some(Part { fraction: 1.0, mib, vcores, field });
        }
        let weight = |field: &Field| read_real(field.text.strip_suffix('w')?);
        let Some(own) = weight(field) else {
            let percent = read_real(&field.text)?;
            return relative(if percent == -1.0 { 1.0 } else { percent / 100.0 });
        };
        let (parent, _) = path.rsplit_once('.')?;
        let siblings = self.get(parent, "queues")?.text.split(',');
        let all: f64 = siblings
            .filter_map(|name| weight(self.get(&format!("{parent}.{}", name.trim()), CAPACITY)?))
            .sum();
        relative(own / all)
    }
}
