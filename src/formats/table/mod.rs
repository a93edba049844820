//! Query results as clients print and export them.

mod boxed;
mod delimited;
mod objects;
mod ruled;
mod vertical;

use std::cell::Cell;

use super::json::{self, Document};
use super::{Field, Flaw, allowance, split_line};
use crate::text;
use crate::text::Text;

/// These two keep a table's memory and time in proportion to its text.
const MOST_COLUMNS: usize = 256;
const MOST_MISSING_CELLS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub line: usize,
    /// Empty for rows that came without their header, as `grep` leaves them.
    pub columns: Vec<String>,
    rows: Vec<Vec<Field>>,
    /// The first sign that a part of the table is missing, and its line.
    pub gap: Option<(usize, Gap)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// A row has too many or too few cells.
    Ragged,
    /// The closing border is missing.
    Unfinished,
    /// The terminal was narrower than the table.
    Narrow,
    /// The footer counts this many rows, which is more than there are.
    Rows(u64),
    /// The text has more cells than are kept.
    TooLong,
}

impl Gap {
    pub fn explain(self) -> Text {
        match self {
            Self::Ragged => text!("This row does not match the table's columns."),
            Self::Unfinished => text!("The table is cut off here, so rows may be missing."),
            Self::Narrow => text!(
                "The table is cut off on the right. In sqlline, run `!set maxWidth 10000` first."
            ),
            Self::Rows(count) => text!("The footer counts {} rows, but some are missing.", count),
            Self::TooLong => {
                text!("The table is too long to be read from here on. Select fewer columns.")
            }
        }
    }
}

/// How many more cells one text's tables may keep.
struct Room(Cell<usize>);

impl Room {
    /// A row or a table costs as much as a few cells.
    fn take(&self, cells: usize) -> bool {
        let left = self.0.get().checked_sub(cells + 1);
        self.0.set(left.unwrap_or(0));
        left.is_some()
    }

    fn admits(&self, table: &Table) -> bool {
        self.take(table.columns.len() + 2) || !table.rows.is_empty()
    }

    fn is_full(&self) -> bool {
        self.0.get() == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub table: &'a Table,
    /// Never empty.
    pub cells: &'a [Field],
}

impl<'a> Row<'a> {
    pub fn line(self) -> usize {
        self.cells[0].line
    }

    pub fn get(self, column: &str) -> Option<&'a Field> {
        self.cells.get(self.table.position(column)?)
    }

    /// Empty if there is no such column.
    pub fn text(self, column: &str) -> &'a str {
        self.get(column).map_or("", |cell| &cell.text)
    }
}

impl Table {
    pub fn has(&self, columns: &[&str]) -> bool {
        columns.iter().all(|column| self.position(column).is_some())
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|cells| Row { table: self, cells })
    }

    fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|name| is_same_name(name, column))
    }

    /// Adds a row, unless it is blank or repeats the header.
    fn push(&mut self, mut cells: Vec<Field>, room: &Room) {
        if let Some(first) = cells.first().filter(|_| !room.take(cells.len())) {
            return self.note(first.line, Gap::TooLong);
        }
        let is_header = !self.columns.is_empty()
            && self.columns.iter().zip(&cells).all(|(name, cell)| cell.is(name));
        if !is_header && cells.iter().any(|cell| !cell.text.is_empty()) {
            cells.iter_mut().for_each(|cell| cell.flaw = cell.flaw.or(flaw_of(&cell.text)));
            cells.shrink_to_fit();
            self.rows.push(cells);
        }
    }

    fn note(&mut self, line: usize, gap: Gap) {
        self.gap.get_or_insert((line, gap));
    }

    /// Compares the rows with a footer such as `12 rows selected` or `12 rows in set`.
    fn check_footer(&mut self, line: usize, text: &str) {
        let count = split_line(text).0.trim().split_once(" rows ").map(|(n, _)| n.replace(',', ""));
        if let Some(count) = count.and_then(|count| count.parse().ok())
            && count > self.rows.len() as u64
        {
            self.note(line, Gap::Rows(count));
        }
    }
}

/// Every table in `text`, whose JSON documents are `documents`, in the text's order.
pub fn read(text: &str, documents: &[Document<'_>]) -> Vec<Table> {
    let room = &Room(Cell::new(allowance::cells(text)));
    let mut tables = objects::read(text, documents, room);
    if !json::is_all(text, documents) {
        let readers = [
            boxed::read,
            ruled::read,
            vertical::read_mysql,
            delimited::read,
            vertical::read_sqlline,
        ];
        tables.extend(readers.iter().flat_map(|read| read(text, room)));
    }
    tables.sort_unstable_by_key(|table| table.line);
    tables
}

/// Letter case, spaces and underscores do not count: `Variable name` is `VARIABLE_NAME`.
fn is_same_name(left: &str, right: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|c| !b" _".contains(c)).map(|c| c.to_ascii_lowercase())
    }
    letters(left).eq(letters(right))
}

fn could_be_column(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|c: char| c.is_alphabetic() || "_#".contains(c))
        && name.chars().all(|c| c.is_alphanumeric() || " _-()$#%*/".contains(c))
}

fn flaw_of(cell: &str) -> Option<Flaw> {
    if cell.ends_with("...") || cell.ends_with('…') {
        return Some(Flaw::CutOff);
    }
    // Java writes no plus sign in an exponent; spreadsheets do, and keep six digits at most.
    let (digits, exponent) = cell.split_once("E+")?;
    let is_number = digits.bytes().all(|c| c.is_ascii_digit() || b".,".contains(&c));
    let exponent: usize = exponent.parse().ok()?;
    (is_number && (4..exponent + 2).contains(&digits.len())).then_some(Flaw::Rounded)
}
