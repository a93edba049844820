//! `CREATE TABLE`, `ALTER TABLE` and `CREATE INDEX`.

use std::collections::BTreeMap;

use super::column::{Column, quoted};
use crate::engines::ignite::rules::columns::MOST_COLUMNS;
use crate::formats::sql::{Statement, Tokens};
use crate::sheet::Scope;
use crate::text;
use crate::text::Text;

const CONSTRAINTS: [&str; 5] = ["PRIMARY KEY", "CONSTRAINT", "FOREIGN KEY", "UNIQUE", "CHECK"];
/// One too many is enough for the sheet to refuse them.
const MOST_INDEXES: usize = 65;

#[derive(Default)]
pub struct Table {
    /// Where the scenario has it.
    pub scope: Option<Scope>,
    pub name: String,
    /// None while only an index has named the table.
    pub columns: Vec<Column>,
    /// As the sheet takes them.
    pub indexes: Vec<String>,
    pub is_replicated: bool,
    pub creation: Option<Creation>,
    /// Whether the creation replaces an earlier one.
    pub was_defined: bool,
    /// The line of the first statement about it.
    pub changed_at: Option<usize>,
}

pub struct Creation {
    pub key: Vec<String>,
    parameters: Vec<(String, String)>,
}

impl Creation {
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

/// A plan names a table without its schema.
pub fn named<'t>(tables: &'t [Table], name: &str) -> Option<&'t Table> {
    tables.iter().find(|table| unqualified(&table.name).eq_ignore_ascii_case(name))
}

fn unqualified(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// With only the characters that the sheet keeps in a name.
pub fn plain_name(name: &str) -> String {
    let is_kept = |it: char| {
        it.is_ascii_alphanumeric() || "_-. ".contains(it) || !it.is_ascii() && !it.is_control()
    };
    name.chars().take(60).map(|letter| if is_kept(letter) { letter } else { '_' }).collect()
}

type Complain<'a> = &'a mut dyn FnMut(usize, Text);

/// The tables as the statements leave them, in the order of their creation.
pub struct Schema {
    pub tables: Vec<Table>,
    places: BTreeMap<String, usize>,
}

impl Schema {
    pub fn of(tables: Vec<Table>) -> Self {
        let places =
            tables.iter().enumerate().rev().map(|(place, it)| (key(&it.name), place)).collect();
        Self { tables, places }
    }

    pub fn apply(&mut self, statements: &[Statement], complain: Complain<'_>) {
        for statement in statements {
            let mut tokens = statement.tokens();
            if tokens.eat("CREATE TABLE") {
                self.create(tokens, statement, complain);
            } else if tokens.eat("ALTER TABLE") {
                self.alter(tokens, complain);
            } else if tokens.eat("CREATE INDEX") {
                self.index(tokens, statement.line(), complain);
            }
        }
    }

    /// The first table that the user has added without a name or columns is taken for this one.
    fn table(&mut self, name: &str, line: usize) -> &mut Table {
        let name = plain_name(name);
        let place = self.places.get(&key(&name)).copied().unwrap_or_else(|| {
            let blank =
                self.places.remove("").filter(|&place| self.tables[place].columns.is_empty());
            blank.unwrap_or_else(|| {
                self.tables.push(Table::default());
                self.tables.len() - 1
            })
        });
        self.places.insert(key(&name), place);
        let table = &mut self.tables[place];
        if table.columns.is_empty() {
            table.name = name;
        }
        table.changed_at.get_or_insert(line);
        table
    }

    fn create(&mut self, mut tokens: Tokens<'_>, statement: &Statement, complain: Complain<'_>) {
        skip_condition(&mut tokens);
        let Some(name) = tokens.name() else { return };
        let Some(body) = tokens.parenthesised() else {
            let why = text!(
                "This `CREATE TABLE` was not read: its list of columns is missing or cut off."
            );
            return complain(name.line, why);
        };
        let creation = Creation { key: primary_key(body), parameters: parameters(statement) };
        let table = self.table(&name.text, name.line);
        table.was_defined = !table.columns.is_empty();
        if table.was_defined {
            table.indexes.clear();
        }
        table.columns = columns(body, complain);
        table.is_replicated =
            creation.parameter("template").is_some_and(|it| it.eq_ignore_ascii_case("replicated"));
        table.creation = Some(creation);
    }

    fn alter(&mut self, mut tokens: Tokens<'_>, complain: Complain<'_>) {
        skip_condition(&mut tokens);
        let Some(name) = tokens.name() else { return };
        let adds = tokens.eat("ADD");
        if !adds && !tokens.eat("DROP") {
            return;
        }
        let place = self.places.get(&key(&plain_name(&name.text)));
        if place.is_none_or(|&place| self.tables[place].columns.is_empty()) {
            return complain(
                name.line,
                text!("This `ALTER TABLE` was not read. Paste it after its `CREATE TABLE`."),
            );
        }
        tokens.eat("COLUMN");
        skip_condition(&mut tokens);
        let list = tokens.parenthesised().unwrap_or(tokens);
        let table = self.table(&name.text, name.line);
        for name in list.list().iter_mut().filter_map(Tokens::name) {
            table.columns.retain(|column| !name.is(&column.name));
        }
        if adds {
            table.columns.extend(columns(list, complain));
            table.columns.truncate(MOST_COLUMNS + 1);
        }
    }

    fn index(&mut self, tokens: Tokens<'_>, line: usize, complain: Complain<'_>) {
        let Some((table, index)) = declared_index(tokens) else {
            return complain(
                line,
                text!("This `CREATE INDEX` was not read: its table or columns are missing."),
            );
        };
        let indexes = &mut self.table(&table, line).indexes;
        let name = |index: &str| index.split('(').next().unwrap_or_default().to_uppercase();
        indexes.retain(|other| {
            *other != index && (index.starts_with('(') || name(other) != name(&index))
        });
        indexes.push(index);
        indexes.truncate(MOST_INDEXES);
    }
}

/// Tables are in the schema `PUBLIC` unless they name another.
fn key(name: &str) -> String {
    name.to_uppercase().trim_start_matches("PUBLIC.").to_owned()
}

fn skip_condition(tokens: &mut Tokens<'_>) {
    let _ = tokens.eat("IF NOT EXISTS") || tokens.eat("IF EXISTS");
}

/// The pairs that follow `WITH`, whether they are quoted or not, with their names in lower case.
pub fn parameters(statement: &Statement) -> Vec<(String, String)> {
    let tokens = statement.tokens().0;
    let after =
        tokens.iter().rposition(|token| token.is("WITH")).map_or(&[][..], |at| &tokens[at + 1..]);
    let joined: String = after.iter().map(|token| token.field.text.as_str()).collect();
    let pairs = joined.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(name, value)| (name.trim().to_lowercase(), value.trim().into())).collect()
}

