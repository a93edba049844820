//! DDL: the tables that are stored, and the columns of a query's rows.

mod column;
mod ddl;
pub mod origins;

pub use column::{Certainty, Column, Origin, put_columns};
pub use ddl::{Table, named, plain_name};

use self::ddl::Schema;
use crate::engines::ignite::inputs::{CLASS, OPERATOR, TABLE, table};
use crate::engines::ignite::rules::columns::{self, Of};
use crate::formats::sql::Statement;
use crate::import::{Match, Reading, Source};
use crate::sheet::{Change, Group, Item, Scope};
use crate::text;

const IGNITES_PARAMETERS: [&str; 8] = [
    "template",
    "backups",
    "affinity_key",
    "cache_name",
    "value_type",
    "atomicity",
    "data_region",
    "cache_group",
];
/// These mark the DDL of SingleStore or MySQL.
const FOREIGN_WORDS: [&str; 5] =
    ["SHARD KEY", "SORT KEY", "ENGINE =", "AUTO_INCREMENT", "COLUMNSTORE"];

pub fn recognise(source: &Source<'_>) -> Match {
    let statements = source.statements();
    let starts = |it: &Statement, words| it.tokens().starts_with(words);
    let is_ddl = |it: &&Statement| {
        ["CREATE TABLE", "CREATE INDEX", "ALTER TABLE"].into_iter().any(|words| starts(it, words))
    };
    let is_ignites = |it: &Statement| {
        ddl::parameters(it).iter().any(|(name, _)| IGNITES_PARAMETERS.contains(&name.as_str()))
            || it.tokens().contains("INLINE_SIZE")
    };
    let is_foreign = |it: &Statement| FOREIGN_WORDS.iter().any(|words| it.tokens().contains(words));
    let ddl = || statements.iter().filter(is_ddl);
    match ddl().any(is_ignites) {
        true => Match::Sure,
        false => Match::possible_if(ddl().next().is_some() && !ddl().any(is_foreign)),
    }
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let mut schema = Schema::of(in_scenario(reading.scenario().top()));
    schema.apply(source.statements(), &mut |line, why| reading.unusable(line, why));
    for table in &schema.tables {
        put_table(table, reading);
    }
    if origins::has_any(reading.scenario().top()) {
        return origins::fill_in(&schema.tables, reading);
    }
    if !reading.sources().iter().any(|source| {
        source.bare_text().contains("IgniteTableScan")
            || source.bare_text().contains("IgniteIndexScan")
    }) {
        choose_columns(&schema.tables, reading);
    }
}

/// The tables that a plan can name. A sheet that is full does not hold all that were pasted.
pub fn known(reading: &Reading<'_>) -> Vec<Table> {
    let mut schema = Schema::of(in_scenario(reading.scenario().top()));
    if schema.tables.len() == usize::from(Group::MOST_ITEMS) {
        for source in reading.sources() {
            schema.apply(source.statements(), &mut |_, _| {});
        }
    }
    schema.tables
}

fn in_scenario(top: Item<'_>) -> Vec<Table> {
    let table = |item: Item<'_>| {
        let list = item.get(&table::COLUMNS);
        let columns = columns::read(&list, Of::Table).ok().filter(|_| item.is_set(&table::COLUMNS));
        let indexes = item.get(&table::INDEXES).unwrap_or_default();
        Table {
            scope: Some(item.scope),
            name: item.get(&table::NAME).unwrap_or_default().to_string(),
            columns: columns.iter().flatten().map(Column::typed).collect(),
            indexes: columns::entries(&indexes)
                .filter(|it| !it.is_empty())
                .map(String::from)
                .collect(),
            is_replicated: item.get(&table::REPLICATED),
            ..Table::default()
        }
    };
    top.items(&TABLE).map(table).collect()
}

/// What the user has entered about its rows stays.
fn put_table(table: &Table, reading: &mut Reading<'_>) -> Option<()> {
    let line = table.changed_at?;
    let scope = table.scope.or_else(|| reading.add_item(Scope::TOP, &TABLE, line))?;
    let list = |parts: &[String]| (!parts.is_empty()).then(|| parts.join(", ").into());
    let columns: Vec<String> = table.columns.iter().map(Column::declaration).collect();
    let mut changes = vec![
        scope.change(&table::NAME, Some(table.name.as_str().into())),
        scope.change(&table::INDEXES, list(&table.indexes)),
    ];
    changes.extend(list(&columns).map(|columns| scope.change(&table::COLUMNS, columns)));
    if let Some(creation) = &table.creation {
        let given = |name| creation.parameter(name);
        let number = |name| given(name).and_then(|digits| digits.parse::<u64>().ok());
        let count = |input, count: Option<u64>| Change {
            cell: scope.cell(input),
            value: count.map(|it| input.value_at(it as f64)),
        };
        changes.extend([
            scope.change(&table::KEY, list(&creation.key)),
            scope.change(
                &table::AFFINITY_KEY,
                given("affinity_key").or(given("affinitykey")).map(Into::into),
            ),
            scope.change(&table::REGION, given("data_region").map(Into::into)),
            scope.change(&table::CACHE_GROUP, given("cache_group").map(Into::into)),
            count(&table::KEY_INLINE_SIZE.spec, number("pk_inline_size")),
            count(&table::BACKUPS.spec, number("backups")),
            scope.change(&table::REPLICATED, table.is_replicated),
        ]);
        let is_built_in = |name: &str| {
            ["partitioned", "replicated"].iter().any(|it| name.eq_ignore_ascii_case(it))
        };
        if given("template").is_some_and(|template| !is_built_in(template)) {
            let why = text!(
                "This table's template is the node's own. Enter its partitions, backups and region."
            );
            reading.observe(line, why);
        }
    }
    for change in changes {
        let is_stated = change.value.is_some() && change.value != change.cell.input.default()
            || change.value.is_some() && *change.cell.input == table::BACKUPS.spec
            || *change.cell.input == table::COLUMNS.spec;
        if is_stated {
            reading.put(change, line);
        } else if table.was_defined && reading.scenario().set_value(change.cell).is_some() {
            reading.put(Change { value: None, ..change }, line);
        }
    }
    Some(())
}

/// Without a plan, the user says which columns the first operator gets.
fn choose_columns(tables: &[Table], reading: &mut Reading<'_>) {
    let tables: Vec<&Table> = tables.iter().filter(|table| !table.columns.is_empty()).collect();
    let names: Vec<String> = tables.iter().map(|table| table.name.clone()).collect();
    let chosen = match names.len() {
        0 => return,
        1 => 0,
        _ => reading.choose("table", "Which table do a query's rows come from?", names, 0),
    };
    let table = tables[chosen];
    let names = table.columns.iter().map(|column| column.name.clone()).collect();
    let picked = reading.choose_many(
        "columns",
        "Which columns does the query select, sort or group by?",
        names,
    );
    let columns: Vec<Column> =
        picked.into_iter().map(|position| table.columns[position].clone()).collect();
    let line = table.changed_at.or((chosen > 0).then_some(0));
    if let Some(line) = line {
        put_columns(Scope::TOP.item(&CLASS, 1).item(&OPERATOR, 1), &columns, line, reading);
    }
}
