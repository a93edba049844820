//! Random cases for the probe, and random workloads to recommend settings for.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::compare::options;
use crate::queries::QUERIES;
use crate::support::MIB;

const SWITCHES: [&str; 8] = [
    "enable_hashagg",
    "enable_streamagg",
    "enable_multiphase_agg",
    "enable_hashjoin",
    "enable_mergejoin",
    "enable_nestedloopjoin",
    "enable_nljoin_for_scalar_only",
    "enable_broadcast_join",
];

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// Spread evenly over the orders of magnitude.
fn wide(rng: &mut Rng, least: u64, most: u64) -> u64 {
    ((least as f64 * (most as f64 / least as f64).powf(rng.f64())) as u64).clamp(least, most)
}

fn share(rng: &mut Rng) -> f64 {
    f64::from(rng.u32(..=1000)) / 1000.0
}

/// Each option with a legal value; `odds` in ten of them are kept.
fn some_options(rng: &mut Rng, direct: u64, odds: u8) -> Value {
    let mut all = json!({
        "percent_per_query": share(rng).powi(2).max(0.001),
        "max_query_memory_per_node_bytes": wide(rng, MIB, direct),
        "min_memory_per_buffered_op_bytes": wide(rng, MIB, 512 * MIB),
        "max_width_per_node": rng.i64(-1..24),
        "max_width_per_query": wide(rng, 1, 300),
        "cpu_load_average": share(rng) + 0.125,
        "slice_target": wide(rng, 500, 2_000_000),
        "hashagg_num_partitions": pick(rng, &[1, 2, 16, 100]),
        "hashjoin_num_partitions": pick(rng, &[1, 2, 16, 100]),
        "broadcast_threshold": wide(rng, 250_001, 20_000_000),
        "queue_large": wide(rng, 1, 50),
        "queue_small": wide(rng, 1, 500),
        "queue_threshold": wide(rng, 1_000_000, 30_000_000),
    });
    all.as_object_mut().unwrap().retain(|_, _| rng.u8(..10) < odds);
    all
}

fn with_ratios(rng: &mut Rng, mut case: Value) -> Value {
    case["queue_memory_ratio"] = json!(1.0 + f64::from(rng.u32(..400)) / 8.0);
    case["queue_memory_reserve_ratio"] = json!(share(rng));
    case
}

/// One case for a Drillbit with this much direct memory.
pub fn case(rng: &mut Rng, direct: u64) -> Value {
    let mut case = some_options(rng, direct, 4);
    let extra = match rng.u8(..10) {
        0 => return statement(rng, direct),
        1 => {
            case = json!({});
            json!({"kind": "width_per_node", "cpu_load_average": share(rng) * 1.2, "max_width_per_node": pick(rng, &[0, 0, 0, 7])})
        }
        2 => {
            json!({"kind": "operator_memory", "direct_memory_bytes": wide(rng, MIB << 8, MIB << 22), "buffered_operators": rng.u32(1..60)})
        }
        3 => {
            case = with_ratios(rng, case);
            json!({"kind": "queue_memory", "direct_memory_bytes": wide(rng, MIB << 8, MIB << 22)})
        }
        _ => {
            case = with_ratios(rng, case);
            query(rng, direct)
        }
    };
    case.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
    let alter = |scope, values| {
        options(values)
            .into_iter()
            .map(move |(option, value)| format!("ALTER {scope} SET `{option}` = {value}"))
    };
    case["statements"] = alter("SYSTEM", &case).chain(alter("SESSION", &case["session"])).collect();
    case
}

fn query(rng: &mut Rng, direct: u64) -> Value {
    let mut case = json!({
        "kind": "query",
        "sql": pick(rng, QUERIES).0,
        "nodes": wide(rng, 1, 24),
        "queue_enable": rng.bool(),
        "explain": rng.bool(),
        "session": some_options(rng, direct, 1),
    });
    for switch in SWITCHES.into_iter().filter(|_| rng.u8(..7) == 0) {
        case[switch] = json!(false);
    }
    case
}

fn statement(rng: &mut Rng, direct: u64) -> Value {
    let all = some_options(rng, direct, 10);
    let all = with_ratios(rng, all);
    let (option, legal) = pick(rng, &options(&all));
    let literals = [
        legal.to_string(),
        format!("'{legal}'"),
        "0".into(),
        "0.0".into(),
        "-1".into(),
        "1000.5".into(),
        "true".into(),
        "'8G'".into(),
        "200000".into(),
    ];
    json!({"kind": "set_option", "scope": pick(rng, &["SYSTEM", "SESSION"]), "option": option, "sql_value": pick(rng, &literals)})
}

/// A class's query, and its inputs behind `prefix`.
pub fn class(rng: &mut Rng, prefix: &str) -> (&'static str, String) {
    let plannable: Vec<_> = QUERIES
        .iter()
        .filter(|(_, plan)| plan.contains("s=") && !plan.contains("inequality"))
        .collect();
    let (sql, plan) = pick(rng, &plannable);
    let need = if rng.u8(..4) == 0 { wide(rng, 50, 400) } else { 0 };
    let pairs = format!("concurrency={}&operator_need={need}M&{plan}", wide(rng, 1, 40));
    (sql, pairs.split('&').map(|pair| format!("&{prefix}{pair}")).collect())
}
