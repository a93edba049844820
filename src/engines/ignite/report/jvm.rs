//! The JVM's layout, and flags that it refuses or ignores.

use super::figures::{ALIGNMENT, HASH_OVERHEAD, REFERENCE_SIZE};
use crate::engines::ignite::inputs::{
    COMPACT_HEADERS, COMPRESSED_OOPS, HEAP, JAVA, OBJECT_ALIGNMENT,
};
use crate::engines::ignite::model::Model;
use crate::engines::ignite::rules::layout::largest_compressed_heap;
use crate::quantity::Bytes;
use crate::sheet::{Basis, Reporter, Severity};
use crate::text;

/// Up to about here, wider references cost more than the extra heap gives.
const WORTH_WIDE_REFERENCES: Bytes = Bytes::gib(48);

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    layout(model, report);
    refused_flags(model, report);
    wide_references(model, report);
}

fn layout(model: &Model<'_>, report: &mut impl Reporter) {
    let (jvm, layout) = (model.jvm, model.jvm.assumed_layout());
    let size = |bytes: u64| Bytes(bytes.into());
    let references =
        || if jvm.compresses() { text!("compressed") } else { text!("not compressed") };
    let guess = || match jvm.compresses() {
        true => text!("max(8, floor({} / 4 GiB)) rounded up to a power of two", jvm.heap),
        false => text!("references are not compressed"),
    };
    report.figure(&REFERENCE_SIZE, size(layout.reference), Basis::Engine, references);
    let figure = report.figure(&ALIGNMENT, size(layout.alignment), Basis::Engine, guess);
    if layout.alignment != jvm.alignment() {
        figure.note(|| {
            text!(
                "Ignite guesses this from the heap; the JVM really aligns to {} bytes.",
                jvm.alignment()
            )
        });
    }
    let working =
        || text!("floor(4 × {} / 3) + {}", size(layout.reference), size(layout.hash_map_entry()));
    report.figure(&HASH_OVERHEAD, size(layout.hash_overhead()), Basis::Engine, working);
    report.resolve(model.top.cell(&COMPRESSED_OOPS), jvm.compresses());
    report.resolve(model.top.cell(&OBJECT_ALIGNMENT), jvm.alignment());
}

fn refused_flags(model: &Model<'_>, report: &mut impl Reporter) {
    let (top, jvm) = (model.top, model.jvm);
    if let Some(alignment) = jvm.alignment.filter(|alignment| !alignment.is_power_of_two()) {
        let message = text!("The JVM does not start with an alignment of {}.", alignment);
        report
            .finding(Severity::Refusal, "alignment_refused", message)
            .engine_says(|| text!("ObjectAlignmentInBytes ({}) must be power of 2", alignment))
            .try_setting(|| [top.change(&OBJECT_ALIGNMENT, Some(jvm.alignment()))]);
    }
    if jvm.compact_headers && top.is_set(&JAVA) && top.get(&JAVA) < 24 {
        let message = text!("Java {} has no compact object headers.", top.get(&JAVA));
        report
            .finding(Severity::Refusal, "compact_headers_refused", message)
            .engine_says(|| text!("Unrecognized VM option 'UseCompactObjectHeaders'"))
            .try_setting(|| [top.change(&COMPACT_HEADERS, false)]);
    }
}

fn wide_references(model: &Model<'_>, report: &mut impl Reporter) {
    let (top, jvm) = (model.top, model.jvm);
    if jvm.compresses() {
        return;
    }
    if jvm.compressed_oops == Some(true) {
        let message =
            text!("The JVM ignores `UseCompressedOops` with this heap, alignment or collector.");
        report
            .finding(Severity::Warning, "compression_ignored", message)
            .try_setting(|| [top.change(&COMPRESSED_OOPS, None)]);
    } else if jvm.compressed_oops.is_none() && !jvm.zgc && jvm.heap < WORTH_WIDE_REFERENCES {
        let message = text!(
            "A heap of {} has 8-byte references, so it may hold fewer rows than one just under 32 \
             GiB.",
            jvm.heap
        );
        report
            .finding(Severity::Note, "wide_references", message)
            .try_setting(|| [top.change(&HEAP, largest_compressed_heap(jvm.alignment()))]);
    }
}
