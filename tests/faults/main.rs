//! Small inputs that once got a wrong answer, run through the real program. Their right answers are
//! model-labelled from the engines' documentation and source.

use std::collections::BTreeMap;
use std::process::Command;

use regex_lite::{Regex, RegexBuilder};
use serde::Deserialize;
use serde_json::Value;

const FOLDER: &str = "tests/faults";

#[derive(Deserialize)]
struct Case {
    name: String,
    args: Vec<String>,
    /// The right answer in words.
    right: String,
    expect: Expectation,
}

/// The part of the right answer that a program can check.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Expectation {
    exit: Option<Vec<i32>>,
    sheet: Option<String>,
    not_sheet: Option<String>,
    outcome: Option<Vec<String>>,
    missing: Vec<String>,
    inputs: BTreeMap<String, Wanted>,
    figures: BTreeMap<String, f64>,
    /// Ids of findings: the worst, those that are there and those that are not.
    first: Option<String>,
    has: Vec<String>,
    lacks: Vec<String>,
    /// Patterns that the output must and must not hold, in any letter case.
    says: Vec<String>,
    never: Vec<String>,
}

/// A value in the resulting link.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Wanted {
    Exactly(String),
    Between(Option<String>, Option<String>),
    BetweenOrUnset(Option<String>, Option<String>, serde::de::IgnoredAny),
}

impl Wanted {
    fn accepts(&self, found: Option<&str>) -> bool {
        let Some(found) = found else { return matches!(self, Self::BetweenOrUnset(..)) };
        match self {
            Self::Exactly(text) => {
                found == text || number(text).is_some_and(|it| number(found) == Some(it))
            }
            Self::Between(least, most) | Self::BetweenOrUnset(least, most, _) => {
                let bound = |text: &Option<String>| text.as_deref().map(|it| number(it).unwrap());
                let range = bound(least).unwrap_or(0.0)..=bound(most).unwrap_or(f64::INFINITY);
                number(found).is_some_and(|found| range.contains(&found))
            }
        }
    }
}

fn number(text: &str) -> Option<f64> {
    let text = text.trim_end_matches('B');
    let power = "KMGTP".find(text.chars().last()?).map_or(0, |position| position as i32 + 1);
    let digits: f64 = text.trim_end_matches(char::is_alphabetic).parse().ok()?;
    Some(digits * 1024_f64.powi(power))
}

struct Run {
    exit: i32,
    report: Value,
    /// Both streams, less the files' names.
    output: String,
}

impl Run {
    fn of(case: &Case) -> Self {
        let is_json = case.args[0] != "export";
        let mut command = Command::new(env!("CARGO_BIN_EXE_headroom"));
        command.current_dir(FOLDER).args(&case.args).args(is_json.then_some("--json"));
        let run = command.output().unwrap();
        let report = serde_json::from_slice(&run.stdout).unwrap_or_default();
        let output = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        let output = Regex::new(r"files/[\w.-]+").unwrap().replace_all(&output, "").into();
        Self { exit: run.status.code().unwrap(), report, output }
    }

    fn list(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.report[name].as_array().into_iter().flatten()
    }

    fn says(&self, pattern: &str) -> bool {
        RegexBuilder::new(pattern).case_insensitive(true).build().unwrap().is_match(&self.output)
    }

    fn input(&self, key: &str) -> Option<String> {
        let fragment = self.report["link"].as_str()?.rsplit('#').next()?;
        let mut pairs = form_urlencoded::parse(fragment.as_bytes());
        pairs.find(|(name, _)| name == key).map(|(_, value)| value.into())
    }
}

fn faults(run: &Run, expect: &Expectation) -> Vec<String> {
    let mut faults = Vec::new();
    let mut require = |holds: bool, fault: String| faults.extend((!holds).then_some(fault));
    let (sheet, outcome) = (&run.report["sheet"], &run.report["outcome"]);
    let ids: Vec<_> = run.list("findings").filter_map(|finding| finding["id"].as_str()).collect();

    require(
        expect.exit.as_deref().unwrap_or(&[0, 1]).contains(&run.exit),
        format!("exit {}", run.exit),
    );
    require(expect.sheet.iter().all(|wanted| sheet == wanted), format!("the sheet is {sheet}"));
    require(expect.not_sheet.iter().all(|other| sheet != other), format!("the sheet is {sheet}"));
    let is_allowed = |allowed: &Vec<String>| allowed.iter().any(|wanted| outcome == wanted);
    require(expect.outcome.iter().all(is_allowed), format!("the outcome is {outcome}"));
    require(expect.first.iter().all(|id| ids.starts_with(&[id])), format!("findings are {ids:?}"));
    for key in &expect.missing {
        require(run.list("missing").any(|missing| missing == key), format!("{key} is not missing"));
    }
    for id in &expect.has {
        require(ids.contains(&id.as_str()), format!("no finding {id}"));
    }
    for id in &expect.lacks {
        require(!ids.contains(&id.as_str()), format!("finding {id}"));
    }
    for pattern in &expect.says {
        require(run.says(pattern), format!("does not say {pattern}"));
    }
    for pattern in &expect.never {
        require(!run.says(pattern), format!("says {pattern}"));
    }
    for (key, wanted) in &expect.inputs {
        let found = run.input(key);
        require(wanted.accepts(found.as_deref()), format!("{key} is {found:?}, not {wanted:?}"));
    }
    for (id, wanted) in &expect.figures {
        let found = &run.report["figures"][id]["value"];
        require(found.as_f64() == Some(*wanted), format!("{id} is {found}, not {wanted}"));
    }
    faults
}

fn assert_all_hold(file: &str) {
    let lines = std::fs::read_to_string(format!("{FOLDER}/{file}")).unwrap();
    let mut failures = String::new();
    for case in lines.lines().map(|line| serde_json::from_str::<Case>(line).unwrap()) {
        let faults = faults(&Run::of(&case), &case.expect);
        if !faults.is_empty() {
            failures += &format!("{}: {}\n    {}\n", case.name, faults.join("; "), case.right);
        }
    }
    assert!(!lines.is_empty() && failures.is_empty(), "\n{failures}");
}

#[test]
fn files_are_read_as_admins_keep_them() {
    assert_all_hold("files.jsonl");
}

#[test]
fn no_verdict_or_advice_rests_on_a_guess() {
    assert_all_hold("verdicts.jsonl");
}
