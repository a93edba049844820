//! What each command prints.

use insta::assert_snapshot;

use crate::headroom;

/// A sort that is cancelled at its 3,693rd row.
const SORT: &str = "ignite heap=2G queryMemoryQuota=1m operator.1.rows=5000";

fn printed(command: &str, options: &str) -> String {
    headroom(&format!("{command} {SORT} {options}")).stdout
}

#[test]
fn calc() {
    assert_snapshot!(printed("calc", ""));
}

#[test]
fn recommend() {
    assert_snapshot!(printed("recommend", "locked=heap"));
}

#[test]
fn solve() {
    assert_snapshot!(printed(
        "solve",
        "--least queryMemoryQuota --at-least operator.1.max_rows=5m heap=8G"
    ));
}

#[test]
fn explore() {
    assert_snapshot!(printed(
        "explore",
        "--vary operator.1.rows --figure query_memory --min 0 --max 8k"
    ));
}

#[test]
fn compare() {
    assert_snapshot!(printed("compare", "--with queryMemoryQuota=2m concurrency=8"));
}

#[test]
fn export() {
    assert_snapshot!(printed("export", "--format markdown"));
}

#[test]
fn a_link_with_a_pinned_scenario_is_compared_as_it_is() {
    let first = printed("compare", "--with heap=4G");
    let link = first.lines().last().unwrap().strip_prefix("Link: ").unwrap();

    assert_eq!(headroom(&format!("compare '{link}'")).stdout, first);
}

#[test]
fn json_carries_links_that_calc_accepts() {
    let fits = |link: &serde_json::Value| headroom(&format!("calc ignite {link}")).status == 0;
    let recommendation = headroom(&format!("recommend {SORT} --json")).json();
    let solution = headroom(&format!("solve {SORT} --most operator.1.rows --json")).json();

    assert!(fits(&recommendation["link"]));
    assert_eq!(solution["answer"]["value"], 3692.0);
    assert!(fits(&solution["answer"]["link"]) && !fits(&solution["neighbour"]["link"]));
}

#[test]
fn export_warns_of_settings_that_do_not_fit_and_can_recommend_first() {
    let as_given = headroom(&format!("export {SORT} --format json"));
    let recommended = headroom(&format!("export {SORT} --format json --recommended"));

    assert!(as_given.stderr.starts_with("warning: Does not fit"));
    assert_eq!((recommended.stderr.as_str(), &recommended.json()["fits"]), ("", &true.into()));
}

#[test]
fn solve_without_a_query_answers_every_ready_made_question() {
    for adviser in headroom::engines::ADVISERS {
        let answers = headroom(&format!("solve {}/ --json", adviser.sheet.id)).json();
        let asked =
            answers.as_array().unwrap().iter().map(|answer| answer["question"].as_str().unwrap());

        assert!(asked.eq(adviser.questions.iter().map(|question| question.title)));
    }
}

#[test]
fn every_listed_default_is_accepted_under_its_key() {
    for sheet in headroom::engines::SHEETS {
        let inputs = headroom(&format!("inputs {} --json", sheet.id)).json();
        let pairs = inputs.as_array().unwrap().iter().filter_map(|input| {
            Some(format!("'{}={}'", input["key"].as_str()?, input["default"].as_str()?))
        });
        let run = headroom(&format!("calc {} {}", sheet.id, pairs.collect::<Vec<_>>().join(" ")));

        assert_eq!(run.stderr, "");
    }
}

#[test]
fn inputs_gives_each_key_with_its_default() {
    assert!(
        headroom("inputs drill").stdout.contains("\n  planner.memory.percent_per_query = 5%\n")
    );
}

#[test]
fn completions_know_the_commands_and_sheets() {
    let script = headroom("completions bash").stdout;

    assert!(script.contains("recommend") && script.contains("singlestore"));
}

#[test]
fn plan_ranks_a_price_list_and_exits_with_1_when_no_machine_will_do() {
    let list = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("machines.csv");
    std::fs::write(
        &list,
        "name;cores;memory;price\nbig;32;256;9,50\nmid;16;128;2,50\ntiny;2;1;0,10\n",
    )
    .unwrap();
    let plan = |rows: &str| {
        headroom(&format!("plan ignite {rows} --machines '{}' --json", list.display()))
    };

    let table = "table.1.rows=900m 'table.1.columns=id BIGINT, total DOUBLE'";
    let planned = plan(&format!("{table} table.1.backups=1"));
    let json = planned.json();
    let best = &json["options"][0];
    assert_eq!((planned.status, best["machine"].as_str()), (0, Some("mid")));
    assert_eq!(best["cost"].as_f64(), Some(best["nodes"].as_f64().unwrap() * 2.5));
    assert_eq!((best["cores"].as_u64(), best["memory"].as_u64()), (Some(16), Some(128 << 30)));
    assert_eq!(json["ruled_out"][0]["machine"], "tiny");
    let opened = headroom(&format!("calc ignite '{}' --json", best["link"].as_str().unwrap()));
    assert_eq!(opened.json()["outcome"], "fits");

    assert_eq!(plan(&format!("{table} table.1.backups=0")).status, 1);
    let asked = plan("");
    assert_eq!((asked.status, asked.json()["outcome"].as_str()), (0, Some("unknown")));
}
