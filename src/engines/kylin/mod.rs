//! Apache Kylin's builds and queries, as Spark applications on YARN.

mod admission;
mod advice;
mod auto;
mod examples;
mod host;
mod import;
mod inputs;
mod names;
mod report;
mod retry;
mod run;
mod setup;
mod spark;
pub mod yarn;

pub use advice::TOOLKIT;
pub use auto::Version;
pub use spark::{DeployMode, SparkVersion};

use crate::sheet::Sheet;

pub static SHEET: Sheet = Sheet {
    id: "kylin",
    name: "Kylin",
    full_name: "Apache Kylin",
    summary: "Build executors and Sparder against what YARN will grant.",
    versions: "Kylin 4.0 and 5.0, on Spark 3 and Hadoop 3.3",
    form: inputs::FORM,
    figures: report::specs::ALL,
    examples: examples::EXAMPLES,
    evaluate: report::evaluate,
};
