//! Verdicts against outcomes: real queries on real nodes, near their limits. A trial takes the
//! verdict first, runs the queries, and runs each failure again with the recommended settings.

mod draw;

use headroom::engines::ignite::inputs::{GLOBAL_QUOTA, HEAP, QUERY_QUOTA};
use headroom::engines::ignite::{ADVISER, SHEET};
use headroom::sheet::{Outcome, Scenario, link};
use serde_json::{Value, json};

use self::draw::{TWO_PHASES, Trial};
use crate::live::probe::{Probe, record};
use crate::support::{exported, open, recommended, seeded};

const TRIALS: usize = 32;

#[test]
#[ignore = "needs Java and Maven"]
fn verdicts_match_what_real_nodes_do() {
    let (probe, mut random) = (Probe::build("2.18"), seeded());
    let mut trials = Vec::new();
    // The odd ones lie beyond their limits.
    for number in (0..TRIALS).chain((TRIALS + 1..).step_by(2)) {
        if number > TRIALS && has_enough_failures(&trials) {
            break;
        }
        let trial = Trial::draw(&mut random, number);
        let scenario = open(&SHEET, &trial.link);
        let verdict = scenario.evaluate().verdict().to_string();
        let first = run(&probe, &trial, &scenario);
        let second = first["error"].is_string().then(|| {
            run(&probe, &trial, &recommended(&ADVISER, &scenario).expect("a host is not given"))
        });
        println!(
            "{number}: {verdict} -> {}, advised {:?}",
            first["error"],
            second.as_ref().map(|it| &it["error"])
        );
        trials.push(json!({"question": trial.question, "verdict": verdict, "run": first, "advised": second}));
        record("field.jsonl", &trials);
    }
    println!("{}", judge(&trials));
    assert_nine_in_ten_match(&trials);
}

/// Nodes of one trial share a JVM, which has all their heaps.
fn run(probe: &Probe, trial: &Trial, scenario: &Scenario) -> Value {
    let top = scenario.top();
    let mut question = trial.question.clone();
    let sql = question["sql"].as_str().unwrap();
    let advised = exported(&ADVISER, scenario, "hint");
    let hint = if advised.is_empty() { TWO_PHASES } else { advised.trim() };
    question["sql"] = sql.replace("{hint}", hint).into();
    question["query_quota_bytes"] = json!(top.get(&QUERY_QUOTA).unwrap_or_default().0);
    question["global_quota_bytes"] = json!(top.get(&GLOBAL_QUOTA).unwrap_or_default().0);
    let heap = top.get(&HEAP) * question["nodes"].as_u64().unwrap();

    let mut answer = probe.try_alone(&format!("-Xmx{}", heap.0), question);
    let is_planned = |plan: &Value| plan.to_string().contains(trial.operator);
    assert!(answer.get("plan").is_none_or(is_planned), "another plan ran: {answer}");
    answer["link"] = link::write(scenario, None).into();
    answer
}

/// By today's rules.
fn outcome(run: &Value) -> Outcome {
    open(&SHEET, run["link"].as_str().unwrap()).evaluate().outcome()
}

fn fails(run: &Value) -> bool {
    run["error"].is_string()
}

fn has_enough_failures(trials: &[Value]) -> bool {
    3 * trials.iter().filter(|trial| fails(&trial["run"])).count() >= trials.len()
}

pub fn assert_nine_in_ten_match(trials: &[Value]) {
    let matches =
        trials.iter().filter(|it| outcome(&it["run"]).is_fit() != fails(&it["run"])).count();
    assert!(10 * matches >= 9 * trials.len(), "{matches} of {} match", trials.len());
}

/// Checks that the verdicts are safe and the advice cures, and gives the table of verdict against outcome.
pub fn judge(trials: &[Value]) -> String {
    let count = |stage: &str, verdict: Outcome, failed: bool| {
        let runs = trials.iter().map(|trial| &trial[stage]).filter(|run| !run.is_null());
        runs.filter(|run| outcome(run) == verdict && fails(run) == failed).count()
    };
    let mut table = String::from("verdict: finished, failed; then with advice\n");
    for verdict in [Outcome::Fits, Outcome::FitsWithWarnings, Outcome::DoesNotFit] {
        let [finished, failed] = [false, true].map(|failed| count("run", verdict, failed));
        let [cured, still_failing] = [false, true].map(|failed| count("advised", verdict, failed));
        table += &format!("{verdict:?}: {finished}, {failed}; {cured}, {still_failing}\n");
    }
    let failures = trials.iter().filter(|trial| fails(&trial["run"])).count();
    let cures =
        trials.iter().filter(|it| !it["advised"].is_null() && !fails(&it["advised"])).count();
    assert!(trials.len() >= 30 && has_enough_failures(trials), "too few failures:\n{table}");
    assert_eq!(
        count("run", Outcome::Fits, true) + count("advised", Outcome::Fits, true),
        0,
        "{table}"
    );
    assert!(10 * cures >= 9 * failures, "{table}");
    table
}
