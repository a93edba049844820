//! Error messages.

use headroom::sheet::Cause::{self, Harmless, Incurable, Limit};

use crate::support::{finding, imported_report, inputs, paste, paste_on, sample};

#[track_caller]
fn assert_means(text: &str, id: &str, cause: Cause) {
    let found: Vec<_> =
        paste(text).diagnoses.iter().map(|found| (found.id(), found.incident.kind.cause)).collect();
    assert_eq!(found, [(id, cause)], "{text}");
}

#[test]
fn every_sample_has_one_diagnosis() {
    for (name, id, cause) in [
        ("error_hash_agg.txt", "aggregate_share", Limit),
        ("error_hash_join.txt", "join_share", Limit),
        ("error_out_of_memory_hash_join.txt", "allocator_limit", Limit),
        ("profile_out_of_memory.sys.drill", "allocator_limit", Limit),
        ("error_cannot_plan.txt", "no_join_operator", Limit),
        ("sys_options_type_column_error.txt", "options_type_column", Harmless),
    ] {
        assert_means(&sample(name), id, cause);
    }
}

#[test]
fn messages_from_the_field_are_explained() {
    for (text, id, cause) in [
        ("Unable to allocate sv2 buffer", "sort_share", Limit),
        ("One or more nodes ran out of memory while executing the query", "out_of_memory", Limit),
        ("Not enough memory for internal partitioning", "hash_share", Limit),
        (
            "Query timed out of the large queue after 300,000 ms. (300 seconds)",
            "large_queue_timeout",
            Limit,
        ),
        (
            "[ERROR]    Unable to start Drillbit due to memory constraint violations",
            "process_cap",
            Limit,
        ),
        (
            "[ERROR] Total Memory Allocation for Drillbit (64GB) exceeds total system memory (32GB)",
            "system_memory",
            Limit,
        ),
        (
            "SYSTEM ERROR: IllegalStateException: Memory was leaked by query. Memory leaked: (249856)",
            "memory_leak",
            Incurable,
        ),
        (
            "There is not enough heap memory to run this query using the web interface.",
            "web_console_heap",
            Limit,
        ),
        (
            "java.lang.OutOfMemoryError: Java heap space\n\tat org.apache.drill.exec.store.parquet.ParquetRecordWriter.flush",
            "parquet_writer_heap",
            Limit,
        ),
    ] {
        assert_means(text, id, cause);
    }
}

#[test]
fn messages_give_their_numbers() {
    assert_eq!(inputs(&paste(&sample("error_out_of_memory_hash_join.txt"))), "failed_limit=10M");
    assert_eq!(
        inputs(&paste("Query timed out of the small queue after 60,000 ms. (60 seconds)")),
        "exec.queue.enable=true&exec.queue.timeout_millis=60000"
    );
}

#[test]
fn the_floor_is_recognised_and_judged_against_the_settings() {
    let error = "Unable to allocate buffer of size 16384 (rounded from 14359) due to memory limit (41943040). Current allocation: 41940000";
    let import = paste_on("cores=32&hash_joins=7", &[error]);
    assert!(
        import.finding_of(&import.diagnoses[0]).message.to_string().contains("40 MiB, its floor")
    );
    assert!(finding(&imported_report(&import), "failed_before").is_some());
    assert!(
        finding(&imported_report(&paste_on("cores=2&hash_joins=7", &[error])), "failed_before")
            .is_none()
    );
}
