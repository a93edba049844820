//! The examples in the menu, among them the worked answers of SingleStore's FAQ.

use headroom::engines::singlestore::SHEET;

use crate::support::{assert_figures, assert_findings};

#[test]
fn each_example_shows_what_its_name_says() {
    let expected = [
        ("queries_in_cluster=36 connections_per_query=137 stored_on_leaf=48G", ""),
        (
            "connections_per_aggregator=2500 queue_connections=1250 queries_per_aggregator=4 \
             queries_in_cluster=16",
            "",
        ),
        ("connections_per_query=307 queries_per_aggregator=4", ""),
        ("available_query_memory=42949672960 pool.1.memory=21474836480", ""),
        ("cpu_total=1.03", "error:cpu_total_exceeded"),
        ("query_size=large queries_in_cluster=3", "error:large_connections error:large_slots"),
        ("queries_in_cluster=28 class.2.queries_in_cluster=8", "error:medium_connections"),
        ("survivor_load=2 stored_on_leaf=82G running_memory=38400M", "error:query_memory_exceeded"),
    ];
    assert_eq!(SHEET.examples.len(), expected.len());
    for (example, (figures, findings)) in SHEET.examples.iter().zip(expected) {
        assert_figures(example.link, figures);
        assert_findings(example.link, findings);
    }
}
