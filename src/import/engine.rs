//! Which engine a set of files belongs to: by their evidence, by the open sheet, or by asking.

use super::detect::{Strength, Survey};
use super::{Answer, Choice, Importer};
use crate::sheet::Sheet;

/// The id of the question that is asked when nothing names the engine.
pub const ENGINE_CHOICE: &str = "engine";

/// Engines are positions among the importers.
#[derive(Default)]
pub(super) struct Decision {
    pub chosen: Option<usize>,
    /// Those that could read the files, when nothing names one.
    pub candidates: Vec<usize>,
    pub question: Option<Choice>,
}

pub(super) fn decide(
    importers: &[&'static Importer],
    surveys: &[Survey],
    open: Option<&'static Sheet>,
    answers: &[Answer],
) -> Decision {
    let engines = 0..importers.len();
    let best = |engine: usize| surveys.iter().map(|survey| survey.strength(engine)).max();
    let best = |engine: usize| best(engine).unwrap_or(Strength::None);
    let is_open = |engine: usize| Some(importers[engine].sheet) == open;
    // The open sheet gives way only to better evidence, and never if the files surely are its own.
    let rank = |&engine: &usize| {
        let files = surveys.iter().filter(|survey| survey.strength(engine) >= Strength::Named);
        let is_kept = is_open(engine) && best(engine) >= Strength::Message;
        (is_kept, best(engine), is_open(engine), files.count())
    };
    let named = engines.clone().rev().filter(|&it| best(it) >= Strength::Named).max_by_key(rank);
    if let Some(engine) = named.or_else(|| engines.clone().find(|&engine| is_open(engine))) {
        return Decision { chosen: Some(engine), ..Decision::default() };
    }
    let knows_a_message = |engine: usize| {
        let mut general = surveys.iter().flat_map(|survey| &survey.general);
        general.any(|seen| importers[engine].sheet.incident_kind(seen.incident.kind.id).is_some())
    };
    let could_read = |&engine: &usize| best(engine) > Strength::None || knows_a_message(engine);
    ask(importers, engines.filter(could_read).collect(), answers)
}

fn ask(importers: &[&'static Importer], candidates: Vec<usize>, answers: &[Answer]) -> Decision {
    if candidates.is_empty() {
        return Decision::default();
    }
    let mut question = Choice {
        id: ENGINE_CHOICE.into(),
        question: "Nothing here names the engine. Which is it from?".into(),
        options: candidates.iter().map(|&engine| importers[engine].sheet.name.into()).collect(),
        takes_many: false,
        chosen: Vec::new(),
    };
    let answer = answers.iter().rfind(|answer| answer.id == ENGINE_CHOICE);
    question.chosen = answer.and_then(|answer| question.positions(answer)).unwrap_or_default();
    let chosen = question.chosen.first().map(|&option| candidates[option]);
    Decision { chosen, candidates, question: Some(question) }
}
