//! Apache Ignite 2.15 to 2.18: the memory quotas of the Calcite SQL engine, and a node's budget.

mod advice;
mod examples;
mod export;
mod import;
pub mod inputs;
mod node;
mod report;
pub mod rules;

use crate::sheet::{Sheet, Toolkit};

pub static SHEET: Sheet = Sheet {
    id: "ignite",
    name: "Ignite",
    full_name: "Apache Ignite",
    summary: "SQL memory quotas: what a row costs, where a query is cancelled and how many run at \
              once.",
    versions: "Ignite 2.15 to 2.18",
    form: inputs::FORM,
    figures: report::FIGURES,
    examples: examples::EXAMPLES,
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
