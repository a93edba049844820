//! Rows of `PLANCACHE`. A query's text is never kept: rows are told apart by their lines.

use serde_json::Value as Json;

use super::{STATE, count, first_class, follow_plan, is_identifier, size};
use crate::engines::singlestore::inputs::{cluster, query};
use crate::engines::singlestore::rules::queues::connections_per_leaf;
use crate::formats::table::{Row, Table};
use crate::import::{Match, Reader, Reading, Source};
use crate::quantity::{Bytes, Unit};
use crate::text;

pub const PLANS: Reader = Reader {
    kind: "PLANCACHE rows",
    command: "SELECT AVERAGE_MEMORY_USE, QUEUED_TIME, OPTIMIZER_NOTES FROM \
              information_schema.PLANCACHE;",
    precedence: STATE,
    recognise: |source| Match::sure_if(source.tables().iter().any(lists_plans)),
    read,
};

const NOTES: &str = "Optimizer_notes";
const MEMORY: &str = "Average_memory_use";
const MOST_OFFERED: usize = 20;
/// Keys with these words hold something other than a number of steps.
const OTHER_MEASURES: [&str; 5] = ["table", "row", "byte", "cost", "time"];

/// A number in `OPTIMIZER_NOTES`, and the key that it stands under.
type Noted = Option<(String, u64)>;

struct Plan {
    line: usize,
    broadcasts: Noted,
    reshuffles: Noted,
    memory: Option<Bytes>,
    queued_ms: u64,
}

fn lists_plans(table: &Table) -> bool {
    table.has(&[NOTES]) || table.has(&[MEMORY])
}

fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let tables = source.tables().iter().filter(|table| lists_plans(table));
    let rows: Vec<_> = tables.flat_map(|table| reading.rows_of(table)).collect();
    let mut plans: Vec<_> = rows.into_iter().map(|row| Plan::of(row, reading)).collect();
    let top = reading.scenario().top();
    let (leaves, partitions) = (top.get(&cluster::LEAVES), top.get(&cluster::PARTITIONS));
    plans.sort_by_key(|plan| {
        let connections = connections_per_leaf(
            steps(&plan.broadcasts),
            leaves,
            steps(&plan.reshuffles),
            partitions,
        );
        std::cmp::Reverse((connections, plan.memory))
    });
    plans.truncate(MOST_OFFERED);
    let chosen = match plans.len() {
        0 => return reading.unusable(0, text!("The plan cache's table has no rows.")),
        1 => 0,
        _ => reading.choose(
            "plan",
            "Which plan is your workload's?",
            plans.iter().map(Plan::summary).collect(),
            0,
        ),
    };
    plans[chosen].apply(reading);
}

fn steps(noted: &Noted) -> u64 {
    noted.as_ref().map_or(0, |(_, count)| *count)
}

impl Plan {
    fn of(row: Row<'_>, reading: &mut Reading<'_>) -> Self {
        let numbers = numbers(row.text(NOTES)).unwrap_or_else(|| {
            reading.unusable(row.line(), text!("`OPTIMIZER_NOTES` is cut off or damaged here."));
            Vec::new()
        });
        let noted = |words: &[&str]| {
            numbers
                .iter()
                .find(|(key, _)| mentions(key, words) && !mentions(key, &OTHER_MEASURES))
                .cloned()
        };
        Self {
            line: row.line(),
            broadcasts: noted(&["broadcast"]),
            reshuffles: noted(&["reshuffle", "repartition"]),
            memory: row.get(MEMORY).and_then(|cell| size(cell, Unit::Byte)),
            queued_ms: row.get("Queued_time").and_then(count).unwrap_or(0),
        }
    }

    fn summary(&self) -> String {
        let memory = self.memory.map(|memory| format!(", memory {memory}")).unwrap_or_default();
        let (broadcasts, reshuffles) = (steps(&self.broadcasts), steps(&self.reshuffles));
        format!("Line {}: broadcasts {broadcasts}, reshuffles {reshuffles}{memory}", self.line)
    }

    fn apply(&self, reading: &mut Reading<'_>) {
        let (class, line) = (first_class(), self.line);
        for (input, noted) in
            [(&query::BROADCASTS, &self.broadcasts), (&query::RESHUFFLES, &self.reshuffles)]
        {
            let Some((key, count)) = noted else {
                reading.unusable(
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
            let why = text!("`AVERAGE_MEMORY_USE` is taken to be bytes on each leaf.");
            reading.put(class.change(&query::MEMORY, self.memory), line).assumed(why);
        }
        if self.queued_ms > 0 {
            reading.observe(
                line,
                text!("This plan has waited {} ms in workload management.", self.queued_ms),
            );
        }
    }
}

fn mentions(key: &str, words: &[&str]) -> bool {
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
        } else if !mentions(&key.to_ascii_lowercase(), &OTHER_MEASURES) {
            collect(value, pairs);
        }
    }
}
