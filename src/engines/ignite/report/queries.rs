//! The figures of each class of queries.

use super::figures::{MAX_CONCURRENT, MAX_OPEN, QUERY_MEMORY, TOTAL_MEMORY};
use super::operators;
use crate::engines::ignite::model::{Class, Model};
use crate::engines::ignite::rules::operator::Kind;
use crate::engines::ignite::rules::query;
use crate::engines::ignite::rules::quota::{self, Level};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Reporter};
use crate::text;
use crate::text::Text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    let demand: Bytes = model.classes.iter().map(Class::all_reserved).sum();
    let mut weakest = model.basis();
    for class in &model.classes {
        weakest = weakest.min(basis(model, class));
    }
    for class in &model.classes {
        let basis = basis(model, class);
        query_memory(class, basis, report);
        let others = demand.saturating_sub(class.all_reserved());
        concurrency(
            model,
            class,
            others,
            if others == Bytes::ZERO { basis } else { weakest },
            report,
        );
        operators::report(model, class, basis, report);
    }
    let demands = model
        .classes
        .iter()
        .map(|class| text!("{} × {}", class.concurrency, class.peak(Level::Global)));
    report.figure(&TOTAL_MEMORY, demand, weakest, || Text::join(" + ", demands));
}

fn basis(model: &Model<'_>, class: &Class<'_>) -> Basis {
    if query::overlap_varies(&class.operators) {
        return Basis::Estimate;
    }
    let bases =
        class.each_operator().map(|(item, operator)| operators::basis(model, item, operator));
    bases.fold(model.basis(), Basis::min)
}

fn query_memory(class: &Class<'_>, basis: Basis, report: &mut impl Reporter) {
    let parts = query::stages(&class.operators).map(|stage| {
        let name = match stage {
            [only] => only.kind.label(),
            _ => "Sort draining into getAll()",
        };
        text!("{} ({})", query::stage_peak(stage, Level::Query), name)
    });
    let figure =
        report.figure_at(class.item.scope, &QUERY_MEMORY, class.peak(Level::Query), basis, || {
            Text::join(" + ", parts)
        });
    if query::overlap_varies(&class.operators) {
        figure.note(|| {
            text!(
                "A safe bound: one operator empties while the next fills, and their overlap varies \
                 from run to run."
            )
        });
    }
}

/// `others` is what the other classes reserve.
fn concurrency(
    model: &Model<'_>,
    class: &Class<'_>,
    others: Bytes,
    basis: Basis,
    report: &mut impl Reporter,
) {
    let scope = class.item.scope;
    let Some(usable) = model.quotas.global.map(quota::usable) else {
        report.figure_at(scope, &MAX_CONCURRENT, Quantity::Unlimited, basis, || {
            text!("no global quota")
        });
        report.figure_at(scope, &MAX_OPEN, Quantity::Unlimited, basis, || text!("no global quota"));
        return;
    };
    let (room, peak) = (usable.saturating_sub(others), class.peak(Level::Global));
    let room_working = || {
        if others == Bytes::ZERO {
            text!("{}", usable)
        } else {
            text!("({} − {} for other classes)", usable, others)
        }
    };

    let working = || text!("floor({} / {})", room_working(), peak);
    let figure = report.figure_at(
        scope,
        &MAX_CONCURRENT,
        Quantity::or_unlimited(room.holds(peak)),
        basis,
        working,
    );
    if peak < class.peak(Level::Query) {
        figure.note(|| {
            text!("The global quota misses the last batch of `getAll()`, up to 511 rows.")
        });
    }

    let kept = query::kept_while_open(&class.operators);
    let working = || text!("floor(({} − {}) / {} kept by each) + 1", room_working(), peak, kept);
    let is_recorded = matches!(class.operators[..], [only] if matches!(only.kind, Kind::Sort | Kind::HashAggregate));
    let basis = if is_recorded { basis } else { Basis::Estimate };
    report.figure_at(
        scope,
        &MAX_OPEN,
        Quantity::or_unlimited(query::max_open(&class.operators, room)),
        basis,
        working,
    );
}
