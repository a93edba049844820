//! Whole files kept as one value of another: in a ConfigMap, in Helm values or in a chart's
//! template, which is not yet YAML.

use std::ops::Range;

use super::{LineCounter, offset_in, split_line};

const EXTENSIONS: [&str; 12] = [
    "xml",
    "properties",
    "override",
    "conf",
    "cnf",
    "sh",
    "env",
    "sql",
    "options",
    "json",
    "yaml",
    "yml",
];

pub struct Embedded<'a> {
    /// Its key.
    pub name: &'a str,
    /// Without indentation or escapes.
    pub text: String,
    /// Where its first line stands in the outer text.
    pub line: usize,
    /// What it takes up there.
    pub range: Range<usize>,
}

/// Each literal block or quoted string whose key is a file's name, and each block of XML.
pub fn files(text: &str) -> impl Iterator<Item = Embedded<'_>> {
    let mut lines = LineCounter::new(text);
    let mut rest = if text.contains(": |") || text.contains(": \"") { text } else { "" };
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            let line;
            (line, rest) = split_line(rest);
            let Some((key, value)) = line.split_once(':') else { continue };
            let key = key.trim_start_matches([' ', '-']);
            let name = key.trim_matches(['"', '\'', ' ']);
            let found = if opens_block(value) {
                let body = block(rest, offset_in(line, key));
                rest = &rest[body.len()..];
                let is_file = is_file_name(name) || body.trim_start().starts_with('<');
                is_file.then(|| (body, dedented(body)))
            } else {
                is_file_name(name).then(|| quoted(value)).flatten()
            };
            if let Some((written, content)) = found {
                let start = offset_in(text, written);
                let range = start..start + written.len();
                return Some(Embedded { name, text: content, line: lines.at(start), range });
            }
        }
        None
    })
}

/// The text with these parts left out, and every other line where it was.
pub fn without(text: &str, parts: impl IntoIterator<Item = Range<usize>>) -> String {
    let (mut kept, mut position) = (String::new(), 0);
    for part in parts {
        kept += &text[position..part.start];
        kept.extend(memchr::memchr_iter(b'\n', text[part.clone()].as_bytes()).map(|_| '\n'));
        position = part.end;
    }
    kept + &text[position..]
}

fn is_file_name(key: &str) -> bool {
    key.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension))
        && !key.contains(' ')
}

fn opens_block(value: &str) -> bool {
    let header = value.split('#').next().unwrap_or_default().trim();
    header.strip_prefix('|').is_some_and(|flags| flags.bytes().all(|c| b"+-123456789".contains(&c)))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// A template's directives may stand at the margin.
fn is_filler(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with("{{")
}

fn block(text: &str, key_column: usize) -> &str {
    let is_inside = |line: &&str| is_filler(line) || indentation(line) > key_column;
    &text[..text.split_inclusive('\n').take_while(is_inside).map(str::len).sum()]
}

fn dedented(block: &str) -> String {
    let margin = block.lines().find(|line| !is_filler(line)).map_or(0, indentation);
    block.split_inclusive('\n').map(|line| &line[margin.min(indentation(line))..]).collect()
}

/// What stands between the quotes, and what it means, if that is several lines.
fn quoted(value: &str) -> Option<(&str, String)> {
    let literal = value.trim().trim_end_matches(',');
    let content: String = serde_json::from_str(literal).ok()?;
    content.contains('\n').then(|| (&literal[1..literal.len() - 1], content))
}
