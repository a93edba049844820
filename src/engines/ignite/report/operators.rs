//! The figures of each operator.

use super::figures::{
    CHARGED_ROWS, MAX_ROWS, OCCUPIED_ROW_SIZE, OPERATOR_MEMORY, ROW_CHARGE, ROW_SIZE,
};
use super::operator_findings;
use crate::engines::ignite::inputs::{
    CALL_COUNT, CALLS, COLUMNS, GROUPING_SETS, GROUPS, INPUTS, KIND, LIMIT, OFFSET, ORIGINS,
    PLACEMENT, PRESORTED, Placement, SINGLE_PHASE, SKEW, VERSION, Version,
};
use crate::engines::ignite::model::{Class, Model, can_spread};
use crate::engines::ignite::rules::columns::{self, Of, Type};
use crate::engines::ignite::rules::operator::{BATCH, Calls, Kind, Operator};
use crate::engines::ignite::rules::query;
use crate::engines::ignite::rules::quota::{self, BLOCK, Level};
use crate::engines::ignite::rules::row::Ruler;
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Item, Reporter, Severity};
use crate::text;
use crate::text::Text;

/// A working lists this many values before it sums the rest.
const VALUES_SHOWN: usize = 8;

pub fn report(
    model: &Model<'_>,
    class: &Class<'_>,
    class_basis: Basis,
    report: &mut impl Reporter,
) {
    let most_rows = query::max_rows(&class.operators, model.quotas);
    let peak = class.peak(Level::Query);
    let shares_node = class.concurrency > 1 || model.classes.len() > 1;
    for (position, (item, operator)) in class.each_operator().enumerate() {
        let most = most_rows[position];
        let others = peak.saturating_sub(operator.reserved(Level::Query));
        let working = || max_rows_working(model, operator, others, most);
        let figure = report.figure_at(
            item.scope,
            &MAX_ROWS,
            Quantity::or_unlimited(most),
            class_basis,
            working,
        );
        if model.quotas.global.is_some() && shares_node {
            figure.note(|| {
                text!(
                    "For a query that runs alone; the others take their share of the global quota."
                )
            });
        }
        row_sizes(model, item, operator, report);
        charges(item, operator, basis(model, item, operator), report);
        hide_unused_inputs(item, report);
        operator_findings::report(model, class, item, operator, report);
    }
}

pub fn basis(model: &Model<'_>, item: Item<'_>, operator: &Operator) -> Basis {
    let is_latest = model.top.get(&VERSION) == Version::V2_18;
    let is_bound = match operator.kind {
        Kind::TwoPhaseAggregate => {
            operator.calls != Calls::None || operator.grouping_sets > 1 || !is_latest
        }
        // Older releases scan in an order that clusters equal keys, which frees a few more rows.
        kind if kind.pays_per_input_row() => !is_latest && operator.groups.is_some(),
        kind => kind == Kind::SortListAggregate,
    };
    // Which node gets the most partitions is chance, until it has been measured.
    let is_measured =
        item.is_set(&SKEW) && !operator.kind.is_set_operation() && operator.groups.is_none();
    if is_bound || operator.spread.nodes > 1 && !is_measured {
        Basis::Estimate
    } else {
        model.basis()
    }
}

fn max_rows_working(
    model: &Model<'_>,
    operator: &Operator,
    others: Bytes,
    most: Option<u64>,
) -> Text {
    let Some(quota) = Level::ALL.into_iter().filter_map(|level| model.quotas.at(level)).min()
    else {
        return text!("no quota");
    };
    if operator.fails_when_sized() {
        return text!("the rows before the first that Ignite has to size");
    }
    let mut room = text!("{}", quota::usable(quota));
    if others > Bytes::ZERO {
        room = text!("({} − {} for the other operators)", room, others);
    }
    let each = operator.charge().each;
    let charged = text!("floor({} / {} B)", room.clone(), each.0);
    let on_node = match operator.kind {
        _ if most.is_none() => return text!("what it holds stays within {}", room),
        Kind::TwoPhaseAggregate => text!(
            "the rows that fit {} at {} B to map and {} B a group to reduce",
            room,
            each.0,
            operator.reduce_charge().each.0
        ),
        kind if kind.pays_per_input_row() => text!("{} + {} free", charged, operator.grouping_sets),
        Kind::ResultSet if model.quotas.query != Some(quota) && most >= Some(BATCH) => {
            text!("{}, and the rest of a batch of {}", charged, BATCH)
        }
        Kind::SortListAggregate => text!("{} in each group", charged),
        _ => charged,
    };
    match operator.spread.nodes {
        1 => on_node,
        nodes => text!("{} on the busiest of {} nodes", on_node, nodes),
    }
}

