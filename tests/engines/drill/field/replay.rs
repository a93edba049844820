//! The recorded trials, none of which the estimate was fitted to, under today's verdicts and advice.

use headroom::sheet::Outcome;
use serde_json::Value;

use super::draw::{QUERIES, SLICES, WIDTHS};
use super::read;
use super::run::advice;
use super::trial::{Evidence, Tally, Trial, judged, summary};
use crate::support::number;

fn trials() -> Vec<Trial> {
    read("trials.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn profile(name: &str) -> Value {
    serde_json::from_str(&read(&format!("profiles/{name}"))).unwrap()
}

#[test]
fn no_run_failed_under_a_plain_fits_and_few_finished_under_does_not_fit() {
    let trials = trials();
    let verdicts =
        |trial: &Trial| Evidence::BOTH.map(|it| it.verdict(&profile(&trial.profile), &trial.pairs));
    let [by_profile, by_plan] = Tally::by_evidence(&trials, verdicts);
    assert_eq!(by_profile.failed_under(Outcome::Fits) + by_plan.failed_under(Outcome::Fits), 0);
    assert!(by_plan.finished_under(Outcome::DoesNotFit) * 8 <= by_plan.runs());
    insta::assert_snapshot!(summary(&trials, &[by_profile, by_plan]));
}

#[test]
fn todays_advice_leaves_as_much_room_as_the_advice_that_was_run() {
    for trial in trials() {
        let Some((error, retry)) = trial.error.zip(trial.retry) else { continue };
        let evidence = retry.evidence.text(&profile(&trial.profile));
        let (is_advised, changes) = advice(&judged(&[&evidence, &error], &trial.pairs));
        let used_with = |changes: &str| {
            let settings = judged(&[&evidence], &format!("{}&{changes}", trial.pairs));
            number(&settings.evaluate(), "most_memory_use")
        };
        assert!(is_advised || !retry.is_advised, "{}", trial.pairs);
        assert!(
            !retry.is_advised || used_with(&changes) <= used_with(&retry.changes),
            "{}",
            trial.pairs
        );
    }
}

/// Each query's peak at one width, predicted from its profile at another.
#[test]
fn a_peak_scales_to_other_widths() {
    let peak = |query: &str, profiled: u64, width: u64| {
        let file = profile(&format!("{query}-{profiled}.json")).to_string();
        let pairs = format!(
            "cores=8&direct_memory=4G&concurrency=1&{SLICES}&planner.width.max_per_node={width}"
        );
        number(&judged(&[&file], &pairs).evaluate(), "query_memory_use")
    };
    let mut percents = Vec::new();
    for query in QUERIES.iter().map(|query| query.name) {
        for (from, to) in WIDTHS.into_iter().flat_map(|from| WIDTHS.map(|to| (from, to))) {
            percents
                .extend((from != to).then(|| 100 * peak(query, from, to) / peak(query, to, to)));
        }
    }
    percents.sort_unstable();
    let tenths: Vec<_> =
        (0..=10).map(|tenth| percents[tenth * (percents.len() - 1) / 10]).collect();
    insta::assert_snapshot!(format!(
        "Predicted in percent of measured, by tenths of {}: {tenths:?}",
        percents.len()
    ));
}
