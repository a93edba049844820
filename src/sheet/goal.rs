//! What the solver aims at, read from a user's words.

use super::dial::Dial;
use super::{Goal, Input, InputSpec, Place, Report, Text, link};
use crate::chart::Measure;
use crate::quantity::{Bytes, Quantity, Unit};
use crate::text;

pub(super) enum Aim {
    Fits,
    Bound { id: String, label: String, target: Quantity, is_floor: bool },
}

impl Aim {
    pub fn read(goal: &Goal<String>, dial: Dial<'_>) -> Result<Self, Text> {
        let (Goal::AtLeast(id, typed) | Goal::AtMost(id, typed)) = goal else {
            return Ok(Self::Fits);
        };
        let (label, measure) = dial.watch(id)?;
        let refusal = |why| text!("`{}` cannot be the target. {}", link::quote(typed), why);
        let value = reader(measure).read(typed, Place::Link).map_err(refusal)?;
        let target = measure.quantity(value.and_then(|value| value.number()).unwrap_or_default());
        Ok(Self::Bound {
            id: id.clone(),
            label,
            target,
            is_floor: matches!(goal, Goal::AtLeast(..)),
        })
    }

    pub fn is_met(&self, report: &Report) -> bool {
        let Self::Bound { target, is_floor, .. } = self else {
            return report.fits();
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
            Self::Fits => None,
            Self::Bound { id, .. } => Some(report.find(id)?.value),
        }
    }

    /// A clause: `“Queries at once” is at least 20`.
    pub fn words(&self) -> Text {
        match self {
            Self::Fits => text!("the workload fits"),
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

    /// A sentence on how a report stands against the aim.
    pub fn standing(&self, report: &Report) -> Text {
        let Self::Bound { label, target, .. } = self else {
            return text!("{}", report.verdict().to_string());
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

/// A target is written as an input of its measure would be. A share can pass 100%.
fn reader(measure: Measure) -> InputSpec {
    match measure {
        Measure::Bytes => Input::size("", "", Bytes::ZERO, Unit::Byte).spec,
        Measure::Count => Input::count("", "", 0).spec,
        Measure::Fraction => Input::fraction("", "", 0.0).range(0, 100).spec,
        Measure::Real => Input::real("", "", 0.0).spec,
    }
}
