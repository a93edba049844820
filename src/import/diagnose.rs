//! An error message that a file holds, and how those of several files combine.

use std::collections::BTreeSet;

use super::{Message, Origin, Source};
use crate::sheet::Incident;

/// A message in one file. Of several, the last with the most numbers stands for all.
#[derive(Clone)]
pub struct Sighting {
    pub(super) message: &'static Message,
    pub line: usize,
    /// In [`Source::text`].
    pub offset: usize,
    pub(super) times: u64,
    pub incident: Incident,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnosis {
    pub incident: Incident,
    pub origin: Origin,
    /// How often the files have the message.
    pub times: u64,
    instead_of: &'static [&'static str],
}

impl Sighting {
    pub(super) fn diagnosis(&self, source: &Source<'_>) -> Diagnosis {
        let message = self.message;
        Diagnosis {
            incident: self.incident.clone(),
            origin: source.origin(self.line),
            times: self.times,
            instead_of: if message.subject.is_none() { message.instead_of } else { &[] },
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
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

pub(super) fn drop_overshadowed(diagnoses: &mut Vec<Diagnosis>) {
    let mut hidden = BTreeSet::new();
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
