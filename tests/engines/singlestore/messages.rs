//! Error messages.

use crate::support::{read, scenario, values};

#[test]
fn each_message_names_its_limit() {
    for (message, id, inputs) in [
        (
            "ERROR 1712 (HY000): Not enough memory available to complete the current request.",
            "out_of_memory",
            "",
        ),
        (
            "ERROR 1712 (HY000): Leaf Error (10.0.0.7:3307): Memory used by MemSQL (6560.25 Mb) has reached the 'maximum_memory' setting (6553 Mb) on this node.",
            "maximum_memory_reached",
            "maximum_memory=6553",
        ),
        (
            "ERROR 1720 (HY000): Memory usage by SingleStore for tables (5530 MB) has reached the value of 'maximum_table_memory' global variable (5529 MB).",
            "table_memory_reached",
            "maximum_table_memory=5529",
        ),
        ("Too many queries are queued for execution", "queue_full", ""),
        ("[1040] Too many connections", "too_many_connections", ""),
        (
            "ERROR 1772 (HY000): CREATE PARTITION DATABASE failed with error 1026:Leaf Error (10.0.0.7:3307): Error writing file 'unknown'",
            "partition_write",
            "",
        ),
        ("WARN: Failed to allocate 67108864 bytes of memory from kernel.", "kernel_memory", ""),
        (
            "ERROR: Out of memory allocating transaction buffer of size 64 MB.",
            "transaction_buffer",
            "",
        ),
    ] {
        let import = read(&[message], None);
        assert_eq!(import.diagnoses.iter().map(|found| found.id()).collect::<Vec<_>>(), [id]);
        assert!(!format!("{import:?}").contains("10.0.0.7"));
        assert_eq!(values(&import.scenario.unwrap()), values(&scenario(inputs)));
    }
}
