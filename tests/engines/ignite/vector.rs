//! Puts a question that the probe answered to the sheet, and compares the answers.

use std::collections::BTreeMap;

use headroom::sheet::{Basis, Report};
use serde_json::Value;

use crate::{figure, scenario};

/// Compares every vector, panics on any difference, and counts them by kind and by how they agree.
pub fn compare_all(vectors: &[Value]) -> BTreeMap<String, usize> {
    let (mut counts, mut differences) = (BTreeMap::new(), Vec::new());
    for vector in vectors {
        let question = Question(&vector["in"]);
        match question.compare(&vector["out"]) {
            Ok(how) => *counts.entry(format!("{} {how}", question.text("kind"))).or_default() += 1,
            Err(difference) => differences.push(format!("{difference}: {vector}")),
        }
    }
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
    counts
}

type Agreement = Result<&'static str, String>;

fn same<T: PartialEq + std::fmt::Debug>(what: &str, ours: T, theirs: T) -> Agreement {
    if ours == theirs { Ok("exact") } else { Err(format!("{what} is {ours:?}, not {theirs:?}")) }
}

fn engine_error(report: &Report) -> Option<String> {
    let error = report.findings.iter().find(|finding| finding.severity.is_error())?;
    Some(error.engine_error.as_ref().unwrap_or(&error.message).to_string())
}

#[derive(Clone, Copy)]
pub struct Question<'a>(pub &'a Value);

impl<'a> Question<'a> {
    fn compare(self, answer: &Value) -> Agreement {
        match self.text("kind") {
            "layout" => self.layout(answer),
            "row_size" => self.row_size(answer),
            "cancel_point" => self.cancel_point(answer),
            "least_quota" => self.least_quota(answer),
            "concurrency" => {
                let report = self.report(self.0["rows"].as_u64().unwrap());
                same(
                    "max_open_queries",
                    figure(&report, "max_open_queries"),
                    answer["max_open_queries"].as_u64(),
                )
            }
            other => Err(format!("unknown kind {other}")),
        }
    }

    /// The array bases are no figures, but every row size depends on them.
    fn layout(self, answer: &Value) -> Agreement {
        let report = scenario(&self.jvm()).evaluate();
        let theirs = |name: &str| answer[name].as_u64().unwrap();
        let hash_overhead = 4 * theirs("reference_bytes") / 3 + theirs("hash_map_entry_bytes");
        same(
            "layout",
            ["reference_size", "alignment", "hash_overhead"].map(|id| figure(&report, id)),
            [theirs("reference_bytes"), theirs("alignment_bytes"), hash_overhead].map(Some),
        )
    }

    fn row_size(self, answer: &Value) -> Agreement {
        let kind = if self.text("row_form") == "result" { "result_set" } else { "sort" };
        let link = format!(
            "{}&operator.1.kind={kind}&operator.1.columns={}",
            self.jvm(),
            self.columns("columns")
        );
        let report = scenario(&link).evaluate();
        same("row_size", figure(&report, "operator.1.row_size"), answer["bytes"].as_u64())?;

        let (ours, measured) =
            (figure(&report, "operator.1.occupied_row_size"), answer["jol_bytes"].as_u64());
        // The JVM has one `true`, one `false` and one array for empty strings, which JOL counts once.
        let is_repeated = |shared| self.columns("columns").matches(shared).count() > 1;
        if ours > measured && (is_repeated("BOOLEAN") || is_repeated("VARCHAR(0)")) {
            return Ok("exact, but values shared on the heap");
        }
        same("occupied_row_size", ours, measured)
    }

    fn cancel_point(self, answer: &Value) -> Agreement {
        let passing = answer["max_rows_ok"].as_u64().unwrap();
        let at_limit = self.report(passing);
        let Some(cancelled) = answer["first_cancelled_rows"].as_u64() else {
            return same("the error", engine_error(&at_limit), None);
        };
        let beyond = engine_error(&self.report(cancelled));
        if self.has_no_formula(answer) {
            same("the basis", at_limit.find("query_memory").unwrap().basis, Basis::Estimate)?;
            same("cancelled beyond the limit", beyond.is_some(), true)?;
            same(
                "the error at two thirds of the limit",
                engine_error(&self.report(passing * 2 / 3)),
                None,
            )?;
            return Ok("within the safe bound");
        }
        if let [_] = self.operators(passing)[..] {
            same(
                "max_rows",
                figure(&at_limit, "operator.1.max_rows"),
                Some(passing + self.extra_rows()),
            )?;
        }
        same("the error at the limit", engine_error(&at_limit), None)?;
        same("the error", beyond.as_deref(), answer["error"].as_str())
    }

    /// On three nodes, with the busiest one's rows as measured.
    fn least_quota(self, answer: &Value) -> Agreement {
        let [rows, nodes] = ["rows", "nodes"].map(|name| self.0[name].as_u64().unwrap());
        let millionths = answer["busiest_rows"].as_u64().unwrap() * nodes * 1_000_000 / rows;
        let skew = (millionths - 1_000_000) as f64 / 1e6;
        let plan = answer["plan"].as_array().unwrap();
        let is_above_exchange = plan[plan.len() - 2] == "Exchange";
        let placement = if is_above_exchange { "whole" } else { "spread" };
        let link = format!(
            "{}&nodes={nodes}&{}&operator.1.placement={placement}",
            self.jvm(),
            self.workload(rows)
        );
        let unmeasured = figure(&scenario(&link).evaluate(), "query_memory");
        let report = scenario(&format!("{link}&operator.1.skew={skew}")).evaluate();
        let (ours, theirs) =
            (figure(&report, "query_memory"), answer["least_quota_bytes"].as_u64());
        same("enough without the skew", unmeasured >= theirs, true)?;
        if report.find("query_memory").unwrap().basis == Basis::Engine {
            return same("query_memory", ours, theirs);
        }
        same("enough", ours >= theirs, true).map(|_| "within the safe bound")
    }

