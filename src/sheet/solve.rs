//! The least or most value of an input at which a goal is met. Rules have steps and are not always
//! monotonic, so the whole range is scanned before an edge is narrowed down.

use serde::{Deserialize, Serialize};

use super::dial::Dial;
use super::goal::Aim;
use super::{Change, Finding, Goal, Kind, Question, Report, Scenario, Text, Toolkit, link};
use crate::text;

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
    pub verdict: String,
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

impl Toolkit {
    /// Solves with the other settings as they would be recommended at each value tried.
    pub fn solve_with_advice(&self, scenario: &Scenario, query: &Query) -> Result<Solution, Text> {
        solve(Dial { adviser: Some(self), ..Dial::new(scenario, &query.vary)? }, query)
    }
}

fn solve(dial: Dial<'_>, query: &Query) -> Result<Solution, Text> {
    let solver = Solver { dial, aim: Aim::read(&query.goal, dial)?, most: query.most };
    Ok(solver.solution(solver.search()))
}

struct Solver<'a> {
    dial: Dial<'a>,
    aim: Aim,
    most: bool,
}

impl Solver<'_> {
    fn search(&self) -> Option<i64> {
        let mut previous: Option<(i64, Report)> = None;
        let mut gaps = 0;
        for step in self.scan() {
            let report = self.dial.evaluate(step);
            if self.aim.is_met(&report) {
                let is_met = |report: &Report| self.aim.is_met(report);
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
        let has_passed = matches!(self.aim, Aim::Fits) && !errors().any(|error| has(later, error));
        errors().next().filter(|_| has_passed)
    }

    /// Starts at the end that is wanted: every doubling, the slider's stops and the present value.
    fn scan(&self) -> Vec<i64> {
        let Dial { scenario, slot, .. } = self.dial;
        let (first, last) = self.dial.ends();
        let present = scenario.number_in_effect(&scenario.evaluate(), slot);
        let stops = slot.input.stops().into_iter().chain(present).map(|stop| self.dial.step(stop));
        let mut steps: Vec<i64> = stops.chain((0..63).map(|power| 1 << power)).collect();
        if matches!(slot.input.kind, Kind::Count) {
            steps.extend(0..SMALL_COUNTS);
        }
        steps.extend([first, last]);
        steps.retain(|step| (first..=last).contains(step));
        steps.sort_unstable_by_key(|&step| if self.most { -step } else { step });
        steps.dedup();
        steps
    }

    /// A step at which `holds` is true, next to one at which it is not.
    fn edge(&self, mut without: i64, mut with: i64, holds: &dyn Fn(&Report) -> bool) -> i64 {
        while without.abs_diff(with) > 1 {
            let middle = without.midpoint(with);
            if holds(&self.dial.evaluate(middle)) { with = middle } else { without = middle }
        }
        with
    }

    fn is_met(&self, step: i64) -> bool {
        self.aim.is_met(&self.dial.evaluate(step))
    }

    fn solution(&self, answer: Option<i64>) -> Solution {
        let (first, last) = self.dial.ends();
        let neighbour = answer.map(|step| if self.most { step + 1 } else { step - 1 });
        let neighbour = neighbour.filter(|step| (first..=last).contains(step));
        Solution {
            key: self.dial.slot.key(),
            summary: self.summary(answer, neighbour.is_some()).to_string(),
            answer: answer.map(|step| self.trial(step)),
            round: answer.and_then(|step| self.rounded(step)).map(|step| self.trial(step)),
            neighbour: neighbour.map(|step| self.trial(step)),
        }
    }

    fn summary(&self, answer: Option<i64>, has_neighbour: bool) -> Text {
        let shown = |step| self.dial.slot.input.quantity(self.dial.number(step));
        let (label, aim) = (self.dial.slot.label(), self.aim.words());
        let end = if self.most { "most" } else { "least" };
        match answer {
            Some(step) if has_neighbour => {
                text!("The {} “{}” at which {}: {}.", end, label, aim, shown(step))
            }
            Some(step) => {
                text!("Even at {}, the {} “{}” that was tried, {}.", shown(step), end, label, aim)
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
                    aim
                )
            }
        }
    }

    fn rounded(&self, answer: i64) -> Option<i64> {
        let (first, last) = self.dial.ends();
        let (outside, inner_end) = if self.most { (answer + 1, first) } else { (answer - 1, last) };
        let (outside, inner_end) = (self.dial.number(outside), self.dial.number(inner_end));
        let round = self.dial.step(*self.dial.slot.input.round_values(outside, inner_end).first()?);
        (round != answer && self.is_met(round)).then_some(round)
    }

    fn alongside(&self, turned: &Scenario) -> Vec<(String, String)> {
        let others = turned.slots().into_iter().filter(|&slot| slot != self.dial.slot);
        let changes = others.map(|slot| Change { slot, value: turned.value(slot) });
        changes
            .filter(|change| self.dial.scenario.is_altered_by(change))
            .map(|change| change.pair())
            .collect()
    }

    fn trial(&self, step: i64) -> Trial {
        let (change, scenario) = (self.dial.change(step), self.dial.turned(step));
        let report = scenario.evaluate();
        Trial {
            value: self.dial.number(step),
            setting: change.pair().1,
            text: change.slot.input.show(change.value.as_ref()),
            alongside: self.alongside(&scenario),
            result: self.aim.standing(&report).to_string(),
            fits: report.fits(),
            verdict: report.verdict().to_string(),
            link: link::write(&scenario, None),
        }
    }
}

fn has(report: &Report, error: &Finding) -> bool {
    report.findings.iter().any(|finding| finding.is_same_as(error) && finding.severity.is_error())
}
