//! `sys.options` with the columns of any release, and `sys.options_old`.

use super::summary::has_profile;
use super::{first_class, option_named, unset};
use crate::engines::drill::inputs::option::OptionSpec;
use crate::engines::drill::inputs::options::ALL;
use crate::formats::table::{Row, Table};
use crate::formats::{Field, Flaw};
use crate::import::{Match, Reading, Source};
use crate::sheet::Place;
use crate::text;

const VALUE_COLUMNS: [&str; 4] = ["val", "num_val", "float_val", "bool_val"];
/// What the columns beside the value hold.
const LABELS: &str = "BIT BIGINT FLOAT VARCHAR BOOLEAN LONG DOUBLE STRING ALL SYSTEM_AND_SESSION \
                      SESSION_AND_QUERY BOOT SYSTEM SESSION QUERY DEFAULT CHANGED";

/// Where a row's value is set, from the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Default,
    System,
    Session,
}

fn name(row: Row<'_>) -> Option<&Field> {
    row.get("name").or(row.cells.first().filter(|_| row.table.columns.is_empty()))
}

fn is_options(table: &Table) -> bool {
    table.has(&["name", "optionScope"])
        || table.rows().filter_map(name).any(|name| option_named(&name.text).is_some())
}

pub fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(source.tables().iter().any(is_options))
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    for table in source.tables().iter().filter(|table| is_options(table)) {
        // A table that lists options of no bearing was not cut down to a few names.
        let is_whole = table.gap.is_none() && table.rows().filter_map(name).count() > ALL.len();
        if is_whole && !has_profile(first_class(), reading) {
            reading.replaces(ALL.iter().map(|option| first_class().cell(&option.session)));
        }
        let mut rows: Vec<_> =
            reading.rows_of(table).into_iter().map(|row| (level(row), row)).collect();
        rows.sort_unstable_by_key(|(level, row)| (*level, row.line()));
        let mut defaults = 0_u64;
        for (level, row) in rows {
            if let Some(option) = option_of(row, reading) {
                defaults += u64::from(read_row(option, level, row, reading));
            }
        }
        if defaults > 0 {
            reading.observe(
                table.line,
                text!("Options that bear on sizing and have their defaults: {}.", defaults),
            );
        }
    }
}

fn option_of(row: Row<'_>, reading: &mut Reading<'_>) -> Option<&'static OptionSpec> {
    let name = name(row)?;
    let start = name.text.trim_end_matches(['.', '…']);
    if name.flaw == Some(Flaw::CutOff) && ALL.iter().any(|option| option.name().starts_with(start))
    {
        reading.unusable(
            name.line,
            text!("An option's name is cut off. In sqlline, run `!set maxWidth 10000` first."),
        );
    }
    option_named(&name.text)
}

/// Without a header, the scope is the last of the cells that could be one.
fn level(row: Row<'_>) -> Level {
    let level_of = |cell: &Field| {
        let levels = [
            ("BOOT", Level::Default),
            ("SYSTEM", Level::System),
            ("SESSION", Level::Session),
            ("QUERY", Level::Session),
        ];
        levels.into_iter().find(|(word, _)| cell.is(word)).map(|(_, level)| level)
    };
    let unlabelled = row.cells.iter().filter(|_| row.table.columns.is_empty());
    let level = row
        .get("optionScope")
        .or(row.get("type"))
        .into_iter()
        .chain(unlabelled)
        .rev()
        .find_map(level_of);
    let is_default = row.get("status").is_some_and(|status| status.is("DEFAULT"));
    match level {
        None | Some(Level::System) if is_default => Level::Default,
        _ => level.unwrap_or(Level::System),
    }
}

fn value(row: Row<'_>) -> Option<&Field> {
    let labelled = VALUE_COLUMNS.into_iter().filter_map(|column| row.get(column));
    let unlabelled = row.cells[1..].iter().filter(|cell| {
        row.table.columns.is_empty() && !LABELS.split(' ').any(|label| cell.is(label))
    });
    labelled.chain(unlabelled).find(|cell| !cell.is_null())
}

/// Whether the row only confirms a default.
fn read_row(
    option: &'static OptionSpec,
    level: Level,
    row: Row<'_>,
    reading: &mut Reading<'_>,
) -> bool {
    let Some(field) = value(row) else {
        reading.unusable(
            row.line(),
            text!("`{}` has no value here. Select the `val` column too.", option.name()),
        );
        return false;
    };
    let is_usual = field.flaw.is_none()
        && option.system.read(&field.text, Place::Link) == Ok(option.system.default());
    match level {
        Level::Default if is_usual => unset(reading, option.system_cell(), field.line),
        Level::Session => _ = reading.set(first_class().cell(&option.session), field),
        _ => _ = reading.set(option.system_cell(), field),
    }
    level == Level::Default && is_usual
}
