//! The node against its host's RAM, disk and cores.

use super::figures::{DISK_NEEDED, NODE_MEMORY};
use super::nearest::{CLOSE, Limit, Nearest, share};
use crate::engines::ignite::inputs::{
    CORES, DISK, HEAP, HOST_MEMORY, OS_RESERVE, WAL_ARCHIVE, WAL_SEGMENT, table,
};
use crate::engines::ignite::model::{Model, Region};
use crate::engines::ignite::rules::host::{self, Budget};
use crate::engines::ignite::rules::region::WORKABLE;
use crate::engines::ignite::rules::rounding::{self, TIGHT, with_margin};
use crate::quantity::Bytes;
use crate::sheet::outlook::FULL_SPEED;
use crate::sheet::{Basis, Finding, Reporter, Severity, Shortfall};
use crate::text;

pub fn report(model: &Model<'_>, nearest: &mut Nearest, report: &mut impl Reporter) {
    let host = model.top.get(&HOST_MEMORY);
    if let Some(budget) = model.budget() {
        figure(model, budget, report);
        if let Some(host) = host {
            memory(model, budget, host, nearest, report);
        }
    }
    if host.is_none() {
        report.not_checked(text!("the host's memory"));
    }
    if model.regions.iter().any(|region| region.is_persistent() && region.data.is_some()) {
        disk(model, nearest, report);
    }
    let queries = model.demand().queries;
    if let Some(cores) = model.top.get(&CORES).filter(|&cores| queries > cores) {
        let message =
            text!("{} queries at once share {} cores, so each takes longer.", queries, cores);
        report.finding(Severity::Note, "cores_shared", message);
    }
}

fn figure(model: &Model<'_>, budget: Budget, report: &mut impl Reporter) {
    let working = || {
        text!(
            "{} heap + {} data regions + {} system regions + {} checkpoint buffers + {} for the system",
            budget.heap,
            budget.data_regions,
            host::system_regions(budget.is_persistent),
            budget.checkpoint_buffers,
            budget.os_reserve
        )
    };
    report.figure(&NODE_MEMORY, budget.total(), Basis::Estimate, working);
    report.resolve(model.top.cell(&OS_RESERVE), budget.os_reserve);
}

fn memory(
    model: &Model<'_>,
    budget: Budget,
    host: Bytes,
    nearest: &mut Nearest,
    report: &mut impl Reporter,
) {
    let jvm = host::jvm_itself(budget.is_persistent);
    let used = share(budget.resident(), host);
    report.load("RAM", used);
    let sentence =
        text!("The heap and off-heap regions take {} of the host's {}.", budget.process(), host);
    let least_reserve = model.top.get(&OS_RESERVE).unwrap_or(host::least_os_reserve(host));
    let is_tight = budget.process() + least_reserve > host;
    if is_tight {
        nearest.offer(Limit::Host, used, &sentence, report);
    }
    let finding = if used > 1.0 {
        report.finding(Severity::Error, "host_exceeded", sentence).detail(|| text!(
            "The JVM itself adds about {}. As the regions fill, the host swaps or the kernel kills \
             the node.",
            jvm
        ))
    } else if budget.total() > host {
        let message =
            text!("{} That leaves less than {} for the system.", sentence, budget.os_reserve);
        report
            .finding(if is_tight { Severity::Warning } else { Severity::Note }, "host_close", message)
            .detail(|| text!(
                "Ignite warns at start below 4 GiB or 20%. The JVM itself takes about {} of it.",
                jvm
            ))
            .falls_short(Shortfall::Slower)
    } else {
        return;
    };
    finding.explain(|finding| offer_cuts(model, finding));
}

/// Only what is known to be spare is cut.
fn offer_cuts(model: &Model<'_>, finding: &mut Finding) {
    if model.has_queries {
        let quota = model.quotas.global.or(model.quotas.query).unwrap_or_default();
        let least = model.reserve().heap_with(model.demand().occupied.max(quota));
        finding.try_moving_toward(model.top.change(&HEAP, rounding::finely_up(least)));
    }
    for region in &model.regions {
        if let Some(data) = region.data {
            let least = match region.is_persistent() {
                true => WORKABLE,
                false => {
                    rounding::finely_up(region.size_for(with_margin(data, TIGHT))).max(WORKABLE)
                }
            };
            finding.try_moving_toward(region.item.change(region.size_input, Some(least)));
        }
    }
}

fn disk(model: &Model<'_>, nearest: &mut Nearest, report: &mut impl Reporter) {
    let top = model.top;
    let data: Bytes = model.regions.iter().map(|region| region.disk).sum();
    let buffer = model.regions.iter().map(Region::buffer).max().unwrap_or_default();
    let log = host::write_ahead_log(top.get(&WAL_SEGMENT), top.get(&WAL_ARCHIVE), buffer);
    let working = || text!("{} of data and free lists + {} of write-ahead log", data, log);
    report.figure(&DISK_NEEDED, data + log, Basis::Estimate, working);

    let Some(disk) = top.get(&DISK) else {
        return report.not_checked(text!("the disk"));
    };
    let used = share(data + log, disk);
    let sentence = text!("Data and the write-ahead log take {} of the {} disk.", data + log, disk);
    report.load("disk", used);
    nearest.offer(Limit::Disk, used, &sentence, report);
    let open = model
        .tables
        .iter()
        .filter(|it| it.placement.is_persistent && it.shape.least_packing.is_some());
    let persistent = model.regions.iter().filter(|region| region.is_persistent());
    let is_certain = open.clone().next().is_none()
        || persistent.map(|region| region.least_data).sum::<Bytes>() + log > disk;
    if used > 1.0 && is_certain {
        report
            .finding(Severity::Error, "disk_full", sentence)
            .detail(|| text!("The node stops when it cannot write. Add nodes or disk."))
            .engine_says(|| text!("No space left on device"));
    } else if used > 1.0 && !top.get(&FULL_SPEED) {
        open.for_each(|table| report.ask_for(table.item.cell(&table::LENGTHS)));
    } else if used > CLOSE {
        report.finding(Severity::Warning, "disk_close", sentence).falls_short(Shortfall::Slower);
    }
}
