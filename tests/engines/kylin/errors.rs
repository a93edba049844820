//! From a pasted error to a safe value.

use headroom::sheet::{Outcome, Scenario};

use crate::common::{fix, paste};
use crate::support::{figure, recommended, scenario};

const CLUSTER: &str =
    "nodes=4 yarn.nodemanager.resource.memory-mb=64G yarn.scheduler.maximum-allocation-mb=32G";
const KILL: &str =
    "Container killed by YARN for exceeding memory limits. 9.7 GB of 9 GB physical memory used.";

fn pasted(text: &str) -> Scenario {
    paste(&[text], Some(&scenario(""))).scenario.unwrap()
}

fn given(mut scenario: Scenario, pairs: &str) -> Scenario {
    for (key, value) in pairs.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        scenario.assign(key, value).unwrap();
        scenario.anchor_incidents();
    }
    scenario
}

fn ids(scenario: &Scenario) -> Vec<&'static str> {
    scenario.evaluate().findings.iter().map(|finding| finding.name).collect()
}

#[test]
fn a_killed_container_asks_for_three_inputs_and_then_gives_its_overhead() {
    let alone = pasted(KILL);
    let missing = Vec::from_iter(alone.evaluate().missing.iter().map(|cell| cell.key()));
    assert_eq!(ids(&alone), ["container_killed"]);
    assert_eq!(
        missing,
        ["build.spark.executor.memory", "nodes", "yarn.nodemanager.resource.memory-mb"]
    );

    let known = given(alone, &format!("{CLUSTER} build.spark.executor.memory=8G"));
    assert_eq!(
        known.evaluate().verdict().reason.to_string(),
        "YARN killed an executor that held 9.7 GiB on a heap of 8 GiB, so it needs an overhead of at least 2 GiB."
    );
    assert_eq!(fix(&known, "container_killed").unwrap(), "build.spark.executor.memoryOverhead=2G");
    assert_eq!(figure(&recommended(&known).unwrap().evaluate(), "executor_overhead"), 2048);

    let outcome = |pairs| given(known.clone(), pairs).evaluate().outcome();
    assert_eq!(outcome("build.spark.executor.memoryOverhead=1536M"), Outcome::DoesNotFit);
    assert_eq!(outcome("build.spark.executor.memory=12G"), Outcome::DoesNotFit);
    assert_eq!(outcome("build.spark.executor.memoryOverhead=2G"), Outcome::Fits);
}

#[test]
fn a_refusal_is_answered_by_a_higher_limit_or_a_smaller_executor() {
    let refusal = "Required executor memory (20480+2048 MB) is above the max threshold (12288 MB) of this cluster!";
    let known = given(pasted(refusal), "nodes=4 yarn.nodemanager.resource.memory-mb=64G");
    assert_eq!(
        fix(&known, "executor_refused").unwrap(),
        "yarn.scheduler.maximum-allocation-mb=24G"
    );
    assert_eq!(given(known, "build.spark.executor.memory=10G").evaluate().outcome(), Outcome::Fits);
}

#[test]
fn sparders_refusal_gives_sparders_sizes() {
    let report = pasted(
        "Required executor memory (12288 MB), offHeap memory (0) MB, overhead (3072 MB), and PySpark memory (0 MB) is \
         above the max threshold (8192 MB) of this cluster!\n\tat org.apache.spark.sql.SparderEnv$.doInitSpark(SparderEnv.scala:213)",
    )
    .evaluate();
    assert_eq!(
        (figure(&report, "sparder_container"), figure(&report, "executor_memory")),
        (15360, 1024)
    );
}

#[test]
fn a_heap_error_gets_a_larger_heap_with_its_overhead() {
    let error =
        pasted("Lost task 1.0 in stage 2.0 (TID 3): java.lang.OutOfMemoryError: Java heap space");
    let known = given(
        error,
        &format!("{CLUSTER} yarn.scheduler.maximum-allocation-vcores=8 source_size=20G"),
    );
    assert_eq!(
        fix(&known, "java_heap_space").unwrap(),
        "build.spark.executor.memory=16G&build.spark.executor.memoryOverhead=3584M"
    );
}

#[test]
fn a_log_is_judged_as_a_whole() {
    let report =
        |id, state| format!("Application report for application_17_{id} (state: {state})\n");
    let stuck = [report(2, "ACCEPTED"), report(1, "ACCEPTED"), report(1, "RUNNING")].concat();
    assert_eq!(ids(&pasted(&stuck)), ["application_accepted"]);
    assert_eq!(ids(&pasted(&(stuck + &report(2, "RUNNING")))), [""; 0]);

    let virtual_kill = "Container killed by YARN for exceeding memory limits. 2.3 GB of 2.1 GB virtual memory used.";
    let both = pasted(&format!("{virtual_kill}\n{KILL}"));
    assert_eq!(ids(&both), ["virtual_memory_exceeded", "container_killed"]);
}

#[test]
fn a_logs_node_count_yields_to_the_users() {
    let line = "Requesting a new application from cluster with 25 NodeManagers";
    assert_eq!(pasted(line), scenario("nodes=25 hinted=nodes"));
    assert_eq!(paste(&[line], Some(&scenario("nodes=30"))).scenario.unwrap(), scenario("nodes=30"));
}
