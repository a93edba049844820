//! drill-override.conf: the two boot settings, and new defaults for options.

use super::option_named;
use crate::engines::drill::inputs::node::{ALLOCATOR_CAP, QUEUE_MEMORY};
use crate::formats::{Field, Setting};
use crate::import::{Match, Reading, Source};
use crate::quantity::read_real;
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
    reading.replaces([&ALLOCATOR_CAP.spec, &QUEUE_MEMORY.spec].map(|it| Scope::TOP.cell(it)));
    let lines: Vec<_> = source.text().lines().collect();
    let is_read = |key: &str, value: &Field, reading: &mut Reading<'_>| {
        let line = lines.get(value.line.saturating_sub(1)).copied().unwrap_or_default();
        let is_quoted = has_quoted_dot(line, key);
        if is_quoted {
            let message = text!("A dotted key in quotes has no effect: Drill looks up its path.");
            reading
                .finding(Severity::Warning, "quoted_key", value.line, message)
                .detail(text!("Remove the quotes."));
        }
        !is_quoted
    };
    for Setting { key, value } in settings.iter() {
        if let Some(option) = key.strip_prefix(OPTION_DEFAULTS).and_then(option_named)
            && is_read(key, value, reading)
        {
            // Only a default, which `ALTER SYSTEM` overrules.
            reading.as_hints(|reading| _ = reading.set(option.system_cell(), value));
        }
    }
    let [queue_memory, allocator_cap] = [QUEUE_MEMORY.spec.key, ALLOCATOR_CAP.spec.key]
        .map(|key| settings.get(key).filter(|value| is_read(key, value, reading)));
    if let Some(size) = queue_memory {
        reading.set(Scope::TOP.cell(&QUEUE_MEMORY.spec), &with_decimal_unit_spelled_out(size));
    }
    match allocator_cap {
        Some(cap) if cap.flaw.is_none() && read_real(&cap.text).is_none() => {
            let message = text!(
                "`{}` cannot be {}: it takes bytes, without a unit.",
                ALLOCATOR_CAP.spec.key,
                cap.quoted()
            );
            reading.refused_value(
                Scope::TOP.cell(&ALLOCATOR_CAP.spec),
                "value_refused",
                cap.line,
                message,
            );
        }
        Some(cap) => _ = reading.set(Scope::TOP.cell(&ALLOCATOR_CAP.spec), cap),
        None => {}
    }
}

/// In HOCON, what stands in quotes is one element of a path, whatever dots it has.
fn has_quoted_dot(line: &str, key: &str) -> bool {
    let mut quoted = line.split('"').skip(1).step_by(2);
    quoted
        .any(|part| part.contains('.') && part.contains(char::is_alphabetic) && key.contains(part))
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
