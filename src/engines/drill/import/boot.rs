//! drill-override.conf: the two boot settings, and new defaults for options.

use super::option_named;
use crate::engines::drill::inputs::{ALLOCATOR_CAP, QUEUE_MEMORY};
use crate::formats::{Field, Setting};
use crate::import::{Match, Reading, Source};
use crate::sheet::{Scope, Severity};
use crate::text;

const OPTION_DEFAULTS: &str = "drill.exec.options.";

pub fn recognise(source: &Source<'_>) -> Match {
    let is_drills = |Setting { key, .. }: &Setting| {
        ["drill.exec.", "drill.memory."].iter().any(|prefix| key.starts_with(prefix))
            && !key.contains(char::is_whitespace)
    };
    Match::sure_if(source.text().contains("drill") && source.hocon().iter().any(is_drills))
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let settings = source.hocon();
    for Setting { key, value } in settings.iter() {
        if let Some(option) = key.strip_prefix(OPTION_DEFAULTS).and_then(option_named) {
            reading.set(option.system_cell(), value);
        }
    }
    if let Some(size) = settings.get(QUEUE_MEMORY.spec.key) {
        reading.set(Scope::TOP.cell(&QUEUE_MEMORY.spec), &with_decimal_unit_spelled_out(size));
    }
    match settings.get(ALLOCATOR_CAP.spec.key) {
        Some(cap) if cap.flaw.is_none() && cap.text.parse::<f64>().is_err() => {
            let message = text!(
                "`{}` cannot be {}: it takes bytes, without a unit.",
                ALLOCATOR_CAP.spec.key,
                cap.quoted()
            );
            reading.finding(Severity::Refusal, "value_refused", cap.line, message);
        }
        Some(cap) => _ = reading.set(Scope::TOP.cell(&ALLOCATOR_CAP.spec), cap),
        None => {}
    }
}

/// To HOCON, `8G` is binary and `8GB` is not.
fn with_decimal_unit_spelled_out(size: &Field) -> Field {
    let in_bytes = |(unit, power)| {
        let number = size.text.strip_suffix(unit)?.trim_end();
        Some(size.with_text(format!("{number}e{power}")))
    };
    let units = [("kB", 3), ("MB", 6), ("GB", 9), ("TB", 12)];
    units.into_iter().find_map(in_bytes).unwrap_or_else(|| size.clone())
}
