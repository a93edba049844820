//! Apache Drill: threads, query and operator memory, queues, and the Drillbit's own size.

mod allotment;
mod cap;
mod charts;
mod examples;
mod export;
mod figures;
mod findings;
mod form;
mod inputs;
mod model;
mod option;
mod options;
mod questions;
mod readers;
mod recommend;
mod rules;

use crate::sheet::{Item, Report, Sheet, Toolkit};
use model::Model;

pub static SHEET: Sheet = Sheet {
    id: "drill",
    name: "Drill",
    full_name: "Apache Drill",
    summary: "Memory for each query and operator, threads, queues, and how many queries fit at \
              once.",
    versions: "Drill 1.22",
    form: form::FORM,
    figures: figures::ALL,
    examples: examples::ALL,
    evaluate,
};

pub static TOOLKIT: Toolkit = Toolkit {
    sheet: &SHEET,
    recommend: recommend::recommend,
    export: export::export,
    questions: questions::ALL,
    readers: readers::READERS,
    messages: readers::MESSAGES,
};

fn evaluate(top: Item<'_>, report: &mut Report) {
    let model = Model::new(top);
    figures::report(&model, report);
    findings::report(&model, report);
    charts::report(&model, report);
}
