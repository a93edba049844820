//! What queries use of a node, against what they are allowed.

use headroom::sheet::Outcome;

use crate::support::{GIB, MIB, finding, number, report, scenario};

const NODE: &str = "nodes=1&cores=8&direct_memory=8G";

#[test]
fn a_peak_decides_the_verdict_whatever_the_budgets_add_up_to() {
    let outcome = |count: u64| {
        report(&format!("{NODE}&sorts=1&observed_query_memory=500M&concurrency={count}")).outcome()
    };
    assert_eq!(
        [15, 19, 20].map(outcome),
        [Outcome::Fits, Outcome::FitsWithWarnings, Outcome::DoesNotFit]
    );
}

#[test]
fn use_is_a_part_of_the_peaks_and_nettys_pool() {
    let report = report(&format!("{NODE}&sorts=1&observed_query_memory=500M&concurrency=10"));
    assert_eq!(number(&report, "query_memory_use"), 500 * MIB);
    assert_eq!(number(&report, "memory_use"), (4000 + 16 * 16) * MIB);
    assert_eq!(number(&report, "max_running"), 15);
}

#[test]
fn a_plan_alone_asks_for_a_profile_where_the_rows_decide() {
    let plan = format!("{NODE}&sorts=0&concurrency=40");
    assert!(report(&plan).verdict().to_string().ends_with("A query's profile would settle it."));
    let with_rows = |size: u64| report(&format!("{plan}&row_width={size}")).outcome();
    assert_eq!([20, 300].map(with_rows), [Outcome::Fits, Outcome::DoesNotFit]);
}

#[test]
fn exchanges_that_fill_a_node_are_not_blamed_on_the_budget() {
    let full = scenario(&format!("{NODE}&sorts=0&concurrency=40&row_width=300"));
    let report = full.evaluate();
    let found = finding(&report, "node_full").unwrap();
    assert!(found.detail.as_ref().unwrap().to_string().contains("changing it will not help"));
    assert_eq!(full.trade_offs(&report, found)[0].name.to_string(), "Run 26 queries at once");
}

#[test]
fn writers_hold_a_block_each() {
    let used = |more: &str| {
        let pairs = format!("{NODE}&concurrency=1&stage.1.rows=1000m&row_width=100&{more}");
        number(&report(&pairs), "query_memory_use")
    };
    assert_eq!(used("writes=true") - used(""), 3 * GIB);
    assert_eq!(used("writes=true&store.parquet.block-size=128M") - used(""), 768 * MIB);
}

#[test]
fn an_error_that_more_nodes_would_cure_waits_for_their_count() {
    let pairs = "cores=16&direct_memory=2G&concurrency=8&stage.1.splits=11&row_width=300";
    assert_eq!(report(pairs).missing[0].key(), "nodes");
    let outcome = |nodes: u64| report(&format!("{pairs}&nodes={nodes}")).outcome();
    assert_eq!([1, 11].map(outcome), [Outcome::DoesNotFit, Outcome::Fits]);
}
