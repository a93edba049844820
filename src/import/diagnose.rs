//! Finds error messages in a file and says what they mean.

use super::{Cause, Message, Origin};
use crate::formats::{LineCounter, pattern};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::Text;

/// How far back a comment's mark is looked for.
const LONGEST_COMMENT: usize = 200;

/// A message in one file. Of several, the last with the most numbers stands for all.
#[derive(Clone)]
pub struct Sighting {
    pub(super) message: &'static Message,
    pub line: usize,
    times: u64,
    /// As `Message::carries` lists them. A shorter wording has fewer.
    pub numbers: Vec<Quantity>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub id: &'static str,
    pub origin: Origin,
    /// How often the file has the message.
    pub times: u64,
    pub cause: Cause,
    pub meaning: Text,
    pub advice: Option<Text>,
    pub settings: Vec<&'static str>,
    pub numbers: Vec<(&'static str, Quantity)>,
    instead_of: &'static [&'static str],
}

impl Sighting {
    pub fn size(&self, position: usize) -> Option<Bytes> {
        match self.numbers.get(position)? {
            Quantity::Bytes(size) => Some(*size),
            _ => None,
        }
    }

    pub fn count(&self, position: usize) -> Option<u64> {
        match self.numbers.get(position)? {
            Quantity::Count(count) => u64::try_from(*count).ok(),
            _ => None,
        }
    }

    pub(super) fn diagnosis(&self, file: usize) -> Diagnosis {
        let message = self.message;
        let labels = message.carried.iter().map(|carried| carried.label);
        Diagnosis {
            id: message.id,
            origin: Origin { file, line: self.line },
            times: self.times,
            cause: message.cause,
            meaning: Text::fixed(message.meaning),
            advice: (!message.advice.is_empty()).then(|| Text::fixed(message.advice)),
            settings: message.settings.to_vec(),
            numbers: labels.zip(self.numbers.iter().copied()).collect(),
            instead_of: message.instead_of,
        }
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
        let numbers = message.carried.iter().zip(found.numbers);
        let numbers = numbers.map_while(|(kind, (number, after))| kind.quantity(number, after));
        let line = lines.at(found.offset);
        record(&mut seen[list], Sighting { message, line, times: 1, numbers: numbers.collect() });
    });
    seen
}

fn ends_in_comment(before: &[u8]) -> bool {
    let near = &before[before.len().saturating_sub(LONGEST_COMMENT)..];
    let line = near.rsplit(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_start();
    ["#", "--", "//", "<!--"].iter().any(|mark| line.starts_with(mark.as_bytes()))
}

fn record(seen: &mut Vec<Sighting>, new: Sighting) {
    let Some(old) = seen.iter_mut().find(|old| old.message.id == new.message.id) else {
        return seen.push(new);
    };
    let times = old.times + u64::from(old.line != new.line);
    if new.numbers.len() >= old.numbers.len() {
        *old = new;
    }
    old.times = times;
}

pub(super) fn drop_overshadowed(diagnoses: &mut Vec<Diagnosis>) {
    let mut hidden = Vec::new();
    for found in diagnoses.iter() {
        hidden.extend(found.instead_of.iter().map(|&id| (id, found.origin.file)));
    }
    diagnoses.retain(|found| !hidden.contains(&(found.id, found.origin.file)));
}
