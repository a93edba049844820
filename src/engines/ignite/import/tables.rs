//! `CREATE TABLE` and `ALTER TABLE`: the columns of a row.

use std::collections::BTreeMap;

use super::plan;
use crate::engines::ignite::inputs::{CLASS, COLUMNS, OPERATOR};
use crate::engines::ignite::rules::columns::{MOST_COLUMNS, NO_COLUMNS, Type};
use crate::formats::sql::{Statement, Tokens};
use crate::import::{Match, Reading, Source};
use crate::sheet::Scope;
use crate::text;
use crate::text::Text;

const CONSTRAINTS: [&str; 5] = ["PRIMARY KEY", "CONSTRAINT", "FOREIGN KEY", "UNIQUE", "CHECK"];
const IGNITES_PARAMETERS: [&str; 6] =
    ["template", "backups", "affinity_key", "cache_name", "value_type", "atomicity"];
const GUESSED_LENGTH: u64 = 100;
const GUESSED_DIGITS: u64 = 18;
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

#[derive(Clone)]
pub struct Column {
    /// Empty for a computed one.
    pub name: String,
    /// As the sheet takes it.
    pub sql_type: String,
    pub certainty: Certainty,
}

impl Column {
    /// `None` for a type that Ignite's SQL does not have.
    pub fn new(name: &str, type_name: &str, length: Option<u64>) -> Option<Self> {
        let (of, type_name) = (Type::named(type_name)?, type_name.to_ascii_uppercase());
        let (length, certainty) = match (of.longest(), length) {
            (None, _) => (None, Certainty::Known),
            (_, None | Some(ANY_DIGITS)) if of == Type::Decimal => {
                (Some(GUESSED_DIGITS), Certainty::GuessedLength)
            }
            (Some(longest), Some(length)) if length < longest => {
                (Some(length), Certainty::MaximumLength)
            }
            _ => (Some(GUESSED_LENGTH), Certainty::GuessedLength),
        };
        let sql_type = length.map_or(type_name.clone(), |length| format!("{type_name}({length})"));
        Some(Self { name: name.into(), sql_type, certainty })
    }

    pub fn unknown() -> Self {
        Self {
            name: String::new(),
            sql_type: "VARCHAR(20)".into(),
            certainty: Certainty::GuessedType,
        }
    }

    fn written(&self) -> String {
        let is_plain = self.name.chars().all(|c| c.is_alphanumeric() || c == '_')
            && Type::named(&self.name).is_none();
        match self.name.as_str() {
            "" => self.sql_type.clone(),
            name if is_plain => format!("{name} {}", self.sql_type),
            name => format!("\"{}\" {}", name.replace('"', "'"), self.sql_type),
        }
    }
}

pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
    pub is_replicated: bool,
    line: usize,
}

pub fn recognise(source: &Source<'_>) -> Match {
    let mut created =
        source.statements().iter().filter(|it| it.tokens().starts_with("CREATE TABLE")).peekable();
    if created.peek().is_none() {
        return Match::No;
    }
    let is_ignites = |statement| {
        IGNITES_PARAMETERS.iter().any(|name| parameters(statement).contains(&format!("{name}=")))
    };
    if created.any(is_ignites) { Match::Sure } else { Match::Possible }
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    defined_in(source.statements(), &mut |line, why| reading.unusable(line, why));
    // A plan says which columns each operator gets, and its reader looks the tables up.
    if reading.sources().iter().any(plan::is_calcite_plan) {
        return;
    }
    let tables = defined_in_all(reading.sources());
    let names: Vec<String> = tables.iter().map(|table| table.name.clone()).collect();
    let chosen = match names.len() {
        0 => return,
        1 => 0,
        _ => reading.choose("table", "Which table do the rows come from?", names, 0),
    };
    let table = &tables[chosen];
    if !defined_in(source.statements(), &mut |_, _| {}).iter().any(|own| own.name == table.name) {
        return;
    }
    let names = table.columns.iter().map(|column| column.name.clone()).collect();
    let picked = reading.choose_many(
        "columns",
        "Which columns does the query select, sort or group by?",
        names,
    );
    let columns: Vec<Column> =
        picked.into_iter().map(|position| table.columns[position].clone()).collect();
    put_columns(Scope::TOP.item(&CLASS, 1).item(&OPERATOR, 1), &columns, table.line, reading);
}

