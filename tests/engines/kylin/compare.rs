//! Sets one answer of the probe, recorded or live, beside the sheet's.

use std::collections::BTreeMap;

use headroom::engines::kylin::IMPORTER;
use headroom::import::{self, File};
use headroom::sheet::{Report, Scenario, Severity};
use serde_json::{Value, json};

use crate::compare_yarn;
use crate::support::{compared, has, scenario};

/// A node that limits nothing.
const ROOMY: &str = "nodes=1 source_size=512M yarn.nodemanager.resource.memory-mb=1P yarn.nodemanager.resource.cpu-vcores=4096 \
    yarn.scheduler.maximum-allocation-vcores=64 query_servers=0";

/// Panics with every difference; else gives the number of cases of each kind.
pub fn all(answers: &[Value]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    let mut differences = Vec::new();
    for case in answers {
        let kind = case["kind"].as_str().unwrap();
        *counts.entry(kind.to_owned()).or_default() += 1;
        let (ours, theirs) = both(kind, &case["in"], &case["out"]);
        if ours != theirs {
            differences.push(format!("{kind} {}\n  ours   {ours}\n  engine {theirs}", case["in"]));
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
    counts
}

/// The wording of a refusal varies between releases, so only the fact is compared.
fn both(kind: &str, given: &Value, answer: &Value) -> (Value, Value) {
    let mut theirs = if answer.get("error").is_some() { refused() } else { answer.clone() };
    if let Some(reason) = theirs.get_mut("gave_up") {
        *reason = true.into();
    }
    let ours = match kind {
        "spark_size" => size(given["text"].as_str().unwrap()),
        "spark_containers" => containers(given),
        "kylin_defaults" => return defaults(&answer["properties"]),
        "kylin_auto_conf" => auto_conf(given),
        "kylin_driver_memory" => {
            let report = evaluate(&format!("cuboids={} {}", given["cuboids"], conf(given, "")));
            json!({"driver_memory_mib": compared(&report, "driver_memory")})
        }
        "kylin_retry" => retries(given),
        "kylin_resource_check" => resource_check(given),
        "yarn_normalize" => compare_yarn::normalize(given),
        "yarn_limits" => compare_yarn::limits(given),
        "yarn_cluster" => return compare_yarn::cluster(given, answer),
        _ => panic!("unknown kind {kind}"),
    };
    (ours, theirs)
}

pub fn refused() -> Value {
    "refused".into()
}

fn evaluate(pairs: &str) -> Report {
    scenario(&format!("{ROOMY} {pairs}")).evaluate()
}

fn conf(given: &Value, prefix: &str) -> String {
    let settings = given["conf"].as_object().unwrap().iter();
    settings.map(|(key, value)| format!("{prefix}{key}={}\n", value.as_str().unwrap())).collect()
}

pub fn figures(report: &Report, names: &[(&str, &str)]) -> Value {
    names.iter().map(|&(theirs, ours)| (theirs, compared(report, ours))).collect()
}

/// Raw property text reaches the sheet through kylin.properties.
fn with_properties(base: &Scenario, lines: &str) -> Report {
    let files = [File::new("kylin.properties", lines)];
    let import = import::read(&[&IMPORTER], &files, Some(base), &[]).unwrap();
    let mut report = import.scenario.as_ref().unwrap().evaluate();
    import.add_to(&mut report);
    report
}

fn size(text: &str) -> Value {
    let report = with_properties(
        &scenario(""),
        &format!("kylin.engine.spark-conf.spark.executor.memoryOverhead={text}"),
    );
    if has(&report, "value_refused") {
        refused()
    } else {
        json!({"size_mib": compared(&report, "executor_overhead")})
    }
}

fn containers(given: &Value) -> Value {
    let base = scenario(&format!(
        "{ROOMY} kylin.spark-conf.auto.prior=false cuboids=1 spark_version={} build.spark.submit.deployMode={} \
         yarn.scheduler.maximum-allocation-mb={}",
        given["spark_version"].as_str().unwrap(),
        given["deploy_mode"].as_str().unwrap(),
        given["max_allocation_mib"],
    ));
    let report = with_properties(&base, &conf(given, "kylin.engine.spark-conf."));
    if report.findings.iter().any(|finding| finding.severity == Severity::Refusal) {
        return refused();
    }
    let names = [
        ("am_request_mib", "am_request"),
        ("am_overhead_mib", "am_overhead"),
        ("am_vcores", "am_vcores"),
        ("executor_request_mib", "executor_request"),
        ("executor_vcores", "executor_cores"),
    ];
    figures(&report, &names)
}

/// Setting what Kylin ships must change no figure.
fn defaults(properties: &Value) -> (Value, Value) {
    let shipped =
        properties.as_object().unwrap().iter().filter(|(key, _)| !key.ends_with("spark.master"));
    let pairs: String = shipped
        .map(|(key, value)| {
            let key = key
                .replace("kylin.engine.spark-conf", "build")
                .replace("kylin.query.spark-conf", "sparder");
            format!("{key}={} ", value.as_str().unwrap())
        })
        .collect();
    let values = |pairs: &str| {
        let report = evaluate(&format!("query_servers=1 builds=50 {pairs}"));
        report.figures.iter().map(|figure| (figure.id(), figure.value.exact())).collect()
    };
    (values(""), values(&pairs))
}

fn auto_conf(given: &Value) -> Value {
    let report = evaluate(&format!(
        "source_size={}B count_distinct={} cuboids={} required_cores={} queue_free_memory={}M queue_free_vcores={} {}",
        given["source_bytes"],
        given["count_distinct"],
        given["cuboids"],
        given["required_cores"],
        given["queue_free_mib"].as_u64().unwrap().min(1 << 30),
        given["queue_free_vcores"],
        conf(given, ""),
    ));
    let names = [
        ("executor_memory_mib", "executor_memory"),
        ("executor_overhead_mib", "executor_overhead"),
        ("executor_cores", "executor_cores"),
        ("executors", "executors_requested"),
        ("shuffle_partitions", "shuffle_partitions"),
    ];
    figures(&report, &names)
}

fn jvm(given: &Value, role: &str) -> String {
    let [heap, overhead, cores] =
        ["memory_mib", "overhead_mib", "cores"].map(|part| &given[format!("{role}_{part}")]);
    format!(
        "build.spark.{role}.memory={heap}M build.spark.{role}.memoryOverhead={overhead} build.spark.{role}.cores={cores}"
    )
}

/// The sheet reports the last retry, so each step is the last under a lower limit.
fn retries(given: &Value) -> Value {
    let pairs = format!(
        "yarn.scheduler.maximum-allocation-mb={} {} {}",
        given["max_allocation_mib"],
        jvm(given, "executor"),
        conf(given, "")
    );
    let count = compared(&evaluate(&pairs), "retries");
    let names = [
        ("executor_memory_mib", "last_retry_memory"),
        ("executor_overhead_mib", "last_retry_overhead"),
        ("executor_cores", "last_retry_cores"),
    ];
    let step =
        |limit| figures(&evaluate(&format!("{pairs} kylin.engine.max-retry-time={limit}")), &names);
    let mut answer = json!({"retries": (1..=count).map(step).collect::<Value>()});
    if count < 3 {
        answer["gave_up"] = true.into();
    }
    answer
}

/// Kylin reads vcores only from the Fair scheduler, and only Kylin 5 lets the refusal show.
fn resource_check(given: &Value) -> Value {
    let pairs = format!(
        "scheduler=fair yarn.nodemanager.resource.memory-mb={} yarn.nodemanager.resource.cpu-vcores={} \
         queue_free_memory={}M queue_free_vcores={} build.spark.executor.instances={} {} {}",
        given["queue_max_mib"],
        given["queue_max_vcores"],
        given["queue_free_mib"],
        given["queue_free_vcores"],
        given["executors"],
        jvm(given, "executor"),
        jvm(given, "driver"),
    );
    if has(&evaluate(&format!("{pairs} version=5")), "queue_too_small") {
        return refused();
    }
    json!({"submits_now": compared(&evaluate(&pairs), "submits_now") == 1})
}