fn primary_key(body: Tokens<'_>) -> Vec<String> {
    let mut names = Vec::new();
    for mut entry in body.list().into_iter().filter(|entry| entry.contains("PRIMARY KEY")) {
        if entry.eat("CONSTRAINT") {
            entry.name();
        }
        let listed = if entry.eat("PRIMARY KEY") { entry.parenthesised() } else { Some(entry) };
        names.extend(listed.iter().flat_map(|it| it.list()).filter_map(|mut it| it.name()));
    }
    names.iter().map(|name| quoted(&name.text)).collect()
}

/// The name of its table, and the index as the sheet takes it.
fn declared_index(mut tokens: Tokens<'_>) -> Option<(String, String)> {
    skip_condition(&mut tokens);
    let name = if tokens.starts_with("ON") { None } else { tokens.name() };
    tokens.eat("ON").then_some(())?;
    let table = tokens.name()?;
    let column = |mut entry: Tokens<'_>| {
        Some(quoted(&entry.name()?.text) + if entry.eat("DESC") { " DESC" } else { "" })
    };
    let columns: Vec<String> =
        tokens.parenthesised()?.list().into_iter().map(column).collect::<Option<_>>()?;
    let size = tokens.0.iter().skip_while(|token| !token.is("INLINE_SIZE")).nth(1);
    let size = size.and_then(|size| size.field.text.parse::<u64>().ok());
    let name = name.map(|name| plain_name(unqualified(&name.text)) + " ").unwrap_or_default();
    let size = size.map(|size| format!(" INLINE_SIZE {size}")).unwrap_or_default();
    Some((table.text, format!("{name}({}){size}", columns.join(", "))))
}

fn columns(body: Tokens<'_>, complain: Complain<'_>) -> Vec<Column> {
    let is_column = |entry: &Tokens<'_>| !CONSTRAINTS.iter().any(|words| entry.starts_with(words));
    let column = |mut entry: Tokens<'_>| {
        declared(entry).or_else(|| {
            let why =
                text!("This column's type is not one of Ignite's, so it counts as `VARCHAR`.");
            complain(entry.0[0].field.line, why);
            Column::new(&entry.name()?.text, "VARCHAR", None)
        })
    };
    body.list().into_iter().filter(is_column).take(MOST_COLUMNS + 1).filter_map(column).collect()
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
