//! Finds error messages, and the marks that name an engine, in a text.

use std::collections::BTreeMap;

use super::{Importer, Message, Origin, Source, jvm};
use crate::formats::LineCounter;
use crate::formats::pattern::{Found, Patterns};
use crate::quantity::{Bytes, Decimal, Quantity, Unit};
use crate::sheet::{Carried, Incident};

/// How far back a comment's mark is looked for.
const LONGEST_COMMENT: usize = 200;
/// How far a line's subject may stand from its message.
const SUBJECT_REACH: usize = 400;
/// Any more are taken for one.
const MOST_SUBJECTS: usize = 50_000;

/// A message in one file. Of several, the last with the most numbers stands for all.
#[derive(Clone)]
pub struct Sighting {
    pub(super) message: &'static Message,
    pub line: usize,
    /// In [`Source::text`].
    pub offset: usize,
    times: u64,
    is_general: bool,
    pub incident: Incident,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub incident: Incident,
    pub origin: Origin,
    /// How often the files have the message.
    pub times: u64,
    /// Whether any engine's log could hold it.
    pub(super) is_general: bool,
    instead_of: &'static [&'static str],
}

impl Sighting {
    pub(super) fn diagnosis(&self, source: &Source<'_>) -> Diagnosis {
        let message = self.message;
        Diagnosis {
            incident: self.incident.clone(),
            origin: source.origin(self.line),
            times: self.times,
            is_general: self.is_general,
            instead_of: if message.subject.is_none() { message.instead_of } else { &[] },
        }
    }

    fn absorb(&mut self, other: Self) {
        let times = self.times + if self.line == other.line { 0 } else { other.times };
        let rank = |sighting: &Self| (sighting.incident.numbers.len(), sighting.offset);
        if rank(&other) >= rank(self) {
            *self = other;
        }
        self.times = times;
    }
}

impl Diagnosis {
    pub fn id(&self) -> &'static str {
        self.incident.kind.id
    }
}

/// What a text holds of one engine.
#[derive(Clone, Default)]
pub(super) struct Seen {
    pub sightings: Vec<Sighting>,
    pub is_named: bool,
}

