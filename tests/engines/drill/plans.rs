//! Pasted plans and profiles.

use headroom::engines::IMPORTERS;
use headroom::import::{self, Answer, File};
use serde_json::json;

use crate::support::{
    MIB, exact, finding, imported_report, inputs, number, paste, paste_on, sample, scenario,
};

const COUNTS: [&str; 5] =
    ["sorts", "hash_aggregates", "hash_joins", "set_operations", "one_phase_aggregates"];

fn values<const N: usize>(text: &str, keys: [&str; N]) -> [u64; N] {
    let import = paste(text);
    assert_eq!(import.unusable, []);
    let scenario = import.scenario.unwrap();
    keys.map(|key| {
        scenario
            .value(scenario.sheet.cell(key).unwrap())
            .map_or(0, |value| value.number().unwrap() as u64)
    })
}

#[test]
fn every_plan_gives_its_operators() {
    for (name, expected) in [
        ("explain_join_agg_sort.table.txt", [1, 2, 1, 0, 0]),
        ("explain_join_agg_sort.csv", [1, 2, 1, 0, 0]),
        ("explain_join_agg_sort.all_attributes.txt", [1, 2, 1, 0, 0]),
        ("explain_join_agg_sort.physical_plan.json", [1, 2, 1, 0, 0]),
        ("explain_three_tables.txt", [1, 4, 2, 0, 0]),
        ("explain_except.txt", [1, 0, 0, 1, 0]),
        ("explain_window.txt", [1, 0, 0, 0, 0]),
        ("explain_top_n.txt", [0; 5]),
        ("profile_default.sys.drill", [1, 2, 1, 0, 0]),
        ("profile_small_queue.sys.drill", [1, 2, 1, 0, 0]),
        ("profile_sort_spilled.sys.drill", [1, 0, 0, 0, 0]),
        ("profile_hash_agg_spilled.sys.drill", [0, 2, 0, 0, 0]),
        ("profile_hash_join_spilled.sys.drill", [0, 0, 1, 0, 0]),
        ("profile_out_of_memory.sys.drill", [0, 0, 1, 0, 0]),
    ] {
        assert_eq!(values(&sample(name), COUNTS), expected, "{name}");
    }
}

#[test]
fn plans_with_estimates_give_the_engines_cost_and_widths() {
    for name in [
        "explain_join_agg_sort.csv",
        "explain_join_agg_sort.all_attributes.txt",
        "explain_join_agg_sort.physical_plan.json",
        "profile_default.sys.drill",
    ] {
        assert_eq!(
            values(&sample(name), ["total_cost", "join_right_rows"]),
            [5_916_000, 250_000],
            "{name}"
        );
        let report = imported_report(&paste(&sample(name)));
        assert_eq!(
            [1, 2, 3].map(|stage| number(&report, &format!("stage.{stage}.width"))),
            [1, 2, 3],
            "{name}"
        );
    }
    assert_eq!(values(&sample("explain_join_agg_sort.csv"), ["stage.3.splits"]), [60]);
}

#[test]
fn aggregates_pair_only_across_an_exchange_and_with_as_many_keys() {
    let plan = |outer: &str| {
        format!(
            "00-00 Screen\n00-01 HashAgg(group=[{{{outer}}}])\n00-02 HashToRandomExchange(x)\n01-01 HashAgg(group=[{{0, 1}}])\n01-02 Scan(t)\n"
        )
    };
    assert_eq!(values(&plan("0, 1"), ["one_phase_aggregates"]), [0]);
    assert_eq!(values(&plan("0"), ["one_phase_aggregates"]), [2]);
}

#[test]
fn a_plan_is_read_from_a_rest_result() {
    let result = serde_json::json!({"rows": [{"text": sample("explain_three_tables.txt")}]});
    assert_eq!(values(&result.to_string(), COUNTS), [1, 4, 2, 0, 0]);
}

#[test]
fn a_json_plan_is_read_with_its_keys_sorted() {
    let plan: serde_json::Value =
        serde_json::from_str(&sample("explain_join_agg_sort.physical_plan.json")).unwrap();
    assert_eq!(values(&plan.to_string(), COUNTS), [1, 2, 1, 0, 0]);
}

#[test]
fn a_profile_says_when_the_inputs_give_other_widths() {
    let remarks = |base| paste_on(base, &[&sample("profile_default.sys.drill")]).observations;
    assert_eq!(remarks("cores=4"), []);
    assert!(
        remarks("cores=16")[0].text.to_string().contains("ran 3 wide, and these inputs give 11")
    );
}

#[test]
fn a_plan_that_is_cut_off_sets_nothing() {
    let (text, json) =
        (sample("explain_three_tables.txt"), sample("explain_join_agg_sort.physical_plan.json"));
    for cut in [&text[..text.len() / 2], &text[text.len() / 4..], &json[..json.len() / 2]] {
        let import = paste(cut);
        assert_eq!(inputs(&import), "");
        assert!(import.files[0].problem.as_ref().unwrap().to_string().contains("cut off"));
    }
}

