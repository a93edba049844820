//! What each engine makes of a text: which of its readers recognise it, and which of its messages
//! and marks it holds.

use super::lookout::Lookout;
use super::{FileRead, Importer, Match, Reader, Sighting, Source, jvm};
use crate::formats::table::Gap;
use crate::sheet::Sheet;
use crate::text;
use crate::text::Text;

pub(super) const MESSAGES_KIND: &str = "Error messages";

/// What one engine makes of one text.
pub(super) struct Claim {
    sheet: &'static Sheet,
    pub readers: Vec<&'static Reader>,
    /// Those that no reader stands for: a pile's, or that of a file which only its name tells.
    further_kinds: Vec<&'static str>,
    /// Its own messages, and then those that any engine's log could hold.
    pub sightings: Vec<Sighting>,
    strength: Strength,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    None,
    Possible,
    /// A stack frame, an image or a variable is the engine's.
    Named,
    /// One engine's file can quote another's error.
    Message,
    Sure,
}

pub(super) struct Survey {
    /// In the order of the importers.
    claims: Vec<Claim>,
    /// Messages that name no engine.
    pub general: Vec<Sighting>,
}

pub(super) struct Surveyor<'a> {
    importers: &'a [&'static Importer],
    lookout: Lookout,
}

impl<'a> Surveyor<'a> {
    pub fn new(importers: &'a [&'static Importer]) -> Self {
        Self { importers, lookout: Lookout::new(importers) }
    }

    pub fn survey(&self, source: &Source<'_>) -> Survey {
        let deployment = source.deployment_alone();
        let shown = deployment.as_ref().unwrap_or(source);
        let mut claims: Vec<Claim> = self.importers.iter().map(|it| claim(it, shown)).collect();
        let is_configuration = claims.iter().any(|claim| claim.strength > Strength::None);
        let mut seen = self.lookout.search(source.text(), is_configuration);
        for seen in &mut seen {
            seen.general.retain_mut(|sighting| jvm::measure(sighting, source));
        }
        let general = seen.pop().unwrap_or_default().general;
        for (claim, seen) in claims.iter_mut().zip(seen) {
            let of_message = |sighting: &Sighting| match sighting.message.is_shared {
                true => Strength::Possible,
                false => Strength::Message,
            };
            let named = seen.is_named.then_some(Strength::Named);
            let evidence = seen.own.iter().map(of_message).chain(named);
            claim.strength = evidence.fold(claim.strength, Strength::max);
            let is_new = |it: &Sighting| {
                seen.own.iter().all(|own| own.incident.kind.id != it.incident.kind.id)
            };
            let general: Vec<_> = seen.general.into_iter().filter(is_new).collect();
            claim.sightings = [seen.own, general].concat();
        }
        Survey { claims, general }
    }
}

fn claim(importer: &'static Importer, source: &Source<'_>) -> Claim {
    let (mut readers, mut strength) = (Vec::new(), Strength::None);
    for reader in importer.readers.iter().filter(|_| source.pile().is_none()) {
        strength = strength.max(match (reader.recognise)(source) {
            Match::No => continue,
            Match::Possible => Strength::Possible,
            Match::Sure => Strength::Sure,
        });
        readers.push(reader);
    }
    let mut kinds = importer.readers.iter().map(|reader| reader.kind);
    let further_kinds = match source.pile() {
        Some((sheet, pile)) if sheet == importer.sheet => pile.kinds(),
        _ => Vec::from_iter(kinds.find(|kind| readers.is_empty() && source.is_untouched(kind))),
    };
    let strength = if further_kinds.is_empty() { strength } else { Strength::Sure };
    Claim { sheet: importer.sheet, further_kinds, readers, sightings: Vec::new(), strength }
}

impl Claim {
    pub fn is_named(&self) -> bool {
        self.strength >= Strength::Named
    }
}

impl Survey {
    pub fn strength(&self, engine: usize) -> Strength {
        self.claims[engine].strength
    }

    /// `None` if only another engine is named in the text.
    pub fn claim(&self, engine: usize) -> Option<&Claim> {
        let own = &self.claims[engine];
        (own.is_named() || self.owner().is_none()).then_some(own)
    }

    fn owner(&self) -> Option<&Claim> {
        let named = self.claims.iter().filter(|claim| claim.is_named());
        named.max_by_key(|claim| claim.strength)
    }

    fn kinds(&self, engines: &[usize]) -> Vec<&'static str> {
        let mut kinds = Vec::new();
        let mut has_messages = engines.is_empty() && !self.general.is_empty();
        for claim in engines.iter().filter_map(|&engine| self.claim(engine)) {
            kinds.extend(claim.readers.iter().map(|reader| reader.kind));
            kinds.extend(&claim.further_kinds);
            has_messages |= !claim.sightings.is_empty();
        }
        kinds.extend(has_messages.then_some(MESSAGES_KIND));
        kinds
    }

    /// The other engine that could read the text.
    fn other_reader(&self) -> Option<&'static Sheet> {
        let readable = (0..self.claims.len()).filter(|&engine| !self.kinds(&[engine]).is_empty());
        let strongest = readable.max_by_key(|&engine| self.strength(engine));
        strongest.map(|engine| self.claims[engine].sheet)
    }

    fn why_unread(&self, source: &Source<'_>) -> Option<Text> {
        if let Some(other) = self.other_reader() {
            return Some(match self.owner() {
                Some(_) => {
                    text!("This belongs to {}. Read one engine's files at a time.", other.name)
                }
                None => text!("Only the {} sheet reads text of this kind.", other.name),
            });
        }
        if source.text().trim().is_empty() {
            return None;
        }
        if source.text().contains('\0') {
            return Some(text!(
                "It is not text, or it is UTF-16 without a byte-order mark. Save it as UTF-8."
            ));
        }
        let malformed = || source.json().find_map(|it| it.parse::<serde::de::IgnoredAny>().err());
        let ragged = || {
            let (line, gap) = source
                .tables()
                .iter()
                .find_map(|table| table.gap)
                .filter(|&(_, gap)| gap != Gap::TooLong)?;
            Some(text!("No known columns were found. Line {}: {}", line.to_string(), gap.explain()))
        };
        source.damage().or_else(|| Some(malformed()?.explain("JSON"))).or_else(ragged)
    }
}

/// What these engines can read of each file, with the files that it holds.
pub(super) fn summaries(
    sources: &[Source<'_>],
    surveys: &[Survey],
    engines: &[usize],
) -> Vec<FileRead> {
    let surveyed: Vec<_> = sources.iter().zip(surveys).collect();
    let summary = |pieces: &[(&Source<'_>, &Survey)]| {
        let mut kinds = Vec::new();
        for kind in pieces.iter().flat_map(|(_, survey)| survey.kinds(engines)) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let problem = kinds.is_empty().then(|| {
            let why = pieces.iter().find_map(|(source, survey)| survey.why_unread(source));
            why.unwrap_or_else(|| match pieces {
                [(only, _)] if only.text().trim().is_empty() => text!("It is empty."),
                _ => text!("No known setting, table, plan or error message was found in it."),
            })
        });
        FileRead { name: pieces[0].0.name.into(), kinds, problem, is_other_product: false }
    };
    surveyed.chunk_by(|_, (next, _)| !next.is_main()).map(summary).collect()
}
