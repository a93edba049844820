//! Seeded legal scenarios of any sheet. `HEADROOM_SEED` draws others, and `HEADROOM_ROUNDS`
//! multiplies their number. A failure prints the smallest link that still fails.

use std::fmt::{Debug, Formatter};

use headroom::advice::Adviser;
use headroom::engines::ADVISERS;
use headroom::sheet::{
    Change, Declared, Group, InputSpec, Kind, Mark, Scenario, Scope, Sheet, Value, link,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Each text input gets those of these that it accepts.
pub const TEXTS: &[&str] = &[
    "reports",
    "loads",
    "default_pool",
    "1",
    "0,0",
    "INT",
    "BIGINT, DECIMAL(38,10), VARCHAR(65535), UUID",
    "a&b=c#d+e%20",
    "it's \"quoted\"",
    "`tick``s`",
    "<b>bold</b> &amp; <!--",
    "left|right\\|",
    "two\nlines",
    "*stars* [link](x)",
    "名前",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// An example with a few sliders moved, and a few inputs locked.
    Everyday,
    /// The same with about half of its values taken away.
    HalfKnown,
    /// Many inputs anywhere in their ranges, most of them at an end.
    Extreme,
}

#[derive(Clone, Debug)]
struct Edit {
    input: Index,
    items: [u8; 2],
    value: Index,
    scatter: f64,
    mark: Option<Mark>,
}

struct Drawn(Scenario);

impl Debug for Drawn {
    fn fmt(&self, out: &mut Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}/#{}", self.0.sheet.id, link::write(&self.0, None))
    }
}

pub fn for_any(reach: Reach, cases: u32, property: impl Fn(&'static Adviser, &Scenario)) {
    let failure = |&adviser: &&'static Adviser| {
        failure(adviser.sheet, reach, cases, |scenario| property(adviser, scenario))
    };
    let failures: Vec<String> = ADVISERS.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

pub fn for_any_of(sheet: &'static Sheet, reach: Reach, cases: u32, property: impl Fn(&Scenario)) {
    assert_eq!(failure(sheet, reach, cases, property), None);
}

/// `HEADROOM_SHEET` leaves the other sheets out.
fn is_left_out(sheet: &Sheet) -> bool {
    std::env::var("HEADROOM_SHEET").is_ok_and(|only| only != sheet.id)
}

fn failure(
    sheet: &'static Sheet,
    reach: Reach,
    cases: u32,
    property: impl Fn(&Scenario),
) -> Option<String> {
    if is_left_out(sheet) {
        return None;
    }
    let setting = |name| std::env::var(name).map_or(1, |number| number.parse().expect(name));
    let config = Config {
        cases: cases * setting("HEADROOM_ROUNDS"),
        rng_seed: RngSeed::Fixed(setting("HEADROOM_SEED").into()),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&scenarios(sheet, reach), |drawn| {
        property(&drawn.0);
        Ok(())
    });
    outcome.err().map(|failure| failure.to_string())
}

/// Every input at one end of its range at once, with each group's first and last item.
pub fn corners(sheet: &'static Sheet) -> Vec<Scenario> {
    if is_left_out(sheet) {
        return Vec::new();
    }
    let corner = |pick: &dyn Fn(&InputSpec) -> Option<i64>| {
        let mut scenario = Scenario::new(sheet);
        for declared in sheet.declared().iter().filter(|declared| declared.input.is_numeric()) {
            for item in [1, Group::MOST_ITEMS] {
                let cell = scope(declared, [item; 2]).cell(declared.input);
                let change = pick(declared.input).map(|number| cell.at(number as f64));
                scenario = scenario.with(change.as_slice()).unwrap();
            }
        }
        scenario
    };
    vec![
        corner(&|input| Some(input.least)),
        corner(&|input| Some(input.most)),
        corner(&|input| Some(1.clamp(input.least, input.most))),
        corner(&|input| input.special.map(|special| special.highest)),
    ]
}

fn scenarios(sheet: &'static Sheet, reach: Reach) -> impl Strategy<Value = Drawn> {
    let inputs = sheet.declared();
    let most_edits = if reach == Reach::Extreme { 2 * inputs.len() } else { 12 };
    let item = || prop_oneof![6 => Just(1), 2 => 2..=3_u8, 1 => Just(Group::MOST_ITEMS)];
    let mark =
        prop_oneof![8 => Just(None), 2 => Just(Some(Mark::Locked)), 1 => Just(Some(Mark::Assumed))];
    let edit = (any::<Index>(), [item(), item()], any::<Index>(), 0.0..1.0, mark).prop_map(
        |(input, items, value, scatter, mark)| Edit { input, items, value, scatter, mark },
    );

    let edits = prop::collection::vec(edit, 0..most_edits);
    (any::<Index>(), edits, any::<u64>()).prop_map(move |(start, edits, known)| {
        let mut scenario = super::open(sheet, start.get(sheet.examples).link);
        for edit in edits {
            let declared = edit.input.get(&inputs);
            let cell = scope(declared, edit.items).cell(declared.input);
            let value = edit.value.get(&values(cell.input, reach, edit.scatter)).clone();
            scenario.apply(&Change { cell, value }).unwrap();
            edit.mark.into_iter().for_each(|mark| scenario.set_mark(cell, mark, true));
        }
        if reach == Reach::HalfKnown {
            let cells = scenario.cells().into_iter().zip((0..u64::BITS).cycle());
            cells
                .filter(|(_, bit)| known >> bit & 1 == 1)
                .for_each(|(cell, _)| scenario.reset(cell));
        }
        Drawn(scenario)
    })
}

fn scope(declared: &Declared, items: [u8; 2]) -> Scope {
    let steps = declared.groups.iter().zip(items);
    steps.fold(Scope::TOP, |scope, (group, item)| scope.item(group, item))
}

/// `None` is the default, or no value.
fn values(input: &InputSpec, reach: Reach, scatter: f64) -> Vec<Option<Value>> {
    let values: Vec<Value> = match input.kind {
        Kind::Switch => vec![Value::Switch(false), Value::Switch(true)],
        Kind::Choice(choices) => (0..choices.len() as u8).map(Value::Choice).collect(),
        Kind::Text(_) => TEXTS.iter().map(|&text| Value::Text(text.into())).collect(),
        _ => numbers(input, reach, scatter).into_iter().map(|at| input.value_at(at)).collect(),
    };
    let legal = values.into_iter().filter(|value| input.check(value).is_ok());
    [None].into_iter().chain(legal.map(Some)).collect()
}

fn numbers(input: &InputSpec, reach: Reach, scatter: f64) -> Vec<f64> {
    let (least, most) = (input.least as f64, input.most as f64);
    let mut numbers = match reach {
        Reach::Everyday | Reach::HalfKnown => input.stops(),
        Reach::Extreme => {
            vec![least, least, most, most, 0.0, 1.0, scatter, most * scatter, most.powf(scatter)]
        }
    };
    numbers.extend(
        input.special.iter().flat_map(|special| [special.highest as f64, special.lowest as f64]),
    );
    numbers
}
