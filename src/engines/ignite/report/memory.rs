//! The rows and quotas against the heap, and the node against its host.

use super::figures::{HEAP_ROOM, NODE_MEMORY, OCCUPIED_MEMORY};
use crate::engines::ignite::inputs::*;
use crate::engines::ignite::model::Model;
use crate::engines::ignite::rules::host::{Budget, SMALLEST_REGION, SYSTEM_REGION};
use crate::engines::ignite::rules::quota;
use crate::quantity::Bytes;
use crate::sheet::{Basis, Report, Severity};
use crate::text;
use crate::text::Text;

const HEAP_STEP: Bytes = Bytes::mib(64);
const MIB: Bytes = Bytes::mib(1);

pub fn report(node: &Model<'_>, report: &mut Report) {
    let top = node.top;
    rows_against_heap(node, report);
    if node.runs_calcite() {
        quota_against_heap(node, report);
    }
    if let Some(budget) = node.budget() {
        budget_figure(node, budget, report);
        data_against_regions(node, budget, report);
        if let Some(host) = top.get(&HOST_MEMORY) {
            node_against_host(node, budget, host, report);
        }
    } else if top.is_set(&STORED_DATA) {
        report.not_checked(text!("the stored data, as `data_regions` is not given"));
    }
    if !top.is_set(&HOST_MEMORY) {
        report.not_checked(text!("the host's memory"));
    }
    if !top.get(&PERSISTENCE) {
        report.hide(top.cell(&CHECKPOINT_BUFFER));
    }
}

fn rows_against_heap(node: &Model<'_>, report: &mut Report) {
    let (heap, room, occupied) = (node.jvm.heap, node.heap_room(), node.occupied());
    let classes =
        node.classes.iter().map(|class| text!("{} × {}", class.concurrency, class.occupied()));
    report.figure(&OCCUPIED_MEMORY, occupied, Basis::Estimate, Text::join(" + ", classes));
    report.figure(&HEAP_ROOM, room, Basis::Estimate, text!("{} − {}", heap, node.heap_reserve()));
    report.resolve(node.top.cell(&HEAP_RESERVE), node.heap_reserve());

    let sentence = text!("The queries' rows take about {} of the {} heap.", occupied, heap);
    if !node.quotas.any() {
        report.margin(sentence.clone());
    }
    let finding = if occupied > heap {
        report
            .finding(Severity::Error, "heap_exceeded", sentence)
            .detail(text!(
                "Unless a quota cancels them first, the node runs out of heap and stops."
            ))
            .engine_says(text!("java.lang.OutOfMemoryError: Java heap space"))
    } else if occupied > room {
        report.finding(Severity::Warning, "heap_close", sentence).detail(text!(
            "The node needs {} for everything else, so expect long collections.",
            node.heap_reserve()
        ))
    } else {
        return;
    };
    // Rows double at most when a larger heap stops compressing references.
    for size in [occupied, occupied * 2] {
        finding.try_setting(&[node.top.change(&HEAP, node.heap_with_room(size, HEAP_STEP))]);
    }
    finding.try_moving_toward(node.top.change(&HEAP, Bytes::LIMIT));
}

fn quota_against_heap(node: &Model<'_>, report: &mut Report) {
    let (top, room) = (node.top, node.heap_room());
    let safe_quota = top.change(&GLOBAL_QUOTA, Some(room.down_to_multiple(MIB).max(MIB)));
    match node.quotas.global {
        Some(global) if quota::usable(global) > room => {
            let message = text!(
                "The {} global quota is more than the {} of heap that queries can have.",
                global,
                room
            );
            report
                .finding(Severity::Warning, "quota_above_heap", message)
                .detail(text!("The heap can fill before the quota cancels anything."))
                .try_setting(&[safe_quota])
                .try_setting(&[top.change(&HEAP, node.heap_with_room(global, HEAP_STEP))]);
        }
        Some(_) => {}
        None => {
            let (severity, message) = match node.quotas.query {
                Some(_) => (
                    Severity::Note,
                    text!("No global quota is set, so enough queries at once can fill the heap."),
                ),
                None => (
                    Severity::Warning,
                    text!(
                        "No quota is set, so one large query can fill the heap and stop the node."
                    ),
                ),
            };
            report.finding(severity, "no_global_quota", message).try_setting(&[safe_quota]);
        }
    }
}

fn budget_figure(node: &Model<'_>, budget: Budget, report: &mut Report) {
    let working = text!(
        "{} heap + {} data regions + {} system region + {} checkpoint buffers + {} for the system",
        budget.heap,
        budget.data_regions,
        SYSTEM_REGION,
        budget.checkpoint_buffer,
        budget.os_reserve
    );
    report.figure(&NODE_MEMORY, budget.total(), Basis::Estimate, working);
    report.resolve(node.top.cell(&DATA_REGIONS), budget.data_regions);
    report.resolve(node.top.cell(&CHECKPOINT_BUFFER), budget.checkpoint_buffer);
    report.resolve(node.top.cell(&OS_RESERVE), budget.os_reserve);
}

fn data_against_regions(node: &Model<'_>, budget: Budget, report: &mut Report) {
    let (top, regions) = (node.top, budget.data_regions);
    let is_persistent = top.get(&PERSISTENCE);
    if let Some(data) = top.get(&STORED_DATA).filter(|&data| data > regions) {
        let message = text!("{} of data is more than the {} of data regions.", data, regions);
        let finding = if is_persistent {
            report
                .finding(Severity::Note, "data_on_disk", message)
                .detail(text!("The rest is read from disk as pages are replaced."))
        } else {
            report
                .finding(Severity::Error, "data_region_full", message)
                .detail(text!(
                    "Data regions are off the heap, so neither the heap nor the SQL quotas will \
                     help."
                ))
                .engine_says(text!("Out of memory in data region"))
        };
        finding.try_setting(&[top.change(&DATA_REGIONS, Some(data.up_to_multiple(MIB)))]);
    }
    let workable = Bytes::mib(256);
    if is_persistent && regions < workable {
        let message = text!(
            "A persistent region of {} can fill with dirty pages between checkpoints.",
            regions
        );
        report
            .finding(Severity::Warning, "data_region_tiny", message)
            .engine_says(text!("Out of memory in data region"))
            .try_setting(&[top.change(&DATA_REGIONS, Some(workable))]);
    }
}

fn node_against_host(node: &Model<'_>, budget: Budget, host: Bytes, report: &mut Report) {
    let top = node.top;
    let sentence =
        text!("The heap and off-heap regions take {} of the host's {}.", budget.process(), host);
    let finding = if budget.process() > host {
        report
            .finding(Severity::Error, "host_exceeded", sentence)
            .detail(text!("As the regions fill, the host swaps or the kernel kills the node."))
    } else if budget.total() > host {
        report.finding(Severity::Warning, "host_close", sentence).detail(text!(
            "That leaves less than {} for the system and the JVM itself.",
            budget.os_reserve
        ))
    } else {
        return;
    };
    finding.try_moving_toward(top.change(&HEAP, node.heap_with_room(node.occupied(), HEAP_STEP)));
    // Regions are cut only when the data that they must hold is known.
    if let Some(data) = top.get(&STORED_DATA) {
        finding.try_moving_toward(top.change(&DATA_REGIONS, Some(data.max(SMALLEST_REGION))));
    }
}
