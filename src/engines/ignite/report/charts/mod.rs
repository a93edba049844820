//! The charts, with the one on the nearest limit first.

mod node;
mod queries;

use super::key_figures::Focus;
use super::nearest::Limit;
use crate::chart::{self, Bar, Bars, Measure, Part, Plot, Tone};
use crate::engines::ignite::model::Model;
use crate::quantity::Bytes;
use crate::sheet::Reporter;
use crate::text::Text;

pub fn report<R: Reporter>(model: &Model<'_>, limit: Limit, focus: &Focus<'_, '_>, report: &mut R) {
    if model.has_queries || !model.has_data() {
        report.chart("levels", "Queries against their quotas", || queries::levels(model, focus));
        report.chart("rows", "Memory as the rows grow", || {
            queries::memory_against_rows(model, focus)
        });
        report.chart("row", "The bytes of one row", || queries::row(model, focus));
    }
    if model.has_data() {
        report.chart("regions", "Data against its regions", || node::regions(model));
    }
    if R::IS_FULL && !model.tables.is_empty() {
        report.chart("tables", "Where each table's bytes go", || node::tables(model));
    }
    report.chart("node", "Memory of a node", || node::memory(model));

    let leading = match limit {
        Limit::Quota(_) => "levels",
        Limit::Heap | Limit::Host => "node",
        Limit::Region(_) | Limit::Disk => "regions",
    };
    if let Some(position) = report.charts.iter().position(|chart| chart.id == leading) {
        report.charts[..=position].rotate_right(1);
    }
}

fn part(label: Text, size: Bytes, tone: Tone) -> Part {
    Part::new(label, size.as_f64(), tone)
}

fn bar(label: Text, mut parts: Vec<Part>, limit: Option<chart::Limit>) -> Bar {
    parts.retain(|part| part.total() > 0.0);
    Bar { label, parts, limit }
}

fn bars(bars: Vec<Bar>) -> Plot {
    Plot::Bars(Bars { measure: Measure::Bytes, bars })
}
