//! The settings as Drill takes them.

use std::process::Command;

use headroom::engines::drill::{ADVISER, SHEET};
use headroom::sheet::{Change, Scenario};

use crate::support::{exported, paste_on, recommended, scenario};

fn after_reset(pairs: &str, keys: &[&str]) -> Scenario {
    let reset = |key: &&str| Change { cell: SHEET.cell(key).unwrap(), value: None };
    scenario(pairs).revised(&Vec::from_iter(keys.iter().map(reset))).unwrap()
}

#[test]
fn the_script_changes_an_existing_one_and_its_way_back_restores_it() {
    let existing = "export DRILLBIT_MAX_PROC_MEM=32G\nexport DRILL_HEAP=6G\n";
    let cluster = paste_on("cores=16&host_memory=128G", &[existing]).scenario.unwrap();
    let snippets = ADVISER.settings(&recommended(&cluster).unwrap());
    let script = snippets.iter().find(|snippet| snippet.format == "drill-env").unwrap();
    let sizes = |changes: &str| {
        let show =
            "echo ${DRILLBIT_MAX_PROC_MEM:-none} $DRILL_HEAP ${DRILL_MAX_DIRECT_MEMORY:-none}";
        let shell = Command::new("sh").args(["-c", &[existing, changes, show].concat()]).output();
        String::from_utf8(shell.unwrap().stdout).unwrap()
    };
    assert_eq!(sizes(&script.body), "none 6G 108G\n");
    assert_eq!(sizes(&[script.body.as_str(), &script.way_back].concat()), "32G 6G none\n");
}

#[test]
fn a_setting_that_returns_to_its_default_is_undone_in_the_cluster() {
    let tuned =
        "planner.width.max_per_node=3&session.planner.slice_target=5&drill.memory.top.max=4G";
    let keys =
        ["planner.width.max_per_node", "session.planner.slice_target", "drill.memory.top.max"];
    let reset = after_reset(tuned, &keys);
    assert_eq!(exported(&reset, "sql"), "ALTER SYSTEM RESET `planner.width.max_per_node`;\n");
    let bodies = ["sql", "session", "drill-override"].map(|format| exported(&reset, format));
    let applied = paste_on(tuned, &bodies.each_ref().map(String::as_str)).scenario.unwrap();
    for cell in keys.map(|key| SHEET.cell(key).unwrap()) {
        assert_eq!(applied.value(cell), scenario("").value(cell), "{}", cell.key());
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
    assert_eq!(literals, ["0.0;", "10000;", "10.0;", "true;"]);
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
    let workload = "cores=32&host_memory=128G&concurrency=9&sorts=2&class.2.concurrency=1&class.2.hash_joins=4&class.3.concurrency=1&class.3.sorts=1";
    let by_hand = "DRILLBIT_MAX_PROC_MEM=75%&DRILL_HEAP=2560M&planner.width.max_per_node=-1&planner.cpu_load_average=1\
        &planner.enable_hashagg=false&session.planner.slice_target=5&class.3.session.planner.broadcast_factor=0.0000001";
    for settings in
        [recommended(&scenario(workload)).unwrap(), scenario(&format!("{workload}&{by_hand}"))]
    {
        let bodies: Vec<_> =
            (ADVISER.export)(&settings).into_iter().map(|snippet| snippet.body).collect();
        let import = paste_on(workload, &bodies.iter().map(String::as_str).collect::<Vec<_>>());
        let read = import.scenario.unwrap();
        for cell in settings.cells() {
            assert_eq!(read.value(cell), settings.value(cell), "{}", cell.key());
        }
    }
}
