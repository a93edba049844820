//! Readers of the formats that admins paste. They know no engine, and every value has its line.
//!
//! All take text whose lines end in `\n`, as [`tidy`] leaves it.

pub mod allowance;
pub mod embedded;
pub mod hocon;
pub mod json;
pub mod log;
pub mod pattern;
pub mod properties;
mod settings;
pub mod shell;
pub mod sql;
pub mod table;
pub mod xml;
pub mod yaml;

use std::borrow::Cow;

pub use settings::{Setting, Settings};

use crate::text;
use crate::text::Text;

/// How deep JSON and XML may nest. Real files stay under 20.
pub const DEEPEST: usize = 100;

/// A value as a file spells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    pub text: String,
    /// From 1.
    pub line: usize,
    pub flaw: Option<Flaw>,
}

/// Why a field's text may not be the value that the engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    CutOff,
    /// It refers to a variable that the file does not define, or to a command's output.
    Unresolved,
    /// A spreadsheet wrote it as `4.29497E+09`.
    Rounded,
    /// `1,500` in a table that may use decimal commas.
    Ambiguous,
    /// A script assigns it only in some cases.
    Conditional,
}

impl Field {
    pub fn new(text: impl Into<String>, line: usize) -> Self {
        Self { text: text.into(), line, flaw: None }
    }

    /// Other text from the same place, such as a part of this one.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..*self }
    }

    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// Empty, or SQL's `NULL`.
    pub fn is_null(&self) -> bool {
        self.flaw.is_none() && ["", "null", "\\N", "(null)", "<null>"].iter().any(|w| self.is(w))
    }

    /// The text, if it is a number with at most a unit, and so cannot be a password or a host.
    pub fn harmless_text(&self) -> Option<&str> {
        let number = self.text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
        let is_number = number.bytes().all(|c| c.is_ascii_digit() || b" +-.,_eE".contains(&c))
            && number.matches('.').count() <= 1;
        let is_short = (1..=24).contains(&number.len()) && self.text.len() - number.len() <= 3;
        (is_number && is_short).then_some(&self.text)
    }

    /// For a message: the value as code if it is harmless, and else "this value".
    pub fn quoted(&self) -> Text {
        self.harmless_text().map_or(text!("this value"), |value| text!("`{}`", value.to_owned()))
    }
}

/// Why JSON, XML or YAML cannot be read. It holds none of the file's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    CutOff { line: usize },
    Malformed { line: usize },
    TooDeep { line: usize },
    Entity { line: usize },
    TooManyNodes { most: usize },
    TooManyAttributes { line: usize },
}

impl Damage {
    /// `format` is `JSON`, `XML` or `YAML`.
    pub fn explain(self, format: &'static str) -> Text {
        match self {
            Self::CutOff { line } => {
                text!("The {} is cut off at line {}. Copy all of it.", format, line.to_string())
            }
            Self::Malformed { line } => {
                text!("The {} is not well formed at line {}.", format, line.to_string())
            }
            Self::TooDeep { line } => text!(
                "The {} nests more than {} levels deep at line {}.",
                format,
                DEEPEST as u64,
                line.to_string()
            ),
            Self::TooManyNodes { most } => {
                text!("The {} has more than {} parts.", format, most as u64)
            }
            Self::TooManyAttributes { line } => text!(
                "A tag at line {} has more than {} attributes.",
                line.to_string(),
                xml::MOST_ATTRIBUTES
            ),
            Self::Entity { line } => text!(
                "Line {} needs an XML entity that is external, undefined or too large. Write its \
                 value in its place.",
                line.to_string()
            ),
        }
    }
}

/// Removes what editors, terminals and web pages add: byte-order marks, `\r`, no-break spaces
/// and colour codes.
pub fn tidy(text: &str) -> Cow<'_, str> {
    const LITTER: [(&str, &str); 4] =
        [("\u{feff}", ""), ("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " ")];
    if text.is_ascii() && memchr::memchr2(b'\r', b'\x1b', text.as_bytes()).is_none() {
        return text.into();
    }
    LITTER.iter().fold(without_terminal_codes(text), |text, (litter, clean)| {
        if text.contains(litter) { text.replace(litter, clean).into() } else { text }
    })
}

fn without_terminal_codes(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once("\x1b[") else { return text.into() };
    let after_code = |part| {
        let part = str::trim_start_matches(part, |c: char| c.is_ascii_digit() || ";?".contains(c));
        part.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(part)
    };
    [first].into_iter().chain(rest.split("\x1b[").map(after_code)).collect::<String>().into()
}

/// Each line with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines())
}

/// Finds the lines of places in a text. It is quick when they are asked for in order.
pub struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let between = &self.text.as_bytes()[offset.min(self.offset)..offset.max(self.offset)];
        let breaks = memchr::memchr_iter(b'\n', between).count();
        self.line = if offset < self.offset { self.line - breaks } else { self.line + breaks };
        self.offset = offset;
        self.line
    }

    /// The line on which `part`, a slice of the text, starts.
    pub fn of(&mut self, part: &str) -> usize {
        self.at(offset_in(self.text, part))
    }
}

/// Where `part`, a slice of `text`, starts.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// The first line, and what follows its line break.
fn split_line(text: &str) -> (&str, &str) {
    let end = memchr::memchr(b'\n', text.as_bytes());
    end.map_or((text, &text[text.len()..]), |end| (&text[..end], &text[end + 1..]))
}
