//! Pasted output.

use headroom::engines::IMPORTERS;
use headroom::import::{self, File, Import};
use headroom::sheet::{Mark, Scenario};

use crate::support::{read, scenario, values};

const VARIABLES: &str =
    "maximum_memory=58982&maximum_table_memory=53083&resource_governor_cpu_limit_mode=HARD";
const POOLS: &str = "pool.1.name=dashboards&pool.1.memory_percentage=50&pool.1.query_memory_percentage=10\
    &pool.1.hard_cpu_limit_percentage=60&pool.1.max_concurrency=20&pool.1.max_queue_depth=50\
    &pool.1.query_timeout=60&pool.2.name=loads&pool.2.memory_percentage=30\
    &pool.2.hard_cpu_limit_percentage=35&pool.2.max_concurrency=6";

const SAMPLES: [(&str, &str); 10] = [
    (include_str!("samples/show_variables.txt"), VARIABLES),
    (include_str!("samples/show_variables.json"), VARIABLES),
    (include_str!("samples/show_status_memory.txt"), "stored_memory=15G"),
    (include_str!("samples/show_leaves.txt"), "leaves=4&redundancy_level=2"),
    (include_str!("samples/show_aggregators.txt"), "aggregators=3"),
    (include_str!("samples/resource_pools.txt"), POOLS),
    (include_str!("samples/pools.sql"), POOLS),
    (include_str!("samples/explain.txt"), "broadcasts=1&reshuffles=2"),
    (
        include_str!("samples/workload_management_queue.tsv"),
        "connections_per_query=133&threads_per_query=40&memory_per_query=250M",
    ),
    (
        include_str!("samples/show_workload_management_status.txt"),
        "aggregators=3&managed_memory=43620M&allocated_memory=43622M\
         &connections_per_query=133&threads_per_query=40&memory_per_query=250M",
    ),
];

#[track_caller]
fn assert_read(text: &str, base: &str, expected: &str) -> Import {
    let import = read(&[text], Some(&scenario(base)));
    assert_eq!(import.unusable, [], "{text}");
    assert_eq!(values(import.scenario.as_ref().unwrap()), values(&scenario(expected)), "{text}");
    import
}

fn assumed(import: &Import) -> Vec<String> {
    let slots = import.scenario.as_ref().unwrap().marked(Mark::Assumed);
    slots.into_iter().map(|cell| cell.key()).collect()
}

#[test]
fn every_sample_names_its_engine_and_gives_its_inputs() {
    for (text, expected) in SAMPLES {
        read(&[text], None);
        assert_read(text, "", expected);
        assert_read(
            &format!("\u{feff}singlestore> x;\n{text}").replace('\n', "\r\n"),
            "",
            expected,
        );
    }
}

#[test]
fn the_samples_together_describe_their_cluster() {
    let import = read(&SAMPLES.map(|(text, _)| text), Some(&scenario("partitions=64")));
    assert_eq!((&import.unusable, &import.findings), (&vec![], &vec![]));
    assert!(!format!("{import:?}").contains("example.com"));
    let report = import.scenario.unwrap().evaluate();
    for (id, expected) in [
        ("connections_per_query", 133),
        ("queue_connections", 1666),
        ("queries_per_aggregator", 12),
        ("queries_in_cluster", 36),
        ("available_query_memory", 43_622_u64 << 20),
        ("pool.1.memory", 21_811 << 20),
        ("pool.1.slots", 18),
        ("cpu_total", 1),
    ] {
        assert_eq!(report.find(id).unwrap().value.exact(), expected.to_string(), "{id}");
    }
    assert!(report.fits());
}

#[test]
fn variables_come_in_many_shapes() {
    for text in [
        "| workload_management | OFF |\n| workload_management_max_queue_depth | 7 |",
        "workload_management\t0\nworkload_management_max_queue_depth\t7",
        "Value;Variable_name\nOFF;WORKLOAD_MANAGEMENT\n7;workload_management_max_queue_depth\nhunter2;password",
        "[server]\nworkload-management = off # why\n#maximum_memory = 1\nworkload_management_max_queue_depth=7",
        "set global workload_management = 0, @@GLOBAL.workload_management_max_queue_depth = 7;",
    ] {
        let import =
            assert_read(text, "", "workload_management=off&workload_management_max_queue_depth=7");
        assert!(!format!("{import:?}").contains("hunter2"));
    }
}

#[test]
fn a_leaf_limit_is_not_taken_from_an_aggregator() {
    let by_node = "NODE_TYPE,VARIABLE_NAME,VARIABLE_VALUE\nLEAF,maximum_memory,50000\n\
                   LEAF,maximum_memory,60000\nMA,maximum_memory,8000\nMA,max_connection_threads,192";
    assert!(
        assumed(&assert_read(by_node, "", "maximum_memory=50000&aggregator.maximum_memory=8000"))
            .is_empty()
    );
    let unlabelled = "Variable_name,Value\nmaximum_memory,8000\nmax_connection_threads,192";
    assert_eq!(
        assumed(&assert_read(unlabelled, "", "maximum_memory=8000")),
        ["aggregator.max_connection_threads", "maximum_memory"]
    );
}

