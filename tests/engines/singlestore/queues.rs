//! Workload management: sizes of queries, the two queues, and waiting.

use headroom::quantity::Bytes;
use headroom::sheet::Basis;

use crate::support::{FAQ, assert_figures, assert_findings, evaluate, fix};

fn faq(more: &str) -> String {
    format!("{FAQ}&{more}")
}

#[test]
fn two_reshuffles_are_medium_and_nine_are_large() {
    assert_figures(
        &faq("reshuffles=2"),
        "connections_per_query=297 query_size=medium queries_in_cluster=16",
    );
    assert_figures(
        &faq("reshuffles=9"),
        "connections_per_query=1333 query_size=large queries_in_cluster=3",
    );
}

/// The status that the documentation prints shows 2500, 2048, 66 MB and 3337 MB.
#[test]
fn thresholds_match_the_documented_status() {
    let link = "aggregators=2&maximum_memory=6673";
    assert_figures(link, "queue_connections=2500 queue_threads=2048");
    let megabytes =
        |id| evaluate(link).find(id).unwrap().value.number().unwrap() / Bytes::mib(1).as_f64();
    assert_eq!(megabytes("small_memory_threshold").floor(), 66.0);
    assert_eq!(megabytes("medium_memory_threshold").round(), 3337.0);
}

#[test]
fn each_bound_belongs_to_the_smaller_size() {
    for (query, size) in [
        ("memory_per_query=1G", "small"),
        ("memory_per_query=1025M", "medium"),
        ("broadcasts=1", "medium"),
        ("connections_per_query=1", "medium"),
        ("connections_per_query=1250", "medium"),
        ("connections_per_query=1251", "large"),
        ("broadcasts=1&threads_per_query=1024", "medium"),
        ("broadcasts=1&threads_per_query=1025", "large"),
        ("memory_per_query=25G", "medium"),
        ("memory_per_query=25601M", "large"),
    ] {
        assert_figures(
            &faq(&format!("maximum_memory=100G&{query}")),
            &format!("query_size={size}"),
        );
    }
}

#[test]
fn the_scarcest_resource_binds() {
    for (query, expected) in [
        (
            "concurrency=5000",
            "queries_per_aggregator=192 queries_in_cluster=768 binding_limit=aggregator_threads queries_waiting=4232",
        ),
        ("reshuffles=1", "queries_per_aggregator=8 binding_limit=connections"),
        ("reshuffles=1&threads_per_query=300", "queries_per_aggregator=3 binding_limit=threads"),
        ("reshuffles=1&memory_per_query=5G", "queries_per_aggregator=2 binding_limit=memory"),
        ("memory_per_query=20G", "queries_per_aggregator=1 queries_in_cluster=4"),
        ("memory_per_query=5G&allocated_memory=25G", "queries_per_aggregator=5"),
        ("memory_per_query=5G&managed_memory=200G", "queries_per_aggregator=5"),
        ("connections_per_query=6000", "queries_in_cluster=1"),
    ] {
        assert_figures(&faq(&format!("maximum_memory=100G&{query}")), expected);
    }
}

#[test]
fn at_most_four_large_queries_run() {
    let link = "aggregators=20&connections_per_query=300&concurrency=5&threads_per_query=9&memory_per_query=9M";
    assert_figures(link, "query_size=large queries_in_cluster=4 queries_waiting=1");
    assert_findings(link, "error:large_slots");
    assert_eq!(
        fix(link, "large_slots").unwrap(),
        "workload_management_max_connections_per_leaf=12000"
    );
}

#[test]
fn expected_aggregators_divide_the_leaf() {
    let expecting =
        |count| faq(&format!("reshuffles=2&workload_management_expected_aggregators={count}"));
    assert_figures(&expecting(0), "queue_connections=1250 queries_in_cluster=16");
    assert_figures(&expecting(3), "queue_connections=1666 queries_in_cluster=15");
    assert_figures(&expecting(8), "queue_connections=625 queries_in_cluster=8");
    assert_findings(&expecting(8), "warning:expected_aggregators_high");
}

