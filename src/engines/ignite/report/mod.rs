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
use super::model::Model;
use crate::sheet::{Item, Report};

pub fn evaluate(top: Item<'_>, report: &mut Report) {
    let model = Model::read(top);
    let mut nearest = Nearest::default();
    essentials::report(&model, report);
    queries::report(&model, report);
    quotas::report(&model, &mut nearest, report);
    heap::report(&model, &mut nearest, report);
    let about_queries = report.figures.len();
    regions::report(&model, &mut nearest, report);
    tables::report(&model, report);
    host::report(&model, &mut nearest, report);
    jvm::report(&model, report);
    if !model.has_queries {
        essentials::mark_placeholders(&mut report.figures[..about_queries]);
    }
    let focus = key_figures::report(&model, nearest.limit, report);
    charts::report(&model, nearest.limit, &focus, report);
}
