//! SingleStore: workload management and resource pools. The rules come from the vendor's
//! documentation; none has been compared with a running engine.

mod advice;
mod charts;
mod errors;
mod examples;
mod export;
mod figures;
mod import;
mod inputs;
mod memory;
mod model;
mod pools;
mod queues;
mod report;
mod traffic;

use crate::advice::Adviser;
use crate::import::Importer;
use crate::sheet::{Hardware, Sheet};

pub static SHEET: Sheet = Sheet {
    id: "singlestore",
    name: "SingleStore",
    full_name: "SingleStore",
    summary: "Queries at once under workload management, and resource pools' memory and CPU.",
    versions: "SingleStore 7.8 to 9.1",
    form: inputs::FORM,
    hardware: Hardware {
        nodes: &inputs::cluster::LEAVES.spec,
        node_step: |_| 1,
        memory: &inputs::cluster::HOST_MEMORY.spec,
        cores: Some(&inputs::cluster::CORES.spec),
        disk: None,
    },
    figures: figures::ALL,
    incidents: errors::ALL,
    examples: examples::ALL,
    evaluate: report::evaluate,
};

pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: advice::recommend,
    export: export::snippets,
    questions: advice::QUESTIONS,
};

pub static IMPORTER: Importer =
    Importer { sheet: &SHEET, readers: import::READERS, messages: import::MESSAGES };
