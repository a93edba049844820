//! JVM flags, from a command line, `jcmd`, an options file or a script.

use crate::engines::ignite::inputs::*;
use crate::engines::ignite::rules::layout::largest_compressed_heap;
use crate::formats::{Field, Flaw};
use crate::import::{Match, Reading, Source};
use crate::quantity::{Bytes, Unit};
use crate::sheet::{InputSpec, Scope, Severity, Value};
use crate::text;

const TOP: Scope = Scope::TOP;
const MAX_HEAP: &str = "MaxHeapSize";
const HEAP_SHARE: &str = "MaxRAMPercentage";
static LAYOUT_FLAGS: [(&str, &InputSpec); 4] = [
    ("UseCompressedOops", &COMPRESSED_OOPS.spec),
    ("UseCompactObjectHeaders", &COMPACT_HEADERS.spec),
    ("UseZGC", &ZGC.spec),
    ("ObjectAlignmentInBytes", &OBJECT_ALIGNMENT.spec),
];

/// The name of a flag that matters here, and its value.
type Flag = (&'static str, Field);

pub fn recognise(source: &Source<'_>) -> Match {
    let text = source.bare_text();
    if !(text.contains("-Xmx") || text.contains("-XX:")) || flags(source).is_empty() {
        Match::No
    } else if ["IGNITE_", "org.apache.ignite", "ignite.sh"].iter().any(|mark| text.contains(mark)) {
        Match::Sure
    } else {
        Match::Possible
    }
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let flags = flags(source);
    let last =
        |wanted: &str| flags.iter().rfind(|(name, _)| *name == wanted).map(|(_, value)| value);
    match (last(MAX_HEAP), last(HEAP_SHARE)) {
        (Some(size), _) => heap(size, reading),
        (None, Some(percent)) => heap_from_share(percent, reading),
        (None, None) => {}
    }
    for (name, input) in LAYOUT_FLAGS {
        if let Some(value) = last(name) {
            reading.set(TOP.cell(input), value);
        }
    }
    // On the sheet, asking for compression implies the alignment that it needs; the JVM keeps 8.
    let top = reading.scenario().top();
    let is_too_large =
        top.get(&HEAP) > largest_compressed_heap(8) && !top.is_set(&OBJECT_ALIGNMENT);
    if let Some(asked) = last("UseCompressedOops").filter(|value| value.is("true") && is_too_large)
    {
        reading.put(TOP.change(&OBJECT_ALIGNMENT, Some(8)), asked.line);
    }
}

/// In a script, the final values of its variables count; elsewhere, every line but comments.
fn flags(source: &Source<'_>) -> Vec<Flag> {
    let (mut assigned, mut seen) = (Vec::new(), std::collections::BTreeSet::new());
    let mut flags = Vec::new();
    for setting in source.shell().iter().rev() {
        let found = flags_in(&setting.value);
        for (name, _) in &found {
            if !assigned.contains(name) {
                assigned.push(*name);
            }
        }
        if seen.insert(&setting.key) {
            flags.extend(found.into_iter().rev());
        }
    }
    flags.reverse();
    for (line, text) in source.lines() {
        let code = text.split('#').next().unwrap_or_default().trim_start();
        if code.contains("-X")
            && !["//", "::", "rem ", "REM ", "<!--"].iter().any(|mark| code.starts_with(mark))
        {
            flags.extend(
                flags_in(&Field::new(code, line))
                    .into_iter()
                    .filter(|(name, _)| !assigned.contains(name)),
            );
        }
    }
    flags
}

fn flags_in(options: &Field) -> Vec<Flag> {
    let words = options.text.split(|c: char| c.is_whitespace() || "\"'[]<>;\\".contains(c));
    let flag = |word: &str| {
        let word = word[word.find("-X")?..].trim_end_matches(',');
        let (name, value) = match word.strip_prefix("-XX:") {
            Some(on) if on.starts_with('+') => (&on[1..], "true"),
            Some(off) if off.starts_with('-') => (&off[1..], "false"),
            Some(pair) => pair.split_once('=')?,
            None => (MAX_HEAP, word.strip_prefix("-Xmx")?),
        };
        let mut known = LAYOUT_FLAGS.iter().map(|(name, _)| *name).chain([MAX_HEAP, HEAP_SHARE]);
        let has_number = value.starts_with(|c: char| c.is_ascii_digit());
        let flaw = match options.flaw {
            _ if value.contains(['$', '%', '`', '{']) => Some(Flaw::Unresolved),
            // An unknown variable elsewhere in the options does not touch this flag.
            Some(Flaw::Unresolved) if has_number || !word.ends_with(value) => None,
            flaw => flaw,
        };
        Some((known.find(|&known| known == name)?, Field { flaw, ..options.with_text(value) }))
    };
    // Prose and stack traces mention `-Xmx` without a value.
    words
        .filter_map(flag)
        .filter(|(_, value)| !value.text.is_empty() || value.flaw.is_some())
        .collect()
}

/// The JVM takes whole numbers with at most one letter.
fn size(text: &str) -> Option<Bytes> {
    let digits = text.strip_suffix(|c: char| "kmgtKMGT".contains(c)).unwrap_or(text);
    let unit = Unit::read(&text[digits.len()..]).unwrap_or(Unit::Byte);
    digits.parse().ok().map(|count: u64| unit.size() * count)
}

fn heap(field: &Field, reading: &mut Reading<'_>) {
    let size = size(&field.text);
    if size.is_none() && matches!(field.flaw, None | Some(Flaw::Conditional)) {
        let message = text!("the JVM does not start: `-Xmx` cannot be {}.", field.quoted());
        reading
            .finding(Severity::Refusal, "heap_refused", field.line, message)
            .detail(text!("It takes a whole number and one letter, such as `1536m` or `8g`."))
            .engine_says(text!("Invalid maximum heap size"));
        return;
    }
    let value = size.map(|size| Value::Whole(size.0.try_into().unwrap_or(i64::MAX)));
    reading.set_with(TOP.cell(&HEAP.spec), field, |_| Ok(value));
}

fn heap_from_share(percent: &Field, reading: &mut Reading<'_>) {
    let share = percent.text.parse::<f64>().ok().filter(|percent| (0.0..=100.0).contains(percent));
    let Some((share, host)) = share.zip(reading.scenario().top().get(&HOST_MEMORY)) else {
        let why = text!(
            "`MaxRAMPercentage` was not read. It needs a number, and `host_memory` to be given \
             first."
        );
        return reading.unusable(percent.line, why);
    };
    let heap = Bytes((host.as_f64() * share / 100.0) as u128).down_to_multiple(Bytes::mib(1));
    reading.put(TOP.change(&HEAP, heap), percent.line).assumed(text!(
        "It is {}% of the host's {}, if that is what the JVM sees.",
        share,
        host
    ));
}
