//! The quota's three levels, memory against rows, the bytes of a row, and the node's budget.

use crate::chart::{Axis, Bar, Bars, Curve, Limit, Line, Measure, Part, Plot, Tone};
use crate::engines::ignite::inputs::{COLUMNS, HOST_MEMORY};
use crate::engines::ignite::model::{Class, Model, quota_input};
use crate::engines::ignite::rules::host::{Budget, SYSTEM_REGION};
use crate::engines::ignite::rules::operator::Operator;
use crate::engines::ignite::rules::quota::Level;
use crate::engines::ignite::rules::row::Ruler;
use crate::engines::ignite::rules::{columns, query};
use crate::quantity::Bytes;
use crate::sheet::{Item, Report};
use crate::text;
use crate::text::Text;

const POINTS: u64 = 40;
/// Columns beyond this many share one part of the row's bar.
const COLUMNS_SHOWN: usize = 11;

pub fn report(node: &Model<'_>, report: &mut Report) {
    let Some(class) = node.classes.iter().rev().max_by_key(|class| class.peak(Level::Query)) else {
        return;
    };
    let position = class.heaviest();
    let Some((item, operator)) = class.each_operator().nth(position) else { return };

    report.chart("levels", "Operators, queries and the node", || levels(node, class, operator));
    report.chart("rows", "A query's memory against its rows", || {
        memory_against_rows(node, class, position)
    });
    report.chart("row", "The bytes of one row", || row(node, item, operator));
    report.chart("node", "Memory of a node", || node_memory(node));
}

fn part(label: Text, size: Bytes, tone: Tone) -> Part {
    Part::new(label, size.as_f64(), tone)
}

fn bar(label: Text, mut parts: Vec<Part>, limit: Option<Limit>) -> Bar {
    parts.retain(|part| part.total() > 0.0);
    Bar { label, parts, limit }
}

fn bars(bars: Vec<Bar>) -> Plot {
    Plot::Bars(Bars { measure: Measure::Bytes, bars })
}

fn quota_line(node: &Model<'_>, level: Level) -> Option<Limit> {
    Some(Limit::new(text!("{}", quota_input(level).spec.label), node.quotas.at(level)?.as_f64()))
}

/// Each bar is one piece of the bar above it.
fn levels(node: &Model<'_>, class: &Class<'_>, heaviest: &Operator) -> Plot {
    let queries = node.classes.iter().zip(0..).map(|(class, series)| {
        let label = match node.classes.len() {
            1 => text!("Queries"),
            _ => text!("Class {}", class.item.index()),
        };
        part(label, class.peak(Level::Global), Tone::Series(series)).times(class.concurrency)
    });
    let stages =
        query::stages(&class.operators).zip(node.classes.len() as u8..).map(|(stage, series)| {
            let label = Text::join(
                " and ",
                stage.iter().map(|operator| text!("{}", operator.kind.label())),
            );
            part(label, query::stage_peak(stage, Level::Query), Tone::Series(series))
        });
    let mut levels = vec![
        bar(text!("All queries"), queries.collect(), quota_line(node, Level::Global)),
        bar(text!("One query"), stages.collect(), quota_line(node, Level::Query)),
    ];
    let (reserved, occupied) = (heaviest.reserved(Level::Query), heaviest.occupied());
    let operator = vec![
        part(text!("Rows on the heap"), occupied.min(reserved), Tone::Neutral),
        part(text!("Charged, not occupied"), reserved.saturating_sub(occupied), Tone::Series(5)),
    ];
    levels.push(bar(text!("Largest operator"), operator, None));
    bars(levels)
}

