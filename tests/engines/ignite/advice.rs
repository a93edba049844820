//! Recommended settings, and their export.

use headroom::engines::ignite::{ADVISER, SHEET};
use headroom::sheet::{Mark, Scenario};

use crate::{finding_ids, scenario};

pub fn recommended(start: &Scenario) -> Result<Scenario, String> {
    crate::common::recommended(&ADVISER, start)
}

pub fn exported(scenario: &Scenario, format: &str) -> String {
    let snippets = (ADVISER.export)(scenario);
    snippets.into_iter().find(|snippet| snippet.format == format).unwrap().body
}

#[test]
fn every_example_gets_settings_without_a_finding() {
    for example in SHEET.examples {
        let mut findings = finding_ids(&recommended(&scenario(example.link)).unwrap());
        findings.retain(|id| id != "wide_references");
        assert_eq!(findings, [""; 0], "{}", example.name);
    }
}

#[test]
fn the_heap_allows_for_the_wider_references_that_it_brings() {
    let settled =
        recommended(&scenario("operator.1.columns=INT,INT,INT&operator.1.rows=300m")).unwrap();
    // 300 million rows of 120 bytes and a quarter more, in three quarters of the heap.
    assert!(exported(&settled, "jvm").contains("-Xmx56g"));
}

#[test]
fn a_small_host_gets_less_margin_and_then_a_refusal() {
    let on_host = |size| {
        recommended(&scenario(&format!("host_memory={size}&data_regions=1G&operator.1.rows=20m")))
    };
    assert_eq!(finding_ids(&on_host("16G").unwrap()), [""; 0]);
    assert!(finding_ids(&on_host("8G").unwrap()).contains(&"quota_above_heap".into()));
    assert!(on_host("5G").unwrap().evaluate().fits());
    assert!(on_host("4G").unwrap_err().contains("of the host's 4 GiB"));
}

#[test]
fn a_locked_setting_stays() {
    let mut start = scenario("queryMemoryQuota=1m&operator.1.rows=5000");
    start.set_mark(SHEET.cell("queryMemoryQuota").unwrap(), Mark::Locked, true);
    assert!(recommended(&start).unwrap_err().contains("of the 1 MiB query quota"));
}

#[test]
fn exports_choose_the_sql_engine_only_when_asked() {
    for format in ["spring", "java"] {
        let body = |link| exported(&scenario(link), format);
        let names_default =
            |body: &str| body.contains("\"default\"") || body.contains("setDefault");
        assert!(!names_default(&body("queryMemoryQuota=1m")));
        assert!(names_default(&body("calcite_default=true")));
        let h2 = body("sql_engine=h2&calcite_default=true");
        let (before, calcite) = h2.split_once("CalciteQueryEngineConfiguration").unwrap();
        assert!(
            before.contains("IndexingQueryEngineConfiguration")
                && names_default(before)
                && !names_default(calcite)
        );
    }
}

#[test]
fn a_columns_name_reaches_no_export() {
    let mut named = scenario("operator.1.kind=two_phase_aggregate&operator.1.single_phase=true");
    named.assign("operator.1.columns", "\"secret</bean>*/ `|'\n\" INT").unwrap();
    let snippets = (ADVISER.export)(&named);
    assert_eq!(snippets.len(), 4);
    assert!(!format!("{snippets:?}").contains("secret"));
}

#[test]
fn jvm_flags_give_the_layout_that_was_sized() {
    let flags = exported(&scenario("heap=40G&compressed_oops=true"), "jvm");
    assert_eq!(flags, "-Xms40g\n-Xmx40g\n-XX:+UseCompressedOops\n-XX:ObjectAlignmentInBytes=16\n");
}
