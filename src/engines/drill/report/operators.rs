//! What each operator instance gets, and what all of them add up to.

use super::budget;
use super::figures::{
    AGGREGATE_MEMORY, BROADCAST, BROADCAST_ROWS, BUFFERED, HASH_TABLES, INSTANCES, JOIN_MEMORY,
    OPERATOR_MEMORY, OVERSHOOT, SET_OPERATION_MEMORY, SORT_MEMORY, WORST_CASE, counted,
};
use crate::engines::drill::inputs::query as input;
use crate::engines::drill::model::ClassView;
use crate::engines::drill::rules::memory::UNBUDGETED_LIMIT;
use crate::engines::drill::rules::plan::Operator;
use crate::engines::drill::rules::{planner, spill};
use crate::quantity::Quantity::Fraction;
use crate::sheet::{Basis, Reporter};
use crate::text;
use crate::text::Text;

fn operators_basis(class: ClassView<'_>) -> Basis {
    if class.query.has_added_sorts() { Basis::Estimate } else { Basis::Engine }
}

/// A count of instances is a bound unless the stages spread evenly over the nodes.
fn instances_basis(class: ClassView<'_>) -> Basis {
    let is_counted = class.query.counted_instances().is_some();
    if is_counted || class.query.is_evenly_spread() {
        operators_basis(class)
    } else {
        Basis::Estimate
    }
}

fn limit_basis(class: ClassView<'_>) -> Basis {
    let divisor =
        if class.query.queue.is_some() { instances_basis(class) } else { operators_basis(class) };
    budget::basis(class.values.top).min(divisor)
}

pub fn operator_memory(class: ClassView<'_>, report: &mut impl Reporter) {
    let query = class.query;
    let working = || match query.queue {
        _ if query.shares == 0 => text!("no operator shares the budget"),
        Some(_) => text!(
            "min(max({} ÷ {} instances, {}), {})",
            query.budget,
            query.shares,
            query.floor,
            UNBUDGETED_LIMIT
        ),
        None => text!(
            "max({} ÷ ({} × width {}), {})",
            query.budget,
            counted(query.sharing_operators(), "operators"),
            query.width.configured,
            query.floor
        ),
    };
    let note = || match query.queue {
        _ if query.shares == 0 => text!("Such operators keep Drill's general limit."),
        Some(_) => text!("With queues on, Drill divides by the instances on the busiest node."),
        None => text!(
            "Drill divides by the threads that a node allows, even when a stage runs narrower. \
             Hash joins count too."
        ),
    };
    let (scope, limit) = (class.item.scope, query.operator_limit());
    let figure =
        report.figure_at(scope, &OPERATOR_MEMORY, limit, limit_basis(class), working).note(note);
    if query.operators.total() == 0 && query.shares == 0 {
        figure.does_not_apply(|| text!("The plan has no sort, hash aggregate or hash join."));
    }
}

pub fn details(class: ClassView<'_>, report: &mut impl Reporter) {
    let (query, scope) = (class.query, class.item.scope);
    let sharing = || {
        Operator::ALL
            .into_iter()
            .filter(|&kind| query.operators.count(kind) > 0)
            .filter_map(|kind| Some((kind, query.share(kind)?)))
    };
    let sum =
        |terms: Vec<Text>| if terms.is_empty() { text!("none") } else { Text::join(" + ", terms) };

    let kinds = sharing().map(|(kind, _)| counted(query.operators.count(kind), kind.plural()));
    report.figure_at(scope, &BUFFERED, query.sharing_operators(), operators_basis(class), || {
        sum(kinds.collect())
    });

    let stages = query
        .plan
        .stages
        .iter()
        .zip(&query.stage_widths)
        .filter(|(stage, _)| stage.operators.total() > 0);
    let terms = stages.map(|(stage, &threads)| {
        text!("{} × width {}", stage.operators.total(), query.on_busiest_node(threads))
    });
    let instances = query.counted_instances().unwrap_or(query.instances.total());
    let working = || match query.counted_instances() {
        Some(_) => text!("as counted"),
        None => sum(terms.collect()),
    };
    report.figure_at(scope, &INSTANCES, instances, instances_basis(class), working);
    report.resolve(class.item.cell(&input::INSTANCES), instances);

    limits(class, report);

    let basis = limit_basis(class).min(instances_basis(class));
    let working = || match query.counted_instances() {
        Some(count) => text!("the shares of {} instances", count),
        None => sum(sharing()
            .map(|(kind, share)| text!("{} × {}", query.instances.count(kind), share))
            .collect()),
    };
    let worst_case = query.worst_case();
    report.figure_at(scope, &WORST_CASE, worst_case, basis, working);
    let overshoot = Fraction(worst_case.as_f64() / query.budget.as_f64().max(1.0));
    report.figure_at(scope, &OVERSHOOT, overshoot, basis, || {
        text!("{} ÷ a budget of {}", text!("{}", worst_case), query.budget)
    });
}

