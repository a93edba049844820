//! Random tables and caches for the probe to load.

use fastrand::Rng;
use serde_json::{Value, json};

const KEY_TYPES: [&str; 5] = ["INT", "BIGINT", "BIGINT", "UUID", "VARCHAR(40)"];
const VALUE_TYPES: &str = "BOOLEAN SMALLINT INT INT BIGINT DOUBLE DATE TIMESTAMP UUID DECIMAL VARCHAR VARCHAR VARCHAR VARBINARY";
/// The most data in a table of usual size, which keeps a run to minutes.
const MOST_BYTES: u64 = 30_000_000;

/// A large table has millions of narrow rows.
pub fn table(random: &mut Rng, is_large: bool) -> Value {
    let is_sql = random.f64() < 0.8;
    let mut columns = vec![key(random)];
    let has_owner = is_sql && random.f64() < 0.25;
    if has_owner {
        let owners = pick(random, &[5000, 20_000]);
        columns.push(json!({"name": "owner", "type": "INT", "key": true, "distinct": owners}));
    }
    let count = random.usize(1..=if is_large { 4 } else { 12 });
    columns.extend((0..count).map(|number| column(random, number, is_large)));

    let mut table = json!({
        "kind": "storage",
        "rows": if is_large { random.u64(1_000_000..2_500_000) } else { rows(random, &columns) },
        "key_order": columns[0]["order"],
        "page_size": pick(random, &[4096, 4096, 4096, 4096, 4096, 2048, 8192, 16_384]),
        "persistence": random.f64() < 0.33,
        "partitions": pick(random, &[1024, 1024, 128, 32]),
        "indexes": if is_sql { indexes(random, &columns) } else { Vec::new() },
        "columns": columns,
    });
    if is_sql {
        let affinity = if has_owner && random.bool() { ",affinity_key=owner" } else { "" };
        table["ddl"] = ddl(&columns, table["partitions"] == 1024, affinity).into();
    }
    table
}

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

fn key(random: &mut Rng) -> Value {
    let order = pick(random, &["ascending", "random"]);
    let mut key =
        json!({"name": "id", "type": pick(random, &KEY_TYPES), "key": true, "order": order});
    if key["type"] == "VARCHAR(40)" {
        key["length"] = random.u64(8..=40).into();
    }
    key
}

fn column(random: &mut Rng, number: usize, is_narrow: bool) -> Value {
    let sql_type = pick(random, &Vec::from_iter(VALUE_TYPES.split(' ')));
    let mut column = json!({"name": format!("c{number}"), "type": sql_type});
    match sql_type {
        "DECIMAL" => {
            column["type"] = "DECIMAL(20,2)".into();
            column["length"] = random.u64(6..=20).into();
        }
        "VARCHAR" | "VARBINARY" => give_length(random, &mut column, is_narrow),
        "INT" | "BIGINT" | "TIMESTAMP" => match random.u8(..3) {
            0 => column["order"] = "ascending".into(),
            1 => column["distinct"] = pick(random, &[10, 200, 5000]).into(),
            _ => {}
        },
        "BOOLEAN" => column["distinct"] = 2.into(),
        "SMALLINT" => column["distinct"] = 1000.into(),
        "DATE" => column["distinct"] = 3650.into(),
        _ => {}
    }
    if number > 0 && random.f64() < 0.15 {
        column["null_share"] = pick(random, &[0.1, 0.5, 0.9]).into();
    }
    column
}

fn give_length(random: &mut Rng, column: &mut Value, is_narrow: bool) {
    let doublings = if !is_narrow && random.f64() < 0.25 { 8.0 } else { 4.0 };
    let length = (8.0 * (random.f64() * doublings).exp2()) as u64;
    column["length"] = length.into();
    if random.bool() {
        column["spread"] = random.u64(..=length - 6).into();
    }
    if column["type"] == "VARCHAR" {
        if random.f64() < 0.15 {
            column["bytes_per_char"] = random.u64(2..=3).into();
        }
        if random.f64() < 0.6 {
            column["type"] = format!("VARCHAR({})", 2 * length).into();
        }
    }
}

fn rows(random: &mut Rng, columns: &[Value]) -> u64 {
    let bytes = |column: &Value| {
        column["length"].as_u64().unwrap_or(8) * column["bytes_per_char"].as_u64().unwrap_or(1)
    };
    let row = 100 + columns.iter().map(bytes).sum::<u64>();
    random.u64(10_000..60_000).min(MOST_BYTES / row)
}

fn indexes(random: &mut Rng, columns: &[Value]) -> Vec<String> {
    let values = columns.iter().filter(|it| it["key"].is_null() && it["type"] != "VARBINARY");
    let mut names: Vec<&str> = values.filter_map(|column| column["name"].as_str()).collect();
    let mut indexes = Vec::new();
    for number in 1..=random.usize(..=3).min(names.len()) {
        random.shuffle(&mut names);
        let listed = names[..pick(random, &[1, 1, 2]).min(names.len())].join(", ");
        indexes.push(format!("CREATE INDEX i{number} ON t ({listed})"));
    }
    indexes
}

/// The probe's template `custom` has the question's partitions.
fn ddl(columns: &[Value], has_usual_partitions: bool, parameters: &str) -> String {
    let word = |column: &Value, name: &str| column[name].as_str().unwrap().to_owned();
    let declared = columns.iter().map(|it| format!("{} {}", word(it, "name"), word(it, "type")));
    let keys = columns.iter().filter(|it| it["key"] == true).map(|it| word(it, "name"));
    format!(
        "CREATE TABLE t ({}, PRIMARY KEY ({})) WITH \"template={}{parameters}\"",
        Vec::from_iter(declared).join(", "),
        Vec::from_iter(keys).join(", "),
        if has_usual_partitions { "partitioned" } else { "custom" }
    )
}
