//! Tables that real nodes have loaded, against the sheet's pages.

use headroom::engines::ignite::rules::affinity;
use headroom::sheet::{Outcome, Scenario};
use serde_json::Value;

use crate::support::paste;
use crate::{figure, finding_ids, recorded, scenario};

const SHAPING: &str = include_str!("recorded/storage.jsonl");
const RANDOM: [&str; 3] = [
    include_str!("recorded/random-tables.jsonl"),
    include_str!("recorded/random-tables-2.jsonl"),
    include_str!("recorded/random-tables-3.jsonl"),
];

/// Whether the sheet is told how each column's values arrive, beside its lengths and nulls.
#[derive(Clone, Copy, PartialEq)]
pub enum Told {
    Everything,
    NotTheValues,
}

/// The question as a user would enter it: DDL is pasted, and the rest is typed.
fn entered(question: &Value, told: Told) -> Scenario {
    let mut scenario = scenario("heap=1G");
    let tables = question["tables"].as_u64().unwrap_or(1);
    for number in 1..=tables {
        if let Some(ddl) = question["ddl"].as_str() {
            let indexes = question["indexes"].as_array().unwrap().iter().filter_map(Value::as_str);
            let script = Vec::from_iter([ddl].into_iter().chain(indexes)).join(";\n");
            let import =
                paste(&[&script.replace(" t (", &format!(" t{number} ("))], Some(&scenario));
            assert_eq!(import.unusable, []);
            scenario = import.scenario.unwrap();
        }
        for (key, value) in table_pairs(question, told).into_iter().filter(|(_, it)| !it.is_empty())
        {
            scenario.assign(&format!("table.{number}.{key}"), &value).unwrap();
        }
    }
    let writes_nulls = question["nulls_written"] == true;
    for (key, value) in [
        ("page_size", word(&question["page_size"])),
        ("persistenceEnabled", word(&question["persistence"])),
        ("data_regions", question["max_size"].as_u64().unwrap_or(3 << 30).to_string()),
        ("pageEvictionMode", question["eviction"].as_str().unwrap_or("disabled").into()),
        ("sql_engine", if writes_nulls { "h2" } else { "calcite" }.into()),
        ("nodes", question["nodes"].as_u64().unwrap_or(1).to_string()),
    ] {
        scenario.assign(key, &value).unwrap();
    }
    scenario
}

fn word(value: &Value) -> String {
    value.as_str().map_or_else(
        || if value.is_null() { String::new() } else { value.to_string() },
        String::from,
    )
}

fn table_pairs(question: &Value, told: Told) -> Vec<(&'static str, String)> {
    let columns = question["columns"].as_array().unwrap();
    let list = |separator: &str, describe: &dyn Fn(&Value) -> Option<String>| {
        let entry = |column: &Value| {
            Some(format!("{}{separator}{}", word(&column["name"]), describe(column)?))
        };
        Vec::from_iter(columns.iter().filter_map(entry)).join(",")
    };
    let lengths = |column: &Value| {
        let (length, spread) = (column["length"].as_u64()?, column["spread"].as_u64().unwrap_or(0));
        let bytes = column["bytes_per_char"].as_u64().unwrap_or(1);
        Some(format!("{}-{}", (length - spread) * bytes, (length + spread) * bytes))
    };
    let values = |column: &Value| {
        let order = || column["order"].as_str().unwrap_or("random").into();
        let is_small = ["BOOLEAN", "TINYINT"].iter().any(|&it| column["type"] == it);
        let values = column["distinct"].as_u64().map_or_else(order, |count| count.to_string());
        (told == Told::Everything && !is_small).then_some(values)
    };
    let mut pairs = vec![
        ("rows", word(&question["rows"])),
        ("key_order", word(&question["key_order"])),
        ("partitions", word(&question["partitions"])),
        ("backups", word(&question["backups"])),
        ("expires", word(&question["expiry"])),
        ("lengths", list(":", &lengths)),
        ("nulls", list(":", &|it| Some(format!("{:.0}%", 100.0 * it["null_share"].as_f64()?)))),
        ("values", list(":", &values)),
    ];
    if !question["ddl"].is_string() {
        pairs.push(("kind", "cache".into()));
        pairs.push(("columns", list(" ", &|column| Some(word(&column["type"])))));
    }
    pairs
}

