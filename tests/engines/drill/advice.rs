//! Recommendations.

use fastrand::Rng;
use headroom::engines::drill::ADVISER;
use headroom::sheet::{Outcome, Report};

use crate::common::{change_request, open};
use crate::draw;
use crate::support::{GIB, exact, finding, number, recommended, scenario};

const REPORTS: &str = "sorts=1&hash_aggregates=2&hash_joins=3";

fn advised(pairs: &str) -> Report {
    recommended(&open(ADVISER.sheet, pairs)).unwrap().evaluate()
}

fn changed(pairs: &str) -> Vec<String> {
    let settings = ADVISER.recommendation_view(&open(ADVISER.sheet, pairs)).settings;
    settings.into_iter().filter(|setting| setting.changes).map(|setting| setting.key).collect()
}

#[test]
fn change_requests_for_a_small_a_medium_and_a_large_cluster() {
    let clusters = [
        format!("nodes=1&cores=8&host_memory=32G&concurrency=4&{REPORTS}"),
        format!(
            "nodes=6&cores=32&host_memory=128G&concurrency=12&{REPORTS}&class.2.concurrency=2&\
             class.2.sorts=1&class.2.writes=true&class.2.working_set=120G&class.2.row_width=200"
        ),
        format!("nodes=30&cores=64&host_memory=512G&concurrency=100&{REPORTS}"),
    ];
    insta::assert_snapshot!(clusters.map(|it| change_request(&ADVISER, &it)).join("\n\n----\n"));
}

#[test]
fn without_the_concurrency_only_the_sizes_follow_from_the_host() {
    let pairs = "cores=16&host_memory=64G";
    assert_eq!(changed(pairs), ["direct_memory", "DRILL_HEAP"]);
    assert!(ADVISER.recommendation_view(&scenario(pairs)).missing.contains(&"concurrency".into()));
}

#[test]
fn the_documented_share_needs_only_direct_memory_and_the_concurrency() {
    let report = advised("direct_memory=64G&concurrency=4");
    assert_eq!(number(&report, "query_memory"), 8 * GIB);
}

#[test]
fn what_works_is_left_alone() {
    let pairs = "nodes=2&cores=16&host_memory=128G&direct_memory=96G&DRILL_HEAP=16G&concurrency=8";
    assert_eq!(changed(&format!("{pairs}&sorts=1&observed_query_memory=2G")), [""; 0]);
    assert_eq!(changed(&format!("{pairs}&sorts=0")), [""; 0]);
}

#[test]
fn recommendations_leave_room_whatever_the_rows() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..100 {
        let hardware = format!(
            "cores={}&host_memory={}G&total_cost=1m&exec.queue.enable={}",
            rng.u32(1..100),
            rng.u32(16..400),
            rng.bool()
        );
        let workload = draw::class(&mut rng, "").1 + &draw::class(&mut rng, "class.2.").1;
        let pairs = format!("{hardware}{workload}&class.2.total_cost={}", rng.u32(..60_000_000));
        let report = advised(&pairs);
        assert!(report.fits() && finding(&report, "node_nearly_full").is_none(), "{pairs}");
    }
}

#[test]
fn classes_get_memory_in_proportion_to_their_operators() {
    let report = advised(
        "cores=4&direct_memory=64G&concurrency=12&hash_joins=1&class.2.concurrency=1&class.2.hash_joins=4",
    );
    let budgets = ["query_memory", "class.2.query_memory"].map(|id| number(&report, id));
    assert_eq!(budgets, [2 * GIB, 8 * GIB]);
}

#[test]
fn queues_get_a_slot_for_each_query() {
    let report = advised(
        "cores=4&direct_memory=64G&exec.queue.enable=true&concurrency=12&sorts=1&total_cost=1m&class.2.concurrency=3&class.2.hash_joins=4&class.2.total_cost=50m",
    );
    assert_eq!(number(&report, "max_concurrent"), 15);
    assert_eq!(exact(&report, "class.2.queue"), "large");
    assert!(finding(&report, "small_queries_wait").is_none());
}

#[test]
fn more_queries_than_memory_holds_take_turns() {
    let report = advised(&format!("cores=32&host_memory=128G&concurrency=250&{REPORTS}"));
    assert_eq!(report.outcome(), Outcome::Fits);
    assert!(report.verdict().to_string().ends_with("Another 186 wait for a slot."));
}

#[test]
fn a_plan_without_a_buffered_operator_is_narrowed_too() {
    let pairs = "cores=32&direct_memory=4G&concurrency=10&sorts=0&row_width=300";
    assert!(finding(&scenario(pairs).evaluate(), "node_full").is_some());
    assert_eq!(changed(pairs), ["planner.width.max_per_node"]);
}

#[test]
fn narrowing_keeps_a_typed_peak_tied_to_its_threads() {
    let pairs = "cores=16&direct_memory=8G&concurrency=4&sorts=0&observed_query_memory=4G";
    assert_eq!(changed(pairs), ["planner.width.max_per_node", "observed_threads"]);
    assert_eq!(advised(pairs).outcome(), Outcome::Fits);
}

#[test]
fn too_little_memory_is_said_plainly() {
    let pairs = "cores=1&direct_memory=1G&concurrency=1&sorts=0&observed_query_memory=2G";
    assert_eq!(
        recommended(&scenario(pairs)).unwrap_err(),
        "With the fewest threads and the least memory that the operators need, 1 at once still \
         take 1.63 GiB of a node's 1 GiB of direct memory. Add direct memory."
    );
}

#[test]
fn locked_settings_stay_and_the_rest_is_sized_around_them() {
    for (key, value, expected) in [
        ("direct_memory", "64G", [64 * GIB, 16 * GIB]),
        ("direct_memory", "108G", [108 * GIB, 4 * GIB]),
        ("DRILL_HEAP", "29G", [85 * GIB, 29 * GIB]),
        ("planner.width.max_per_node", "20", [98 * GIB, 16 * GIB]),
    ] {
        let pairs = format!(
            "cores=32&host_memory=128G&concurrency=20&{REPORTS}&{key}={value}&locked={key}"
        );
        let report = advised(&pairs);
        assert_eq!(report.outcome(), Outcome::Fits, "{pairs}");
        assert_eq!(["direct_memory", "heap"].map(|id| number(&report, id)), expected, "{pairs}");
        assert!(!changed(&pairs).contains(&key.into()));
    }
}

#[test]
fn queues_are_not_sized_on_a_guess_of_where_queries_land() {
    let waiting = "cores=16&direct_memory=44G&concurrency=30&hash_joins=2&exec.queue.enable=true";
    assert_eq!(changed(waiting), [""; 0]);
    assert_eq!(ADVISER.recommendation_view(&open(ADVISER.sheet, waiting)).missing, ["total_cost"]);

    let overfull = format!("{waiting}&exec.queue.small=30&planner.width.max_per_node=64");
    let overfull = open(ADVISER.sheet, &overfull);
    assert!(!overfull.evaluate().fits());
    let link = ADVISER.recommendation_view(&overfull).link;
    for cost in ["1000", "9000m"] {
        let report = open(ADVISER.sheet, &format!("{link}&total_cost={cost}")).evaluate();
        assert_eq!(report.outcome(), Outcome::Fits, "{cost}");
    }
}
