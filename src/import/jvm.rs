//! Messages of the JVM and the operating system, which any engine's log may hold. An engine that
//! can say more lists its own message `instead_of` one of these.

use super::Message;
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
            "insufficient memory for the Java Runtime Environment",
            "Out of memory: Kill",
            "OOMKilled",
        ],
    ),
];
