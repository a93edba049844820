//! Tables and regions, beyond the recorded loads.

use headroom::sheet::Scenario;

use crate::support::finding;
use crate::{finds, scenario, value};

const NODE: &str = "heap=2G&host_memory=64G";

fn message(pairs: &str, id: &str) -> String {
    finding(&scenario(&format!("{NODE}&{pairs}")).evaluate(), id).expect(id).message.to_string()
}

#[test]
fn an_oversized_inline_size_is_named_and_following_it_saves_that_much() {
    let table =
        "table.1.rows=10m&table.1.columns=id+BIGINT,code+VARCHAR(255)&table.1.lengths=code:8";
    let memory = |indexes| {
        value(&format!("{table}&table.1.indexes={indexes}"), "table.1.memory").unwrap() >> 20
    };
    let said = message(&format!("{table}&table.1.indexes=(code)"), "table.1.inline_oversized");
    let saved: u64 = said.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(said.ends_with("MiB less with INLINE_SIZE 20."), "{said}");
    assert!(
        (memory("(code)") - memory("(code)+INLINE_SIZE+20")).abs_diff(saved) <= saved / 50,
        "{said}"
    );
}

#[test]
fn a_row_just_past_a_packing_cliff_is_named() {
    let cache = |length| {
        format!(
            "table.1.kind=cache&table.1.rows=1m&table.1.columns=k+INT,v+VARBINARY&table.1.lengths=v:{length}"
        )
    };
    assert_eq!(
        message(&cache(2000), "table.1.packing_cliff"),
        "Rows of table_1 that were 30 bytes shorter would need 50% fewer data pages."
    );
    assert!(!finds(&format!("{NODE}&{}", cache(1970)), "table.1.packing_cliff"));
}

#[test]
fn each_region_has_its_own_data_persistence_and_buffer() {
    let regions =
        "heap=2G&data_regions=2G&persistenceEnabled=true&region.1.name=ram&region.1.maxSize=6G";
    assert_eq!(value(regions, "node_memory"), Some(((2 + 2 + 6) * 1024 + 512 + 400) << 20));

    let table = format!("{regions}&table.1.columns=INT,INT&table.1.rows=100m");
    assert!(finds(&table, "data_on_disk") && scenario(&table).evaluate().fits());
    assert!(finds(&format!("{table}&table.1.region=ram"), "region.1.data_region_full"));
    assert!(finds(&format!("{table}&table.1.region=rom"), "table.1.unknown_region"));
}

#[test]
fn persistent_data_needs_its_disk_and_the_log() {
    let link = "heap=2G&data_regions=16G&persistenceEnabled=true&stored_data=64G";
    // Ten segments of 64 MiB, and four checkpoint buffers of 2 GiB.
    assert_eq!(value(link, "disk_needed"), Some(((64 + 8) * 1024 + 640) << 20));
    assert!(finds(&format!("{link}&disk=72G"), "disk_full"));
    let in_ram = scenario(link).evaluate().find("data_in_ram").unwrap().value.to_string();
    assert_eq!(in_ram, "24.5%");
}

#[test]
fn data_is_shared_out_over_the_nodes_left_and_grows() {
    let data = |pairs| value(&format!("nodes=4&{pairs}"), "data_memory").unwrap() >> 20;
    assert_eq!(data("stored_data=3G&nodes_down=1"), 4096);
    assert_eq!(data("cluster_data=1G"), 298);
    assert_eq!(data("cluster_data=1G&growth=1&months=12"), 596);
}

#[test]
fn faulty_lists_are_refused_and_unknown_columns_are_named() {
    for (key, list) in [
        ("lengths", "name"),
        ("lengths", "name:9-2"),
        ("nulls", "a:0.5"),
        ("indexes", "name"),
        ("name", "<b>"),
    ] {
        let mut blank = Scenario::new(scenario("").sheet);
        assert!(blank.assign(&format!("table.1.{key}"), list).is_err(), "{key}={list}");
    }
    let table = "table.1.rows=1m&table.1.columns=id+INT,name+VARCHAR(9)&table.1.lengths=nmae:5";
    assert_eq!(message(table, "table.1.unknown_column"), "table_1 has no column nmae.");
}
