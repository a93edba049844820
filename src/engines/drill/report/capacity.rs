//! Whether all classes fit one node together.

use super::OUT_OF_MEMORY;
use super::allotment::{self, SlotPlan};
use crate::engines::drill::inputs::options::{LARGE_SLOTS, QUEUES, RESERVE_RATIO, SMALL_SLOTS};
use crate::engines::drill::inputs::{COST, DIRECT};
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::queues::Queue;
use crate::quantity::{Bytes, Quantity::Fraction};
use crate::sheet::{Change, Finding, Report, Severity};
use crate::text;
use crate::text::{Arg, Text};

pub fn report(model: &Model<'_>, report: &mut Report) {
    let (workload, direct) = (&model.workload, model.process.direct);
    let (running, demand, managed) = (workload.all_running(), workload.demand, workload.managed());
    let queries = if running == 1 { "query" } else { "queries" };
    let sentence = |demand: Arg| {
        text!(
            "{} {} may take {} of the {} set aside for queries.",
            running,
            queries,
            demand,
            managed
        )
    };
    // Apart, so that a few bytes of rounding do not add digits to both.
    report.margin(sentence(text!("{}", demand).into()));
    report.not_checked(text!("scans and exchanges, which have no budget"));

    if !workload.fits_in(managed) {
        let outcome = if demand > direct {
            text!("That is more than the whole {} of direct memory.", direct)
        } else {
            text!(
                "That leaves {} of direct memory for scans and exchanges.",
                direct.saturating_sub(demand)
            )
        };
        let finding = report
            .finding(Severity::Error, "overcommitted", sentence(demand.into()))
            .detail(text!("Budgets are ceilings, and Drill does not add them up. {}", outcome))
            .engine_says(Text::fixed(OUT_OF_MEMORY));
        if model.has_queues() {
            offer_with_queues(model, finding)
        } else {
            offer_without_queues(model, finding)
        }
    } else if !workload.fits_in(workload.outside_unmanaged_share()) {
        let left = direct.saturating_sub(demand);
        report
            .finding(
                Severity::Note,
                "unmanaged_share_used",
                text!(
                    "Full slots leave {} for scans and exchanges, less than the unmanaged share \
                     of {}.",
                    left,
                    Fraction(workload.unmanaged_share)
                ),
            )
            .try_setting(&[RESERVE_RATIO.set(workload.unmanaged_share)]);
    }
    if model.has_queues() {
        Queue::BOTH.into_iter().for_each(|queue| waiting(model, queue, report));
        if model.classes().any(|class| !class.item.is_set(&COST)) {
            report
                .not_checked(text!("the queue of a query without a `total_cost`, taken as small"));
        }
    }
}

fn offer_without_queues(model: &Model<'_>, finding: &mut Finding) {
    let width = allotment::affordable_width(model);
    let mut budgets = allotment::budgets(model);
    budgets
        .iter_mut()
        .zip(&model.workload.queries)
        .for_each(|(budget, query)| *budget = query.budget.min(*budget));
    let mut changes = allotment::set_budgets(model, &budgets, model.process.direct);
    if model.workload.queries.len() == 1 {
        changes.retain(|change| lowers(model, change));
    }
    let keeps_need = model.classes().all(|class| class.operator_need() <= class.query.floor);
    if keeps_need {
        finding.try_setting(&changes);
    }
    offer_more_direct_memory(model, finding);
    if width > 0 {
        changes.extend(allotment::narrow_to(model, width));
        finding.try_setting(&changes);
    }
    let on = [QUEUES.set(true), RESERVE_RATIO.set(model.workload.unmanaged_share)];
    offer_slots(model, model.workload.managed(), &on, finding);
}

/// Whether a change to the only class's option lowers it.
fn lowers(model: &Model<'_>, change: &Change) -> bool {
    let items = model.classes().map(|class| class.item).chain([model.top]);
    let set = items.filter_map(|item| item.set_value(change.cell.input)).next().cloned();
    let current = set.unwrap_or(change.cell.input.usual.into());
    change.value.as_ref().is_some_and(|value| value.number() < current.number())
}

fn offer_with_queues(model: &Model<'_>, finding: &mut Finding) {
    let affordable =
        model.classes().filter_map(|class| class.query.budget.holds(allotment::thread_need(class)));
    finding.try_setting(&allotment::narrow_to(model, affordable.min().unwrap_or(1)));
    if most_direct_memory(model) > model.process.direct {
        finding.try_moving_toward(model.top.change(&DIRECT, Some(most_direct_memory(model))));
    }
    offer_slots(model, model.workload.managed(), &[], finding);
}

fn offer_slots(model: &Model<'_>, available: Bytes, also: &[Change], finding: &mut Finding) {
    let plan = SlotPlan::new(model, available);
    if plan.width > 0 {
        finding.try_setting(
            &[also, &plan.changes(), &allotment::narrow_to(model, plan.width)].concat(),
        );
    }
}

/// Enough direct memory for every query at its present width, if the host has it.
fn offer_more_direct_memory(model: &Model<'_>, finding: &mut Finding) {
    let full_width =
        |class: ClassView<'_>| allotment::thread_need(class) * class.query.width.per_node;
    let budgets: Vec<_> = model.classes().map(full_width).collect();
    let demand =
        budgets.iter().zip(&model.workload.running).map(|(&budget, &count)| budget * count).sum();
    let direct = model.workload.direct_memory_for(demand);
    if let Some(direct) = direct
        .filter(|&direct| direct > model.process.direct && direct <= most_direct_memory(model))
    {
        let mut changes = allotment::set_budgets(model, &budgets, direct);
        changes.insert(0, model.top.change(&DIRECT, Some(direct)));
        finding.try_setting(&changes);
    }
}

/// None is known to be spare until the host's memory is given.
fn most_direct_memory(model: &Model<'_>) -> Bytes {
    model.host.map_or(Bytes::ZERO, |host| model.process.direct_memory_on(host))
}

fn waiting(model: &Model<'_>, queue: Queue, report: &mut Report) {
    let (arrivals, slots, timeout) =
        (model.workload.arrivals(queue), model.queues.slots(queue), model.queues.timeout_millis);
    if arrivals <= slots {
        return;
    }
    let (name, option) = match queue {
        Queue::Small => ("small_queries_wait", &SMALL_SLOTS),
        Queue::Large => ("large_queries_wait", &LARGE_SLOTS),
    };
    let seconds = (timeout + 500) / 1000;
    let error = text!(
        "Query timed out of the {} queue after {} ms. ({} seconds)",
        queue.name(),
        timeout,
        seconds.to_string()
    );
    let finding = report
        .finding(
            Severity::Warning,
            name,
            text!("{} of {} {} queries wait for a slot.", arrivals - slots, arrivals, queue.name()),
        )
        .detail(text!("Waiting is what keeps memory safe. A query that waits {} s fails.", seconds))
        .engine_says(error);
    if model.classes().all(|class| class.operator_need() <= class.query.floor) {
        finding.try_setting(&[option.set(arrivals)]);
    }
    offer_slots(model, model.workload.managed(), &[], finding);
}
