//! yarn-site.xml and the scheduler's file.

use super::kylin::written;
use crate::advice::Snippet;
use crate::engines::kylin::inputs::names::{
    CALCULATOR, CAPACITY_PREFIX, CHANGES_ONLY, CONTAINER_MEMORY, CONTAINER_VCORES, MASTER_PERCENT,
    SCHEDULER_CLASS, USER_LIMIT,
};
use crate::engines::kylin::inputs::{
    INCREMENT, KylinsQueue, MASTER_SHARE, MAXIMUM, MAXIMUM_VCORES, MINIMUM, NODE_MEMORY,
    NODE_VCORES, NODES, QUEUE, QUEUE_CONTAINER, QUEUE_CONTAINER_VCORES, SCHEDULER,
    USER_LIMIT_FACTOR,
};
use crate::engines::kylin::rules::setup::Setup;
use crate::engines::kylin::rules::yarn::Scheduler;
use crate::sheet::{Input, Item};

const SCHEDULERS: &str = "org.apache.hadoop.yarn.server.resourcemanager.scheduler";

fn is_changed<T>(top: Item<'_>, input: &'static Input<T>) -> bool {
    top.is_set(input) || top.is_reset(&input.spec)
}

pub(super) fn site(top: Item<'_>, setup: &Setup) -> Snippet {
    let inputs = [
        &NODE_MEMORY.spec,
        &NODE_VCORES.spec,
        &MINIMUM.spec,
        &MAXIMUM.spec,
        &MAXIMUM_VCORES.spec,
        &INCREMENT.spec,
    ];
    let settings = inputs.iter().filter_map(|input| Some((input.key.into(), written(top, input)?)));
    let class = match setup.yarn.scheduler {
        Scheduler::Fair => "fair.FairScheduler",
        _ => "capacity.CapacityScheduler",
    };
    let class = is_changed(top, &SCHEDULER)
        .then(|| (SCHEDULER_CLASS.into(), format!("{SCHEDULERS}.{class}")));
    let place = match setup.yarn.nodes.len() {
        1 => "on every node".into(),
        _ => format!(
            "on the ResourceManager and the first size of node only ({} of them). The other sizes \
             keep their own yarn.nodemanager.resource.* values",
            top.get(&NODES)
        ),
    };
    let instructions = format!(
        "Merge into yarn-site.xml {place}. Then restart the ResourceManager and the NodeManagers."
    );
    let file = "yarn-site.xml";
    Snippet::new("yarn-site", file, file, &instructions, configuration(settings.chain(class)))
}

pub(super) fn scheduler(top: Item<'_>, setup: &Setup) -> Snippet {
    let known = KylinsQueue::of(top).path();
    let name = top.get(&QUEUE);
    let path = known.as_ref().unwrap_or(&name);
    let path = path.strip_prefix("root.").unwrap_or(path);
    let (format, merge, body) = match setup.yarn.scheduler {
        Scheduler::Fair => (
            "fair-scheduler",
            "Merge into the allocation file on the ResourceManager, which reloads it by itself.",
            fair(top, setup, path),
        ),
        _ => (
            "capacity-scheduler",
            "Merge into capacity-scheduler.xml, then run `yarn rmadmin -refreshQueues`. Only a new \
             resource calculator needs a restart.",
            capacity(top, setup, path),
        ),
    };
    let is_guessed = known.is_none() && !name.contains('.') && *name != *"default";
    let caveat = if is_guessed { " If the queue is nested, correct its path." } else { "" };
    let file = format!("{format}.xml");
    Snippet::new(format, &file, &file, &format!("{merge}{caveat}"), body)
}

fn configuration(properties: impl Iterator<Item = (String, String)>) -> String {
    let property = |(name, value)| {
        format!(
            "  <property>\n    <name>{name}</name>\n    <value>{value}</value>\n  </property>\n"
        )
    };
    let properties: String = properties.map(property).collect();
    format!("<!-- {CHANGES_ONLY} -->\n<configuration>\n{properties}</configuration>\n")
}

/// The queue's own keys win over the cluster's. -1 returns a container limit to the cluster's.
fn capacity(top: Item<'_>, setup: &Setup, path: &str) -> String {
    let calculator = if setup.yarn.scheduler.counts_vcores() { "Dominant" } else { "Default" };
    let calculator = is_changed(top, &SCHEDULER).then(|| {
        let class = format!("org.apache.hadoop.yarn.util.resource.{calculator}ResourceCalculator");
        (CALCULATOR.to_owned(), class)
    });
    let limit = |input| written(top, input).or(top.is_reset(input).then(|| "-1".into()));
    let own = [
        (MASTER_PERCENT, master_share(top, setup)),
        (USER_LIMIT, written(top, &USER_LIMIT_FACTOR.spec)),
        (CONTAINER_MEMORY, limit(&QUEUE_CONTAINER.spec)),
        (CONTAINER_VCORES, limit(&QUEUE_CONTAINER_VCORES.spec)),
    ];
    let own =
        own.into_iter().filter_map(|(name, value)| Some((format!("root.{path}.{name}"), value?)));
    let settings = calculator.into_iter().chain(own);
    configuration(settings.map(|(name, value)| (format!("{CAPACITY_PREFIX}{name}"), value)))
}

fn master_share(top: Item<'_>, setup: &Setup) -> Option<String> {
    is_changed(top, &MASTER_SHARE).then(|| setup.yarn.queue.master_share.to_string())
}

fn fair(top: Item<'_>, setup: &Setup, path: &str) -> String {
    let mut settings = String::new();
    if let Some(share) = master_share(top, setup) {
        settings += &format!("<maxAMShare>{share}</maxAMShare>\n");
    }
    if is_changed(top, &QUEUE_CONTAINER) || is_changed(top, &QUEUE_CONTAINER_VCORES) {
        let own = setup.yarn.queue.largest_container;
        let memory = if top.is_set(&QUEUE_CONTAINER) { own } else { setup.yarn.maximum }.memory;
        let vcores =
            if top.is_set(&QUEUE_CONTAINER_VCORES) { own } else { setup.yarn.maximum }.vcores;
        let size = format!("{} mb, {vcores} vcores", memory.whole_mib());
        settings += &format!("<maxContainerAllocation>{size}</maxContainerAllocation>\n");
    }
    let wrap = |inner: String, open: &str, name: &str| {
        let indented: String = inner.lines().map(|line| format!("  {line}\n")).collect();
        format!("<{open}>\n{indented}</{name}>\n")
    };
    let in_queue = |inner, name| wrap(inner, &format!("queue name=\"{name}\""), "queue");
    let queues = path.rsplit('.').fold(settings, in_queue);
    format!("<!-- {CHANGES_ONLY} -->\n{}", wrap(queues, "allocations", "allocations"))
}
