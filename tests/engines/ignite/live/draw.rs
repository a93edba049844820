//! Random questions for the probe.

use serde_json::{Value, json};

const FIXED_TYPES: [&str; 11] = [
    "BOOLEAN",
    "TINYINT",
    "SMALLINT",
    "INT",
    "BIGINT",
    "REAL",
    "DOUBLE",
    "DATE",
    "TIME",
    "TIMESTAMP",
    "UUID",
];
const TWO_PHASES: &str = "/*+ DISABLE_RULE('ColocatedHashAggregateConverterRule', \
                          'ColocatedSortAggregateConverterRule', 'MapReduceSortAggregateConverterRule') */";

/// Each operator with a query that has it. `{all}` is every column, and `{rest}` all but the key.
/// The first ones are planned alike by every release.
const QUERIES: [(&str, &str); 17] = [
    ("sort", "SELECT {all} FROM t ORDER BY c0"),
    ("sort_with_limit", "SELECT {all} FROM t ORDER BY c0 DESC LIMIT {limit} OFFSET 7"),
    ("scan", "SELECT {all} FROM t"),
    ("distinct", "SELECT DISTINCT {all} FROM t"),
    ("hash_aggregate", "SELECT c0, {counts} FROM t GROUP BY c0"),
    ("except", "SELECT {all} FROM t EXCEPT SELECT {all} FROM s"),
    ("hash_aggregate_then_sort", "SELECT c0, {count_sum} FROM t GROUP BY c0 ORDER BY 2"),
    ("sort_then_get_all", "SELECT {all} FROM t ORDER BY c0"),
    (
        "hash_join",
        "SELECT /*+ HASH_JOIN, ENFORCE_JOIN_ORDER */ s.c0, {rest} FROM s JOIN t ON s.c0 = t.c0",
    ),
    (
        "nested_loop_join",
        "SELECT /*+ NL_JOIN, ENFORCE_JOIN_ORDER */ s.c0, {rest} FROM s JOIN t ON s.c0 = t.c0",
    ),
    ("union", "SELECT {all} FROM t UNION SELECT {all} FROM s"),
    ("hash_aggregate_grouping_sets", "SELECT c0, c1, {counts} FROM t GROUP BY ROLLUP (c0, c1)"),
    ("two_phase_distinct", "SELECT {two_phases} DISTINCT {all} FROM t"),
    ("two_phase_hash_aggregate", "SELECT {two_phases} c0, {call}(c1) FROM t GROUP BY c0"),
    ("intersect", "SELECT {all} FROM t INTERSECT SELECT c0 + 1, {rest} FROM t"),
    ("list_aggregate", "SELECT c0, ARRAY_AGG(c1) FROM t GROUP BY c0"),
    ("sort_binary_object", "SELECT c0, _val FROM t ORDER BY c0"),
];
const IN_ANY_RELEASE: usize = 6;
const SPREAD: [&str; 5] =
    ["sort", "sort", "sort_with_limit", "two_phase_distinct", "two_phase_hash_aggregate"];

pub struct Draw(fastrand::Rng);

impl Draw {
    pub fn from_seed() -> Self {
        Self(crate::support::seeded())
    }

    pub fn row_size(&mut self) -> Value {
        let columns: Vec<String> = (0..self.0.usize(..20)).map(|_| self.column()).collect();
        json!({"kind": "row_size", "row_form": self.0.choice(["execution", "result"]), "columns": columns})
    }

    pub fn cancel_point(&mut self) -> Value {
        let mut question = self.query(QUERIES.len());
        let is_repeatable =
            ["hash_aggregate", "distinct", "except"].iter().any(|&it| question["operator"] == it);
        if is_repeatable && self.0.bool() {
            question["distinct_values"] = self.0.choice([1, 2, 50, 900]).into();
        }
        if self.0.u8(..6) == 0 && question["operator"] != "sort_then_get_all" {
            question["global_quota_bytes"] = self.quota().into();
        }
        question
    }

    /// Older planners turn the COUNT of a decimal into `COUNT(*)` and prune its column.
    pub fn cancel_point_of_any_release(&mut self) -> Value {
        let counts_decimal = |question: &Value| {
            question["operator"] == "hash_aggregate"
                && question["columns"].to_string().contains("DECIMAL")
        };
        std::iter::repeat_with(|| self.query(IN_ANY_RELEASE))
            .find(|question| !counts_decimal(question))
            .unwrap()
    }

