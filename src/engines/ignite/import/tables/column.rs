//! A column of a table or of a plan's step, and how far its size can be trusted.

use crate::engines::ignite::inputs::COLUMNS;
use crate::engines::ignite::rules::columns::{self, NO_COLUMNS, Type, USUAL_DIGITS};
use crate::import::Reading;
use crate::sheet::Scope;
use crate::text;

const GUESSED_LENGTH: u64 = 100;
/// What Ignite prints for a decimal without a declared precision.
const ANY_DIGITS: u64 = 32_767;

/// How far a column's size can be trusted, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Known,
    MaximumLength,
    GuessedLength,
    GuessedType,
}

/// The table's column that a plan's column is, or is computed from.
#[derive(Clone)]
pub struct Origin {
    pub table: String,
    pub position: usize,
    pub is_computed: bool,
    /// How many of an aggregate's calls take its MIN or MAX.
    pub extremes: usize,
}

#[derive(Clone)]
pub struct Column {
    /// Empty for a computed one.
    pub name: String,
    pub type_name: String,
    /// As declared, or else guessed.
    pub length: Option<u64>,
    pub certainty: Certainty,
    pub origin: Option<Origin>,
}

impl Column {
    /// `None` for a type that Ignite's SQL does not have.
    pub fn new(name: &str, type_name: &str, length: Option<u64>) -> Option<Self> {
        let of = Type::named(type_name)?;
        let (length, certainty) = match (of.longest(), length) {
            (None, _) => (None, Certainty::Known),
            (_, None | Some(ANY_DIGITS)) if of == Type::Decimal => {
                (Some(USUAL_DIGITS), Certainty::GuessedLength)
            }
            (Some(longest), Some(length)) if length < longest => {
                (Some(length), Certainty::MaximumLength)
            }
            _ => (Some(GUESSED_LENGTH), Certainty::GuessedLength),
        };
        let type_name = type_name.to_ascii_uppercase();
        Some(Self { name: name.into(), type_name, length, certainty, origin: None })
    }

    pub fn unknown() -> Self {
        Self {
            name: String::new(),
            type_name: "VARCHAR".into(),
            length: Some(20),
            certainty: Certainty::GuessedType,
            origin: None,
        }
    }

    /// One that the sheet has.
    pub fn typed(column: &columns::Column<'_>) -> Self {
        Self::new(column.name, column.type_name, column.length).unwrap_or_else(Self::unknown)
    }

    /// What an expression over this column is taken to give.
    pub fn computed_from(&self) -> Self {
        let origin = self.origin.clone().map(|origin| Origin { is_computed: true, ..origin });
        Self { name: String::new(), certainty: Certainty::GuessedType, origin, ..self.clone() }
    }

    /// As a table has it, without a length that is only a guess.
    pub fn declaration(&self) -> String {
        self.written(self.length.filter(|_| self.certainty == Certainty::MaximumLength))
    }

    fn written(&self, length: Option<u64>) -> String {
        let length = length.map(|length| format!("({length})")).unwrap_or_default();
        match self.name.as_str() {
            "" => format!("{}{length}", self.type_name),
            name => format!("{} {}{length}", quoted(name), self.type_name),
        }
    }
}

/// A name as the sheet's lists take it.
pub fn quoted(name: &str) -> String {
    let is_plain =
        |letter: char| !letter.is_ascii() || letter.is_ascii_alphanumeric() || letter == '_';
    let name: String = name.chars().filter(|letter| !letter.is_control()).collect();
    match name.chars().all(is_plain) && Type::named(&name).is_none() {
        true => name,
        false => format!("\"{}\"", name.replace('"', "'")),
    }
}

pub fn put_columns(operator: Scope, columns: &[Column], line: usize, reading: &mut Reading<'_>) {
    let written: Vec<String> = columns.iter().map(|column| column.written(column.length)).collect();
    let list = if written.is_empty() { NO_COLUMNS.into() } else { written.join(", ") };
    let taken = reading.put(operator.change(&COLUMNS, list.into()), line);
    taken.assumed(match columns.iter().map(|column| column.certainty).max() {
        None | Some(Certainty::Known) => return,
        Some(Certainty::MaximumLength) => {
            text!("These lengths are the maximums, and Ignite charges for the real ones.")
        }
        Some(Certainty::GuessedLength) => {
            text!(
                "Lengths are the maximums or, where none is declared, {} characters or {} digits.",
                GUESSED_LENGTH,
                USUAL_DIGITS
            )
        }
        Some(Certainty::GuessedType) => {
            text!(
                "Some types are guesses, and lengths are maximums. Paste the plan's `CREATE TABLE` \
                 statements too."
            )
        }
    });
}
