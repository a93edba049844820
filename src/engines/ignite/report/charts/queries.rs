//! The quota's three levels, memory against rows, and the bytes of a row.

use super::{bar, bars, part};
use crate::chart::{Axis, Curve, Limit, Line, Measure, Plot, Tone};
use crate::engines::ignite::inputs::COLUMNS;
use crate::engines::ignite::model::{Model, quota_input};
use crate::engines::ignite::report::key_figures::Focus;
use crate::engines::ignite::rules::columns::{self, Of};
use crate::engines::ignite::rules::quota::Level;
use crate::engines::ignite::rules::row::Ruler;
use crate::engines::ignite::rules::{heap, query};
use crate::text;
use crate::text::Text;

const POINTS: u64 = 40;
/// Columns beyond this many share one part of the row's bar.
const COLUMNS_SHOWN: usize = 11;

fn quota_line(model: &Model<'_>, level: Level) -> Option<Limit> {
    Some(Limit::new(text!("{}", quota_input(level).spec.label), model.quotas.at(level)?.as_f64()))
}

/// Each bar is one piece of the bar above it.
pub fn levels(model: &Model<'_>, focus: &Focus<'_, '_>) -> Plot {
    let (class, heaviest) = (focus.class, focus.operator());
    let queries = model.classes.iter().zip(0..).map(|(class, series)| {
        let label = match model.classes.len() {
            1 => text!("Queries"),
            _ => text!("Class {}", class.item.index()),
        };
        part(label, class.peak(Level::Global), Tone::Series(series)).times(class.concurrency)
    });
    let stages =
        query::stages(&class.operators).zip(model.classes.len() as u8..).map(|(stage, series)| {
            let label = Text::join(
                " and ",
                stage.iter().map(|operator| text!("{}", operator.kind.label())),
            );
            part(label, query::stage_peak(stage, Level::Query), Tone::Series(series))
        });
    let one = match model.classes.len() {
        1 => text!("One query"),
        _ => text!("One of class {}", class.item.index()),
    };
    let mut levels = vec![
        bar(text!("All queries"), queries.collect(), quota_line(model, Level::Global)),
        bar(one, stages.collect(), quota_line(model, Level::Query)),
    ];
    let (reserved, occupied) = (heaviest.reserved(Level::Query), heaviest.occupied());
    let operator = vec![
        part(text!("Rows on the heap"), occupied.min(reserved), Tone::Neutral),
        part(text!("Reserved, not used"), reserved.saturating_sub(occupied), Tone::Series(5)),
    ];
    levels.push(bar(text!("Largest operator"), operator, None));
    bars(levels)
}

/// With all queries running, against the limit that more rows would reach first.
pub fn memory_against_rows(model: &Model<'_>, focus: &Focus<'_, '_>) -> Plot {
    let mut operators = focus.class.operators.clone();
    let here = focus.operator().rows;
    let failing = focus.most_rows.map(|rows| rows + 1);
    let furthest = here.max(failing.unwrap_or_default());
    let step = (furthest + furthest / 4).div_ceil(POINTS).max(1);

    let usable_heap = Limit::new(text!("Usable heap"), heap::usable(model.jvm.heap).as_f64());
    let measures = [
        (text!("One query reserves"), quota_line(model, Level::Query)),
        (text!("All queries reserve"), quota_line(model, Level::Global)),
        (text!("Heap in use"), Some(usable_heap)),
    ];
    let at_the_limit = focus.at_rows(model, &mut operators, failing.unwrap_or(here));
    let fullness = |position: usize| {
        measures[position]
            .1
            .as_ref()
            .map_or(-1.0, |limit| at_the_limit[position].as_f64() / limit.value)
    };
    let binding =
        (0..measures.len()).max_by(|&one, &other| fullness(one).total_cmp(&fullness(other)));
    let binding = binding.unwrap_or_default();
    let mut point =
        |rows: u64| (rows as f64, focus.at_rows(model, &mut operators, rows)[binding].as_f64());
    let (label, limit) = measures[binding].clone();
    let line =
        Line { label, points: (0..=POINTS).map(|it| point(it * step)).collect(), stepped: false };
    let mut curve = Curve::new(
        Axis::linear(text!("Input rows ({})", focus.operator().kind.label()), Measure::Count),
        Axis::linear(text!("Memory on a node"), Measure::Bytes),
        vec![line],
    );
    curve.here = Some(point(here));
    curve.limits.extend(limit);
    if let Some(row) = failing {
        curve.thresholds.push(Limit::new(text!("Fails at row"), row as f64));
        curve.shaded.push((row as f64, (POINTS * step) as f64));
    }
    Plot::Curve(curve)
}

pub fn row(model: &Model<'_>, focus: &Focus<'_, '_>) -> Plot {
    let list = focus.item.get(&COLUMNS);
    let columns = columns::read(&list, Of::Row).unwrap_or_default();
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
    let form = focus.operator().kind.form();
    bars(vec![
        measured(text!("For the quotas"), Ruler::charged(model.jvm, form)),
        measured(text!("On the heap"), Ruler::occupied(model.jvm, form)),
    ])
}
