//! Recommended settings.

use headroom::engines::singlestore::{ADVISER, SHEET};
use headroom::sheet::{Mark, Role, Scenario};

use crate::common::{self, change_request};
use crate::support::{FAQ, asked_for, completed, recommend, scenario};

const COST: &str = "threads_per_query=8&memory_per_query=4M";

#[test]
fn the_connection_limit_covers_the_workload() {
    let with = |more| recommend(&scenario(&format!("{FAQ}&reshuffles=2&{COST}&{more}"))).unwrap();
    assert_eq!(with("concurrency=16"), "");
    assert_eq!(with("concurrency=16&workload_management_max_connections_per_leaf=50000"), "");
    assert_eq!(with("concurrency=40"), "workload_management_max_connections_per_leaf=24000");
    assert_eq!(with("concurrency=40&may_wait=true"), "");
}

#[test]
fn a_guard_is_not_lifted_for_queries_of_unknown_cost() {
    let blind = scenario(
        "aggregators=3&leaves=8&host_memory=128G&cores=16&partitions=128&concurrency=100&broadcasts=1\
         &reshuffles=2&stored_memory=60G",
    );
    assert_eq!(recommend(&blind).unwrap(), "");
    assert_eq!(asked_for(&blind), ["threads_per_query", "memory_per_query"]);
}

#[test]
fn a_low_memory_limit_rises_for_a_queue_that_lacks_memory() {
    let low = completed("host_memory=64G&maximum_memory=20G&concurrency=12&memory_per_query=1G");
    assert_eq!(recommend(&low).unwrap(), "maximum_memory=58982M");
}

#[test]
fn nothing_is_advised_from_placeholders() {
    for link in [
        "",
        "reshuffles=9&concurrency=40",
        "stored_memory=100G",
        "class.2.reshuffles=1&reshuffles=1",
        "workload_management=off",
        "pool.1.memory_percentage=80&pool.2.memory_percentage=80",
    ] {
        assert_eq!(recommend(&scenario(link)).unwrap(), "", "{link}");
    }
}

#[test]
fn a_pool_holds_back_small_queries_that_may_wait() {
    let batch = completed(
        "maximum_memory=100G&stored_memory=60G&concurrency=300&memory_per_query=256M&may_wait=true",
    );
    assert_eq!(
        recommend(&batch).unwrap(),
        "pool.1.name=class_1&resource_pool=class_1&pool.1.max_concurrency=140"
    );
}

#[test]
fn a_small_a_medium_and_a_large_cluster() {
    let small = "aggregators=1&leaves=2&host_memory=32G&cores=8&aggregators_per_host=1&partitions=8\
        &rowstore_data=16G&concurrency=20&broadcasts=1&threads_per_query=8&memory_per_query=128M";
    let medium = "aggregators=3&leaves=8&host_memory=128G&cores=16&partitions=128&redundancy_level=2\
        &rowstore_data=240G&columnstore_data=3T&disk=2T&concurrency=48&broadcasts=1&reshuffles=2\
        &threads_per_query=48&memory_per_query=256M";
    let large = "aggregators=6&leaves=48&host_memory=512G&leaves_per_host=2&cores=32&partitions=768\
        &redundancy_level=2&rowstore_data=3T&concurrency=1500&reshuffles=0&memory_per_query=16M\
        &class.2.concurrency=24&class.2.reshuffles=1&class.2.threads_per_query=64&class.2.memory_per_query=1G";
    for (name, link) in [("small", small), ("medium", medium), ("large", large)] {
        insta::assert_snapshot!(name, change_request(&ADVISER, link));
    }
}

#[test]
fn several_classes_get_a_pool_each() {
    let mixed = completed(
        "aggregators=4&maximum_memory=100G&concurrency=30&memory_per_query=1G\
         &class.2.concurrency=2&class.2.memory_per_query=5G",
    );
    assert_eq!(
        recommend(&mixed).unwrap(),
        "pool.1.name=class_1&resource_pool=class_1&pool.1.max_concurrency=40\
         &pool.2.name=class_2&class.2.resource_pool=class_2&pool.2.max_concurrency=4\
         &pool.1.memory_percentage=75&pool.2.memory_percentage=25"
    );
}

#[test]
fn it_says_when_no_setting_will_do() {
    let mut locked = scenario(&format!("{FAQ}&reshuffles=2&concurrency=40&{COST}"));
    locked.set_mark(
        SHEET.cell("workload_management_max_connections_per_leaf").unwrap(),
        Mark::Locked,
        true,
    );
    assert!(recommend(&locked).unwrap_err().contains("No unlocked limit"));
    let crowded = scenario(&format!("{FAQ}&reshuffles=2&concurrency=400&{COST}"));
    assert!(recommend(&crowded).unwrap_err().contains("fewer partitions"));
    assert!(
        recommend(&completed("host_memory=64G&stored_memory=64G"))
            .unwrap_err()
            .contains("more RAM")
    );
}

fn random_scenario(random: &mut fastrand::Rng) -> Scenario {
    let mut link = format!(
        "aggregators={}&leaves={}&partitions={}&host_memory={}G&stored_memory={}G&maximum_memory={}G\
         &resource_governor_cpu_limit_mode=HARD",
        random.u8(1..8),
        random.u8(1..32),
        random.u8(1..129),
        random.u8(64..),
        random.u8(..40),
        random.u8(8..),
    );
    for index in 1..=random.u8(1..4) {
        link += &format!(
            "&class.{index}.concurrency={}&class.{index}.reshuffles={}&class.{index}.memory_per_query={}M\
             &class.{index}.threads_per_query=8&class.{index}.resource_pool=pool_{index}&pool.{index}.memory_percentage={}\
             &pool.{index}.hard_cpu_limit_percentage={}&pool.{index}.query_timeout={}",
            random.u8(..24),
            random.u8(..5),
            random.u16(1..160),
            random.u8(..120),
            random.u8(..120),
            random.u8(..),
        );
    }
    scenario(&link)
}

#[test]
fn feasible_workloads_fit_once_the_settings_are_followed() {
    let mut random = common::seeded();
    for _ in 0..200 {
        let before = random_scenario(&mut random);
        let advice = ADVISER.recommend(&before).unwrap().advice;
        assert!(advice.iter().all(|advice| advice.change.cell.input.role == Role::Setting));
        assert!(before.with(&before.alterations(&advice)).unwrap().evaluate().fits());
    }
}
