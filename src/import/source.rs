//! One pasted file, and its readings in each format, each made at most once.

use std::cell::OnceCell;

use super::Origin;
use super::piece::{Part, Piece};
use super::pile::Pile;
use crate::deployment::Deployment;
use crate::formats::json::{self, Document};
use crate::formats::sql::{self, Statement};
use crate::formats::table::{self, Table};
use crate::formats::xml::{self, Element};
use crate::formats::{self, Damage, Settings, allowance, hocon, log, properties, shell};
use crate::sheet::Sheet;
use crate::text;
use crate::text::Text;

/// More bytes than a plan in JSON has.
const LARGE_JSON: usize = 1 << 20;

pub struct Source<'a> {
    /// A file's name or path, or its key in the file that holds it. Pasted text has none that
    /// means anything.
    pub name: &'a str,
    piece: &'a Piece<'a>,
    text: &'a str,
    /// Queries that were gathered for a sheet, whose errors are the text.
    pile: Option<(&'static Sheet, &'a dyn Pile)>,
    /// The text without log prefixes, if it has any.
    unprefixed: Option<String>,
    /// Where the JSON documents are: `Document`s without their borrowed text.
    documents: Vec<(std::ops::Range<usize>, usize, Option<Damage>)>,
    is_json: bool,
    xml: Option<Result<Element, Damage>>,
    tables: OnceCell<Vec<Table>>,
    properties: OnceCell<Settings>,
    hadoop: OnceCell<Settings>,
    hocon: OnceCell<Settings>,
    shell: OnceCell<Settings>,
    statements: OnceCell<Vec<Statement>>,
}

impl<'a> Source<'a> {
    pub(super) fn open(piece: &'a Piece<'a>) -> Self {
        match piece.deployment.is_empty() {
            true => Self::of_text(piece, &piece.text),
            false => Self {
                text: &piece.text,
                unprefixed: Some(String::new()),
                ..Self::of_text(piece, "")
            },
        }
    }

    /// What readers may recognise of a deployment: not its text, which holds other containers'
    /// settings too.
    pub(super) fn deployment_alone(&self) -> Option<Self> {
        (!self.deployment().is_empty()).then(|| Self::of_text(self.piece, ""))
    }

