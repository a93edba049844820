//! Whether the running queries fit a node's direct memory together, and what they are allowed.

use super::figures::{MAX_RUNNING, MEMORY_USE, MOST_MEMORY_USE, QUERY_USE, counted};
use super::figures::{OUT_OF_MEMORY, size};
use crate::engines::drill::errors;
use crate::engines::drill::inputs::query::CONCURRENCY;
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::allotment::{budget_options, fair_budgets};
use crate::engines::drill::rules::footprint::{NARROW_ROW, WIDE_ROW};
use crate::engines::drill::rules::spread::Spread;
use crate::engines::drill::rules::usage::{OVERLAP, SAFE_SHARE};
use crate::quantity::{Bytes, Quantity::Fraction};
use crate::sheet::outlook::FULL_SPEED;
use crate::sheet::{Basis, Finding, Reporter, Severity, Shortfall};
use crate::text;
use crate::text::Text;

pub fn node_figures(model: &Model<'_>, report: &mut impl Reporter) {
    let usage = &model.workload.usage;
    let working = |is_most: bool| {
        let terms = usage.footprints.iter().zip(&usage.running).map(|(footprint, &count)| {
            let each = if is_most { footprint.most } else { footprint.likely };
            text!("{} × {}", count, size(each.total()))
        });
        text!(
            "{} × ({}) + {} of Netty's pool",
            Fraction(OVERLAP),
            Text::join(" + ", terms),
            usage.pool
        )
    };
    let note = || match model.is_measured() {
        true => text!("Fragments do not all peak at once, so a part of their sum counts."),
        false => {
            text!("Without a profile this is the low end. It may reach {}.", size(usage.most()))
        }
    };
    report.figure(&MEMORY_USE, size(usage.likely()), Basis::Estimate, || working(false)).note(note);
    report.figure(&MOST_MEMORY_USE, size(usage.most()), Basis::Estimate, || working(true));
}

pub fn class_figures(model: &Model<'_>, class: ClassView<'_>, report: &mut impl Reporter) {
    let (footprint, scope) = (class.footprint, class.item.scope);
    let working = || {
        text!(
            "{} in sorts and hash operators + {} in the scans, exchanges and writers of {}",
            size(footprint.likely.operators),
            size(footprint.likely.streams),
            counted(footprint.threads, "threads")
        )
    };
    report.figure_at(scope, &QUERY_USE, size(footprint.likely.total()), Basis::Estimate, working);

    let working = || {
        text!(
            "what is left of {} of {} ÷ ({} × up to {})",
            Fraction(SAFE_SHARE),
            model.process.direct,
            Fraction(OVERLAP),
            size(footprint.most.total())
        )
    };
    let most = model.workload.usage.most_running(class.position);
    report.figure_at(scope, &MAX_RUNNING, most, Basis::Estimate, working);
}

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    if model.classes().all(|class| class.has_plan()) {
        against_direct_memory(model, report);
    }
    ceilings(model, report);
}

fn against_direct_memory(model: &Model<'_>, report: &mut impl Reporter) {
    let (usage, direct) = (&model.workload.usage, model.process.direct);
    let queries = || running_queries(usage.running.iter().sum());
    let (likely, most) = (size(usage.likely()), size(usage.most()));
    let need = || match model.is_measured() {
        true => text!(
            "{} will likely use {} of a node's {} of direct memory.",
            queries(),
            likely,
            direct
        ),
        false => {
            text!(
                "{} will use {} to {} of a node's {} of direct memory.",
                queries(),
                likely,
                most,
                direct
            )
        }
    };
    report.margin(Text::join(" ", [need()].into_iter().chain(further_margin(model))));
    if model.first_missing().is_none() {
        let is_strict = model.top.get(&FULL_SPEED);
        report.load(
            "direct memory",
            if is_strict { SAFE_SHARE * usage.worst_load() } else { usage.load() },
        );
    }

    let finding = if usage.load() > 1.0 {
        let message = text!(
            "{} will likely need {} of direct memory, and a node has {}.",
            queries(),
            likely,
            direct
        );
        report
            .finding(Severity::Error, "node_full", message)
            .detail(|| cause(model))
            .engine_says(|| Text::fixed(OUT_OF_MEMORY))
    } else if usage.worst_load() > 1.0 {
        let is_settled = model.is_measured() || usage.likely() > SAFE_SHARE * usage.most();
        let advice = match is_settled {
            true => text!("That leaves little room."),
            false => text!("A query's profile would settle it."),
        };
        report
            .finding(Severity::Warning, "node_nearly_full", Text::join(" ", [need(), advice]))
            .detail(|| if is_settled { cause(model) } else { unknowns() })
            .falls_short(Shortfall::Slower)
    } else {
        return;
    };
    finding.explain(|finding| {
        model.offer_room(errors::request(model), finding);
        offer_fewer_queries(model, finding);
    });
}

