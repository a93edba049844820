//! Keeps labels apart. A drawing stretches to any width, so it is laid out for the narrowest, and a
//! label that needs more room has the class `wide`, which the styles hide in a narrow chart.

use super::{Drawing, Measure, WIDTH};
use crate::quantity::Quantity;
use crate::text;
use crate::text::Text;

/// In pixels, on a 360 px screen.
const NARROWEST: i32 = 306;
const GUTTER: i32 = 56;
/// In pixels, in the widest of the usual system fonts.
const LETTER: i32 = 7;
const COUNT_UNITS: [(f64, &str); 5] =
    [(1e15, " × 10¹⁵"), (1e12, "tn"), (1e9, "bn"), (1e6, "M"), (1e3, "k")];

impl Measure {
    /// A tick's round value in few letters: `2.5M`.
    pub(super) fn tick(self, value: f64) -> Text {
        match COUNT_UNITS.iter().find(|(unit, _)| value >= *unit) {
            Some(&(unit, name)) if self == Self::Count && value >= 1e4 => {
                text!("{}{}", Quantity::Real(value / unit), name)
            }
            _ => text!("{}", self.quantity(value)),
        }
    }
}

impl Drawing {
    /// Labels the x axis. Where not all labels have room, every second one does.
    pub(super) fn ticks(&mut self, y: i32, ticks: Vec<(i32, Text)>) {
        let extent = |(x, text): &(i32, Text)| {
            let length = self.length(text);
            let start = match Anchor::at(*x) {
                Anchor::Start => *x,
                Anchor::Middle => x - length / 2,
                Anchor::End => x - length,
            };
            start..start + length
        };
        let extents: Vec<_> = ticks.iter().map(extent).collect();
        let is_crowded = extents.windows(2).any(|pair| pair[0].end > pair[1].start);
        for (position, (x, text)) in ticks.into_iter().enumerate() {
            let class = match (Anchor::at(x), is_crowded && position % 2 == 1) {
                (Anchor::Start, false) => "tick",
                (Anchor::Middle, false) => "tick middle",
                (Anchor::End, false) => "tick end",
                (Anchor::Start, true) => "tick wide",
                (Anchor::Middle, true) => "tick middle wide",
                (Anchor::End, true) => "tick end wide",
            };
            self.label(class, x, y, text);
        }
    }

    /// Labels a vertical line on the side that has more room or, where neither has enough, across it.
    pub(super) fn flag(&mut self, x: i32, y: i32, text: Text) {
        let is_before = x > WIDTH / 2;
        if self.length(&text) <= x.max(WIDTH - x) {
            return self.label(if is_before { "flag before" } else { "flag after" }, x, y, text);
        }
        self.label("flag end narrow", WIDTH, y, text.clone());
        self.label(if is_before { "flag before wide" } else { "flag after wide" }, x, y, text);
    }

    /// A row's title, with a remark at its other end where there is room.
    pub(super) fn title(&mut self, y: i32, title: Text, remark: Text) {
        let has_room = self.length(&title) + self.length(&remark) <= WIDTH;
        self.label("title", 0, y, title);
        self.label(if has_room { "tick end" } else { "tick end wide" }, WIDTH, y, remark);
    }

    /// Of a label and a space, in the units of x, at the narrowest.
    fn length(&self, text: &Text) -> i32 {
        let letters = text.to_string().chars().count() as i32 + 1;
        letters * LETTER * WIDTH / if self.has_gutter { NARROWEST - GUTTER } else { NARROWEST }
    }
}

enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    fn at(x: i32) -> Self {
        match x {
            ..20 => Self::Start,
            940.. => Self::End,
            _ => Self::Middle,
        }
    }
}
