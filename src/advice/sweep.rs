//! One figure against one numeric input, and where along it the workload fits.

use serde::{Deserialize, Serialize};

use super::dial::Dial;
use crate::chart::{Axis, Curve, Line, Measure};
use crate::quantity::Quantity;
use crate::sheet::{Place, Report, Scenario, link};
use crate::text;
use crate::text::Text;

const STRETCHES: u32 = 200;
/// An axis whose ends are further apart than this is logarithmic.
const WIDE_RATIO: f64 = 100.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// An input's key.
    pub vary: String,
    /// A figure's id.
    pub figure: String,
    /// Each end as it would be typed. Without one, the slider's end or the present value.
    pub range: [Option<String>; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub x: Dimension,
    pub y: Dimension,
    /// Ascending in x, at round values.
    pub points: Vec<Point>,
    /// The scenario as it is, unless its input has no number.
    pub here: Option<Point>,
    /// The keys of the other essential inputs that are not given.
    pub missing: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dimension {
    pub key: String,
    pub label: String,
    pub measure: Measure,
    pub logarithmic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    /// None where the figure is unlimited or does not apply.
    pub y: Option<f64>,
    /// Whether no error is certain.
    pub fits: bool,
}

impl Scenario {
    pub fn sweep(&self, survey: &Survey) -> Result<Sweep, Text> {
        let dial = Dial::new(self, &survey.vary)?;
        let (label, measure) = dial.watch(&survey.figure)?;
        let point = |x, report: &Report| Point {
            x,
            y: report.find(&survey.figure).and_then(|figure| figure.value.number()),
            fits: report.fits(),
        };
        let report = self.evaluate();
        let here = self.number_in_effect(&report, dial.cell).map(|x| point(x, &report));

        let (low, high) = range(dial, survey, here)?;
        let logarithmic = is_wide(low as f64, high as f64);
        let steps = spread(low, high, logarithmic, dial.measure());
        let points: Vec<Point> =
            steps.into_iter().map(|step| point(dial.number(step), &dial.evaluate(step))).collect();
        let heights = || points.iter().filter_map(|point| point.y);
        let is_tall = is_wide(heights().fold(f64::MAX, f64::min), heights().fold(0.0, f64::max));
        Ok(Sweep {
            x: Dimension {
                key: dial.cell.key(),
                label: dial.cell.label(),
                measure: dial.measure(),
                logarithmic,
            },
            y: Dimension {
                key: survey.figure.clone(),
                label,
                measure,
                logarithmic: logarithmic && is_tall,
            },
            here: here.filter(|here| (low..=high).contains(&dial.step(here.x))),
            points,
            missing: report
                .missing
                .iter()
                .filter(|&&cell| cell != dial.cell)
                .map(|cell| cell.key())
                .collect(),
        })
    }
}

impl Sweep {
    pub fn curve(&self) -> Curve {
        let line = |points: &[Point]| Line {
            label: text!("{}", self.y.label.clone()),
            points: points.iter().filter_map(|point| point.place()).collect(),
            stepped: self.y.measure == Measure::Count,
        };
        let runs = self.points.split(|point| point.y.is_none()).filter(|run| !run.is_empty());
        Curve {
            here: self.here.and_then(Point::place),
            shaded: self.shaded(),
            ..Curve::new(self.x.axis(), self.y.axis(), runs.map(line).collect())
        }
    }

    /// The first and last x.
    pub fn ends(&self) -> [Quantity; 2] {
        [0, self.points.len() - 1].map(|index| self.x.measure.quantity(self.points[index].x))
    }

    /// A sentence on where the workload fits.
    pub fn summary(&self) -> Text {
        let stretch = |run: &[Point]| {
            let shown = |point: Point| self.x.measure.quantity(point.x);
            match *run {
                [first, .., last] => text!("from {} to {}", shown(first), shown(last)),
                _ => text!("at {}", shown(run[0])),
            }
        };
        let runs = self.points.split(|point| !point.fits).filter(|run| !run.is_empty());
        match runs.map(stretch).collect::<Vec<_>>() {
            none if none.is_empty() => {
                text!("The workload fits at none of the values tried, {}.", stretch(&self.points))
            }
            stretches if !self.missing.is_empty() => text!(
                "No error is certain {}, but whether the workload fits cannot be told yet: give {}.",
                Text::join(", and ", stretches),
                Text::list(self.missing.iter().map(|key| text!("`{}`", key.clone())))
            ),
            stretches => text!(
                "Among the values tried, the workload fits {}.",
                Text::join(", and ", stretches)
            ),
        }
    }

    /// Each stretch reaches halfway to the points that fit, so a lone point shows too.
    fn shaded(&self) -> Vec<(f64, f64)> {
        let halfway = |index: usize| {
            let x = |index: usize| self.points[index.min(self.points.len() - 1)].x;
            x(index.saturating_sub(1)).midpoint(x(index))
        };
        let (mut stretches, mut start) = (Vec::new(), 0);
        for run in self.points.chunk_by(|one, next| one.fits == next.fits) {
            if !run[0].fits {
                stretches.push((halfway(start), halfway(start + run.len())));
            }
            start += run.len();
        }
        stretches
    }
}

impl Dimension {
    fn axis(&self) -> Axis {
        let label = text!("{}", self.label.clone());
        Axis { label, measure: self.measure, logarithmic: self.logarithmic }
    }
}

impl Point {
    fn place(self) -> Option<(f64, f64)> {
        Some((self.x, self.y?))
    }
}

fn is_wide(low: f64, high: f64) -> bool {
    low > 0.0 && high > low * WIDE_RATIO
}

fn range(dial: Dial<'_>, survey: &Survey, here: Option<Point>) -> Result<(i64, i64), Text> {
    let input = dial.cell.input;
    let stops = input.stops();
    let (next, last) = (stops[1], stops[stops.len() - 1]);
    // A logarithmic axis has no zero.
    let first = if stops[0] == 0.0 && is_wide(next, last) { next } else { stops[0] };
    let present = here.map(|here| here.x).filter(|&x| x != 0.0).unwrap_or(first);
    let end = |typed: &Option<String>, usual: f64| {
        let Some(typed) = typed else { return Ok(dial.step(usual)) };
        let refusal = |why| text!("`{}` cannot end the range. {}", link::quote(typed), why);
        let value = input.read(typed, Place::Link).map_err(refusal)?;
        Ok::<_, Text>(dial.step(value.and_then(|value| value.number()).unwrap_or(usual)))
    };
    let low = end(&survey.range[0], first.min(present))?;
    let high = end(&survey.range[1], last.max(present))?;
    if low >= high {
        let shown = |step| input.quantity(dial.number(step));
        return Err(text!(
            "The range must rise, but it runs from {} to {}.",
            shown(low),
            shown(high)
        ));
    }
    Ok((low, high))
}

/// The roundest step in each of the even stretches of the range, since limits tend to lie at round
/// values.
fn spread(low: i64, high: i64, logarithmic: bool, measure: Measure) -> Vec<i64> {
    let boundary = |index: u32| {
        let (low, high, along) = (low as f64, high as f64, f64::from(index) / f64::from(STRETCHES));
        let at =
            if logarithmic { low * (high / low).powf(along) } else { low + (high - low) * along };
        at.round() as i64
    };
    let base: i64 = if measure == Measure::Bytes { 2 } else { 10 };
    let roundest = |index: u32| {
        let (after, last) = (boundary(index), boundary(index + 1).min(high));
        let units = (0..=i64::MAX.ilog(base)).rev().map(|power| base.pow(power));
        units.map(|unit| last - last.rem_euclid(unit)).find(|&step| step > after)
    };
    let mut steps: Vec<i64> =
        [low].into_iter().chain((0..STRETCHES).filter_map(roundest)).collect();
    steps.pop_if(|last| *last > boundary(STRETCHES - 1).max(low));
    steps.push(high);
    steps.dedup();
    steps
}
