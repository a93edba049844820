//! From a scenario to figures, findings and charts.

mod charts;
mod figures;
mod jvm;
mod memory;
mod operator_findings;
mod operators;
mod queries;
mod quotas;

pub use figures::ALL as FIGURES;

use super::model::Model;
use crate::sheet::{Item, Report};

pub fn evaluate(top: Item<'_>, report: &mut Report) {
    let node = Model::read(top);
    queries::report(&node, report);
    quotas::report(&node, report);
    memory::report(&node, report);
    jvm::report(&node, report);
    charts::report(&node, report);
}
