//! What the sheet adds to the recorded answers: clusters, classes, the heap and the host.

use headroom::engines::ignite::SHEET;
use headroom::sheet::{Basis, Outcome, Problem, Scenario, Severity};

use crate::support::{finding, fix};
use crate::{finding_ids, finds, scenario, value};

#[test]
fn the_opening_example_fits_and_every_example_has_a_verdict() {
    assert_eq!(SHEET.opening().evaluate().verdict().outcome, Outcome::Fits);
    for example in SHEET.examples {
        let report = scenario(example.link).evaluate_with_charts();
        assert_eq!(report.missing, [], "{}", example.name);
        assert_eq!(report.figures.iter().filter(|it| it.is_key).count(), 4, "{}", example.name);
    }
}

#[test]
fn columns_are_read_as_people_type_them() {
    for columns in [
        "int,varchar(100)",
        "(id INT, name VARCHAR(100))",
        "[INT, VARCHAR(100)]",
        "id INTEGER NOT NULL, name CHARACTER VARYING ( 100 ),",
        "\"a, (b\" INT,\n\"date\" VARCHAR(100) cjk",
    ] {
        assert_eq!(
            value(&format!("operator.1.columns={columns}"), "operator.1.row_size"),
            Some(280),
            "{columns}"
        );
    }
}

#[test]
fn a_bare_decimal_has_18_digits() {
    let size = |columns| value(&format!("operator.1.columns={columns}"), "operator.1.row_size");
    assert_eq!(size("total DECIMAL"), size("DECIMAL(18,2)"));
}

#[test]
fn unclear_columns_are_refused_with_the_cause() {
    let too_many = "INT,".repeat(1025);
    for (columns, cause) in [
        ("", "with commas between them"),
        ("VARCHAR", "usual length"),
        ("VARCHAR(1,000)", "usual length"),
        ("VARCHAR(99999999999)", "usual length"),
        ("INT VARCHAR(10)", "names two types"),
        ("INT, BLOB", "BLOB is not a type"),
        (&too_many, "at most 1,024"),
    ] {
        let Err(Problem::Refused(message)) =
            Scenario::new(&SHEET).assign("operator.1.columns", columns)
        else {
            panic!("{columns} was accepted")
        };
        assert!(message.to_string().contains(cause), "{columns}: {message}");
    }
}

#[test]
fn references_widen_32_mib_short_of_32_gib_unless_compression_is_asked_for() {
    assert_eq!(value("heap=32736M", "reference_size"), Some(4));
    assert_eq!(value("heap=32737M", "reference_size"), Some(8));
    assert_eq!(value("heap=40G&compressed_oops=true", "reference_size"), Some(4));
    assert_eq!(value("heap=40G&compressed_oops=true", "alignment"), Some(16));
    assert!(finds("heap=40G&compressed_oops=true&object_alignment=8", "compression_ignored"));
}

#[test]
fn a_negative_quota_is_no_limit() {
    assert_eq!(value("queryMemoryQuota=-1", "operator.1.max_rows"), None);
}

#[test]
fn more_nodes_help_only_spread_rows() {
    let most =
        |pairs: &str| value(&format!("queryMemoryQuota=1m&nodes=4&{pairs}"), "operator.1.max_rows");
    assert_eq!(most("operator.1.placement=whole"), Some(3692));
    assert_eq!(most("operator.1.placement=spread&operator.1.skew=0"), Some(4 * 3692));
    // The busiest of four nodes has up to 298 of 1,024 partitions.
    assert_eq!(most("operator.1.placement=spread"), Some(3692 * 1024 / 298));
    assert_eq!(most("operator.1.placement=spread&operator.1.skew=1"), Some(2 * 3692));
    assert_eq!(most("operator.1.placement=spread&operator.1.kind=result_set"), Some(3404));
}

