//! The three kinds of chart that a sheet can ask for. Numbers are in base units.

use crate::quantity::{Bytes, Quantity};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// What an embed's `chart` attribute takes.
    pub id: &'static str,
    pub title: &'static str,
    pub plot: Plot,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Plot {
    Bars(Bars),
    Curve(Curve),
    Slots(Slots),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Measure {
    Bytes,
    Count,
    Fraction,
    Real,
}

impl Measure {
    pub fn quantity(self, number: f64) -> Quantity {
        match self {
            Self::Bytes => Quantity::Bytes(Bytes(number.round() as u128)),
            Self::Count => Quantity::Count(number.round() as i128),
            Self::Fraction => Quantity::Fraction(number),
            Self::Real => Quantity::Real(number),
        }
    }
}

/// The role of a mark's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// One of six colours, from 0. Higher numbers wrap round.
    Series(u8),
    /// Overhead that is not the subject, such as the operating system.
    Neutral,
    /// Room that is left; drawn hollow.
    Free,
    /// Demand that is not met; drawn hatched.
    Over,
    /// The marker on a curve.
    Here,
}

/// A labelled line across a chart. Labels here and below are a few words, without the value.
#[derive(Clone, Debug, PartialEq)]
pub struct Limit {
    pub label: Text,
    pub value: f64,
}

impl Limit {
    pub fn new(label: Text, value: f64) -> Self {
        Self { label, value }
    }
}

/// Horizontal stacked bars on one scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Bars {
    pub measure: Measure,
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: Text,
    pub parts: Vec<Part>,
    pub limit: Option<Limit>,
}

/// `count` equal pieces of a bar. Parts with the same label share an entry in the legend.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub label: Text,
    pub each: f64,
    pub count: u64,
    pub tone: Tone,
}

impl Part {
    pub fn new(label: Text, value: f64, tone: Tone) -> Self {
        Self { label, each: value, count: 1, tone }
    }

    pub fn times(self, count: u64) -> Self {
        Self { count, ..self }
    }

    pub fn total(&self) -> f64 {
        self.each * self.count as f64
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub label: Text,
    pub measure: Measure,
    pub logarithmic: bool,
}

impl Axis {
    pub fn linear(label: Text, measure: Measure) -> Self {
        Self { label, measure, logarithmic: false }
    }

    pub fn logarithmic(label: Text, measure: Measure) -> Self {
        Self { label, measure, logarithmic: true }
    }
}

/// Lines with a marker for where the user is.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Line>,
    pub here: Option<(f64, f64)>,
    /// Horizontal lines.
    pub limits: Vec<Limit>,
    /// Vertical lines.
    pub thresholds: Vec<Limit>,
    /// Stretches of x in which the workload does not fit.
    pub shaded: Vec<(f64, f64)>,
}

impl Curve {
    pub fn new(x: Axis, y: Axis, lines: Vec<Line>) -> Self {
        Self {
            x,
            y,
            lines,
            here: None,
            limits: Vec::new(),
            thresholds: Vec::new(),
            shaded: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub label: Text,
    /// Ascending in x. They are recomputed on every slider move, so about 40 is right.
    pub points: Vec<(f64, f64)>,
    /// Whether y holds until the next point.
    pub stepped: bool,
}

/// Rows of equal cells, such as the threads of each node.
#[derive(Clone, Debug, PartialEq)]
pub struct Slots {
    pub rows: Vec<SlotRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SlotRow {
    /// Rows that are alike should be given once, and labelled so: `Nodes 3 to 400`.
    pub label: Text,
    pub runs: Vec<Run>,
}

/// Any number of cells; when there are too many to draw, one stands for several.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub label: Text,
    pub count: u64,
    pub tone: Tone,
}

impl Run {
    pub fn new(label: Text, count: u64, tone: Tone) -> Self {
        Self { label, count, tone }
    }
}
