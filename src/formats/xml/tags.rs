//! A quick pass over tags, which finds XML among other text and measures it before it is parsed.

use std::ops::Range;

use crate::formats::{DEEPEST, Damage, LineCounter, allowance, offset_in, split_line};

/// The parser compares each of a tag's attributes with all before it.
pub const MOST_ATTRIBUTES: usize = 100;
/// The roots of whole files.
const ROOTS: [&str; 3] = ["configuration", "beans", "allocations"];
/// Whatever follows one of these, while it is open, is its content.
const PARTS: [&str; 4] = ["bean", "property", "queue", "pool"];
/// Each false start costs a pass over the rest of the text.
const MOST_FALSE_STARTS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Opening,
    Closing,
    Empty,
    Comment,
    /// A declaration, a processing instruction or character data.
    Other,
}

struct Tag<'a> {
    kind: Kind,
    /// After its `<`.
    inside: &'a str,
    attributes: usize,
    after: &'a str,
}

impl<'a> Tag<'a> {
    fn next(text: &'a str) -> Option<Self> {
        let inside = text.split_once('<')?.1;
        let ending_at = |end: &str, kind| {
            Some(Self { kind, inside, attributes: 0, after: inside.split_once(end)?.1 })
        };
        match inside.as_bytes() {
            [b'!', b'-', b'-', ..] => ending_at("-->", Kind::Comment),
            [b'!', b'[', ..] => ending_at("]]>", Kind::Other),
            [b'!' | b'?', ..] => ending_at("", Kind::Other),
            [b'/', ..] => ending_at(">", Kind::Closing),
            _ => Self::element(inside),
        }
    }

    /// A stray `<` ends it, and is left for the next tag.
    fn element(inside: &'a str) -> Option<Self> {
        let (mut quote, mut attributes) = (None, 0);
        let end = inside.bytes().position(|byte| {
            match quote {
                None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
                None => attributes += usize::from(byte == b'='),
                Some(open) if open == byte => quote = None,
                Some(_) => {}
            }
            byte == b'<' || byte == b'>' && quote.is_none()
        })?;
        let kind = if inside[..end].ends_with('/') { Kind::Empty } else { Kind::Opening };
        let after = &inside[end..];
        Some(Self { kind, inside, attributes, after: after.strip_prefix('>').unwrap_or(after) })
    }

    fn name(&self) -> &'a str {
        self.inside.split(|c: char| c.is_whitespace() || "/><".contains(c)).next().unwrap_or("")
    }

    fn depth_after(&self, depth: usize) -> usize {
        match self.kind {
            Kind::Opening => depth + 1,
            Kind::Closing => depth.saturating_sub(1),
            _ => depth,
        }
    }
}

fn tags(text: &str) -> impl Iterator<Item = Tag<'_>> {
    std::iter::successors(Tag::next(text), |tag| Tag::next(tag.after))
}

pub(super) fn starts_tag(line: &str) -> bool {
    line.strip_prefix('<')
        .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic() || "?!".contains(c)))
}

/// The parser recurses and keeps every part, so this runs before it does.
pub(super) fn check_size(text: &str) -> Result<(), Damage> {
    let (mut depth, mut parts) = (0, 0);
    for tag in tags(text) {
        depth = tag.depth_after(depth);
        parts += usize::from(tag.kind != Kind::Closing) + tag.attributes;
        if depth > DEEPEST {
            return Err(Damage::TooDeep { line: LineCounter::new(text).of(tag.inside) });
        }
        if parts > allowance::tags(text) {
            return Err(Damage::TooManyNodes { most: allowance::tags(text) });
        }
        if tag.attributes > MOST_ATTRIBUTES {
            return Err(Damage::TooManyAttributes { line: LineCounter::new(text).of(tag.inside) });
        }
    }
    Ok(())
}

/// One top element, with the declarations and comments before it.
pub struct Region {
    pub range: Range<usize>,
    /// Whether it is a whole file rather than a fragment of one.
    pub is_whole: bool,
}

/// The elements that start a line and are closed, up to the first that is cut off.
pub fn regions(text: &str) -> Vec<Region> {
    let (mut regions, mut false_starts) = (Vec::new(), 0);
    let mut rest = if text.contains("</") || text.contains("/>") { text.trim_start() } else { "" };
    while !rest.is_empty() && regions.len() < allowance::tags(text) {
        if !starts_tag(rest) {
            rest = split_line(rest).1.trim_start();
            continue;
        }
        match top_element(rest) {
            (name, Some(after)) => {
                let range = offset_in(text, rest)..offset_in(text, after);
                regions.push(Region { range, is_whole: ROOTS.contains(&name) });
                rest = after.trim_start();
            }
            (name, None) if ROOTS.contains(&name) || PARTS.contains(&name) => break,
            _ if split_line(rest).0.ends_with('>') || false_starts == MOST_FALSE_STARTS => break,
            _ => {
                false_starts += 1;
                rest = split_line(rest).1.trim_start();
            }
        }
    }
    regions
}

/// The first element's name, and what follows its end.
fn top_element(text: &str) -> (&str, Option<&str>) {
    let (mut name, mut depth) = ("", 0);
    for tag in tags(text) {
        if depth == 0 && matches!(tag.kind, Kind::Opening | Kind::Empty) {
            name = tag.name();
        }
        depth = tag.depth_after(depth);
        let leads_on = match tag.kind {
            Kind::Other => true,
            Kind::Comment => tag.after.trim_start().starts_with('<'),
            _ => false,
        };
        if depth == 0 && !leads_on {
            return (name, Some(tag.after));
        }
    }
    (name, None)
}
