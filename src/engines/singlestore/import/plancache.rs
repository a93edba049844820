//! The plan cache as a workload. A query's text is never kept.

use super::workload_of;
use serde_json::Value as Json;

use super::{STATE, count, first_class, follow_plan, is_identifier, mentions, size};
use crate::engines::singlestore::inputs::query;
use crate::formats::Field;
use crate::formats::table::{Row, Table};
use crate::import::workload::Query;
use crate::import::{Match, Reader, Reading, Source};
use crate::quantity::{Bytes, Unit};
use crate::sheet::Scope;
use crate::text;

pub const PLANS: Reader = Reader {
    kind: "PLANCACHE rows",
    command: "SELECT COMMITS, AVERAGE_EXEC_TIME, AVERAGE_MEMORY_USE, QUEUED_TIME, OPTIMIZER_NOTES \
              FROM information_schema.PLANCACHE;",
    precedence: STATE,
    recognise: |source| {
        Match::sure_if(
            mentions(source, &[NOTES, MEMORY].concat()) && source.tables().iter().any(lists_plans),
        )
    },
    read,
};

/// The view's columns, then those of `SHOW PLANCACHE`.
const NOTES: &[&str] = &["Optimizer_notes", "OptimizerNotes"];
const MEMORY: &[&str] =
    &["Average_max_memory_use", "AverageMaxMemoryUse", "Average_memory_use", "AverageMemoryUse"];
const RUN_TIME: &[&str] = &["Average_exec_time", "AverageExecTime"];
const QUEUED_TIME: &[&str] = &["Queued_time", "QueuedTime"];
/// A reshuffle costs as many broadcasts as a leaf has partitions. A usual number stands in, so that
/// the classes do not depend on what else is known.
const BROADCASTS_PER_RESHUFFLE: u64 = 8;
/// Keys with these words hold something other than a number of steps.
const OTHER_MEASURES: [&str; 5] = ["table", "row", "byte", "cost", "time"];

/// A number in `OPTIMIZER_NOTES`, and the key that it stands under.
type Noted = Option<(String, u64)>;

struct Plan {
    line: usize,
    broadcasts: Noted,
    reshuffles: Noted,
    memory: Option<Bytes>,
    runs: u64,
    run_ms: Option<u64>,
    queued_ms: u64,
}

fn lists_plans(table: &Table) -> bool {
    NOTES.iter().chain(MEMORY).any(|column| table.has(&[column]))
}

fn cell<'t>(row: Row<'t>, columns: &[&str]) -> Option<&'t Field> {
    columns.iter().find_map(|column| row.get(column).filter(|cell| !cell.is_null()))
}

fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let tables = source.tables().iter().filter(|table| lists_plans(table));
    let rows: Vec<_> = tables.flat_map(|table| reading.rows_of(table)).collect();
    let mut plans: Vec<_> = rows.iter().map(|&row| Plan::of(row, reading)).collect();
    plans.retain(|plan| {
        plan.memory.is_some() || plan.broadcasts.is_some() || plan.reshuffles.is_some()
    });
    if plans.len() < rows.len() {
        let why = text!(
            "{} plans were left out: they show neither memory nor steps.",
            rows.len() - plans.len()
        );
        reading.observe(0, why);
    }
    let queued = plans.iter().filter(|plan| plan.queued_ms > 0).count();
    if queued > 0 {
        reading.observe(0, text!("{} of the plans have waited in workload management.", queued));
    }
    match &plans[..] {
        [] => reading.unusable(0, text!("The plan cache's table has no row that can be used.")),
        [only] => only.describe(first_class(), reading),
        [first, ..] => {
            let queries: Vec<_> = plans.iter().map(Plan::query).collect();
            workload_of(&queries, first.line).write(reading, &mut |position, class, reading| {
                plans[position].describe(class, reading)
            });
        }
    }
}

fn steps(noted: &Noted) -> u64 {
    noted.as_ref().map_or(0, |(_, count)| *count)
}

