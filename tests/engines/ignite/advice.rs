//! Recommended settings and plans.

use headroom::engines::ignite::inputs::{DATA_REGIONS, GLOBAL_QUOTA, HEAP, QUERY_QUOTA};
use headroom::engines::ignite::{ADVISER, SHEET};
use headroom::quantity::Bytes;
use headroom::sheet::{Outcome, Scenario, Severity, link};

use crate::support::{self, change_request};
use crate::{finding_ids, scenario};

const ORDERS: &str = "table.1.name=orders&table.1.columns=id+BIGINT,customer+BIGINT,note+VARCHAR(200),\
                      placed+TIMESTAMP&table.1.lengths=note:20-120&table.1.indexes=(customer)&table.1.backups=1";

pub fn recommended(start: &Scenario) -> Result<Scenario, String> {
    support::recommended(&ADVISER, start)
}

pub fn exported(scenario: &Scenario, format: &str) -> String {
    support::exported(&ADVISER, scenario, format)
}

fn settled(link: &str) -> Scenario {
    recommended(&scenario(link)).unwrap()
}

fn opening_with(pairs: &str) -> Scenario {
    settled(&format!("{}&{pairs}", SHEET.examples[0].link))
}

#[test]
fn recommendations_read_as_change_requests() {
    let small = "nodes=2&host_memory=16G&heap=1G&stored_data=5G&concurrency=4&operator.1.rows=1500k&\
                 operator.1.columns=BIGINT,VARCHAR(60)";
    let medium = format!(
        "nodes=6&host_memory=64G&heap=4G&queryMemoryQuota=256M&{ORDERS}&table.1.rows=250m&concurrency=20&\
         operator.1.kind=two_phase_aggregate&operator.1.calls=count&operator.1.placement=spread&\
         operator.1.columns=BIGINT&operator.1.rows=5m&operator.1.groups=200k"
    );
    let large = format!(
        "nodes=24&host_memory=512G&heap=16G&data_regions=100G&persistenceEnabled=true&disk=4T&{ORDERS}&\
         table.1.rows=20,000,000,000&concurrency=50&operator.1.placement=spread&operator.1.rows=30m&\
         operator.1.columns=BIGINT,VARCHAR(70),TIMESTAMP"
    );
    for (name, link) in [("small", small), ("medium", &medium), ("large", &large)] {
        insta::assert_snapshot!(name, change_request(&ADVISER, link));
    }
}

#[test]
fn every_example_gets_settings_without_a_warning() {
    for example in SHEET.examples {
        let outcome = settled(example.link).evaluate().outcome();
        assert_eq!(outcome, Outcome::Fits, "{}", example.name);
    }
}

#[test]
fn settings_that_work_are_left_alone() {
    let opening = scenario(SHEET.examples[0].link);
    assert_eq!(link::write(&recommended(&opening).unwrap(), None), link::write(&opening, None));
    let with_defaults = settled("host_memory=64G&heap=8G&stored_data=2G");
    assert_eq!(link::write(&with_defaults, None), "v=1&host_memory=64G&heap=8G&stored_data=2G");
}

#[test]
fn the_heap_allows_for_the_wider_references_that_it_brings() {
    let settled = settled("heap=4G&operator.1.columns=INT,INT,INT&operator.1.rows=300m");
    // 300 million rows of 120 bytes and a quarter more are a quota of 48 GiB.
    assert_eq!(settled.top().get(&HEAP), Bytes::gib(80));
    assert_eq!(settled.evaluate().outcome(), Outcome::Fits);
}

#[test]
fn a_small_host_gets_less_margin_and_then_a_refusal() {
    let on_host = |size| {
        recommended(&scenario(&format!("host_memory={size}&stored_data=500M&operator.1.rows=20m")))
    };
    assert_eq!(finding_ids(&on_host("16G").unwrap()), [""; 0]);
    assert!(finding_ids(&on_host("8G").unwrap()).contains(&"host_close".into()));
    assert!(on_host("5G").unwrap().evaluate().fits());
    assert!(on_host("4G").unwrap_err().contains("of a host's 4 GiB"));
}

