//! Recommended settings.

use headroom::engines::singlestore::{ADVISER, SHEET};
use headroom::sheet::{Mark, Role, Scenario};

use crate::support::{FAQ, pairs, scenario};

/// What would change, or why nothing will do.
fn recommend(scenario: &Scenario) -> Result<String, String> {
    let advice = ADVISER.recommend(scenario).map_err(|why| why.to_string())?.advice;
    Ok(pairs(&scenario.alterations(&advice)))
}

#[test]
fn the_connection_limit_covers_the_workload() {
    let with = |more| recommend(&scenario(&format!("{FAQ}&reshuffles=2&{more}"))).unwrap();
    assert_eq!(with("concurrency=16"), "");
    assert_eq!(with("concurrency=40"), "workload_management_max_connections_per_leaf=24000");
    assert_eq!(with("concurrency=40&may_wait=true"), "");
}

#[test]
fn several_classes_get_a_pool_each() {
    let mixed = scenario(
        "aggregators=4&maximum_memory=100G&concurrency=30&memory_per_query=1G\
         &class.2.concurrency=2&class.2.memory_per_query=5G",
    );
    assert_eq!(
        recommend(&mixed).unwrap(),
        "pool.1.name=class_1&resource_pool=class_1&pool.2.name=class_2&class.2.resource_pool=class_2\
         &pool.1.max_concurrency=32&pool.2.max_concurrency=4\
         &pool.1.memory_percentage=75&pool.2.memory_percentage=25"
    );
}

#[test]
fn it_says_when_no_setting_will_do() {
    let mut locked = scenario(&format!("{FAQ}&reshuffles=2&concurrency=40"));
    locked.set_mark(
        SHEET.cell("workload_management_max_connections_per_leaf").unwrap(),
        Mark::Locked,
        true,
    );
    assert!(recommend(&locked).unwrap_err().contains("No unlocked limit"));
    let crowded = scenario(&format!("{FAQ}&reshuffles=2&concurrency=400"));
    assert!(recommend(&crowded).unwrap_err().contains("fewer partitions"));
    assert!(
        recommend(&scenario("host_memory=64G&stored_memory=64G")).unwrap_err().contains("more RAM")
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
             &class.{index}.resource_pool=pool_{index}&pool.{index}.memory_percentage={}\
             &pool.{index}.hard_cpu_limit_percentage={}&pool.{index}.query_timeout={}",
            random.u8(..24),
            random.u8(..5),
            random.u16(1..4096),
            random.u8(..120),
            random.u8(..120),
            random.u8(..),
        );
    }
    scenario(&link)
}

#[test]
fn feasible_workloads_fit_once_the_settings_are_followed() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let before = random_scenario(&mut random);
        let advice = ADVISER.recommend(&before).unwrap().advice;
        assert!(advice.iter().all(|advice| advice.change.cell.input.role == Role::Setting));
        assert!(before.with(&before.alterations(&advice)).unwrap().evaluate().fits());
    }
}
