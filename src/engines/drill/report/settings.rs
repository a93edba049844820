//! Options that Drill refuses, and options that it accepts and ignores.

use crate::engines::drill::inputs::option::{Legal, OptionSpec};
use crate::engines::drill::inputs::options::{self as option, ALL};
use crate::engines::drill::inputs::query as input;
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::memory::share_of;
use crate::engines::drill::rules::plan::Operator;
use crate::sheet::{Cell, Change, Item, Reporter, Severity, Value};
use crate::text;
use crate::text::Text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    for option in ALL {
        review(model, option, model.top, option.system_cell(), report);
    }
    for class in model.classes() {
        for option in ALL {
            review(model, option, class.item, class.item.scope.cell(&option.session), report);
        }
        overruled(model, class, report);
        replaced_counts(class, report);
    }
}

/// Reports on one value, if it is set. The finding bears the input's key as its name.
fn review(
    model: &Model<'_>,
    option: &'static OptionSpec,
    item: Item<'_>,
    cell: Cell,
    report: &mut impl Reporter,
) {
    let Some(value) = item.set_value(cell.input) else { return };
    let in_session = cell != option.system_cell();
    let reset = || [option.reset(cell)];
    if let Some(error) = option.refusal(value, in_session, model.process.direct) {
        let message = text!("Drill refuses `{}` = {}.", cell.key(), cell.input.show(Some(value)));
        report
            .finding(Severity::Refusal, cell.input.key, message)
            .at(cell.scope)
            .engine_says(|| error)
            .try_setting(|| [Change { cell, value: Some(nearest_legal(model, option, value)) }])
            .try_setting(reset);
        return;
    }
    let inherited =
        if in_session { model.system().value(option) } else { option.system.usual.into() };
    if let Some(reason) = why_ignored(model, option, in_session).filter(|_| *value != inherited) {
        let severity =
            if in_session && option.is_queue_option() { Severity::Warning } else { Severity::Note };
        let message = text!("`{}` has no effect: {}.", cell.key(), reason);
        report.finding(severity, cell.input.key, message).at(cell.scope).try_setting(reset);
    }
}

fn nearest_legal(model: &Model<'_>, option: &OptionSpec, value: &Value) -> Value {
    let (least, most) = option.bounds(model.process.direct);
    match (value, option.legal) {
        (&Value::Whole(whole), Legal::PowerOfTwoUpTo(_)) => {
            Value::Whole(1 << whole.min(most).max(least).ilog2())
        }
        (&Value::Whole(whole), _) => Value::Whole(whole.min(most).max(least)),
        // A share of 5 was meant as 5%.
        (&Value::Real(real), _) if most == 1 && real >= 2.0 => Value::Real(real / 100.0),
        (&Value::Real(real), _) => Value::Real(real.min(most as f64).max(least as f64)),
        _ => value.clone(),
    }
}

fn why_ignored(model: &Model<'_>, option: &OptionSpec, in_session: bool) -> Option<Text> {
    let is = |others: &[&OptionSpec]| others.iter().any(|other| other.system == option.system);
    let is_queued = model.has_queues();
    let all_fix_width = || model.classes().all(|class| class.options().max_per_node != 0);
    Some(match () {
        () if is(&[&option::PRODUCER_CONSUMER.spec, &option::PRODUCER_QUEUE.spec]) => {
            text!("Drill has not used it since 2014")
        }
        () if is(&[&option::ESTIMATION.spec, &option::NON_BLOCKING.spec]) => {
            text!("the estimate sets nothing aside, and its check hardly ever trips")
        }
        () if in_session
            && (option.is_queue_option() || is_queued && is(&[&option::FLOOR.spec])) =>
        {
            text!("queues read only system values")
        }
        () if is_queued && is(&[&option::PERCENT.spec, &option::FIXED.spec]) => {
            text!("queues set the budgets")
        }
        () if !is_queued && option.is_queue_option() => text!("queues are off"),
        () if is(&[&option::LOAD_AVERAGE.spec]) && all_fix_width() => {
            text!("`planner.width.max_per_node` is set")
        }
        () => return None,
    })
}

/// The smaller of the share and the fixed amount does nothing, which surprises whoever lowered it.
fn overruled(model: &Model<'_>, class: ClassView<'_>, report: &mut impl Reporter) {
    let (options, values) = (class.options(), class.values);
    let (share, fixed) =
        (share_of(model.process.direct, options.percent_per_query), options.max_query_memory);
    let (loser, message) = if share < fixed {
        (
            &option::PERCENT.spec,
            text!(
                "The share gives {}, but the fixed amount of {} is larger and wins.",
                share,
                fixed
            ),
        )
    } else {
        (
            &option::FIXED.spec,
            text!("The fixed amount is {}, but the share gives {} and wins.", fixed, share),
        )
    };
    let is_far_apart = share.min(fixed) * 10 < share.max(fixed) * 9;
    if !model.has_queues()
        && options.percent_per_query > 0.0
        && is_far_apart
        && values.is_changed(loser)
    {
        report.finding(Severity::Note, "overruled", class.says(message)).at(class.item.scope);
    }
}

fn replaced_counts(class: ClassView<'_>, report: &mut impl Reporter) {
    if !class.query.plan.is_staged {
        return;
    }
    let counts = input::COUNTS;
    counts.iter().for_each(|count| report.hide(class.item.cell(count)));
    let staged = class.query.class.plan.operators();
    let totals = Operator::ALL.map(|kind| staged.count(kind));
    if counts.iter().zip(totals).any(|(count, total)| ![0, total].contains(&class.item.get(count)))
    {
        let message = text!("The stages replace the operator counts, so those have no effect.");
        report.finding(Severity::Note, "counts_replaced", class.says(message)).at(class.item.scope);
    }
}