#[test]
fn status_may_carry_changes_and_several_nodes() {
    let changed = "| Total_server_memory | 4096.0 (+12.5) MB |\n| Alloc_query_execution | 1024.000 (-3.000) MB |";
    assert_eq!(assumed(&assert_read(changed, "", "stored_memory=3G")), ["stored_memory"]);
    let nodes = "NODE_ID,NODE_TYPE,VARIABLE_NAME,VARIABLE_VALUE\n1,MA,Total_server_memory,9000 MB\n\
                 2,LEAF,Total_server_memory,2048 MB\n3,LEAF,Total_server_memory,1024 MB";
    assert_read(nodes, "", "stored_memory=2G");
}

#[test]
fn status_may_be_drawn_as_a_tree() {
    let rows = "| Total_server_memory | 40000.0 (+900.0) MB |\n\
                |- | Buffer_manager_cached_memory | 1000.0 MB |\n\
                |- | Alloc_query_execution | 30000.0 (+800.0) MB |";
    for text in
        [rows, &rows.replace("|- |", "|  |--"), &rows.replace("|- |", "└─").replace('|', "")]
    {
        let read = read(&[text], None).scenario.unwrap();
        assert_eq!(values(&read), values(&scenario("stored_memory=9000M")), "{text}");
    }
}

#[test]
fn only_online_nodes_count() {
    let leaves = "Host,Availability_Group,State\na,1,online\na,1,online\nb,2,online\nb,2,offline";
    assert_eq!(
        assert_read(leaves, "", "leaves=3&leaves_per_host=2&redundancy_level=2").observations.len(),
        1
    );
}

#[test]
fn the_status_fills_in_or_disputes_the_limit() {
    let status = "Stat,Value\nConnections Threshold to Queue Globally,5000";
    assert_read(status, "", "workload_management_max_connections_per_leaf=20000");
    let import = read(&[status, SAMPLES[0].0], None);
    assert_eq!(import.findings[0].1.name, "connections_threshold_differs");
}

#[test]
fn statements_edit_or_replace_the_pools() {
    let base = "pool.1.name=old&pool.1.memory_percentage=20&pool.2.name=other";
    assert_read(
        "Alter Resource Pool OLD set query_timeout = 5; DROP RESOURCE POOL IF EXISTS other;",
        base,
        "pool.1.name=OLD&pool.1.memory_percentage=20&pool.1.query_timeout=5",
    );
    assert_read(
        "CREATE RESOURCE POOL a; CREATE RESOURCE POOL IF NOT EXISTS a WITH QUERY_TIMEOUT = 5;",
        base,
        "pool.1.name=a",
    );
}

#[test]
fn plans_come_as_text_or_json_and_replace_assumed_connections() {
    for text in [
        "Gather partitions:all\nRepartition AS r1 shard_key:[a]\n|---BroadcastLeft [t.a] AS r0\nTableScan db.Broadcast",
        r#"[{"EXPLAIN":"Repartition [a] AS r1"},{"EXPLAIN":"|   Broadcast [t.a] AS r0"}]"#,
        r#"{"explain":[{"executor":"Repartition","inputs":[{"executor": "Broadcast"}]}]}"#,
    ] {
        assert_read(
            text,
            "connections_per_query=300&assumed=connections_per_query",
            "broadcasts=1&reshuffles=1",
        );
    }
    assert_read(
        &SAMPLES[7].0.repeat(2),
        "",
        "broadcasts=1&reshuffles=2&class.2.broadcasts=1&class.2.reshuffles=2",
    );
}

#[test]
fn a_spreadsheets_total_row_is_no_query() {
    let summed = format!("{}Total\t\t80\t0\t0\t266\t0\t0\t500\t0\t0\t\t", SAMPLES[8].0);
    assert_eq!(read(&[&summed], None), read(&[SAMPLES[8].0], None));
}

#[test]
fn what_cannot_be_used_is_reported() {
    let cut =
        |sample: usize, lines| SAMPLES[sample].0.lines().take(lines).collect::<Vec<_>>().join("\n");
    for text in [
        &cut(3, 5),
        &cut(7, 9),
        "SET workload_management_max_queue_depth = 5;",
        "SET GLOBAL workload_management_max_queue_depth = 5 * 2;",
        "CREATE RESOURCE POOL a WITH MEMORY = 50;",
        "CREATE RESOURCE POOL a WITH MEMORY_PERCENTAGE = 0.5;",
        "Stat;Value\nConnections Threshold to Queue Globally;1.666",
        "Variable_name,Value\nTotal_server_memory,lots",
        &SAMPLES[8].0.replacen("\t40\t", "\tn/a\t", 1),
        "QUERY_TEXT\tOPTIMIZER_NOTES\nx y\t{\"num_broadcasts\":1",
    ] {
        assert!(!read(&[text], None).unusable.is_empty(), "{text}");
    }
}

#[test]
fn truncated_and_shuffled_samples_never_panic() {
    let (mut random, base) = (fastrand::Rng::with_seed(6), scenario(""));
    for (text, _) in SAMPLES.iter().cycle().take(100) {
        let mut lines: Vec<_> = text[..random.usize(..=text.len())].lines().collect();
        if random.bool() {
            random.shuffle(&mut lines);
        }
        let import =
            import::read(IMPORTERS, &[File::new("part", lines.join("\n"))], Some(&base), &[]);
        let report = import.unwrap().scenario.as_ref().map(Scenario::evaluate_with_charts);
        assert!(report.is_some_and(|report| !report.figures.is_empty()));
    }
}
