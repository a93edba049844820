//! Compares one answer of the engine with the sheet's. Recorded and live answers both come here.

use headroom::sheet::{Basis, Report};
use serde_json::Value;

use crate::common::basis;
use crate::queries::QUERIES;
use crate::support::{errors, exact, finding, imported_report, number, paste_on, report};

/// A case's names for Drill's options.
const OPTIONS: &[(&str, &str)] = &[
    ("percent_per_query", "planner.memory.percent_per_query"),
    ("max_query_memory_per_node_bytes", "planner.memory.max_query_memory_per_node"),
    ("min_memory_per_buffered_op_bytes", "planner.memory.min_memory_per_buffered_op"),
    ("enable_memory_estimation", "planner.memory.enable_memory_estimation"),
    ("max_width_per_node", "planner.width.max_per_node"),
    ("max_width_per_query", "planner.width.max_per_query"),
    ("hashagg_num_partitions", "exec.hashagg.num_partitions"),
    ("hashjoin_num_partitions", "exec.hashjoin.num_partitions"),
    ("hashagg_fallback", "drill.exec.hashagg.fallback.enabled"),
    ("hashjoin_fallback", "drill.exec.hashjoin.fallback.enabled"),
    ("min_hash_table_size", "exec.min_hash_table_size"),
];

/// A case's names for the other inputs.
const INPUTS: &[(&str, &str)] = &[
    ("nodes", "nodes"),
    ("cores", "cores"),
    ("direct_memory_bytes", "direct_memory"),
    ("buffered_operators", "sorts"),
    ("system_memory_bytes", "host_memory"),
    ("drillbit_max_proc_mem", "DRILLBIT_MAX_PROC_MEM"),
    ("drill_heap", "DRILL_HEAP"),
    ("drill_max_direct_memory", "DRILL_MAX_DIRECT_MEMORY"),
    ("drillbit_code_cache_size", "DRILLBIT_CODE_CACHE_SIZE"),
];

const NOT_SETTINGS: &[&str] = &[
    "kind",
    "sql",
    "session",
    "run_to_end",
    "statements",
    "explain",
    "scope",
    "option",
    "sql_value",
];

/// Each buffered operator's class in Drill, its input and the figure of its limit.
pub const OPERATORS: [(&str, &str, &str); 4] = [
    ("ExternalSort", "sorts", "sort_memory"),
    ("HashAggregate", "hash_aggregates", "hash_aggregate_memory"),
    ("HashJoinPOP", "hash_joins", "hash_join_memory"),
    ("SetOp", "set_operations", "set_operation_memory"),
];

/// A figure as JSON gives it, which thereby earns the mark "engine".
fn compared(report: &Report, id: &str) -> String {
    basis::compared(report, id).unwrap_or_else(|| panic!("no figure {id}")).exact()
}

pub fn lookup(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| *known == name).map(|(_, found)| *found)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The options among a case's or a session's values, by Drill's names.
pub fn options(values: &Value) -> Vec<(String, &Value)> {
    let named = values.as_object().into_iter().flatten().filter_map(|(name, value)| {
        let option = match (lookup(OPTIONS, name), name.strip_prefix("queue_")) {
            _ if NOT_SETTINGS.contains(&name.as_str()) || lookup(INPUTS, name).is_some() => {
                return None;
            }
            (Some(option), _) => option.into(),
            (_, Some(rest)) => format!("exec.queue.{rest}"),
            _ => format!("planner.{name}"),
        };
        Some((option, value))
    });
    named.collect()
}

/// A case's hardware and settings as `KEY=VALUE` pairs.
pub fn pairs(case: &Value) -> String {
    let inputs = INPUTS.iter().filter_map(|(name, key)| {
        let value = case.get(name)?;
        let unit = if name.ends_with("_bytes") { "B" } else { "" };
        Some(format!(
            "{key}={}{unit}",
            value.as_str().map_or_else(|| value.to_string(), String::from)
        ))
    });
    let system = options(case).into_iter().map(|(option, value)| format!("{option}={value}"));
    let session = options(&case["session"])
        .into_iter()
        .map(|(option, value)| format!("session.{option}={value}"));
    inputs.chain(system).chain(session).collect::<Vec<_>>().join("&")
}

