//! Links that people may have saved. Each must keep opening the same inputs and giving the same
//! figures, so a recorded line is never edited: a changed default needs a new link version. A
//! figure that was wrong goes in `CORRECTED`, and in the changelog.
//!
//! To add one, append `{"sheet": …, "link": …}` to links.jsonl and run with `FREEZE_LINKS=1`.

use std::collections::BTreeMap;

use headroom::engines;
use headroom::sheet::{Cell, Mark, Place, Scenario, Value, link};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/links.jsonl");

/// A figure's id without its item, its recorded value and the right one, as JSON.
const CORRECTED: [(&str, &str, &str); 4] = [
    // An Ignite hash join also keeps a key and a list for each row.
    ("occupied_memory", "507032", "587032"),
    // A SingleStore aggregator has threads for 192 queries.
    ("queries_per_aggregator", "null", "192"),
    ("queries_in_cluster", "null", "384"),
    ("binding_limit", r#""nothing""#, r#""aggregator threads""#),
];

#[derive(Serialize, Deserialize)]
struct Line {
    sheet: String,
    link: String,
    #[serde(flatten)]
    opens: Option<Opens>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pinned: Option<Opens>,
}

/// Numbers are in base units.
#[derive(Serialize, Deserialize)]
struct Opens {
    /// Those that the link leaves at their defaults too.
    inputs: BTreeMap<String, Json>,
    locked: Vec<String>,
    assumed: Vec<String>,
    figures: BTreeMap<String, Json>,
}

impl Opens {
    fn of(scenario: &Scenario) -> Self {
        let marked = |mark| scenario.marked(mark).into_iter().map(Cell::key).collect();
        let figures = scenario.evaluate().figures.into_iter();
        Self {
            inputs: scenario
                .cells()
                .into_iter()
                .map(|cell| (cell.key(), value(scenario, cell)))
                .collect(),
            locked: marked(Mark::Locked),
            assumed: marked(Mark::Assumed),
            figures: figures.map(|figure| (figure.id(), json!(figure.value))).collect(),
        }
    }

    /// A sheet may gain inputs and figures.
    fn assert_kept_by(&self, now: &Self, link: &str) {
        for (recorded, now) in [(&self.inputs, &now.inputs), (&self.figures, &now.figures)] {
            for (key, value) in recorded {
                assert_eq!(now.get(key), Some(&corrected(key, value)), "`{key}` of {link}");
            }
        }
        assert_eq!((&now.locked, &now.assumed), (&self.locked, &self.assumed), "{link}");
    }
}

fn corrected(key: &str, recorded: &Json) -> Json {
    let (id, spelled) = (key.rsplit('.').next(), recorded.to_string());
    let correction =
        CORRECTED.iter().find(|(figure, was, _)| Some(*figure) == id && *was == spelled);
    correction.map_or_else(|| recorded.clone(), |(.., right)| right.parse().unwrap())
}

fn value(scenario: &Scenario, cell: Cell) -> Json {
    match scenario.value(cell) {
        None => Json::Null,
        Some(Value::Whole(whole)) => json!(whole),
        Some(Value::Real(real)) => json!(real),
        Some(other) => json!(cell.input.spell(&other, Place::Link)),
    }
}

fn reopened(line: &Line) -> Line {
    let opened = link::read(engines::sheet(&line.sheet).unwrap(), &line.link);
    assert!(opened.notices.is_empty(), "{}: {}", line.link, opened.notices[0]);
    Line {
        sheet: line.sheet.clone(),
        link: line.link.clone(),
        opens: Some(Opens::of(&opened.scenario)),
        pinned: opened.pinned.as_ref().map(Opens::of),
    }
}

fn lines() -> Vec<Line> {
    let text = std::fs::read_to_string(PATH).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn record_new_lines() {
    let recorded =
        lines().into_iter().map(|line| if line.opens.is_some() { line } else { reopened(&line) });
    let text: String = recorded.map(|line| serde_json::to_string(&line).unwrap() + "\n").collect();
    std::fs::write(PATH, text).unwrap();
}

#[test]
fn a_frozen_link_opens_the_same_inputs_and_gives_the_same_figures() {
    if std::env::var_os("FREEZE_LINKS").is_some() {
        record_new_lines();
    }
    for line in lines() {
        let now = reopened(&line);
        line.opens.expect("a line is not recorded").assert_kept_by(&now.opens.unwrap(), &line.link);
        assert_eq!(now.pinned.is_some(), line.pinned.is_some(), "{}", line.link);
        if let (Some(recorded), Some(now)) = (line.pinned, now.pinned) {
            recorded.assert_kept_by(&now, &line.link);
        }
    }
}
