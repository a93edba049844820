//! The cluster's shape and variables as a patch to the Operator's `MemsqlCluster`.

use super::export::{Variable, of_cluster, of_node};
use crate::advice::Snippet;
use crate::deployment::patch::{block, entry};
use crate::engines::singlestore::inputs::cluster::{
    AGGREGATORS, AGGREGATORS_PER_HOST, CORES, DISK, HOST_MEMORY, LEAVES, LEAVES_PER_HOST,
    REDUNDANCY,
};
use crate::engines::singlestore::inputs::variables::Node;
use crate::quantity::Bytes;
use crate::sheet::{Item, Scenario};

const INSTRUCTIONS: &str = "Run kubectl patch memsqlcluster NAME --type merge --patch-file \
    memsqlcluster-patch.yaml. Pods restart if their size or variables change. The variables \
    directly under spec apply only to a new cluster; on a running one use the cluster SQL. An \
    older Operator takes height in place of cores and memory; with childAggregatorSpec, put the \
    aggregators there, less the master.";

pub fn snippet(scenario: &Scenario) -> Option<Snippet> {
    let top = scenario.top();
    let aggregators = [
        entry("count", top.is_set(&AGGREGATORS).then(|| top.get(&AGGREGATORS))),
        variables(&of_node(scenario, Node::Aggregator)),
    ];
    let leaves = [leaf_count(top), pod_size(top), variables(&of_node(scenario, Node::Leaf))];
    let spec = block(
        "spec",
        &[
            entry("redundancyLevel", top.is_set(&REDUNDANCY).then(|| top.get(&REDUNDANCY))),
            variables(&of_cluster(scenario)),
            block("aggregatorSpec", &aggregators),
            block("leafSpec", &leaves),
        ],
    );
    let body = format!("apiVersion: memsql.com/v1alpha1\nkind: MemsqlCluster\n{spec}");
    // The Operator gives every node a pod of its own.
    let shares_hosts = top.get(&LEAVES_PER_HOST) > 1 || top.get(&AGGREGATORS_PER_HOST) > 0;
    (!spec.is_empty() && !shares_hosts).then(|| {
        Snippet::new(
            "memsqlcluster",
            "MemsqlCluster patch",
            "memsqlcluster-patch.yaml",
            INSTRUCTIONS,
            body,
        )
    })
}

/// It counts one availability group, so without the redundancy it could halve or double a cluster.
fn leaf_count(top: Item<'_>) -> String {
    let (leaves, groups) = (top.get(&LEAVES), top.get(&REDUNDANCY));
    if !top.is_set(&LEAVES) {
        return String::new();
    }
    if top.is_set(&REDUNDANCY) && leaves.is_multiple_of(groups) {
        return entry("count", Some(leaves / groups));
    }
    format!("# count: {leaves} divided by redundancyLevel\n")
}

fn pod_size(top: Item<'_>) -> String {
    let is_whole_in = |unit: Bytes| move |size: &Bytes| size.0.is_multiple_of(unit.0);
    let cores = top.get(&CORES);
    let memory = top.get(&HOST_MEMORY).filter(is_whole_in(Bytes::mib(1))).map(Bytes::whole_mib);
    let disk = top.get(&DISK).filter(is_whole_in(Bytes::gib(1))).map(|it| it.whole_mib() / 1024);
    let sizes = [
        ("cores", cores),
        ("coresLimit", cores),
        ("memoryMB", memory),
        ("memoryLimitMB", memory),
        ("storageGB", disk),
    ];
    sizes.map(|(key, value)| entry(key, value)).concat()
}

fn variables(list: &[Variable]) -> String {
    let line = |Variable { name, value, is_reset }: &Variable| match value {
        Some(value) if !is_reset => format!("{name}: \"{}\"\n", value.trim_matches('\'')),
        _ => format!("{name}: null\n"),
    };
    block("globalVariables", &list.iter().map(line).collect::<Vec<_>>())
}