/// Panics at the first difference.
pub fn compare(answer: &Value) {
    let (case, out) = (&answer["in"], &answer["out"]);
    let figures: &[(&str, &str)] = match case["kind"].as_str().unwrap() {
        "width_per_node" => &[("width_per_node", "width_per_node")],
        "operator_memory" => &[
            ("query_memory_per_node_bytes", "query_memory"),
            ("operator_memory_bytes", "operator_memory"),
        ],
        "queue_memory" => &[
            ("small_query_memory_per_node_bytes", "small_query_memory"),
            ("large_query_memory_per_node_bytes", "large_query_memory"),
        ],
        "drill_env" => return start_script(case, out),
        "query" => return query(case, out),
        "set_option" => return statement(case, out),
        other => panic!("unknown kind {other}"),
    };
    let report = report(&pairs(case));
    for (name, id) in figures {
        assert_eq!(compared(&report, id), out[name].to_string(), "{id} of {case}");
    }
}

fn statement(case: &Value, out: &Value) {
    let [scope, option, literal] =
        ["scope", "option", "sql_value"].map(|name| case[name].as_str().unwrap());
    let import = paste_on(&pairs(case), &[&format!("ALTER {scope} SET `{option}` = {literal};")]);
    let report = imported_report(&import);
    let refusal = report.findings.iter().find(|found| {
        found.name == "statement_refused"
            || found.severity.is_error() && found.name.ends_with(option)
    });
    let error = refusal.map(|refusal| refusal.engine_error.as_ref().unwrap().to_string());
    assert_eq!(error.as_deref(), out["error"].as_str(), "{case}");
    assert!(error.is_some() || import.values.len() == 1, "{case}");
}

fn start_script(case: &Value, out: &Value) {
    let report = report(&pairs(case));
    if let Some(error) = out["error"].as_str() {
        assert_eq!(report.findings[0].engine_error.as_ref().unwrap().to_string(), error, "{case}");
        return;
    }
    assert!(!errors(&report).contains(&"cap_exceeded".into()), "{case}");
    for id in ["heap", "direct_memory", "code_cache"] {
        // The script can print a negative size, which the sheet shows as none.
        let size = out[format!("{id}_bytes")].as_i64().unwrap().max(0);
        assert_eq!(compared(&report, id), size.to_string(), "{id} of {case}");
        assert!(size > 0 || !report.fits(), "{case}");
    }
}

fn query(case: &Value, out: &Value) {
    let default_plan = lookup(QUERIES, case["sql"].as_str().unwrap()).unwrap();
    let what_if = report(&format!("{}&{default_plan}", pairs(case)));
    let is_refused = errors(&what_if).iter().any(|id| id.starts_with("cannot_plan"));
    assert_eq!(is_refused, out.get("fragments").is_none(), "{case} gave {}", out["error"]);
    if is_refused {
        return;
    }

    let staged = format!(
        "{}&total_cost={}&{}",
        pairs(case),
        out["total_cost"].as_f64().unwrap().floor(),
        stages(out)
    );
    let planned = report(&staged);
    for (stage, fragment) in (1..).zip(list(&out["fragments"])) {
        assert_eq!(
            compared(&planned, &format!("stage.{stage}.width")),
            fragment["width"].to_string(),
            "stage {stage} of {case}"
        );
    }
    assert_eq!(
        basis::compared(&planned, "queue").map(|queue| queue.exact()).as_deref(),
        out["queue"].as_str(),
        "{case}"
    );
    let instances = out["buffered_instances_on_busiest_node"].as_u64().unwrap();
    count_or_bound(&planned, "buffered_instances", instances, case);

    let is_racy = out["queue"].is_string()
        && planned.find("buffered_instances").unwrap().basis.word() != "engine";
    let counted = Some(instances).filter(|&count| is_racy && count > 0);
    limits(
        &counted.map_or_else(
            || planned.clone(),
            |count| report(&format!("{staged}&buffered_instances={count}")),
        ),
        case,
        out,
    );

    for plan in ["plan_text", "plan_json"].into_iter().filter_map(|name| out[name].as_str()) {
        pasted_plan(plan, &planned, case, out);
    }

    // A slice target above the input's rows drops an aggregate's second phase, which counts cannot tell.
    let slice_target = case["session"]["slice_target"].as_u64().or(case["slice_target"].as_u64());
    if slice_target.is_none_or(|rows| rows <= 120_000) {
        count_or_bound(
            &what_if,
            "buffered_operators",
            number(&planned, "buffered_operators"),
            case,
        );
    }
    if case["run_to_end"] == true {
        let starved = ["aggregate_cannot_spill", "join_cannot_start", "hash_tables_too_large"];
        assert_eq!(
            starved.iter().any(|id| finding(&planned, id).is_some()),
            out["error"].is_string(),
            "{case}"
        );
    }
}