    fn of_text(piece: &'a Piece<'a>, text: &'a str) -> Self {
        let documents = json::documents(text);
        let is_json = json::is_all(text, &documents);
        let unprefixed = if is_json { None } else { log::without_prefixes(text) };
        let documents = unprefixed.as_deref().map_or(documents, json::documents);
        let bare = unprefixed.as_deref().unwrap_or(text);
        let place = |document: Document<'_>| {
            let start = formats::offset_in(bare, document.text);
            (start..start + document.text.len(), document.line, document.damage)
        };
        Self {
            name: &piece.name,
            piece,
            pile: None,
            documents: documents.into_iter().map(place).collect(),
            xml: if is_json { None } else { xml::read(bare) },
            is_json,
            text,
            unprefixed,
            tables: OnceCell::new(),
            properties: OnceCell::new(),
            hadoop: OnceCell::new(),
            hocon: OnceCell::new(),
            shell: OnceCell::new(),
            statements: OnceCell::new(),
        }
    }

    pub(super) fn of_pile(piece: &'a Piece<'a>, sheet: &'static Sheet, pile: &'a dyn Pile) -> Self {
        Self { pile: Some((sheet, pile)), ..Self::open(piece) }
    }

    pub(super) fn pile(&self) -> Option<(&'static Sheet, &'a dyn Pile)> {
        self.pile
    }

    /// Whether it is a value within another file, such as a ConfigMap.
    pub fn is_nested(&self) -> bool {
        self.piece.part == Part::Nested
    }

    pub(super) fn is_main(&self) -> bool {
        self.piece.part == Part::Main
    }

    pub(super) fn origin(&self, line: usize) -> Origin {
        let line = if self.pile.is_some() { 0 } else { line + self.piece.lines_before };
        Origin { file: self.piece.file, line }
    }

    /// The whole text, with `\n` line ends and no byte-order mark.
    pub fn text(&self) -> &str {
        self.text
    }

    /// The same lines without log prefixes. All the formats below are read from this.
    pub fn bare_text(&self) -> &str {
        self.unprefixed.as_deref().unwrap_or(self.text)
    }

    /// None for a large file of JSON that holds no rows, such as a profile.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let is_bulk = self.is_json && self.text.len() > LARGE_JSON && self.tables().is_empty();
        formats::lines(if is_bulk { "" } else { self.bare_text() })
    }

    pub fn json(&self) -> impl Iterator<Item = Document<'_>> {
        self.documents.iter().map(|(range, line, damage)| Document {
            text: &self.bare_text()[range.clone()],
            line: *line,
            damage: *damage,
        })
    }

    pub fn tables(&self) -> &[Table] {
        self.tables.get_or_init(|| table::read(self.bare_text(), &self.json().collect::<Vec<_>>()))
    }

    pub fn has_table(&self, columns: &[&str]) -> bool {
        self.tables().iter().any(|table| table.has(columns))
    }

    /// With references to the file's own keys resolved.
    pub fn properties(&self) -> &Settings {
        self.properties.get_or_init(|| properties::read(self.unless_json()).resolved())
    }

    pub fn xml(&self) -> Option<&Element> {
        self.xml.as_ref()?.as_ref().ok()
    }

    /// The XML's name and value pairs, with references to its own keys resolved.
    pub fn hadoop(&self) -> &Settings {
        let read = || self.xml().map(Element::hadoop_settings).unwrap_or_default().resolved();
        self.hadoop.get_or_init(read)
    }

    pub fn hocon(&self) -> &Settings {
        self.hocon.get_or_init(|| hocon::read(self.unless_json()))
    }

    pub fn shell(&self) -> &Settings {
        self.shell.get_or_init(|| shell::read(self.unless_json()))
    }

    pub fn deployment(&self) -> &'a Deployment {
        &self.piece.deployment
    }

    pub fn statements(&self) -> &[Statement] {
        self.statements.get_or_init(|| sql::statements(self.unless_json()))
    }

    /// Whether this is the file of that name as it is shipped: all comments, or XML with no content.
    pub(super) fn is_untouched(&self, file_name: &str) -> bool {
        let is_comment = |line: &str| line.starts_with('#') || line.is_empty();
        let is_bare = || match self.xml() {
            Some(xml) => matches!(&xml.children[..], [root] if root.descendants().count() <= 2),
            None => {
                !self.text.trim().is_empty() && self.text.lines().map(str::trim).all(is_comment)
            }
        };
        self.name.trim_end_matches(".override").ends_with(file_name) && is_bare()
    }

    /// The format that the file seems to have but breaks, and how.
    pub(super) fn damage(&self) -> Option<Text> {
        let in_json = self.json().find_map(|document| document.damage);
        let in_xml = self.xml.as_ref().and_then(|xml| xml.as_ref().err());
        let in_deployment = || {
            let (line, why) = self.deployment().problems.first()?;
            Some(text!("Line {}: {}", line.to_string(), why.clone()))
        };
        let in_json = in_json.map(|damage| damage.explain("JSON"));
        in_json.or(in_xml.map(|damage| damage.explain("XML"))).or_else(in_deployment)
    }

    /// The first line at which a format that was asked for had all the parts that it may keep.
    pub(super) fn overflow(&self) -> Option<usize> {
        let text = self.bare_text();
        let lists = [&self.properties, &self.hocon, &self.shell].into_iter();
        let last_kept =
            |list: &Settings| Some(list.0.get(allowance::settings(text) - 1)?.value.line);
        let of_settings = lists.filter_map(OnceCell::get).filter_map(last_kept);
        let of_json = self.documents.get(allowance::documents(text) - 1).map(|(_, line, _)| *line);
        let of_sql = self.statements.get().and_then(|statements| sql::overflow(text, statements));
        of_settings.chain(of_json).chain(of_sql).min()
    }

    fn unless_json(&self) -> &str {
        if self.is_json { "" } else { self.bare_text() }
    }
}
