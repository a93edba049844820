//! The least or most value of an input at which a goal is met. Rules have steps and are not always
//! monotonic, so the whole range is scanned before an edge is narrowed down.

use serde::{Deserialize, Serialize};

use super::dial::Dial;
use super::goal::ResolvedGoal;
use super::{Adviser, Goal, Question};
use crate::sheet::{Cell, Change, Finding, Kind, Outcome, Report, Scenario, Verdict, labels, link};
use crate::text::Text;
use crate::{bisect, text};

/// Counts up to here are all tried, since packing makes the rules most uneven among them.
const SMALL_COUNTS: i64 = 128;
/// Each look between two failing values takes a few dozen evaluations.
const MOST_GAPS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Query {
    /// An input's key.
    pub vary: String,
    /// Whether the largest value is wanted, not the smallest.
    pub most: bool,
    pub goal: Goal<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    pub key: String,
    /// The answer in a sentence, or that there is none.
    pub summary: String,
    pub answer: Option<Trial>,
    /// The nearest round value that meets the goal too, unless the answer is round already.
    pub round: Option<Trial>,
    /// One step past the answer, where the goal is missed. None at the end of the input's range.
    pub neighbour: Option<Trial>,
    /// The keys of the other essential inputs that are not given.
    pub missing: Vec<String>,
}

/// One value of the varied input, and what evaluating it gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// In base units.
    pub value: f64,
    /// As a link or a command takes it.
    pub setting: String,
    pub text: String,
    /// The other settings that were changed with it, as pairs.
    pub alongside: Vec<(String, String)>,
    /// How it stands against the goal.
    pub result: String,
    pub fits: bool,
    pub verdict: Verdict,
    pub link: String,
}

impl Question {
    pub fn query(&self) -> Query {
        Query { vary: self.vary.into(), most: self.most, goal: self.goal.owned() }
    }
}

impl Scenario {
    /// The error says what is wrong with the query. Having no answer is a solution too.
    pub fn solve(&self, query: &Query) -> Result<Solution, Text> {
        solve(Dial::new(self, &query.vary)?, query)
    }
}

impl Adviser {
    /// Solves with the other settings as they would be recommended at each value tried.
    pub fn solve_with_advice(&self, scenario: &Scenario, query: &Query) -> Result<Solution, Text> {
        solve(Dial { adviser: Some(self), ..Dial::new(scenario, &query.vary)? }, query)
    }
}

fn solve(dial: Dial<'_>, query: &Query) -> Result<Solution, Text> {
    let goal = ResolvedGoal::read(&query.goal, dial)?;
    let solver = Solver { dial, goal, most: query.most };
    Ok(solver.solution(solver.search()))
}

struct Solver<'a> {
    dial: Dial<'a>,
    goal: ResolvedGoal,
    most: bool,
}

