//! A node's least size, and the licence that the leaves' hosts take.

use super::figures;
use crate::engines::singlestore::inputs::{cluster, data};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::licence::{UNIT_CORES, UNIT_DISK};
use crate::engines::singlestore::rules::memory::{LEAST_NODE_CORES, LEAST_NODE_MEMORY};
use crate::sheet::{Basis, Reporter, Severity};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    let is_short_of_cores = model.top.get(&cluster::CORES).is_some_and(|it| it < LEAST_NODE_CORES);
    let least_memory = LEAST_NODE_MEMORY * model.leaf.nodes_on_host();
    if is_short_of_cores || model.leaf.host.is_some_and(|host| host < least_memory) {
        let message =
            text!("SingleStore asks for 4 cores and 8 GiB for each node, and a leaf has less.");
        report.finding(Severity::Warning, "node_too_small", message);
    }
    licence(model, report);
}

fn licence(model: &Model<'_>, report: &mut impl Reporter) {
    let (top, on_host) = (model.top, model.leaf.leaves_per_host);
    let licensed = top.get(&data::LICENSED_UNITS);
    let Some((cores, memory)) = top.get(&cluster::CORES).zip(model.leaf.host) else {
        if licensed.is_some() {
            report.not_checked(text!("the licence, without a leaf's cores and RAM"));
        }
        return;
    };
    let licence = top.get(&data::LICENCE);
    let hosts = model.placement.leaves.div_ceil(on_host);
    let disk = model.disk.size.map(|disk| disk * on_host);
    let units = hosts * licence.units(cores * on_host, memory, disk);
    let working = || {
        text!(
            "{} hosts × ⌈max({} ÷ {} cores, {} ÷ {}, {} ÷ {} of disk)⌉",
            hosts,
            cores * on_host,
            UNIT_CORES,
            memory,
            licence.unit_memory(),
            licence.counted_disk(disk),
            UNIT_DISK
        )
    };
    report.figure(&figures::LICENCE_UNITS, units, Basis::Documented, working);
    if let Some(licensed) = licensed.filter(|&licensed| units > licensed) {
        let message = text!("The leaves take {} units, and the licence has {}.", units, licensed);
        report
            .finding(Severity::Error, "licence_exceeded", message)
            .detail(|| text!("A lower `maximum_memory` saves no unit; a container's limits do."));
    }
}
