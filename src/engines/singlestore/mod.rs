//! SingleStore: workload management and resource pools. The rules come from the vendor's
//! documentation; none has been compared with a running engine.

mod advice;
mod errors;
mod examples;
mod import;
mod inputs;
mod model;
mod report;
mod rules;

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
    figures: report::figures::ALL,
    incidents: errors::ALL,
    examples: examples::ALL,
    evaluate: report::evaluate,
};

pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: advice::recommend::draft,
    export: advice::export::snippets,
    questions: advice::questions::ALL,
};

pub static IMPORTER: Importer = Importer::new(&SHEET, import::READERS, import::MESSAGES)
    .named_by(&["memsql", "singlestore", "Leaf Error"]);
