//! Random cases for the probe, and random installations to advise on.

use fastrand::Rng;
use serde_json::{Map, Value, json};

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())]
}

/// Keeps about a third of the settings.
fn some_of(rng: &mut Rng, prefix: &str, settings: &[(&str, String)]) -> Map<String, Value> {
    let kept = settings.iter().filter(|_| rng.u8(..3) == 0);
    kept.map(|(key, value)| (format!("{prefix}{key}"), value.as_str().into())).collect()
}

fn hundredths(rng: &mut Rng, low: u32, high: u32) -> String {
    (f64::from(rng.u32(low..=high)) / 100.0).to_string()
}

pub fn spark_containers(rng: &mut Rng, version: &str) -> Value {
    let mut size = |low, high| match rng.u64(low..high) {
        mib if mib % 3 == 0 => format!("{}g", mib.div_ceil(1024)),
        mib => format!("{mib}m"),
    };
    let mut settings = vec![
        ("executor.memory", size(400, 30_000)),
        ("executor.memoryOverhead", size(0, 4000)),
        ("executor.minMemoryOverhead", size(1, 2000)),
        ("yarn.executor.memoryOverhead", size(0, 4000)),
        ("driver.memory", size(450, 12_000)),
        ("driver.memoryOverhead", size(0, 4000)),
        ("driver.minMemoryOverhead", size(1, 2000)),
        ("yarn.am.memory", size(256, 6000)),
        ("yarn.am.memoryOverhead", size(0, 2000)),
        ("memory.offHeap.size", size(1, 4000)),
        ("memory.offHeap.enabled", "true".into()),
    ];
    settings.extend(
        ["executor.cores", "driver.cores", "yarn.am.cores"]
            .map(|key| (key, rng.u8(1..9).to_string())),
    );
    settings.extend(
        ["executor.memoryOverheadFactor", "driver.memoryOverheadFactor"]
            .map(|key| (key, hundredths(rng, 5, 60))),
    );
    json!({"kind": "spark_containers", "in": {
        "spark_version": version,
        "deploy_mode": pick(rng, &["client", "cluster"]),
        "max_allocation_mib": pick(rng, &[8192, 20_000, 65_536]),
        "conf": some_of(rng, "spark.", &settings),
    }})
}

fn thresholds(rng: &mut Rng, pairs: bool) -> String {
    let entry = |_| {
        if pairs {
            format!("{},{}", rng.u32(..1200), rng.u8(1..7))
        } else {
            rng.u32(..300).to_string()
        }
    };
    (0..3).map(entry).collect::<Vec<_>>().join(",")
}

pub fn auto_conf(rng: &mut Rng) -> Value {
    let settings = [
        ("base-executor-instance", rng.u8(1..12).to_string()),
        ("executor-instance-strategy", thresholds(rng, true)),
    ];
    json!({"kind": "kylin_auto_conf", "in": {
        "source_bytes": (26.0 + 13.0 * rng.f64()).exp2() as u64,
        "count_distinct": rng.bool(),
        "cuboids": rng.i32(-1..1500),
        "required_cores": rng.u32(..300),
        "queue_free_mib": rng.u32(..600_000),
        "queue_free_vcores": rng.u32(..300),
        "conf": some_of(rng, "kylin.engine.", &settings),
    }})
}

pub fn driver_memory(rng: &mut Rng) -> Value {
    let settings = [
        ("driver-memory-base", rng.u32(512..4000).to_string()),
        ("driver-memory-maximum", rng.u32(1024..20_000).to_string()),
        ("driver-memory-strategy", thresholds(rng, false)),
    ];
    json!({"kind": "kylin_driver_memory", "in": {"cuboids": rng.u32(..200), "conf": some_of(rng, "kylin.engine.", &settings)}})
}

pub fn retry(rng: &mut Rng) -> Value {
    let settings = [
        ("retry-memory-gradient", hundredths(rng, 100, 250)),
        ("retry-overheadMemory-gradient", hundredths(rng, 5, 50)),
        ("max-allocation-proportion", hundredths(rng, 60, 100)),
    ];
    json!({"kind": "kylin_retry", "in": {
        "executor_memory_mib": rng.u32(1024..20_000),
        "executor_overhead_mib": rng.u32(384..4096),
        "executor_cores": rng.u8(1..6),
        "max_allocation_mib": rng.u32(8192..65_536),
        "conf": some_of(rng, "kylin.engine.", &settings),
    }})
}

pub fn resource_check(rng: &mut Rng) -> Value {
    let (mib, vcores) = (rng.u32(30_000..200_000), rng.u32(10..100));
    json!({"kind": "kylin_resource_check", "in": {
        "driver_memory_mib": rng.u32(1024..8192), "driver_overhead_mib": rng.u32(..2048), "driver_cores": rng.u8(1..3),
        "executor_memory_mib": rng.u32(1024..16_000), "executor_overhead_mib": rng.u32(384..4096),
        "executor_cores": rng.u8(1..6), "executors": rng.u8(1..16),
        "queue_free_mib": rng.u32(..=mib), "queue_free_vcores": rng.u32(..=vcores),
        "queue_max_mib": mib, "queue_max_vcores": vcores,
    }})
}

