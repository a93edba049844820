//! Rules that no recorded answer covers, and the findings that follow from all of them.

use headroom::engines::kylin::SHEET;
use headroom::sheet::{Basis, Outcome, Report, link};

use crate::support::{figure, has, scenario};

const CLUSTER: &str = "nodes=4 cores=32 source_size=512M yarn.nodemanager.resource.memory-mb=96G yarn.nodemanager.resource.cpu-vcores=32 \
    yarn.scheduler.maximum-allocation-mb=64G yarn.scheduler.maximum-allocation-vcores=8";

fn on_cluster(pairs: &str) -> Report {
    scenario(&format!("{CLUSTER} {pairs}")).evaluate()
}

/// Each case is `INPUTS => ID=VALUE ...`, with sizes in MiB.
fn check(cases: &[&str]) {
    for case in cases {
        let (pairs, expected) = case.split_once("=>").unwrap();
        let report = on_cluster(pairs);
        for (id, value) in expected.split_whitespace().filter_map(|pair| pair.split_once('=')) {
            assert_eq!(figure(&report, id).to_string(), value, "{id} of {case}");
        }
    }
}

#[test]
fn the_examples_of_one_server_give_the_published_sizes() {
    let report =
        |position: usize| link::read(&SHEET, SHEET.examples[position].link).scenario.evaluate();
    let figures = |position, ids: &[&str]| {
        ids.iter().map(|id| figure(&report(position), id)).collect::<Vec<_>>()
    };
    assert!(report(0).findings.is_empty(), "{}", report(0).verdict());
    assert_eq!(
        figures(1, &["formula_memory", "sparder_memory", "executors_by_cores"]),
        [107 << 10, 21 << 10, 8]
    );
    assert_eq!(
        figures(2, &["formula_memory", "yarn_allocated", "unused_memory"]),
        [83 << 10, 78 << 10, 20 << 10]
    );
    assert_eq!(figures(3, &["executors_granted", "executors_by_cores"]), [20, 8]);
    assert_eq!(
        report(4).verdict().to_string(),
        "Does not fit: YARN grants 5 of 8 build executors: 21 GiB is free, but no node has 7 GiB in one piece."
    );
}

#[test]
fn kylin_4_runs_its_rules_first_and_then_applies_what_is_set() {
    check(&[
        "source_size=20G build.spark.executor.memory=6G => executor_memory=6144 executor_overhead=2048",
        "source_size=20G cuboids=1000 queue_free_memory=120G build.spark.executor.memory=2G => executors_requested=10",
        "source_size=20G spark.executor.memory=6G => executor_memory=10240",
        "spark.executor.memory=6G kylin.spark-conf.auto.prior=false => executor_memory=6144 executor_overhead=614",
        "spark.memory.offHeap.enabled=true spark.memory.offHeap.size=512m => executor_request=2048 sparder_memory=6144",
        "leaf_tasks=300 source_size=2G => executors_requested=20",
        "leaf_tasks=300 source_size=2G kylin.engine.spark.task-impact-instance-enabled=false => executors_requested=5",
    ]);
}

#[test]
fn kylin_5_fills_gaps_and_keeps_within_the_largest_container() {
    check(&[
        "version=5 => sparder_memory=63488 sparder_task_slots=20",
        "version=5 source_size=9M count_distinct=true => executor_memory=1024 executor_overhead=1024",
        "version=5 source_size=10M => executor_memory=4096 executor_overhead=512",
        "version=5 source_size=10000M => executor_memory=10240 executor_overhead=1024",
        "version=5 source_size=20G spark.executor.memory=6G => executor_memory=6144",
        "version=5 source_size=20G cuboids=1000 queue_free_memory=60G build.spark.executor.memory=2G => executors_requested=15",
        "version=5 source_size=20G yarn.scheduler.maximum-allocation-mb=8192 => executor_memory=7371",
        "version=5 source_size=20G yarn.scheduler.maximum-allocation-mb=12288 \
         kylin.engine.resource-request-over-limit-proportion=1.2 => executor_memory=9216 executor_overhead=1843",
        "version=5 source_size=20G yarn.scheduler.maximum-allocation-mb=20480 => last_retry_memory=15360 last_retry_cores=3",
        "version=5 source_size=20G build.spark.executor.memory=6G => last_retry_memory=6144",
    ]);
}

