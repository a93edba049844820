//! Whether a cluster survives losing a node, and the month in which its data outgrows it.

use super::outlook::{GROWTH, MONTHS, NODES_DOWN};
use super::{Load, Outcome, Report, Scenario};
use crate::chart::{Axis, Curve, Limit, Line, Measure, Plot};
use crate::quantity::Quantity;
use crate::text::Text;
use crate::{bisect, text};

const STRETCHES: u64 = 12;
const MOST_LINES: usize = 3;

/// Only reports that are read have one, since it takes further evaluations.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// `None` for a single node, or when it cannot be told.
    pub survives_losing_a_node: Option<bool>,
    /// `None` without growth, or when no limit is reached in ten years.
    pub first_limit_month: Option<u64>,
    /// Both, as sentences.
    pub lines: Vec<Text>,
}

impl Report {
    pub(super) fn lose_a_node(&mut self, scenario: &Scenario) {
        let top = scenario.top();
        let nodes = top.set_value(scenario.sheet.hardware.nodes).and_then(|nodes| nodes.number());
        let down = top.get(&NODES_DOWN);
        if nodes <= Some(1.0) || scenario.sheet.cell(NODES_DOWN.spec.key).is_none() {
            return;
        }
        let after_loss = match down {
            0 if self.fits() => {
                scenario.with(&[top.change(&NODES_DOWN, 1)]).ok().map(|it| it.evaluate())
            }
            _ => None,
        };
        let verdict = after_loss.as_ref().unwrap_or(self).verdict();
        let (survives, line) = match (down, verdict.outcome) {
            (2.., outcome) => {
                (outcome.is_fit().then_some(true), text!("This is with {} nodes down.", down))
            }
            (1, Outcome::Unknown) => (None, text!("This is with a node down.")),
            (1, outcome) => (Some(outcome.is_fit()), text!("This is with a node down.")),
            (_, Outcome::Unknown) => {
                (None, text!("Whether it survives losing a node cannot be told yet."))
            }
            (_, Outcome::DoesNotFit) if after_loss.is_none() => {
                (Some(false), text!("It would not survive losing a node either."))
            }
            (_, Outcome::DoesNotFit) => {
                (Some(false), text!("It does not survive losing a node. {}", verdict.reason))
            }
            _ => (Some(true), text!("It survives losing a node.")),
        };
        self.forecast.survives_losing_a_node = survives;
        self.forecast.lines.push(line);
    }

    pub(super) fn with_growth(mut self, scenario: &Scenario) -> Self {
        if scenario.top().get(&GROWTH) > 0.0 {
            self.grow(scenario);
        }
        self
    }

    fn grow(&mut self, scenario: &Scenario) {
        let (top, last) = (scenario.top(), MONTHS.spec.most as u64);
        let rate = Quantity::Fraction(top.get(&GROWTH));
        let is_data = |cell: &super::Cell| cell.input.grows && scenario.set_value(*cell).is_some();
        if !scenario.cells().iter().any(is_data) {
            return self
                .forecast
                .lines
                .push(text!("Growth changes nothing until an amount of data is given."));
        }
        let mut failure = None;
        let month = bisect::least(0, last, |month| {
            let report = scenario.after_months(month).evaluate();
            let fails = !report.fits();
            if fails {
                failure = Some(report.verdict().reason);
            }
            fails
        });
        self.forecast.first_limit_month = month;
        self.forecast.lines.push(match month.zip(failure) {
            Some((0, _)) => text!("It does not fit today, before any growth."),
            Some((month, reason)) => text!(
                "At {} a year, the first limit is reached in month {}. {}",
                rate,
                month,
                reason
            ),
            None if self.missing.is_empty() => {
                text!("At {} a year, no limit is reached in ten years.", rate)
            }
            None => text!("When the data outgrows the cluster cannot be told yet."),
        });
        let horizon = top.get(&MONTHS);
        let span = month
            .map_or(60, |month| month + month / 4)
            .max(horizon)
            .max(1)
            .next_multiple_of(STRETCHES);
        if !self.loads.is_empty() {
            self.chart("growth", "How full the limits get as the data grows", || {
                Plot::Curve(curve(scenario, span.min(last), month))
            });
        }
    }
}

fn curve(scenario: &Scenario, span: u64, first_limit: Option<u64>) -> Curve {
    let loads_in =
        |month| (month as f64, Report::at_face_value(&scenario.after_months(month), false).loads);
    let months: Vec<_> = (0..=STRETCHES).map(|step| loads_in(span * step / STRETCHES)).collect();
    let points = |limit: &str| {
        let point = |(month, loads): &(f64, Vec<Load>)| {
            Some((
                *month,
                loads.iter().find(|load| load.limit == limit && load.used.is_finite())?.used,
            ))
        };
        months.iter().filter_map(point).collect::<Vec<_>>()
    };
    let line = |load: &Load| Line {
        label: text!("{}", load.limit),
        points: points(load.limit),
        stepped: false,
    };
    let mut lines: Vec<Line> = Vec::new();
    for line in months[0].1.iter().map(line) {
        let end = |line: &Line| line.points.last().map(|point| point.1);
        let rises = line.points.first().map(|point| point.1) < end(&line);
        if rises && lines.iter().all(|other| other.label != line.label) {
            lines.insert(lines.partition_point(|other| end(other) >= end(&line)), line);
        }
    }
    lines.truncate(MOST_LINES);
    let x = Axis::linear(text!("Months from now"), Measure::Count);
    Curve {
        limits: vec![Limit::new(text!("Full"), 1.0)],
        shaded: first_limit.map(|month| (month as f64, span as f64)).into_iter().collect(),
        ..Curve::new(x, Axis::linear(text!("In use"), Measure::Fraction), lines)
    }
}
