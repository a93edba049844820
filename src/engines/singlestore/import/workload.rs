//! Workload management's own reports: its status, and the queries in its queue.

use super::{MEASUREMENT, count, first_class, is_stated, mentions};
use crate::engines::singlestore::inputs::{cluster, query, variables};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::queues::{Manager, Queue, Resource};
use crate::formats::Field;
use crate::formats::table::Row;
use crate::import::{Match, Reader, Reading, Source};
use crate::quantity::Bytes;
use crate::sheet::{Change, Scope, Severity};
use crate::text;

pub const QUEUE: Reader = Reader {
    kind: "WORKLOAD_MANAGEMENT_QUEUE rows",
    command: "SELECT * FROM information_schema.WORKLOAD_MANAGEMENT_QUEUE;",
    precedence: MEASUREMENT,
    recognise: |source| {
        Match::sure_if(mentions(source, &NEEDS[..1]) && source.has_table(&NEEDS[..1]))
    },
    read: read_queue,
};

/// It runs last, since its averages fill only what no other file gave.
pub const STATUS: Reader = Reader {
    kind: "SHOW WORKLOAD MANAGEMENT STATUS",
    command: "SHOW WORKLOAD MANAGEMENT STATUS;",
    precedence: MEASUREMENT + 1,
    recognise: |source| {
        if !mentions(source, &["local queue", "to queue"]) {
            return Match::No;
        }
        let tables = source.tables().iter().filter(|table| table.has(STATUS_COLUMNS));
        let mut labels =
            tables.flat_map(|table| table.rows()).map(|row| row.text("Stat").to_ascii_lowercase());
        Match::sure_if(
            labels.any(|label| label.contains("local queue") || label.contains("to queue")),
        )
    },
    read: read_status,
};

const STATUS_COLUMNS: &[&str] = &["Stat", "Value"];
/// The queue's columns, in the order of `Resource`.
const NEEDS: [&str; 3] = ["Connections_per_leaf", "Threads_per_leaf", "Leaf_memory"];
const RUNNING: [&str; 3] = [
    "Running Connections Per Leaf (from local queue)",
    "Running Threads Per Leaf (from local queue)",
    "Running Memory (MB) On Leaves (from local queue)",
];
const MEDIUM_MEMORY: &str = "Memory Threshold (MB) to Queue Globally";

/// Memory is in megabytes. A query with one connection has no distributed join to imply.
fn need(resource: Resource, amount: u64) -> Change {
    match resource {
        Resource::Connections => {
            first_class().change(&query::CONNECTIONS, Some(amount).filter(|&n| n > 1))
        }
        Resource::Threads => first_class().change(&query::THREADS, Some(amount)),
        _ => first_class().change(&query::MEMORY, Some(Bytes::mib(amount))),
    }
}

/// A spreadsheet's row of totals has no start time.
fn is_query(row: Row<'_>, reading: &mut Reading<'_>) -> bool {
    let is_unreadable = |column: &&str| row.get(column).is_some_and(|cell| count(cell).is_none());
    let why = match NEEDS.into_iter().find(is_unreadable) {
        Some(column) => text!("`{}` is not a number", column.to_ascii_uppercase()),
        None if row.get("Start_time").is_some_and(Field::is_null) => {
            text!("it has no `START_TIME`")
        }
        None => return true,
    };
    reading.unusable(row.line(), text!("This row was not read: {}.", why));
    false
}

fn read_queue(source: &Source<'_>, reading: &mut Reading<'_>) {
    let mut rows = reading.rows(source, &NEEDS[..1]);
    rows.retain(|&row| is_query(row, reading));
    let needs = |row: &&Row<'_>| NEEDS.map(|column| row.get(column).and_then(count));
    let Some(heaviest) = rows.iter().rev().max_by_key(needs) else {
        return;
    };
    let line = heaviest.line();
    for ((resource, column), amount) in Resource::ALL.into_iter().zip(NEEDS).zip(needs(&heaviest)) {
        let Some(amount) = amount else {
            reading
                .unusable(line, text!("The column `{}` is missing.", column.to_ascii_uppercase()));
            continue;
        };
        let taken = reading.put(need(resource, amount), line);
        if rows.iter().any(|row| needs(&row) != needs(&heaviest)) {
            taken.assumed(text!(
                "The waiting queries differ; this is the one with the most connections."
            ));
        }
        let beside = |suffix| heaviest.get(&format!("{column}_{suffix}")).and_then(count);
        if let Some(free) =
            beside("limit").zip(beside("used")).map(|(limit, used)| limit.saturating_sub(used))
            && amount > free
        {
            let unit = if resource == Resource::Memory { " MB" } else { "" };
            let remark = text!(
                "The query waits for {}: it needs {}{}, with {}{} free.",
                resource.word(),
                amount,
                unit,
                free,
                unit
            );
            reading.observe(line, remark);
        }
    }
}

/// The numbers of the status, with their labels and lines. Of several aggregators, the first counts.
struct Status<'a>(Vec<(&'a str, u64, usize)>);

