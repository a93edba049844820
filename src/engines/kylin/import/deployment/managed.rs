//! EMR's classifications and Ambari's blueprints, which hold Hadoop's files as maps.

use super::apply;
use crate::deployment::{Object, field, total};
use crate::engines::kylin::inputs::{MAXIMUM, NODE_MEMORY, NODES};
use crate::formats::yaml::Node;
use crate::formats::{Field, Setting, Settings};
use crate::import::{Reading, Source};
use crate::sheet::Scope;
use crate::text;

const FILES: [&str; 6] = [
    "yarn-site",
    "capacity-scheduler",
    "resource-types",
    "spark-defaults",
    "spark2-defaults",
    "spark3-defaults",
];
const NAME_KEYS: [&str; 3] = ["Classification", "classification", "type"];
const PROPERTY_KEYS: [&str; 3] = ["Properties", "ConfigurationProperties", "properties"];
const ROLE_KEYS: [&str; 3] = ["InstanceRole", "InstanceGroupType", "InstanceFleetType"];
const COUNT_KEYS: [&str; 2] = ["InstanceCount", "RequestedInstanceCount"];

pub fn read_emr(source: &Source<'_>, reading: &mut Reading<'_>) {
    for cluster in source.deployment().objects(Object::Emr) {
        let mut counts = Vec::new();
        emr_workers("", cluster, &mut counts);
        set_nodes(&counts, reading);
        let settings = files_in(cluster);
        apply(&settings, reading);
        emr_defaults(&settings, reading);
    }
}

/// EMR fills in what a classification omits by the instance type, not as Hadoop does.
fn emr_defaults(settings: &Settings, reading: &mut Reading<'_>) {
    let node = settings.get(NODE_MEMORY.spec.key).zip(reading.scenario().top().get(&NODE_MEMORY));
    if let Some((field, memory)) = node {
        reading
            .suggest(Scope::TOP.change(&MAXIMUM, memory), field.line)
            .assumed(text!("EMR's largest container is usually a whole node."));
    }
    reading.observe(
        0,
        text!("What this omits, EMR sets by the instance type. A core node's yarn-site.xml has it all."),
    );
}

/// The counts of core and task nodes, in a request, a description or a CloudFormation template.
fn emr_workers(key: &str, node: &Node, counts: &mut Vec<Field>) {
    if is_without_yarn(key, node) {
        return;
    }
    let is_group = node.any(&ROLE_KEYS).is_some() || key.contains("InstanceGroup");
    match node.any(&COUNT_KEYS).and_then(field) {
        Some(count) if is_group => counts.push(count),
        // This count includes the primary node.
        Some(count) if key == "Instances" => {
            let workers = count.text.parse::<u32>().map(|all| all.saturating_sub(1).max(1));
            counts.push(
                workers.map_or(count.clone(), |workers| count.with_text(workers.to_string())),
            );
        }
        _ => {
            node.entries().for_each(|(key, value)| emr_workers(key, value, counts));
            node.items().iter().for_each(|item| emr_workers(key, item, counts));
        }
    }
}

pub fn read_ambari(source: &Source<'_>, reading: &mut Reading<'_>) {
    for blueprint in source.deployment().objects(Object::Ambari) {
        let workers = blueprint.items_at("host_groups").iter().filter(|it| runs_containers(it));
        let counts: Option<Vec<_>> =
            workers.map(|group| field(group.get("cardinality")?)).collect();
        match counts.filter(|counts| counts.iter().all(|it| it.text.parse::<u32>().is_ok())) {
            Some(counts) => set_nodes(&counts, reading),
            None => {
                reading.observe(0, text!("The blueprint leaves the number of NodeManagers open."))
            }
        }
        apply(&files_in(blueprint), reading);
    }
}

fn runs_containers(group: &Node) -> bool {
    group.items_at("components").iter().any(|it| it.text_at("name") == "NODEMANAGER")
}

/// A group of hosts whose own settings reach no NodeManager.
fn is_without_yarn(key: &str, node: &Node) -> bool {
    let is_primary = key.starts_with("MasterInstance")
        || node.any(&ROLE_KEYS).and_then(Node::text) == Some("MASTER");
    is_primary || key == "host_groups" && node.get("components").is_some() && !runs_containers(node)
}

fn set_nodes(counts: &[Field], reading: &mut Reading<'_>) {
    if let Some(total) = total(counts) {
        reading.set(Scope::TOP.cell(&NODES.spec), &total);
    }
}

/// Those of the whole cluster first, so that a group's own win.
fn files_in(root: &Node) -> Settings {
    let mut found = Vec::new();
    collect("", root, 0, &mut found);
    found.sort_by_key(|(depth, _)| *depth);
    let entries = found.into_iter().flat_map(|(_, properties)| properties.entries());
    let setting =
        |(key, value): (&str, &Node)| Some(Setting { key: key.into(), value: field(value)? });
    Settings(entries.filter_map(setting).collect()).resolved()
}

fn collect<'n>(key: &str, node: &'n Node, depth: usize, found: &mut Vec<(usize, &'n Node)>) {
    let name = node.any(&NAME_KEYS).and_then(Node::text).unwrap_or(key);
    if FILES.contains(&name) {
        found.push((depth, node.any(&PROPERTY_KEYS).unwrap_or(node)));
    } else if !is_without_yarn(key, node) {
        node.entries().for_each(|(key, value)| collect(key, value, depth + 1, found));
        node.items().iter().for_each(|item| collect(key, item, depth + 1, found));
    }
}
