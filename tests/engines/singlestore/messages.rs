//! Error messages, and the way from each to a safe change.

use headroom::engines::singlestore::ADVISER;
use headroom::sheet::Outcome;

use crate::common;
use crate::support::{asked_for, pasted, read, recommend, scenario, values};

const TABLES_FULL: &str = "ERROR 1720 (HY000): Leaf Error (10.0.0.7:3306): Memory usage by SingleStore DB \
    for tables (104900 MB) has reached the value of 'maximum_table_memory' global variable (104857 MB).";
const NODE_FULL: &str = "6551550134584 2025-03-01 11:54:26.584 ERROR: Nonfatal buffer manager memory \
    allocation failure. The maximum_memory parameter (29491 MB) has been reached.";
const POOL_FULL: &str = "Query execution memory use (13118.625633 MB) has reached the maximum memory for \
    its resource pool 'general' (50%). The newest query is killed";
const HOST_FULL: &str = "WARN: Failed to allocate 67108864 bytes of memory from kernel.";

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
            "Memory used by MemSQL (1740.25 Mb) has reached the 'maximum_memory' setting",
            "maximum_memory_reached",
            "",
        ),
        (
            "has reached the 'maximum_memory' setting (6553 Mb)",
            "maximum_memory_reached",
            "maximum_memory=6553",
        ),
        (NODE_FULL, "allocation_failed", "maximum_memory=29491"),
        (TABLES_FULL, "table_memory_reached", "maximum_table_memory=104857"),
        (
            POOL_FULL,
            "pool_memory_reached",
            "failed_pool=general&pool.1.name=general&pool.1.memory_percentage=50",
        ),
        (&POOL_FULL.replace("general", "default_pool"), "out_of_memory", ""),
        ("Too many queries are queued for execution", "queue_full", ""),
        (
            "Unable to connect to leaf 10.0.0.7:3307: [1040] Too many connections",
            "too_many_connections",
            "",
        ),
        ("ERROR 2373 (HY000): Could not add leaf", "licence_exhausted", ""),
        (
            "ERROR 1772 (HY000): CREATE PARTITION DATABASE failed with error 1026:Leaf Error (10.0.0.7:3307): Error writing file 'unknown'",
            "partition_write",
            "",
        ),
        (HOST_FULL, "kernel_memory", ""),
        (
            "ERROR: Out of memory allocating transaction buffer of size 64 MB.",
            "transaction_buffer",
            "",
        ),
    ] {
        let import = read(&[message], None);
        assert_eq!(import.diagnoses.iter().map(|found| found.id()).collect::<Vec<_>>(), [id]);
        assert!(!format!("{import:?}").contains("10.0.0.7"));
        let read = import.scenario.unwrap();
        assert_eq!(values(&read), values(&scenario(inputs)), "{message}");
        assert_eq!(read.evaluate().outcome(), Outcome::DoesNotFit, "{message}");
    }
}

#[test]
fn too_many_connections_is_singlestores_only_with_evidence() {
    let bare = "ERROR 1040 (HY000): Too many connections";
    assert!(common::paste(&[bare], None).scenario.is_none());
    assert_eq!(pasted(&[bare], "").top().incidents().len(), 1);
    let metastore = "MetaException(message:Unable to open a test connection to jdbc:mysql://db/metastore: Too many connections)";
    assert_eq!(pasted(&[metastore], "").top().incidents(), []);
}

#[test]
fn a_memory_error_alone_changes_nothing_and_asks_for_the_ram() {
    for message in [TABLES_FULL, NODE_FULL, HOST_FULL, "ERROR 1712 (HY000)"] {
        let alone = pasted(&[message], "");
        assert_eq!(recommend(&alone).unwrap(), "", "{message}");
        assert_eq!(asked_for(&alone), ["host_memory"], "{message}");
        assert!(!format!("{:?}", ADVISER.settings(&alone)).contains("53083"));
    }
}

#[test]
fn with_the_ram_an_error_leads_to_a_value() {
    for (message, link, advice) in [
        (TABLES_FULL, "host_memory=256G", "maximum_table_memory=226713M"),
        (
            TABLES_FULL,
            "host_memory=256G&maximum_memory=116508",
            "maximum_memory=246G&maximum_table_memory=226713M",
        ),
        (NODE_FULL, "host_memory=64G", "maximum_memory=58982M"),
        (
            HOST_FULL,
            "host_memory=64G&aggregators_per_host=1",
            "maximum_memory=43G&aggregator.maximum_memory=14G",
        ),
        (HOST_FULL, "host_memory=100G", "maximum_memory=81G"),
        (POOL_FULL, "", "pool.1.memory_percentage=75"),
        (POOL_FULL, "pool.1.name=loads&pool.1.memory_percentage=40", "pool.2.memory_percentage=60"),
        (
            "Too many queries are queued for execution",
            "",
            "workload_management_max_queue_depth=200",
        ),
    ] {
        let before = pasted(&[message], link);
        assert_eq!(recommend(&before).unwrap(), advice, "{message}");
        assert!(common::recommended(&ADVISER, &before).unwrap().evaluate().fits(), "{message}");
    }
}

#[test]
fn a_host_that_is_used_up_gets_no_higher_limit() {
    let essentials = "aggregators=2&leaves=4&partitions=32&concurrency=5&reshuffles=0";
    for (message, link) in [(NODE_FULL, essentials), (NODE_FULL, ""), ("ERROR 1712 (HY000)", "")] {
        let full = pasted(&[message], &format!("{link}&host_memory=32G"));
        assert_eq!(full.evaluate().missing, []);
        assert!(recommend(&full).unwrap_err().contains("more RAM"));
    }
}
