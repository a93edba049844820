//! `EXPLAIN` and `EXPLAIN JSON`: the steps that move data.

use super::{STATEMENT, follow_plan};
use crate::engines::singlestore::inputs::query::{BROADCASTS, CLASS, RESHUFFLES};
use crate::import::{Match, Reader, Reading, Source};
use crate::sheet::{Group, Scope};
use crate::text;

pub const PLAN: Reader = Reader {
    kind: "EXPLAIN",
    command: "EXPLAIN SELECT ...;",
    precedence: STATEMENT,
    recognise: |source| Match::sure_if(source.lines().any(|(_, line)| is_of_plan(line))),
    read,
};

const HEADER: &str = "EXPLAIN";

#[derive(Clone, Copy)]
enum Step {
    Broadcast,
    Reshuffle,
    /// It moves no data between leaves, but only SingleStore's plans have it.
    Gather,
}

#[derive(Default)]
struct Plan {
    line: usize,
    broadcasts: u64,
    reshuffles: u64,
}

fn step_named(name: &str) -> Option<Step> {
    let steps = [
        ("Broadcast", Step::Broadcast),
        ("BroadcastLeft", Step::Broadcast),
        ("Repartition", Step::Reshuffle),
        ("Gather", Step::Gather),
        ("GatherMerge", Step::Gather),
    ];
    steps.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, step)| step)
}

/// A line has one operator, unless it is JSON: a plan's `executor` keys, or rows as objects.
fn steps(line: &str) -> impl Iterator<Item = Step> {
    let values = |key| line.split(key).skip(1).map(without_branches);
    let executors = values("\"executor\"").filter_map(|value| step_named(value.split('"').next()?));
    let rows = values("\"EXPLAIN\"").chain(values("\"explain\""));
    let own = without_branches(line);
    let own = own.strip_prefix("EXPLAIN:").map_or(own, without_branches);
    executors.chain(rows.chain([own]).filter_map(operator))
}

/// A step's bare name could be any text.
fn is_of_plan(line: &str) -> bool {
    line.contains([':', '[']) && steps(line).next().is_some()
}

fn without_branches(line: &str) -> &str {
    line.trim_start_matches(|c: char| !c.is_alphabetic())
}

/// The arguments tell an operator from a sentence that starts with the same word.
fn operator(line: &str) -> Option<Step> {
    let (name, arguments) = line.split_once(' ').unwrap_or((line, ""));
    let step = step_named(name)?;
    let arguments = arguments.trim_start();
    let first = arguments.split(' ').next().unwrap_or_default();
    let is_bare = first.is_empty() || first == "|";
    let is_operator = first.starts_with('[') || first.contains(':') || first == "AS";
    (is_operator || is_bare && !matches!(step, Step::Gather)).then_some(step)
}

/// A header starts each plan. `\G` output has none, and numbers its rows from 1 instead.
fn plans(source: &Source<'_>) -> Vec<Plan> {
    let (mut plans, mut is_new) = (Vec::<Plan>::new(), true);
    for (number, line) in source.lines() {
        let words = line.trim_matches(|c: char| !c.is_alphanumeric());
        is_new |= words.eq_ignore_ascii_case(HEADER) || words == "1. row";
        for step in steps(line) {
            if std::mem::take(&mut is_new) {
                plans.push(Plan { line: number, ..Plan::default() });
            }
            match (step, plans.last_mut()) {
                (Step::Broadcast, Some(plan)) => plan.broadcasts += 1,
                (Step::Reshuffle, Some(plan)) => plan.reshuffles += 1,
                _ => {}
            }
        }
    }
    plans
}

/// Each plan of a file describes one query class.
fn read(source: &Source<'_>, reading: &mut Reading<'_>) {
    let mut tables = source.tables().iter().filter(|table| table.has(&[HEADER]));
    let gap = tables.find_map(|table| table.gap);
    if let Some((line, gap)) = gap {
        reading.unusable(line, gap.explain());
    }
    let plans = plans(source);
    for (plan, index) in plans.iter().zip(1..=Group::MOST_ITEMS) {
        let class = Scope::TOP.item(&CLASS, index);
        for (input, count) in [(&BROADCASTS, plan.broadcasts), (&RESHUFFLES, plan.reshuffles)] {
            let taken = reading.put(class.change(input, count), plan.line);
            if gap.is_some() {
                taken.assumed(text!("Lines of the plan may be missing."));
            }
        }
        follow_plan(class, plan.line, reading);
    }
    if let Some(extra) = plans.get(usize::from(Group::MOST_ITEMS)) {
        reading
            .unusable(extra.line, text!("Only the first {} plans were read.", Group::MOST_ITEMS));
    }
}