    pub fn concurrency(&mut self) -> Value {
        let chosen = self.0.choice([0, 4]).unwrap();
        let mut question = self.with_table(QUERIES[chosen]);
        question["kind"] = "concurrency".into();
        question["rows"] = self.0.u64(2000..5000).into();
        question["query_quota_bytes"] = 0.into();
        question["global_quota_bytes"] = self.0.u64(2 << 20..8 << 20).into();
        question
    }

    /// A query whose operator reads a partitioned table on each of three nodes.
    pub fn spread(&mut self) -> Value {
        let operator = self.0.choice(SPREAD).unwrap();
        let query = QUERIES.into_iter().find(|query| query.0 == operator).unwrap();
        let mut question = self.with_table(query);
        question["sql"] = question["sql"].as_str().unwrap().replace("COUNT", "SUM").into();
        question["kind"] = "least_quota".into();
        question["nodes"] = 3.into();
        question["table_template"] = "partitioned".into();
        question["rows"] = self.0.u64(3000..9000).into();
        question
    }

    /// A workload, and the link of a host to size for it.
    pub fn configuration(&mut self) -> (Value, String) {
        let mut question = self.query(QUERIES.len());
        question["kind"] = "configuration".into();
        question["rows"] = self.0.u64(2000..6000).into();
        question["concurrency"] = self.0.u64(1..5).into();
        let host = self.0.choice(["4G", "8G"]).unwrap();
        let stored = self.0.choice(["", "&stored_data=500M"]).unwrap();
        (question, format!("host_memory={host}&calcite_default={}{stored}", self.0.bool()))
    }

    fn query(&mut self, choices: usize) -> Value {
        let chosen = QUERIES[self.0.usize(..choices)];
        self.with_table(chosen)
    }

    fn with_table(&mut self, (operator, sql): (&str, &str)) -> Value {
        let columns = self.table(operator);
        let each = |from: usize, pattern: &str, separator| {
            let parts: Vec<_> = (from..columns.len())
                .map(|column| pattern.replace('#', &column.to_string()))
                .collect();
            parts.join(separator)
        };
        let sql = sql
            .replace("{all}", &each(0, "c#", ", "))
            .replace("{rest}", &each(1, "t.c#", ", "))
            .replace("{counts}", &each(1, "COUNT(c#)", ", "))
            .replace("{count_sum}", &each(1, "COUNT(c#)", " + "))
            .replace("{two_phases}", TWO_PHASES)
            .replace("{limit}", &self.0.u64(100..4000).to_string())
            .replace("{call}", self.0.choice(["SUM", "MAX", "AVG", "COUNT"]).unwrap());
        json!({
            "kind": "cancel_point",
            "operator": operator,
            "sql": sql,
            "columns": columns,
            "input_row_columns": if operator == "sort_binary_object" { json!(["INT", "_VAL"]) } else { json!(columns) },
            "table_template": if operator.starts_with("two_phase") { "partitioned" } else { "replicated" },
            "fetch": if matches!(operator, "scan" | "sort_then_get_all") { "get_all" } else { "iterate" },
            "query_quota_bytes": self.quota(),
            "global_quota_bytes": 0,
            "search_limit_rows": 16_384,
        })
    }

    /// The first column is a key that tells every row apart.
    fn table(&mut self, operator: &str) -> Vec<String> {
        let key = self.0.choice(["INT", "BIGINT"]).unwrap().to_owned();
        match operator {
            "sort_binary_object" => vec!["INT".into(), format!("VARCHAR({})", self.0.u64(10..150))],
            "two_phase_hash_aggregate" => {
                vec![
                    key,
                    self.0.choice(["INT", "BIGINT", "DOUBLE", "DECIMAL(30,2)"]).unwrap().into(),
                ]
            }
            "list_aggregate" => vec![key, self.column()],
            _ => {
                std::iter::once(key).chain((0..self.0.usize(1..6)).map(|_| self.column())).collect()
            }
        }
    }

    fn column(&mut self) -> String {
        match self.0.u8(..12) {
            0 | 1 => format!("VARCHAR({})", self.0.u64(1..300)),
            2 => format!("VARCHAR({}) CJK", self.0.u64(1..300)),
            3 => format!("VARBINARY({})", self.0.u64(1..300)),
            4 | 5 => format!("DECIMAL({},2)", self.0.u64(3..60)),
            6 => "INT NULL".into(),
            _ => self.0.choice(FIXED_TYPES).unwrap().into(),
        }
    }

    fn quota(&mut self) -> u64 {
        self.0.u64(300_000..900_000)
    }
}
