//! New scenarios, put to the real engine. They need Maven and Java 17; compact headers also need
//! a Java 25 in `JAVA25_HOME`.

mod draw;
pub mod probe;
mod tables;

use std::collections::BTreeMap;

use headroom::engines::ignite::ADVISER;
use serde_json::{Value, json};

use crate::advice::{exported, recommended};
use crate::storage::{self, Told};
use crate::vector::{Question, compare_all};
use crate::{export, figure, heap, recorded, scenario};
use draw::Draw;
use probe::Probe;

const LAYOUTS: [(u64, &str); 8] = [
    (17, ""),
    (17, "-Xmx32g"),
    (17, "-Xmx40g -XX:ObjectAlignmentInBytes=16"),
    (17, "-XX:ObjectAlignmentInBytes=32"),
    (25, ""),
    (25, "-XX:+UseCompactObjectHeaders"),
    (25, "-XX:+UseCompactObjectHeaders -XX:-UseCompressedOops"),
    (25, "-XX:+UseCompactObjectHeaders -Xmx70g -XX:ObjectAlignmentInBytes=32"),
];

#[test]
#[ignore = "needs Java and Maven"]
fn new_scenarios_get_the_engines_answers() {
    let (probe, mut draw) = (Probe::build("2.18"), Draw::from_seed());
    let mut vectors = Vec::new();
    for (java, flags) in LAYOUTS {
        if probe::launcher(java).is_none() {
            println!("ignite: left out `{flags}` on Java {java}: JAVA{java}_HOME is not set");
            continue;
        }
        let is_usual = (java, flags) == LAYOUTS[0];
        let mut questions = vec![json!({"kind": "layout"})];
        questions.extend((0..100).map(|_| draw.row_size()));
        questions.extend((0..if is_usual { 100 } else { 12 }).map(|_| draw.cancel_point()));
        questions.extend((0..if is_usual { 8 } else { 0 }).map(|_| draw.concurrency()));
        vectors.extend(probe.ask(java, flags, questions));
    }
    println!("ignite 2.18: {} new scenarios: {:#?}", vectors.len(), compare_all(&vectors));
}

#[test]
#[ignore = "needs Java and Maven"]
fn older_releases_give_the_same_answers() {
    let mut draw = Draw::from_seed();
    for version in ["2.15", "2.16", "2.17"] {
        let questions = (0..20).map(|_| draw.cancel_point_of_any_release()).collect();
        let vectors = Probe::build(version).ask(17, "", questions);
        println!("ignite {version}: {} new scenarios: {:#?}", vectors.len(), compare_all(&vectors));
    }
}

#[test]
#[ignore = "needs Java and Maven"]
fn recommended_settings_are_accepted_and_finish_the_queries() {
    let (probe, mut draw) = (Probe::build("2.18"), Draw::from_seed());
    let mut by_flags = BTreeMap::<String, Vec<Value>>::new();
    for _ in 0..100 {
        let (mut question, hardware) = draw.configuration();
        let workload = Question(&question).workload(question["rows"].as_u64().unwrap());
        let settled = recommended(&scenario(&format!(
            "{hardware}&concurrency={}&{workload}",
            question["concurrency"]
        )))
        .unwrap();
        if question["operator"] == "two_phase_hash_aggregate"
            && question["sql"].to_string().contains("COUNT")
        {
            let hint = exported(&settled, "hint");
            question["sql"] = json!(format!("SELECT {hint} c0, COUNT(c1) FROM t GROUP BY c0"));
        }
        let report = settled.evaluate();
        question["quotas"] =
            json!(["usable_global_quota", "usable_query_quota"].map(|id| figure(&report, id)));
        question["spring_xml"] = exported(&settled, "spring").into();
        question["java_source"] = exported(&settled, "java").into();
        by_flags.entry(exported(&settled, "jvm").replace('\n', " ")).or_default().push(question);
    }
    let mut finished = 0;
    for (flags, questions) in by_flags {
        for vector in probe.ask(17, &flags, questions) {
            let (asked, answer) = (&vector["in"], &vector["out"]);
            assert_eq!(
                [&answer["spring_quotas"], &answer["java_quotas"]],
                [&asked["quotas"]; 2],
                "{vector}"
            );
            assert!(answer["error"].is_null() && answer["error_alone"].is_null(), "{vector}");
            assert_eq!(answer["max_open_queries"], asked["concurrency"], "{vector}");
            finished += 1;
        }
    }
    println!(
        "ignite 2.18: {finished} recommended configurations were accepted and finished their queries"
    );
}

#[test]
#[ignore = "needs Java and Maven"]
fn new_tables_take_the_predicted_pages() {
    let mut random = crate::support::seeded();
    let questions = (1..=100).map(|number| tables::table(&mut random, number % 33 == 0)).collect();
    let answers =
        Probe::build("2.18").ask(17, "-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=4", questions);
    probe::record("random-tables.jsonl", &answers);
    println!("ignite 2.18: {}", storage::compare(&answers, Told::Everything));
}

#[test]
#[ignore = "needs Java and Maven"]
fn spread_operators_need_the_predicted_quota_on_three_nodes() {
    let mut draw = Draw::from_seed();
    let answers = Probe::build("2.18").ask(17, "", (0..16).map(|_| draw.spread()).collect());
    probe::record("spread.jsonl", &answers);
    println!("ignite 2.18 on three nodes: {:#?}", compare_all(&answers));
}

#[test]
#[ignore = "needs Java and Maven"]
fn operators_occupy_what_is_predicted() {
    let questions = recorded(heap::OCCUPANCY).iter().map(|vector| vector["in"].clone()).collect();
    let answers = Probe::build("2.18").ask(17, "-Xmx512m -XX:+UseG1GC", questions);
    probe::record("occupancy.jsonl", &answers);
    answers.iter().for_each(heap::assert_occupies_as_predicted);
}

#[test]
#[ignore = "needs Java and Maven"]
fn exports_change_a_running_configuration_and_change_it_back() {
    let snippets = ADVISER.settings(&export::revised());
    let steps = |format: &str| {
        let revision = snippets.iter().find(|snippet| snippet.format == format).unwrap();
        json!([exported(&scenario(export::RUNNING), format), revision.body, revision.way_back])
    };
    let question =
        json!({"kind": "exports", "java_sources": steps("java"), "spring_xmls": steps("spring")});
    let answer = &Probe::build("2.18").ask(17, "", vec![question])[0]["out"];

    let sessions = "sessions 104857600 false 0 RANDOM_2_LRU";
    let running = format!(
        "quotas 7340032 9437184, page 8192; default 314572800 true 52428800 DISABLED; \
         reports 209715200 false 0 DISABLED; {sessions}"
    );
    let revised = format!(
        "quotas 0 500000000, page 4096; default 4000000000 true 0 DISABLED; \
         reports default false 0 DISABLED; {sessions}"
    );
    assert_eq!([&answer["java"], &answer["spring"]], [&json!([running, revised, running]); 2]);
}