impl Plan {
    fn of(row: Row<'_>, reading: &mut Reading<'_>) -> Self {
        let numbers =
            numbers(cell(row, NOTES).map_or("", |notes| &notes.text)).unwrap_or_else(|| {
                reading
                    .unusable(row.line(), text!("`OPTIMIZER_NOTES` is cut off or damaged here."));
                Vec::new()
            });
        let noted = |words: &[&str]| {
            numbers
                .iter()
                .find(|(key, _)| has_any(key, words) && !has_any(key, &OTHER_MEASURES))
                .cloned()
        };
        let runs = |column| row.get(column).and_then(count).unwrap_or(0);
        Self {
            line: row.line(),
            broadcasts: noted(&["broadcast"]),
            reshuffles: noted(&["reshuffle", "repartition"]),
            memory: cell(row, MEMORY).and_then(|cell| size(cell, Unit::Byte)),
            runs: runs("Commits").saturating_add(runs("Rollbacks")).max(1),
            run_ms: cell(row, RUN_TIME).and_then(count),
            queued_ms: cell(row, QUEUED_TIME).and_then(count).unwrap_or(0),
        }
    }

    fn query(&self) -> Query {
        Query {
            memory: self.memory.unwrap_or_default(),
            shape: steps(&self.broadcasts) + steps(&self.reshuffles) * BROADCASTS_PER_RESHUFFLE,
            runs: self.runs,
            span: None,
        }
    }

    fn describe(&self, class: Scope, reading: &mut Reading<'_>) {
        let line = self.line;
        for (input, noted) in
            [(&query::BROADCASTS, &self.broadcasts), (&query::RESHUFFLES, &self.reshuffles)]
        {
            let Some((key, count)) = noted else {
                reading.observe(
                    line,
                    text!("No count of {} was found. Paste the query's `EXPLAIN`.", input.spec.key),
                );
                continue;
            };
            let why = text!(
                "Read from `{}`; the keys of `OPTIMIZER_NOTES` are not documented.",
                key.clone()
            );
            reading.put(class.change(input, *count), line).assumed(why);
            follow_plan(class, line, reading);
        }
        if self.memory.is_some() {
            let why = text!("The plan's average memory is taken to be bytes on each leaf.");
            reading.put(class.change(&query::MEMORY, self.memory), line).assumed(why);
        }
        if let Some(seconds) = self.run_ms.map(|ms| ms.div_ceil(1000)).filter(|&it| it > 0) {
            reading.put(class.change(&query::RUN_SECONDS, Some(seconds)), line);
        }
    }
}

fn has_any(key: &str, words: &[&str]) -> bool {
    words.iter().any(|word| key.contains(word))
}

/// The counts in JSON or in `key=3, key: 4`. `None` for JSON that cannot be read.
fn numbers(notes: &str) -> Option<Vec<(String, u64)>> {
    let mut pairs = Vec::new();
    if notes.starts_with(['{', '[']) {
        // The mysql client's batch mode writes a line break as `\n`.
        let json = serde_json::from_str(&notes.replace("\\n", " ").replace("\\t", " ")).ok()?;
        collect(&json, &mut pairs);
    } else {
        let words: Vec<_> =
            notes.split([' ', '\n', ',', ';', ':', '=']).filter(|word| !word.is_empty()).collect();
        pairs.extend(words.windows(2).map(|pair| (pair[0].to_owned(), pair[1].to_owned())));
    }
    let counted = |(key, value): (String, String)| {
        let count = value.trim_matches('"').parse::<u32>().ok().filter(|_| is_identifier(&key))?;
        Some((key.to_ascii_lowercase(), count.into()))
    };
    Some(pairs.into_iter().filter_map(counted).collect())
}

/// It stays out of lists of tables, where a table's name could pass for a key.
fn collect(json: &Json, pairs: &mut Vec<(String, String)>) {
    json.as_array().into_iter().flatten().for_each(|item| collect(item, pairs));
    for (key, value) in json.as_object().into_iter().flatten() {
        if value.is_number() || value.is_string() {
            pairs.push((key.clone(), value.to_string()));
        } else if !has_any(&key.to_ascii_lowercase(), &OTHER_MEASURES) {
            collect(value, pairs);
        }
    }
}
