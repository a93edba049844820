//! The Fair scheduler's allocation file.

use super::queue::{self, Limits};
use crate::engines::kylin::inputs::names::CHANGES_ONLY;
use crate::engines::kylin::inputs::{
    MASTER_SHARE, QUEUE_CONTAINER, QUEUE_CONTAINER_VCORES, QUEUE_MAX_MEMORY, QUEUE_MAX_SHARE,
    QUEUE_MAX_VCORE_SHARE, QUEUE_MAX_VCORES, QUEUE_MIN_MEMORY, QUEUE_SHARE, SCHEDULER,
};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::formats::Field;
use crate::formats::xml::Element;
use crate::import::{Match, Reading, Source};
use crate::quantity::read_real;
use crate::text;

/// Only Spark's own file has these.
const OF_SPARKS_POOLS: [&str; 2] = ["schedulingMode", "minShare"];

/// `8192 mb, 4 vcores`, `memory-mb=8192, vcores=4`, `50% memory, 40% cpu` or `50%`.
#[derive(Default)]
struct Resources {
    mib: Option<f64>,
    vcores: Option<f64>,
    share: Option<f64>,
    vcore_share: Option<f64>,
}

fn allocations<'s>(source: &'s Source<'_>) -> Option<&'s Element> {
    source.xml()?.descendants().find(|element| element.name == "allocations")
}

pub(super) fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(allocations(source).is_some())
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let Some(file) = allocations(source) else { return };
    if is_sparks(file) {
        let why = text!(
            "These are Spark's own pools, which share tasks within one application. They are not \
             YARN's queues, and are not covered."
        );
        return reading.unusable(file.text.line, why);
    }
    if queue::is_overruled(true, reading) {
        return;
    }
    if reading.scenario().top().get(&SCHEDULER) != Scheduler::Fair {
        queue::adopt(Scheduler::Fair, file.text.line, reading)
            .assumed(text!("YARN reads this file only if yarn-site.xml names the Fair scheduler."));
    }
    let root = children(file).find(|queue| name(queue) == "root").unwrap_or(file);
    let mut leaves = Vec::new();
    collect_leaves(&mut vec![root], &mut leaves);
    let path = |lineage: &Vec<&Element>| {
        lineage[1..].iter().fold("root".to_owned(), |path, queue| path + "." + name(queue))
    };
    let paths: Vec<String> = leaves.iter().map(path).collect();
    let limits_of = |leaf: Option<usize>| limits(file, leaf.map_or(&[], |at| &leaves[at]));
    queue::record(&paths, &limits_of, !source.text().contains(CHANGES_ONLY), reading);
}

/// YARN takes `pool` for `queue`, and `schedulingMode` for its policy, so both must be Spark's kind.
fn is_sparks(file: &Element) -> bool {
    let is_sparks_setting =
        |it: &Element| it.name == "weight" || OF_SPARKS_POOLS.contains(&&*it.name);
    let is_pool = |it: &Element| it.name == "pool" && it.children.iter().all(is_sparks_setting);
    file.children.iter().all(is_pool)
        && file.descendants().any(|it| OF_SPARKS_POOLS.contains(&&*it.name))
}

/// `lineage` runs from the root to a leaf, and is empty when the file has no queue.
fn limits(file: &Element, lineage: &[&Element]) -> Limits {
    let mut limits = Limits::default();
    let leaf = |name| setting(lineage.last()?, name);
    let master_share = leaf("maxAMShare").or(setting(file, "queueMaxAMShareDefault"));
    let whole_or = |field: &Field| match read_real(&field.text) {
        Some(-1.0) => field.with_text("1"),
        _ => field.clone(),
    };
    limits.add(&MASTER_SHARE, master_share.map(whole_or));
    if let Some(field) = leaf("maxRunningApps").or(setting(file, "queueMaxAppsDefault")) {
        let why = text!(
            "The sheet does not check the number of running applications. Each Sparder and each \
             build is one."
        );
        limits.remark(field, why);
    }
    guarantee(lineage, &mut limits);
    maximum(lineage, setting(file, "queueMaxResourcesDefault"), &mut limits);
    if let Some(field) = lineage.iter().rev().find_map(|it| setting(it, "maxContainerAllocation")) {
        let size = resources(field, &mut limits);
        limits.add(&QUEUE_CONTAINER, size.mib.map(|mib| whole(mib, field)));
        limits.add(&QUEUE_CONTAINER_VCORES, size.vcores.map(|vcores| whole(vcores, field)));
    }
    limits
}