fn row_sizes(model: &Model<'_>, item: Item<'_>, operator: &Operator, report: &mut impl Reporter) {
    let list = item.get(&COLUMNS);
    let columns = columns::read(&list, Of::Row).unwrap_or_default();
    let (shown, rest) = columns.split_at(columns.len().min(VALUES_SHOWN));
    let working = |ruler: Ruler| {
        let mut parts = vec![text!("{} for the row", ruler.container(columns.len()))];
        parts.extend(shown.iter().map(|&column| text!("{}", ruler.value(column))));
        if !rest.is_empty() {
            let size: Bytes = rest.iter().map(|&column| ruler.value(column)).sum();
            parts.push(text!("{} for the other columns", size));
        }
        Text::join(" + ", parts)
    };

    let form = operator.kind.form();
    let charged = || working(Ruler::charged(model.jvm, form));
    let figure = report.figure_at(item.scope, &ROW_SIZE, operator.row_size, model.basis(), charged);
    if operator.row_size > operator.occupied_row_size {
        figure.note(|| {
            text!(
                "The row occupies only {}. Ignite counts 2 bytes for every character, and too much \
                 for decimals and uncompressed numbers.",
                operator.occupied_row_size
            )
        });
    }
    let occupied = || working(Ruler::occupied(model.jvm, form));
    report.figure_at(
        item.scope,
        &OCCUPIED_ROW_SIZE,
        operator.occupied_row_size,
        Basis::Estimate,
        occupied,
    );

    if let Some(column) = columns.iter().find(|column| column.of == Type::Null) {
        let message =
            text!("`{}` counts as always null, which costs nothing.", String::from(column.written));
        report
            .finding(Severity::Note, "null_column", message)
            .at(item.scope)
            .detail(|| text!("Remove `NULL` if the column only may be null."));
    }
}

fn charges(item: Item<'_>, operator: &Operator, basis: Basis, report: &mut impl Reporter) {
    let (scope, charge, reduce) = (item.scope, operator.charge(), operator.reduce_charge());
    let working = || text!("{} + {}", operator.row_size, operator.overhead());
    report.figure_at(scope, &ROW_CHARGE, charge.each, basis, working);

    let figure = report
        .figure_at(scope, &CHARGED_ROWS, charge.rows, basis, || charged_rows_working(operator));
    if operator.kind.pays_per_input_row() {
        figure.note(|| {
            text!(
                "Ignite charges every input row, although it keeps only one entry for each group."
            )
        });
    }

    let working = || {
        let mut held = text!("{} × {}", charge.rows, charge.each);
        if reduce.rows > 0 {
            held = text!("{} to map and {} × {} to reduce, each", held, reduce.rows, reduce.each);
        }
        text!("{} rounded up to {}", held, BLOCK)
    };
    report.figure_at(scope, &OPERATOR_MEMORY, operator.reserved(Level::Query), basis, working);
}

fn charged_rows_working(operator: &Operator) -> Text {
    let spread = operator.spread;
    let rows = match spread.nodes {
        1 => text!("{}", operator.rows),
        nodes => text!("{} on the busiest of {} nodes", spread.busiest(operator.rows), nodes),
    };
    match operator.kind {
        kind if kind.streams() => text!("rows only pass through"),
        _ if !operator.is_tracked => text!("not tracked in this version"),
        kind if kind.pays_per_input_row() => {
            text!("{}, less those seen before group {}", rows, operator.grouping_sets + 1)
        }
        kind if kind.is_set_operation() => text!("the distinct rows among {}", rows),
        Kind::TopN => text!("min({}, {} kept for the limit)", rows, operator.most_kept),
        Kind::SortListAggregate => text!("one group's share of {}", rows),
        _ => text!("all of {}", rows),
    }
}

fn hide_unused_inputs(item: Item<'_>, report: &mut impl Reporter) {
    let kind = item.get(&KIND);
    let is_two_phase = kind == Kind::TwoPhaseAggregate;
    let has_calls = is_two_phase || kind == Kind::HashAggregate;
    let has_groups =
        kind.hashes_groups() || kind.is_set_operation() || kind == Kind::SortListAggregate;
    let is_limited = kind == Kind::TopN || kind == Kind::Sort && item.is_set(&LIMIT);
    let uses = [
        (&GROUPS.spec, has_groups),
        (&LIMIT.spec, is_limited),
        (&OFFSET.spec, is_limited),
        (&PRESORTED.spec, is_limited),
        (&CALLS.spec, has_calls),
        (&CALL_COUNT.spec, has_calls && item.get(&CALLS) != Calls::None),
        (&SINGLE_PHASE.spec, is_two_phase),
        (&GROUPING_SETS.spec, kind.hashes_groups()),
        (&ORIGINS.spec, false),
        (&INPUTS.spec, kind == Kind::Intersect),
        (&PLACEMENT.spec, can_spread(item)),
        (&SKEW.spec, can_spread(item) && item.get(&PLACEMENT) == Placement::Spread),
    ];
    for (input, is_used) in uses {
        if !is_used {
            report.hide(item.scope.cell(input));
        }
    }
}