#[test]
fn the_reduce_phase_gets_each_group_from_every_node() {
    let link = "nodes=4&operator.1.kind=two_phase_aggregate&operator.1.placement=spread&operator.1.skew=0&operator.1.rows=8000&operator.1.groups=500";
    // 1,999 rows of 298 bytes to map, and as many of 381 bytes to reduce.
    assert_eq!(value(link, "query_memory"), Some((10 + 12) * 65_536));
}

#[test]
fn an_operator_gets_the_blocks_that_the_others_leave() {
    let link =
        "queryMemoryQuota=1m&operator.1.kind=hash_join&operator.1.rows=1000&operator.2.kind=sort";
    assert_eq!(value(link, "operator.2.max_rows"), Some(11 * 65_536 / 284));
    assert_eq!(value(&format!("{link}&operator.2.rows=4000"), "operator.1.max_rows"), Some(0));
}

#[test]
fn overlapping_sorts_and_unmeasured_spread_rows_are_estimates() {
    let basis = |link| scenario(link).evaluate().find("query_memory").unwrap().basis;
    assert_eq!(basis("operator.1.kind=hash_aggregate&operator.2.kind=sort"), Basis::Engine);
    assert_eq!(basis("operator.1.kind=sort&operator.2.kind=sort"), Basis::Estimate);
    assert_eq!(basis("nodes=2&operator.1.placement=spread"), Basis::Estimate);
    assert_eq!(basis("nodes=2&operator.1.placement=spread&operator.1.skew=3%25"), Basis::Engine);
}

#[test]
fn classes_that_fit_alone_can_fail_together() {
    let link = |first, second| {
        format!(
            "heap=1G&operator.1.rows=1k&class.2.operator.1.rows=1k&globalMemoryQuota=4m&concurrency={first}&class.2.concurrency={second}"
        )
    };
    assert!(!finds(&link(8, 0), "global_quota_exceeded"));
    assert!(!finds(&link(0, 8), "global_quota_exceeded"));
    assert!(finds(&link(8, 8), "global_quota_exceeded"));
    assert_eq!(value(&link(8, 8), "max_concurrent"), Some(4));
}

#[test]
fn quotas_bind_neither_h2_nor_get_all_before_2_17() {
    let h2 = "sql_engine=h2&queryMemoryQuota=1k";
    assert_eq!(finding_ids(&scenario(h2)), ["h2_has_no_quotas"]);
    assert_eq!(value(h2, "operator.1.max_rows"), None);

    let get_all = "queryMemoryQuota=1m&operator.1.kind=result_set";
    assert_eq!(value(&format!("{get_all}&version=2.16"), "operator.1.max_rows"), None);
    assert_eq!(value(&format!("{get_all}&version=2.17"), "operator.1.max_rows"), Some(3404));
}

#[test]
fn a_two_phase_count_needs_java_11_or_a_single_phase() {
    let link = "heap=4G&operator.1.rows=1k&queryMemoryQuota=1g&operator.1.kind=two_phase_aggregate&operator.1.calls=count";
    let fails = |pairs: &str| finds(&format!("{link}&{pairs}"), "operator.1.two_phase_failure");
    assert!(fails("java=17"));
    assert!(!fails("java=11"));
    assert!(!fails("operator.1.single_phase=true"));
}

#[test]
fn the_heap_is_judged_by_what_rows_occupy() {
    let rows = "heap=1G&operator.1.rows=10m";
    assert!(finds(rows, "heap_exceeded"));
    assert!(!finds(
        &format!("{rows}&operator.1.kind=hash_aggregate&operator.1.groups=10"),
        "heap_exceeded"
    ));
    assert!(finds("heap=1G&globalMemoryQuota=1G", "quota_above_heap"));
}

#[test]
fn accumulators_count_against_the_heap() {
    let link = "heap=256M&operator.1.kind=hash_aggregate&operator.1.columns=VARCHAR(20),BIGINT&operator.1.rows=300k";
    assert!(!finds(link, "heap_exceeded"));
    assert!(finds(
        &format!("{link}&operator.1.calls=numeric&operator.1.call_count=8"),
        "heap_exceeded"
    ));
}

