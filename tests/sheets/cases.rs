//! The worked examples of the engines' documents, through the library and the command line.

use std::collections::BTreeMap;
use std::process::Command;

use headroom::engines;
use headroom::sheet::Scenario;
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    name: String,
    sheet: String,
    inputs: BTreeMap<String, String>,
    expect: BTreeMap<String, f64>,
}

impl Case {
    fn scenario(&self) -> Scenario {
        let mut scenario = Scenario::new(engines::sheet(&self.sheet).expect(&self.sheet));
        self.inputs.iter().for_each(|(key, value)| scenario.assign(key, value).expect(key));
        scenario
    }

    fn assert_gives(&self, figure: impl Fn(&str) -> Option<f64>) {
        for (id, expected) in &self.expect {
            assert_eq!(figure(id), Some(*expected), "{}: {id}", self.name);
        }
    }
}

fn cases() -> impl Iterator<Item = Case> {
    include_str!("../cases.jsonl").lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn the_library_gives_their_figures() {
    for case in cases() {
        let report = case.scenario().evaluate();
        case.assert_gives(|id| report.find(id)?.value.number());
    }
}

#[test]
fn the_command_line_gives_their_figures() {
    for case in cases() {
        let output = Command::new(env!("CARGO_BIN_EXE_headroom"))
            .args(["calc", &case.sheet, "--json"])
            .args(case.inputs.iter().map(|(key, value)| format!("{key}={value}")))
            .output()
            .unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect(&case.name);
        case.assert_gives(|id| report["figures"][id]["value"].as_f64());
    }
}

#[test]
fn each_is_in_its_sheets_menu() {
    for case in cases() {
        let sheet = case.scenario().sheet;
        let example = sheet.examples.iter().find(|example| example.name == case.name);
        let report = crate::open(sheet, example.expect(&case.name).link).evaluate();
        case.assert_gives(|id| report.find(id)?.value.number());
    }
}