impl Status<'_> {
    fn get(&self, label: &str) -> Option<(u64, usize)> {
        let found = self.0.iter().find(|(own, ..)| own.eq_ignore_ascii_case(label));
        found.map(|&(_, value, line)| (value, line))
    }
}

fn read_status(source: &Source<'_>, reading: &mut Reading<'_>) {
    let mut status = Status(Vec::new());
    for row in reading.rows(source, STATUS_COLUMNS) {
        match row.get("Value").and_then(count).filter(|&value| value <= u32::MAX.into()) {
            Some(value) => status.0.push((row.text("Stat"), value, row.line())),
            None => reading.unusable(row.line(), text!("This row's value is not a count.")),
        }
    }
    read_aggregators(&status, reading);
    read_limits(&status, reading);
    read_memory(&status, reading);
    read_traffic(&status, reading);
}

fn manager(reading: &Reading<'_>) -> Manager {
    Model::read(reading.scenario().top()).manager
}

/// One memory threshold is a share of the leaf and the other an aggregator's part of it.
fn read_aggregators(status: &Status<'_>, reading: &mut Reading<'_>) {
    let top = reading.scenario().top();
    let is_known = is_stated(top.cell(&cluster::AGGREGATORS), reading)
        || top.get(&variables::EXPECTED_AGGREGATORS).is_some();
    let thresholds =
        status.get("Memory Threshold (MB) to Queue Locally").zip(status.get(MEDIUM_MEMORY));
    if let Some(((small @ 1.., line), (medium @ 1.., _))) = thresholds.filter(|_| !is_known) {
        let memory = small as f64 / top.get(&variables::MEMORY_THRESHOLD);
        let aggregators = (memory / medium as f64).round() as u64;
        let why = text!("It is worked out from the two memory thresholds.");
        reading.put(Scope::TOP.change(&cluster::AGGREGATORS, aggregators), line).assumed(why);
    }
}

fn read_limits(status: &Status<'_>, reading: &mut Reading<'_>) {
    let manager = manager(reading);
    let limits = [
        (
            Resource::Connections,
            &variables::MAX_CONNECTIONS,
            "Connections Threshold to Queue Globally",
            "connections_threshold_differs",
        ),
        (
            Resource::Threads,
            &variables::MAX_THREADS,
            "Threads Threshold to Queue Globally",
            "threads_threshold_differs",
        ),
    ];
    for (resource, input, label, name) in limits {
        let computed = manager.budget(Queue::Local, resource);
        let differs = |&(threshold, _): &(u64, usize)| computed.abs_diff(threshold.into()) > 1;
        let Some((threshold, line)) = status.get(label).filter(differs) else { continue };
        if is_stated(Scope::TOP.cell(&input.spec), reading) {
            let message = text!(
                "SingleStore reports {} {} for a queue, but these inputs give {}.",
                threshold,
                resource.word(),
                computed
            );
            reading
                .finding(Severity::Warning, name, line, message)
                .detail(text!("Check the number of aggregators."));
        } else {
            let why = text!("It is twice the threshold, times {} aggregators.", manager.shares);
            reading
                .put(Scope::TOP.change(input, 2 * threshold * manager.shares), line)
                .assumed(why);
        }
    }
}

fn read_memory(status: &Status<'_>, reading: &mut Reading<'_>) {
    let manager = manager(reading);
    if let Some((threshold, line)) = status.get(MEDIUM_MEMORY) {
        let memory = Bytes::mib(threshold) * manager.shares;
        reading.put(Scope::TOP.change(&cluster::MANAGED_MEMORY, Some(memory)), line);
    }
    if let Some((allocated @ 1.., line)) =
        status.get("Allocated Memory (MB) On Leaves (for local queue)")
    {
        reading
            .put(Scope::TOP.change(&cluster::ALLOCATED_MEMORY, Some(Bytes::mib(allocated))), line);
    }
}

fn read_traffic(status: &Status<'_>, reading: &mut Reading<'_>) {
    for (queue, word) in Queue::ALL.into_iter().zip(["local", "global"]) {
        let queries = |state| status.get(&format!("{state} Queries (from {word} queue)"));
        if let Some(((running, line), (waiting, _))) = queries("Running").zip(queries("Queued")) {
            reading.observe(
                line,
                text!(
                    "Of the {} queries, {} were running and {} waiting.",
                    queue.size(),
                    running,
                    waiting
                ),
            );
        }
    }
    let Some((running @ 1.., _)) = status.get("Running Queries (from local queue)") else { return };
    let has_plan =
        reading.scenario().set_value(first_class().cell(&query::RESHUFFLES.spec)).is_some();
    for (resource, label) in Resource::ALL.into_iter().zip(RUNNING) {
        let Some((total, line)) = status.get(label) else { continue };
        let average = need(resource, total.div_ceil(running));
        if !has_plan || resource != Resource::Connections {
            reading
                .suggest(average, line)
                .assumed(text!("It is the average of the {} running queries.", running));
        }
    }
}
