//! Fixes and recommendations.

use fastrand::Rng;
use headroom::advice::Question;
use headroom::engines::kylin::{ADVISER, SHEET};
use headroom::sheet::{Mark, Outcome, Report, Scenario, link};

use crate::common::{change_request, examples, fix};
use crate::draw;
use crate::support::{figure, has, recommended, scenario};

const FOUR_NODES: &str = "nodes=4 cores=16 host_memory=64G source_size=20G cuboids=255";
const CONFIGURED: &str = "yarn.nodemanager.resource.memory-mb=48G yarn.scheduler.maximum-allocation-mb=32G \
    yarn.scheduler.maximum-allocation-vcores=8";

fn tasks(report: &Report) -> u64 {
    figure(report, "executors_requested") * figure(report, "executor_cores")
}

#[test]
fn recommendations_read_as_change_requests() {
    let clusters = [
        ("small", "nodes=2&cores=8&host_memory=48G&source_size=5G&cuboids=60"),
        (
            "medium",
            "nodes=8&cores=32&host_memory=128G&source_size=60G&cuboids=600&builds=3&query_tasks=24\
             &yarn.nodemanager.resource.memory-mb=64G&build.spark.executor.memoryOverhead=256M",
        ),
        (
            "large",
            "version=5&nodes=50&cores=64&host_memory=512G&source_size=500G&cuboids=1000&builds=2&query_servers=2",
        ),
    ];
    for (name, fragment) in clusters {
        insta::assert_snapshot!(name, change_request(&ADVISER, fragment));
    }
}

#[test]
fn a_recommendation_fits_and_keeps_the_tasks_and_their_memory() {
    let rng = &mut Rng::with_seed(5);
    let mut advised = 0;
    for number in 0..60 {
        let (executors, cores) = (rng.u64(2..12), rng.u64(3..6));
        let own = format!(
            "build.spark.executor.instances={executors} build.spark.executor.cores={cores} \
             build.spark.executor.memory={}G",
            cores * 2
        );
        let start =
            scenario(&format!("{} {own} version={}", draw::installation(rng), 4 + number % 2));
        let Some(after) = recommended(&start) else { continue };
        let (report, link) = (after.evaluate(), link::write(&after, None));
        assert!(report.outcome().is_fit(), "{link}");
        assert!(
            tasks(&report) >= executors * cores && figure(&report, "task_heap") >= 2048,
            "{link}"
        );
        assert!(figure(&report, "sparder_task_slots") >= [1, 20][number % 2], "{link}");
        assert!(!has(&report, "retry_starves"), "{link}");
        advised += 1;
    }
    assert!(advised > 35, "{advised}");
}

#[test]
fn what_works_is_left_alone() {
    let opening = examples(&SHEET).next().unwrap();
    assert_eq!(recommended(&opening).unwrap(), opening);

    let once = recommended(&scenario(FOUR_NODES)).unwrap();
    assert_eq!(figure(&once.evaluate(), "executor_cores"), 5);
    assert_eq!(recommended(&once).unwrap(), once);
}

#[test]
fn a_recommendation_keeps_locks_and_stated_needs() {
    let mut start = scenario(&format!(
        "{FOUR_NODES} task_memory=5G query_tasks=12 build.spark.executor.cores=2"
    ));
    start.set_mark(SHEET.cell("build.spark.executor.cores").unwrap(), Mark::Locked, true);
    let report = recommended(&start).unwrap().evaluate();
    assert_eq!(figure(&report, "executor_cores"), 2);
    assert!(figure(&report, "task_heap") >= 5120);
    assert!(figure(&report, "sparder_task_slots") >= 12);
}

#[test]
fn executors_too_large_for_a_node_become_more_and_narrower() {
    let report = recommended(&scenario(
        "nodes=12 cores=8 host_memory=32G source_size=200G count_distinct=true",
    ));
    let report = report.unwrap().evaluate();
    assert_eq!((figure(&report, "executor_cores"), figure(&report, "task_heap")), (4, 4096));
    assert!(tasks(&report) >= 25);
}

#[test]
fn a_cluster_that_is_too_small_is_told_so() {
    let why = |pairs| crate::common::recommended(&ADVISER, &scenario(pairs)).unwrap_err();
    assert!(why("nodes=1 host_memory=8G source_size=1G").contains("no room for YARN"));
    assert!(why("nodes=1 cores=16 host_memory=48G source_size=2T").contains("Add memory or nodes"));
}

#[test]
fn fewer_executors_and_fewer_retries_are_trade_offs_and_never_the_fix() {
    let cases = [
        (
            "build.spark.executor.instances=20",
            "executors_short",
            "Run each build on 15 of its 20 executors",
        ),
        (
            "nodes=1 build.spark.executor.instances=1 build.spark.executor.memory=25G query_servers=4 \
             max_am_share=0.2 build.spark.executor.memoryOverhead=2G yarn.nodemanager.resource.memory-mb=52G \
             yarn.scheduler.maximum-allocation-mb=52G",
            "retry_starves",
            "Give up after 0 of 3 retries",
        ),
    ];
    for (pairs, id, name) in cases {
        let scenario = scenario(&format!("{FOUR_NODES} {CONFIGURED} {pairs}"));
        let report = scenario.evaluate();
        assert_eq!(fix(&scenario, id), None);
        let offered = scenario.trade_offs(&report, crate::common::finding(&report, id).unwrap());
        assert_eq!(offered[0].name.to_string(), name);
    }
}

#[test]
fn fixes_lead_every_example_to_fit() {
    for mut scenario in examples(&SHEET) {
        for _ in 0..10 {
            let report = scenario.evaluate();
            let mut errors = report.findings.iter().filter(|finding| finding.severity.is_error());
            let Some(fix) = errors.find_map(|finding| scenario.fix(&report, finding)) else {
                break;
            };
            scenario = scenario.with(&fix).unwrap();
        }
        let scenario: Scenario =
            if scenario.evaluate().fits() { scenario } else { recommended(&scenario).unwrap() };
        assert_ne!(scenario.evaluate().outcome(), Outcome::DoesNotFit);
    }
}

#[test]
fn the_fewest_nodes_for_a_large_build_hold_all_that_kylin_wants() {
    let scenario = scenario("cores=16 host_memory=128G source_size=2T cuboids=1000");
    let solved =
        ADVISER.solve_with_advice(&scenario, &Question::least("", "nodes").query()).unwrap();
    let cluster = link::read(&SHEET, &solved.answer.unwrap().link).scenario;
    assert_eq!(tasks(&cluster.evaluate()), 100);
}