fn scheduler(rng: &mut Rng) -> &'static str {
    pick(rng, &["capacity", "capacity_dominant", "fair"])
}

fn yarn(rng: &mut Rng) -> Value {
    let mut nodes = Vec::new();
    for _ in 0..pick(rng, &[1, 1, 2]) {
        let node = json!({"memory_mib": rng.u32(20_000..130_000), "vcores": rng.u8(6..33)});
        nodes.extend(vec![node; rng.usize(1..5)]);
    }
    json!({
        "scheduler": scheduler(rng),
        "min_allocation_mib": pick(rng, &[256, 512, 1024, 1024, 2048, 3072]),
        "increment_mib": pick(rng, &[256, 512, 1024]),
        "max_allocation_mib": pick(rng, &[20_000, 24_576, 131_072]),
        "max_allocation_vcores": pick(rng, &[4, 8, 8, 32]),
        "nodes": nodes,
    })
}

pub fn normalize(rng: &mut Rng) -> Value {
    let mut given = yarn(rng);
    given["request_mib"] = rng.u32(1..30_000).into();
    given["request_vcores"] = rng.u8(1..8).into();
    json!({"kind": "yarn_normalize", "in": given})
}

/// Some Sparders, then some builds; every other cluster is shared.
pub fn cluster(rng: &mut Rng) -> Value {
    let mut given = yarn(rng);
    let mut apps = |masters: &[u32], executors, copies| {
        let app = json!({
            "am_request_mib": pick(rng, masters),
            "executors": rng.u32(1..executors),
            "executor_request_mib": rng.u32(1408..20_000),
            "executor_vcores": rng.u8(1..6),
        });
        vec![app; pick(rng, copies)]
    };
    given["apps"] =
        [apps(&[896, 1408], 4, &[0, 1, 1, 2]), apps(&[896, 896, 4505, 6144], 16, &[1, 1, 2, 3])]
            .concat()
            .into();
    given["max_am_share"] = pick(rng, &[0.1, 0.1, 0.25, 0.5]).into();
    if rng.bool() {
        let guaranteed = rng.u8(15..95);
        let any = rng.u8(guaranteed..=100);
        let maximum = pick(rng, &[guaranteed, any, 100]);
        let factor = pick(rng, &[1.0, 1.0, 1.5, 4.0]);
        given["queue"] = json!({"capacity_percent": guaranteed, "maximum_percent": maximum, "user_limit_factor": factor});
    }
    json!({"kind": "yarn_cluster", "in": given})
}

/// Applications that outgrow the nodes, watched until their reservations have settled.
pub fn crowded_cluster(rng: &mut Rng) -> Value {
    let mut case = cluster(rng);
    let given = &mut case["in"];
    given["patience"] = 120.into();
    given["max_allocation_vcores"] = 8.into();
    given["max_am_share"] = 0.5.into();
    let is_sparder_short = rng.u8(..3) == 0;
    let apps = given["apps"].as_array_mut().unwrap();
    let build = apps[apps.len() - 1].clone();
    apps.push(build.clone());
    for app in apps.iter_mut().filter(|app| (**app == build) != is_sparder_short) {
        app["executors"] = (app["executors"].as_u64().unwrap() * 12).into();
    }
    case
}

/// A queue that is guaranteed its maximum, with limits of its own on containers and, under Fair, in amounts.
fn limit_queue(given: &mut Value, rng: &mut Rng) {
    let percent = rng.u8(15..=100);
    let mut queue = json!({"capacity_percent": percent, "maximum_percent": percent});
    if rng.bool() {
        queue["container"] = json!({"mib": rng.u32(8..20) * 1024, "vcores": rng.u8(3..5)});
    }
    if given["scheduler"] == "fair" && rng.bool() {
        let amount = json!({"mib": rng.u32(16_000..200_000), "vcores": rng.u8(4..60)});
        queue = json!({"amount": amount, "container": {"mib": 16_384, "vcores": 4}});
    }
    given["queue"] = queue;
}

pub fn limited_cluster(rng: &mut Rng) -> Value {
    let mut case = cluster(rng);
    limit_queue(&mut case["in"], rng);
    case["in"]["patience"] = 120.into();
    case
}

pub fn limits(rng: &mut Rng) -> Value {
    let mut given = yarn(rng);
    given["max_am_share"] = pick(rng, &[0.1, 0.25, 0.33, 0.5]).into();
    limit_queue(&mut given, rng);
    json!({"kind": "yarn_limits", "in": given})
}

/// Hardware and a workload, as `KEY=VALUE` pairs.
pub fn installation(rng: &mut Rng) -> String {
    let share = pick(rng, &[1.0, 1.0, 0.4, 0.75]);
    format!(
        "nodes={} cores={} host_memory={}G source_size={}G cuboids={} count_distinct={} builds={} query_servers={} \
         scheduler={} queue_share={share} queue_max_share={share} build.spark.submit.deployMode={}",
        rng.u8(2..12),
        rng.u8(8..33),
        rng.u8(32..250),
        pick(rng, &[0.5, 5.0, 30.0, 200.0]),
        rng.u32(1..1500),
        rng.bool(),
        rng.u8(1..4),
        rng.u8(1..3),
        scheduler(rng),
        pick(rng, &["client", "client", "cluster"]),
    )
}