#[test]
fn regions_are_cut_to_a_host_that_cannot_hold_them_and_the_data_is_asked_for() {
    let start =
        scenario(&format!("{}&host_memory=16G&operator.1.rows=500k", SHEET.examples[0].link));
    let recommendation = ADVISER.recommend(&start).unwrap();
    assert_eq!(recommendation.report.outcome(), Outcome::Fits);
    assert!(recommendation.scenario.top().get(&DATA_REGIONS) >= Some(Bytes::gib(4)));
    assert_eq!(recommendation.missing, [SHEET.cell("stored_data").unwrap()]);
}

#[test]
fn a_quota_stays_under_its_heap_and_unknown_data_keeps_its_region() {
    let settled = opening_with("operator.1.rows=6m");
    let top = settled.top();
    assert!(top.get(&GLOBAL_QUOTA) < Some(top.get(&HEAP)));
    assert_eq!(top.get(&DATA_REGIONS), Some(Bytes::gib(16)));
    // No heap above the 9.83 GiB that clears the quota's warning leaves the system its fifth.
    assert_eq!(finding_ids(&settled), ["host_close", "quota_above_heap"]);
}

#[test]
fn no_quota_is_advised_for_queries_that_nobody_described() {
    let settled = settled("host_memory=256G&stored_data=217G&persistenceEnabled=true");
    let top = settled.top();
    assert_eq!([top.get(&QUERY_QUOTA), top.get(&GLOBAL_QUOTA)], [None; 2]);
    assert!(top.get(&DATA_REGIONS) > Some(Bytes::gib(160)));
}

#[test]
fn a_full_region_grows_before_a_large_host_keeps_a_fifth() {
    let settled =
        settled("nodes=16&host_memory=512G&stored_data=300G&concurrency=50&operator.1.rows=5m");
    assert!(settled.top().get(&DATA_REGIONS) >= Some(Bytes::gib(330)));
    assert!(settled.evaluate().findings.iter().all(|finding| finding.severity == Severity::Note));
}

#[test]
fn a_locked_setting_stays() {
    let locked =
        scenario("heap=1G&queryMemoryQuota=1m&operator.1.rows=5000&locked=queryMemoryQuota");
    assert!(recommended(&locked).unwrap_err().contains("of the 1 MiB query quota"));
}

#[test]
fn a_plan_spreads_tables_and_gives_them_backups() {
    let nodes = |pairs: &str| {
        let mut question =
            scenario(&format!("{}&{pairs}", ORDERS.replace("&table.1.backups=1", "")));
        question.set_machines(Some("name,cores,memory\nm,16,128".into()));
        let option = ADVISER.plan(&question).unwrap().options.pop()?;
        assert_eq!(scenario(&option.link).evaluate().outcome(), Outcome::Fits);
        Some(option.nodes)
    };
    assert_eq!(nodes("table.1.rows=1m"), Some(2));
    assert!(nodes("table.1.rows=2,000,000,000") > nodes("table.1.rows=1,000,000,000"));
    assert!(nodes("table.1.rows=1,000,000,000") > nodes("table.1.rows=1,000,000,000&nodes_down=0"));
    assert_eq!(
        nodes("table.1.rows=1,000,000,000&persistenceEnabled=true&hot_share=10%25"),
        Some(2)
    );
    assert_eq!(nodes("table.1.rows=1m&table.1.backups=0"), None);
}

#[test]
fn a_small_overfull_pod_keeps_its_regions_and_uses_its_ram() {
    for (ram, regions) in [(6, 1), (8, 4)] {
        let settled = settled(&format!("host_memory={ram}G&heap=6G&data_regions={regions}G"));
        assert!(settled.evaluate().fits());
        assert_eq!(settled.top().get(&DATA_REGIONS), Some(Bytes::gib(regions)));
        assert!(settled.top().get(&HEAP) >= Bytes::gib(3), "{ram}");
    }
}
