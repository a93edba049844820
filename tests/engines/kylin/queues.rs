//! The schedulers' files, in any order with what they depend on.

use headroom::sheet::{Outcome, Report, Scenario};

use crate::common::paste;
use crate::support::{figure, has, scenario};

const CLUSTER: &str = "nodes=10 yarn.nodemanager.resource.memory-mb=64G yarn.nodemanager.resource.cpu-vcores=16 \
    yarn.scheduler.maximum-allocation-mb=32G";
const IN_KYLIN: &str = "kylin.engine.spark-conf.spark.yarn.queue=kylin";

fn capacity(settings: &str) -> String {
    settings.split_whitespace().map(|it| format!("yarn.scheduler.capacity.{it}\n")).collect()
}

fn nested(bi: &str, etl: &str) -> String {
    capacity(&format!(
        "root.queues=bi,etl root.bi.capacity={bi} root.etl.capacity={etl} root.bi.maximum-capacity=80 \
         root.bi.queues=adhoc,kylin root.bi.adhoc.capacity=50 root.bi.kylin.capacity=50 \
         root.bi.kylin.user-limit-factor=2 root.bi.maximum-allocation-mb=16384 root.bi.adhoc.maximum-allocation-mb=4096 \
         maximum-am-resource-percent=0.1 root.bi.kylin.maximum-am-resource-percent=0.4"
    ))
}

fn fair(settings: &str) -> String {
    format!("<allocations><queue name='default'>{settings}</queue></allocations>")
}

fn in_turn(texts: &[&str]) -> Scenario {
    texts.iter().fold(scenario(""), |base, text| paste(&[text], Some(&base)).scenario.unwrap())
}

/// With the cluster's size given after the files.
fn judged(mut read: Scenario, pairs: &str) -> Report {
    for (key, value) in
        [CLUSTER, pairs].join(" ").split_whitespace().filter_map(|it| it.split_once('='))
    {
        read.assign(key, value).unwrap();
    }
    read.evaluate()
}

fn limits(report: &Report) -> [u64; 3] {
    ["queue_memory", "largest_container", "am_limit"].map(|id| figure(report, id) >> 10)
}

#[test]
fn a_nested_capacity_queue_has_the_product_of_its_shares() {
    for (bi, etl) in
        [("25", "75"), ("1w", "3w"), ("[memory=160Gi,vcores=40]", "[memory=480Gi,vcores=120]")]
    {
        let report = judged(in_turn(&[IN_KYLIN, &nested(bi, etl)]), "");
        assert_eq!(limits(&report), [80, 16, 32], "{bi}");
    }
}

#[test]
fn the_queue_may_be_named_before_with_or_after_its_file() {
    let file = nested("25", "75");
    let together = paste(&[&file, IN_KYLIN], None).scenario.unwrap();
    assert_eq!(in_turn(&[IN_KYLIN, &file]), together);
    assert_eq!(in_turn(&[&file, IN_KYLIN]), together);
    assert_eq!(limits(&judged(in_turn(&[&file]), "build.spark.yarn.queue=kylin")), [80, 16, 32]);
}

#[test]
fn a_newer_file_replaces_all_that_the_older_set() {
    let newer = capacity("root.queues=kylin root.kylin.capacity=100");
    assert_eq!(in_turn(&[IN_KYLIN, &nested("25", "75"), &newer]), in_turn(&[IN_KYLIN, &newer]));
}

#[test]
fn amounts_and_vcores_cap_a_fair_queue_however_many_nodes_follow() {
    let capped = |resources| {
        judged(in_turn(&[&fair(&format!("<maxResources>{resources}</maxResources>"))]), "")
    };
    let by_memory = capped("12288 mb, 160 vcores");
    assert_eq!(
        (figure(&by_memory, "queue_memory"), by_memory.outcome()),
        (12288, Outcome::DoesNotFit)
    );
    for resources in ["98304 mb, 4 vcores", "vcores=4, memory-mb=98304", "50% memory, 2.5% cpu"] {
        assert_eq!(figure(&capped(resources), "executors_granted"), 1, "{resources}");
    }
    let small = fair("<maxContainerAllocation>4096 mb, 2 vcores</maxContainerAllocation>");
    assert!(has(&judged(in_turn(&[&small]), ""), "sparder_above_maximum"));
}

#[test]
fn a_whole_yarn_site_that_names_no_scheduler_leaves_the_fair_file_unread() {
    let site = "<configuration><property><name>yarn.nodemanager.resource.memory-mb</name>\
        <value>32768</value></property></configuration>";
    let file = "<allocations><queue name='default'/><queue name='etl'><weight>3</weight></queue></allocations>";
    let expected = scenario("yarn.nodemanager.resource.memory-mb=32G scheduler=capacity");
    assert_eq!(in_turn(&[site, file]), expected);
    assert_eq!(in_turn(&[file, site]), expected);
}

#[test]
fn sparks_own_pools_set_nothing() {
    let pools = "<allocations><pool name='a'><schedulingMode>FAIR</schedulingMode><weight>1</weight></pool></allocations>";
    let import = paste(&[pools], None);
    assert!(import.unusable[0].why.to_string().contains("Spark's own pools"));
    assert_eq!(import.scenario.unwrap(), scenario(""));
}
