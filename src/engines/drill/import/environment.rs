//! `drill-env.sh`, read as the start script and then the JVM read it.

use super::unset;
use crate::engines::drill::inputs::cap::Cap;
use crate::engines::drill::inputs::{CODE_CACHE, CORES, DIRECT, HEAP, HOST_MEMORY, PROCESS_CAP};
use crate::formats::{Field, Flaw};
use crate::import::{Match, Reading, Source};
use crate::quantity::Bytes;
use crate::sheet::{Input, InputSpec, Place, Scope, Severity};
use crate::text;
use crate::text::Text;

type Size = &'static Input<Option<Bytes>>;

static SIZES: [(&str, Size); 3] = [
    ("DRILL_HEAP", &HEAP),
    ("DRILL_MAX_DIRECT_MEMORY", &DIRECT),
    ("DRILLBIT_CODE_CACHE_SIZE", &CODE_CACHE),
];

/// In the order of the JVM's command line, where they follow the sizes above.
const FLAG_VARIABLES: [&str; 2] = ["DRILL_JAVA_OPTS", "DRILLBIT_JAVA_OPTS"];

static FLAGS: [(&str, &InputSpec); 4] = [
    ("-Xmx", &HEAP.spec),
    ("-XX:MaxDirectMemorySize=", &DIRECT.spec),
    ("-XX:ReservedCodeCacheSize=", &CODE_CACHE.spec),
    ("-XX:ActiveProcessorCount=", &CORES.spec),
];

fn variables() -> impl Iterator<Item = &'static str> {
    SIZES.iter().map(|(name, _)| *name).chain([PROCESS_CAP.spec.key]).chain(FLAG_VARIABLES)
}

/// Drill's own file has every line commented out.
pub fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(variables().any(|name| source.text().contains(&format!("{name}="))))
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let script = source.shell();
    if variables().all(|name| script.get(name).is_none()) {
        return reading
            .observe(0, text!("It sets no memory variable, so a Drillbit has its defaults."));
    }
    if let Some(field) = script.get(PROCESS_CAP.spec.key) {
        cap(field, reading);
    }
    for (name, input) in SIZES {
        if let Some(field) = script.get(name) {
            size(name, input, field, reading);
        }
    }
    FLAG_VARIABLES
        .into_iter()
        .filter_map(|name| script.get(name))
        .for_each(|field| flags(field, reading));
}

/// What follows a value's digits, if it starts with any.
fn suffix(field: &Field) -> Option<String> {
    let rest = field.text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < field.text.len()).then(|| rest.to_ascii_uppercase())
}

/// The reading itself reports a value that is cut off or unresolved.
fn is_whole(field: &Field) -> bool {
    matches!(field.flaw, None | Some(Flaw::Conditional))
}

fn cap(field: &Field, reading: &mut Reading<'_>) {
    let cell = Scope::TOP.cell(&PROCESS_CAP.spec);
    if is_whole(field) && field.text.is_empty() {
        return unset(reading, cell, field.line);
    }
    if is_whole(field) && !matches!(suffix(field).as_deref(), Some("G" | "M" | "%" | "K")) {
        return misread(PROCESS_CAP.spec.key, field, reading);
    }
    if reading.set(cell, field).is_used() {
        // The cap decides every size that the files leave unset.
        for cell in SIZES.map(|(_, input)| Scope::TOP.cell(&input.spec)) {
            if !reading.is_given(cell) {
                unset(reading, cell, field.line);
            }
        }
    }
}

fn size(name: &'static str, input: Size, field: &Field, reading: &mut Reading<'_>) {
    let (cell, top) = (Scope::TOP.cell(&input.spec), reading.scenario().top());
    let has_cap = !top.get(&PROCESS_CAP).is_empty();
    match suffix(field).as_deref() {
        _ if !is_whole(field) => _ = reading.set(cell, field),
        _ if field.text.is_empty() => unset(reading, cell, field.line),
        Some("G" | "M") => _ = reading.set(cell, field),
        Some("%") if has_cap => {
            match Cap::read(&field.text).and_then(|share| share.size(top.get(&HOST_MEMORY))) {
                Some(size) => _ = reading.put(Scope::TOP.change(input, Some(size)), field.line),
                None => reading.unusable(
                    field.line,
                    text!(
                        "`{}` is a percentage of RAM. Enter the RAM, then read the file again.",
                        name
                    ),
                ),
            }
        }
        _ if has_cap => misread(name, field, reading),
        _ => jvm_value(name, &input.spec, field, reading),
    }
}

fn misread(name: &'static str, field: &Field, reading: &mut Reading<'_>) {
    let message = text!("The start script misreads `{}`, which is {}.", name, field.quoted());
    refuse(
        message,
        text!("Write a whole number and then `G` or `M`, such as `8G`."),
        field,
        reading,
    );
}

fn refuse(message: Text, advice: Text, field: &Field, reading: &mut Reading<'_>) {
    reading.finding(Severity::Error, "size_refused", field.line, message).detail(advice);
}

/// To the JVM, a bare number is bytes.
fn jvm_value(
    name: &'static str,
    input: &'static InputSpec,
    field: &Field,
    reading: &mut Reading<'_>,
) {
    let unit = match suffix(field).as_deref() {
        Some("") if input != &CORES.spec => "B",
        Some("" | "K" | "M" | "G" | "T") => "",
        _ => {
            let message = text!(
                "The JVM refuses `{}`, which is {}, so the Drillbit does not start.",
                name,
                field.quoted()
            );
            return refuse(
                message,
                text!("Write a whole number and one letter, such as `8G` or `1536M`."),
                field,
                reading,
            );
        }
    };
    reading.set_with(Scope::TOP.cell(input), field, |number| {
        input.read(&format!("{number}{unit}"), Place::Link)
    });
}

fn flags(field: &Field, reading: &mut Reading<'_>) {
    for word in field.text.split_whitespace() {
        for (flag, input) in FLAGS {
            if let Some(value) = word.strip_prefix(flag) {
                // An unknown variable elsewhere on the line leaves this flag as it is.
                let flaw = field.flaw.filter(|&flaw| flaw == Flaw::Conditional);
                let value = Field { flaw, ..field.with_text(value) };
                if field.flaw == Some(Flaw::Unresolved) && suffix(&value).is_none() {
                    reading.set(Scope::TOP.cell(input), field);
                } else {
                    jvm_value(flag.trim_end_matches('='), input, &value, reading);
                }
            }
        }
    }
}