    fn has_no_formula(self, answer: &Value) -> bool {
        let is_over_quota = answer["error"].as_str().is_some_and(|error| error.contains("quota="));
        match self.text("operator") {
            "sort_then_get_all" => true,
            "two_phase_hash_aggregate" => is_over_quota,
            _ => false,
        }
    }

    fn report(self, rows: u64) -> Report {
        let (query, global) = (&self.0["query_quota_bytes"], &self.0["global_quota_bytes"]);
        scenario(&format!(
            "{}&queryMemoryQuota={query}&globalMemoryQuota={global}&{}",
            self.jvm(),
            self.workload(rows)
        ))
        .evaluate()
    }

    /// The query's operators as a link, with `rows` in its table.
    pub fn workload(self, rows: u64) -> String {
        let mut pairs = Vec::new();
        for (operator, number) in self.operators(rows).iter().zip(1..) {
            pairs.extend(operator.split('&').map(|pair| format!("operator.{number}.{pair}")));
        }
        pairs.join("&")
    }

    fn operators(self, rows: u64) -> Vec<String> {
        let groups =
            self.0["distinct_values"].as_u64().map_or("all".into(), |groups| groups.to_string());
        let (columns, rows) = (self.input_columns(), rows + self.extra_rows());
        let holding =
            |kind: &str| format!("kind={kind}&columns={columns}&rows={rows}&groups={groups}");
        let only = |kind: &str| vec![holding(kind)];
        match self.text("operator") {
            "scan" if self.text("fetch") == "get_all" => only("result_set"),
            "sort_binary_object" | "sort_with_parameter" => only("sort"),
            "sort_with_limit" => vec![holding("top_n") + &self.limit()],
            "sort_then_get_all" => vec![holding("sort"), holding("result_set")],
            "count_distinct" | "union" => only("distinct"),
            "union_all" => only("scan"),
            "table_spool" | "hash_index_spool" | "sorted_index_spool" => only("spool"),
            "two_phase_distinct" => only("two_phase_aggregate"),
            "two_phase_hash_aggregate" => {
                vec![holding("two_phase_aggregate") + "&calls=" + self.calls()]
            }
            "hash_aggregate_grouping_sets" => {
                let sets = if self.text("sql").contains("ROLLUP") { 3 } else { 2 };
                vec![format!("{}&grouping_sets={sets}", holding("hash_aggregate"))]
            }
            "aggregate_without_groups" => {
                vec![format!("kind=hash_aggregate&columns={columns}&rows={rows}&groups=1")]
            }
            "hash_join_large_left" => vec![format!("kind=hash_join&columns={columns}&rows=3")],
            "intersect_small_input_first" => {
                vec![format!("kind=intersect&columns={columns}&rows=3")]
            }
            "hash_aggregate_then_sort" => {
                let key = self.0["columns"][0].as_str().unwrap();
                vec![
                    holding("hash_aggregate"),
                    format!("kind=sort&columns={key},BIGINT&rows={rows}"),
                ]
            }
            kind @ ("merge_join" | "sort_aggregate") => vec![holding("sort"), holding(kind)],
            kind => only(kind),
        }
    }

    /// A UNION also receives the three rows of the small table.
    fn extra_rows(self) -> u64 {
        if self.text("operator") == "union" { 3 } else { 0 }
    }

    fn limit(self) -> String {
        let sql = self.text("sql");
        let after = |word| sql.split(' ').skip_while(|&it| it != word).nth(1).unwrap_or("0");
        format!("&limit={}&offset={}", after("LIMIT"), after("OFFSET"))
    }

    fn calls(self) -> &'static str {
        match self.text("sql") {
            sql if sql.contains("COUNT") => "count",
            _ if self.columns("columns").contains("VARCHAR") => "text",
            _ => "numeric",
        }
    }

    /// An INT and a VARCHAR of L characters serialize to 36 + L bytes.
    fn input_columns(self) -> String {
        let columns = self.columns("input_row_columns");
        if !columns.contains("_VAL") {
            return columns;
        }
        let length =
            self.0["columns"][1].as_str().unwrap().trim_matches(|it: char| !it.is_ascii_digit());
        columns.replace("_VAL", &format!("_VAL({})", 36 + length.parse::<u64>().unwrap()))
    }

    fn columns(self, name: &str) -> String {
        let columns: Vec<&str> =
            self.0[name].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        if columns.is_empty() { "none".into() } else { columns.join(",") }
    }

    /// The probe's heap is 2 GiB unless a flag says otherwise.
    pub fn jvm(self) -> String {
        let version = self.0["version"].as_str().unwrap_or("2.18");
        let (mut link, mut heap) = (format!("version={version}&java={}", self.0["java"]), "2g");
        for flag in self.text("jvm_flags").split_whitespace() {
            match flag {
                "-XX:-UseCompressedOops" => link += "&compressed_oops=false",
                "-XX:+UseCompactObjectHeaders" => link += "&compact_headers=true",
                "-XX:+UseZGC" => link += "&zgc=true",
                _ => match flag.strip_prefix("-XX:ObjectAlignmentInBytes=") {
                    Some(alignment) => link += &format!("&object_alignment={alignment}"),
                    None => heap = flag.strip_prefix("-Xmx").unwrap(),
                },
            }
        }
        format!("{link}&heap={heap}")
    }

    fn text(self, name: &str) -> &'a str {
        self.0[name].as_str().unwrap_or_default()
    }
}