fn running_queries(count: u64) -> Text {
    text!("{} {}", count, if count == 1 { "query" } else { "queries at once" })
}

fn further_margin(model: &Model<'_>) -> Option<Text> {
    let waiting = model.workload.concurrency() - model.workload.all_running();
    let holds_all = |class: ClassView<'_>| {
        class.query.operators.total() == 0
            || Spread::of(class.query).is_some_and(|it| it.load <= 1.0)
    };
    if waiting > 0 {
        Some(text!("Another {} wait for a slot.", waiting))
    } else {
        let is_enough = model.classes().all(holds_all);
        is_enough.then(|| text!("Nothing spills, so more memory would change nothing."))
    }
}

fn cause(model: &Model<'_>) -> Text {
    let usage = &model.workload.usage;
    let used = usage.sum(|footprint| footprint.likely);
    let cure = if used.streams > used.operators {
        "No budget limits the first, so changing it will not help: run fewer threads or queries."
    } else {
        "Smaller budgets make operators spill instead. A larger one makes it worse."
    };
    text!(
        "Scans, exchanges and writers take {}, sorts and hash operators {}, and Netty's pool {}. {}",
        size(used.streams),
        size(used.operators),
        usage.pool,
        cure
    )
}

fn unknowns() -> Text {
    text!(
        "It turns on how much data the operators hold, and on the size of a row: {} to {} unless \
         you give it. Paste the profile of a query that finished.",
        size(NARROW_ROW),
        size(WIDE_ROW)
    )
}

fn offer_fewer_queries(model: &Model<'_>, finding: &mut Finding) {
    let usage = &model.workload.usage;
    let Some(class) = model.classes().nth(usage.hungriest()) else { return };
    let most = usage.most_running(class.position);
    if most > 0 {
        let name = class.says(text!("Run {}", running_queries(most)));
        finding.trade_off(name, &[class.item.change(&CONCURRENCY, most)]);
    }
}

/// Drill's documentation keeps all budgets within a share. Drill does not, and queries need not fill them.
fn ceilings(model: &Model<'_>, report: &mut impl Reporter) {
    let workload = &model.workload;
    let has_budgets = workload.queries.iter().any(|query| query.shares > 0);
    if !has_budgets || workload.fits_in(workload.managed()) {
        return;
    }
    let message = text!(
        "The budgets of {} add up to {}, over the {} set aside for them.",
        running_queries(workload.all_running()),
        workload.demand,
        workload.managed()
    );
    let finding = report.finding(Severity::Note, "overcommitted", message).detail(|| text!(
        "Budgets are ceilings, and Drill does not add them up. It matters only if the operators \
         fill them."
    ));
    if !model.has_queues() {
        let options = |fair| budget_options(Bytes::ZERO, fair, model.process.direct);
        finding.try_setting(|| {
            let budgets: Vec<_> = fair_budgets(workload, 1.0).into_iter().map(options).collect();
            model.set_budgets(&budgets)
        });
    }
}