fn whole(number: f64, field: &Field) -> Field {
    field.with_text((number as u64).to_string())
}

/// The steady fair share: by weight at each level, and at least the queue's minimum.
fn guarantee(lineage: &[&Element], limits: &mut Limits) {
    let weight = |queue: &Element| {
        setting(queue, "weight").and_then(|field| read_real(&field.text)).unwrap_or(1.0)
    };
    let contested = lineage.windows(2).filter(|pair| children(pair[0]).nth(1).is_some());
    let parts = contested.map(|pair| weight(pair[1]) / children(pair[0]).map(weight).sum::<f64>());
    let Some((mut share, leaf)) = parts.reduce(|parent, own| parent * own).zip(lineage.last())
    else {
        return;
    };
    if let Some(field) = setting(leaf, "minResources") {
        let least = resources(field, limits);
        share = share.max(least.share.unwrap_or(0.0));
        limits.add(&QUEUE_MIN_MEMORY, least.mib.map(|mib| queue::memory(mib, field)));
    }
    limits.add(&QUEUE_SHARE, Some(queue::share(share, &leaf.text)));
}

/// The least along the lineage, of each way to give one.
fn maximum(lineage: &[&Element], usual: Option<&Field>, limits: &mut Limits) {
    let fields =
        lineage.iter().skip(1).filter_map(|queue| setting(queue, "maxResources").or(usual));
    let all: Vec<_> = fields.map(|field| (resources(field, limits), field)).collect();
    let least = |part: fn(&Resources) -> Option<f64>, spell: fn(f64, &Field) -> Field| {
        let stated = all.iter().filter_map(|(resources, field)| Some((part(resources)?, field)));
        stated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(number, field)| spell(number, field))
    };
    limits.add(&QUEUE_MAX_MEMORY, least(|it| it.mib, queue::memory));
    limits.add(&QUEUE_MAX_VCORES, least(|it| it.vcores, whole));
    limits.add(&QUEUE_MAX_SHARE, least(|it| it.share, queue::share));
    if all.iter().any(|(it, _)| it.vcore_share != it.share) {
        limits.add(&QUEUE_MAX_VCORE_SHARE, least(|it| it.vcore_share.or(Some(1.0)), queue::share));
    }
}

fn resources(field: &Field, limits: &mut Limits) -> Resources {
    let mut found = Resources::default();
    for part in field.text.to_lowercase().split(',') {
        let number = read_real(part.trim_matches(|c: char| !c.is_ascii_digit()));
        let is_vcores = part.contains("vcores") || part.contains("cpu");
        let is_memory = part.contains("mb") || part.contains("memory");
        let share = number.map(|percent| percent / 100.0);
        match (part.contains('%'), is_memory, is_vcores) {
            (true, false, false) if !part.contains('=') => {
                (found.share, found.vcore_share) = (share, share)
            }
            (true, true, _) => found.share = share,
            (true, _, true) => found.vcore_share = share,
            (false, true, _) => found.mib = number,
            (false, _, true) => found.vcores = number,
            _ => {}
        }
    }
    if field.flaw.is_some()
        || found.mib.or(found.vcores).or(found.share).or(found.vcore_share).is_none()
    {
        limits.remark(field, text!("No amount or percentage was found in these resources."));
        return Resources::default();
    }
    found
}

fn setting<'e>(element: &'e Element, name: &str) -> Option<&'e Field> {
    Some(&element.child(name)?.text)
}

fn name(queue: &Element) -> &str {
    queue.attribute("name").map_or("", |field| field.text.trim())
}

fn children(element: &Element) -> impl Iterator<Item = &Element> {
    element.children.iter().filter(|child| ["queue", "pool"].contains(&child.name.as_str()))
}

/// Each leaf with the queues above it, the root first.
fn collect_leaves<'e>(lineage: &mut Vec<&'e Element>, leaves: &mut Vec<Vec<&'e Element>>) {
    for queue in children(lineage[lineage.len() - 1]) {
        lineage.push(queue);
        if children(queue).next().is_none() {
            leaves.push(lineage.clone());
        }
        collect_leaves(lineage, leaves);
        lineage.pop();
    }
}
