//! Pasted files and error messages.

use headroom::engines::IMPORTERS;
use headroom::engines::ignite::SHEET;
use headroom::import::{self, Answer, File, Import};
use headroom::sheet::{Cause, Cell, Mark, Scenario, link};

use crate::advice::exported;
use crate::support::paste;
use crate::{figure, finding_ids, scenario};

const SPRING: &str = include_str!("samples/quota-spring.xml");
const JAVA: &str = include_str!("samples/quota-java.txt");
const TABLES: &str = include_str!("samples/tables.sql");
const PLANS: &str = include_str!("samples/plans.txt");
const OLD_PLANS: &str = include_str!("samples/plans-2.15.txt");
const EXCEPTIONS: &str = include_str!("samples/exceptions.txt");

fn read_answering(texts: &[&str], answers: &[(&str, &[&str])]) -> Import {
    let files: Vec<File> = texts.iter().map(|&text| File::new("pasted", text)).collect();
    let answer = |&(id, options): &(&str, &[&str])| Answer {
        id: id.into(),
        options: options.iter().map(|&it| it.into()).collect(),
    };
    let answers: Vec<Answer> = answers.iter().map(answer).collect();
    import::read(IMPORTERS, &files, Some(&Scenario::new(&SHEET)), &answers).unwrap()
}

fn read(texts: &[&str]) -> Import {
    read_answering(texts, &[])
}

fn inputs(import: &Import) -> String {
    inputs_of(import.scenario.as_ref().unwrap())
}

/// Without the tables, and where a plan's columns come from.
fn query_inputs(import: &Import) -> String {
    let mut scenario = import.scenario.clone().unwrap();
    let is_other = |cell: &Cell| cell.key().starts_with("table.") || cell.input.key == "origins";
    scenario.cells().into_iter().filter(is_other).for_each(|cell| scenario.reset(cell));
    inputs_of(&scenario)
}

fn in_turn(texts: &[&str]) -> Scenario {
    let pasted = |scenario, text: &&str| paste(&[text], Some(&scenario)).scenario.unwrap();
    texts.iter().fold(Scenario::new(&SHEET), pasted)
}

/// Every input that is not at its default, a `?` marking those that are only assumed.
pub fn inputs_of(scenario: &Scenario) -> String {
    let pair = |cell: Cell| {
        let value =
            scenario.value(cell).filter(|value| Some(value) != cell.input.default().as_ref())?;
        let mark = if scenario.has_mark(cell, Mark::Assumed) { "?" } else { "" };
        Some(format!(
            "{}={}{mark}",
            cell.key(),
            cell.input.spell(&value, headroom::sheet::Place::Link)
        ))
    };
    scenario.cells().into_iter().filter_map(pair).collect::<Vec<_>>().join(" ")
}

fn findings(import: &Import) -> Vec<&str> {
    import.findings.iter().map(|(_, finding)| finding.name).collect()
}

fn plan(start_of_query: &str) -> &'static str {
    PLANS
        .split("-- ")
        .find(|entry| entry.starts_with(start_of_query))
        .unwrap()
        .split_once('\n')
        .unwrap()
        .1
}

#[test]
fn spring_and_java_give_the_quotas() {
    for text in [SPRING, JAVA, &SPRING.replace('\n', "\r\n")] {
        assert_eq!(
            inputs(&read(&[text])),
            "queryMemoryQuota=1M globalMemoryQuota=8M calcite_default=true"
        );
    }
}

