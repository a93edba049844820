//! Keeps the placeholders of inputs that nobody gave from deciding anything. The scenario is
//! evaluated again with each at the ends of its slider, and only what holds at all of them stays.

use super::{Cell, Change, Finding, InputSpec, Kind, Report, Role, Scenario, Value};
use crate::text;
use crate::text::Text;

/// Past this many inputs, only some of their combinations are tried.
const MOST_COMBINED: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Dependence {
    /// The same words at every value tried.
    None,
    /// It holds at every value tried, with other numbers.
    Numbers,
    Whole,
}

struct Trials<'a> {
    scenario: &'a Scenario,
    cells: Vec<Cell>,
    /// An input moves in all of its items at once.
    inputs: Vec<&'static InputSpec>,
}

impl Report {
    pub(super) fn set_placeholders_aside(&mut self, scenario: &Scenario, marks_figures: bool) {
        let trials = Trials::new(scenario, [&self.missing[..], &self.placeholders].concat());
        let is_predicted = |finding: &Finding| !finding.is_incident;
        if trials.inputs.is_empty() || !marks_figures && !self.findings.iter().any(is_predicted) {
            return;
        }
        let mut dependences = vec![Dependence::None; self.findings.len()];
        for (turn, corner) in trials.corners().enumerate() {
            let has_seen_both_ends = turn >= 2;
            if has_seen_both_ends && !dependences.contains(&Dependence::Numbers) {
                break;
            }
            let trial = trials.at(corner);
            if turn == 0 && trials.inputs.iter().all(|input| input.role != Role::Setting) {
                self.take_hidden_error(&trial, &mut dependences);
            }
            for (finding, dependence) in self.findings.iter().zip(&mut dependences) {
                if is_predicted(finding) && *dependence != Dependence::Whole {
                    // An error of the most generous case may only be hidden by another in a harsher one.
                    let is_hidden = turn > 0 && finding.severity.is_error() && !trial.fits();
                    *dependence = match dependence_on(&trial, finding) {
                        Some(Dependence::Whole) if is_hidden => Dependence::Numbers,
                        other => other.unwrap_or(*dependence),
                    };
                }
            }
            if marks_figures {
                self.mark_figures_unlike(&trial);
            } else if dependences.iter().all(|&dependence| dependence == Dependence::Whole) {
                break;
            }
        }
        self.keep_what_holds(&trials, dependences);
    }

    /// The placeholders' own error may hide one that even the most generous case has.
    fn take_hidden_error(&mut self, generous: &Self, dependences: &mut Vec<Dependence>) {
        let is_predicted_error = |it: &&Finding| !it.is_incident && it.severity.is_error();
        let mut errors = self.findings.iter().filter(is_predicted_error).peekable();
        if errors.peek().is_none() || errors.any(|error| generous.has(error)) {
            return;
        }
        if let Some(hidden) = generous.findings.iter().find(is_predicted_error) {
            self.findings.retain(|finding| !finding.is_same_as(hidden));
            self.add(hidden.clone());
            let numbers = |it: &Finding| {
                if it.is_same_as(hidden) { Dependence::Numbers } else { Dependence::None }
            };
            *dependences = self.findings.iter().map(numbers).collect();
        }
    }

    fn mark_figures_unlike(&mut self, trial: &Self) {
        for (position, figure) in self.figures.iter_mut().enumerate() {
            let (before, after) = trial.figures.split_at(position.min(trial.figures.len()));
            let mut nearest_first = after.iter().chain(before);
            let same = nearest_first.find(|it| (it.spec, it.scope) == (figure.spec, figure.scope));
            figure.rests_on_placeholder |= same.is_none_or(|same| same.value != figure.value);
        }
    }

