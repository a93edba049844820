//! What a plan chooses for a cluster of given machines.

use headroom::advice::Draft;
use headroom::engines::singlestore::{ADVISER, SHEET};
use headroom::sheet::{Change, Scenario};

use crate::common;
use crate::support::{scenario, values};

const LOAD: &str = "rowstore_data=1T&concurrency=40&reshuffles=1&memory_per_query=64M&nodes_down=1&full_speed=true";

fn planned(link: &str) -> Result<Scenario, String> {
    let mut draft = Draft::for_plan(&scenario(link));
    (ADVISER.draft)(&mut draft).map_err(|why| why.to_string())?;
    Ok(draft.scenario().clone())
}

fn value(scenario: &Scenario, key: &str) -> String {
    let cell = SHEET.cell(key).unwrap();
    common::pairs(&[Change { cell, value: scenario.value(cell) }])
}

#[test]
fn a_plan_chooses_partitions_aggregators_and_redundancy() {
    let cluster = format!("{LOAD}&leaves=12&cores=32&host_memory=256G");
    let expected = format!(
        "{cluster}&partitions=192&redundancy_level=2&maximum_table_memory=196G\
         &workload_management_max_connections_per_leaf=20000"
    );
    let plan = planned(&cluster).unwrap();
    assert_eq!(values(&plan), values(&scenario(&expected)));
    assert!(plan.evaluate().outcome().is_fit());
    assert_eq!((SHEET.hardware.node_step)(scenario(&cluster).top()), 2);
    assert!(planned(&cluster.replace("leaves=12", "leaves=10")).unwrap_err().contains("a fifth"));
}

#[test]
fn what_is_given_stays() {
    let load = "concurrency=1000&reshuffles=0&leaves=4&cores=16&host_memory=64G";
    assert_eq!(value(&planned(load).unwrap(), "aggregators"), "aggregators=7");
    let given = planned(&format!("{load}&aggregators=2&partitions=12")).unwrap();
    assert_eq!(value(&given, "partitions"), "partitions=12");
    assert_eq!(
        value(&given, "aggregator.max_connection_threads"),
        "aggregator.max_connection_threads=500"
    );
    assert!(
        planned(&format!("{load}&redundancy_level=1&nodes_down=1"))
            .unwrap_err()
            .contains("offline")
    );
}

#[test]
fn the_present_hosts_do_not_shape_a_plan() {
    let cluster = format!("{LOAD}&leaves=12&cores=32&host_memory=256G");
    let present = "maximum_memory=20G&maximum_table_memory=10G&stored_memory=900G&managed_memory=1G&leaves_per_host=2";
    assert_eq!(
        values(&planned(&format!("{cluster}&{present}")).unwrap()),
        values(&planned(&cluster).unwrap())
    );
}

#[test]
fn a_larger_machine_or_another_pair_never_turns_a_pass_into_a_miss() {
    let mut random = common::seeded();
    let mut passes = 0;
    for _ in 0..150 {
        let load = format!(
            "rowstore_data={}G&columnstore_data={}G&concurrency={}&reshuffles={}&memory_per_query={}M\
             &disk=2T&nodes_down=1&full_speed=true",
            random.u16(..1000),
            random.u16(..8000),
            random.u8(1..100),
            random.u8(..4),
            random.u16(1..300),
        );
        let fits = |leaves: u8, cores: u16| {
            let link = format!("{load}&leaves={leaves}&cores={cores}&host_memory={}G", cores * 8);
            planned(&link).is_ok_and(|plan| plan.evaluate().outcome().is_fit())
        };
        let (leaves, cores) = (2 * random.u8(1..20), 4 << random.u8(..5));
        if fits(leaves, cores) {
            passes += 1;
            assert!(
                fits(leaves + 2, cores) && fits(leaves, cores * 2),
                "{load}, {leaves} x {cores}"
            );
        }
    }
    assert!(passes > 30, "{passes}");
}
