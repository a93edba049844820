//! From the rules' results to figures and findings, a file a topic.

mod charts;
mod classes;
mod cpu;
pub mod figures;
mod memory;
mod pool_settings;
mod pools;
mod queues;
mod shares;
mod waiting;

pub use queues::MOST_ADVISED_CONNECTIONS;

use super::model::Model;
use crate::quantity::Quantity;
use crate::sheet::{Basis, Item, Report, Severity};
use crate::text;
use crate::text::Text;

pub fn evaluate(top: Item<'_>, report: &mut Report) {
    let model = Model::read(top);
    classes::report(&model, report);
    shares::report(&model, report);
    queues::report(&model, report);
    memory::report(&model, report);
    pool_settings::report(&model, report);
    cpu::report(&model, report);
    pools::report(&model, report);
    waiting::report(&model, report);
    charts::draw(&model, report);
}

fn percent(whole: u64) -> Quantity {
    Quantity::Fraction(whole as f64 / 100.0)
}

fn documented_if(is_documented: bool) -> Basis {
    if is_documented { Basis::Documented } else { Basis::Estimate }
}

/// Only a documented rule may say that a workload does not fit.
fn error_if(is_documented: bool) -> Severity {
    if is_documented { Severity::Error } else { Severity::Warning }
}

fn about_queueing() -> Text {
    text!(
        "Queueing can be healthy: it keeps leaves from running out. `REASON_FOR_QUEUEING` in \
         `information_schema.MV_PROCESSLIST` says what holds each query."
    )
}

fn out_of_memory_error() -> Text {
    text!("ERROR 1712: Not enough memory available to complete the current request.")
}
