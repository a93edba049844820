//! The settings in Ignite's own forms.

use headroom::engines::ignite::ADVISER;
use headroom::sheet::{Change, Scenario};

use crate::advice::exported;
use crate::import::inputs_of;
use crate::scenario;
use crate::support::paste;

/// A node on which every setting differs from its default.
pub const RUNNING: &str = "heap=3G&queryMemoryQuota=7M&globalMemoryQuota=9M&data_regions=300M&persistenceEnabled=true&\
    checkpointPageBufferSize=50M&page_size=8K&region.1.name=reports&region.1.maxSize=200M&region.2.name=sessions&\
    region.2.maxSize=100M&region.2.pageEvictionMode=random_2_lru";

/// The running node with some settings changed and some returned to their defaults.
pub fn revised() -> Scenario {
    let running = scenario(RUNNING);
    let cell = |key| running.sheet.cell(key).unwrap();
    let resets = ["queryMemoryQuota", "checkpointPageBufferSize", "page_size", "region.1.maxSize"];
    let mut changes = Vec::from(resets.map(|key| Change { cell: cell(key), value: None }));
    changes.extend([cell("globalMemoryQuota").at(5e8), cell("data_regions").at(4e9)]);
    running.revised(&changes).unwrap()
}

#[test]
fn an_export_undoes_what_was_reset_and_has_the_way_back() {
    let (running, revised) = (scenario(RUNNING), revised());
    let figures = |scenario: &Scenario| {
        let mut on_host = scenario.clone();
        on_host.assign("host_memory", "64G").unwrap();
        Vec::from_iter(on_host.evaluate().figures.iter().map(|figure| (figure.id(), figure.value)))
    };
    for snippet in
        ADVISER.settings(&revised).iter().filter(|it| ["spring", "java"].contains(&&*it.format))
    {
        let applied = paste(&[&snippet.body], Some(&running)).scenario.unwrap();
        assert_eq!(figures(&applied), figures(&revised), "{}", snippet.body);
        let restored = paste(&[&snippet.way_back], Some(&applied)).scenario.unwrap();
        assert_eq!(inputs_of(&restored), inputs_of(&running), "{}", snippet.way_back);
    }
}

#[test]
fn what_nobody_gave_is_not_exported() {
    let only_a_quota = scenario("queryMemoryQuota=1m");
    assert!(!exported(&only_a_quota, "spring").contains("globalMemoryQuota"));
    assert_eq!(exported(&only_a_quota, "jvm"), "");
}

#[test]
fn a_flag_that_was_reset_is_removed() {
    let running = scenario("heap=2G&object_alignment=24&operator.1.rows=1k");
    let flags = exported(&crate::advice::recommended(&running).unwrap(), "jvm");
    assert_eq!(flags, "-Xms2g\n-Xmx2g\n# Remove -XX:ObjectAlignmentInBytes\n");
}

#[test]
fn exports_choose_the_sql_engine_only_when_asked() {
    for format in ["spring", "java"] {
        let body = |link| exported(&scenario(link), format);
        let names_default =
            |body: &str| body.contains("\"default\"") || body.contains("setDefault");
        assert!(!names_default(&body("queryMemoryQuota=1m")));
        assert!(names_default(&body("calcite_default=true")));
        let h2 = body("sql_engine=h2&calcite_default=true&queryMemoryQuota=1m");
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
    let mut named = scenario(
        "heap=1G&queryMemoryQuota=1m&operator.1.kind=two_phase_aggregate&operator.1.single_phase=true",
    );
    named.assign("operator.1.columns", "\"secret</bean>*/ `|'\n\" INT").unwrap();
    let snippets = (ADVISER.export)(&named);
    assert!(snippets.len() >= 4);
    assert!(!format!("{snippets:?}").contains("secret"));
}

#[test]
fn jvm_flags_give_the_layout_that_was_sized() {
    let flags = exported(&scenario("heap=40G&compressed_oops=true"), "jvm");
    assert_eq!(flags, "-Xms40g\n-Xmx40g\n-XX:+UseCompressedOops\n-XX:ObjectAlignmentInBytes=16\n");
}
