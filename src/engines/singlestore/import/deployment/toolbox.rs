//! The cluster file of `sdb-deploy`: hosts with their nodes. It gives no RAM or cores.

use super::Variables;
use crate::deployment::{Object, field};
use crate::engines::singlestore::inputs::cluster::{
    AGGREGATORS, AGGREGATORS_PER_HOST, LEAVES, LEAVES_PER_HOST, REDUNDANCY,
};
use crate::engines::singlestore::inputs::variables::Node;
use crate::formats::yaml;
use crate::import::{Reading, Source};
use crate::sheet::Scope;

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    for cluster in source.deployment().objects(Object::SdbDeploy) {
        count_nodes(cluster, reading);
        if let Some(is_paired) = cluster.get("high_availability").and_then(field) {
            let level = if is_paired.is("true") || is_paired.is("yes") { "2" } else { "1" };
            reading.set(Scope::TOP.cell(&REDUNDANCY.spec), &is_paired.with_text(level));
        }
        let mut variables = Variables::default();
        let shared = cluster.get("sync_variables").into_iter().flat_map(yaml::Node::entries);
        variables.set_all(Node::Aggregator, shared);
        for node in cluster.items_at("hosts").iter().flat_map(|host| host.items_at("nodes")) {
            let own =
                ["config", "config.variables", "variables"].iter().filter_map(|it| node.at(it));
            let entries = own.flat_map(yaml::Node::entries).filter(|(_, it)| it.text().is_some());
            variables.set_all(role(node), entries);
        }
        variables.take(reading);
    }
}

fn role(node: &yaml::Node) -> Node {
    if node.text_at("role").eq_ignore_ascii_case("leaf") { Node::Leaf } else { Node::Aggregator }
}

/// The fullest host of leaves stands for all.
fn count_nodes(cluster: &yaml::Node, reading: &mut Reading<'_>) {
    let hosts = cluster.items_at("hosts");
    let count = |host: &yaml::Node, wanted| {
        host.items_at("nodes").iter().filter(|node| role(node) == wanted).count() as u64
    };
    let total = |wanted| hosts.iter().map(|host| count(host, wanted)).sum::<u64>();
    let line = hosts.first().map_or(cluster.line, |host| host.line);
    for (input, node) in [(&AGGREGATORS, Node::Aggregator), (&LEAVES, Node::Leaf)] {
        if total(node) > 0 {
            reading.put(Scope::TOP.change(input, total(node)), line);
        }
    }
    let of_leaves = hosts.iter().filter(|host| count(host, Node::Leaf) > 0);
    if let Some(host) = of_leaves.max_by_key(|host| host.items_at("nodes").len()) {
        for (input, node) in
            [(&LEAVES_PER_HOST, Node::Leaf), (&AGGREGATORS_PER_HOST, Node::Aggregator)]
        {
            reading.put(Scope::TOP.change(input, count(host, node)), host.line);
        }
    }
}