fn case(name: &str) -> Value {
    recorded(SHAPING).into_iter().find(|vector| vector["case"] == name).unwrap()
}

/// How far each prediction is above the engine's bytes, in percent and in ascending order.
fn misses(vectors: &[Value], told: Told) -> Vec<f64> {
    let miss = |vector: &Value| {
        let ours = figure(&entered(&vector["in"], told).evaluate(), "data_memory").unwrap();
        100.0 * ours as f64 / vector["out"]["allocated_bytes"].as_f64().unwrap() - 100.0
    };
    let mut misses: Vec<f64> = vectors.iter().map(miss).collect();
    misses.sort_by(f64::total_cmp);
    misses
}

/// Holds the predictions to their targets, and sums them up.
pub fn compare(vectors: &[Value], told: Told) -> String {
    let misses = misses(vectors, told);
    let mut sizes: Vec<f64> = misses.iter().map(|miss| miss.abs()).collect();
    sizes.sort_by(f64::total_cmp);
    let summary = format!(
        "{} loads: from {:+.1}% to {:+.1}%, median miss {:.1}%, {} within 3%",
        misses.len(),
        misses[0],
        misses[misses.len() - 1],
        sizes[sizes.len() / 2],
        sizes.partition_point(|&size| size <= 3.0)
    );
    assert!(sizes[sizes.len() / 2] <= 3.0, "{summary}");
    assert!(misses[0] >= -1.0 || told == Told::NotTheValues, "{summary}");
    summary
}

#[test]
fn fresh_loads_take_the_predicted_pages() {
    let mut shaping = recorded(SHAPING);
    let is_fresh = |question: &Value| {
        ["eviction", "checkpoints", "rewrites"].iter().all(|it| question[it].is_null())
    };
    shaping.retain(|vector| vector["out"]["allocated_bytes"].is_u64() && is_fresh(&vector["in"]));
    let random = RANDOM.map(recorded).concat();
    insta::assert_snapshot!(format!(
        "shaping: {}\nrandom: {}\nrandom, without `values`: {}",
        compare(&shaping, Told::Everything),
        compare(&random, Told::Everything),
        compare(&random, Told::NotTheValues)
    ));
}

#[test]
fn a_stored_row_has_the_engines_bytes() {
    let mut checked = 0;
    for vector in recorded(SHAPING).iter().filter(|it| it["in"]["eviction"].is_null()) {
        let out = &vector["out"];
        if let Some((key, value)) =
            out["mean_key_bytes"].as_f64().zip(out["mean_value_bytes"].as_f64())
        {
            let report = entered(&vector["in"], Told::Everything).evaluate();
            let ours = figure(&report, "table.1.stored_row_size").unwrap() as f64;
            assert!((ours / (key + value + 35.0) - 1.0).abs() < 0.01, "{ours} for {vector}");
            checked += 1;
        }
    }
    assert_eq!(checked, 76);
}

#[test]
fn files_take_the_predicted_disk_and_free_lists_stay_within_their_growth() {
    let mut vectors = [recorded(SHAPING), RANDOM.map(recorded).concat()].concat();
    vectors.retain(|it| {
        it["out"]["file_bytes"].is_u64() && it["in"]["tables"].is_null() && it["in"]["rows"] != 0
    });
    assert!(vectors.len() > 40);
    for vector in vectors {
        let report = entered(&vector["in"], Told::Everything).evaluate();
        let [fresh, growth] = ["table.1.disk", "table.1.free_list_growth"]
            .map(|id| figure(&report, id).unwrap() as f64);
        let files = vector["out"]["file_bytes"].as_f64().unwrap();
        let most = if vector["in"]["checkpoints"].is_null() { fresh } else { fresh + growth };
        assert!(files <= 1.01 * most && fresh < 1.08 * files, "{fresh} and {growth} for {vector}");
    }
}

