//! Settings as SQL and as a file, and reading them back.

use headroom::engines::singlestore::ADVISER;
use headroom::sheet::Scenario;

use crate::common::{self, exported};
use crate::support::{completed, read, scenario, values};

const SETTINGS: &str = "workload_management=on&workload_management_memory_queue_threshold=2%\
    &resource_governor_cpu_limit_mode=HARD&maximum_memory=100G&max_connection_threads=8192\
    &aggregator.max_connection_threads=4000&default_resource_pool=general&pool.1.name=general&pool.1.query_timeout=600\
    &pool.2.name=reports&pool.2.memory_percentage=50&pool.2.max_concurrency=24&pool.3.name=loads";

fn body(scenario: &Scenario, format: &str) -> String {
    exported(&ADVISER, scenario, format)
}

#[test]
fn each_setting_goes_where_it_belongs() {
    let scenario = scenario(SETTINGS);
    assert_eq!(
        body(&scenario, "sql"),
        "SET GLOBAL workload_management = ON;
SET GLOBAL workload_management_memory_queue_threshold = 0.02;
SET GLOBAL resource_governor_cpu_limit_mode = 'HARD';
CREATE RESOURCE POOL `general` WITH
  QUERY_TIMEOUT = 600;
CREATE RESOURCE POOL `reports` WITH
  MEMORY_PERCENTAGE = 50,
  MAX_CONCURRENCY = 24;
CREATE RESOURCE POOL `loads`;
SET GLOBAL resource_pool = `general`;
"
    );
    assert_eq!(
        body(&scenario, "leaf-sql"),
        "-- On every leaf.\nSET GLOBAL maximum_memory = 102400;\nSET GLOBAL max_connection_threads = 8192;\n"
    );
}

#[test]
fn exports_read_back() {
    let scenario = scenario(SETTINGS);
    for formats in [
        ["sql", "leaf-sql", "aggregator-sql", "alter-pools"],
        ["cnf", "aggregator-cnf", "sql", "sql"],
    ] {
        let bodies = formats.map(|format| body(&scenario, format));
        let import = read(&bodies.each_ref().map(String::as_str), None);
        assert_eq!(import.unusable, []);
        assert_eq!(values(&import.scenario.unwrap()), values(&scenario));
    }
}

#[test]
fn a_name_stays_a_name() {
    for name in
        ["a`; DROP DATABASE x; --", "it's \"so\"", "<b>|é", "a; DROP RESOURCE POOL b;", "back\\"]
    {
        let mut scenario = scenario("pool.1.memory_percentage=50");
        scenario.assign("pool.1.name", name).unwrap();
        let import = read(&[&body(&scenario, "sql")], None);
        assert_eq!(values(&import.scenario.unwrap()), values(&scenario), "{name}");
    }
    let scenario = scenario("pool.1.name=a`b");
    assert!(body(&scenario, "sql").ends_with("CREATE RESOURCE POOL `a``b`;\n"));
}

/// The SQL for the recommended settings, and its way back.
fn change(before: &Scenario, format: &str) -> [String; 2] {
    let snippets = ADVISER.settings(&common::recommended(&ADVISER, before).unwrap());
    let snippet = snippets.into_iter().find(|snippet| snippet.format == format).unwrap();
    [snippet.body, snippet.way_back]
}

#[test]
fn default_pool_is_never_altered() {
    let altered = scenario("pool.1.name=default_pool&pool.1.max_concurrency=20");
    let [advised, back] = change(&altered, "sql");
    let created = "CREATE RESOURCE POOL `general` WITH\n  MAX_CONCURRENCY = 20;\nSET GLOBAL resource_pool = `general`;\n";
    assert_eq!(advised, created);
    assert_eq!(back, "SET GLOBAL resource_pool = `default_pool`;\nDROP RESOURCE POOL `general`;\n");
    assert!(body(&altered, "sql").ends_with(created));
    assert_eq!(body(&altered, "alter-pools"), "");
}

#[test]
fn the_table_limit_moves_with_the_memory_limit_and_stays_below_it() {
    let [lowering, raising] = change(&completed("host_memory=128G&leaves_per_host=2"), "leaf-sql");
    assert_eq!(
        lowering,
        "-- On every leaf.\nSET GLOBAL maximum_table_memory = 54374;\nSET GLOBAL maximum_memory = 60416;\n"
    );
    assert_eq!(
        raising,
        "-- On every leaf.\nSET GLOBAL maximum_memory = 120832;\nSET GLOBAL maximum_table_memory = 108748;\n"
    );
}

#[test]
fn an_export_turns_the_present_settings_into_the_advised_and_back() {
    let before = completed(
        "workload_management_expected_aggregators=9&concurrency=30&reshuffles=1&resource_pool=bi\
         &pool.1.name=bi&pool.1.max_concurrency=10&pool.1.query_timeout=60",
    );
    let [forth, back] = change(&before, "sql");
    assert!(forth.contains("expected_aggregators = 0;") && !forth.contains("CREATE"), "{forth}");
    let applied = read(&[&forth], Some(&before)).scenario.unwrap();
    assert_eq!(values(&applied), values(&common::recommended(&ADVISER, &before).unwrap()));
    assert_eq!(values(&read(&[&back], Some(&applied)).scenario.unwrap()), values(&before));
}

#[test]
fn the_way_back_drops_a_new_pool() {
    let [_, back] = change(&completed("reshuffles=1&class.2.reshuffles=1"), "sql");
    assert_eq!(back, "DROP RESOURCE POOL `class_1`;\nDROP RESOURCE POOL `class_2`;\n");
}
