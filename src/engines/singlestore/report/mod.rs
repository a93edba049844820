//! From the rules' results to figures and findings, a file a topic.

mod charts;
mod classes;
mod cpu;
mod disk;
pub mod figures;
mod hosts;
pub mod known;
mod memory;
mod partitions;
mod pool_settings;
mod pools;
mod queues;
mod shares;
mod summary;
mod threads;
mod waiting;
mod words;

pub use queues::MOST_ADVISED_CONNECTIONS;

use super::model::Model;
use crate::sheet::{Item, Reporter};
use summary::Summary;

/// The first error is the verdict, so the topics come in the order in which they stop the work.
pub fn evaluate(top: Item<'_>, report: &mut impl Reporter) {
    let model = Model::read(top);
    let mut summary = Summary::default();
    known::report(&model, report);
    classes::report(&model, report);
    shares::report(&model, report);
    partitions::report(&model, report);
    memory::report(&model, report, &mut summary);
    disk::report(&model, report, &mut summary);
    queues::report(&model, report, &mut summary);
    threads::report(&model, report, &mut summary);
    pool_settings::report(&model, report);
    cpu::report(&model, report, &mut summary);
    pools::report(&model, report, &mut summary);
    waiting::report(&model, report);
    hosts::report(&model, report);
    let subject = summary.conclude(&model, report);
    charts::draw(&model, subject, report);
}
