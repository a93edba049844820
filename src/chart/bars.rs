//! Lays out stacked bars.

use super::drawing::LINE;
use super::{Bar, Bars, Drawing, MOST_ROWS, Part, Scale, Spot, WIDTH};
use crate::text;
use crate::text::Text;

const THICKNESS: i32 = 26;
/// Narrower pieces are drawn as one.
const NARROWEST_PIECE: i32 = 20;

impl Bar {
    fn total(&self) -> f64 {
        self.parts.iter().map(Part::total).sum()
    }
}

impl Bars {
    pub(super) fn draw(&self) -> Drawing {
        let bars = &self.bars[..self.bars.len().min(MOST_ROWS)];
        let extent =
            |bar: &Bar| bar.total().max(bar.limit.as_ref().map_or(0.0, |limit| limit.value));
        let scale = Scale::new(
            0.0,
            bars.iter().map(extent).fold(0.0, f64::max) * 1.01,
            self.measure,
            false,
        );
        let mut drawing = Drawing::default();
        let summaries: Vec<Text> = (bars.iter().enumerate())
            .map(|(row, bar)| self.draw_bar(bar, bars.get(row + 1), &scale, &mut drawing))
            .collect();
        drawing.summary = Text::join(" ", summaries);
        // Limits go in front of every bar, whichever came first.
        if let Some(position) = drawing.shapes.iter().position(|shape| shape.class == "limit") {
            let limits = drawing.shapes.remove(position);
            drawing.shapes.push(limits);
        }

        drawing.axis(drawing.height, &scale, self.measure);
        drawing.height += LINE + 2;
        drawing.mention_rows_beyond_the_most(self.bars.len());
        drawing
    }

    /// Returns the bar in words.
    fn draw_bar(
        &self,
        bar: &Bar,
        next: Option<&Bar>,
        scale: &Scale,
        drawing: &mut Drawing,
    ) -> Text {
        let top = drawing.height + LINE + 2;
        let bottom = top + THICKNESS;
        let used: f64 =
            bar.parts.iter().filter(|part| part.tone != super::Tone::Free).map(Part::total).sum();
        let title = text!("{}: {}", bar.label.clone(), self.amount(used));
        drawing.label("title", 0, top - 7, title.clone());

        let mut words = vec![title];
        let mut start = 0.0;
        for part in bar.parts.iter().filter(|part| part.total() > 0.0) {
            let left = scale.place(start, WIDTH);
            start += part.total();
            let right = scale.place(start, WIDTH).max(left + 3);
            let is_divided = part.count <= ((right - left) / NARROWEST_PIECE) as u64;
            let pieces = if is_divided { part.count as i32 } else { 1 };
            let edge = |piece: i32| left + (right - left) * piece / pieces;
            for piece in 0..pieces {
                drawing.area(
                    "area",
                    Some(part.tone),
                    (edge(piece), edge(piece + 1)),
                    (top, bottom),
                );
            }
            let amount = match part.count {
                1 => self.amount(part.each),
                count => text!("{} × {}", count, self.amount(part.each)),
            };
            let reading = text!("{}: {}", part.label.clone(), amount.clone());
            drawing.key(part.tone, &part.label, Some(amount));
            words.push(reading.clone());
            drawing.spots.push(Spot { left, right, top, bottom, reading, value: start });
        }

        drawing.height = bottom + 6;
        if let Some(limit) = &bar.limit {
            let x = scale.place(limit.value, WIDTH);
            let label = text!("{}: {}", limit.label.clone(), self.amount(limit.value));
            // A limit that the next bar shares runs on, and is labelled once.
            let runs_on = next.is_some_and(|next| next.limit == bar.limit);
            let end = bottom + if runs_on { LINE + 5 } else { LINE - 2 };
            drawing.line("limit", None, &[(x, top - 3), (x, end)]);
            if !runs_on {
                drawing.flag(x, bottom + LINE - 3, label.clone());
                drawing.height += LINE - 2;
            }
            words.push(label);
        }
        text!("{}.", Text::join("; ", words))
    }

    fn amount(&self, value: f64) -> Text {
        text!("{}", self.measure.quantity(value))
    }
}