#[test]
fn the_largest_cluster_is_packed_exactly() {
    check(&["nodes=10000 build.spark.executor.instances=100000 build.spark.executor.memory=11G \
         build.spark.executor.memoryOverhead=1G => executors_granted=79999"]);
}

#[test]
fn each_broken_limit_is_the_first_finding() {
    let cases = [
        ("yarn.scheduler.minimum-allocation-mb=65G", "minimum_above_maximum"),
        ("build.spark.executor.memory=4096", "executor_heap_too_small"),
        ("build.spark.driver.memory=400m", "driver_heap_too_small"),
        ("sparder.spark.executor.memory=64G", "sparder_above_maximum"),
        ("source_size=2G yarn.scheduler.maximum-allocation-vcores=4", "vcores_above_maximum"),
        ("version=5 build.spark.executor.memory=58G", "executor_above_usable"),
        ("version=5 build.spark.executor.instances=500", "queue_too_small"),
        ("query_servers=0 required_cores=200k", "too_many_executors"),
        ("builds=3 max_am_share=0.005", "am_limit_reached"),
        ("sparder.spark.executor.instances=100", "sparder_executors_short"),
        ("source_size=20G queue_share=0.1", "executors_short"),
        ("queue_free_memory=1G", "build_waits"),
        ("query_tasks=2", "query_tasks_short"),
        ("host_memory=16G", "host_memory_exceeded"),
        ("host_memory=96G", "host_overcommitted"),
        ("kylin_host_memory=10G", "kylin_host_exceeded"),
        ("version=5 kylin_host_memory=24G builds=3", "drivers_limited"),
        ("build.spark.executor.memoryOverhead=2M", "overhead_thin"),
        ("sparder.spark.executor.memoryOverhead=0", "sparder_overhead_thin"),
        ("queue_max_container=4G", "sparder_above_maximum"),
        ("source_size=2G queue_max_container_vcores=4", "vcores_above_maximum"),
        ("queue_path=root.etl", "queue_not_listed"),
        ("source_size=20G cuboids=1000 queue_free_memory=120G", "executors_capped"),
        ("task_memory=2G", "task_heap_short"),
        ("observed_task_memory=3G", "container_outgrown"),
        ("builds=11", "job_limit_reached"),
        ("cores=1", "cores_oversubscribed"),
        ("kylin.engine.executor-instance-strategy=many", "strategy_unreadable"),
        ("source_size=20G observed_task_memory=1G", "executor_oversized"),
        ("build.spark.executor.memoryOverheadFactor=0.3", "overhead_rule_ignored"),
        ("sparder.spark.driver.memory=8G", "sparder_driver_ignored"),
    ];
    for (pairs, expected) in cases {
        assert_eq!(
            on_cluster(pairs).findings.first().map(|finding| finding.name),
            Some(expected),
            "{pairs}"
        );
    }
}

#[test]
fn a_shared_cluster_is_judged_on_the_guarantee() {
    let report =
        on_cluster("source_size=20G queue_share=0.1 queue_max_share=0.5 user_limit_factor=5");
    assert_eq!(
        (figure(&report, "executors_granted"), figure(&report, "executors_when_idle")),
        (2, 5)
    );
    assert!(has(&report, "executors_short"));
}

#[test]
fn only_recorded_rules_are_called_the_engines() {
    let basis = |pairs| on_cluster(pairs).find("executors_granted").unwrap().basis;
    assert_eq!(basis(""), Basis::Engine);
    assert_eq!(basis("version=5"), Basis::Documented);
    let reserving = "sparder.spark.executor.instances=9 sparder.spark.executor.memory=50G";
    assert_eq!(basis(reserving), Basis::Estimate);
}

