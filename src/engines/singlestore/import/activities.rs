//! The `MV_ACTIVITIES` views as a workload. Activities' names only join their rows, and are not kept.

use super::workload_of;
use std::collections::BTreeMap;

use super::{STATE, count, mentions};
use crate::engines::singlestore::inputs::query;
use crate::formats::table::Row;
use crate::import::workload::Query;
use crate::import::{Match, Reader, Reading, Source};
use crate::quantity::Bytes;
use crate::text;

pub const ROWS: Reader = Reader {
    kind: "MV_ACTIVITIES rows",
    command: "SELECT * FROM information_schema.MV_ACTIVITIES_EXTENDED_CUMULATIVE;",
    precedence: STATE,
    recognise: |source| Match::sure_if(mentions(source, &[MEMORY]) && source.has_table(COLUMNS)),
    read,
};

/// In byte-seconds.
const MEMORY: &str = "Memory_bs";
const ELAPSED: &str = "Elapsed_time_ms";
const COLUMNS: &[&str] = &[MEMORY, ELAPSED];

/// One query's rows: its aggregator's, and in the extended views one for each partition.
#[derive(Default)]
struct Activity<'a> {
    line: usize,
    elapsed_ms: u64,
    runs: u64,
    running: u64,
    own_memory: u128,
    memory_of_leaves: BTreeMap<&'a str, u128>,
}

impl Activity<'_> {
    /// The average while it ran, on the leaf that gave it most.
    fn memory(&self) -> Option<Bytes> {
        let busiest = self.memory_of_leaves.values().copied().max().unwrap_or(self.own_memory);
        Some(Bytes((busiest * 1000).checked_div(self.elapsed_ms.into())?).min(Bytes::LIMIT))
    }
}

fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let rows = reading.rows(source, COLUMNS);
    let (mut activities, left_out) = joined(&rows);
    let all = activities.len();
    activities.retain(|activity| activity.memory().is_some());
    if left_out + all > activities.len() {
        let why = text!(
            "{} rows were left out: they are no query's, or have no time or memory.",
            left_out + all - activities.len()
        );
        reading.observe(0, why);
    }
    let Some(first) = activities.first() else {
        return reading.unusable(0, text!("The table has no query with its time and memory."));
    };
    let running = activities.iter().map(|activity| activity.running).fold(0, u64::saturating_add);
    if running > 0 {
        reading.observe(first.line, text!("{} queries were running when it was taken.", running));
    }
    let query = |activity: &Activity<'_>| Query {
        memory: activity.memory().unwrap_or_default(),
        shape: 0,
        runs: activity.runs.max(1),
        span: None,
    };
    let queries: Vec<_> = activities.iter().map(query).collect();
    workload_of(&queries, first.line).write(reading, &mut |position, class, reading| {
        let activity = &activities[position];
        let why = if activity.memory_of_leaves.is_empty() {
            text!("It is the average of one task. The extended view shows a whole leaf's.")
        } else {
            text!("It is the average over the query's run, and its peak is higher.")
        };
        reading.put(class.change(&query::MEMORY, activity.memory()), activity.line).assumed(why);
    });
}

/// The activities in the order of their rows, and how many rows belong to none.
fn joined<'a>(rows: &[Row<'a>]) -> (Vec<Activity<'a>>, usize) {
    let mut activities: Vec<Activity<'a>> = Vec::new();
    let mut positions = BTreeMap::new();
    let mut left_out = 0;
    for &row in rows {
        let number = |column| row.get(column).and_then(count);
        let is_query = row.get("Activity_type").is_none_or(|kind| kind.is("Query"));
        let Some(memory) = number(MEMORY).filter(|_| is_query) else {
            left_out += 1;
            continue;
        };
        let name = row.text("Activity_name");
        let parent = row.get("Aggregator_activity_name").filter(|it| !it.is_null());
        let parent = parent.map_or(name, |parent| &parent.text);
        let unnamed = parent.is_empty().then_some(activities.len());
        let position = *positions.entry((parent, unnamed)).or_insert(activities.len());
        if position == activities.len() {
            activities.push(Activity { line: row.line(), ..Activity::default() });
        }
        let activity = &mut activities[position];
        if parent != name {
            *activity.memory_of_leaves.entry(row.text("Node_id")).or_default() +=
                u128::from(memory);
            continue;
        }
        let add = |sum: u64, column| sum.saturating_add(number(column).unwrap_or(0));
        activity.own_memory += u128::from(memory);
        activity.elapsed_ms = add(activity.elapsed_ms, ELAPSED);
        activity.running = add(activity.running, "Run_count");
        activity.runs =
            ["Run_count", "Success_count", "Failure_count"].into_iter().fold(activity.runs, add);
    }
    (activities, left_out)
}
