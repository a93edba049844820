//! What queries occupy, and what the quotas admit, against the heap.

use super::figures::{HEAP_ROOM, OCCUPIED_MEMORY};
use super::nearest::{Limit, Nearest, share};
use crate::engines::ignite::errors::GRIDGAIN_QUOTA;
use crate::engines::ignite::inputs::{GLOBAL_QUOTA, HEAP, HEAP_RESERVE, HEAP_SHARE};
use crate::engines::ignite::model::{Class, Model, known_heap, quota_input};
use crate::engines::ignite::rules::heap;
use crate::engines::ignite::rules::quota::{self, Level};
use crate::engines::ignite::rules::rounding::{self, COMFORTABLE, with_margin};
use crate::quantity::Bytes;
use crate::sheet::{Basis, Finding, Reporter, Severity, Shortfall};
use crate::text;
use crate::text::Text;

pub fn report(model: &Model<'_>, nearest: &mut Nearest, report: &mut impl Reporter) {
    figures(model, report);
    live_against_heap(model, nearest, report);
    match (model.quotas.global, model.quotas.query) {
        (Some(global), _) => quota_against_heap(model, Level::Global, global, report),
        (None, Some(query)) => quota_against_heap(model, Level::Query, query, report),
        (None, None) => {}
    }
    let is_gridgain = report.has_incident(model.top, &GRIDGAIN_QUOTA);
    if model.runs_calcite() && model.has_queries && model.quotas.global.is_none() && !is_gridgain {
        no_global_quota(model, report);
    }
}

fn figures(model: &Model<'_>, report: &mut impl Reporter) {
    let (top, heap) = (model.top, model.jvm.heap);
    let occupied: Bytes = model.classes.iter().map(Class::all_occupied).sum();
    let classes = model.classes.iter().map(|it| text!("{} × {}", it.concurrency, it.occupied));
    report.figure(&OCCUPIED_MEMORY, occupied, Basis::Estimate, || Text::join(" + ", classes));
    let reserve = model.reserve().of(heap);
    report
        .figure(&HEAP_ROOM, model.heap_room(), Basis::Estimate, || text!("{} − {}", heap, reserve));
    report.resolve(top.cell(&HEAP_RESERVE), reserve);
    if top.is_set(&HEAP) {
        report.hide(top.cell(&HEAP_SHARE));
    } else if top.is_set(&HEAP_SHARE) {
        report.resolve(top.cell(&HEAP), heap);
    }
}

fn live_against_heap(model: &Model<'_>, nearest: &mut Nearest, report: &mut impl Reporter) {
    let (heap, reserve) = (model.jvm.heap, model.reserve());
    let occupied = model.demand().occupied;
    let live = occupied + reserve.own;
    let used = share(live, heap::usable(heap));
    let who = if model.has_queries { "The queries and the node" } else { "The node's own objects" };
    let sentence = text!("{} likely take {} of the {} heap.", who, live, heap);
    report.load("heap", used);
    nearest.offer(Limit::Heap, used, &sentence, report);

    let finding = if used > 1.0 {
        report
            .finding(Severity::Error, "heap_exceeded", sentence)
            .detail(|| text!(
                "A heap gives out when about {} of it is live. Unless a quota cancels the queries \
                 first, the node stops.",
                heap::usable(heap)
            ))
            .engine_says(|| text!("java.lang.OutOfMemoryError: Java heap space"))
    } else if occupied + reserve.of(heap) > heap {
        report
            .finding(Severity::Warning, "heap_close", sentence)
            .detail(|| {
                text!(
                    "The node needs {} for itself and the collector, so expect long pauses.",
                    reserve.of(heap)
                )
            })
            .falls_short(Shortfall::Slower)
    } else {
        return;
    };
    finding.explain(|finding| offer_heaps(model, finding));
}

fn offer_heaps(model: &Model<'_>, finding: &mut Finding) {
    let (reserve, occupied) = (model.reserve(), model.demand().occupied);
    let comfortable = rounding::up(reserve.heap_with(with_margin(occupied, COMFORTABLE)));
    let enough = rounding::finely_up(reserve.heap_with(occupied));
    // Rows double at most when a larger heap stops compressing references.
    for size in [comfortable, enough, rounding::up(reserve.heap_with(occupied * 2))] {
        finding.try_setting(&[model.top.change(&HEAP, size)]);
    }
    finding.try_moving_toward(model.top.change(&HEAP, Bytes::LIMIT));
}

/// Ignite charges most rows more than they occupy, so a quota can pass the room and still be safe.
fn quota_against_heap(model: &Model<'_>, level: Level, quota: Bytes, report: &mut impl Reporter) {
    let (top, room) = (model.top, model.heap_room());
    if quota::usable(quota) <= room {
        return;
    }
    let is_safe = quota < model.jvm.heap && model.demand().admitted_by(quota) <= room;
    let severity = if is_safe { Severity::Note } else { Severity::Warning };
    let message = text!(
        "The {} {} is more than the {} of heap that queries can have.",
        quota,
        level.name(),
        room
    );
    let finding = report.finding(severity, "quota_above_heap", message);
    finding.falls_short(Shortfall::Slower).explain(|finding| {
        finding.detail(match is_safe {
            true => text!(
                "These queries occupy less than they reserve, but others could fill the heap."
            ),
            false => text!("The heap can fill before the quota cancels anything."),
        });
        if room >= Bytes::mib(1) {
            finding
                .try_setting(&[top.change(quota_input(level), Some(rounding::finely_down(room)))]);
        }
        let heap = rounding::finely_up(model.reserve().heap_with(quota));
        finding.try_setting(&[top.change(&HEAP, heap)]);
    });
}

fn no_global_quota(model: &Model<'_>, report: &mut impl Reporter) {
    let (severity, message) = match model.quotas.query {
        Some(_) => (
            Severity::Note,
            text!("No global quota is set, so enough queries at once can fill the heap."),
        ),
        None => (
            Severity::Warning,
            text!("No quota is set, so one large query can fill the heap and stop the node."),
        ),
    };
    let finding = report.finding(severity, "no_global_quota", message);
    let safe = rounding::finely_down(model.heap_room());
    if safe > Bytes::ZERO && known_heap(model.top).is_some() {
        finding.try_setting(|| [model.top.change(&GLOBAL_QUOTA, Some(safe))]);
    }
}
