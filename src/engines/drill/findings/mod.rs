//! What breaks, what nearly does, and what has no effect, each with the ways to cure it.

mod capacity;
mod escapes;
mod limits;
mod planning;
mod process;
mod settings;

use super::model::Model;
use crate::sheet::Report;

const OUT_OF_MEMORY: &str =
    "RESOURCE ERROR: One or more nodes ran out of memory while executing the query.";

pub fn report(model: &Model<'_>, report: &mut Report) {
    process::report(model, report);
    settings::report(model, report);
    capacity::report(model, report);
    for class in model.classes() {
        planning::report(model, class, report);
        limits::report(class, report);
        escapes::report(class, report);
    }
}
