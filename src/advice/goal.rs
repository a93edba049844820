//! What the solver aims at, read from a user's words.

use super::dial::Dial;

use crate::chart::Measure;
use crate::quantity::{Bytes, Decimal, Quantity, Unit};
use crate::sheet::{Input, InputSpec, Place, Report, Role, Shortfall, link};
use crate::text;
use crate::text::Text;

/// Each bound names a figure's id, then a target as it would be typed.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Goal<Words> {
    Fits,
    AtLeast(Words, Words),
    AtMost(Words, Words),
}

/// A goal with its figure found and its target read.
pub(super) enum ResolvedGoal {
    Fits {
        /// More work does not fit merely because it can queue.
        may_wait: bool,
    },
    Bound {
        id: String,
        label: String,
        target: Quantity,
        is_floor: bool,
    },
}

impl ResolvedGoal {
    pub fn read(goal: &Goal<String>, dial: Dial<'_>) -> Result<Self, Text> {
        let (Goal::AtLeast(id, typed) | Goal::AtMost(id, typed)) = goal else {
            return Ok(Self::Fits { may_wait: dial.cell.input.role != Role::Workload });
        };
        let (label, measure) = dial.watch(id)?;
        let refusal = |why| text!("`{}` cannot be the target. {}", link::quote(typed), why);
        let value = reader(measure).read(typed, Place::Link).map_err(refusal)?;
        let target = measure.quantity(value.and_then(|value| value.number()).unwrap_or_default());
        let present = dial.scenario.evaluate().find(id).and_then(|figure| figure.value.number());
        if measure == Measure::Bytes && lacks_its_unit(typed, present) {
            return Err(refusal(text!(
                "Give its unit, as in `{}G` or `{}M`.",
                link::quote(typed),
                link::quote(typed)
            )));
        }
        Ok(Self::Bound {
            id: id.clone(),
            label,
            target,
            is_floor: matches!(goal, Goal::AtLeast(..)),
        })
    }

    pub fn is_met(&self, report: &Report) -> bool {
        let Self::Bound { target, is_floor, .. } = self else {
            let waits = report.findings.iter().any(|it| it.shortfall == Some(Shortfall::Waits));
            return report.outcome().is_fit()
                && (!waits || matches!(self, Self::Fits { may_wait: true }));
        };
        match self.watched(report) {
            Some(Quantity::Unlimited) => *is_floor,
            value => match value.and_then(Quantity::number).zip(target.number()) {
                Some((value, target)) if *is_floor => value >= target,
                Some((value, target)) => value <= target,
                None => false,
            },
        }
    }

    pub fn watched(&self, report: &Report) -> Option<Quantity> {
        match self {
            Self::Fits { .. } => None,
            Self::Bound { id, .. } => Some(report.find(id)?.value),
        }
    }

    /// A clause: `“Queries at once” is at least 20`.
    pub fn words(&self) -> Text {
        match self {
            Self::Fits { .. } => text!("the workload fits"),
            Self::Bound { label, target, is_floor, .. } => {
                text!(
                    "“{}” is at {} {}",
                    label.clone(),
                    if *is_floor { "least" } else { "most" },
                    *target
                )
            }
        }
    }

    /// A sentence on how a report stands against the goal.
    pub fn standing(&self, report: &Report) -> Text {
        let Self::Bound { label, target, .. } = self else {
            let waiting = report.findings.iter().find(|it| it.shortfall == Some(Shortfall::Waits));
            return match waiting.filter(|_| report.fits() && !self.is_met(report)) {
                Some(waiting) => waiting.message.clone(),
                None => text!("{}", report.verdict().to_string()),
            };
        };
        match self.watched(report) {
            Some(value) => {
                text!("“{}” is {}, against a target of {}.", label.clone(), value, *target)
            }
            None => text!("“{}” does not apply.", label.clone()),
        }
    }
}

impl Goal<&'static str> {
    pub fn owned(&self) -> Goal<String> {
        match *self {
            Self::Fits => Goal::Fits,
            Self::AtLeast(id, target) => Goal::AtLeast(id.into(), target.into()),
            Self::AtMost(id, target) => Goal::AtMost(id.into(), target.into()),
        }
    }
}

/// A bare number is bytes, which nobody means by `64` beside a figure of gigabytes.
fn lacks_its_unit(typed: &str, present: Option<f64>) -> bool {
    let large = Bytes::mib(1).as_f64();
    let bare = Decimal::read(typed.trim()).filter(|(_, unit)| unit.is_empty());
    let is_small = bare.map(|(number, _)| number.to_f64()).is_some_and(|it| it > 0.0 && it < large);
    is_small && present.is_none_or(|present| present >= large)
}

/// A target is written as an input of its measure would be. A share can pass 100%.
fn reader(measure: Measure) -> InputSpec {
    match measure {
        Measure::Bytes => Input::size("", "", Bytes::ZERO, Unit::Byte).spec,
        Measure::Count => Input::count("", "", 0).spec,
        Measure::Fraction => Input::fraction("", "", 0.0).range(0, 100).spec,
        Measure::Real => Input::real("", "", 0.0).spec,
    }
}
