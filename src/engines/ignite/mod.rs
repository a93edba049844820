//! Apache Ignite 2.15 to 2.18: the memory quotas of the Calcite SQL engine, stored data, and a
//! node's budget.

mod advice;
mod errors;
mod examples;
mod import;
pub mod inputs;
mod model;
mod report;
pub mod rules;

use crate::advice::Adviser;
use crate::import::Importer;
use crate::sheet::{Brief, Full, Hardware, Sheet};

pub static SHEET: Sheet = Sheet {
    id: "ignite",
    name: "Ignite",
    full_name: "Apache Ignite",
    summary: "Heap, SQL memory quotas and data regions: whether queries finish and tables fit.",
    versions: "Ignite 2.15 to 2.18",
    form: inputs::FORM,
    hardware: Hardware {
        nodes: &inputs::NODES.spec,
        node_step: |_| 1,
        memory: &inputs::HOST_MEMORY.spec,
        cores: Some(&inputs::CORES.spec),
        disk: Some(&inputs::DISK.spec),
    },
    figures: report::FIGURES,
    incidents: errors::ALL,
    examples: examples::EXAMPLES,
    evaluate: |top, report| report::evaluate(top, &mut Full(report)),
};

pub static BRIEF: Sheet = SHEET.in_brief(|top, report| report::evaluate(top, &mut Brief(report)));

pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: advice::recommend,
    export: advice::snippets,
    questions: advice::QUESTIONS,
};

pub static IMPORTER: Importer =
    Importer::new(&SHEET, import::READERS, import::MESSAGES).named_by(&[
        "org.apache.ignite",
        "apacheignite/",
        "IGNITE_",
        "DIGNITE_",
        "ignite.sh",
        "IgniteException",
    ]);