#[test]
fn kylin_5_charges_its_host_the_automatic_driver_heap() {
    let limited = |pairs| {
        has(
            &on_cluster(&format!("version=5 kylin_host_memory=32G builds=3 {pairs}")),
            "drivers_limited",
        )
    };
    // It shares out half of 32 - 4 - 8 GiB.
    assert!(!limited("cuboids=50 build.spark.driver.memory=6G"));
    assert!(limited("cuboids=500 build.spark.driver.memory=1G"));
    assert!(!limited("cuboids=500 build.spark.submit.deployMode=cluster"));
}

#[test]
fn without_automatic_rules_kylin_checks_only_a_build_that_sets_everything() {
    let manual = "version=5 kylin.spark-conf.auto.prior=false build.spark.executor.instances=500 \
        build.spark.executor.memory=58G";
    let unchecked = on_cluster(manual);
    assert!(!has(&unchecked, "queue_too_small") && !has(&unchecked, "executor_above_usable"));
    assert_eq!(figure(&unchecked, "submits_now"), 1);

    let checked = on_cluster(&format!(
        "{manual} build.spark.executor.memoryOverhead=4G build.spark.executor.cores=4"
    ));
    assert!(has(&checked, "queue_too_small") && has(&checked, "executor_above_usable"));
}

#[test]
fn settings_alone_are_a_requirement_and_no_verdict() {
    let settings = "build.spark.executor.instances=3 build.spark.executor.memory=11G \
        build.spark.executor.memoryOverhead=2G build.spark.executor.cores=5";
    let report = scenario(settings).evaluate();
    assert_eq!((report.outcome(), report.findings.len()), (Outcome::Unknown, 0));
    let verdict = report.verdict().to_string();
    assert!(
        verdict.contains("These settings ask YARN for 46 GiB, in containers of up to 13 GiB."),
        "{verdict}"
    );
    assert_eq!(on_cluster(settings).outcome(), Outcome::Fits);
}

#[test]
fn a_queue_too_small_for_the_least_build_fails_whatever_the_source() {
    let report = scenario(
        "nodes=10 yarn.nodemanager.resource.memory-mb=64G scheduler=fair queue_max_memory=12G",
    )
    .evaluate();
    assert_eq!(report.outcome(), Outcome::DoesNotFit);
}

#[test]
fn key_figures_show_what_binds() {
    let keys = |pairs| {
        let figures = on_cluster(pairs).figures.into_iter();
        Vec::from_iter(figures.filter(|it| it.is_key).map(|it| it.spec.id))
    };
    assert!(keys("builds=9 source_size=20G").contains(&"executors_granted_total"));
    assert!(keys("builds=3 max_am_share=0.005").contains(&"am_limit"));
    assert!(keys("sparder.spark.executor.instances=100").contains(&"sparder_executors_granted"));
    assert!(keys("build.spark.executor.memory=70G").contains(&"largest_container"));
}

#[test]
fn the_nodes_that_are_lost_are_the_ones_that_hold_most() {
    let large = "other_nodes.1.nodes=2 other_nodes.1.memory=200G other_nodes.1.vcores=2";
    let queue =
        |pairs: &str| figure(&on_cluster(&format!("{large} {pairs}")), "queue_memory") >> 10;
    assert_eq!(queue("nodes_down=1"), 4 * 96 + 200);
    assert_eq!(queue("nodes_down=1 scheduler=fair"), 3 * 96 + 2 * 200);
    assert!(!has(&on_cluster(&format!("{large} nodes_down=5")), "no_node_left"));
    assert!(has(&on_cluster(&format!("{large} nodes_down=6")), "no_node_left"));
}

#[test]
fn growth_moves_the_executor_up_a_size() {
    check(&["source_size=6G growth=100% months=12 => executor_memory=10240"]);
}
