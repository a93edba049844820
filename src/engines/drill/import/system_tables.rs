//! `sys.memory` and `sys.drillbits`, which have a row for each Drillbit.

use crate::engines::drill::inputs::node::{DIRECT, HEAP, NODES};
use crate::engines::drill::model::Model;
use crate::formats::Field;
use crate::formats::table::{Row, Table};
use crate::import::{Match, Reading, Source};
use crate::quantity::Bytes;
use crate::sheet::{Input, Place, Scope, Severity};
use crate::text;

/// The first release that budgets hash joins.
const OLDEST_MODELLED: (u32, u32) = (1, 14);

fn is_memory(table: &Table) -> bool {
    table.has(&["direct_max"]) || table.has(&["heap_max", "user_port"])
}

fn is_drillbits(table: &Table) -> bool {
    table.has(&["control_port"]) && (table.has(&["user_port"]) || table.has(&["data_port"]))
}

pub fn recognise_memory(source: &Source<'_>) -> Match {
    Match::sure_if(source.tables().iter().any(is_memory))
}

pub fn recognise_drillbits(source: &Source<'_>) -> Match {
    Match::sure_if(source.tables().iter().any(is_drillbits))
}

pub fn read_memory(source: &Source<'_>, reading: &mut Reading<'_>) {
    for table in source.tables().iter().filter(|table| is_memory(table)) {
        let rows = reading.rows_of(table);
        count_nodes(table, rows.len(), reading);
        let started_with = Model::read(reading.scenario().top());
        let (has_cap, direct) =
            (started_with.environment.cap.is_some(), started_with.process.direct);
        let Some(field) = smallest(&rows, "direct_max", reading) else {
            reading.unusable(
                table.line,
                text!(
                    "The table has no `direct_max`. In sqlline, run `!set maxWidth 10000` first."
                ),
            );
            continue;
        };
        if has_cap && field.text == direct.0.to_string() {
            reading.observe(
                field.line,
                text!("Direct memory is {}, as the process cap gives it.", direct),
            );
            continue;
        }
        set_bytes(&DIRECT, field, reading);
        // The JVM reports its heap less a survivor space, so a file's exact value is better.
        if let Some(heap) = smallest(&rows, "heap_max", reading)
            .filter(|_| !reading.is_given(Scope::TOP.cell(&HEAP.spec)))
        {
            set_bytes(&HEAP, heap, reading);
        }
    }
}

fn set_bytes(input: &'static Input<Option<Bytes>>, field: &Field, reading: &mut Reading<'_>) {
    reading.set_with(Scope::TOP.cell(&input.spec), field, |bytes| {
        input.spec.read(&format!("{bytes}B"), Place::Link)
    });
}

/// A cell that cannot be read comes first, so that it is reported.
fn smallest<'a>(
    rows: &[Row<'a>],
    column: &'static str,
    reading: &mut Reading<'_>,
) -> Option<&'a Field> {
    let size = |field: &&Field| {
        field.text.replace(',', "").parse::<u64>().ok().filter(|_| field.flaw.is_none())
    };
    let cells = || rows.iter().filter_map(|row| row.get(column));
    let least = cells().min_by_key(size)?;
    if size(&least).is_some() && cells().any(|cell| size(&cell) != size(&least)) {
        reading.observe(
            least.line,
            text!("The Drillbits differ in `{}`. The smallest is used.", column),
        );
    }
    Some(least)
}

fn count_nodes(table: &Table, nodes: usize, reading: &mut Reading<'_>) {
    if table.gap.is_none() && nodes > 0 {
        reading.put(Scope::TOP.change(&NODES, nodes as u64), table.line);
    }
}

pub fn read_drillbits(source: &Source<'_>, reading: &mut Reading<'_>) {
    for table in source.tables().iter().filter(|table| is_drillbits(table)) {
        let rows = reading.rows_of(table);
        let online = rows
            .iter()
            .filter(|row| row.get("state").is_none_or(|state| state.is("ONLINE")))
            .count();
        count_nodes(table, online, reading);
        if online < rows.len() {
            reading.observe(
                table.line,
                text!(
                    "{} of {} Drillbits are not online, and get no work.",
                    rows.len() - online,
                    rows.len()
                ),
            );
        }
        let releases =
            rows.iter().filter_map(|row| Some((release(row.text("version"))?, row.line())));
        if let Some(((major, minor), line)) =
            releases.min().filter(|(release, _)| *release < OLDEST_MODELLED)
        {
            let message = text!(
                "Drill {}.{} does not budget hash joins. These rules hold from 1.14.",
                major,
                minor
            );
            reading.finding(Severity::Warning, "old_release", line, message);
        }
    }
}

fn release(version: &str) -> Option<(u32, u32)> {
    let mut parts = version.split('.').map(str::parse);
    Some((parts.next()?.ok()?, parts.next()?.ok()?))
}
