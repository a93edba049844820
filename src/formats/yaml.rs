//! One YAML or JSON document as a tree, with aliases and `<<` merges resolved.

use std::collections::BTreeMap;
use std::rc::Rc;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::{DEEPEST, Damage, Field};

/// Counted with every alias written out. Long text counts as several.
pub const MOST_NODES: usize = 200_000;
const BYTES_PER_NODE: usize = 64;

/// Aliases share what they stand for, so a copy is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub line: usize,
    content: Content,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Content {
    #[default]
    Null,
    Scalar(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[(Rc<str>, Node)]>),
}

impl Node {
    pub fn scalar(text: &str, line: usize) -> Self {
        Self { line, content: Content::Scalar(text.into()) }
    }

    pub fn map(entries: Vec<(Rc<str>, Self)>, line: usize) -> Self {
        Self { line, content: Content::Map(entries.into()) }
    }

    /// Empty unless this is a map. Merged entries come first, and a repeated key's last counts.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (&str, &Self)> {
        let entries = match &self.content {
            Content::Map(entries) => &entries[..],
            _ => &[],
        };
        entries.iter().map(|(key, value)| (&**key, value))
    }

    /// Empty unless this is a list.
    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::List(items) => items,
            _ => &[],
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(text) => Some(text),
            _ => None,
        }
    }

    /// A key's value, unless it is null.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let (_, value) = self.entries().rfind(|(name, _)| *name == key)?;
        (value.content != Content::Null).then_some(value)
    }

    /// Follows keys with dots between them.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, Self::get)
    }

    /// The value at the first of these paths that has one.
    pub fn any(&self, paths: &[&str]) -> Option<&Self> {
        paths.iter().find_map(|path| self.at(path))
    }

    pub fn items_at(&self, path: &str) -> &[Self] {
        self.at(path).map_or(&[], Self::items)
    }

    /// Empty if there is none.
    pub fn text_at(&self, path: &str) -> &str {
        self.at(path).and_then(Self::text).unwrap_or_default()
    }

    pub fn field(&self) -> Option<Field> {
        self.text().map(|text| Field::new(text, self.line))
    }

    /// How many nodes this is, with every alias written out.
    pub fn size(&self) -> usize {
        1 + self.children().map(Self::size).sum::<usize>()
    }

    /// The values of a map, or the items of a list.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.entries().map(|(_, value)| value).chain(self.items())
    }
}

/// The first document of a text whose first line is `line`.
pub fn read(text: &str, line: usize) -> Result<Node, Damage> {
    // The parser holds all of a bracketed document before it gives its first event.
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() > MOST_NODES {
        return Err(Damage::TooManyNodes { most: MOST_NODES });
    }
    let mut builder = Builder::default();
    for event in Parser::new_from_str(text) {
        let malformed = |at: usize| Damage::Malformed { line: line + at.saturating_sub(1) };
        let (event, span) = event.map_err(|error| malformed(error.marker().line()))?;
        if let Some(root) = builder.take(event, line + span.start.line().saturating_sub(1))? {
            return Ok(root);
        }
    }
    Ok(Node::default())
}

/// A node, with its size and depth when its aliases are written out.
#[derive(Clone, Default)]
struct Built {
    node: Node,
    size: usize,
    depth: usize,
}

struct Open {
    is_map: bool,
    anchor: usize,
    line: usize,
    children: Vec<Node>,
    size: usize,
    depth: usize,
}

#[derive(Default)]
struct Builder {
    open: Vec<Open>,
    anchors: BTreeMap<usize, Built>,
    size: usize,
}

impl Builder {
    /// The root, once it is whole.
    fn take(&mut self, event: Event<'_>, line: usize) -> Result<Option<Node>, Damage> {
        let is_map = matches!(event, Event::MappingStart(..));
        let (built, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                self.grow(1, 1, line)?;
                let children = Vec::new();
                self.open.push(Open { is_map, anchor, line, children, size: 1, depth: 1 });
                return Ok(None);
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let open = self.open.pop().ok_or(Damage::Malformed { line })?;
                let content =
                    if open.is_map { merged(&open.children) } else { list(open.children) };
                let node = Node { line: open.line, content };
                (Built { node, size: open.size, depth: open.depth }, open.anchor)
            }
            Event::Scalar(text, style, anchor, _) => {
                let built = scalar(&text, style, line);
                self.grow(built.size, 0, line)?;
                (built, anchor)
            }
            Event::Alias(anchor) => {
                let built = self.anchors.get(&anchor).cloned().ok_or(Damage::Malformed { line })?;
                self.grow(built.size, built.depth, line)?;
                (built, 0)
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, built.clone());
        }
        let Some(parent) = self.open.last_mut() else { return Ok(Some(built.node)) };
        parent.size += built.size;
        parent.depth = parent.depth.max(built.depth + 1);
        parent.children.push(built.node);
        Ok(None)
    }

    fn grow(&mut self, size: usize, depth: usize, line: usize) -> Result<(), Damage> {
        self.size += size;
        if self.size > MOST_NODES {
            return Err(Damage::TooManyNodes { most: MOST_NODES });
        }
        if self.open.len() + depth > DEEPEST { Err(Damage::TooDeep { line }) } else { Ok(()) }
    }
}

fn scalar(text: &str, style: ScalarStyle, line: usize) -> Built {
    let is_null =
        style == ScalarStyle::Plain && matches!(text, "" | "~" | "null" | "Null" | "NULL");
    let node =
        if is_null { Node { line, content: Content::Null } } else { Node::scalar(text, line) };
    Built { node, size: 1 + text.len() / BYTES_PER_NODE, depth: 0 }
}

fn list(items: Vec<Node>) -> Content {
    Content::List(items.into())
}

/// A map's own keys beat merged ones, and of several merged maps the first wins.
fn merged(keys_and_values: &[Node]) -> Content {
    let (mut entries, mut own) = (Vec::new(), Vec::new());
    for pair in keys_and_values.chunks_exact(2) {
        let (Content::Scalar(key), value) = (&pair[0].content, &pair[1]) else { continue };
        if &**key != "<<" {
            own.push((key.clone(), value.clone()));
            continue;
        }
        for source in value.items().iter().rev().chain([value]) {
            if let Content::Map(inherited) = &source.content {
                entries.extend_from_slice(inherited);
            }
        }
    }
    entries.append(&mut own);
    Content::Map(entries.into())
}
