//! SingleStore: workload management and resource pools. The rules come from the vendor's
//! documentation; none has been compared with a running engine.

mod advice;
mod charts;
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

use crate::sheet::{Sheet, Toolkit};

pub static SHEET: Sheet = Sheet {
    id: "singlestore",
    name: "SingleStore",
    full_name: "SingleStore",
    summary: "Queries at once under workload management, and resource pools' memory and CPU.",
    versions: "SingleStore 7.8 to 9.1",
    form: inputs::FORM,
    figures: figures::ALL,
    examples: examples::ALL,
    evaluate: report::evaluate,
};

pub static TOOLKIT: Toolkit = Toolkit {
    sheet: &SHEET,
    recommend: advice::recommend,
    export: export::snippets,
    questions: advice::QUESTIONS,
    readers: import::READERS,
    messages: import::MESSAGES,
};