#[test]
fn a_plan_replaces_the_old_one_and_keeps_the_concurrency() {
    let import = paste_on(
        "concurrency=7&hash_joins=3&stage.1.sorts=9&total_cost=5&observed_spill=1G",
        &[&sample("explain_window.txt")],
    );
    let expected = "concurrency=7&sorts=1&hash_aggregates=0&hash_joins=0&set_operations=0&one_phase_aggregates=0";
    assert_eq!(import.scenario.unwrap(), scenario(expected));
}

#[test]
fn a_plan_can_become_a_new_class() {
    let answer = Answer { id: "class.1".into(), options: vec!["A new class".into()] };
    let file = File::new("plan", sample("explain_three_tables.txt"));
    let import = import::read(IMPORTERS, &[file], Some(&scenario("sorts=1")), &[answer]).unwrap();
    let report = imported_report(&import);
    assert_eq!(
        (number(&report, "buffered_operators"), number(&report, "class.2.buffered_operators")),
        (1, 7)
    );
}

#[test]
fn a_profile_shows_peaks_and_spills_beside_the_limits() {
    for (name, key, least_peak, least_spill) in [
        ("profile_sort_spilled.sys.drill", "observed_sort_peak", 16_960_512, 14),
        ("profile_hash_agg_spilled.sys.drill", "observed_hash_aggregate_peak", 14_024_704, 66),
        ("profile_hash_join_spilled.sys.drill", "observed_hash_join_peak", 33_089_536, 27),
    ] {
        let [peak, spill] = values(&sample(name), [key, "observed_spill"]);
        assert!(peak >= least_peak && spill >= least_spill * MIB, "{name}: {peak} {spill}");
    }
    let report = imported_report(&paste(&sample("profile_sort_spilled.sys.drill")));
    assert!(
        report
            .find("sort_memory")
            .unwrap()
            .note
            .as_ref()
            .unwrap()
            .to_string()
            .starts_with("Observed peak: 16.")
    );
    assert!(finding(&report, "spilled").is_some());
    assert_eq!(values(&sample("profile_default.sys.drill"), ["observed_spill"]), [0]);
}

#[test]
fn a_queued_profile_gives_the_limit_that_it_ran_under() {
    let report = imported_report(&paste(&sample("profile_small_queue.sys.drill")));
    assert_eq!(
        (exact(&report, "queue").as_str(), number(&report, "buffered_instances")),
        ("small", 9)
    );
}

#[test]
fn a_profile_gives_its_sessions_options() {
    let mut profile: serde_json::Value =
        serde_json::from_str(&sample("profile_default.sys.drill")).unwrap();
    profile["optionsJson"] = r#"[{"name": "planner.width.max_per_node", "num_val": 2}, {"name": "planner.memory.percent_per_query", "float_val": 0.5}]"#.into();
    let report = imported_report(&paste(&profile.to_string()));
    assert_eq!(
        (number(&report, "width_per_node"), number(&report, "query_memory")),
        (2, 4096 * MIB)
    );
}

#[test]
fn a_newer_profile_leaves_nothing_of_an_older_one_and_keeps_the_entered_nodes() {
    let profile = sample("profile_default.sys.drill");
    let older = "session.planner.width.max_per_node=2&observed_spill=1G&observed_query_memory=9G";
    let read = |base: &str| inputs(&paste_on(&format!("nodes=12&{base}"), &[&profile]));
    assert_eq!(read(older), read(""));
    assert!(read("").starts_with("nodes=12&"));
}

#[test]
fn a_profile_is_read_from_a_row_of_a_table() {
    let profile: serde_json::Value =
        serde_json::from_str(&sample("profile_default.sys.drill")).unwrap();
    let rule = "+---------+------+";
    let table = format!("{rule}\n| queryId | json |\n{rule}\n| q-1     | {profile} |\n{rule}\n");
    assert_eq!(inputs(&paste(&table)), inputs(&paste(&profile.to_string())));
}

#[test]
fn a_querys_peak_is_that_of_its_fragments_on_the_busiest_node() {
    let minor = |address: &str, mib: u64| json!({"endpoint": {"address": address}, "maxMemoryUsed": mib * MIB});
    let profile = json!({
        "plan": "00-00 Screen\n00-01 UnionExchange\n01-01 Writer\n01-02 Scan(t)\n",
        "state": 2,
        "fragmentProfile": [
            {"minorFragmentProfile": [minor("a", 10)]},
            {"minorFragmentProfile": [minor("a", 70), minor("b", 50), minor("b", 60)]},
        ],
    });
    assert_eq!(values(&profile.to_string(), ["observed_query_memory", "nodes"]), [110 * MIB, 2]);
    assert!(inputs(&paste(&profile.to_string())).contains("writes=true"));
}
