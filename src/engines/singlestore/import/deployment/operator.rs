//! The Operator's `MemsqlCluster`, in its older form with `height` and its newer one with sizes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Variables;
use crate::deployment::{Object, field, total};
use crate::engines::singlestore::inputs::cluster::{
    AGGREGATORS, AGGREGATORS_PER_HOST, CORES, DISK, HOST_MEMORY, LEAVES, LEAVES_PER_HOST,
    OLD_OPERATOR, PARTITIONS, REDUNDANCY,
};
use crate::engines::singlestore::inputs::variables::Node;
use crate::formats::{Field, yaml};
use crate::import::{Reading, Source};
use crate::quantity::{Bytes, read_real};
use crate::sheet::{InputSpec, Scope};
use crate::text;

const TOP: Scope = Scope::TOP;
const CORES_FLAG: &str = "--cores-per-unit";
const MEMORY_FLAG: &str = "--memory-per-unit";
const USUAL_CORES: f64 = 8.0;
const USUAL_GIB: f64 = 32.0;
const AGGREGATOR_SPECS: [&str; 3] =
    ["aggregatorSpec", "masterAggregatorSpec", "childAggregatorSpec"];
/// The versions whose default `maximum_memory` is lower on Kubernetes.
const OLD_VERSIONS: RangeInclusive<(u64, u64)> = (7, 6)..=(8, 1);

/// The Operator's own Deployment says how large a unit of height is.
pub fn is_in(source: &Source<'_>) -> bool {
    source.deployment().objects(Object::MemsqlCluster).next().is_some()
        || unit(source, CORES_FLAG).or(unit(source, MEMORY_FLAG)).is_some()
}

fn unit(source: &Source<'_>, flag: &str) -> Option<f64> {
    let mut commands = source.deployment().containers.iter().filter_map(|it| it.command.as_ref());
    let (_, after) = commands.find_map(|command| command.text.split_once(flag))?;
    read_real(after.trim_start_matches([' ', '=']).split(' ').next()?)
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let clusters: Vec<_> = source.deployment().objects(Object::MemsqlCluster).collect();
    if clusters.is_empty() {
        reading.observe(
            0,
            text!("The Operator sets the size of a unit. Give it with the MemsqlCluster."),
        );
    }
    for cluster in clusters {
        let spec = cluster.get("spec").unwrap_or(cluster);
        let is_whole = spec
            .any(&["nodeImage", "license", "licenseSecret"])
            .or(cluster.get("metadata"))
            .is_some();
        count_nodes(spec, is_whole, reading);
        spec.get("leafSpec").into_iter().for_each(|leaf| size_leaves(leaf, reading));
        version(spec, reading);
        variables(spec, reading);
    }
}

fn whole(field: &Field) -> Option<u64> {
    field.text.parse::<u32>().ok().map(u64::from)
}

/// Sets what a field comes to, or reports the field if it is no number.
fn set_derived(
    input: &'static InputSpec,
    field: &Field,
    derived: Option<String>,
    reading: &mut Reading<'_>,
) {
    reading.set(TOP.cell(input), &derived.map_or(field.clone(), |it| field.with_text(it)));
}

fn count_nodes(spec: &yaml::Node, is_whole: bool, reading: &mut Reading<'_>) {
    let level = spec.get("redundancyLevel").and_then(field);
    if let Some(level) = &level {
        reading.set(TOP.cell(&REDUNDANCY.spec), level);
    }
    if let Some(count) = spec.at("leafSpec.count").and_then(field) {
        let groups =
            if level.is_none() && is_whole { 1 } else { reading.scenario().top().get(&REDUNDANCY) };
        let leaves =
            whole(&count).map_or(count.clone(), |it| count.with_text((it * groups).to_string()));
        let taken = reading.set(TOP.cell(&LEAVES.spec), &leaves);
        if level.is_none() {
            taken.assumed(text!(
                "The count is of each availability group, and `redundancyLevel` is not given."
            ));
        }
        reading.put(TOP.change(&LEAVES_PER_HOST, 1), count.line);
        reading.put(TOP.change(&AGGREGATORS_PER_HOST, 0), count.line);
    }
    let counts = AGGREGATOR_SPECS.iter().filter_map(|role| field(spec.get(role)?.get("count")?));
    let mut counts: Vec<_> = counts.collect();
    // A master is there whether or not it is counted.
    if spec.at("childAggregatorSpec.count").is_some()
        && spec.at("masterAggregatorSpec.count").is_none()
    {
        counts.push(Field::new("1", 0));
    }
    if let Some(total) = total(&counts) {
        reading.set(TOP.cell(&AGGREGATORS.spec), &total);
    }
}

