//! Keys with values, as properties, Hadoop's XML and shell scripts hold them, and the `${...}`
//! references between them.

use std::collections::BTreeMap;

use super::{Field, Flaw, allowance};

/// Bytes that references may add to one file, so that a few lines cannot grow into gigabytes.
pub(super) const EXPANSION_BUDGET: usize = 1 << 20;
/// Hadoop's own limit on references within references.
const DEEPEST_REFERENCE: usize = 20;
/// A text with more is a log or data, in which most lines only look like settings.
const MOST_PLAIN_KEYS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    pub value: Field,
}

/// In the file's order, repeats included.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(pub Vec<Setting>);

impl Settings {
    /// The last value of a key, which is the one that counts.
    pub fn get(&self, key: &str) -> Option<&Field> {
        self.iter().rfind(|setting| setting.key == key).map(|setting| &setting.value)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Setting> {
        self.0.iter()
    }

    /// Whether a setting with this key, found in `text`, is to be kept.
    pub(super) fn has_room_for(&self, key: &str, text: &str) -> bool {
        let is_compound = || key.starts_with(char::is_alphabetic) && key.contains(['.', '_', '-']);
        let count = self.0.len();
        count < MOST_PLAIN_KEYS || count < allowance::settings(text) && is_compound()
    }

    /// With `${key}` and `${key:-default}` replaced. What cannot be is marked unresolved, and so is
    /// a reference to a word, which could be a password.
    pub fn resolved(self) -> Self {
        self.resolved_with(&[])
    }

    /// The same, with the keys of `overrides` winning over this file's, the last one first.
    pub fn resolved_with(mut self, overrides: &[&Self]) -> Self {
        let has_reference = |setting: &Setting| setting.value.text.contains("${");
        if !self.iter().any(has_reference) {
            return self;
        }
        let mut known = BTreeMap::new();
        for setting in self.iter().chain(overrides.iter().flat_map(|file| file.iter())) {
            known.insert(setting.key.clone(), setting.value.text.clone());
        }
        let mut budget = EXPANSION_BUDGET;
        for setting in self.0.iter_mut().filter(|setting| has_reference(setting)) {
            match expand(&setting.value.text, &known, DEEPEST_REFERENCE, &mut budget) {
                Some(text) => setting.value = Field::new(text.trim(), setting.value.line),
                None => setting.value.flaw = Some(Flaw::Unresolved),
            }
        }
        self
    }
}

fn expand(
    text: &str,
    known: &BTreeMap<String, String>,
    depth: usize,
    budget: &mut usize,
) -> Option<String> {
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, reference)) = rest.split_once("${") {
        let (inner, after) = split_at_closing_brace(reference)?;
        let (name, default) = inner.split_once(":-").map_or((inner, None), |(n, d)| (n, Some(d)));
        let value = known.get(name).map(String::as_str).or(default)?;
        *budget = budget.checked_sub(value.len() + 1)?;
        expanded += before;
        let value = expand(value, known, depth.checked_sub(1)?, budget)?;
        if known.contains_key(name) && !is_harmless(&value) {
            return None;
        }
        expanded += &value;
        rest = after;
    }
    Some(expanded + rest)
}

/// Numbers with their units, or a switch.
fn is_harmless(value: &str) -> bool {
    let is_number = |part: &str| Field::new(part.trim(), 0).harmless_text().is_some();
    ["", "true", "false"].contains(&value) || value.split(',').all(is_number)
}

/// What a `${` encloses, and what follows its `}`.
pub(super) fn split_at_closing_brace(text: &str) -> Option<(&str, &str)> {
    let mut depth = 1;
    let end = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}
