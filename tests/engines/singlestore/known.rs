//! Verdicts wait for what is essential, and speak of what binds.

use headroom::chart::Plot;
use headroom::engines::singlestore::SHEET;
use headroom::sheet::{Outcome, Report};

use crate::common::{self, basis};
use crate::support::{FAQ, evaluate, scenario};

const ESSENTIALS: &str = "aggregators=2&leaves=4&partitions=32&concurrency=10&reshuffles=1";

fn missing(link: &str) -> Vec<String> {
    scenario(link).evaluate().missing.iter().map(|cell| cell.key()).collect()
}

fn key_figures(report: &Report) -> Vec<String> {
    report.figures.iter().filter(|figure| figure.is_key).map(|figure| figure.id()).collect()
}

#[test]
fn no_figure_is_marked_as_the_engines() {
    basis::assert_engine_marks_are_earned(&SHEET, || {}, &[], |_| false);
}

#[test]
fn the_essentials_give_a_verdict_at_once() {
    assert_eq!(
        missing(""),
        ["aggregators", "leaves", "partitions", "concurrency", "broadcasts", "reshuffles"]
    );
    assert_eq!(scenario(ESSENTIALS).evaluate().outcome(), Outcome::Fits);
    assert_eq!(
        missing(&format!("{ESSENTIALS}&class.2.connections_per_query=9")),
        ["class.2.concurrency"]
    );
    for example in common::examples(&SHEET) {
        assert_eq!(example.evaluate().missing, []);
    }
}

#[test]
fn memory_that_some_host_would_not_hold_asks_for_the_ram() {
    for more in
        ["stored_memory=20G", "stored_memory=500G", "rowstore_data=1T", "memory_per_query=1G"]
    {
        let link = format!("{ESSENTIALS}&{more}");
        assert_eq!(missing(&link), ["host_memory"], "{more}");
        let verdict = scenario(&link).evaluate().verdict();
        assert_eq!(verdict.outcome, Outcome::Unknown);
        assert!(verdict.to_string().contains("Each leaf needs at least"), "{verdict}");
    }
    assert_eq!(missing(&format!("{ESSENTIALS}&memory_per_query=10M")), [""; 0]);
}

#[test]
fn what_is_known_is_given_as_a_requirement() {
    for (link, requirement) in [
        ("partitions=64&reshuffles=2", "A query opens 129 connections on each leaf."),
        ("rowstore_data=1T&redundancy_level=2", "The leaves need 2 TiB together for the rowstore."),
        ("reshuffles=2", "These settings allow 192 queries on an aggregator"),
    ] {
        let verdict = scenario(link).evaluate().verdict().to_string();
        assert!(verdict.starts_with(&format!("Cannot tell yet: {requirement}")), "{verdict}");
    }
}

#[test]
fn a_predicted_failure_does_not_fit() {
    for link in [
        "aggregators=2&leaves=4&host_memory=128G&concurrency=5000&partitions=48&broadcasts=0&reshuffles=0\
         &threads_per_query=1&memory_per_query=1M&stored_memory=10G",
        "aggregators=2&leaves=4&partitions=64&broadcasts=0&reshuffles=0&host_memory=128G\
         &stored_memory=105G&concurrency=200&memory_per_query=100M",
        "host_memory=12G&maximum_memory=11000&leaves=1&aggregators=1&aggregators_per_host=1",
    ] {
        assert_eq!(scenario(link).evaluate().outcome(), Outcome::DoesNotFit, "{link}");
    }
}

#[test]
fn key_figures_and_the_first_chart_follow_the_verdict() {
    let of_class =
        evaluate(&format!("{FAQ}&concurrency=2&class.2.reshuffles=3&class.2.concurrency=20"));
    assert_eq!(
        key_figures(&of_class),
        [
            "binding_class",
            "class.2.connections_per_query",
            "class.2.queries_per_aggregator",
            "class.2.queries_in_cluster"
        ]
    );
    for (link, figure, chart) in [
        ("host_memory=64G&stored_memory=60G", "stored_on_leaf", "memory"),
        ("disk=1T&columnstore_data=8T", "disk_needed", "disk"),
        ("concurrency=500", "binding_limit", "slots"),
        (
            "resource_governor_cpu_limit_mode=HARD&pool.1.hard_cpu_limit_percentage=99",
            "cpu_total",
            "pools",
        ),
        (
            "maximum_memory=100G&memory_per_query=20G&resource_pool=pool_1&pool.1.memory_percentage=10",
            "pool.1.memory",
            "pools",
        ),
    ] {
        let report = evaluate(link);
        assert!(!report.fits() && key_figures(&report).contains(&figure.into()), "{link}");
        assert_eq!(report.charts[0].id, chart, "{link}");
    }
}

#[test]
fn the_reshuffles_chart_passes_through_given_connections() {
    let report = evaluate(&format!("{FAQ}&connections_per_query=400"));
    let chart = report.charts.iter().find(|chart| chart.id == "reshuffles").unwrap();
    let Plot::Curve(curve) = &chart.plot else { panic!("not a curve") };
    assert_eq!(report.find("queries_in_cluster").unwrap().value.number(), Some(12.0));
    assert_eq!(curve.here, Some((2.0, 12.0)));
    assert!(curve.lines[0].points.contains(&(2.0, 12.0)));
}