fn size_leaves(leaf: &yaml::Node, reading: &mut Reading<'_>) {
    let value = |keys: &[&str]| leaf.any(keys).and_then(field);
    let cores = value(&["coresLimit", "cores"]);
    let memory = value(&["memoryLimitMB", "memoryMBLimit", "memoryMB"]);
    if let Some(height) = value(&["height"]).filter(|_| cores.is_none() || memory.is_none()) {
        size_by_height(&height, reading);
    }
    if let Some(cores) = cores {
        let rounded = read_real(&cores.text).map(|cores| (cores.ceil() as u64).to_string());
        set_derived(&CORES.spec, &cores, rounded, reading);
    }
    if let Some(memory) = memory {
        set_derived(&HOST_MEMORY.spec, &memory, whole(&memory).map(|it| format!("{it}M")), reading);
    }
    if let Some(disk) = value(&["storageGB"]) {
        set_derived(&DISK.spec, &disk, whole(&disk).map(|it| format!("{it}G")), reading);
    }
}

fn size_by_height(height: &Field, reading: &mut Reading<'_>) {
    let Some(units) = read_real(&height.text).filter(|units| *units > 0.0) else {
        return reading.unusable(height.line, text!("`height` is not a positive number."));
    };
    let given = |flag| reading.sources().iter().find_map(|source| unit(source, flag));
    let (cores, gib) = (given(CORES_FLAG), given(MEMORY_FLAG));
    let memory = Bytes::mib((units * gib.unwrap_or(USUAL_GIB) * 1024.0) as u64);
    let count = (units * cores.unwrap_or(USUAL_CORES)).ceil() as u64;
    let sizes =
        [(TOP.change(&CORES, Some(count)), cores), (TOP.change(&HOST_MEMORY, Some(memory)), gib)];
    for (change, unit) in sizes {
        let taken = reading.put(change, height.line);
        if unit.is_none() {
            taken.assumed(text!(
                "A height of 1 is 8 cores and 32 GB, unless the Operator's flags say otherwise."
            ));
        }
    }
}

/// From a tag such as `alma-8.1.2-abc`.
fn version(spec: &yaml::Node, reading: &mut Reading<'_>) {
    let Some(tag) = spec.at("nodeImage.tag").and_then(field) else { return };
    let numbers = |part: &str| {
        let mut numbers = part.split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    };
    if let Some(version) = tag.text.split('-').find_map(numbers) {
        reading.put(TOP.change(&OLD_OPERATOR, OLD_VERSIONS.contains(&version)), tag.line);
    }
}

/// A role's own variables beat those of the whole cluster.
fn variables(spec: &yaml::Node, reading: &mut Reading<'_>) {
    let mut variables = Variables::default();
    let shared = spec.any(&["globalVariables", "globalSpec.globalVariables"]);
    for (node, roles) in [(Node::Leaf, &["leafSpec"][..]), (Node::Aggregator, &AGGREGATOR_SPECS)] {
        let own = roles.iter().filter_map(|role| spec.get(role)?.get("globalVariables"));
        let entries = shared.into_iter().chain(own).flat_map(yaml::Node::entries);
        variables.set_all(node, entries.collect::<BTreeMap<_, _>>().into_iter());
    }
    variables.take(reading);

    let top = reading.scenario().top();
    let per_leaf = shared.and_then(|it| field(it.get("default_partitions_per_leaf")?));
    if let Some((field, count)) = per_leaf.as_ref().and_then(|it| Some((it, whole(it)?)))
        && top.is_set(&LEAVES)
    {
        let partitions = TOP.change(&PARTITIONS, count * top.get(&LEAVES));
        reading
            .suggest(partitions, field.line)
            .assumed(text!("It is the default for a new database."));
    }
}