#[test]
fn the_node_is_judged_against_its_host() {
    let persistent = "host_memory=20G&heap=4G&data_regions=12G&persistenceEnabled=true";
    assert_eq!(value(persistent, "node_memory"), Some(((4 + 12 + 2 + 4) * 1024 + 400) << 20));
    assert!(finds(persistent, "host_close"));
    assert!(finds("host_memory=16G&heap=4G&data_regions=12G", "host_exceeded"));
    assert!(finds("host_memory=10G&stored_data=3G", "data_region_full"));
    assert!(!finds("host_memory=10G&stored_data=3G&persistenceEnabled=true", "data_region_full"));
}

#[test]
fn the_system_keeps_4_gib_or_a_fifth_before_a_warning() {
    let severity = |link| Some(finding(&scenario(link).evaluate(), "host_close")?.severity);
    assert_eq!(severity("host_memory=16G&heap=4G&data_regions=7.8G"), None);
    assert_eq!(severity("host_memory=16G&heap=4G&data_regions=8G"), Some(Severity::Warning));
    assert_eq!(severity("host_memory=100G&heap=10G&data_regions=69G"), None);
    assert_eq!(severity("host_memory=100G&heap=10G&data_regions=70G"), Some(Severity::Warning));
    assert_eq!(severity("host_memory=512G&heap=10G&data_regions=440G"), Some(Severity::Note));
}

#[test]
fn the_rows_and_queries_that_fit_are_those_of_the_verdict() {
    for quota in ["", "&globalMemoryQuota=6G", "&queryMemoryQuota=1G&class.2.operator.1.rows=3m"] {
        let link = format!("heap=8G&concurrency=4&operator.1.rows=20m{quota}");
        let fits = |pairs: String| scenario(&format!("{link}&{pairs}")).evaluate().fits();
        let rows = value(&link, "operator.1.rows_that_fit").unwrap();
        assert!(fits(format!("operator.1.rows={rows}")), "{quota}");
        assert!(!fits(format!("operator.1.rows={}", rows + 1)), "{quota}");

        let queries = value(&link, "queries_that_fit").unwrap();
        assert!(fits(format!("concurrency={queries}")), "{quota}");
        assert!(!fits(format!("concurrency={}", queries + 1)), "{quota}");
    }
}

#[test]
fn key_figures_and_the_first_chart_describe_what_binds() {
    let shown = |link: &str| {
        let report = scenario(link).evaluate_with_charts();
        let keys = report.figures.iter().filter(|figure| figure.is_key).map(|figure| figure.id());
        format!("{}: {}", report.charts[0].id, Vec::from_iter(keys).join(" "))
    };
    assert_eq!(
        shown("heap=8G&queryMemoryQuota=1G&operator.1.rows=1k&class.2.operator.1.rows=9m"),
        "levels: class.2.query_memory occupied_memory class.2.operator.1.rows_that_fit class.2.queries_that_fit"
    );
    assert_eq!(
        shown("heap=2G&host_memory=32G&table.1.columns=INT,INT&table.1.rows=90m"),
        "regions: data_memory region_used table.1.memory node_memory"
    );
}

#[test]
fn a_fix_is_round_and_keeps_the_quota_under_its_heap() {
    let start = scenario("heap=8G&globalMemoryQuota=6G&concurrency=4&operator.1.rows=9m");
    assert_eq!(
        fix(&start, "global_quota_exceeded").unwrap(),
        "globalMemoryQuota=12G heap=17G".replace(' ', "&")
    );
}

#[test]
fn a_heap_can_be_a_share_of_the_ram() {
    assert_eq!(value("heap_share=50%25&host_memory=16G", "heap_for_queries"), Some(6 << 30));
    assert_eq!(
        value("heap_share=50%25&host_memory=16G&heap=4G", "heap_for_queries"),
        Some(3 << 30)
    );
}
