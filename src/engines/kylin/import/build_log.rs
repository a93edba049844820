//! The settings that a build logs. Of several builds, the last one's win.

use std::collections::BTreeMap;

use super::queue;
use super::values::{cell, put, set, set_spark};
use crate::engines::kylin::inputs::{
    COUNT_DISTINCT, CUBOIDS, LEAF_TASKS, REQUIRED_CORES, SOURCE_SIZE, VERSION,
};
use crate::engines::kylin::rules::auto::Version;
use crate::formats::{Field, Flaw, log};
use crate::import::{Match, Reading, Source};
use crate::quantity::Bytes;
use crate::text;

const AUTOMATIC: &str = "Auto set spark conf:";
const OVERRIDDEN: &str = "Override user-defined spark conf";
const LAYOUTS: &str = "based on the number of layouts:";

pub(super) fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(
        [AUTOMATIC, OVERRIDDEN, LAYOUTS].iter().any(|marker| source.text().contains(marker)),
    )
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    reading.as_hints(|reading| read_last_run(source.text(), reading));
    queue::follow_name(reading);
}

fn read_last_run(text: &str, reading: &mut Reading<'_>) {
    let last_number = |marker| {
        let field = log::after(text, marker).last()?;
        Some(field.with_text(field.text.split(|c: char| !c.is_ascii_digit() && c != '-').next()?))
    };
    let numbers = [
        (LAYOUTS, cell(&CUBOIDS)),
        ("tasks required to run the job is", cell(&LEAF_TASKS)),
        ("require cores:", cell(&REQUIRED_CORES)),
    ];
    for (marker, cell) in numbers {
        if let Some(field) = last_number(marker) {
            set(reading, cell, &field);
        }
    }
    for (key, value) in last_settings(text, reading) {
        match key.as_str() {
            "count_distinct" => set(reading, cell(&COUNT_DISTINCT), &value),
            "spark.sql.shuffle.partitions" => source_size(&value, reading),
            _ => set_spark(reading, "build.", &key, &value),
        }
    }
}

/// Kylin 4 logs a key a line, the overrides last. Kylin 5 logs the overrides, then the merged settings, as JSON.
fn last_settings(text: &str, reading: &mut Reading<'_>) -> BTreeMap<String, Field> {
    let automatic = log::after(text, AUTOMATIC).map(|field| (true, field));
    let mut entries: Vec<_> =
        automatic.chain(log::after(text, OVERRIDDEN).map(|field| (false, field))).collect();
    entries.sort_by_key(|(_, field)| field.line);

    let (mut settings, mut version, mut was_opening) = (BTreeMap::new(), None, false);
    for (is_automatic, field) in entries {
        let entry = field.text.trim_start_matches([':', ',', ' ']);
        let is_five = entry.starts_with('{');
        let is_opening = is_automatic != is_five;
        if is_opening && !was_opening {
            settings.clear();
        }
        was_opening = is_opening;
        version = Some((if is_five { Version::Five } else { Version::Four }, field.line));
        match pairs(entry, &field) {
            Some(pairs) => settings.extend(pairs),
            None => reading.unusable(field.line, text!("These Spark settings are cut off.")),
        }
    }
    if let Some((version, line)) = version {
        put(reading, &VERSION, version, line);
    }
    settings
}

fn pairs(entry: &str, field: &Field) -> Option<Vec<(String, Field)>> {
    if entry.starts_with('{') {
        let object: BTreeMap<String, String> =
            serde_json::Deserializer::from_str(entry).into_iter().next()?.ok()?;
        return Some(
            object.into_iter().map(|(key, value)| (key, field.with_text(value))).collect(),
        );
    }
    let (key, value) = entry.trim_start_matches("set ").split_once('=')?;
    // Every such line ends in a full stop, so one without has lost its end.
    let value = match value.trim().strip_suffix('.') {
        Some(whole) => field.with_text(whole),
        None => Field { flaw: Some(Flaw::CutOff), ..field.with_text(value.trim()) },
    };
    Some(vec![(key.trim().to_owned(), value)])
}

fn source_size(partitions: &Field, reading: &mut Reading<'_>) {
    if let (Ok(count), None) = (partitions.text.parse::<u32>(), partitions.flaw) {
        put(reading, &SOURCE_SIZE, Bytes::mib(32) * count.into(), partitions.line).assumed(text!(
            "Kylin makes a shuffle partition for each 32 MiB of source, unless their number is \
             set."
        ));
    }
}
