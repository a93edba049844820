//! Apache Drill: threads, query and operator memory, queues, and the Drillbit's own size.

mod advice;
mod errors;
mod examples;
mod fixes;
mod import;
mod inputs;
mod model;
mod report;
mod rules;

use crate::advice::Adviser;
use crate::import::Importer;
use crate::sheet::{Brief, Full, Hardware, Sheet};

pub static SHEET: Sheet = Sheet {
    id: "drill",
    name: "Drill",
    full_name: "Apache Drill",
    summary: "Memory for each query and operator, threads, queues, and how many queries fit at \
              once.",
    versions: "Drill 1.22",
    form: inputs::form::FORM,
    hardware: Hardware {
        nodes: &inputs::node::NODES.spec,
        node_step: |_| 1,
        memory: &inputs::node::HOST_MEMORY.spec,
        cores: Some(&inputs::node::CORES.spec),
        disk: Some(&inputs::node::SPILL_DISK.spec),
    },
    figures: report::figures::ALL,
    incidents: errors::ALL,
    examples: examples::ALL,
    evaluate: |top, report| report::evaluate(top, &mut Full(report)),
};

pub static BRIEF: Sheet = SHEET.in_brief(|top, report| report::evaluate(top, &mut Brief(report)));

pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: advice::recommend::recommend,
    export: advice::export::export,
    questions: advice::questions::ALL,
};

pub static IMPORTER: Importer = Importer::new(&SHEET, import::READERS, import::MESSAGES)
    .named_by(&["org.apache.drill", "o.a.drill", "o.a.d.e", "apache/drill", "DRILL_", "Drillbit"])
    .gathering(&import::GATHERER);
