//! A leaf's memory.

use headroom::quantity::{Bytes, Quantity};

use crate::support::{assert_findings, evaluate, fix};

#[test]
fn the_limits_follow_from_the_host() {
    for (link, id, megabytes) in [
        ("host_memory=64G", "maximum_memory", 58_982),
        ("host_memory=64G", "maximum_table_memory", 53_083),
        ("maximum_memory=6553", "maximum_table_memory", 5529),
        ("maximum_memory=7884", "maximum_table_memory", 6860),
        ("host_memory=100G", "maximum_memory", 92_160),
        ("host_memory=256G", "maximum_memory", 251_904),
        ("host_memory=40G&old_operator=true", "maximum_memory", 32_768),
        ("maximum_memory=6553&maximum_table_memory=5529", "maximum_table_memory", 5529),
        ("host_memory=64G&stored_memory=15G", "available_query_memory", 43_622),
        ("host_memory=64G&stored_memory=70G", "available_query_memory", 0),
    ] {
        assert_eq!(
            evaluate(link).find(id).unwrap().value,
            Quantity::Bytes(Bytes::mib(megabytes)),
            "{link}"
        );
    }
}

#[test]
fn each_limit_is_a_finding() {
    for (more, findings) in [
        ("stored_memory=80G", ""),
        ("stored_memory=89G", "warning:little_query_memory"),
        ("stored_memory=90G", "error:table_memory_full"),
        ("stored_memory=100G", "error:stored_memory_exceeded"),
        ("maximum_table_memory=100G", "error:table_limit_high"),
        ("host_memory=128G&leaves_per_host=2", "error:host_memory_exceeded"),
        ("memory_per_query=101G", "error:query_memory_exceeded"),
        ("memory_per_query=1G&concurrency=101", "error:query_memory_exceeded"),
        ("memory_per_query=1G&concurrency=96", "warning:memory_nearly_full"),
        ("memory_per_query=1G&concurrency=76", "note:spilling"),
        ("memory_per_query=1G&concurrency=76&enable_spilling=false", ""),
    ] {
        assert_findings(&format!("maximum_memory=100G&{more}"), findings);
    }
}

#[test]
fn no_finding_rests_on_a_host_that_nobody_gave() {
    assert_findings("stored_memory=100G", "");
    assert_findings("maximum_table_memory=100G", "");
}

#[test]
fn a_fix_stays_within_the_host() {
    let shared = "host_memory=128G&leaves_per_host=2";
    assert_eq!(fix(shared, "host_memory_exceeded").unwrap(), "maximum_memory=59G");
    assert_eq!(
        fix("host_memory=128G&aggregators_per_host=1", "host_memory_exceeded").unwrap(),
        "maximum_memory=88G&aggregator.maximum_memory=29G"
    );
    let full = "maximum_memory=10G&stored_memory=20G";
    assert_eq!(fix(full, "stored_memory_exceeded"), None);
    assert_eq!(
        fix(&format!("{full}&host_memory=64G"), "stored_memory_exceeded").unwrap(),
        "maximum_memory=58982M"
    );
}
