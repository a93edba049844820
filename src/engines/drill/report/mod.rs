//! Figures with their workings, findings with their cures, and charts.

pub mod allotment;
mod budget;
mod capacity;
mod charts;
mod escapes;
pub mod figures;
mod limits;
mod node;
mod operators;
mod planning;
mod process;
mod settings;
mod threads;

use super::model::Model;
use crate::sheet::{Item, Report};

const OUT_OF_MEMORY: &str =
    "RESOURCE ERROR: One or more nodes ran out of memory while executing the query.";

pub fn evaluate(top: Item<'_>, report: &mut Report) {
    let model = Model::read(top);
    figures(&model, report);
    findings(&model, report);
    charts::report(&model, report);
}

fn figures(model: &Model<'_>, report: &mut Report) {
    for class in model.classes() {
        budget::query_memory(model, class, report);
        operators::operator_memory(class, report);
        threads::on_node(model, class, report);
        budget::max_concurrent(model, class, report);
        threads::in_cluster(class, report);
        operators::details(class, report);
        operators::hash_tables(class, report);
        operators::broadcast(class, report);
    }
    budget::all_queries(model, report);
    budget::slots(model, report);
    node::process(model, report);
}

fn findings(model: &Model<'_>, report: &mut Report) {
    process::report(model, report);
    settings::report(model, report);
    capacity::report(model, report);
    for class in model.classes() {
        planning::report(model, class, report);
        limits::report(class, report);
        escapes::report(class, report);
    }
}
