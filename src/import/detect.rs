//! Which engine a set of files belongs to, and which of its readers each one needs.

use super::Importer;
use super::diagnose::{self, Sighting};
use super::{FileRead, Match, Reader, Source, jvm};
use crate::sheet::Sheet;
use crate::text;
use crate::text::Text;

const MESSAGES_KIND: &str = "Error messages";

/// What one engine makes of one file.
pub(super) struct Claim {
    sheet: &'static Sheet,
    pub readers: Vec<&'static Reader>,
    /// The kind of a file that sets nothing, and that only its name tells.
    untouched: Option<&'static str>,
    pub sightings: Vec<Sighting>,
    strength: Strength,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    None,
    Possible,
    /// One engine's file can quote another's error.
    Message,
    Sure,
}

pub(super) struct Survey {
    /// In the order of the importers.
    pub claims: Vec<Claim>,
    /// Messages that name no engine.
    pub general: Vec<Sighting>,
}

pub(super) fn survey(importers: &[&'static Importer], source: &Source<'_>) -> Survey {
    let mut claims: Vec<Claim> = importers.iter().map(|importer| claim(importer, source)).collect();
    let is_configuration = claims.iter().any(|claim| claim.strength > Strength::None);
    let lists: Vec<_> = importers.iter().map(|t| t.messages).chain([jvm::MESSAGES]).collect();
    let mut sightings = diagnose::sightings(source.text(), &lists, is_configuration);
    let general = sightings.pop().unwrap_or_default();
    for (claim, sightings) in claims.iter_mut().zip(sightings) {
        if !sightings.is_empty() {
            claim.strength = claim.strength.max(Strength::Message);
        }
        claim.sightings = sightings;
    }
    Survey { claims, general }
}

fn claim(importer: &'static Importer, source: &Source<'_>) -> Claim {
    let (mut readers, mut strength) = (Vec::new(), Strength::None);
    for reader in importer.readers {
        strength = strength.max(match (reader.recognise)(source) {
            Match::No => continue,
            Match::Possible => Strength::Possible,
            Match::Sure => Strength::Sure,
        });
        readers.push(reader);
    }
    let mut kinds = importer.readers.iter().map(|reader| reader.kind);
    let untouched = kinds.find(|kind| readers.is_empty() && source.is_untouched(kind));
    let strength = if untouched.is_some() { Strength::Sure } else { strength };
    Claim { sheet: importer.sheet, untouched, readers, sightings: Vec::new(), strength }
}

/// The position of the engine with the best claim. The open sheet gives way only to a better one.
pub(super) fn choose(
    importers: &[&'static Importer],
    surveys: &[Survey],
    open: Option<&'static Sheet>,
) -> Option<usize> {
    let rank = |position: usize| {
        let strengths = surveys.iter().map(|survey| survey.claims[position].strength);
        let best = strengths.clone().max().unwrap_or(Strength::None);
        let is_open = Some(importers[position].sheet) == open;
        let files = strengths.filter(|&strength| strength > Strength::None).count();
        (is_open && best >= Strength::Message, best, is_open, files)
    };
    let position = (0..importers.len()).rev().max_by_key(|&position| rank(position))?;
    let (_, best, is_open, _) = rank(position);
    (best > Strength::None || is_open).then_some(position)
}

impl Survey {
    pub fn summary(&self, source: &Source<'_>, chosen: Option<usize>) -> FileRead {
        let claim = chosen.map(|position| &self.claims[position]);
        let readers = claim.iter().flat_map(|claim| &claim.readers);
        let mut kinds: Vec<_> = readers.map(|reader| reader.kind).collect();
        kinds.extend(claim.and_then(|claim| claim.untouched));
        if !self.general.is_empty() || claim.is_some_and(|claim| !claim.sightings.is_empty()) {
            kinds.push(MESSAGES_KIND);
        }
        let problem = kinds.is_empty().then(|| self.why_unread(source));
        FileRead { name: source.name.into(), kinds, problem }
    }

    fn why_unread(&self, source: &Source<'_>) -> Text {
        let other = self.claims.iter().max_by_key(|claim| claim.strength);
        let gap = source.tables().iter().find_map(|table| table.gap);
        if let Some(other) = other.filter(|claim| claim.strength > Strength::None) {
            text!("This belongs to {}. Read one engine's files at a time.", other.sheet.name)
        } else if source.text().trim().is_empty() {
            text!("It is empty.")
        } else if source.text().contains('\0') {
            text!("It is not text, or it is UTF-16 without a byte-order mark. Save it as UTF-8.")
        } else if let Some(damage) = source.damage() {
            damage
        } else if let Some(Err(damage)) =
            source.json().map(|json| json.parse::<serde::de::IgnoredAny>()).find(Result::is_err)
        {
            damage.explain("JSON")
        } else if let Some((line, gap)) = gap {
            text!("No known columns were found. Line {}: {}", line.to_string(), gap.explain())
        } else {
            text!("No known setting, table, plan or error message was found in it.")
        }
    }
}
