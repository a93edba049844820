//! JVM flags, from a command line, `jcmd`, an options file or a script.

use crate::engines::ignite::inputs::{
    COMPACT_HEADERS, COMPRESSED_OOPS, HEAP, HEAP_SHARE, JAVA, OBJECT_ALIGNMENT, ZGC,
};
use crate::engines::ignite::rules::layout::largest_compressed_heap;
use crate::import::{Match, Reading, Source};
use crate::jvm::{Flag, Flags};
use crate::sheet::{InputSpec, Scope};
use crate::text::Text;

const TOP: Scope = Scope::TOP;
static INPUTS: [(Flag, &InputSpec); 6] = [
    (Flag::MaxHeap, &HEAP.spec),
    (Flag::HeapShare, &HEAP_SHARE.spec),
    (Flag::CompressedOops, &COMPRESSED_OOPS.spec),
    (Flag::CompactHeaders, &COMPACT_HEADERS.spec),
    (Flag::Zgc, &ZGC.spec),
    (Flag::ObjectAlignment, &OBJECT_ALIGNMENT.spec),
];

/// Flags name no engine, so other evidence must.
pub fn recognise(source: &Source<'_>) -> Match {
    let text = source.bare_text();
    let matters = |flags: Flags| {
        INPUTS.iter().any(|&(flag, _)| flags.get(flag).is_some())
            || !flags.refusals(None).is_empty()
    };
    let has_flags = text.contains("-Xmx") || text.contains("-XX:");
    Match::possible_if(has_flags && matters(Flags::found_in(source.shell(), source.lines(), None)))
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    apply(&Flags::found_in(source.shell(), source.lines(), java(reading)), reading);
}

fn java(reading: &Reading<'_>) -> Option<u64> {
    let top = reading.scenario().top();
    top.is_set(&JAVA).then(|| top.get(&JAVA))
}

pub fn apply(flags: &Flags, reading: &mut Reading<'_>) {
    // Flags that size the heap are a whole command line, so what they leave out is not set.
    if flags.size(Flag::MaxHeap).is_some() || flags.heap_share().is_some() {
        reading.replaces(INPUTS.map(|(_, input)| TOP.cell(input)));
    }
    let refusals = flags.refusals(java(reading));
    for (flag, input) in INPUTS {
        if let Some(value) = flags.get(flag) {
            reading.set(TOP.cell(input), &value);
        }
    }
    let sized_by_max_ram = flags.get(Flag::MaxRam).filter(|_| flags.get(Flag::MaxHeap).is_none());
    if let Some((field, heap)) = sized_by_max_ram.zip(flags.heap(java(reading).unwrap_or(17)).max) {
        reading.put(TOP.change(&HEAP, heap), field.line);
    }
    keep_alignment(flags, reading);
    for refusal in refusals {
        let input = INPUTS.iter().find(|(flag, _)| *flag == refusal.flag).map(|&(_, input)| input);
        let name = if refusal.flag == Flag::MaxHeap { "heap_refused" } else { "flag_refused" };
        reading
            .refused_value(
                TOP.cell(input.unwrap_or(&HEAP.spec)),
                name,
                refusal.line,
                refusal.message,
            )
            .detail(refusal.advice)
            .engine_says(Text::fixed(refusal.jvm_says));
    }
}

/// On the sheet, asking for compression implies the alignment that it needs; the JVM keeps 8.
fn keep_alignment(flags: &Flags, reading: &mut Reading<'_>) {
    let top = reading.scenario().top();
    let is_too_large =
        top.get(&HEAP) > largest_compressed_heap(8) && !top.is_set(&OBJECT_ALIGNMENT);
    if let Some(asked) = flags.get(Flag::CompressedOops).filter(|it| it.is("true") && is_too_large)
    {
        reading.put(TOP.change(&OBJECT_ALIGNMENT, Some(8)), asked.line);
    }
}
