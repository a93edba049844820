//! Turns pasted files into a scenario: which engine and kind each is, what it sets, and what its
//! error messages mean.
//!
//! These files hold passwords and host names. Nothing here keeps their text, except a value that
//! an input accepted or that [`Field::harmless_text`](crate::formats::Field::harmless_text) passes.

mod detect;
mod diagnose;
mod jvm;
mod message;
mod outcome;
mod preview;
mod reading;
mod source;

pub use diagnose::{Diagnosis, Sighting};
pub use message::Message;
pub use outcome::{Answer, Choice, FileRead, Import, Observation, Origin, Unusable, ValueRead};
pub use preview::{Preview, PreviewedDiagnosis, PreviewedFile, PreviewedValue, Remark, RemarkKind};
pub use reading::{Reading, Taken};
pub use source::{File, LARGEST_FILE, Source, check_size};

use crate::sheet::{Cause, Scenario, Sheet, link};
use crate::text::Text;

/// What an engine can read. It is kept apart from the sheet, so that a page's first download holds
/// none of it.
pub struct Importer {
    pub sheet: &'static Sheet,
    pub readers: &'static [Reader],
    /// The error messages that it knows.
    pub messages: &'static [Message],
}

/// One kind of file that an engine can read.
pub struct Reader {
    /// What admins call it: `sys.options`, `yarn-site.xml`, `Query profile`.
    pub kind: &'static str,
    /// The command or query that produces it, ready to copy.
    pub command: &'static str,
    /// Readers run from the lowest to the highest, and later values win. Equals run in the order
    /// of the files.
    pub precedence: u8,
    /// Runs on every file of every engine. Every reader that recognises a file reads it.
    pub recognise: fn(&Source<'_>) -> Match,
    pub read: fn(&Source<'_>, &mut Reading<'_>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    No,
    /// Readable, but nothing in it names the engine: JVM flags, `top`, plain DDL.
    Possible,
    Sure,
}

impl Match {
    pub fn sure_if(condition: bool) -> Self {
        if condition { Self::Sure } else { Self::No }
    }

    pub fn possible_if(condition: bool) -> Self {
        if condition { Self::Possible } else { Self::No }
    }
}

/// Reads `files` on top of `base`, less the example's values. If they belong to another engine, or there is no base, they
/// are read on top of that engine's defaults. The error is a refusal of the whole.
pub fn read(
    importers: &[&'static Importer],
    files: &[File],
    base: Option<&Scenario>,
    answers: &[Answer],
) -> Result<Import, Text> {
    let sources = files.iter().map(Source::open).collect::<Result<Vec<_>, _>>()?;
    let surveys: Vec<_> = sources.iter().map(|source| detect::survey(importers, source)).collect();
    let chosen = detect::choose(importers, &surveys, base.map(|base| base.sheet));
    let importer = chosen.map(|position| importers[position]);

    let mut import = Import::default();
    for (source, survey) in sources.iter().zip(&surveys) {
        import.files.push(survey.summary(source, chosen));
    }
    if let Some((position, importer)) = chosen.zip(importer) {
        let start = base.filter(|base| base.sheet == importer.sheet).map(Scenario::without_example);
        let start = start.unwrap_or_else(|| Scenario::new(importer.sheet));
        let claims: Vec<_> = surveys.iter().map(|survey| &survey.claims[position]).collect();
        import = Reading::new(import, start, &sources, answers).run(&claims);
    }
    for (file, survey) in surveys.iter().enumerate() {
        import.diagnoses.extend(survey.general.iter().map(|sighting| sighting.diagnosis(file)));
    }
    diagnose::drop_overshadowed(&mut import.diagnoses);
    if let Some(scenario) = &mut import.scenario {
        import.diagnoses.iter_mut().for_each(|found| keep(found, scenario));
        scenario.anchor_incidents();
        link::check_length(&link::write(scenario, None))?;
    }
    Ok(import)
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
