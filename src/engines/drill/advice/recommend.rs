//! A whole set of settings from the hardware and the workload.

use super::{reasons, sizes};
use crate::advice::Draft;
use crate::engines::drill::errors;
use crate::engines::drill::inputs::node::NODES;
use crate::engines::drill::inputs::option::OptionSpec;
use crate::engines::drill::inputs::options::{FIXED, MAX_PER_NODE, MAX_PER_QUERY, PERCENT, QUEUES};
use crate::engines::drill::inputs::query::CONCURRENCY;
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::allotment::{Aim, Request, allot, budget_options, fair_budgets};
use crate::engines::drill::rules::workload::Workload;
use crate::quantity::Bytes;
use crate::sheet::{Change, Scenario, Severity};
use crate::text;
use crate::text::Text;

/// Past this many queries, no admin can keep to the count by hand.
const MOST_WITHOUT_QUEUES: u64 = 20;

pub fn recommend(draft: &mut Draft) -> Result<(), Text> {
    sizes::split_host(draft);
    if draft.is_planning() {
        size_anew(draft);
    } else {
        draft.mend(Severity::Refusal);
    }
    widen(draft);
    let scenario = draft.scenario().clone();
    let model = Model::read(scenario.top());
    if model.first_missing().is_some() {
        model.missing().for_each(|cell| draft.ask_for(cell));
        share_by_count(&model, draft);
        return Ok(());
    }
    if model.guesses_nodes() {
        draft.ask_for(model.top.cell(&NODES));
    }
    if model.has_queues() && !draft.is_planning() && leaves_queues(&model, draft) {
        return Ok(());
    }
    let allotted = allot(&model.workload, request(&model, &scenario, draft.is_planning()));
    draft.set_each(&model.changes_to(&allotted), &|change| reasons::of(change, &model, &allotted));
    match allotted.usage.load() > 1.0 {
        true => Err(shortfall(&allotted)),
        false => Ok(()),
    }
}

/// Queues that work stay. So do those that only make queries wait, until it is known in which.
fn leaves_queues(model: &Model<'_>, draft: &mut Draft) -> bool {
    let findings = draft.scenario().evaluate().findings;
    if findings.iter().all(|it| it.severity == Severity::Note && it.shortfall.is_none()) {
        return true;
    }
    model.deciding_costs().for_each(|cell| draft.ask_for(cell));
    let predicts_error = findings.iter().any(|it| it.severity.is_error() && !it.is_incident);
    model.deciding_costs().next().is_some() && !predicts_error
}

/// Drops what was sized for other hardware.
fn size_anew(draft: &mut Draft) {
    let scenario = draft.scenario().clone();
    let model = Model::read(scenario.top());
    let reason = text!("Drill's default suits this machine.");
    // Before the threads change, while they are still those that the peak was seen with.
    for tie in model.classes().filter_map(|class| class.tie_observation()) {
        draft.set(tie, reasons::tied_observation());
    }
    let options: [&'static OptionSpec; 3] = [&MAX_PER_NODE.spec, &PERCENT.spec, &FIXED.spec];
    for option in options {
        let cells = model.classes().map(|class| class.values.cell(option));
        for cell in cells.chain([option.system_cell()]) {
            if scenario.set_value(cell).is_some() {
                draft.set(Change { cell, value: None }, reason.clone());
            }
        }
    }
}

/// Gives each class the threads that it asks for, as far as there are cores.
fn widen(draft: &mut Draft) {
    let scenario = draft.scenario().clone();
    let model = Model::read(scenario.top());
    let cluster = model.workload.cluster;
    if model.first_missing().is_some() || !model.top.is_set(&NODES) {
        return;
    }
    for class in model.classes() {
        let wanted = class.query.class.needs.threads;
        let reason = text!("For the {} threads that you want.", wanted);
        let on_node = wanted.div_ceil(cluster.nodes).min(cluster.cores);
        if on_node > class.query.width.per_node {
            class
                .tie_observation()
                .into_iter()
                .for_each(|it| draft.set(it, reasons::tied_observation()));
            draft.set(MAX_PER_NODE.set_in(class.item, Some(on_node as i64)), reason.clone());
        }
        if wanted > class.options().max_per_query {
            draft.set(MAX_PER_QUERY.set_in(class.item, wanted), reason);
        }
    }
}

/// The documented `(1 - u) / n` needs neither the cores nor a plan.
fn share_by_count(model: &Model<'_>, draft: &mut Draft) {
    let [query] = &model.workload.queries[..] else { return };
    let is_counted = model.classes().all(|class| class.item.is_set(&CONCURRENCY));
    let has_evidence = !model.top.incidents().is_empty()
        || query.class.data.is_measured()
        || query.class.needs.operator_limit > Bytes::ZERO;
    if is_counted && model.knows_direct_memory() && !model.has_queues() && !has_evidence {
        let fair = fair_budgets(&model.workload, 1.0)[0];
        let changes = model.set_budgets(&[budget_options(Bytes::ZERO, fair, model.process.direct)]);
        for change in changes {
            let reason = reasons::documented_share(&change, &model.workload);
            draft.set(change, reason);
        }
    }
}

fn request(model: &Model<'_>, scenario: &Scenario, is_planning: bool) -> Request {
    let least = errors::request(model);
    let may_queue = model.has_queues() || scenario.is_open_to_advice(QUEUES.spec.system_cell());
    let mut widths = model.classes().map(|class| class.values.cell(&MAX_PER_NODE.spec));
    Request {
        aim: if is_planning { Aim::FullSpeed } else { Aim::UseMemory },
        queues: least.queues.filter(|_| may_queue),
        wants_queues: least.wants_queues || model.workload.concurrency() > MOST_WITHOUT_QUEUES,
        may_narrow: widths.all(|cell| scenario.is_open_to_advice(cell)),
        ..least
    }
}

fn shortfall(allotted: &Workload) -> Text {
    let running: u64 = allotted.usage.running.iter().sum();
    text!(
        "With the fewest threads and the least memory that the operators need, {} at once still \
         take {} of a node's {} of direct memory. Add direct memory.",
        running,
        Bytes(allotted.usage.likely() as u128),
        allotted.cluster.direct
    )
}
