//! Reads a value as strictly as the program that owns it does.

use std::collections::BTreeSet;

use crate::engines::kylin::inputs::{BUILD, DEFAULTS, QUEUE, SPARDER};
use crate::formats::{Field, Setting, Settings};
use crate::import::{Reading, Source, Taken};
use crate::quantity::{Bytes, Unit, read_real};
use crate::sheet::{
    Cell, Change, Input, InputType, Kind, Member, Place, Role, Scope, Severity, Value,
};
use crate::text;
use crate::text::Text;

pub fn put<'r, T: InputType>(
    reading: &'r mut Reading<'_>,
    input: &'static Input<T>,
    value: T,
    line: usize,
) -> Taken<'r> {
    reading.put(Scope::TOP.change(input, value), line)
}

pub fn cell<T>(input: &'static Input<T>) -> Cell {
    Scope::TOP.cell(&input.spec)
}

/// The top's inputs whose keys start with one of these.
pub fn cells_behind(reading: &Reading<'_>, prefixes: &[&str]) -> Vec<Cell> {
    let mut cells = reading.scenario().cells();
    cells.retain(|cell| prefixes.iter().any(|prefix| cell.input.key.starts_with(prefix)));
    cells
}

/// The last value of each key, in the file's order.
pub fn latest(settings: &Settings) -> Vec<&Setting> {
    let mut seen = BTreeSet::new();
    let mut latest: Vec<&Setting> =
        settings.iter().rev().filter(|setting| seen.insert(&setting.key)).collect();
    latest.reverse();
    latest
}

/// Ambari and Cloudera Manager show Hadoop's settings as `key=value` lines.
pub fn hadoop_settings(source: &Source<'_>) -> Settings {
    Settings([source.hadoop(), source.properties()].map(|it| it.0.clone()).concat())
}

/// Whether a key of the file starts with this, in any letter case.
pub fn has_key(settings: &Settings, prefix: &str) -> bool {
    let starts = |setting: &Setting| {
        setting.key.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    settings.iter().any(starts)
}

/// `JavaUtils.byteStringAs`: digits, and perhaps a unit straight after them.
fn spark_size(text: &str, bare: Unit) -> Option<Bytes> {
    let (digits, suffix) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let unit = match suffix.len() {
        0 => bare,
        1 | 2 if !suffix.contains(['i', 'I']) => Unit::read(suffix)?,
        _ => return None,
    };
    Some(unit.size() * digits.parse::<i64>().ok()?.unsigned_abs())
        .filter(|size| i64::try_from(size.0 >> 20).is_ok())
}

fn is_sparks(key: &str) -> bool {
    ["spark.", "build.", "sparder."].iter().any(|prefix| key.starts_with(prefix))
}

/// What the owner of a setting would say is wrong with this text.
fn objection(cell: Cell, text: &str) -> Option<Text> {
    let is_sparks = is_sparks(cell.input.key);
    let is_heap =
        [&BUILD, &SPARDER, &DEFAULTS].iter().any(|layer| *cell.input == layer.executor.heap.spec);
    match cell.input.kind {
        Kind::Size { bare, .. } if is_sparks => match spark_size(text, bare) {
            None => Some(text!("Spark takes a whole number with k, m, g or t straight after it")),
            // A smaller bare heap is a value that the sheet can hold, and refuses itself.
            Some(size) if is_heap && size >= Bytes::mib(450) && text.parse::<u64>().is_ok() => {
                Some(text!("without a unit, Spark asks YARN for that many MiB"))
            }
            Some(_) => None,
        },
        Kind::Size { .. } if cell.input.role == Role::Hardware => None,
        Kind::Size { .. } | Kind::Count => {
            text.parse::<i32>().is_err().then(|| text!("it must be a whole number without a unit"))
        }
        Kind::Fraction | Kind::Real => {
            read_real(text).is_none().then(|| text!("it must be a plain number, such as 0.5"))
        }
        Kind::Switch if is_sparks => {
            text.to_lowercase().parse::<bool>().is_err().then(|| text!("it must be true or false"))
        }
        _ => None,
    }
}

/// A value that would be refused is a finding, and is not repaired.
pub fn set(reading: &mut Reading<'_>, cell: Cell, field: &Field) {
    if let Some(why) = objection(cell, &field.text).filter(|_| field.flaw.is_none()) {
        let finding = reading.refused_value(
            cell,
            "value_refused",
            field.line,
            text!("`{}` cannot be {}: {}.", cell.key(), field.quoted(), why),
        );
        if let Ok(value @ Some(_)) = cell.input.read(&field.text, Place::Link) {
            finding.try_setting(&[Change { cell, value }]);
        }
    } else if matches!(cell.input.kind, Kind::Switch) {
        if !(field.is("true") || field.is("false") || field.flaw.is_some()) {
            let message =
                text!("`{}` is neither true nor false, which Kylin takes for false.", cell.key());
            reading.finding(Severity::Warning, "switch_unclear", field.line, message);
        }
        reading.set_with(cell, field, |_| Ok(Some(Value::Switch(field.is("true")))));
    } else {
        reading.set(cell, field);
    }
}

/// Sets the input with this key, if there is one. Java would pass over a key in another letter case.
pub fn set_key(reading: &mut Reading<'_>, key: &str, field: &Field) {
    let sheet = reading.scenario().sheet;
    if let Some(cell) = sheet.cell(key) {
        return set(reading, cell, field);
    }
    let mut inputs = Member::flatten(sheet.form).into_iter();
    if let Some(Member::Input(meant)) = inputs.find(
        |member| matches!(member, Member::Input(input) if input.key.eq_ignore_ascii_case(key)),
    ) {
        reading.unusable(
            field.line,
            text!(
                "This key has no effect: letter case matters, and the setting is `{}`.",
                meant.key
            ),
        );
    }
}

/// One of Spark's settings, for the layer with this prefix.
pub fn set_spark(reading: &mut Reading<'_>, layer: &str, key: &str, field: &Field) {
    let why = match key {
        "spark.dynamicAllocation.enabled" if field.is("true") => {
            text!("Dynamic allocation is on. The sheet counts a fixed number of executors.")
        }
        "spark.yarn.queue"
            if layer == "sparder." && *reading.scenario().top().get(&QUEUE) != field.text =>
        {
            text!(
                "Sparder has a queue of its own, and the sheet puts it in the builds'. Set the \
                 query servers to 0 to size the builds' queue alone."
            )
        }
        "spark.submit.deployMode" if layer != "build." && field.is("cluster") => {
            text!(
                "This deploy mode has no effect: Sparder always runs in client mode, and builds \
                 take theirs from kylin.properties."
            )
        }
        _ => return set_key(reading, &format!("{layer}{key}"), field),
    };
    reading.unusable(field.line, why);
}