impl Solver<'_> {
    fn search(&self) -> Option<i64> {
        let mut previous: Option<(i64, Report)> = None;
        let mut gaps = 0;
        for step in self.scan() {
            let report = self.dial.evaluate(step);
            if self.goal.is_met(&report) {
                let is_met = |report: &Report| self.goal.is_met(report);
                return Some(previous.map_or(step, |(missed, _)| self.edge(missed, step, &is_met)));
            }
            if let Some((before, earlier)) = &previous
                && let Some(obstacle) = self.obstacle_passed(earlier, &report)
                && gaps < MOST_GAPS
            {
                gaps += 1;
                let past = self.edge(*before, step, &|report| !has(report, obstacle));
                if self.is_met(past) {
                    return Some(past);
                }
            }
            previous = Some((step, report));
        }
        None
    }

    /// When two values fail for different reasons, a narrow stretch between them may fit.
    fn obstacle_passed<'r>(&self, earlier: &'r Report, later: &Report) -> Option<&'r Finding> {
        let errors = || earlier.findings.iter().filter(|finding| finding.severity.is_error());
        let has_passed = matches!(self.goal, ResolvedGoal::Fits { .. })
            && !errors().any(|error| has(later, error));
        errors().next().filter(|_| has_passed)
    }

    /// Starts at the end that is wanted: every doubling, the slider's stops and the present value.
    fn scan(&self) -> Vec<i64> {
        let Dial { scenario, cell, .. } = self.dial;
        let (first, last) = self.dial.ends();
        let present = scenario.number_in_effect(&scenario.evaluate(), cell);
        let stops = cell.input.stops().into_iter().chain(present).map(|stop| self.dial.step(stop));
        let mut steps: Vec<i64> = stops.chain((0..63).map(|power| 1 << power)).collect();
        if matches!(cell.input.kind, Kind::Count) {
            steps.extend(0..SMALL_COUNTS);
        }
        steps.extend([first, last]);
        steps.retain(|step| (first..=last).contains(step));
        steps.sort_unstable_by_key(|&step| if self.most { -step } else { step });
        steps.dedup();
        steps
    }

    /// A step at which `holds` is true, next to one at which it is not.
    fn edge(&self, without: i64, with: i64, holds: &dyn Fn(&Report) -> bool) -> i64 {
        let step = |distance: u64| without + (with - without).signum() * distance as i64;
        let holds_at = |distance| holds(&self.dial.evaluate(step(distance)));
        step(bisect::edge(without.abs_diff(with), 0, holds_at))
    }

    fn is_met(&self, step: i64) -> bool {
        self.goal.is_met(&self.dial.evaluate(step))
    }

    fn solution(&self, answer: Option<i64>) -> Solution {
        let (first, last) = self.dial.ends();
        let neighbour = answer.map(|step| if self.most { step + 1 } else { step - 1 });
        let neighbour = neighbour.filter(|step| (first..=last).contains(step));
        let judged =
            answer.map_or_else(|| self.dial.scenario.clone(), |step| self.dial.turned(step));
        let mut missing = judged.evaluate().missing;
        missing.retain(|&cell| cell != self.dial.cell);
        let round = answer.and_then(|step| self.rounded(step));
        let summary = self.summary(round.or(answer), neighbour.is_some());
        Solution {
            key: self.dial.cell.key(),
            summary: qualified(summary, &missing, answer.is_some()).to_string(),
            missing: missing.iter().map(|cell| cell.key()).collect(),
            answer: answer.map(|step| self.trial(step)),
            round: round.map(|step| self.trial(step)),
            neighbour: neighbour.map(|step| self.trial(step)),
        }
    }

    /// Values are spelled in full, since three digits may round to the side that fails.
    fn summary(&self, answer: Option<i64>, has_neighbour: bool) -> Text {
        let shown = |step| self.dial.cell.input.show(self.dial.change(step).value.as_ref());
        let (label, goal) = (self.dial.cell.label(), self.goal.words());
        let end = if self.most { "most" } else { "least" };
        match answer {
            Some(step) if has_neighbour => {
                text!("The {} “{}” at which {}: {}.", end, label, goal, shown(step))
            }
            Some(step) => {
                text!("Even at {}, the {} “{}” that was tried, {}.", shown(step), end, label, goal)
            }
            None => {
                let (first, last) = self.dial.ends();
                let (first, last) = (shown(first), shown(last));
                let others = if self.dial.adviser.is_some() { "recommended" } else { "they are" };
                text!(
                    "With the other settings as {}, no “{}” from {} to {} was found at which {}.",
                    others,
                    label,
                    first,
                    last,
                    goal
                )
            }
        }
    }

    fn rounded(&self, answer: i64) -> Option<i64> {
        let (first, last) = self.dial.ends();
        let (outside, inner_end) = if self.most { (answer + 1, first) } else { (answer - 1, last) };
        let (outside, inner_end) = (self.dial.number(outside), self.dial.number(inner_end));
        let round = self.dial.step(*self.dial.cell.input.round_values(outside, inner_end).first()?);
        (round != answer && self.is_met(round)).then_some(round)
    }

    fn alongside(&self, turned: &Scenario) -> Vec<(String, String)> {
        let others = turned.cells().into_iter().filter(|&cell| cell != self.dial.cell);
        let changes = others.map(|cell| Change { cell, value: turned.value(cell) });
        changes
            .filter(|change| self.dial.scenario.is_altered_by(change))
            .map(|change| change.pair())
            .collect()
    }

    fn trial(&self, step: i64) -> Trial {
        let (change, advised) = (self.dial.change(step), self.dial.advised(step));
        let scenario = advised.clone().unwrap_or_else(|_| self.dial.alone(step));
        let report = scenario.evaluate();
        let (result, verdict) = match advised {
            Ok(_) => (self.goal.standing(&report).to_string(), report.verdict()),
            Err(reason) => {
                let verdict = Verdict { outcome: Outcome::DoesNotFit, reason };
                (verdict.to_string(), verdict)
            }
        };
        Trial {
            value: self.dial.number(step),
            setting: change.pair().1,
            text: change.cell.input.show(change.value.as_ref()),
            alongside: self.alongside(&scenario),
            result,
            fits: report.fits(),
            verdict,
            link: link::write(&scenario, None),
        }
    }
}

fn has(report: &Report, error: &Finding) -> bool {
    report.findings.iter().any(|finding| finding.is_same_as(error) && finding.severity.is_error())
}

fn qualified(summary: Text, missing: &[Cell], has_answer: bool) -> Text {
    match labels(missing) {
        _ if missing.is_empty() => summary,
        missing if has_answer => text!("{} That is with placeholders for {}.", summary, missing),
        missing => text!("{}: Give {}.", Outcome::Unknown.words(), missing),
    }
}