pub fn put_columns(operator: Scope, columns: &[Column], line: usize, reading: &mut Reading<'_>) {
    let written: Vec<String> = columns.iter().map(Column::written).collect();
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
                GUESSED_DIGITS
            )
        }
        Some(Certainty::GuessedType) => {
            text!(
                "Some types are guesses, and lengths are maximums. A plan gives more when its \
                 `CREATE TABLE` is pasted with it."
            )
        }
    });
}

pub fn defined_in_all(sources: &[Source<'_>]) -> Vec<Table> {
    defined_in(sources.iter().flat_map(Source::statements), &mut |_, _| {})
}

type Complain<'a> = &'a mut dyn FnMut(usize, Text);

/// The tables as the statements leave them, in the order of their creation.
fn defined_in<'a>(
    statements: impl IntoIterator<Item = &'a Statement>,
    complain: Complain<'_>,
) -> Vec<Table> {
    let (mut tables, mut places) = (Vec::<Table>::new(), BTreeMap::new());
    for statement in statements {
        let mut tokens = statement.tokens();
        let is_new = tokens.eat("CREATE TABLE");
        if !is_new && !tokens.eat("ALTER TABLE") {
            continue;
        }
        skip_condition(&mut tokens);
        let Some(name) = tokens.name() else { continue };
        let key = name.text.to_uppercase();
        if is_new {
            let Some(body) = tokens.parenthesised() else {
                complain(
                    name.line,
                    text!(
                        "This `CREATE TABLE` was not read: its list of columns is missing or cut \
                         off."
                    ),
                );
                continue;
            };
            let is_replicated = parameters(statement).contains("template=replicated");
            let table = Table {
                name: name.text,
                columns: columns(body, complain),
                is_replicated,
                line: name.line,
            };
            match *places.entry(key).or_insert(tables.len()) {
                place if place < tables.len() => tables[place] = table,
                _ => tables.push(table),
            }
        } else if let Some(&place) = places.get(&key) {
            alter(&mut tables[place], tokens, complain);
        }
    }
    tables
}

fn skip_condition(tokens: &mut Tokens<'_>) {
    let _ = tokens.eat("IF NOT EXISTS") || tokens.eat("IF EXISTS");
}

fn alter(table: &mut Table, mut tokens: Tokens<'_>, complain: Complain<'_>) {
    let adds = tokens.eat("ADD");
    if !adds && !tokens.eat("DROP") {
        return;
    }
    tokens.eat("COLUMN");
    skip_condition(&mut tokens);
    let list = tokens.parenthesised().unwrap_or(tokens);
    if adds {
        table.columns.extend(columns(list, complain));
        // One too many is enough for the sheet to refuse them.
        table.columns.truncate(MOST_COLUMNS + 1);
    } else {
        for name in list.list().iter_mut().filter_map(Tokens::name) {
            table.columns.retain(|column| !name.is(&column.name));
        }
    }
}

/// What follows `WITH`, in lower case and without spaces, whether it is quoted or not.
fn parameters(statement: &Statement) -> String {
    let after = statement.tokens().0.iter().rev().take_while(|token| !token.is(")"));
    let words: Vec<&str> = after.map(|token| token.field.text.as_str()).collect();
    words.into_iter().rev().flat_map(str::split_whitespace).collect::<String>().to_lowercase()
}

fn columns(body: Tokens<'_>, complain: Complain<'_>) -> Vec<Column> {
    let is_column = |entry: &Tokens<'_>| !CONSTRAINTS.iter().any(|words| entry.starts_with(words));
    let column = |entry: Tokens<'_>| {
        declared(entry).unwrap_or_else(|| {
            let why =
                text!("This column's type is not one of Ignite's, so it counts as `VARCHAR(20)`.");
            complain(entry.0[0].field.line, why);
            Column {
                name: { entry }.name().map(|name| name.text).unwrap_or_default(),
                ..Column::unknown()
            }
        })
    };
    body.list().into_iter().filter(is_column).take(MOST_COLUMNS + 1).map(column).collect()
}

fn declared(mut entry: Tokens<'_>) -> Option<Column> {
    let (name, type_name) = (entry.name()?, entry.name()?);
    let type_name = match type_name.text.as_str() {
        _ if !entry.eat("VARYING") => type_name.text.as_str(),
        binary if binary.eq_ignore_ascii_case("BINARY") => "VARBINARY",
        _ => "VARCHAR",
    };
    let length =
        entry.parenthesised().and_then(|mut inside| inside.token()?.field.text.parse().ok());
    Column::new(&name.text, type_name, length)
}
