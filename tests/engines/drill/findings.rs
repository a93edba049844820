//! Verdicts, findings and their fixes.

use headroom::chart::{Part, Plot};
use headroom::engines::drill::SHEET;
use headroom::sheet::{Outcome, Report, Severity};

use crate::common;
use crate::support::{GIB, MIB, errors, exact, finding, number, report, scenario};

/// Drill's defaults, stated, for one query without a buffered operator.
const KNOWN: &str = "cores=4&direct_memory=8G&concurrency=1&sorts=0";

/// The pairs of a finding's fix, and the report once they are applied.
fn fix(pairs: &str, id: &str) -> Option<(String, Report)> {
    let changes = common::fix(&scenario(pairs), id)?;
    let after = report(&format!("{pairs}&{changes}"));
    Some((changes, after))
}

fn known(pairs: &str) -> String {
    format!("{KNOWN}&{pairs}")
}

#[test]
fn the_opening_example_fits() {
    assert_eq!(SHEET.opening().evaluate().verdict().outcome, Outcome::Fits);
}

#[test]
fn budgets_beyond_their_share_are_only_a_note_with_the_documented_advice() {
    let pairs = known("concurrency=10&hash_joins=2");
    let before = report(&pairs);
    assert_eq!(finding(&before, "overcommitted").unwrap().severity, Severity::Note);
    assert_eq!(before.outcome(), Outcome::FitsWithWarnings);
    let (changes, after) = fix(&pairs, "overcommitted").unwrap();
    assert!(changes.ends_with("max_query_memory_per_node=400M"), "{changes}");
    assert_eq!(number(&after, "max_concurrent"), 10);
}

#[test]
fn a_byte_of_rounding_is_forgiven_but_not_an_eleventh_query() {
    let is_over = |count| {
        let pairs = known(&format!("direct_memory=128G&concurrency={count}&sorts=1"));
        finding(&report(&pairs), "overcommitted").is_some()
    };
    assert_eq!([is_over(10), is_over(11)], [false, true]);
}

#[test]
fn the_budgets_of_all_classes_add_up() {
    let both = report("concurrency=2&class.2.concurrency=1");
    assert_eq!(number(&both, "memory_demand"), 6 * GIB);
    assert_eq!((number(&both, "max_concurrent"), number(&both, "class.2.max_concurrent")), (1, 0));
}

#[test]
fn a_fixed_amount_above_an_unknown_direct_memory_is_a_requirement() {
    let report = report("planner.memory.max_query_memory_per_node=16G");
    assert_eq!(report.outcome(), Outcome::Unknown);
    assert!(report.verdict().to_string().contains("needs at least 16 GiB of direct memory"));
    let missing: Vec<_> = report.missing.iter().map(|cell| cell.key()).collect();
    assert_eq!(missing, ["cores", "direct_memory", "concurrency", "sorts"]);
}

#[test]
fn key_figures_and_charts_describe_the_class_that_binds() {
    let key_figures = |pairs: &str| {
        let figures = report(&known(pairs)).figures.into_iter().filter(|figure| figure.is_key);
        figures.map(|figure| (figure.id(), figure.applies)).collect::<Vec<_>>()
    };
    let second = key_figures("class.2.concurrency=9&class.2.hash_joins=3");
    assert_eq!(second[3], ("class.2.operator_memory".into(), true));
    assert_eq!(key_figures("")[3], ("operator_memory".into(), false));

    let report = scenario(&known("concurrency=40&hash_joins=2")).evaluate_with_charts();
    let Plot::Bars(node) = &report.charts[0].plot else { panic!("the node's memory comes first") };
    let drillbit: f64 = node.bars[2].parts.iter().map(Part::total).sum();
    assert_eq!(drillbit as u64, number(&report, "process_memory"));
}

#[test]
fn a_session_value_belongs_to_its_class() {
    let report =
        report("planner.width.max_per_node=4&class.2.session.planner.width.max_per_node=2");
    assert_eq!(
        (number(&report, "width_per_node"), number(&report, "class.2.width_per_node")),
        (4, 2)
    );
}

#[test]
fn classes_share_the_slots_of_their_queue() {
    let report = report(
        "exec.queue.enable=true&concurrency=3&sorts=1&class.2.concurrency=3&class.2.sorts=1",
    );
    assert_eq!(
        finding(&report, "small_queries_wait").unwrap().message.to_string(),
        "2 of 6 small queries wait for a slot."
    );
    assert_eq!(number(&report, "memory_demand"), 4 * 286_331_153);
    assert_eq!(number(&report, "max_concurrent"), 6);
}

#[test]
fn a_refused_option_is_a_finding_and_leaves_the_inherited_value() {
    let pairs = "direct_memory=128G&planner.memory.percent_per_query=5";
    assert_eq!(errors(&report(pairs)), ["planner.memory.percent_per_query"]);
    assert_eq!(number(&report(pairs), "query_memory"), 6_871_947_674);
    assert_eq!(
        fix(pairs, "planner.memory.percent_per_query").unwrap().0,
        "planner.memory.percent_per_query=0.05"
    );
}

