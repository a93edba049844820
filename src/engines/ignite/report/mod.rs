//! From a scenario to figures, findings and charts.

mod charts;
mod essentials;
mod figures;
mod heap;
mod host;
mod jvm;
mod key_figures;
mod nearest;
mod operator_findings;
mod operators;
mod queries;
mod quotas;
mod regions;
mod tables;

pub use figures::ALL as FIGURES;

use self::nearest::Nearest;
use super::inputs::TABLE;
use super::model::Model;
use crate::sheet::{Item, Reporter};

/// In brief it leaves out tables, whose layout takes as much code as all the queries do.
pub fn evaluate<R: Reporter>(top: Item<'_>, report: &mut R) {
    let model = if R::IS_FULL { Model::read(top) } else { Model::without_tables(top) };
    report.is_partial = !R::IS_FULL && top.items(&TABLE).next().is_some();
    let mut nearest = Nearest::default();
    essentials::report(&model, report);
    queries::report(&model, report);
    quotas::report(&model, &mut nearest, report);
    heap::report(&model, &mut nearest, report);
    let about_queries = report.figures.len();
    regions::report(&model, &mut nearest, report);
    if R::IS_FULL {
        tables::report(&model, report);
    }
    tables::unchecked(&model, report);
    host::report(&model, &mut nearest, report);
    jvm::report(&model, report);
    if !model.has_queries {
        essentials::mark_placeholders(&mut report.figures[..about_queries]);
    }
    let focus = key_figures::report(&model, nearest.limit, report);
    charts::report(&model, nearest.limit, &focus, report);
}
