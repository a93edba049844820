//! Verdicts from what is known, and from an error to a safe change.

use headroom::engines::ignite::inputs::{DATA_REGIONS, HEAP, QUERY_QUOTA};
use headroom::quantity::Bytes;
use headroom::sheet::{Outcome, Scenario, link};

use crate::advice::recommended;
use crate::support::{fix, paste};
use crate::{finding_ids, scenario};

const QUOTA_ERROR: &str =
    "class org.apache.ignite.IgniteException: Query quota exceeded [quota=536870912]";
const REGION_ERROR: &str = "Out of memory in data region [name=default, initSize=256.0 MiB, maxSize=12.6 GiB, persistenceEnabled=false]";

fn missing(link: &str) -> String {
    Vec::from_iter(scenario(link).evaluate().missing.iter().map(|cell| cell.key())).join(" ")
}

fn after(error: &str, link: &str) -> Scenario {
    paste(&[error], Some(&scenario(link))).scenario.unwrap()
}

#[test]
fn whichever_is_described_is_judged() {
    assert_eq!(missing(""), "heap operator.1.rows");
    assert_eq!(missing("heap=4G&operator.1.rows=1m"), "");
    assert_eq!(missing("heap=4G&stored_data=1G&host_memory=32G"), "");
    assert_eq!(missing("heap=4G&stored_data=1G"), "data_regions");
    assert_eq!(missing("heap_share=0.5&operator.1.rows=1m"), "host_memory");
    assert_eq!(
        missing("heap=4G&operator.1.rows=1m&operator.2.kind=sort&operator.3.kind=scan"),
        "operator.2.rows"
    );
    assert_eq!(missing("heap=4G&table.1.columns=INT,INT"), "table.1.rows");
    assert_eq!(missing("heap=4G&table.1.columns=INT,INT&operator.1.rows=1m"), "");

    let stored = scenario("heap=4G&host_memory=32G&table.1.columns=INT,INT&table.1.rows=1m");
    assert_eq!(stored.evaluate().outcome(), Outcome::Fits);
}

#[test]
fn without_the_heap_the_verdict_is_a_requirement() {
    assert_eq!(
        scenario("concurrency=4&operator.1.rows=5m").evaluate().verdict().to_string(),
        "Cannot tell yet: The queries need about 5.29 GiB of quota and a heap of 4.75 GiB. Give “Heap”."
    );
}

#[test]
fn lengths_are_asked_for_only_when_they_decide() {
    let outcome = |columns: &str, rows: &str| {
        let link =
            format!("heap=2G&data_regions=1G&table.1.columns=id+INT,{columns}&table.1.rows={rows}");
        (scenario(&link).evaluate().outcome(), missing(&link))
    };
    assert_eq!(outcome("note+VARCHAR(4000)", "100k"), (Outcome::Fits, "".into()));
    assert_eq!(outcome("note+VARCHAR(4000)", "1m"), (Outcome::Unknown, "table.1.lengths".into()));
    assert_eq!(outcome("note+VARCHAR(4000)", "100m"), (Outcome::DoesNotFit, "".into()));
    assert_eq!(outcome("note+VARCHAR", "100k"), (Outcome::Unknown, "table.1.lengths".into()));
}

#[test]
fn a_quota_that_ran_out_is_raised_and_its_heap_with_it() {
    let failed = after(QUOTA_ERROR, "heap=16G");
    assert_eq!(finding_ids(&scenario(&link::write(&failed, None))), ["query_quota_error"]);
    assert_eq!(fix(&failed, "query_quota_error").unwrap(), "queryMemoryQuota=1G");
    for link in ["heap=16G", "heap=16G&operator.1.rows=10", "heap=640M&globalMemoryQuota=512M"] {
        let settled = recommended(&after(QUOTA_ERROR, link)).unwrap();
        let (top, quota) = (settled.top(), settled.top().get(&QUERY_QUOTA).unwrap());
        assert!(quota >= Bytes::mib(640) && settled.evaluate().fits(), "{link}");
        assert!(quota < top.get(&HEAP), "{link}");
    }
}

#[test]
fn a_full_region_grows_and_the_heap_is_left_alone() {
    let settled = recommended(&after(REGION_ERROR, "host_memory=64G")).unwrap();
    assert_eq!(settled.top().get(&DATA_REGIONS), Some(Bytes::gib(28)));
    assert!(!settled.top().is_set(&HEAP));
}

#[test]
fn the_region_of_an_error_is_the_one_of_its_rounded_size() {
    let failed =
        after(REGION_ERROR, "host_memory=96G&heap=4G&data_regions=30G&region.1.maxSize=12.64G");
    assert_eq!(failed.evaluate().outcome(), Outcome::DoesNotFit);
    assert_eq!(fix(&failed, "data_region_error").unwrap(), "region.1.maxSize=28G");
}

#[test]
fn a_heap_that_ran_out_grows() {
    let failed = after(
        "java.lang.OutOfMemoryError: Java heap space",
        "heap=4G&host_memory=64G&operator.1.rows=1k",
    );
    assert_eq!(finding_ids(&failed)[0], "java_heap_space");
    assert_eq!(recommended(&failed).unwrap().top().get(&HEAP), Bytes::gib(8));
}

#[test]
fn ignites_warning_of_a_crowded_host_is_answered_by_less() {
    let warning = "Nodes started on local machine require more than 80% of physical RAM what can lead to significant \
                   slowdown due to swapping [required=30820MB, available=32768MB]";
    let failed = after(warning, "heap=10G&data_regions=20G&stored_data=8G");
    assert_eq!(finding_ids(&failed)[0], "host_overcommitted");
    assert_eq!(recommended(&failed).unwrap().evaluate().outcome(), Outcome::Fits);
}

#[test]
fn no_limit_is_raised_until_it_is_known_what_it_must_fit_into() {
    for (error, room, raised) in [
        (QUOTA_ERROR, "heap", "queryMemoryQuota=1G"),
        (REGION_ERROR, "host_memory", "data_regions=20G"),
    ] {
        let failed = after(error, "");
        assert_eq!(failed.evaluate().missing[0].key(), room);
        assert_eq!(link::write(&recommended(&failed).unwrap(), None), link::write(&failed, None));
        let by_hand = scenario(&format!("{}&{raised}", link::write(&failed, None)));
        assert!(by_hand.evaluate().fits(), "{raised}");
    }
}

#[test]
fn a_killed_node_gets_less_heap_and_keeps_its_regions() {
    let kill = "Out of memory: Killed process 4411 (java) total-vm:9123456kB, anon-rss:8212345kB";
    assert_eq!(after(kill, "heap=6G").evaluate().missing[0].key(), "host_memory");
    for heap in ["6G", "12G"] {
        let failed = after(kill, &format!("host_memory=8G&heap={heap}&data_regions=1.5G"));
        let settled = recommended(&failed).unwrap();
        assert!(!failed.evaluate().fits() && settled.evaluate().fits(), "{heap}");
        assert!((Bytes::gib(2)..Bytes::mib(5600)).contains(&settled.top().get(&HEAP)), "{heap}");
        assert_eq!(settled.top().get(&DATA_REGIONS), Some(Bytes::mib(1536)));
    }
}
