//! Error messages.

use headroom::sheet::Cause::{self, Harmless, Incurable, Limit};

use crate::common::fix;
use crate::support::{MIB, errors, inputs, number, paste, paste_on, recommended, sample};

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
        (
            "java.lang.OutOfMemoryError: Java heap space\n\tat org.apache.drill.exec.store.parquet.metadata.Metadata.getParquetTableMetadata",
            "java_heap_space",
            Limit,
        ),
    ] {
        assert_means(text, id, cause);
    }
}

#[test]
fn messages_give_their_numbers() {
    assert_eq!(
        inputs(&paste(&sample("error_out_of_memory_hash_join.txt"))),
        "failed_limit=10M&error.allocator_limit=64K+10M+10204K&hinted=failed_limit"
    );
    let timeout = paste("Query timed out of the small queue after 60,000 ms. (60 seconds)");
    assert!(
        inputs(&timeout).starts_with("exec.queue.enable=true&exec.queue.timeout_millis=60000&")
    );
}

#[test]
fn the_numbers_tell_a_full_node_from_a_thin_operator() {
    let refused = "Unable to allocate buffer of size 524288 due to memory limit (44739242).";
    let aggregate =
        "AGGR OOM at 2nd Phase. Partitions: 4. Memory limit: 65536000 so far allocated:";
    for (text, id) in [
        (format!("{refused} Current allocation: 19222528"), "node_behind_limit"),
        (format!("{refused} Current allocation: 44500000"), "allocator_limit"),
        (format!("{aggregate} 14942208."), "node_behind_limit"),
        (format!("{aggregate} 64942208."), "aggregate_limit"),
        (
            "Failure trying to allocate initial reservation for Allocator.".into(),
            "node_direct_memory",
        ),
    ] {
        assert_means(&format!("One or more nodes ran out of memory\n{text}"), id, Limit);
    }
}

#[test]
fn a_full_spill_disk_is_known() {
    let error = "RESOURCE ERROR: External Sort encountered an error while spilling to disk\n\n\
                 java.io.IOException: No space left on device";
    assert_means(error, "spill_disk", Limit);
}

#[test]
fn a_failed_querys_profile_is_a_failure_and_gives_no_peak() {
    let profile = sample("profile_after_full_node.sys.drill");
    let mut unknown: serde_json::Value = serde_json::from_str(&profile).unwrap();
    for field in ["error", "verboseError"] {
        unknown[field] = "SYSTEM ERROR: NullPointerException".into();
    }
    let unknown = unknown.to_string();
    for (text, id) in [(&profile, "after_full_node"), (&unknown, "query_failed")] {
        let import = paste_on("cores=8&direct_memory=64G&concurrency=1", &[text]);
        assert_eq!(errors(&import.scenario.as_ref().unwrap().evaluate()), [id]);
        assert!(!inputs(&import).contains("observed_query_memory"));
    }
}

#[test]
fn a_heap_error_names_drills_setting_and_leads_to_a_value() {
    let log = "java.lang.OutOfMemoryError: Java heap space\n\tat org.apache.drill.exec.work.foreman.Foreman.run";
    let alone = paste(log).scenario.unwrap().evaluate();
    assert!(alone.verdict().to_string().contains("DRILL_HEAP"));
    assert_eq!(alone.missing[0].key(), "DRILL_HEAP");
    let known = paste_on("DRILL_HEAP=4G", &[log]).scenario.unwrap();
    assert_eq!(fix(&known, "java_heap_space").unwrap(), "DRILL_HEAP=8G");
}

#[test]
fn a_thin_operator_gets_twice_the_limit_that_ran_out() {
    let error = "Unable to allocate buffer of size 16384 (rounded from 14359) due to memory limit (41943040). Current allocation: 41940000";
    let failed = paste_on("cores=32&direct_memory=64G&concurrency=2&hash_joins=7", &[error])
        .scenario
        .unwrap();
    assert!(failed.evaluate().verdict().to_string().contains("40 MiB, its floor"));
    let cured = recommended(&failed).unwrap().evaluate();
    assert!(cured.fits() && number(&cured, "operator_memory") >= 80 * MIB);
}

#[test]
fn a_full_node_gets_less_to_hold_even_where_the_estimate_saw_room() {
    let pairs = "cores=16&direct_memory=64G&concurrency=4&sorts=1&observed_query_memory=4G";
    let failed = paste_on(pairs, &["Failure allocating buffer."]).scenario.unwrap();
    let (before, after) = (failed.evaluate(), recommended(&failed).unwrap().evaluate());
    assert!(!before.fits() && after.fits());
    assert!(number(&after, "query_memory_use") * 3 <= number(&before, "query_memory_use") * 2);
    assert!(number(&after, "query_memory") <= number(&before, "query_memory"));
}
