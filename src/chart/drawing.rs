//! A chart laid out. x runs from 0 to [`WIDTH`] and stretches to any screen; y is in pixels.

use std::fmt::Write;

use super::{MOST_ROWS, Measure, Scale, Tone};
use crate::text;
use crate::text::Text;

pub const WIDTH: i32 = 1000;
/// The height of a line of labels.
pub(super) const LINE: i32 = 18;
/// Steps in a pixel.
pub(super) const FINE: i32 = 10;

#[derive(Debug, Default)]
pub struct Drawing {
    pub height: i32,
    /// Whether labels of a y axis stand to the left of x = 0.
    pub has_gutter: bool,
    /// Back to front.
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
    pub marker: Option<(i32, i32)>,
    pub legend: Vec<Key>,
    /// What hover and focus read out, in the order that the arrow keys take.
    pub spots: Vec<Spot>,
    /// The chart in words.
    pub summary: Text,
}

/// All marks of one class, as one SVG path.
#[derive(Debug)]
pub struct Shape {
    pub class: &'static str,
    pub tone: Option<Tone>,
    pub path: String,
}

#[derive(Debug)]
pub struct Label {
    pub x: i32,
    pub y: i32,
    pub class: &'static str,
    pub text: Text,
}

#[derive(Debug)]
pub struct Key {
    pub tone: Tone,
    pub label: Text,
    pub amount: Option<Text>,
}

#[derive(Debug)]
pub struct Spot {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
    pub reading: Text,
    /// On a curve, the x that it stands for.
    pub value: f64,
}

impl Drawing {
    pub fn nearest_spot(&self, x: i32, y: i32) -> Option<usize> {
        let outside = |at: i32, low: i32, high: i32| (low - at).max(at - high).max(0);
        let distance =
            |spot: &Spot| (outside(y, spot.top, spot.bottom), outside(x, spot.left, spot.right));
        (0..self.spots.len()).min_by_key(|&position| distance(&self.spots[position]))
    }

    pub(super) fn line(&mut self, class: &'static str, tone: Option<Tone>, points: &[(i32, i32)]) {
        let points = points.iter().map(|&(x, y)| (x, y * FINE));
        self.fine_line(class, tone, &points.collect::<Vec<_>>());
    }

    /// With y in tenths of a pixel, since a slope through whole ones wobbles.
    pub(super) fn fine_line(
        &mut self,
        class: &'static str,
        tone: Option<Tone>,
        points: &[(i32, i32)],
    ) {
        let found = self.shapes.iter().position(|shape| (shape.class, shape.tone) == (class, tone));
        let position = found.unwrap_or_else(|| {
            self.shapes.push(Shape { class, tone, path: String::new() });
            self.shapes.len() - 1
        });
        let path = &mut self.shapes[position].path;
        for (step, (x, y)) in points.iter().enumerate() {
            let command = if step == 0 { 'M' } else { 'L' };
            // Writing to a string cannot fail.
            let _ = match (y / FINE, y % FINE) {
                (y, 0) => write!(path, "{command}{x} {y}"),
                (y, tenths) => write!(path, "{command}{x} {y}.{tenths}"),
            };
        }
    }

    pub(super) fn area(
        &mut self,
        class: &'static str,
        tone: Option<Tone>,
        (left, right): (i32, i32),
        (top, bottom): (i32, i32),
    ) {
        self.line(
            class,
            tone,
            &[(left, top), (right, top), (right, bottom), (left, bottom), (left, top)],
        );
    }

    pub(super) fn label(&mut self, class: &'static str, x: i32, y: i32, text: Text) {
        self.labels.push(Label { x, y, class, text });
    }

    /// An x axis along `y`, with its ticks.
    pub(super) fn axis(&mut self, y: i32, scale: &Scale, measure: Measure) {
        self.line("axis", None, &[(0, y), (WIDTH, y)]);
        let mut ticks = Vec::new();
        for tick in scale.ticks() {
            let x = scale.place(tick, WIDTH);
            self.line("axis", None, &[(x, y), (x, y + 4)]);
            ticks.push((x, measure.tick(tick)));
        }
        self.ticks(y + LINE - 2, ticks);
    }

    /// An entry that stands for several marks shows no amount.
    pub(super) fn key(&mut self, tone: Tone, label: &Text, amount: Option<Text>) {
        match self.legend.iter_mut().find(|key| key.tone == tone && key.label == *label) {
            Some(key) if key.amount != amount => key.amount = None,
            Some(_) => {}
            None => self.legend.push(Key { tone, label: label.clone(), amount }),
        }
    }

    pub(super) fn mention_rows_beyond_the_most(&mut self, rows: usize) {
        if rows > MOST_ROWS {
            self.height += LINE;
            self.label("tick", 0, self.height - 4, text!("and {} more", rows - MOST_ROWS));
        }
    }
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Series(number) => ["s0", "s1", "s2", "s3", "s4", "s5"][usize::from(number % 6)],
            Self::Neutral => "neutral",
            Self::Free => "free",
            Self::Over => "over",
            Self::Here => "here",
        }
    }
}