    fn keep_what_holds(&mut self, trials: &Trials<'_>, dependences: Vec<Dependence>) {
        for (mut finding, dependence) in
            std::mem::take(&mut self.findings).into_iter().zip(dependences)
        {
            match dependence {
                Dependence::None => self.findings.push(finding),
                Dependence::Numbers => {
                    let caveat = text!(
                        "This holds whatever the inputs that are not given, but its numbers rest \
                         on their placeholders."
                    );
                    finding.detail =
                        Some(Text::join(" ", finding.detail.take().into_iter().chain([caveat])));
                    finding.candidates.clear();
                    finding.trade_offs.clear();
                    finding.rests_on_placeholder = true;
                    self.findings.push(finding);
                }
                Dependence::Whole => self.uncertain.push(finding),
            }
        }
        // An error that turns on a placeholder rules out "Fits", so what decides it is asked for.
        let inexact = self.findings.iter().filter(|finding| finding.rests_on_placeholder);
        let undecided = self.uncertain.iter().chain(inexact).find(|it| it.severity.is_error());
        if let Some(error) = undecided.filter(|_| self.missing.is_empty()) {
            self.missing = trials.deciding(error);
        }
    }
}

/// `None` when the trial has the finding in the same words.
fn dependence_on(trial: &Report, finding: &Finding) -> Option<Dependence> {
    let is_like =
        |other: &&Finding| other.is_same_as(finding) && other.severity >= finding.severity;
    match trial.findings.iter().find(is_like) {
        None => Some(Dependence::Whole),
        Some(other) => (other.message != finding.message).then_some(Dependence::Numbers),
    }
}

impl<'a> Trials<'a> {
    fn new(scenario: &'a Scenario, cells: Vec<Cell>) -> Self {
        let mut inputs = Vec::new();
        for cell in &cells {
            if ends(cell.input).is_some() && !inputs.contains(&cell.input) {
                inputs.push(cell.input);
            }
        }
        Self { scenario, cells, inputs }
    }

    /// A bit for each input, set at its harsh end: first all generous, then all harsh.
    fn corners(&self) -> impl Iterator<Item = u64> + use<> {
        let all = (1 << self.inputs.len().min(MOST_COMBINED)) - 1;
        [0, u64::MAX].into_iter().chain(1..all)
    }

    fn at(&self, corner: u64) -> Report {
        let end = |input: &InputSpec| {
            let position = self.inputs.iter().position(|&tried| tried == input)?;
            let [generous, harsh] = ends(input)?;
            Some(if corner >> position.min(63) & 1 == 1 { harsh } else { generous })
        };
        self.with(&end)
    }

    fn with(&self, value: &dyn Fn(&InputSpec) -> Option<Value>) -> Report {
        let mut scenario = self.scenario.clone();
        for &cell in &self.cells {
            if let Some(value) = value(cell.input) {
                // A slider's ends lie within its input's range.
                scenario.apply(&Change { cell, value: Some(value) }).ok();
            }
        }
        Report::at_face_value(&scenario, false)
    }

    /// The inputs that change the error on their own, or else all.
    fn deciding(&self, error: &Finding) -> Vec<Cell> {
        let decides = |input: &InputSpec| {
            ends(input).into_iter().flatten().any(|end| {
                let trial = self.with(&|other| (other == input).then(|| end.clone()));
                dependence_on(&trial, error).is_some()
            })
        };
        let mut inputs = self.inputs.clone();
        inputs.retain(|input| decides(input));
        let mut cells = self.cells.clone();
        cells.retain(|cell| inputs.is_empty() || inputs.contains(&cell.input));
        cells
    }
}

/// The end at which a workload is the likelier to fit, then the other.
fn ends(input: &InputSpec) -> Option<[Value; 2]> {
    let [low, high] = match input.kind {
        Kind::Switch => [false, true].map(Value::Switch),
        Kind::Choice(_) | Kind::Text(_) => return None,
        _ => [input.slider.0, input.slider.1].map(|end| input.value_at(end)),
    };
    Some(if input.role == Role::Workload { [low, high] } else { [high, low] })
}
