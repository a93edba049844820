//! One numeric input of a scenario, turned in whole steps. Solving and sweeping both work through
//! it.

use super::Adviser;
use super::draft::Purpose;
use crate::chart::Measure;
use crate::quantity::Quantity;
use crate::sheet::{Cell, Change, Kind, Mark, Report, Role, Scenario};
use crate::text;
use crate::text::Text;

/// Shares and other real numbers move in steps of 0.0001.
const STEPS_IN_ONE: f64 = 10_000.0;
/// More than the bytes of any size, and few enough for every step to be an exact `f64`.
const MOST_STEPS: f64 = 2e15;

#[derive(Clone, Copy)]
pub(super) struct Dial<'a> {
    pub scenario: &'a Scenario,
    pub cell: Cell,
    /// With one, the other settings follow its recommendation at each step.
    pub adviser: Option<&'a Adviser>,
}

impl<'a> Dial<'a> {
    pub fn new(scenario: &'a Scenario, key: &str) -> Result<Self, Text> {
        let cell = scenario.sheet.named_cell(key)?;
        if !cell.input.is_numeric() {
            return Err(text!("`{}` is not a number, so it cannot be varied.", cell.key()));
        }
        Ok(Self { scenario, cell, adviser: None })
    }

    pub fn number(self, step: i64) -> f64 {
        step as f64 * self.cell.input.grain() / self.steps_in_grain()
    }

    /// The nearest step that the input accepts.
    pub fn step(self, number: f64) -> i64 {
        let (first, last) = self.ends();
        (self.in_steps(number).round() as i64).clamp(first, last)
    }

    /// The first and last steps, without a special value at either end.
    pub fn ends(self) -> (i64, i64) {
        let input = self.cell.input;
        let (least, most) = match input.special {
            Some(special) if special.lowest <= input.least => {
                (input.least.max(special.highest + 1), input.most)
            }
            Some(special) if special.highest >= input.most => {
                (input.least, input.most.min(special.lowest - 1))
            }
            _ => (input.least, input.most),
        };
        let steps = |number: i64| self.in_steps(number as f64).clamp(-MOST_STEPS, MOST_STEPS);
        (steps(least).ceil() as i64, steps(most).floor() as i64)
    }

    pub fn change(self, step: i64) -> Change {
        self.cell.at(self.number(step))
    }

    pub fn turned(self, step: i64) -> Scenario {
        self.advised(step).unwrap_or_else(|_| self.alone(step))
    }

    /// The error says why no settings will do at this step.
    pub fn advised(self, step: i64) -> Result<Scenario, Text> {
        let turned = self.alone(step);
        let Some(adviser) = self.adviser else { return Ok(turned) };
        let mut held = turned.clone();
        held.set_mark(self.cell, Mark::Locked, true);
        let is_setting = self.cell.input.role == Role::Setting;
        let purpose = if is_setting { Purpose::Recommending } else { Purpose::Solving };
        turned.revised(&held.alterations(&adviser.recommend_for(purpose, &held)?.advice))
    }

    pub fn alone(self, step: i64) -> Scenario {
        self.scenario.revised(&[self.change(step)]).expect("a step lies within the input's range")
    }

    pub fn evaluate(self, step: i64) -> Report {
        self.turned(step).evaluate()
    }

    pub fn measure(self) -> Measure {
        Measure::of(self.cell.input.quantity(0.0)).unwrap_or(Measure::Count)
    }

    /// A figure's label and measure. It may be absent or unlimited until the input moves.
    pub fn watch(self, id: &str) -> Result<(String, Measure), Text> {
        let report = self.scenario.evaluate();
        let described = |report: &Report| {
            let figure = report.find(id)?;
            Some((figure.label(), Measure::of(figure.value)?))
        };
        let elsewhere = || {
            let mut stops = self.cell.input.stops().into_iter();
            stops.find_map(|stop| described(&self.evaluate(self.step(stop))))
        };
        described(&report).or_else(elsewhere).ok_or_else(|| match report.named_figure(id) {
            Ok(figure) if figure.value == Quantity::Unlimited => {
                text!("`{}` is unlimited whatever `{}` is.", figure.id(), self.cell.key())
            }
            Ok(figure) => text!("`{}` is not a number.", figure.id()),
            Err(unknown) => unknown,
        })
    }

    fn in_steps(self, number: f64) -> f64 {
        number * self.steps_in_grain() / self.cell.input.grain()
    }

    fn steps_in_grain(self) -> f64 {
        match self.cell.input.kind {
            Kind::Fraction | Kind::Real => STEPS_IN_ONE,
            _ => 1.0,
        }
    }
}

impl Measure {
    /// `None` for what is not a number.
    pub fn of(quantity: Quantity) -> Option<Self> {
        match quantity {
            Quantity::Bytes(_) => Some(Self::Bytes),
            Quantity::Count(_) => Some(Self::Count),
            Quantity::Fraction(_) => Some(Self::Fraction),
            Quantity::Real(_) => Some(Self::Real),
            Quantity::Flag(_) | Quantity::Word(_) | Quantity::Unlimited => None,
        }
    }
}
