//! From a run of the rules to figures, findings and charts.

mod build_figures;
mod charts;
mod cluster_figures;
mod context;
pub mod figures;
mod form_state;
mod host;
mod idle_settings;
mod key_figures;
mod known;
mod margin;
mod notes;
mod oversized;
mod refusals;
mod shortfalls;
mod tasks;

use super::model::Model;
use super::rules::run::Run;
use super::rules::yarn::Neighbours;
use crate::sheet::{Item, Reporter};
use context::Context;

pub fn evaluate<R: Reporter>(top: Item<'_>, report: &mut R) {
    let model = Model::read(top);
    let run = Run::new(&model.setup, Neighbours::Busy);
    let context = Context::new(top, &model, &run);

    known::report(&context, report);
    cluster_figures::headline(&context, report);
    build_figures::report(&context, report);
    cluster_figures::report(&context, report);
    refusals::report(&context, report);
    shortfalls::report(&context, report);
    host::report(&context, report);
    tasks::report(&context, report);
    notes::report(&context, report);
    // These are all notes, which the first screen does not show.
    if R::IS_FULL {
        idle_settings::report(&context, report);
    }
    margin::report(&context, report);
    key_figures::choose(&context, report);
    form_state::report(&context, report);
    charts::report(&context, report);
}
