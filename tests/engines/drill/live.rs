//! New scenarios against a real Drillbit on loopback. They need JDK 17 and Maven.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{LazyLock, Mutex};

use fastrand::Rng;
use headroom::sheet::Scenario;
use serde_json::{Value, json};

use crate::common::{maven, seeded};
use crate::compare::{OPERATORS, compare, operators};
use crate::draw::{self, pick};
use crate::support::{GIB, MIB, PROBE, exported, java, number, recommended, scenario};

/// Each needs a JVM of its own, since cores and direct memory are fixed at start-up.
const MACHINES: usize = 5;
const CASES: usize = 130;
const RECOMMENDATIONS: usize = 24;

/// The built probe's class path. The lock keeps to one Drillbit at a time.
static CLASS_PATH: LazyLock<Mutex<String>> =
    LazyLock::new(|| Mutex::new(maven::class_path(PROBE, &[])));

/// `direct` is spelled as the JVM's flag takes it.
fn ask(cores: u64, direct: &str, cases: &[Value]) -> Vec<Value> {
    let class_path = CLASS_PATH.lock().unwrap();
    let target = maven::folder(PROBE).join("target");
    let lines: String = cases.iter().map(|case| case.to_string() + "\n").collect();
    fs::write(target.join("cases.jsonl"), lines).unwrap();
    let status = java(&class_path)
        .current_dir(&target)
        .arg("-Xmx3G")
        .arg(format!("-XX:ActiveProcessorCount={cores}"))
        .arg(format!("-XX:MaxDirectMemorySize={direct}"))
        .args(["Probe", "cases.jsonl", "answers.jsonl", "work"])
        .status()
        .unwrap();
    let answers = fs::read_to_string(target.join("answers.jsonl")).unwrap();
    drop(class_path);
    assert!(status.success(), "the probe failed at {:?}", cases.get(answers.lines().count()));
    answers.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "starts Drill"]
fn new_scenarios_match_the_engine() {
    let (mut rng, mut counts, mut differences) = (seeded(), BTreeMap::<String, u64>::new(), 0);
    for _ in 0..MACHINES {
        let most_mib = pick(&mut rng, &[16, 64, 512]) << 10;
        let (cores, direct) = (rng.u64(1..=96), rng.u64(2048..most_mib) * MIB);
        let cases: Vec<_> = (0..CASES).map(|_| draw::case(&mut rng, direct)).collect();
        for answer in ask(cores, &direct.to_string(), &cases) {
            differences += u64::from(std::panic::catch_unwind(|| compare(&answer)).is_err());
            *counts.entry(answer["in"]["kind"].as_str().unwrap().into()).or_default() += 1;
            *counts.entry("queries also pasted as plans".into()).or_default() +=
                u64::from(answer["out"]["plan_text"].is_string());
        }
    }
    println!("Drill: {} scenarios, {differences} differences: {counts:?}", MACHINES * CASES);
    assert_eq!(differences, 0);
}

/// One class of a recommended scenario, and the case that runs it under the exported statements.
struct Promise {
    settings: Scenario,
    prefix: &'static str,
    case: Value,
}

#[test]
#[ignore = "starts Drill"]
fn recommended_settings_give_the_promised_limits() {
    let (mut rng, mut queries, mut queued) = (seeded(), 0, 0);
    for _ in 0..MACHINES {
        let (cores, host) =
            (rng.u64(2..=64), pick(&mut rng, &[16, 24, 32, 64, 96, 128, 256, 512]) * GIB);
        let hardware = format!("cores={cores}&host_memory={host}B");
        let workloads = std::iter::repeat_with(|| promises(&mut rng, &hardware)).flatten();
        let promises: Vec<_> = workloads.take(RECOMMENDATIONS).flatten().collect();
        let script = exported(&promises[0].settings, "drill-env");
        let direct = script
            .lines()
            .find_map(|line| line.strip_prefix("export DRILL_MAX_DIRECT_MEMORY="))
            .unwrap();
        let cases: Vec<_> = promises.iter().map(|promise| promise.case.clone()).collect();
        for (promise, answer) in promises.iter().zip(ask(cores, direct.trim_matches('"'), &cases)) {
            promise.check(&answer);
            queries += 1;
            queued += u64::from(answer["out"]["queue"].is_string());
        }
    }
    println!(
        "Drill: {} recommended configurations accepted; {queries} queries ({queued} in queues) got the promised limits",
        MACHINES * RECOMMENDATIONS
    );
}

/// `None` when the hardware cannot run the workload that was drawn.
fn promises(rng: &mut Rng, hardware: &str) -> Option<Vec<Promise>> {
    let classes: Vec<_> = ["", "class.2."][..rng.usize(1..=2)]
        .iter()
        .map(|&prefix| (prefix, draw::class(rng, prefix)))
        .collect();
    let workload: String = classes.iter().map(|(_, (_, pairs))| pairs.as_str()).collect();
    let (nodes, has_queues) = (rng.u64(1..=12), rng.u8(..3) == 0);
    // Every query costs at least 1 and less than the default threshold.
    let queues = if has_queues {
        pick(
            rng,
            &[
                "&exec.queue.enable=true",
                "&exec.queue.enable=true&exec.queue.threshold=1&total_cost=1",
            ],
        )
    } else {
        ""
    };
    let queues = queues.to_owned()
        + if has_queues && classes.len() > 1 { "&class.2.total_cost=1" } else { "" };
    let settings =
        recommended(&scenario(&format!("{hardware}&nodes={nodes}{workload}{queues}"))).ok()?;
    let (system, sessions) = (exported(&settings, "sql"), exported(&settings, "session"));
    let promise = |(index, (prefix, (sql, _))): (usize, (&'static str, (&str, String)))| {
        let session = sessions
            .split("-- Query class ")
            .find_map(|block| block.strip_prefix(&format!("{}\n", index + 1)));
        let statements: Vec<_> = system
            .lines()
            .chain(session.unwrap_or_default().lines())
            .filter_map(|line| line.strip_suffix(';'))
            .collect();
        let case = json!({"kind": "query", "sql": sql, "nodes": nodes, "statements": statements});
        Promise { settings: settings.clone(), prefix, case }
    };
    Some(classes.into_iter().enumerate().map(promise).collect())
}

impl Promise {
    /// With queues on, narrower stages than promised leave each instance more.
    fn check(&self, answer: &Value) {
        let (report, out) = (self.settings.evaluate(), &answer["out"]);
        let figure = |id: &str| number(&report, &format!("{}{id}", self.prefix));
        let queue = report.find(&format!("{}queue", self.prefix)).map(|queue| queue.value.exact());
        assert!(report.fits() && out["error"].is_null(), "{answer}");
        assert_eq!(answer["in"]["direct_memory_bytes"], number(&report, "direct_memory"));
        assert_eq!(out["queue"].as_str(), queue.as_deref(), "{answer}");
        for operator in operators(out) {
            let Some((.., id)) = OPERATORS.iter().find(|(class, ..)| operator["type"] == *class)
            else {
                continue;
            };
            let (given, promised) = (operator["limit_bytes"].as_u64().unwrap(), figure(id));
            assert!(
                given == promised || queue.is_some() && given > promised,
                "{given}, not {promised}: {answer}"
            );
            let instances = out["buffered_instances_on_busiest_node"].as_u64().unwrap();
            assert!(queue.is_none() || given * instances <= figure("query_memory"), "{answer}");
        }
    }
}
