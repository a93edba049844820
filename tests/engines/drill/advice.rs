//! Recommendations and exports.

use fastrand::Rng;
use headroom::engines::drill::{ADVISER, SHEET};
use headroom::sheet::Mark;

use crate::draw;
use crate::support::{GIB, exact, exported, finding, number, paste_on, recommended, scenario};

const TWENTY: &str =
    "cores=32&host_memory=128G&concurrency=20&sorts=1&hash_aggregates=2&hash_joins=3";

#[test]
fn twenty_queries_on_128_gib_get_a_whole_set_of_settings() {
    let settings = recommended(&scenario(TWENTY)).unwrap();
    assert_eq!(number(&settings.evaluate(), "max_concurrent"), 20);
    assert_eq!(
        exported(&settings, "sql"),
        "ALTER SYSTEM SET `planner.memory.percent_per_query` = 0.025;\n\
         ALTER SYSTEM SET `planner.memory.max_query_memory_per_node` = 2629828608;\n\
         ALTER SYSTEM SET `planner.memory.min_memory_per_buffered_op` = 41943040;\n\
         ALTER SYSTEM SET `planner.width.max_per_node` = 10;\n"
    );
    assert_eq!(
        exported(&settings, "drill-env"),
        "export DRILL_HEAP=\"16G\"\nexport DRILL_MAX_DIRECT_MEMORY=\"98G\"\nexport DRILLBIT_CODE_CACHE_SIZE=\"1G\"\n"
    );
}

#[test]
fn recommendations_reach_the_target_without_overshoot() {
    let (mut rng, mut reached) = (Rng::with_seed(5), 0);
    for _ in 0..200 {
        let hardware = format!(
            "cores={}&host_memory={}G&exec.queue.enable={}",
            rng.u32(1..100),
            rng.u32(8..400),
            rng.bool()
        );
        let workload = draw::class(&mut rng, "").1 + &draw::class(&mut rng, "class.2.").1;
        let pairs = format!("{hardware}{workload}&class.2.total_cost={}", rng.u32(..60_000_000));
        let Ok(settings) = recommended(&scenario(&pairs)) else { continue };
        let report = settings.evaluate();
        assert!(report.fits(), "{pairs}");
        assert!(report.findings.iter().all(|found| found.name != "floor_overshoot"), "{pairs}");
        reached += 1;
    }
    assert!(reached > 180, "{reached}");
}

#[test]
fn classes_get_memory_in_proportion_to_their_operators() {
    let both = scenario(
        "direct_memory=64G&concurrency=12&sorts=1&class.2.concurrency=1&class.2.hash_joins=4",
    );
    let report = recommended(&both).unwrap().evaluate();
    assert_eq!(
        (number(&report, "query_memory"), number(&report, "class.2.query_memory")),
        (2 * GIB, 8 * GIB)
    );
}

#[test]
fn queues_get_a_slot_for_each_query() {
    let queued = scenario(
        "direct_memory=64G&exec.queue.enable=true&concurrency=12&sorts=1&class.2.concurrency=3&class.2.hash_joins=4&class.2.total_cost=50m",
    );
    let report = recommended(&queued).unwrap().evaluate();
    assert_eq!(number(&report, "max_concurrent"), 15);
    assert_eq!(exact(&report, "class.2.queue"), "large");
    assert!(finding(&report, "small_queries_wait").is_none());
}

#[test]
fn too_little_memory_is_said_plainly() {
    assert_eq!(
        recommended(&scenario("direct_memory=5G&concurrency=20&hash_joins=7")).unwrap_err(),
        "Even on one thread each, 20 at once would need 5.47 GiB on a node, and 2.5 GiB is there for budgets. \
         It takes 11 GiB of direct memory, or queues to make some wait."
    );
}

#[test]
fn locked_settings_stay() {
    for (key, value, figure, expected) in [
        ("direct_memory", "64G", "direct_memory", 64 * GIB),
        ("DRILL_HEAP", "40G", "heap", 40 * GIB),
        ("planner.width.max_per_node", "3", "width_per_node", 3),
    ] {
        let mut locked = scenario(&format!("{TWENTY}&{key}={value}"));
        locked.set_mark(SHEET.cell(key).unwrap(), Mark::Locked, true);
        let report = recommended(&locked).unwrap().evaluate();
        assert!(report.fits());
        assert_eq!(number(&report, figure), expected);
    }
}

#[test]
fn literals_have_their_options_types() {
    let sql = exported(
        &scenario(
            "planner.memory.percent_per_query=0&exec.queue.memory_ratio=10&planner.slice_target=10k&exec.queue.enable=on",
        ),
        "sql",
    );
    let literals: Vec<_> = sql.lines().map(|line| line.split_once(" = ").unwrap().1).collect();
    assert_eq!(literals, ["0.0;", "10000;", "true;", "10.0;"]);
}

#[test]
fn a_refused_value_is_never_exported_as_a_statement() {
    assert!(
        exported(&scenario("exec.queue.small=0"), "sql")
            .lines()
            .all(|line| line.starts_with("-- "))
    );
}

#[test]
fn the_only_free_text_cannot_reach_the_script() {
    for typed in ["8G\"; reboot", "`id`", "$(id)G", "8G\nx", "<b>|"] {
        assert!(scenario("").assign("DRILLBIT_MAX_PROC_MEM", typed).is_err(), "{typed}");
    }
    assert_eq!(
        exported(&scenario("DRILLBIT_MAX_PROC_MEM=1.5 TiB"), "drill-env"),
        "export DRILLBIT_MAX_PROC_MEM=\"1536G\"\n"
    );
}

#[test]
fn exports_read_back_to_the_same_scenario() {
    let workload =
        "cores=32&host_memory=128G&concurrency=9&sorts=2&class.2.hash_joins=4&class.3.sorts=1";
    let by_hand = "DRILLBIT_MAX_PROC_MEM=75%&DRILL_HEAP=2560M&planner.width.max_per_node=-1&planner.cpu_load_average=1\
        &planner.enable_hashagg=false&session.planner.slice_target=5&class.3.session.planner.broadcast_factor=0.0000001";
    for settings in
        [recommended(&scenario(workload)).unwrap(), scenario(&format!("{workload}&{by_hand}"))]
    {
        let bodies: Vec<_> =
            (ADVISER.export)(&settings).into_iter().map(|snippet| snippet.body).collect();
        let import = paste_on(workload, &bodies.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(import.scenario.unwrap(), settings);
    }
}
