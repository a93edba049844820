//! Files that describe nodes, and the order in which they arrive.

use crate::support::{pasted, read, scenario, values};

const MASTER: &str = "[server]\nbasedir = .\nport = 3306\nmaster-aggregator\nmaximum_memory = 8000\nmax-connection-threads = 256\n";
const LEAF: &str = "[server]\nbasedir = .\nport = 3307\nmaximum_memory = 50000\n";

#[test]
fn a_file_without_sizing_variables_is_recognised() {
    let import =
        read(&["[server]\nport = 3306\ntransaction-buffer = 32m\nsocket = memsql.sock\n"], None);
    assert!(import.observations[0].text.to_string().contains("defaults apply"));
}

#[test]
fn several_files_in_one_text_are_several_nodes() {
    let other_leaf = LEAF.replace("3307", "3308").replace("50000", "60000");
    let expected = scenario(
        "maximum_memory=50000&aggregator.maximum_memory=8000&aggregator.max_connection_threads=256\
         &leaves_per_host=2&aggregators_per_host=1",
    );
    for files in [
        [MASTER, LEAF, &other_leaf],
        [&other_leaf, LEAF, MASTER],
        [LEAF, &MASTER.replace("master-aggregator\n", ""), &other_leaf],
    ] {
        assert_eq!(values(&pasted(&[&files.concat()], "")), values(&expected));
    }
    let on_two_hosts = [LEAF, &LEAF.replace("50000", "60000")].concat();
    assert_eq!(values(&pasted(&[&on_two_hosts], "")), values(&scenario("maximum_memory=50000")));
}

#[test]
fn a_newer_file_replaces_the_older() {
    let newer = "[server]\nbasedir = .\nport = 3307\nsocket = memsql.sock\n";
    assert_eq!(values(&pasted(&[LEAF, newer], "")), []);
    assert_eq!(values(&read(&[newer], Some(&pasted(&[LEAF], ""))).scenario.unwrap()), []);
}

#[test]
fn ddl_is_singlestores_by_its_keys() {
    let import = read(
        &["CREATE TABLE clicks (id BIGINT, page VARCHAR(80), SHARD KEY (id), SORT KEY (page));"],
        None,
    );
    assert!(import.observations[0].text.to_string().contains("does not use"));
    assert_eq!(
        values(&pasted(&["CREATE DATABASE shop PARTITIONS = 48;"], "")),
        values(&scenario("partitions=48"))
    );
}

#[test]
fn a_pools_name_may_hold_combining_marks_but_no_control_characters() {
    assert_eq!(
        values(&pasted(&["CREATE RESOURCE POOL `ชื่อ`;"], "")),
        [("pool.1.name".into(), "ชื่อ".into())]
    );
    assert!(scenario("").assign("pool.1.name", "a\u{1b}[2J").is_err());
}

#[test]
fn the_order_of_arrival_does_not_matter() {
    let mut texts = vec![
        include_str!("samples/show_variables.txt"),
        include_str!("samples/show_status_memory.txt"),
        include_str!("samples/show_leaves.txt"),
        include_str!("samples/show_aggregators.txt"),
        include_str!("samples/resource_pools.txt"),
        include_str!("samples/explain.txt"),
        include_str!("samples/workload_management_queue.tsv"),
        include_str!("samples/show_workload_management_status.txt"),
        "Query execution memory use (9 MB) has reached the maximum memory for its resource pool 'loads' (30%)",
    ];
    let together = values(&pasted(&texts, ""));
    let mut random = crate::common::seeded();
    for _ in 0..6 {
        random.shuffle(&mut texts);
        let in_turn = texts
            .iter()
            .fold(scenario(""), |base, text| read(&[text], Some(&base)).scenario.unwrap());
        assert_eq!(values(&in_turn), together);
    }
}
