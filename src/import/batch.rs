//! Reads a set of texts together: finds their engine, runs its readers and keeps their errors.

use super::detect::{self, Survey, Surveyor};
use super::{Answer, Diagnosis, Import, Importer, Observation, Reading, Source, diagnose, engine};
use crate::sheet::{Cause, Scenario, Sheet, link};
use crate::text;
use crate::text::Text;

pub(super) fn read(
    importers: &[&'static Importer],
    sources: &[Source<'_>],
    open: Option<&'static Sheet>,
    bases: &[Scenario],
    answers: &[Answer],
) -> Result<Import, Text> {
    let surveyor = Surveyor::new(importers);
    let surveys: Vec<_> = sources.iter().map(|source| surveyor.survey(source)).collect();
    let decision = engine::decide(importers, &surveys, open, answers);

    let read_as = |position: usize| {
        let sheet = importers[position].sheet;
        let start = bases.iter().find(|base| base.sheet == sheet).map(Scenario::without_example);
        let start = start.unwrap_or_else(|| Scenario::new(sheet));
        let files = detect::summaries(sources, &surveys, &[position]);
        let claims: Vec<_> = surveys.iter().map(|survey| survey.claim(position)).collect();
        Reading::new(Import { files, ..Import::default() }, start, sources, answers).run(&claims)
    };
    let mut import = match (decision.chosen, &decision.candidates[..]) {
        (Some(position), _) => read_as(position),
        (None, &[only]) => with_guess(undecided(sources, &surveys, &[only]), read_as(only)),
        (None, candidates) => undecided(sources, &surveys, candidates),
    };
    import.choices.splice(..0, decision.question);
    diagnose::drop_overshadowed(&mut import.diagnoses);
    diagnose::merge_repeats(&mut import.diagnoses);
    if let Some(scenario) = &mut import.scenario {
        import.diagnoses.iter_mut().for_each(|found| keep(found, scenario));
        scenario.anchor_incidents();
        link::check_length(&link::write(scenario, None))?;
    }
    Ok(import)
}

/// Only the messages that name no engine are explained.
fn undecided(sources: &[Source<'_>], surveys: &[Survey], candidates: &[usize]) -> Import {
    let mut import =
        Import { files: detect::summaries(sources, surveys, candidates), ..Import::default() };
    for (source, survey) in sources.iter().zip(surveys) {
        import.diagnoses.extend(survey.general.iter().map(|seen| seen.diagnosis(source)));
    }
    import
}

/// Says what the files would give if they were the engine's, and sets nothing.
fn with_guess(undecided: Import, read: Import) -> Import {
    let Some(scenario) = &read.scenario else { return read };
    let name = scenario.sheet.name;
    let values = read.values.iter().map(|found| {
        let (key, value) = (found.cell.key(), found.cell.input.show(found.value.as_ref()));
        Observation { origin: found.origin, text: text!("For {}, `{}` is {}.", name, key, value) }
    });
    let is_own = |found: &&Diagnosis| undecided.diagnoses.iter().all(|it| it.id() != found.id());
    let errors = read.diagnoses.iter().filter(is_own).map(|found| Observation {
        origin: found.origin,
        text: text!("For {}, this means: {}", name, Text::fixed(found.incident.kind.meaning)),
    });
    let observations = errors.chain(values).collect();
    Import { files: read.files, observations, ..undecided }
}

/// A message that names no engine takes the meaning that this sheet gives it.
fn keep(found: &mut Diagnosis, scenario: &mut Scenario) {
    if let Some(kind) = scenario.sheet.incident_kind(found.id()) {
        found.incident.kind = kind;
        if kind.cause != Cause::Harmless {
            scenario.record(found.incident.clone());
        }
    }
}
