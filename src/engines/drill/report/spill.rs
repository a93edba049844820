//! The working set on a node, what of it spills, and whether the disk holds that.

use super::figures::size;
use super::figures::{NODE_WORKING_SET, NODES_WITHOUT_SPILL, SPILL, SPILL_DISK_NEEDED};
use crate::engines::drill::errors;
use crate::engines::drill::inputs::node::SPILL_DISK;
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::allotment::{Aim, Request};
use crate::engines::drill::rules::spread::Spread;
use crate::quantity::Quantity::{self, Fraction};
use crate::sheet::outlook::FULL_SPEED;
use crate::sheet::{Basis, Reporter, Severity, Shortfall};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    let mut on_disk = None;
    for class in model.classes() {
        let Some(spread) = Spread::of(class.query) else { continue };
        figures(class, &spread, report);
        beyond_limits(model, class, &spread, report);
        let running = model.workload.usage.running[class.position];
        *on_disk.get_or_insert(0.0) += spread.on_disk * running as f64;
    }
    on_disk.into_iter().for_each(|needed| against_disk(model, needed, report));
}

fn figures(class: ClassView<'_>, spread: &Spread, report: &mut impl Reporter) {
    let (query, scope) = (class.query, class.item.scope);
    let all = query.class.data.working_set.unwrap_or_default();
    let on_node = size(spread.on_node);
    let working = || text!("the busiest node's threads' part of {}", all);
    report.figure_at(scope, &NODE_WORKING_SET, on_node, Basis::Estimate, working);
    let working =
        || text!("{} − {} within the limits", on_node, size(spread.on_node - spread.spilled));
    report.figure_at(scope, &SPILL, size(spread.spilled), Basis::Estimate, working);

    let nodes = spread.nodes_without_spill.map_or(Quantity::Word("none"), Quantity::from);
    let working = || {
        text!(
            "{} for each operator, {} threads on a node",
            query.operator_limit(),
            query.width.per_node
        )
    };
    let figure = report.figure_at(scope, &NODES_WITHOUT_SPILL, nodes, Basis::Estimate, working);
    if spread.nodes_without_spill.is_none() {
        figure
            .note(|| text!("A stage cannot run that wide, so only larger limits stop the spill."));
    }
}

fn beyond_limits(
    model: &Model<'_>,
    class: ClassView<'_>,
    spread: &Spread,
    report: &mut impl Reporter,
) {
    let allowed = class.query.class.needs.allowed_spill;
    if model.top.get(&FULL_SPEED) && allowed < 1.0 {
        report.load("memory of operators", spread.load * (1.0 - allowed));
    }
    if spread.spilled == 0.0 {
        return;
    }
    let message = text!(
        "A query spills {} of its {} on a node, or {}.",
        size(spread.spilled),
        size(spread.on_node),
        Fraction(spread.spilled_share())
    );
    let limit = size(spread.limit_without_spill.ceil());
    let finding = report
        .finding(Severity::Note, "spills", class.says(message))
        .at(class.item.scope)
        .detail(|| {
            text!("It still finishes, more slowly. More nodes or a larger budget spill less.")
        })
        .explain(|finding| finding.candidates.extend(class.slices_of(limit).take(1)));
    if spread.spilled_share() > allowed {
        finding.falls_short(Shortfall::Slower);
    }
}

fn against_disk(model: &Model<'_>, needed: f64, report: &mut impl Reporter) {
    let working = || text!("all that the spilling operators of the running queries hold");
    report.figure(&SPILL_DISK_NEEDED, size(needed), Basis::Estimate, working);
    let Some(disk) = model.top.get(&SPILL_DISK) else {
        if needed > 0.0 {
            report.not_checked(text!("the disk for spilling"));
        }
        return;
    };
    report.load("spill disk", needed / disk.as_f64());
    if needed > disk.as_f64() {
        let message = text!(
            "Spilling will likely take {} of a node's disk, which has {}.",
            size(needed),
            disk
        );
        let request = || Request { aim: Aim::FullSpeed, ..errors::request(model) };
        report
            .finding(Severity::Error, "spill_disk_full", message)
            .detail(|| text!("Add disks under `drill.exec.spill.directories`, or nodes."))
            .engine_says(|| text!("No space left on device"))
            .explain(|finding| model.offer_room(request(), finding));
    }
}