/// A pasted plan must give what the engine's own fragments give.
fn pasted_plan(plan: &str, planned: &Report, case: &Value, out: &Value) {
    let import = paste_on(&pairs(case), &[plan]);
    let (scenario, pasted) = (import.scenario.as_ref().unwrap(), imported_report(&import));
    let cost =
        scenario.value(scenario.sheet.cell("total_cost").unwrap()).and_then(|cost| cost.number());
    assert_eq!(cost, out["total_cost"].as_f64().map(f64::floor), "{case}\n{plan}");
    assert_eq!(
        exact(&pasted, "buffered_operators"),
        exact(planned, "buffered_operators"),
        "{case}\n{plan}"
    );
    let has_one_phase = |report| finding(report, "one_phase_aggregate").is_some();
    assert_eq!(has_one_phase(&pasted), has_one_phase(planned), "{case}\n{plan}");
    let (ours, theirs) =
        (number(&pasted, "buffered_instances"), number(planned, "buffered_instances"));
    let has_splits = plan.starts_with("00-00");
    let widths = pasted.figures.iter().filter(|figure| figure.spec.id == "width" && has_splits);
    let mut unmatched: Vec<_> =
        list(&out["fragments"]).iter().map(|it| it["width"].to_string()).collect();
    for width in widths.map(|figure| figure.value.exact()) {
        let same = unmatched.iter().position(|theirs| *theirs == width);
        unmatched
            .remove(same.unwrap_or_else(|| panic!("no fragment is {width} wide: {case}\n{plan}")));
    }
    assert!(
        if has_splits { ours == theirs } else { ours >= theirs },
        "{ours}, not {theirs}: {case}\n{plan}"
    );
}

/// A count must be exact where the sheet calls it the engine's, and else no lower than the engine's.
fn count_or_bound(report: &Report, id: &str, theirs: u64, case: &Value) {
    let ours: u64 = compared(report, id).parse().unwrap();
    let is_exact = report.find(id).unwrap().basis == Basis::Engine;
    assert!(
        if is_exact { ours == theirs } else { ours >= theirs },
        "{id} is {ours}, not {theirs}, in {case}"
    );
}

pub fn operators(out: &Value) -> impl Iterator<Item = &Value> {
    list(&out["fragments"]).iter().flat_map(|fragment| list(&fragment["operators"]))
}

fn limits(planned: &Report, case: &Value, out: &Value) {
    for operator in operators(out) {
        if let Some((.., id)) = OPERATORS.iter().find(|(class, ..)| operator["type"] == *class) {
            assert_eq!(
                compared(planned, id),
                operator["limit_bytes"].to_string(),
                "{id} of {case}"
            );
        }
    }
}

/// The engine's fragments as `stage.N.*` pairs: their bounds and operators, but not their widths.
fn stages(out: &Value) -> String {
    let mut pairs = Vec::new();
    for (stage, fragment) in (1..).zip(list(&out["fragments"])) {
        let count = |field: &str, wanted: &str| {
            list(&fragment["operators"]).iter().filter(|operator| operator[field] == wanted).count()
                as f64
        };
        let bounds = ["max_rows", "min_width", "max_width"]
            .map(|name| (name, fragment[name].as_f64().unwrap().ceil()));
        let counts = OPERATORS.map(|(class, key, _)| (key, count("type", class)));
        let all = bounds
            .into_iter()
            .chain(counts)
            .chain([("one_phase_aggregates", count("phase", "PHASE_1of1"))]);
        pairs.extend(all.map(|(key, value)| format!("stage.{stage}.{key}={value}")));
    }
    pairs.join("&")
}
