//! Fixes, recommendations and exports.

use fastrand::Rng;
use headroom::engines::kylin::{ADVISER, SHEET};
use headroom::sheet::{Mark, Report, Scenario, link};

use crate::draw;
use crate::support::{figure, has, recommended, scenario};

fn exported(scenario: &Scenario, file: &str) -> String {
    (ADVISER.export)(scenario).into_iter().find(|snippet| snippet.file_name == file).unwrap().body
}

#[test]
fn a_recommendation_has_no_error() {
    let rng = &mut Rng::with_seed(5);
    let drawn = (0..40)
        .map(|number| scenario(&format!("{} version={}", draw::installation(rng), 4 + number % 2)));
    let examples = SHEET.examples.iter().map(|example| link::read(&SHEET, example.link).scenario);
    let advised: Vec<Scenario> =
        drawn.chain(examples).filter_map(|scenario| recommended(&scenario)).collect();
    assert!(advised.len() > 40, "{}", advised.len());
    for scenario in advised {
        assert!(scenario.evaluate().fits(), "{}", link::write(&scenario, None));
    }
}

/// Every count of every size that gives a task its heap and about a fifth more as overhead.
fn every_plan(base: &Scenario, task_mib: u64) -> Vec<Report> {
    let mut plans = Vec::new();
    for (cores, extra) in (1..=5).flat_map(|cores| [0, 256, 1024].map(|extra| (cores, extra))) {
        let heap = task_mib * cores + extra;
        let overhead = (heap / 5).max(384).next_multiple_of(128);
        for count in 1..=30 / cores {
            let mut plan = base.clone();
            for (key, value) in [
                ("instances", count.to_string()),
                ("cores", cores.to_string()),
                ("memory", format!("{heap}M")),
                ("memoryOverhead", overhead.to_string()),
            ] {
                plan.assign(&format!("build.spark.executor.{key}"), &value).unwrap();
            }
            plans.push(plan.evaluate());
        }
    }
    plans
}

#[test]
fn exhaustive_search_finds_no_better_plan_on_small_clusters() {
    let rng = &mut Rng::with_seed(6);
    let tasks =
        |report: &Report| figure(report, "executors_granted") * figure(report, "executor_cores");
    for number in 0..30 {
        let task_mib = rng.u64(2..8) * 512;
        let pairs = format!(
            "nodes={} cores={} host_memory={}G builds={} scheduler={} source_size=20G task_memory={task_mib}M",
            rng.u8(1..4),
            rng.u8(8..11),
            rng.u8(32..64),
            rng.u8(1..3),
            ["capacity", "capacity_dominant", "fair"][number % 3],
        );
        let advised = recommended(&scenario(&pairs)).expect(&pairs);
        let ours = advised.evaluate();
        for plan in every_plan(&advised, task_mib)
            .iter()
            .filter(|plan| plan.fits() && !has(plan, "cores_oversubscribed"))
        {
            assert!(tasks(plan) <= tasks(&ours), "{pairs}");
            assert!(
                tasks(plan) < tasks(&ours)
                    || figure(plan, "yarn_allocated") >= figure(&ours, "yarn_allocated"),
                "{pairs}"
            );
        }
    }
}

#[test]
fn a_recommendation_keeps_locks_and_stated_needs() {
    let mut start = scenario(
        "nodes=4 cores=16 host_memory=64G task_memory=5G query_tasks=12 build.spark.executor.cores=2",
    );
    start.set_mark(SHEET.cell("build.spark.executor.cores").unwrap(), Mark::Locked, true);
    let report = recommended(&start).unwrap().evaluate();
    assert_eq!(figure(&report, "executor_cores"), 2);
    assert!(figure(&report, "task_heap") >= 5120);
    assert!(figure(&report, "sparder_task_slots") >= 12);
}

#[test]
fn a_server_that_is_too_small_is_told_so() {
    let reason = crate::common::recommended(&ADVISER, &scenario("host_memory=12G")).unwrap_err();
    assert!(reason.contains("Add memory or nodes"), "{reason}");
}

#[test]
fn fixes_lead_every_example_to_fit() {
    for example in SHEET.examples {
        let mut scenario = link::read(&SHEET, example.link).scenario;
        for _ in 0..10 {
            let report = scenario.evaluate();
            let mut errors = report.findings.iter().filter(|finding| finding.severity.is_error());
            let Some(fix) = errors.find_map(|finding| scenario.fix(&report, finding)) else {
                break;
            };
            scenario = scenario.with(&fix).unwrap();
        }
        assert!(scenario.evaluate().fits(), "{}: {}", example.name, scenario.evaluate().verdict());
    }
}

#[test]
fn each_version_gets_its_own_property_names() {
    let pairs = "sparder.spark.executor.memory=1.5G build.spark.executor.instances=8 kylin.engine.driver-memory-base=2G";
    let five = exported(&scenario(&format!("version=5 {pairs}")), "kylin.properties");
    assert_eq!(
        five,
        "# Kylin 5\nkylin.spark-conf.auto-prior=true\nkylin.engine.driver-memory-base=2048\n\n\
         # Builds\nkylin.engine.spark-conf.spark.executor.instances=8\n\n\
         # Sparder\nkylin.storage.columnar.spark-conf.spark.executor.memory=1536M\n"
    );
    assert!(
        exported(&scenario(pairs), "kylin.properties")
            .contains("\nkylin.query.spark-conf.spark.executor.memory=1536M\n")
    );
}

#[test]
fn text_that_could_leave_its_place_in_a_file_is_refused() {
    for key in [
        "build.spark.yarn.queue",
        "kylin.engine.executor-instance-strategy",
        "kylin.engine.driver-memory-strategy",
    ] {
        for text in ["a\"b", "a'b", "a`b", "a<b>", "a|b", "1\n2", "1\\", "${x}", "a&b"] {
            assert!(scenario("").assign(key, text).is_err(), "{key}={text}");
        }
    }
}
