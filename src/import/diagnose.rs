//! Finds error messages in a file and says what they mean.

use super::{Message, Origin};
use crate::formats::{LineCounter, pattern};
use crate::quantity::{Bytes, Decimal, Quantity, Unit};
use crate::sheet::{Carried, Incident};

/// How far back a comment's mark is looked for.
const LONGEST_COMMENT: usize = 200;

/// A message in one file. Of several, the last with the most numbers stands for all.
#[derive(Clone)]
pub struct Sighting {
    pub(super) message: &'static Message,
    pub line: usize,
    times: u64,
    pub incident: Incident,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub incident: Incident,
    pub origin: Origin,
    /// How often the file has the message.
    pub times: u64,
    instead_of: &'static [&'static str],
}

impl Sighting {
    pub(super) fn diagnosis(&self, file: usize) -> Diagnosis {
        Diagnosis {
            incident: self.incident.clone(),
            origin: Origin { file, line: self.line },
            times: self.times,
            instead_of: self.message.instead_of,
        }
    }
}

impl Diagnosis {
    pub fn id(&self) -> &'static str {
        self.incident.kind.id
    }
}

/// The sightings of each list's messages. In a configuration file, comments are passed over.
pub(super) fn sightings(
    text: &str,
    lists: &[&'static [Message]],
    is_configuration: bool,
) -> Vec<Vec<Sighting>> {
    let (mut owners, mut patterns) = (Vec::new(), Vec::new());
    for (list, messages) in lists.iter().enumerate() {
        for message in *messages {
            owners.extend(message.patterns.iter().map(|_| (list, message)));
            patterns.extend(message.patterns);
        }
    }
    let (mut seen, mut lines) = (vec![Vec::new(); lists.len()], LineCounter::new(text));
    pattern::search(text, &patterns, &mut |found| {
        if is_configuration && ends_in_comment(&text.as_bytes()[..found.offset]) {
            return;
        }
        let (list, message) = owners[found.pattern];
        let numbers = message.kind.carried.iter().zip(found.numbers);
        let numbers = numbers.map_while(|(kind, (number, after))| quantity(kind, number, after));
        let line = lines.at(found.offset);
        let incident = Incident::new(message.kind, numbers.collect());
        record(&mut seen[list], Sighting { message, line, times: 1, incident });
    });
    seen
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

fn record(seen: &mut Vec<Sighting>, new: Sighting) {
    let Some(old) = seen.iter_mut().find(|old| old.message.kind == new.message.kind) else {
        return seen.push(new);
    };
    let times = old.times + u64::from(old.line != new.line);
    if new.incident.numbers.len() >= old.incident.numbers.len() {
        *old = new;
    }
    old.times = times;
}

pub(super) fn drop_overshadowed(diagnoses: &mut Vec<Diagnosis>) {
    let mut hidden = Vec::new();
    for found in diagnoses.iter() {
        hidden.extend(found.instead_of.iter().map(|&id| (id, found.origin.file)));
    }
    diagnoses.retain(|found| !hidden.contains(&(found.id(), found.origin.file)));
}
