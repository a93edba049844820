//! `drill-env.sh`, read as the start script and then the JVM read it.

use super::unset;
use crate::engines::drill::inputs::cap::Cap;
use crate::engines::drill::inputs::node::{
    CODE_CACHE, CORES, DIRECT, HEAP, HOST_MEMORY, PROCESS_CAP,
};
use crate::engines::drill::model::Model;
use crate::engines::drill::rules::process::DEFAULT_DIRECT;
use crate::formats::{Field, Flaw, Settings};
use crate::import::{Match, Reading, Source};
use crate::jvm::{self, Flag, Flags};
use crate::quantity::Bytes;
use crate::sheet::{Cell, Input, InputSpec, Scope};
use crate::text;
use crate::text::Text;

type Size = &'static Input<Option<Bytes>>;

const REFUSED: &str = "size_refused";

static SIZES: [(&str, Size); 3] = [
    ("DRILL_HEAP", &HEAP),
    ("DRILL_MAX_DIRECT_MEMORY", &DIRECT),
    ("DRILLBIT_CODE_CACHE_SIZE", &CODE_CACHE),
];

/// In the order of the JVM's command line, where they follow the sizes above.
const FLAG_VARIABLES: [&str; 2] = ["DRILL_JAVA_OPTS", "DRILLBIT_JAVA_OPTS"];

static FLAGS: [(Flag, &InputSpec); 4] = [
    (Flag::MaxHeap, &HEAP.spec),
    (Flag::DirectMemory, &DIRECT.spec),
    (Flag::CodeCache, &CODE_CACHE.spec),
    (Flag::Processors, &CORES.spec),
];

fn variables() -> impl Iterator<Item = &'static str> {
    SIZES.iter().map(|(name, _)| *name).chain([PROCESS_CAP.spec.key]).chain(FLAG_VARIABLES)
}

fn names_a_variable(text: &str) -> bool {
    text.match_indices('=').any(|(end, _)| variables().any(|name| text[..end].ends_with(name)))
}

/// Drill's own file has every line commented out.
pub fn recognise(source: &Source<'_>) -> Match {
    Match::sure_if(names_a_variable(source.text()))
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let script = source.shell();
    if variables().all(|name| script.get(name).is_none()) {
        let mut lines = source.lines().filter(|(_, text)| !text.trim_start().starts_with('#'));
        if let Some((line, _)) = lines.find(|(_, text)| names_a_variable(text)) {
            let why = text!("This line does not set its variable itself, so it was not used.");
            return reading.unusable(line, why);
        }
        reading.observe(0, text!("It sets no memory variable, so a Drillbit has its defaults."));
    }
    apply(script, reading);
}

/// `variables` are all that a Drillbit starts with, so what they leave out has its default.
pub fn apply(variables: &Settings, reading: &mut Reading<'_>) {
    let sizes = SIZES.map(|(_, input)| &input.spec);
    reading.replaces(sizes.into_iter().chain([&PROCESS_CAP.spec]).map(|it| Scope::TOP.cell(it)));
    let is_stated = |name| variables.get(name).is_some_and(|field| !field.text.is_empty());
    let is_direct_stated = [PROCESS_CAP.spec.key, DIRECT.spec.alias].into_iter().any(is_stated);
    if !is_direct_stated && !reading.is_given(Scope::TOP.cell(&DIRECT.spec)) {
        reading.put(Scope::TOP.change(&DIRECT, Some(DEFAULT_DIRECT)), 0);
    }
    amend(variables, reading);
}

/// `variables` are only some of them, and the other sizes stay.
pub fn amend(variables: &Settings, reading: &mut Reading<'_>) {
    if let Some(field) = variables.get(PROCESS_CAP.spec.key) {
        cap(field, reading);
    }
    for (name, input) in SIZES {
        if let Some(field) = variables.get(name) {
            size(name, input, field, reading);
        }
    }
    java_options(variables, reading);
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
        return misread(PROCESS_CAP.spec.key, cell, field, reading);
    }
    reading.set(cell, field);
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
        _ if has_cap => misread(name, cell, field, reading),
        _ => match jvm::read_size(&field.text) {
            Some(size) => _ = reading.put(Scope::TOP.change(input, Some(size)), field.line),
            None => unreadable(name, cell, field, reading),
        },
    }
}

fn misread(name: &'static str, cell: Cell, field: &Field, reading: &mut Reading<'_>) {
    let message = text!("The start script misreads `{}`, which is {}.", name, field.quoted());
    reading
        .refused_value(cell, REFUSED, field.line, message)
        .detail(text!("Write a whole number and then `G` or `M`, such as `8G`."));
}

fn unreadable(name: &'static str, cell: Cell, field: &Field, reading: &mut Reading<'_>) {
    let message = text!(
        "The JVM refuses `{}`, which is {}, so the Drillbit does not start.",
        name,
        field.quoted()
    );
    reading
        .refused_value(cell, REFUSED, field.line, message)
        .detail(text!("Write a whole number and one letter, such as `8G` or `1536M`."));
}

/// They follow the start script's own flags, and so win, but its `-Xms` stays.
fn java_options(variables: &Settings, reading: &mut Reading<'_>) {
    let heap = Model::read(reading.scenario().top()).process.heap;
    let names = FLAG_VARIABLES.into_iter().chain([Flags::OVERRIDING_VARIABLE]);
    let own = Flags::of(names.filter_map(|name| variables.get(name)));
    for (flag, input) in FLAGS {
        if let Some(field) = own.get(flag) {
            reading.set(Scope::TOP.cell(input), &field);
        }
    }
    let start = Field::new(format!("-Xms{}", heap.0), 0);
    for refusal in Flags::of([&start]).then(own).refusals(None) {
        let known = FLAGS.into_iter().find(|&(flag, _)| flag == refusal.flag);
        let cell = Scope::TOP.cell(known.map_or(&HEAP.spec, |(_, input)| input));
        reading
            .refused_value(cell, REFUSED, refusal.line, refusal.message)
            .detail(refusal.advice)
            .engine_says(Text::fixed(refusal.jvm_says));
    }
}
