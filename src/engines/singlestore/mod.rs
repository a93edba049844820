//! SingleStore: queries, data and resource pools. The rules come from the vendor's
//! documentation; none has been compared with a running engine.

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
use crate::sheet::{Brief, Full, Hardware, Item, Sheet, outlook};

pub static SHEET: Sheet = Sheet {
    id: "singlestore",
    name: "SingleStore",
    full_name: "SingleStore",
    summary: "Queries at once, the leaves' memory and disk, failover, and resource pools.",
    versions: "SingleStore 7.8 to 9.1",
    form: inputs::FORM,
    hardware: Hardware {
        nodes: &inputs::cluster::LEAVES.spec,
        node_step: leaf_step,
        memory: &inputs::cluster::HOST_MEMORY.spec,
        cores: Some(&inputs::cluster::CORES.spec),
        disk: Some(&inputs::cluster::DISK.spec),
    },
    figures: report::figures::ALL,
    incidents: errors::ALL,
    examples: examples::ALL,
    evaluate: |top, report| report::evaluate(top, &mut Full(report)),
};

pub static BRIEF: Sheet = SHEET.in_brief(|top, report| report::evaluate(top, &mut Brief(report)));

pub static ADVISER: Adviser = Adviser {
    sheet: &SHEET,
    draft: advice::recommend::draft,
    export: advice::export::snippets,
    questions: advice::questions::ALL,
};

pub static IMPORTER: Importer = Importer::new(&SHEET, import::READERS, import::MESSAGES)
    .named_by(&["memsql", "singlestore", "Leaf Error", "Unable to connect to leaf"]);

/// Leaves come in pairs under redundancy, which a plan chooses when a leaf may be lost.
fn leaf_step(top: Item<'_>) -> u64 {
    let redundancy = &inputs::cluster::REDUNDANCY;
    let will_pair = !top.is_set(redundancy) && top.get(&outlook::NODES_DOWN) > 0;
    if will_pair { 2 } else { top.get(redundancy) }
}
