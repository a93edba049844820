//! Apache Kylin's builds and queries, as Spark applications on YARN.

mod advice;
mod errors;
mod examples;
mod import;
mod inputs;
mod model;
mod report;
mod rules;

pub use advice::ADVISER;
pub use rules::auto::Version;
pub use rules::spark::{DeployMode, SparkVersion};
pub use rules::yarn;

use crate::import::Importer;
use crate::sheet::{Brief, Full, Hardware, Sheet};

pub static SHEET: Sheet = Sheet {
    id: "kylin",
    name: "Kylin",
    full_name: "Apache Kylin",
    summary: "Build executors and Sparder against what YARN will grant.",
    versions: "Kylin 4.0 and 5.0, on Spark 3 and Hadoop 3.3",
    form: inputs::FORM,
    hardware: Hardware {
        nodes: &inputs::NODES.spec,
        node_step: |_| 1,
        memory: &inputs::HOST_MEMORY.spec,
        cores: Some(&inputs::CORES.spec),
        disk: None,
    },
    figures: report::figures::ALL,
    incidents: errors::ALL,
    examples: examples::EXAMPLES,
    evaluate: |top, report| report::evaluate(top, &mut Full(report)),
};

pub static BRIEF: Sheet = SHEET.in_brief(|top, report| report::evaluate(top, &mut Brief(report)));

pub static IMPORTER: Importer = Importer::new(&SHEET, import::READERS, import::MESSAGES)
    .named_by(&["org.apache.kylin", "apachekylin/", "KYLIN_", "Dkylin.", "Sparder"]);
