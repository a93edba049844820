//! Turns pasted files into a scenario: which engine and kind each is, what it sets, and what its
//! error messages mean.
//!
//! These files hold passwords and host names. Nothing here keeps their text, except a value that
//! an input accepted or that [`Field::harmless_text`](crate::formats::Field::harmless_text) passes.

mod batch;
mod containers;
mod detect;
mod diagnose;
mod engine;
mod importer;
mod intake;
mod jvm;
mod lookout;
mod message;
mod outcome;
mod picture;
mod piece;
mod pile;
mod preview;
mod reading;
mod source;
pub mod workload;

pub use diagnose::{Diagnosis, Sighting};
pub use engine::ENGINE_CHOICE;
pub use importer::{Importer, Match, Reader};
pub use intake::{File, Intake, LARGEST_FILE, MOST_FILES, check_count, check_size};
pub use message::Message;
pub use outcome::{Answer, Choice, FileRead, Import, Observation, Origin, Unusable, ValueRead};
pub use picture::{Band, Moment, Picture};
pub use pile::{Gatherer, Pile, Queries};
pub use preview::{Preview, PreviewedDiagnosis, PreviewedFile, PreviewedValue, Remark, RemarkKind};
pub use reading::{Reading, Taken};
pub use source::Source;

use crate::sheet::Scenario;
use crate::text::Text;

/// As [`Intake::read`], for files that are all at hand.
pub fn read(
    importers: &[&'static Importer],
    files: &[File],
    base: Option<&Scenario>,
    answers: &[Answer],
) -> Result<Import, Text> {
    let mut intake = Intake::new(importers);
    files.iter().try_for_each(|file| intake.add(file.clone()))?;
    intake.read(base, answers)
}
