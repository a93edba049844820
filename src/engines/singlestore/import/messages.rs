//! SingleStore's error messages, and the limit behind each.

use super::pools;
use crate::engines::singlestore::errors;
use crate::engines::singlestore::rules::pools::DEFAULT_POOL;
use crate::formats::Field;
use crate::import::{Message, Reading, Sighting};
use crate::quantity::Bytes;
use crate::sheet::{Incident, Scope};

pub static MESSAGES: &[Message] = &[
    Message::new(
        &errors::OUT_OF_MEMORY,
        &["Not enough memory available to complete the current request", "ERROR 1712"],
    ),
    Message::new(
        &errors::MAXIMUM_MEMORY_REACHED,
        &[
            "Memory used by*({}*) has reached the 'maximum_memory' setting ({}",
            "Memory used by*({}*) has reached the 'maximum_memory' setting",
            "has reached the 'maximum_memory' setting",
        ],
    )
    .instead_of(&["out_of_memory", "allocation_failed"])
    .refine(|sighting, reading| limit_after("setting (", sighting, reading)),
    Message::new(
        &errors::ALLOCATION_FAILED,
        &["The maximum_memory parameter ({}", "Nonfatal buffer manager memory allocation failure"],
    )
    .instead_of(&["out_of_memory"]),
    Message::new(
        &errors::TABLE_MEMORY_REACHED,
        &[
            "for tables ({}*) has reached the value of 'maximum_table_memory' global variable ({}",
            "for tables ({}*) has reached the value of 'maximum_table_memory' ({}",
            "for tables ({}*) has reached the value of 'maximum_table_memory'",
            "has reached the value of 'maximum_table_memory'",
            "ERROR 1720",
        ],
    )
    .refine(|sighting, reading| limit_after("variable (", sighting, reading)),
    Message::new(
        &errors::POOL_MEMORY_REACHED,
        &[
            "memory use ({}*) has reached the maximum memory for its resource pool*({}%",
            "has reached the maximum memory for its resource pool",
        ],
    )
    .refine(name_pool),
    Message::new(&errors::QUEUE_FULL, &["too many queries are queued"]),
    // MySQL words it the same way, and so does whatever keeps its metadata there.
    Message::new(&errors::TOO_MANY_CONNECTIONS, &["Too many connections"]).shared().unless(&[
        "metastore",
        "datanucleus",
        "org.apache.",
    ]),
    Message::new(&errors::LICENCE_EXHAUSTED, &["ERROR 2373", "ERROR 2374"]),
    Message::new(
        &errors::TRANSACTION_BUFFER,
        &[
            "Out of memory allocating transaction buffer of size {}",
            "allocating transaction buffer",
        ],
    )
    .instead_of(&["kernel_memory", "partition_write"]),
    Message::new(&errors::KERNEL_MEMORY, &["Failed to allocate {} bytes of memory from kernel"]),
    Message::new(
        &errors::PARTITION_WRITE,
        &["ERROR 1772*Error writing file", "ERROR 1772*1026", "Leaf Error*Error writing file"],
    ),
];

/// A message whose start is cut off still gives its limit, and that much was in use.
fn limit_after(words: &str, sighting: &mut Sighting, reading: &mut Reading<'_>) {
    let rest = reading.trace(sighting).split_once(words).map(|(_, rest)| rest);
    let megabytes = rest.and_then(|rest| rest.split([' ', '.', ')']).next()?.parse::<u32>().ok());
    let input = sighting.incident.kind.carried.last().and_then(|limit| limit.input);
    if let Some((megabytes, input)) =
        megabytes.zip(input).filter(|_| sighting.incident.numbers.is_empty())
    {
        let limit = Bytes::mib(megabytes.into());
        sighting.incident.numbers = vec![limit.into(); 2];
        reading.suggest(Scope::TOP.cell(input).at(limit.as_f64()), sighting.line);
    }
}

/// `default_pool` has all of a node's query memory, so there it is the node that ran out.
fn name_pool(sighting: &mut Sighting, reading: &mut Reading<'_>) {
    let rest = reading.trace(sighting).split_once("resource pool '").map(|(_, rest)| rest);
    let Some((name, _)) = rest.and_then(|rest| rest.split_once('\'')) else { return };
    if name.eq_ignore_ascii_case(DEFAULT_POOL) {
        sighting.incident = Incident::new(&errors::OUT_OF_MEMORY, Vec::new());
    } else {
        pools::note_failure(&Field::new(name, sighting.line), sighting.incident.count(1), reading);
    }
}
