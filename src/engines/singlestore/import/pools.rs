//! Resource pools, as a table and as SQL.

use super::{STATE, STATEMENT, count, mentions};
use crate::engines::singlestore::inputs::pool::{FAILED, MEMORY, NAME, POOL, SETTINGS};
use crate::engines::singlestore::rules::pools::{DEFAULT_POOL, is_system_pool};
use crate::formats::Field;
use crate::formats::sql::{Statement, Tokens};
use crate::formats::table::{Row, Table};
use crate::import::{Match, Reader, Reading, Source};
use crate::sheet::{Change, InputSpec, Scope};
use crate::text;

pub const TABLE: Reader = Reader {
    kind: "Resource pools",
    command: "SELECT * FROM information_schema.RESOURCE_POOLS;",
    precedence: STATE,
    recognise: |source| {
        Match::sure_if(mentions(source, &["Pool_name"]) && source.tables().iter().any(lists_pools))
    },
    read: read_tables,
};

pub const STATEMENTS: Reader = Reader {
    kind: "Resource pool statements",
    command: "CREATE RESOURCE POOL reports WITH MEMORY_PERCENTAGE = 50;",
    precedence: STATEMENT,
    recognise: |source| {
        Match::sure_if(
            mentions(source, &["resource"])
                && source.statements().iter().any(|s| about_pool(s).is_some()),
        )
    },
    read: read_statements,
};

fn settings() -> impl Iterator<Item = &'static InputSpec> {
    SETTINGS.iter().map(|input| &input.spec)
}

fn lists_pools(table: &Table) -> bool {
    settings().any(|input| table.has(&["Pool_name", input.key]))
}

fn read_tables(source: &Source<'_>, reading: &mut Reading<'_>) {
    for table in source.tables().iter().filter(|table| lists_pools(table)) {
        reading.clear(Scope::TOP, &POOL);
        reading.rows_of(table).into_iter().for_each(|row| read_row(row, reading));
    }
}

fn read_row(row: Row<'_>, reading: &mut Reading<'_>) {
    let Some(name) = row.get("Pool_name") else { return };
    let is_limit = |cell: &&Field| !cell.is_null() && count(cell) != Some(0);
    let limits: Vec<_> = settings()
        .filter_map(|input| Some((input, row.get(input.key).filter(is_limit)?)))
        .collect();
    let is_as_installed = limits.iter().all(|(input, cell)| {
        input.key.ends_with("percentage")
            && count(&cell.with_text(cell.text.replace('%', ""))) == Some(100)
    });
    if name.is(DEFAULT_POOL) && !is_as_installed {
        let why =
            text!("`default_pool` cannot be altered, so the limits shown for it are left out.");
        reading.observe(row.line(), why);
    }
    if is_system_pool(&name.text) || name.is(DEFAULT_POOL) {
        return;
    }
    if let Some(pool) = named(name, true, reading) {
        limits.into_iter().for_each(|(input, cell)| _ = reading.set(pool.cell(input), cell));
    }
}

/// The pool with this name, added if need be. With `replaces`, the pools of the files take the
/// place of those that the scenario had.
fn named(name: &Field, replaces: bool, reading: &mut Reading<'_>) -> Option<Scope> {
    let pool = match find(name, replaces, reading) {
        Some(pool) => pool,
        None if replaces => reading.next_item(Scope::TOP, &POOL, name.line)?,
        None => reading.add_item(Scope::TOP, &POOL, name.line)?,
    };
    reading.set(pool.cell(&NAME.spec), name);
    Some(pool)
}

fn find(name: &Field, only_from_files: bool, reading: &Reading<'_>) -> Option<Scope> {
    let mut pools = reading.scenario().top().items(&POOL);
    let pool = pools.find(|&pool| name.is(&POOL.name_of(pool)))?;
    (!only_from_files || reading.is_given(pool.cell(&NAME))).then_some(pool.scope)
}

/// An error names this pool, with the share that it had. One that the scenario has stays as it is.
pub fn note_failure(name: &Field, percent: Option<u64>, reading: &mut Reading<'_>) {
    let is_new = find(name, false, reading).is_none();
    if reading.set(Scope::TOP.cell(&FAILED.spec), name).is_used()
        && is_new
        && let Some(pool) = named(name, false, reading)
    {
        reading.put(pool.change(&MEMORY, percent), name.line);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Create,
    Alter,
    Drop,
}

/// The verb, and what follows `RESOURCE POOL`.
fn about_pool(statement: &Statement) -> Option<(Verb, Tokens<'_>)> {
    let mut tokens = statement.tokens();
    let verbs = [("CREATE", Verb::Create), ("ALTER", Verb::Alter), ("DROP", Verb::Drop)];
    let (_, verb) = verbs.into_iter().find(|(word, _)| tokens.eat(word))?;
    tokens.eat("RESOURCE POOL").then_some((verb, tokens))
}

/// A script that creates pools describes them all; one that only alters them edits the scenario's.
fn read_statements(source: &Source<'_>, reading: &mut Reading<'_>) {
    let statements = || source.statements().iter().filter_map(|s| Some((s.line(), about_pool(s)?)));
    let replaces = statements().any(|(_, (verb, _))| verb == Verb::Create);
    for (line, (verb, mut tokens)) in statements() {
        let keeps_existing = tokens.eat("IF NOT EXISTS");
        tokens.eat("IF EXISTS");
        let Some(name) = tokens.name() else {
            reading.unusable(line, text!("This statement names no pool."));
            continue;
        };
        let existing = find(&name, replaces, reading);
        if verb == Verb::Drop {
            if let Some((_, index)) = existing.and_then(|pool| pool.steps().last()) {
                reading.remove_item(Scope::TOP, &POOL, index);
            }
        } else if is_system_pool(&name.text) {
            reading.unusable(line, text!("Changes to the system's own pools are not modelled."));
        } else if !(keeps_existing && existing.is_some())
            && let Some(pool) = named(&name, replaces, reading)
        {
            if verb == Verb::Create {
                forget_others(pool, tokens, line, reading);
            }
            read_settings(pool, tokens, line, reading);
        }
    }
}

/// Unsets the settings that a new definition leaves out.
fn forget_others(pool: Scope, definition: Tokens<'_>, line: usize, reading: &mut Reading<'_>) {
    for cell in
        settings().filter(|input| !definition.contains(input.key)).map(|input| pool.cell(input))
    {
        if reading.scenario().set_value(cell).is_some() {
            reading.put(Change { cell, value: None }, line);
        }
    }
}

fn read_settings(pool: Scope, mut tokens: Tokens<'_>, line: usize, reading: &mut Reading<'_>) {
    if !tokens.is_empty() && !tokens.eat("WITH") && !tokens.eat("SET") {
        return reading.unusable(line, text!("`WITH` or `SET` must follow the pool's name."));
    }
    for mut part in tokens.list() {
        let line = part.0[0].field.line;
        let input = part.name().and_then(|name| settings().find(|input| name.is(input.key)));
        let value = if part.eat("=") { part.value() } else { None };
        match input.zip(value) {
            Some((input, value)) => _ = reading.set(pool.cell(input), &value),
            None => reading.unusable(
                line,
                text!("This is not a pool's setting, such as `MEMORY_PERCENTAGE = 50`."),
            ),
        }
    }
}
