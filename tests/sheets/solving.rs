//! Solving, sweeping and comparing.

use headroom::advice::{Comparison, Goal, Query, Solution, Survey, Trial};

use crate::open;
use crate::quarry::{ADVISER, quarry};
use crate::scenarios::{Reach, for_any};

const GIB: f64 = (1 << 30) as f64;

fn least(vary: &str, goal: Goal<&'static str>) -> Query {
    Query { vary: vary.into(), most: false, goal: goal.owned() }
}

fn most(vary: &str, goal: Goal<&'static str>) -> Query {
    Query { most: true, ..least(vary, goal) }
}

/// The answer, its round value and its neighbour.
fn solve(fragment: &str, query: &Query) -> [String; 3] {
    let Solution { answer, round, neighbour, .. } = quarry(fragment).solve(query).unwrap();
    [answer, round, neighbour].map(|trial| trial.map(|trial| trial.setting).unwrap_or_default())
}

fn survey(vary: &str, figure: &str) -> Survey {
    Survey { vary: vary.into(), figure: figure.into(), range: [None, None] }
}

#[test]
fn an_answer_is_exact_to_the_inputs_step() {
    let twenty = least("memory", Goal::AtLeast("room", "20"));
    assert_eq!(solve("", &twenty), ["20G", "", "21474836479B"]);
    assert_eq!(solve("buffer=333M", &twenty), ["6660M", "6912M", "6983516159B"]);
    assert_eq!(solve("workers=20", &most("buffer", Goal::Fits)), ["409M", "400M", "410M"]);
    assert_eq!(solve("workers=5", &least("share", Goal::Fits)), ["0.625", "0.63", "0.6249"]);
    assert_eq!(
        solve("", &most("workers", Goal::AtMost("taken", "1234G"))),
        ["1234", "1230", "1235"]
    );
}

#[test]
fn a_rule_that_rises_and_falls_gives_its_first_answer() {
    assert_eq!(solve("", &least("workers", Goal::AtMost("idle", "0"))), ["7", "", "6"]);
}

#[test]
fn a_narrow_stretch_between_two_errors_is_found() {
    let squeezed = "workers=20&need=405M";
    assert_eq!(solve(squeezed, &least("buffer", Goal::Fits)), ["405M", "", "404M"]);
    assert_eq!(solve(squeezed, &most("buffer", Goal::Fits)), ["409M", "", "410M"]);
}

#[test]
fn having_no_answer_or_no_edge_is_said() {
    let summary = |fragment, query| quarry(fragment).solve(&query).unwrap().summary;
    assert_eq!(
        summary("need=2G", least("workers", Goal::Fits)),
        "With the other settings as they are, no “Workers” from 1 to 10,000 was found at which the workload fits."
    );
    assert_eq!(
        summary("", most("memory", Goal::Fits)),
        "Even at 1 PiB, the most “Memory” that was tried, the workload fits."
    );
}

#[test]
fn with_advice_the_other_settings_follow_but_not_the_varied_or_the_locked() {
    let answer =
        |fragment, query| ADVISER.solve_with_advice(&quarry(fragment), &query).unwrap().answer;

    let smallest = answer("need=2G&workers=9", least("memory", Goal::Fits)).unwrap();
    assert_eq!(
        smallest.link,
        "v=1&memory=8G&need=2G&workers=4&buffer=2G&was.workers=9&was.buffer=default"
    );
    assert_eq!(
        smallest.alongside,
        [("workers".into(), "4".into()), ("buffer".into(), "2G".into())]
    );
    assert_eq!(
        answer("need=2G&memory=20G", most("workers", Goal::Fits)).unwrap().link,
        "v=1&memory=20G&need=2G&workers=10&buffer=2G&was.workers=default&was.buffer=default"
    );
    assert_eq!(answer("need=2G&locked=buffer", least("memory", Goal::Fits)), None);
}

#[test]
fn a_special_value_is_no_answer_and_unlimited_is_above_any_target() {
    assert_eq!(solve("", &least("cap", Goal::Fits)), ["1G", "", "1023M"]);
    assert_eq!(solve("", &least("buffer", Goal::AtLeast("room", "1m"))), ["0", "", ""]);
    assert_eq!(solve("", &least("buffer", Goal::AtMost("room", "1m"))), ["1M", "", "0"]);
}

#[test]
fn a_faulty_query_is_refused_with_its_cause() {
    for (query, refusal) in [
        (least("bufer", Goal::Fits), "Did you mean buffer?"),
        (least("name", Goal::Fits), "name is not a number"),
        (least("buffer", Goal::AtLeast("rooms", "2")), "Did you mean room?"),
        (least("buffer", Goal::AtLeast("room", "2G")), "Enter a whole number"),
    ] {
        let said = quarry("").solve(&query).unwrap_err().to_string();
        assert!(said.contains(refusal), "{said}");
    }
}

