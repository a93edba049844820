//! Finds every engine's error messages, and the marks that name an engine, in one pass over a text.

use std::collections::BTreeMap;

use super::{Importer, Message, Sighting, jvm};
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

/// What a text holds for one engine.
#[derive(Default)]
pub(super) struct Seen {
    pub own: Vec<Sighting>,
    /// Messages that any engine's log could hold, where it has no wording of its own for them.
    pub general: Vec<Sighting>,
    pub is_named: bool,
}

/// What a pattern's match means. An engine is a position among the importers.
#[derive(Clone, Copy)]
enum Meaning {
    Own { engine: usize, message: &'static Message },
    General(&'static Message),
    Mark { engine: usize },
    Exception(&'static str),
}

pub(super) struct Lookout {
    engines: usize,
    patterns: Patterns<'static>,
    meanings: Vec<Meaning>,
}

/// The sightings so far, by subject and kind.
#[derive(Clone, Default)]
struct Tally<'a>(BTreeMap<(Option<&'a str>, &'static str), Sighting>);

#[derive(Clone, Default)]
struct Watch<'a> {
    own: Tally<'a>,
    general: Tally<'a>,
    is_named: bool,
    /// Of the last message. Only the first that matches at a place counts.
    offset: Option<usize>,
}

impl Lookout {
    pub fn new(importers: &[&'static Importer]) -> Self {
        let mut wanted = Vec::new();
        let mut want = |patterns: &[&'static str], meaning| {
            wanted.extend(patterns.iter().map(|&pattern| (pattern, meaning)));
        };
        for (engine, importer) in importers.iter().enumerate() {
            want(importer.marks, Meaning::Mark { engine });
            for message in importer.messages {
                want(message.patterns, Meaning::Own { engine, message });
                message.unless.iter().for_each(|&it| want(&[it], Meaning::Exception(it)));
            }
        }
        jvm::MESSAGES.iter().for_each(|message| want(message.patterns, Meaning::General(message)));
        let (patterns, meanings): (Vec<_>, _) = wanted.into_iter().unzip();
        Self { engines: importers.len(), patterns: Patterns::new(&patterns), meanings }
    }

    /// What the text holds for each engine, and last for none. In a configuration file, messages in
    /// comments are passed over.
    pub fn search(&self, text: &str, is_configuration: bool) -> Vec<Seen> {
        let mut watches = vec![Watch::default(); self.engines + 1];
        let mut exceptions = Vec::new();
        let mut lines = LineCounter::new(text);
        self.patterns.search(text, &mut |found| {
            let is_first =
                |watch: &mut Watch<'_>| watch.offset.replace(found.offset) != Some(found.offset);
            let mut sight = |message| {
                let (line, incident) = (lines.at(found.offset), incident(message, &found));
                Sighting { message, line, offset: found.offset, times: 1, incident }
            };
            match self.meanings[found.pattern] {
                Meaning::Mark { engine } => watches[engine].is_named = true,
                Meaning::Exception(pattern) if exceptions.contains(&pattern) => {}
                Meaning::Exception(pattern) => exceptions.push(pattern),
                _ if is_configuration && ends_in_comment(&text.as_bytes()[..found.offset]) => {}
                Meaning::Own { engine, message } => {
                    if is_first(&mut watches[engine]) {
                        watches[engine].own.add(sight(message), text);
                    }
                }
                Meaning::General(message) => {
                    for watch in &mut watches {
                        if is_first(watch) {
                            watch.general.add(sight(message), text);
                        }
                    }
                }
            }
        });
        let seen = |watch: Watch<'_>| Seen {
            own: watch.own.by_kind(&exceptions),
            general: watch.general.by_kind(&exceptions),
            is_named: watch.is_named,
        };
        watches.into_iter().map(seen).collect()
    }
}

impl<'a> Tally<'a> {
    fn add(&mut self, new: Sighting, text: &'a str) {
        let pick = new.message.subject.filter(|_| self.0.len() < MOST_SUBJECTS);
        let key = (pick.and_then(|pick| pick(line_at(text, new.offset))), new.message.kind.id);
        match self.0.get_mut(&key) {
            Some(old) => old.absorb(new),
            None => _ = self.0.insert(key, new),
        }
    }

    /// In the text's order, less those that another message about the same subject hides.
    fn by_kind(mut self, exceptions: &[&str]) -> Vec<Sighting> {
        let mut hidden = Vec::new();
        for (&(subject, _), Sighting { message, .. }) in &self.0 {
            if message.subject.is_some() {
                hidden.extend(message.instead_of.iter().map(|&id| (subject, id)));
            }
        }
        hidden.iter().for_each(|key| _ = self.0.remove(key));
        let is_ours = |it: &Sighting| !it.message.unless.iter().any(|it| exceptions.contains(it));
        let mut kinds: Vec<Sighting> = Vec::new();
        for new in self.0.into_values().filter(is_ours) {
            match kinds.iter_mut().find(|old| old.message.kind == new.message.kind) {
                Some(old) => old.absorb(new),
                None => kinds.push(new),
            }
        }
        kinds.sort_unstable_by_key(|sighting| sighting.offset);
        kinds
    }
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
