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

use super::node::Node;
use crate::sheet::{Item, Report};

pub fn evaluate(top: Item<'_>, report: &mut Report) {
    let node = Node::read(top);
    queries::report(&node, report);
    quotas::report(&node, report);
    memory::report(&node, report);
    jvm::report(&node, report);
    charts::report(&node, report);
}
