//! New scenarios from `HEADROOM_SEED`, put to the real Kylin, Spark and YARN.

use std::iter::repeat_with;

use headroom::engines::kylin::ADVISER;
use headroom::sheet::Scenario;
use serde_json::{Map, Value, json};

use crate::common::seeded;
use crate::support::{figure, recommended, scenario};
use crate::{compare, draw, probe};

#[test]
#[ignore = "needs Java and Maven"]
fn new_scenarios_get_the_engines_answers() {
    let rng = &mut seeded();
    let mut cases = Vec::new();
    for _ in 0..50 {
        cases.extend(
            [
                draw::auto_conf,
                draw::driver_memory,
                draw::retry,
                draw::resource_check,
                draw::normalize,
            ]
            .map(|draw| draw(rng)),
        );
        cases.push(draw::spark_containers(rng, "3.1.3"));
    }
    cases.extend(repeat_with(|| draw::cluster(rng)).take(400));
    let mut answers = probe::ask(None, &cases);
    for (profile, version) in [("spark35", "3.5.9"), ("spark4", "4.0.1")] {
        let cases: Vec<Value> =
            repeat_with(|| draw::spark_containers(rng, version)).take(50).collect();
        answers.extend(probe::ask(Some(profile), &cases));
    }
    let counts = compare::all(&answers);
    println!("kylin: {} scenarios match: {counts:?}", answers.len());
}

#[test]
#[ignore = "needs Java and Maven"]
fn reservations_and_a_queues_own_limits_get_the_schedulers_answers() {
    let rng = &mut seeded();
    let mut cases = Vec::new();
    for _ in 0..40 {
        let draws =
            [draw::limits, draw::limited_cluster, draw::crowded_cluster, draw::crowded_cluster];
        cases.extend(draws.map(|draw| draw(rng)));
    }
    let answers = probe::ask(None, &cases);
    let reserving = answers.iter().filter(|case| case["out"]["reserved_mib"].as_u64() > Some(0));
    println!("kylin: {} clusters reserved nodes", reserving.count());
    println!("kylin: these match: {:?}", compare::all(&answers));
}

/// A configuration that the exports go on top of, as pairs and as its files.
const BEFORE: &str = "build.spark.executor.instances=6 build.spark.executor.memory=10G \
    build.spark.executor.memoryOverhead=100M build.spark.executor.cores=5 sparder.spark.executor.instances=2 \
    yarn.nodemanager.resource.memory-mb=10240 yarn.scheduler.minimum-allocation-mb=2048 \
    yarn.scheduler.maximum-allocation-mb=6144";
const PROPERTIES_BEFORE: &str = "kylin.engine.spark-conf.spark.executor.instances=6
kylin.engine.spark-conf.spark.executor.memory=10G
kylin.engine.spark-conf.spark.executor.memoryOverhead=100M
kylin.engine.spark-conf.spark.executor.cores=5
kylin.query.spark-conf.spark.executor.instances=2
";
const YARN_SITE_BEFORE: &str = "<configuration>
<property name='yarn.nodemanager.resource.memory-mb' value='10240'/>
<property name='yarn.scheduler.minimum-allocation-mb' value='2048'/>
<property name='yarn.scheduler.maximum-allocation-mb' value='6144'/>
</configuration>";

#[test]
#[ignore = "needs Java and Maven"]
fn recommended_settings_are_accepted_and_granted() {
    let rng = &mut seeded();
    let start = |_| scenario(&format!("{} {BEFORE}", draw::installation(rng)));
    let scenarios: Vec<Scenario> =
        (0..).map(start).filter_map(|drawn| recommended(&drawn)).take(60).collect();
    let answers = probe::ask(None, &scenarios.iter().map(deployment).collect::<Vec<_>>());
    for (scenario, answer) in scenarios.iter().zip(&answers) {
        let report = scenario.evaluate();
        let apps = answer["out"]["apps"].as_array().unwrap_or_else(|| panic!("refused: {answer}"));
        let (servers, builds) =
            (number(scenario, "query_servers") as usize, number(scenario, "builds") as usize);
        let promised = [
            vec![figure(&report, "sparder_executors_granted") / servers as u64; servers],
            vec![figure(&report, "executors_requested"); builds],
        ];
        let granted: Value = apps.iter().map(|app| app["executors_granted"].clone()).collect();
        assert_eq!(granted, json!(promised.concat()), "{answer}");
        assert_eq!(answer["out"]["allocated_mib"], figure(&report, "yarn_allocated"), "{answer}");
    }
    println!(
        "kylin: {} recommended configurations were accepted and granted in full",
        answers.len()
    );
}

fn number(scenario: &Scenario, key: &str) -> f64 {
    scenario.value(scenario.sheet.cell(key).unwrap()).unwrap().number().unwrap()
}

fn deployment(scenario: &Scenario) -> Value {
    let files: Map<String, Value> = (ADVISER.export)(scenario)
        .into_iter()
        .map(|snippet| (snippet.file_name, snippet.body.into()))
        .collect();
    let percent = (number(scenario, "queue_share") * 100.0).round();
    json!({"kind": "deployment", "in": {
        "before": {"kylin.properties": PROPERTIES_BEFORE, "yarn-site.xml": YARN_SITE_BEFORE},
        "files": files,
        "nodes": number(scenario, "nodes"),
        "builds": number(scenario, "builds"),
        "cuboids": number(scenario, "cuboids"),
        "query_servers": number(scenario, "query_servers"),
        "queue": {"capacity_percent": percent, "maximum_percent": percent},
    }})
}