#[test]
fn on_any_sheet_an_answer_fits_and_its_neighbour_does_not() {
    for_any(Reach::Everyday, 6, |adviser, scenario| {
        let fits = |trial: &Trial| open(adviser.sheet, &trial.link).evaluate().fits();
        for question in adviser.questions.iter().take(2) {
            let query = Query { goal: Goal::Fits, ..question.query() };
            let solution = scenario.solve(&query).unwrap();
            assert!(solution.answer.iter().chain(&solution.round).all(fits));
            assert!(!solution.neighbour.iter().any(fits));
        }
    });
}

#[test]
fn an_input_that_takes_any_long_can_be_solved_and_swept_to_its_end() {
    let scenario = headroom::engines::sheet("drill").unwrap().opening();
    let key = "exec.queue.timeout_millis";
    let whole = Survey { range: [None, Some(i64::MAX.to_string())], ..survey(key, "query_memory") };

    let solution = scenario.solve(&most(key, Goal::Fits)).unwrap();
    assert_eq!((solution.answer.unwrap().value, solution.neighbour), (2e15, None));
    assert_eq!(scenario.sweep(&whole).unwrap().points.last().unwrap().x, 2e15);
}

#[test]
fn a_sweep_gives_the_figure_and_shades_what_does_not_fit() {
    let sweep = quarry("").sweep(&survey("workers", "taken")).unwrap();
    let curve = sweep.curve();
    let expected: Vec<_> =
        (1..=64).map(|count| (f64::from(count), f64::from(count) * GIB)).collect();

    assert_eq!(curve.lines[0].points, expected);
    assert_eq!(curve.here, Some((4.0, 4.0 * GIB)));
    assert_eq!(curve.shaded, [(8.5, 64.0)]);
    assert_eq!(
        sweep.summary().to_string(),
        "Among the values tried, the workload fits from 1 to 8."
    );
}

#[test]
fn a_wide_sweep_is_logarithmic_and_reaches_the_present_value() {
    let sweep = quarry("memory=2T").sweep(&survey("memory", "room")).unwrap();

    assert!(sweep.x.logarithmic && (180..=201).contains(&sweep.points.len()));
    assert!(sweep.points.is_sorted_by(|low, high| low.x < high.x));
    assert_eq!((sweep.points[0].x, sweep.points.last().unwrap().x), (GIB, 2048.0 * GIB));
}

#[test]
fn a_sweep_keeps_to_a_given_range_and_leaves_out_what_is_unlimited() {
    let within = |low: &str, high: &str| {
        quarry("").sweep(&Survey {
            range: [low, high].map(|end| Some(end.into())),
            ..survey("buffer", "room")
        })
    };
    let sweep = within("0", "2M").unwrap();

    assert_eq!(
        sweep.points.iter().map(|point| point.y).collect::<Vec<_>>(),
        [None, Some(8192.0), Some(4096.0)]
    );
    assert_eq!((sweep.curve().lines[0].points.len(), sweep.here), (2, None));
    assert!(within("2G", "1G").unwrap_err().to_string().starts_with("The range must rise"));
}

#[test]
fn a_comparison_gives_each_difference() {
    let comparison = Comparison::new(&quarry("memory=8G&cap=2G"), &quarry("workers=10&share=0.75"));
    let rows: Vec<String> = (comparison.inputs.iter().chain(&comparison.figures))
        .map(|row| format!("{}: {} | {} | {}", row.key, row.texts[0], row.texts[1], row.difference))
        .collect();

    assert_eq!(comparison.fits, [true, false]);
    assert_eq!(
        rows,
        [
            "memory: 8 GiB | 8 GiB | ",
            "workers: 4 | 10 | +6 (+150%)",
            "cap: 2 GiB | 0 (no limit) | ",
            "share: 100% | 75% | −25 points",
            "taken: 4 GiB | 10 GiB | +6 GiB (+150%)",
            "idle: 3 | 4 | +1 (+33%)",
            "room: 8 | 6 | −2 (−25%)",
        ]
    );
}

#[test]
fn the_summary_gives_a_value_that_meets_the_goal() {
    let solution = quarry("workers=3&buffer=1111M").solve(&least("memory", Goal::Fits)).unwrap();
    assert!(solution.summary.ends_with("fits: 3.375 GiB."), "{}", solution.summary);
}

#[test]
fn a_bare_target_beside_gigabytes_is_refused() {
    let refusal = quarry("").solve(&least("workers", Goal::AtLeast("taken", "64"))).unwrap_err();
    assert!(refusal.to_string().ends_with("Give its unit, as in 64G or 64M."), "{refusal}");
}

#[test]
fn with_advice_the_near_miss_is_that_of_the_advised_settings() {
    let solution =
        ADVISER.solve_with_advice(&quarry("need=2G&workers=9"), &least("memory", Goal::Fits));
    let miss = solution.unwrap().neighbour.unwrap();
    assert!(
        miss.result.starts_with("Does not fit: No values of the unlocked settings"),
        "{}",
        miss.result
    );
}
