//! SingleStore's error messages, and the limit behind each.

use crate::engines::singlestore::errors;
use crate::import::Message;

pub static MESSAGES: &[Message] = &[
    Message::new(
        &errors::OUT_OF_MEMORY,
        &["Not enough memory available to complete the current request", "ERROR 1712"],
    ),
    Message::new(
        &errors::MAXIMUM_MEMORY_REACHED,
        &[
            "has reached the 'maximum_memory' setting ({}",
            "has reached the 'maximum_memory' setting",
        ],
    )
    .instead_of(&["out_of_memory"]),
    Message::new(
        &errors::TABLE_MEMORY_REACHED,
        &[
            "has reached the value of 'maximum_table_memory' global variable ({}",
            "has reached the value of 'maximum_table_memory' ({}",
            "has reached the value of 'maximum_table_memory'",
            "ERROR 1720",
        ],
    ),
    Message::new(&errors::QUEUE_FULL, &["too many queries are queued"]),
    Message::new(&errors::TOO_MANY_CONNECTIONS, &["Too many connections"]),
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
