//! A working set over the nodes.

use headroom::sheet::{Outcome, Report};

use crate::support::{GIB, errors, exact, finding, number, paste_on, report, sample};

/// Each node gives a query 8 GiB.
fn sort_on(nodes: u64, more: &str) -> Report {
    report(&format!(
        "nodes={nodes}&cores=8&direct_memory=64G&concurrency=2&sorts=1&working_set=96G&\
         planner.width.max_per_node=4&planner.memory.max_query_memory_per_node=8G&{more}"
    ))
}

#[test]
fn more_nodes_spill_less_until_nothing_does() {
    let figures = ["node_working_set", "spill", "spill_disk_needed"];
    assert_eq!(figures.map(|id| number(&sort_on(4, ""), id)), [24 * GIB, 16 * GIB, 48 * GIB]);
    assert_eq!(number(&sort_on(4, ""), "nodes_without_spill"), 12);
    assert!(finding(&sort_on(11, ""), "spills").is_some());
    assert!(sort_on(12, "").verdict().to_string().ends_with("more memory would change nothing."));
}

#[test]
fn a_stage_that_cannot_widen_spills_on_any_number_of_nodes() {
    let report = sort_on(100, "stage.1.sorts=1&stage.1.splits=6");
    assert_eq!(exact(&report, "nodes_without_spill"), "none");
    assert_eq!(number(&report, "spill"), 14 * GIB);
}

#[test]
fn lost_nodes_and_growth_add_to_each_nodes_share() {
    assert_eq!(number(&sort_on(4, "nodes_down=1"), "node_working_set"), 32 * GIB);
    assert_eq!(number(&sort_on(4, "growth=100%&months=12"), "node_working_set"), 48 * GIB);
}

#[test]
fn spill_must_fit_the_disk() {
    assert_eq!(sort_on(4, "spill_disk=48G").outcome(), Outcome::Fits);
    assert_eq!(errors(&sort_on(4, "spill_disk=47G")), ["spill_disk_full"]);
}

#[test]
fn full_speed_means_the_allowed_spill_and_the_wanted_threads() {
    assert_eq!(errors(&sort_on(6, "full_speed=true&allowed_spill=0.4")), ["spills"]);
    assert!(sort_on(6, "full_speed=true&allowed_spill=0.5").fits());
    assert_eq!(errors(&sort_on(12, "full_speed=true&threads=49")), ["too_few_threads"]);
}

#[test]
fn a_profile_that_spilled_gives_what_it_would_have_held() {
    let read = |budget: &str| {
        let pairs = format!("cores=4&direct_memory=8G&concurrency=1&{budget}");
        let import = paste_on("", &[&sample("profile_sort_spilled.sys.drill")]);
        let mut scenario = import.scenario.unwrap();
        for (key, value) in pairs.split('&').filter_map(|pair| pair.split_once('=')) {
            scenario.assign(key, value).unwrap();
        }
        scenario.evaluate()
    };
    let options = "session.planner.memory.percent_per_query=0&session.planner.memory.min_memory_per_buffered_op=1M&session.planner.memory.max_query_memory_per_node";
    assert!(number(&read(&format!("{options}=60M")), "spill") > 0);
    assert_eq!(number(&read(&format!("{options}=2G")), "spill"), 0);
}