pub fn hash_tables(class: ClassView<'_>, report: &mut impl Reporter) {
    let (operators, scope) = (class.query.operators, class.item.scope);
    let partitions = [
        (operators.hash_joins, class.options().join_partitions.next_power_of_two()),
        (operators.aggregate_phases(), class.aggregate_partitions()),
        (operators.one_phase_aggregates, 1),
    ];
    let in_plan =
        partitions.into_iter().filter_map(|(count, partitions)| (count > 0).then_some(partitions));
    if let Some(partitions) = in_plan.max() {
        let table = spill::empty_table(class.options());
        let working = || {
            text!(
                "{} partitions × {} buckets × 4 B",
                partitions,
                class.options().hash_table_size.next_power_of_two()
            )
        };
        report
            .figure_at(scope, &HASH_TABLES, table * partitions, Basis::Estimate, working)
            .note(|| text!("A larger `exec.min_hash_table_size` spends the operator's own limit."));
    }
}

fn limits(class: ClassView<'_>, report: &mut impl Reporter) {
    let query = class.query;
    let specs = [&SORT_MEMORY, &AGGREGATE_MEMORY, &JOIN_MEMORY, &SET_OPERATION_MEMORY];
    for (kind, spec) in
        Operator::ALL.into_iter().zip(specs).filter(|(kind, _)| query.operators.count(*kind) > 0)
    {
        let limit = query.limit(kind);
        let working = || match kind {
            _ if Some(limit) != query.share(kind) => text!("outside the budget"),
            Operator::Sort => text!("max({}, 20,000,000 B)", query.operator_limit()),
            _ => text!("one share"),
        };
        let figure = report.figure_at(class.item.scope, spec, limit, limit_basis(class), working);
        if let Some(peak) = class.observed_peak(kind) {
            figure.note(|| {
                text!(
                    "Observed peak: {}, or {} of this limit.",
                    peak,
                    Fraction(peak.as_f64() / limit.as_f64())
                )
            });
        }
    }
}

pub fn broadcast(class: ClassView<'_>, report: &mut impl Reporter) {
    let (options, nodes, scope) = (class.options(), class.query.width.nodes, class.item.scope);
    let Some(rows) = class.query.plan.right_rows else { return };
    let working = || {
        text!(
            "broadcasts on ({}) and {} rows < {}",
            options.switches.broadcast_join,
            rows,
            options.broadcast_threshold
        )
    };
    report
        .figure_at(
            scope,
            &BROADCAST,
            planner::may_broadcast(rows, options),
            Basis::Documented,
            working,
        )
        .note(|| text!(
            "Only for inner and left joins, and then cost decides. Every thread of the join holds \
             the whole right side."
        ));
    let working = || text!("{} × {} × ({} nodes − 0.9)", options.broadcast_factor, rows, nodes);
    report.figure_at(
        scope,
        &BROADCAST_ROWS,
        planner::broadcast_rows(rows, nodes, options).round(),
        Basis::Documented,
        working,
    );
}