fn memory_against_rows(node: &Model<'_>, class: &Class<'_>, position: usize) -> Plot {
    let mut operators = class.operators.clone();
    let here = operators[position].rows;
    let cancelled = query::max_rows(&operators, node.quotas)[position].map(|rows| rows + 1);
    let furthest = here.max(cancelled.unwrap_or_default());
    let step = (furthest + furthest / 4).div_ceil(POINTS).max(1);

    let line = |label| Line { label, points: Vec::new(), stepped: false };
    let (mut reserved, mut occupied) = (line(text!("Reserved")), line(text!("On the heap")));
    for rows in (0..=POINTS).map(|point| point * step) {
        operators[position].rows = rows;
        let on_heap: Bytes = operators.iter().map(Operator::occupied).sum();
        reserved.points.push((rows as f64, query::peak(&operators, Level::Query).as_f64()));
        occupied.points.push((rows as f64, on_heap.as_f64()));
    }
    let mut curve = Curve::new(
        Axis::linear(text!("Input rows ({})", operators[position].kind.label()), Measure::Count),
        Axis::linear(text!("Memory on a node"), Measure::Bytes),
        vec![reserved, occupied],
    );
    curve.here = Some((here as f64, class.peak(Level::Query).as_f64()));
    let quotas = Level::ALL.into_iter().filter_map(|level| quota_line(node, level));
    curve.limits.extend(quotas.min_by(|one, other| one.value.total_cmp(&other.value)));
    if let Some(row) = cancelled {
        curve.thresholds.push(Limit::new(text!("Cancelled at row"), row as f64));
        curve.shaded.push((row as f64, (POINTS * step) as f64));
    }
    Plot::Curve(curve)
}

fn row(node: &Model<'_>, item: Item<'_>, operator: &Operator) -> Plot {
    let list = item.get(&COLUMNS);
    let columns = columns::read(&list).unwrap_or_default();
    let (shown, rest) = columns.split_at(columns.len().min(COLUMNS_SHOWN));
    let measured = |label, ruler: Ruler| {
        let mut parts = vec![part(text!("Row"), ruler.container(columns.len()), Tone::Neutral)];
        for (&column, series) in shown.iter().zip(0..) {
            // A legend has one entry for each label, so equal columns share a colour.
            let first = shown.iter().position(|other| other.written == column.written);
            let tone = Tone::Series(first.map_or(series, |first| first as u8));
            parts.push(part(text!("{}", String::from(column.written)), ruler.value(column), tone));
        }
        let others = rest.iter().map(|&column| ruler.value(column)).sum();
        parts.push(part(text!("Other columns"), others, Tone::Series(COLUMNS_SHOWN as u8)));
        bar(label, parts, None)
    };
    let form = operator.kind.form();
    bars(vec![
        measured(text!("As charged"), Ruler::charged(node.jvm, form)),
        measured(text!("On the heap"), Ruler::occupied(node.jvm, form)),
    ])
}

fn node_memory(node: &Model<'_>) -> Plot {
    let heap_line = || Some(Limit::new(text!("Heap"), node.jvm.heap.as_f64()));
    let beside_the_rest = |label, size, series| {
        vec![
            part(text!("Everything else"), node.heap_reserve(), Tone::Neutral),
            part(label, size, Tone::Series(series)),
        ]
    };
    let mut rows = vec![bar(
        text!("Heap in use"),
        beside_the_rest(text!("Rows of queries"), node.occupied(), 0),
        heap_line(),
    )];
    if let Some(global) = node.quotas.global {
        rows.push(bar(
            text!("Heap allowed"),
            beside_the_rest(text!("Global quota"), global, 1),
            heap_line(),
        ));
    }
    rows.extend(node.budget().map(|budget| host_bar(budget, node.top.get(&HOST_MEMORY))));
    bars(rows)
}

fn host_bar(budget: Budget, host: Option<Bytes>) -> Bar {
    let parts = vec![
        part(text!("Heap"), budget.heap, Tone::Series(2)),
        part(text!("Data regions"), budget.data_regions + SYSTEM_REGION, Tone::Series(3)),
        part(text!("Checkpoint buffers"), budget.checkpoint_buffer, Tone::Series(4)),
        part(text!("System"), budget.os_reserve, Tone::Neutral),
    ];
    bar(text!("Host"), parts, host.map(|host| Limit::new(text!("RAM"), host.as_f64())))
}
