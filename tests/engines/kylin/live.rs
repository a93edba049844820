//! New scenarios from `HEADROOM_SEED`, put to the real Kylin, Spark and YARN.

use std::iter::repeat_with;

use fastrand::Rng;
use headroom::engines::kylin::ADVISER;
use headroom::sheet::Scenario;
use serde_json::{Map, Value, json};

use crate::support::{figure, recommended, scenario};
use crate::{compare, compare_yarn, draw, probe};

fn seeded() -> Rng {
    let seed =
        std::env::var("HEADROOM_SEED").map_or(1, |seed| seed.parse().expect("a whole number"));
    println!("seed {seed}");
    Rng::with_seed(seed)
}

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

    let clusters = answers.iter().filter(|case| case["kind"] == "yarn_cluster");
    let partly = clusters.filter(|case| {
        compare_yarn::comparable(&case["in"], &case["out"])
            < case["in"]["apps"].as_array().unwrap().len()
    });
    println!(
        "kylin: {} clusters were compared only up to an application that reserved nodes",
        partly.count()
    );
}

#[test]
#[ignore = "needs Java and Maven"]
fn recommended_settings_are_accepted_and_granted() {
    let rng = &mut seeded();
    let scenarios: Vec<Scenario> = repeat_with(|| scenario(&draw::installation(rng)))
        .filter_map(|drawn| recommended(&drawn))
        .take(120)
        .collect();
    let answers = probe::ask(None, &scenarios.iter().map(deployment).collect::<Vec<_>>());
    for (scenario, answer) in scenarios.iter().zip(&answers) {
        let report = scenario.evaluate();
        let apps = answer["out"]["apps"].as_array().unwrap_or_else(|| panic!("refused: {answer}"));
        let (servers, builds) =
            (number(scenario, "query_servers") as usize, number(scenario, "builds") as usize);
        let promised = [
            vec![number(scenario, "sparder.spark.executor.instances") as u64; servers],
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
        "files": files,
        "nodes": number(scenario, "nodes"),
        "builds": number(scenario, "builds"),
        "cuboids": number(scenario, "cuboids"),
        "query_servers": number(scenario, "query_servers"),
        "queue": {"capacity_percent": percent, "maximum_percent": percent},
    }})
}
