//! setenv.sh, which sets the Kylin server's heap.

use super::values::cell;
use crate::engines::kylin::inputs::SERVER_HEAP;
use crate::formats::{Field, Settings};
use crate::import::{Match, Reading, Source};
use crate::jvm::{Flag, Flags};
use crate::text;

const FLAGS: &str = "KYLIN_JVM_SETTINGS";
/// Kylin 5 makes its flags from this when nothing sets them.
const SIZE: &str = "JAVA_VM_XMX";
const OTHER_VARIABLES: [&str; 3] =
    ["KYLIN_LD_LIBRARY_SETTINGS", "KYLIN_DEBUG_SETTINGS", "KYLIN_EXTRA_START_OPTS"];
/// Both versions run on Java 8.
const JAVA: Option<u64> = Some(8);

pub(super) fn recognise(source: &Source<'_>) -> Match {
    let sets = |name| source.text().contains(name) && source.shell().get(name).is_some();
    Match::sure_if([FLAGS, SIZE].into_iter().chain(OTHER_VARIABLES).any(sets))
}

pub(super) fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    reading.replaces([cell(&SERVER_HEAP)]);
    apply(source.shell(), None, reading);
    if [FLAGS, SIZE].iter().all(|name| source.shell().get(name).is_none()) {
        reading.observe(0, text!("This script sets no heap, so the server has the shipped one."));
    }
}

/// The variables of a script or a container, and any flags that follow theirs.
pub(super) fn apply(script: &Settings, later: Option<&Field>, reading: &mut Reading<'_>) {
    let size = script.get(SIZE).map(|size| size.with_text(format!("-Xmx{}", size.text)));
    let flags =
        Flags::of(size.iter().chain(script.get(FLAGS)).chain(later)).in_environment(script, JAVA);
    let heap = cell(&SERVER_HEAP);
    if let Some(field) = flags.get(Flag::MaxHeap) {
        reading.set(heap, &field);
    }
    for refusal in flags.refusals(JAVA) {
        reading
            .refused_value(heap, "value_refused", refusal.line, refusal.message)
            .detail(refusal.advice);
    }
}
