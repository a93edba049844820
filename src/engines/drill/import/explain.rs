//! The result of `EXPLAIN`: its text, its JSON, or both.

use std::collections::BTreeMap;

use super::plan::{PlanRead, Role, choose_class};
use super::{plan_json, plan_text, profile};
use crate::import::{Match, Reading, Source};
use crate::text;

pub fn recognise(source: &Source<'_>) -> Match {
    let text = source.bare_text();
    Match::sure_if(
        profile::recognise(source) == Match::No
            && (text.contains(plan_json::MARK) || plan_text::is_plan(text)),
    )
}

pub fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let (read, mut jsons) = (plan_text::read(source.bare_text()), json_plans(source));
    let cut_off = read.iter().find_map(|plan| plan.as_ref().err().copied());
    let texts: Vec<_> = read.into_iter().flatten().collect();
    if jsons.len() == texts.len() {
        jsons.iter_mut().zip(&texts).for_each(|(json, text)| add_scans(json, text));
    }
    let is_text_only = jsons.is_empty();
    let plans = if jsons.len() >= texts.len() { jsons } else { texts };
    if plans.is_empty() {
        let line = cut_off.unwrap_or(1).to_string();
        return reading.refuse(text!(
            "The plan from line {} is cut off or damaged, so its operators cannot be counted. In \
             sqlline, run `!set outputformat csv` first.",
            line
        ));
    }
    if let Some(line) = cut_off.filter(|_| is_text_only) {
        reading.unusable(line, text!("This plan is cut off."));
    }
    let chosen = match plans.len() {
        1 => 0,
        count => {
            let options = (1..)
                .zip(&plans)
                .map(|(number, plan)| format!("Plan {number}, line {}", plan.line));
            reading.choose("plan", "Which plan should be used?", options.collect(), count - 1)
        }
    };
    let class = choose_class(source, reading);
    plans[chosen].write(class, None, reading);
}

/// A tool may have sorted the keys, and CSV with double quotes or a REST result escapes the JSON in a cell.
fn json_plans(source: &Source<'_>) -> Vec<PlanRead> {
    let mut plans = plan_json::read(source.bare_text());
    if plans.is_empty() {
        let cells =
            source.tables().iter().flat_map(|table| table.rows()).filter_map(|row| row.get("json"));
        let documents = source.json().map(|document| (document.text, document.line));
        let texts = documents.chain(cells.map(|cell| (cell.text.as_str(), cell.line)));
        plans.extend(texts.filter_map(|(text, line)| plan_json::read_one(text, line)));
    }
    plans
}

/// Only the text gives a scan's row groups.
fn add_scans(json: &mut PlanRead, text: &PlanRead) {
    let scans = text.nodes.iter().filter(|node| matches!(node.role, Role::Scan(_)));
    let scans: BTreeMap<_, _> = scans.map(|node| ((node.fragment, node.id), node.role)).collect();
    for node in json.nodes.iter_mut().filter(|node| node.role == Role::Other) {
        node.role = scans.get(&(node.fragment, node.id)).copied().unwrap_or_default();
    }
}