#[test]
fn values_are_worked_out_as_spring_and_java_do() {
    let spring =
        |value: &str| read(&[&format!(r#"<property name="queryMemoryQuota" value="{value}"/>"#)]);
    assert_eq!(inputs(&spring("#{4L * 1024 * 1024 * (512 + 512)}")), "queryMemoryQuota=4G");
    assert_eq!(
        inputs(&read(&["cfg.setQueryMemoryQuota(1L << 30); // .setQueryMemoryQuota(5)"])),
        "queryMemoryQuota=1G"
    );

    let overflowing = spring("#{4 * 1024 * 1024 * 1024}");
    assert_eq!((inputs(&overflowing).as_str(), findings(&overflowing)), ("", vec!["int_overflow"]));
    let with_unit = spring("512m");
    assert_eq!((inputs(&with_unit).as_str(), findings(&with_unit)), ("", vec!["value_refused"]));
    assert_eq!(spring("${quota}").unusable.len(), 1);
}

#[test]
fn the_default_engine_is_the_marked_one_or_the_first() {
    let engines = |first: &str, second: &str| {
        inputs(&read(&[&format!(
            r#"<property name="queryEnginesConfiguration"><list>{first}{second}</list></property>"#
        )]))
    };
    let h2 = r#"<bean class="org.apache.ignite.indexing.IndexingQueryEngineConfiguration"/>"#;
    let calcite = r#"<bean class="org.apache.ignite.calcite.CalciteQueryEngineConfiguration"/>"#;
    assert_eq!(engines(h2, calcite), "sql_engine=h2?");
    assert_eq!(engines(calcite, h2), "");
    assert_eq!(
        engines(h2, &calcite.replace("/>", r#" p:default="true"/>"#)),
        "calcite_default=true"
    );
}

fn storage_xml(default: &str, further: &[&str]) -> String {
    let bean = |it: &str| {
        format!(r#"<bean class="org.apache.ignite.configuration.DataRegionConfiguration" {it}/>"#)
    };
    format!(
        r#"<bean class="org.apache.ignite.configuration.DataStorageConfiguration">
        <property name="defaultDataRegionConfiguration">{}</property>
        <property name="dataRegionConfigurations"><list>{}</list></property></bean>"#,
        bean(default),
        further.iter().map(|it| bean(it)).collect::<String>()
    )
}

#[test]
fn data_regions_are_a_list() {
    let xml = storage_xml(
        r##"p:name="disk" p:maxSize="#{2L * 1024 * 1024 * 1024}" p:persistenceEnabled="true""##,
        &[
            r#"p:name="ram" p:maxSize="104857600" p:pageEvictionMode="RANDOM_LRU""#,
            r#"p:name="unsized""#,
        ],
    );
    let java = r#"
        DataRegionConfiguration disk = new DataRegionConfiguration();
        DataRegionConfiguration ram = new DataRegionConfiguration().setName("ram").setMaxSize(100L << 20);
        cfg.setCacheConfiguration(new CacheConfiguration<>().setName("orders"));
        disk.setName("disk").setPersistenceEnabled(true);
        disk.setMaxSize(2L << 30);
        ram.setPageEvictionMode(DataPageEvictionMode.RANDOM_LRU);
        query.setPageSize(2048);
        new DataStorageConfiguration().setDefaultDataRegionConfiguration(disk)
            .setDataRegionConfigurations(ram, new DataRegionConfiguration().setName("unsized"));"#;
    for text in [&xml, java] {
        assert_eq!(
            inputs(&read(&[text])),
            "data_regions=2G persistenceEnabled=true region_name=disk region.1.name=ram region.1.maxSize=100M \
             region.1.pageEvictionMode=random_lru region.2.name=unsized"
        );
    }
}

#[test]
fn each_region_without_a_size_takes_a_fifth_of_the_host() {
    let mut scenario = in_turn(&[&storage_xml("", &[r#"p:name="a""#, r#"p:name="b""#]), "-Xmx10g"]);
    scenario.assign("host_memory", "20G").unwrap();
    assert_eq!(finding_ids(&scenario), ["host_exceeded"]);
}

#[test]
fn a_newer_file_replaces_all_that_an_older_one_set() {
    let older = storage_xml(
        r#"p:persistenceEnabled="true""#,
        &[r#"p:name="a""#, r#"p:name="b" p:maxSize="104857600""#],
    );
    let newer = storage_xml(r#"p:maxSize="104857600""#, &[r#"p:name="b""#]);
    assert_eq!(inputs_of(&in_turn(&[&older, &newer])), inputs(&read(&[&newer])));
    assert_eq!(
        inputs_of(&in_turn(&["-Xmx8g -XX:+UseZGC", "-XX:MaxRAMPercentage=50.0"])),
        "heap_share=0.5"
    );

    let table = "CREATE TABLE t (a INT PRIMARY KEY, b INT)";
    let older = format!("{table} WITH \"backups=2\"; CREATE INDEX i ON t (b);");
    assert_eq!(inputs_of(&in_turn(&[&older, table])), inputs(&read(&[table])));
}

#[test]
fn the_order_of_arrival_does_not_matter() {
    let index = "CREATE INDEX by_status ON orders (status DESC) INLINE_SIZE 20;";
    let orders = &TABLES[TABLES.find("CREATE TABLE IF").unwrap()..];
    for query in ["SELECT order_id,status", "SELECT /*+ HASH_JOIN", "SELECT UPPER"] {
        let texts = [orders, index, plan(query), SPRING];
        let at_once = inputs(&read(&texts));
        for order in [[0, 1, 2, 3], [3, 2, 1, 0], [1, 2, 0, 3]] {
            assert_eq!(
                inputs_of(&in_turn(&order.map(|it| texts[it]))),
                at_once,
                "{query} {order:?}"
            );
        }
    }
}

#[test]
fn every_plan_is_the_same_before_its_ddl_as_after_it() {
    assert_eq!(inputs_of(&in_turn(&[PLANS, TABLES])), inputs_of(&in_turn(&[TABLES, PLANS])));
}

#[test]
fn ddl_gives_the_stored_tables() {
    let ddl = "CREATE TABLE orders (id BIGINT, ชื่อ VARCHAR(2000), \"the note\" VARCHAR, PRIMARY KEY (id, ชื่อ))
               WITH \"backups=1, affinity_key=id, DATA_REGION=Hot, cache_group=g, pk_inline_size=20\";
               CREATE INDEX IF NOT EXISTS i ON PUBLIC.orders (\"the note\" DESC, id) INLINE_SIZE 30;";
    let all = inputs(&read(&[ddl]));
    assert_eq!(
        &all[all.find("table.").unwrap()..].replace("table.1.", ""),
        "name=orders columns=id BIGINT, ชื่อ VARCHAR(2000), \"the note\" VARCHAR \
         indexes=i (\"the note\" DESC, id) INLINE_SIZE 30 backups=1 region=Hot cache_group=g key=id, ชื่อ \
         pk_inline_size=20 affinity_key=id"
    );
}

#[test]
fn flags_and_plain_ddl_name_no_engine() {
    for text in ["JAVA_OPTS=-Xmx5120m", "CREATE TABLE t (a INT)"] {
        assert_eq!(paste(&[text], None).scenario, None, "{text}");
    }
    assert_eq!(inputs(&read(&["CREATE TABLE clicks (id BIGINT, SHARD KEY (id))"])), "");
}

#[test]
fn one_warning_of_h2s_does_not_switch_the_engine() {
    let query = "SELECT __Z0.ID FROM PUBLIC.T __Z0 /* PUBLIC.T.__SCAN_ */";
    assert_eq!(inputs(&read(&[query])), "sql_engine=h2");
    assert_eq!(
        inputs(&read(&[&format!("Query execution is too long [duration=4s, plan={query}]")])),
        ""
    );
}

#[test]
fn jvm_flags_are_read_wherever_they_stand() {
    for (text, expected) in [
        ("java -Xmx4g -Xmx8G -XX:+UseZGC -cp libs Main", "heap=8G zgc=true"),
        ("# -Xmx1g\n-Xmx2048m\n-XX:-UseCompressedOops", "heap=2G compressed_oops=false"),
        ("ignite.sh -J-Xmx6g config.xml", "heap=6G"),
        ("-XX:MaxHeapSize=4294967296 -XX:+UseCompactObjectHeaders", "heap=4G compact_headers=true"),
        ("H=12g\nJVM_OPTS=-XX:+UseZGC\nJVM_OPTS=\"-Xmx$H\"", "heap=12G"),
        ("JVM_OPTS=\"$OTHER -Xmx12g\"", "heap=12G"),
        ("ENTRYPOINT [\"java\", \"-Xmx3g\", \"Main\"]", "heap=3G"),
        ("-Xmx40g -XX:+UseCompressedOops", "heap=40G compressed_oops=true object_alignment=8"),
    ] {
        assert_eq!(inputs(&read(&[text])), expected, "{text}");
    }
    assert_eq!(findings(&read(&["-Xmx1.5g"])), ["heap_refused"]);
    assert_eq!(read(&["JVM_OPTS=\"-Xmx${HEAP}\""]).unusable.len(), 1);
}

#[test]
fn a_table_and_its_columns_can_be_chosen() {
    let all_types = read(&[TABLES]);
    assert_eq!(
        all_types.choices[0].options,
        ["all_types", "orders", "country", "PUBLIC.Event Log"]
    );
    // The array, 9 small and 3 wide values, a UUID, a decimal, three strings and two binaries.
    let size = 96 + 9 * 16 + 3 * 24 + 32 + 152 + (48 + 240 + 240) + (48 + 288);
    assert_eq!(figure(&all_types.scenario.unwrap().evaluate(), "operator.1.row_size"), Some(size));

    let chosen = |answers| query_inputs(&read_answering(&[TABLES], answers));
    assert_eq!(
        chosen(&[("table", &["PUBLIC.Event Log"])]),
        "operator.1.columns=\"Event Id\" UUID, Body VARCHAR(2000)?"
    );
    assert_eq!(
        chosen(&[("table", &["orders"]), ("columns", &["order_id", "placed_at"])]),
        "operator.1.columns=order_id BIGINT, placed_at TIMESTAMP"
    );
}

#[test]
fn later_statements_alter_a_table_and_a_nullable_column_still_costs() {
    let import = read(&[
        "CREATE TABLE t (a INT NULL, b INT); ALTER TABLE t ADD COLUMN date DATE; ALTER TABLE T DROP COLUMN B;",
    ]);
    assert_eq!(query_inputs(&import), "operator.1.columns=a INT, \"date\" DATE");
    assert_eq!(read(&["CREATE TABLE t (a INT, b VARCH"]).unusable.len(), 1);
}

#[test]
fn every_recorded_plan_gives_its_operators() {
    let mut described = String::new();
    for entry in PLANS.split("-- ").chain(OLD_PLANS.split("-- ")).filter(|entry| !entry.is_empty())
    {
        let (query, plan) = entry.split_once('\n').unwrap();
        let import = read(&[TABLES, plan]);
        assert!(import.unusable.is_empty() && import.files[1].problem.is_none(), "{query}");
        described += &format!(
            "{query}\n{}\n\n",
            query_inputs(&import)
                .replace("operator.", "\n  ")
                .replace(" \n", "\n")
                .trim_start_matches('\n')
        );
    }
    insta::assert_snapshot!(described);
}

#[test]
fn a_plan_is_read_inside_sqllines_frame_and_with_get_all() {
    let bare = plan("SELECT order_id,status");
    let framed =
        format!("+------+\n| PLAN |\n+------+\n| {} |\n+------+\n1 row selected", bare.trim_end());
    for text in [framed, format!("Long query, plan={bare}")] {
        assert_eq!(inputs(&read(&[&text])), inputs(&read(&[bare])), "{text}");
    }
    assert!(
        inputs(&read_answering(&[bare], &[("fetch", &["getAll()"])]))
            .contains("operator.2.kind=result_set")
    );
}

#[test]
fn each_plan_becomes_a_class() {
    let scenario = read(&[PLANS]).scenario.unwrap();
    let report = scenario.evaluate();
    let classes = report.figures.iter().filter(|figure| figure.spec.id == "query_memory");
    assert_eq!(classes.count(), PLANS.matches("-- ").count());
}

#[test]
fn a_damaged_plan_is_refused_with_its_line() {
    let whole = plan("SELECT order_id,status");
    assert!(
        read(&[&whole.replace("IgniteTableScan", "?IgniteTableScan")]).files[0].problem.is_some()
    );
    let problem = |text: &str| read(&[text]).files[0].problem.clone().unwrap().to_string();
    assert!(
        problem(&whole[..whole.find("requiredColumns").unwrap()])
            .contains("line 3, this line is cut off")
    );
    assert!(problem(&whole.replace("  ", "")).contains("line 2, this operator's input is missing"));
}

#[test]
fn every_recorded_exception_is_explained() {
    let entries = EXCEPTIONS.split("\n\n").skip(1).map(|entry| read(&[entry]));
    let explained: Vec<String> = entries
        .map(|import| {
            format!(
                "{:?} {}",
                import.diagnoses.iter().map(|it| it.id()).collect::<Vec<_>>(),
                inputs(&import)
            )
        })
        .collect();
    let (query, global) = (
        r#"["query_quota_error"] queryMemoryQuota=1M"#,
        r#"["global_quota_error"] globalMemoryQuota=1M"#,
    );
    let unsizable = r#"["accumulator_not_sizable"] "#;
    assert_eq!(explained, [query, query, query, global, global, unsizable, unsizable]);
}

#[test]
fn other_messages_name_their_memory() {
    let region = "Out of memory in data region [name=default, initSize=20.0 MiB, maxSize=40.0 MiB, persistenceEnabled=false]";
    assert_eq!(inputs(&read(&[region])), "data_regions=40M?");
    for (text, id, cause) in [
        (region, "data_region_error", Cause::Limit),
        ("SQL query ran out of memory: Global quota was exceeded", "gridgain_quota", Cause::Limit),
        ("Node quota was exceeded", "gridgain_quota", Cause::Limit),
        (
            "An error occurred while query executing - Remote query execution",
            "remote_query_failed",
            Cause::Limit,
        ),
        ("can't get field offset on a hidden class", "accumulator_not_sizable", Cause::Incurable),
    ] {
        let diagnosis = &read(&[text]).diagnoses[0];
        assert_eq!((diagnosis.id(), diagnosis.incident.kind.cause), (id, cause), "{text}");
    }
}

#[test]
fn exports_read_back_to_the_same_settings() {
    for fragment in [
        "heap=1536M&queryMemoryQuota=1000001&globalMemoryQuota=8G",
        "calcite_default=true&heap=40G&object_alignment=16&compact_headers=true&queryMemoryQuota=1G",
        "sql_engine=h2&zgc=true&heap_share=0.07&globalMemoryQuota=1G&data_regions=9G&persistenceEnabled=true",
        crate::export::RUNNING,
    ] {
        let start = scenario(fragment);
        let expected = inputs_of(&start);
        for format in ["spring", "java"] {
            let import = read(&[&exported(&start, format), &exported(&start, "jvm")]);
            assert_eq!(inputs(&import).replace('?', ""), expected, "{format}");
        }
    }
}

#[test]
fn passwords_and_hosts_are_not_kept() {
    let import = read(&[
        &SPRING.replace("127.0.0.1", "hunter2.example").replace("1048576", "hunter2"),
        "JVM_OPTS=\"-Dpassword=hunter2 -Xmxhunter2 -XX:ObjectAlignmentInBytes=hunter2\"",
        "CREATE TABLE t (a VARCHAR(9) DEFAULT 'hunter2', b hunter2) WITH \"cache_name=hunter2\"; CREATE USER u WITH PASSWORD 'hunter2';",
        &plan("SELECT name FROM country INTERSECT").replace("'A'", "'hunter2, ]'"),
    ]);
    assert!(!format!("{import:?}").contains("hunter2"));
    assert!(link::write(&import.scenario.unwrap(), None).contains("intersect"));
}

#[test]
fn truncated_and_shuffled_samples_leave_a_scenario_that_evaluates() {
    let mut random = fastrand::Rng::with_seed(6);
    for sample in [
        SPRING,
        JAVA,
        TABLES,
        OLD_PLANS,
        plan("SELECT /*+ HASH_JOIN"),
        plan("SELECT UPPER"),
        EXCEPTIONS,
    ] {
        for separator in ["\n", " ", ","].repeat(5) {
            let mut pieces: Vec<&str> = sample.split(separator).collect();
            random.shuffle(&mut pieces);
            for text in [&pieces.join(separator), &sample[..random.usize(..sample.len())]] {
                let report = read(&[text]).scenario.unwrap().evaluate();
                assert!(report.find("total_memory").is_some());
            }
        }
    }
}