#[test]
fn a_region_is_full_just_before_the_engine_says_so() {
    let mut full = recorded(SHAPING);
    full.retain(|vector| vector["out"]["error"].is_string() && vector["in"]["eviction"].is_null());
    assert_eq!(full.len(), 5);
    for vector in full {
        let stored = vector["out"]["rows_stored"].as_u64().unwrap();
        let is_full_at = |rows: u64| {
            let mut scenario = entered(&vector["in"], Told::Everything);
            scenario.assign("table.1.rows", &rows.to_string()).unwrap();
            finding_ids(&scenario).contains(&"data_region_full".into())
        };
        assert!(is_full_at(stored + 1) && !is_full_at(stored * 97 / 100), "{vector}");
    }
}

#[test]
fn eviction_drops_rows_unless_one_is_too_large_for_it() {
    let finds = |name, id: &str| {
        finding_ids(&entered(&case(name)["in"], Told::Everything)).contains(&id.into())
    };
    for name in ["evict-cache", "evict-table", "evict-large-rows"] {
        assert!(finds(name, "rows_evicted"), "{name}");
    }
    assert!(finds("evict-out-of-memory", "data_region_full"));
}

#[test]
fn the_busiest_node_stays_within_its_bound() {
    let vectors = recorded(include_str!("recorded/affinity.jsonl"));
    assert_eq!(vectors.len(), 66);
    for vector in vectors {
        let [nodes, backups, partitions] =
            ["nodes", "backups", "partitions"].map(|it| vector["in"][it].as_u64().unwrap());
        let link = format!(
            "nodes={nodes}&table.1.rows=1m&table.1.backups={backups}&table.1.partitions={partitions}"
        );
        let ours = figure(&scenario(&link).evaluate(), "table.1.node_partitions").unwrap();
        let measured = vector["out"]["p99"].as_u64().unwrap();
        assert!(
            ours >= measured && ours <= measured + 6.max(partitions / 170),
            "{ours} for {vector}"
        );
    }
}

#[test]
fn more_nodes_never_give_the_busiest_one_more() {
    for (backups, partitions) in
        [(0, 1), (0, 8), (1, 32), (0, 1024), (1, 1024), (3, 512), (2, 65_000)]
    {
        let owned = (1..=10_000).map(|nodes| affinity::busiest(nodes, backups, partitions));
        assert!(owned.rev().is_sorted(), "{backups} backups of {partitions}");
    }
}

#[test]
fn three_nodes_and_their_survivors_stay_within_the_prediction() {
    for (name, stage, down) in [
        ("three-nodes-1-backup", "loaded", "0"),
        ("three-nodes-1-backup", "after_leave", "1"),
        ("three-nodes-no-backup", "loaded", "0"),
        ("three-nodes-replicated", "after_leave", "1"),
        ("three-nodes-persistent", "after_baseline_reset", "1"),
    ] {
        let vector = case(name);
        let mut scenario = entered(&vector["in"], Told::Everything);
        scenario.assign("nodes_down", down).unwrap();
        let page = if vector["in"]["persistence"] == true { 4144.0 } else { 4120.0 };
        let nodes = vector["out"][stage].as_array().unwrap().iter();
        let busiest = nodes.filter_map(|node| node["allocated_pages"].as_u64()).max().unwrap();
        let ours = figure(&scenario.evaluate(), "table.1.memory").unwrap() as f64 / page;
        assert!((1.0..1.15).contains(&(ours / busiest as f64)), "{ours} pages for {name}, {stage}");
    }
}

#[test]
fn losing_a_node_overfills_its_survivors_or_loses_rows() {
    for (name, finding) in [
        ("three-nodes-survivors-full", "data_region_full"),
        ("three-nodes-no-backup", "table.1.data_lost"),
    ] {
        let mut scenario = entered(&case(name)["in"], Told::Everything);
        assert!(scenario.evaluate().outcome().is_fit(), "{name}");
        scenario.assign("nodes_down", "1").unwrap();
        assert_eq!(scenario.evaluate().outcome(), Outcome::DoesNotFit);
        assert_eq!(finding_ids(&scenario)[0], finding);
    }
}
