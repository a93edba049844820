//! Apache Drill: threads, query and operator memory, queues, and the Drillbit's own size.

mod allotment;
mod cap;
mod charts;
mod errors;
mod examples;
mod export;
mod figures;
mod findings;
mod form;
mod import;
mod inputs;
mod model;
mod option;
mod options;
mod questions;
mod recommend;
mod rules;

use crate::advice::Adviser;
use crate::import::Importer;
use crate::sheet::{Hardware, Item, Report, Sheet};
use model::Model;

pub static SHEET: Sheet = Sheet {
    id: "drill",
    name: "Drill",
    full_name: "Apache Drill",
    summary: "Memory for each query and operator, threads, queues, and how many queries fit at \
              once.",
    versions: "Drill 1.22",
    form: form::FORM,
    hardware: Hardware {
        nodes: &inputs::NODES.spec,
        node_step: |_| 1,
        memory: &inputs::HOST_MEMORY.spec,
        cores: Some(&inputs::CORES.spec),
        disk: None,
    },
    figures: figures::ALL,
    incidents: errors::ALL,
    examples: examples::ALL,
    evaluate,
};

pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: recommend::recommend,
    export: export::export,
    questions: questions::ALL,
};

pub static IMPORTER: Importer =
    Importer { sheet: &SHEET, readers: import::READERS, messages: import::MESSAGES };

fn evaluate(top: Item<'_>, report: &mut Report) {
    let model = Model::new(top);
    figures::report(&model, report);
    findings::report(&model, report);
    charts::report(&model, report);
}
