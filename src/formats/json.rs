//! Finds the JSON documents in a text, so that prompts and footers around them do no harm.

use serde::Deserialize;

use super::{DEEPEST, Damage, LineCounter, allowance, split_line};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Document<'a> {
    pub text: &'a str,
    pub line: usize,
    /// A document that is cut off or too deep holds the rest of the text.
    pub damage: Option<Damage>,
}

impl<'a> Document<'a> {
    /// Fields that `T` lacks are skipped, and take no memory.
    pub fn parse<T: Deserialize<'a>>(&self) -> Result<T, Damage> {
        if let Some(damage) = self.damage {
            return Err(damage);
        }
        // The error's own words may quote the file.
        serde_json::from_str(self.text)
            .map_err(|error| Damage::Malformed { line: self.line + error.line().max(1) - 1 })
    }
}

/// Each object, or array of objects, that starts a line.
pub fn documents(text: &str) -> Vec<Document<'_>> {
    let (mut documents, mut lines) = (Vec::new(), LineCounter::new(text));
    let mut rest = text.trim_start();
    while !rest.is_empty() && documents.len() < allowance::documents(text) {
        if !starts_document(rest) {
            rest = split_line(rest).1.trim_start();
            continue;
        }
        let line = lines.of(rest);
        let (length, damage) = match extent(rest) {
            Ok(length) => (length, None),
            Err(Some(deep)) => {
                (rest.len(), Some(Damage::TooDeep { line: lines.of(&rest[deep..]) }))
            }
            Err(None) => {
                (rest.len(), Some(Damage::CutOff { line: lines.at(text.trim_end().len()) }))
            }
        };
        documents.push(Document { text: &rest[..length], line, damage });
        rest = rest[length..].trim_start();
    }
    documents
}

/// Whether the documents are all of `text`, so that a large profile need not be read in any other way.
pub fn is_all(text: &str, documents: &[Document<'_>]) -> bool {
    documents.iter().map(|document| document.text.trim_end().len()).sum::<usize>()
        == text.trim().len()
}

fn starts_document(text: &str) -> bool {
    let mut marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"')) | (Some(b'['), Some(b'{' | b'['))
    )
}

/// The length of the first value. The error is where it nests too deep, or `None` if it never ends.
fn extent(text: &str) -> Result<usize, Option<usize>> {
    let (mut depth, mut in_string) = (0, false);
    let (bytes, mut position) = (text.as_bytes(), 0);
    while position < bytes.len() {
        match (in_string, bytes[position]) {
            (_, b'"') => in_string = !in_string,
            (true, b'\\') => position += 1,
            (false, b'{' | b'[') if depth == DEEPEST => return Err(Some(position)),
            (false, b'{' | b'[') => depth += 1,
            (false, b'}' | b']') if depth == 1 => return Ok(position + 1),
            (false, b'}' | b']') => depth -= 1,
            _ => {}
        }
        position += 1;
    }
    Err(None)
}
