//! Messages of the JVM and the operating system, which any engine's log may hold. An engine that
//! can say more lists its own message `instead_of` one of these.

use super::{Message, Sighting, Source};
use crate::deployment::Exhaustion;
use crate::jvm::errors;

pub(super) static MESSAGES: &[Message] = &[
    Message::new(&errors::JAVA_HEAP_SPACE, &["Java heap space", "GC overhead limit exceeded"]),
    Message::new(
        &errors::JAVA_DIRECT_MEMORY,
        &[
            "Cannot reserve {} bytes of direct buffer memory (allocated: {}, limit: {})",
            "failed to allocate {} byte(s) of direct memory (used: {}, max: {})",
            "OutOfMemoryError: Direct buffer memory",
        ],
    ),
    Message::new(&errors::JAVA_METASPACE, &["OutOfMemoryError: Metaspace"]),
    Message::new(
        &errors::JAVA_NATIVE_THREAD,
        &["unable to create native thread", "unable to create new native thread"],
    ),
    Message::new(
        &errors::HOST_MEMORY_EXHAUSTED,
        &[
            "# There is insufficient memory for the Java",
            "insufficient memory for the Java Runtime Environment",
            "commit_memory(*failed; error",
            "Killed process *anon-rss:",
            "oom-kill:constraint=",
            "Out of memory: Kill",
            "OOMKilled",
        ],
    ),
];

/// Adds the sizes that stand around a kill. False if it was not the engine that was killed.
pub(super) fn measure(sighting: &mut Sighting, source: &Source<'_>) -> bool {
    if sighting.incident.kind.id != errors::HOST_MEMORY_EXHAUSTED.id {
        return true;
    }
    let Some(found) = Exhaustion::at(source.text(), sighting.offset, source.deployment()) else {
        return false;
    };
    let sizes = [found.limit, found.resident, found.requested];
    let stated = sizes.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let numbers = sizes[..stated].iter().map(|size| size.unwrap_or_default().into());
    sighting.incident.numbers = numbers.collect();
    true
}