#[test]
fn settings_without_effect_are_named() {
    for (pairs, id) in [
        ("planner.add_producer_consumer=true", "planner.add_producer_consumer"),
        ("planner.producer_consumer_queue_size=50", "planner.producer_consumer_queue_size"),
        ("exec.queue.small=9", "exec.queue.small"),
        ("class.2.session.exec.queue.enable=true", "class.2.session.exec.queue.enable"),
        (
            "exec.queue.enable=true&planner.memory.percent_per_query=0.9",
            "planner.memory.percent_per_query",
        ),
        ("planner.width.max_per_node=2&planner.cpu_load_average=0.5", "planner.cpu_load_average"),
        ("planner.memory.percent_per_query=0.01", "overruled"),
        ("sorts=1&stage.1.sorts=2", "counts_replaced"),
    ] {
        assert!(
            finding(&report(&known(pairs)), id).is_some_and(|found| !found.severity.is_error()),
            "{pairs}"
        );
    }
}

#[test]
fn operators_that_escape_the_budget_are_warned_of() {
    for (pairs, id) in [
        ("hash_aggregates=1", "one_phase_aggregate"),
        ("hash_aggregates=2&planner.enable_multiphase_agg=false", "one_phase_aggregate"),
        ("set_operations=1", "set_operation_unbudgeted"),
        ("hash_joins=1&exec.hashjoin.num_partitions=1", "join_unpartitioned"),
    ] {
        let severity = |pairs: &str| finding(&report(&known(pairs)), id).unwrap().severity;
        assert_eq!(severity(pairs), Severity::Warning, "{pairs}");
        assert_eq!(severity(&format!("{pairs}&observed_query_memory=1G")), Severity::Note);
    }
}

#[test]
fn a_switch_never_applies_twice() {
    let off = "planner.enable_hashjoin=false&planner.enable_multiphase_agg=false";
    assert_eq!(
        number(&report(&format!("{off}&hash_joins=1&hash_aggregates=4")), "buffered_operators"),
        4
    );
    assert_eq!(
        number(
            &report(&format!("{off}&sorts=2&hash_aggregates=2&one_phase_aggregates=2")),
            "buffered_operators"
        ),
        4
    );
}

#[test]
fn a_broadcast_needs_fewer_rows_than_the_threshold() {
    let allowed = |threshold: u64| {
        exact(
            &report(&format!("join_right_rows=250000&planner.broadcast_threshold={threshold}")),
            "broadcast_allowed",
        )
    };
    assert_eq!([allowed(250_000), allowed(250_001)], ["false", "true"]);
}

#[test]
fn a_fix_keeps_what_an_operator_was_seen_to_need() {
    let pairs = known("cores=16&concurrency=8&hash_joins=2&observed_hash_join_peak=90M");
    let (_, after) = fix(&pairs, "node_nearly_full").unwrap();
    assert_eq!(after.outcome(), Outcome::Fits);
    assert!(number(&after, "operator_memory") >= 90 * MIB);
}

#[test]
fn a_fix_adds_direct_memory_only_on_a_host_with_room() {
    let pairs = known("concurrency=120&hash_joins=7&cores=2");
    assert!(fix(&pairs, "node_full").unwrap().0.starts_with("exec.queue.enable=true"));
    let on_large_host = format!("{pairs}&host_memory=128G");
    assert!(fix(&on_large_host, "node_full").unwrap().0.starts_with("direct_memory="));
}

#[test]
fn every_kind_of_error_has_a_fix() {
    let thin = "planner.memory.percent_per_query=0&planner.memory.max_query_memory_per_node=4M&planner.memory.min_memory_per_buffered_op=4M";
    let loops_only = "planner.enable_hashjoin=false&planner.enable_mergejoin=false&planner.enable_nljoin_for_scalar_only=false";
    for (pairs, id) in [
        ("host_memory=12G", "host_exceeded"),
        ("host_memory=32G&DRILLBIT_MAX_PROC_MEM=64G", "host_exceeded"),
        ("DRILLBIT_MAX_PROC_MEM=11G&DRILL_HEAP=8G&direct_memory=16G", "cap_exceeded"),
        ("DRILLBIT_MAX_PROC_MEM=2G", "cap_too_small"),
        ("DRILLBIT_MAX_PROC_MEM=16777216K", "cap_misread"),
        ("hash_joins=1&full_join=true&planner.enable_hashjoin=false", "cannot_plan_full_join"),
        ("inequality_join=true&join_right_rows=20m", "cannot_plan_inequality_join"),
        (&format!("{loops_only}&hash_joins=1&right_join=true"), "cannot_plan_join"),
        (&format!("{thin}&hash_aggregates=2"), "aggregate_cannot_spill"),
        (&format!("{thin}&hash_joins=1"), "join_cannot_start"),
        ("hash_aggregates=2&exec.min_hash_table_size=100m", "hash_tables_too_large"),
        ("sorts=1&operator_need=1G", "below_need"),
        ("cores=32&hash_joins=7&direct_memory=16G&failed_limit=40M", "failed_before"),
        ("session.exec.queue.memory_ratio=5", "session.exec.queue.memory_ratio"),
    ] {
        let direct = if pairs.contains("PROC_MEM") { "" } else { "direct_memory=8G" };
        let pairs = &format!("cores=4&concurrency=1&sorts=0&{direct}&{pairs}");
        let (_, after) = fix(pairs, id).unwrap_or_else(|| panic!("no fix for {id}"));
        assert!(finding(&after, id).is_none(), "{pairs}");
    }
}
