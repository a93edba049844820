//! Settings as SQL and as a file, and reading them back.

use headroom::engines::singlestore::ADVISER;
use headroom::sheet::Scenario;

use crate::support::{read, scenario, values};

const SETTINGS: &str = "workload_management=on&workload_management_memory_queue_threshold=2%\
    &resource_governor_cpu_limit_mode=HARD&maximum_memory=100G&max_connection_threads=8192\
    &pool.1.name=default_pool&pool.1.query_timeout=600\
    &pool.2.name=reports&pool.2.memory_percentage=50&pool.2.max_concurrency=24&pool.3.name=loads";

fn body(scenario: &Scenario, format: &str) -> String {
    (ADVISER.export)(scenario).into_iter().find(|snippet| snippet.format == format).unwrap().body
}

#[test]
fn each_setting_goes_where_it_belongs() {
    let scenario = scenario(SETTINGS);
    assert_eq!(
        body(&scenario, "sql"),
        "SET GLOBAL workload_management = ON;
SET GLOBAL workload_management_max_connections_per_leaf = 10000;
SET GLOBAL workload_management_memory_queue_threshold = 0.02;
SET GLOBAL resource_governor_cpu_limit_mode = 'HARD';
ALTER RESOURCE POOL `default_pool` SET
  QUERY_TIMEOUT = 600;
CREATE RESOURCE POOL `reports` WITH
  MEMORY_PERCENTAGE = 50,
  MAX_CONCURRENCY = 24;
CREATE RESOURCE POOL `loads`;
"
    );
    assert_eq!(
        body(&scenario, "leaf-sql"),
        "SET GLOBAL maximum_memory = 102400;\nSET GLOBAL max_connection_threads = 8192;\n"
    );
}

#[test]
fn exports_read_back() {
    let scenario = scenario(SETTINGS);
    for formats in [["sql", "leaf-sql", "alter-pools"], ["cnf", "sql", "sql"]] {
        let bodies = formats.map(|format| body(&scenario, format));
        let import = read(&bodies.each_ref().map(String::as_str), None);
        assert_eq!(import.unusable, []);
        assert_eq!(values(&import.scenario.unwrap()), values(&scenario));
    }
}

#[test]
fn a_name_stays_a_name() {
    for name in
        ["a`; DROP DATABASE x; --", "it's \"so\"", "<b>|é", "a\nDROP RESOURCE POOL b;", "back\\"]
    {
        let mut scenario = scenario("pool.1.memory_percentage=50");
        scenario.assign("pool.1.name", name).unwrap();
        let import = read(&[&body(&scenario, "sql")], None);
        assert_eq!(values(&import.scenario.unwrap()), values(&scenario), "{name}");
    }
    let scenario = scenario("pool.1.name=a`b");
    assert!(body(&scenario, "sql").ends_with("CREATE RESOURCE POOL `a``b`;\n"));
}
