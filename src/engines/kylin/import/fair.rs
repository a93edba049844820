//! The Fair scheduler's allocation file.

use super::queue::{self, Share};
use super::values::{cell, put, set};
use crate::engines::kylin::inputs::{MASTER_SHARE, QUEUE_MAX_SHARE, QUEUE_SHARE, SCHEDULER};
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::formats::Field;
use crate::formats::xml::Element;
use crate::import::{Match, Reading, Source};
use crate::text;

fn allocations<'s>(source: &'s Source<'_>) -> Option<&'s Element> {
    source.xml()?.descendants().find(|element| element.name == "allocations")
}

pub(super) fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(allocations(source).is_some())
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let Some(file) = allocations(source).filter(|_| !queue::is_overruled(true, reading)) else {
        return;
    };
    put(reading, &SCHEDULER, Scheduler::Fair, file.text.line);
    let root = children(file).find(|queue| name(queue) == "root").unwrap_or(file);
    let mut leaves = Vec::new();
    collect_leaves(&mut vec![root], &mut leaves);
    let path = |lineage: &Vec<&Element>| {
        lineage[1..].iter().fold("root".to_owned(), |path, queue| path + "." + name(queue))
    };
    let chosen = queue::choose(&leaves.iter().map(path).collect::<Vec<_>>(), reading);
    let lineage = chosen.map_or(&[][..], |position| &leaves[position]);

    let leaf = |name| setting(lineage.last()?, name);
    if let Some(field) = leaf("maxAMShare").or(setting(file, "queueMaxAMShareDefault")) {
        let whole = field.with_text("1");
        set(
            reading,
            cell(&MASTER_SHARE),
            if field.text.parse() == Ok(-1.0) { &whole } else { field },
        );
    }
    if let Some(field) = leaf("maxRunningApps").or(setting(file, "queueMaxAppsDefault")) {
        reading.unusable(
            field.line,
            text!(
                "The sheet does not check the number of running applications. Each Sparder and \
                 each build is one."
            ),
        );
    }
    shares(lineage, leaf("minResources"), setting(file, "queueMaxResourcesDefault"), reading);
}

/// The guarantee is the steady fair share: by weight at each level, and at least the queue's minimum.
fn shares(
    lineage: &[&Element],
    minimum: Option<&Field>,
    usual_maximum: Option<&Field>,
    reading: &mut Reading<'_>,
) {
    let weight = |queue: &Element| {
        setting(queue, "weight").and_then(|field| field.text.parse().ok()).unwrap_or(1.0)
    };
    let contested = lineage.windows(2).filter(|pair| children(pair[0]).nth(1).is_some());
    let by_weight = contested.fold(None, |parent, pair| {
        let all: f64 = children(pair[0]).map(weight).sum();
        Some(Share::relative(weight(pair[1]) / all, &pair[1].text).within(parent))
    });
    let order = |a: &Share, b: &Share| a.fraction.total_cmp(&b.fraction);
    let minimum = minimum.and_then(|field| amount(field, reading));
    if let Some(share) =
        by_weight.and_then(|share| minimum.into_iter().chain([share]).max_by(order))
    {
        share.put(&QUEUE_SHARE, reading);
    }
    let maximums =
        lineage.iter().skip(1).filter_map(|queue| setting(queue, "maxResources").or(usual_maximum));
    if let Some(share) = maximums.filter_map(|field| amount(field, reading)).min_by(order) {
        share.put(&QUEUE_MAX_SHARE, reading);
    }
}

/// The memory of `8192 mb, 4 vcores`, `memory-mb=8192, vcores=4`, `50% memory, 40% cpu` or `50%`.
fn amount(field: &Field, reading: &mut Reading<'_>) -> Option<Share> {
    let text = field.text.to_lowercase().replace("memory-mb", "").replace(['=', ' '], "");
    let memory = text.split(',').find(|part| !part.contains("vcores") && !part.contains("cpu"));
    let share = memory.and_then(|memory| match memory.split_once('%') {
        Some((percent, _)) => Some(Share::relative(percent.parse::<f64>().ok()? / 100.0, field)),
        None => Some(Share::absolute(memory.trim_end_matches("mb").parse().ok()?, field, reading)),
    });
    if share.is_none() {
        reading.unusable(
            field.line,
            text!("No amount or percentage of memory was found in these resources."),
        );
    }
    share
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
