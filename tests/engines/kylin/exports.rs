//! Exports, as changes to the files that a cluster has.

use std::process::Command;

use headroom::engines::kylin::{ADVISER, SHEET};
use headroom::sheet::{Change, Scenario};

use crate::common::exported;
use crate::support::scenario;

fn reset(pairs: &str, keys: &[&str]) -> Scenario {
    let resets = keys.iter().map(|key| Change { cell: SHEET.cell(key).unwrap(), value: None });
    scenario(pairs).revised(&Vec::from_iter(resets)).unwrap()
}

#[test]
fn each_version_gets_its_own_property_names() {
    let pairs = "sparder.spark.executor.memory=1.5G build.spark.executor.instances=8 \
        kylin.engine.driver-memory-base=2G kylin.spark-conf.auto.prior=false";
    assert_eq!(
        exported(&ADVISER, &scenario(&format!("version=5 {pairs}")), "properties"),
        "# Kylin 5\nkylin.spark-conf.auto-prior=false\nkylin.engine.driver-memory-base=2048\n\n\
         # Builds\nkylin.engine.spark-conf.spark.executor.instances=8\n\n\
         # Sparder\nkylin.storage.columnar.spark-conf.spark.executor.memory=1536M\n"
    );
    let four = exported(&ADVISER, &scenario(pairs), "properties");
    assert!(four.contains("\nkylin.query.spark-conf.spark.executor.memory=1536M\n"));
}

#[test]
fn what_nobody_gave_is_not_written_and_what_was_reset_is() {
    let pairs = "yarn.scheduler.minimum-allocation-mb=4G kylin.engine.max-retry-time=9 \
        build.spark.executor.cores=9 max_am_share=0.9";
    let keys = Vec::from_iter(pairs.split_whitespace().map(|pair| pair.split('=').next().unwrap()));
    let revised = reset(pairs, &keys);
    let site = exported(&ADVISER, &revised, "yarn-site");
    assert!(site.contains("<value>1024</value>") && site.matches("<name>").count() == 1, "{site}");
    assert!(exported(&ADVISER, &revised, "capacity-scheduler").contains("<value>0.1</value>"));

    let properties = &ADVISER.settings(&revised)[0];
    assert!(properties.body.contains("kylin.engine.max-retry-time=3\n"));
    assert!(
        properties
            .body
            .contains("# Remove the line that sets kylin.engine.spark-conf.spark.executor.cores\n")
    );
    assert!(properties.way_back.contains("spark.executor.cores=9\n"));
}

#[test]
fn settings_go_to_the_file_the_queue_and_the_nodes_that_they_are_for() {
    let scenario = scenario(
        "override_file=true build.spark.yarn.queue=kylin queue_path=root.prod.kylin queue_max_container=8G \
         nodes=3 yarn.nodemanager.resource.memory-mb=64G other_nodes.1.nodes=2",
    );
    let [properties, site, scheduler] = &ADVISER.settings(&scenario)[..] else { panic!() };
    assert_eq!(properties.file_name, "kylin.properties.override");
    assert!(!site.instructions.contains("every node") && !site.body.contains("maximum-allocation"));
    assert!(
        scheduler.body.contains("root.prod.kylin.maximum-allocation-mb</name>\n    <value>8192")
    );
}

#[test]
fn the_servers_heap_wins_over_what_setenv_has_already_expanded() {
    let scripts = [
        (
            "4",
            "KYLIN_JVM_SETTINGS=-Xmx6g\nKYLIN_EXTRA_START_OPTS=\"$KYLIN_JVM_SETTINGS\"\n",
            "KYLIN_EXTRA_START_OPTS",
        ),
        (
            "5",
            "JAVA_VM_XMX=6g\nKYLIN_JVM_SETTINGS=\"-server -Xmx$JAVA_VM_XMX\"\n",
            "KYLIN_JVM_SETTINGS",
        ),
    ];
    for (version, before, used) in scripts {
        let export =
            exported(&ADVISER, &scenario(&format!("version={version} server_heap=32G")), "setenv");
        let script = format!("{before}{export}echo \"${used}\"");
        let flags = Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
        assert!(flags.ends_with(b"-Xmx6g -Xmx32768M\n"), "{script}");
    }
}

#[test]
fn text_that_could_leave_its_place_in_a_file_is_refused() {
    for key in [
        "build.spark.yarn.queue",
        "queue_path",
        "kylin.engine.executor-instance-strategy",
        "kylin.engine.driver-memory-strategy",
    ] {
        for text in ["a\"b", "a'b", "a`b", "a<b>", "a|b", "1\n2", "1\\", "${x}", "a&b"] {
            assert!(scenario("").assign(key, text).is_err(), "{key}={text}");
        }
    }
}