/// What a pattern's match means. An engine is a position among the importers.
#[derive(Clone, Copy)]
enum Meaning {
    Message { engine: usize, message: &'static Message },
    Mark { engine: usize },
    Exception(&'static str),
}

pub(super) struct Lookout {
    engines: usize,
    patterns: Patterns<'static>,
    meanings: Vec<Meaning>,
}

/// The sightings so far, by engine, subject and kind.
type Tally<'a> = BTreeMap<(usize, Option<&'a str>, &'static str), Sighting>;

impl Lookout {
    pub fn new(importers: &[&'static Importer]) -> Self {
        let mut wanted = Vec::new();
        let lists = importers.iter().map(|importer| importer.messages).chain([jvm::MESSAGES]);
        for (engine, messages) in lists.enumerate() {
            for message in messages {
                let meaning = Meaning::Message { engine, message };
                wanted.extend(message.patterns.iter().map(|&pattern| (pattern, meaning)));
            }
        }
        for (engine, importer) in importers.iter().enumerate() {
            wanted.extend(importer.marks.iter().map(|&mark| (mark, Meaning::Mark { engine })));
            let exceptions = importer.messages.iter().flat_map(|message| message.unless);
            wanted.extend(exceptions.map(|&pattern| (pattern, Meaning::Exception(pattern))));
        }
        let (patterns, meanings): (Vec<_>, _) = wanted.into_iter().unzip();
        Self { engines: importers.len(), patterns: Patterns::new(&patterns), meanings }
    }

    /// What the text holds of each engine, and the messages that name none. In a configuration
    /// file, messages in comments are passed over.
    pub fn search(&self, text: &str, is_configuration: bool) -> (Vec<Seen>, Vec<Sighting>) {
        let mut seen = vec![Seen::default(); self.engines + 1];
        let (mut tally, mut exceptions) = (Tally::new(), Vec::new());
        let mut lines = LineCounter::new(text);
        self.patterns.search(text, &mut |found| match self.meanings[found.pattern] {
            Meaning::Mark { engine } => seen[engine].is_named = true,
            Meaning::Exception(pattern) if exceptions.contains(&pattern) => {}
            Meaning::Exception(pattern) => exceptions.push(pattern),
            _ if is_configuration && ends_in_comment(&text.as_bytes()[..found.offset]) => {}
            Meaning::Message { engine, message } => {
                let pick = message.subject.filter(|_| tally.len() < MOST_SUBJECTS);
                let subject = pick.and_then(|pick| pick(line_at(text, found.offset)));
                let (line, is_general) = (lines.at(found.offset), engine == self.engines);
                let incident = incident(message, &found);
                let new = Sighting {
                    message,
                    line,
                    offset: found.offset,
                    times: 1,
                    is_general,
                    incident,
                };
                let entry = tally.entry((engine, subject, message.kind.id));
                entry.and_modify(|old| old.absorb(new.clone())).or_insert(new);
            }
        });
        for (engine, sighting) in unhidden(tally) {
            if !sighting.message.unless.iter().any(|pattern| exceptions.contains(pattern)) {
                seen[engine].add(sighting);
            }
        }
        seen.iter_mut().for_each(|seen| seen.sightings.sort_unstable_by_key(|it| it.offset));
        let general = seen.pop().unwrap_or_default().sightings;
        (seen, general)
    }
}

impl Seen {
    fn add(&mut self, new: Sighting) {
        match self.sightings.iter_mut().find(|old| old.message.kind == new.message.kind) {
            Some(old) => old.absorb(new),
            None => self.sightings.push(new),
        }
    }
}

/// Less those that another message about the same subject hides.
fn unhidden(mut tally: Tally<'_>) -> impl Iterator<Item = (usize, Sighting)> {
    let mut hidden = Vec::new();
    for (&(engine, subject, _), Sighting { message, .. }) in &tally {
        if message.subject.is_some() {
            hidden.extend(message.instead_of.iter().map(|&id| (engine, subject, id)));
        }
    }
    hidden.iter().for_each(|key| _ = tally.remove(key));
    tally.into_iter().map(|((engine, ..), sighting)| (engine, sighting))
}

fn incident(message: &'static Message, found: &Found<'_>) -> Incident {
    let numbers = message.kind.carried.iter().zip(&found.numbers);
    let numbers = numbers.map_while(|(kind, &(number, after))| quantity(kind, number, after));
    Incident::new(message.kind, numbers.collect())
}

fn line_at(text: &str, offset: usize) -> &str {
    let start = (offset.saturating_sub(SUBJECT_REACH)..).find(|&at| text.is_char_boundary(at));
    let before = text[start.unwrap_or(offset)..offset].rsplit('\n').next().unwrap_or_default();
    let after = text[offset..].chars().take(SUBJECT_REACH).take_while(|&c| c != '\n');
    &text[offset - before.len()..offset + after.map(char::len_utf8).sum::<usize>()]
}

fn quantity(carried: &Carried, number: Decimal, after: &str) -> Option<Quantity> {
    let whole = |factor: i128| i64::try_from(number.times(factor)?.0).ok().filter(|&it| it >= 0);
    let Some(usual) = carried.unit else {
        return Some(Quantity::Count(whole(1)?.into()));
    };
    let word = after.trim_start_matches(' ').split(|c: char| !c.is_ascii_alphabetic()).next();
    let unit = word.and_then(Unit::read).unwrap_or(usual);
    Some(Quantity::Bytes(Bytes(whole(unit.size().0 as i128)? as u128)))
}

fn ends_in_comment(before: &[u8]) -> bool {
    let near = &before[before.len().saturating_sub(LONGEST_COMMENT)..];
    let line = near.rsplit(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_start();
    ["#", "--", "//", "<!--"].iter().any(|mark| line.starts_with(mark.as_bytes()))
}

pub(super) fn drop_overshadowed(diagnoses: &mut Vec<Diagnosis>) {
    let mut hidden = std::collections::BTreeSet::new();
    for found in diagnoses.iter() {
        hidden.extend(found.instead_of.iter().map(|&id| (id, found.origin.file)));
    }
    diagnoses.retain(|found| !hidden.contains(&(found.id(), found.origin.file)));
}

/// One of each kind stands for all files: the last with the most numbers.
pub(super) fn merge_repeats(diagnoses: &mut Vec<Diagnosis>) {
    for mut found in std::mem::take(diagnoses) {
        let Some(earlier) = diagnoses.iter_mut().find(|earlier| earlier.id() == found.id()) else {
            diagnoses.push(found);
            continue;
        };
        earlier.times += found.times;
        if found.incident.numbers.len() >= earlier.incident.numbers.len() {
            found.times = earlier.times;
            *earlier = found;
        }
    }
}