#[test]
fn waiting_is_an_error_unless_queries_may_wait() {
    assert_findings(&faq("connections_per_query=300&concurrency=16"), "note:queue_nearly_full");
    assert_findings(&faq("connections_per_query=300&concurrency=17"), "error:medium_connections");
    assert_findings(
        &faq("connections_per_query=300&concurrency=17&may_wait=true"),
        "note:medium_connections",
    );
    assert_findings(
        &faq("broadcasts=1&threads_per_query=300&concurrency=17"),
        "error:medium_threads",
    );
    assert_findings(
        &faq("host_memory=64G&memory_per_query=2G&concurrency=17"),
        "error:medium_memory",
    );
    assert_findings(&faq("connections_per_query=6000"), "warning:query_above_queue");
    assert_findings(&faq("connections_per_query=10001"), "error:query_above_queue");
}

#[test]
fn waiting_is_explained_and_fixed() {
    let link = faq("connections_per_query=300&concurrency=17");
    let detail = evaluate(&link).findings[0].detail.as_ref().unwrap().to_string();
    assert!(detail.contains("healthy") && detail.contains("REASON_FOR_QUEUEING"));
    assert_figures(&link, "connections_needed=12000");
    assert_eq!(fix(&link, "medium_connections"), None);
    assert_eq!(
        fix(&format!("{link}&threads_per_query=40&memory_per_query=10M"), "medium_connections")
            .unwrap(),
        "workload_management_max_connections_per_leaf=12000"
    );
}

#[test]
fn classes_share_a_queue_but_spread_over_aggregators() {
    let both = |each| {
        faq(&format!(
            "connections_per_query=1000&concurrency={each}&class.2.connections_per_query=900&class.2.concurrency={each}"
        ))
    };
    assert_findings(&both(2), "");
    assert_findings(&both(3), "error:medium_connections");
    assert_findings(
        &faq("reshuffles=2&concurrency=12&class.2.reshuffles=9&class.2.concurrency=3"),
        "",
    );
}

#[test]
fn a_queue_has_a_depth_and_a_timeout() {
    let waiting = |more| faq(&format!("connections_per_query=300&may_wait=true&{more}"));
    assert_findings(&waiting("concurrency=416"), "note:medium_connections");
    assert_findings(&waiting("concurrency=417"), "error:queue_depth note:medium_connections");
    assert_figures(&waiting("concurrency=49&run_seconds=60"), "longest_wait=180");
    assert_findings(
        &waiting("concurrency=49&run_seconds=60"),
        "note:medium_connections note:long_wait",
    );
    assert_findings(
        &waiting("concurrency=49&run_seconds=1201s"),
        "error:queue_timeout note:medium_connections",
    );
}

#[test]
fn without_management_nothing_waits() {
    let off = |count| {
        faq(&format!("workload_management=off&connections_per_query=300&concurrency={count}"))
    };
    assert_figures(&off(34), "queries_in_cluster=768 queries_waiting=0");
    assert_findings(&off(33), "note:management_off");
    assert_findings(&off(34), "warning:management_off");
}

#[test]
fn an_aggregator_takes_no_more_queries_than_it_has_threads() {
    assert_findings("concurrency=384", "");
    assert_findings("concurrency=200&class.2.concurrency=185", "error:aggregator_threads");
    assert_findings("concurrency=385&may_wait=true", "note:aggregator_threads");
    assert_eq!(fix("concurrency=500", "aggregator_threads"), None);
    assert_eq!(
        fix("concurrency=500&memory_per_query=1M", "aggregator_threads").unwrap(),
        "aggregator.max_connection_threads=250"
    );
}

#[test]
fn the_thread_limit_should_be_the_leaves_own() {
    assert_findings("max_connection_threads=8192", "");
    assert_findings("max_connection_threads=4096", "warning:thread_limits_differ");
}

#[test]
fn nothing_claims_more_than_is_known() {
    let basis = |more| evaluate(&faq(more)).find("queries_per_aggregator").unwrap().basis;
    assert_eq!(basis("reshuffles=2"), Basis::Documented);
    assert_eq!(basis("reshuffles=2&threads_per_query=500"), Basis::Estimate);
    let unchecked: Vec<_> = evaluate(FAQ).unchecked.iter().map(ToString::to_string).collect();
    assert_eq!(unchecked, ["a leaf's memory", "threads per query", "memory per query"]);
}
