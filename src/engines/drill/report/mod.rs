//! Figures with their workings, findings with their fixes, and charts.

mod budget;
mod capacity;
mod charts;
mod escapes;
pub mod figures;
mod known;
mod limits;
mod node;
mod operators;
mod planning;
mod process;
mod settings;
mod spill;
mod threads;
mod waiting;

use super::model::{ClassView, Model};
use crate::sheet::{Item, Report, Reporter, Severity};

pub fn evaluate(top: Item<'_>, report: &mut impl Reporter) {
    let model = Model::read(top);
    figures(&model, report);
    findings(&model, report);
    known::report(&model, report);
    if let Some(class) = binding_class(&model, report) {
        mark_key_figures(class, report);
        charts::report(&model, class, report);
    }
}

fn figures(model: &Model<'_>, report: &mut impl Reporter) {
    capacity::node_figures(model, report);
    for class in model.classes() {
        capacity::class_figures(model, class, report);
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

fn findings(model: &Model<'_>, report: &mut impl Reporter) {
    process::report(model, report);
    settings::report(model, report);
    capacity::report(model, report);
    waiting::report(model, report);
    spill::report(model, report);
    for class in model.classes() {
        planning::report(model, class, report);
        limits::report(class, report);
        escapes::report(class, report);
    }
}

/// The class that the verdict is about, or else the one that uses the most.
fn binding_class<'m>(model: &'m Model<'_>, report: &Report) -> Option<ClassView<'m>> {
    let worst = report.findings.first().filter(|worst| worst.severity > Severity::Note);
    let named = model.classes().find(|class| Some(class.item.scope) == worst.map(|it| it.scope));
    named.or_else(|| model.classes().nth(model.workload.usage.hungriest()))
}

fn mark_key_figures(class: ClassView<'_>, report: &mut Report) {
    let of_class = [&figures::MAX_RUNNING, &figures::QUERY_MEMORY, &figures::OPERATOR_MEMORY];
    for figure in &mut report.figures {
        figure.is_key = figure.spec == &figures::MEMORY_USE
            || figure.scope == class.item.scope && of_class.contains(&figure.spec);
    }
}
