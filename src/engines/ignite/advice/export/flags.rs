//! The heap and the layout as JVM flags.

use crate::advice::Snippet;
use crate::engines::ignite::inputs::{
    COMPACT_HEADERS, COMPRESSED_OOPS, HEAP, HEAP_SHARE, JAVA, OBJECT_ALIGNMENT, ZGC,
};
use crate::engines::ignite::model;
use crate::quantity::Decimal;
use crate::sheet::{InputSpec, Item};

const INSTRUCTIONS: &str = "Put these in JVM_OPTS for ignite.sh, or on the java command of every server node, in place \
    of the same flags there. Restart the nodes one by one.";
static REMOVABLE: [(&InputSpec, &str); 6] = [
    (&HEAP.spec, "-Xms and -Xmx"),
    (&HEAP_SHARE.spec, "-XX:MaxRAMPercentage"),
    (&COMPRESSED_OOPS.spec, "UseCompressedOops"),
    (&OBJECT_ALIGNMENT.spec, "-XX:ObjectAlignmentInBytes"),
    (&COMPACT_HEADERS.spec, "UseCompactObjectHeaders"),
    (&ZGC.spec, "UseZGC"),
];

pub fn snippet(top: Item<'_>) -> Option<Snippet> {
    // A JVM that lacks an option refuses to start even with it turned off.
    let is_gone = |input: &InputSpec| {
        top.is_reset(input)
            || *input == COMPACT_HEADERS.spec
                && top.is_set(&COMPACT_HEADERS)
                && !top.get(&COMPACT_HEADERS)
    };
    let removed = REMOVABLE.iter().filter(|(input, _)| is_gone(input));
    let mut lines = jvm_flags(top);
    lines.extend(removed.map(|(_, flag)| format!("# Remove {flag}")));
    (!lines.is_empty())
        .then(|| Snippet::new("jvm", "JVM flags", "jvm.options", INSTRUCTIONS, lines.join("\n")))
}

pub fn jvm_flags(top: Item<'_>) -> Vec<String> {
    let jvm = model::jvm(top);
    let switch = |name: &str, on: bool| format!("-XX:{}{name}", if on { '+' } else { '-' });
    let mut flags = Vec::new();
    if top.is_set(&HEAP) {
        let heap = jvm.heap.compact().to_lowercase().replace('b', "");
        flags.extend([format!("-Xms{heap}"), format!("-Xmx{heap}")]);
    } else if let Some(share) = top.get(&HEAP_SHARE) {
        // Java 8 needs the decimal point.
        let percent = Decimal::near(share * 100.0, 12).plain();
        flags.push(format!(
            "-XX:MaxRAMPercentage={percent}{}",
            if percent.contains('.') { "" } else { ".0" }
        ));
    }
    flags.extend(jvm.compressed_oops.map(|on| switch("UseCompressedOops", on)));
    if jvm.alignment.is_some() || jvm.alignment() > 8 {
        flags.push(format!(
            "-XX:ObjectAlignmentInBytes={}",
            jvm.alignment.unwrap_or(jvm.alignment())
        ));
    }
    let java = top.get(&JAVA);
    if jvm.compact_headers && java == 24 || jvm.zgc && java < 15 {
        flags.push(switch("UnlockExperimentalVMOptions", true));
    }
    flags.extend(jvm.compact_headers.then(|| switch("UseCompactObjectHeaders", true)));
    flags.extend(jvm.zgc.then(|| switch("UseZGC", true)));
    flags
}
