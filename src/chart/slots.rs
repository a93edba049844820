//! Lays out rows of cells.

use super::drawing::LINE;
use super::{Drawing, MOST_ROWS, SlotRow, Slots, Spot, Tone, WIDTH};
use crate::text;
use crate::text::Text;

const THICKNESS: i32 = 22;
const MOST_CELLS: u64 = 48;
/// A short row keeps cells of this many to the width, rather than stretch them.
const FEWEST_CELLS: u64 = 16;

impl Slots {
    pub(super) fn draw(&self) -> Drawing {
        let rows = &self.rows[..self.rows.len().min(MOST_ROWS)];
        let length =
            |row: &SlotRow| row.runs.iter().fold(0_u64, |sum, run| sum.saturating_add(run.count));
        let per_cell = rows.iter().map(length).max().unwrap_or(0).div_ceil(MOST_CELLS).max(1);
        let cells = |row: &SlotRow| row.runs.iter().map(|run| run.count.div_ceil(per_cell)).sum();
        let across = rows.iter().map(cells).fold(FEWEST_CELLS, u64::max);

        let mut drawing = Drawing::default();
        let summaries: Vec<Text> =
            rows.iter().map(|row| draw_row(row, per_cell, across, &mut drawing)).collect();
        drawing.summary = Text::join(" ", summaries);
        if per_cell > 1 {
            drawing.key(Tone::Free, &text!("One cell"), Some(text!("up to {}", per_cell)));
        }
        drawing.mention_rows_beyond_the_most(self.rows.len());
        drawing
    }
}

/// Returns the row in words.
fn draw_row(row: &SlotRow, per_cell: u64, across: u64, drawing: &mut Drawing) -> Text {
    let top = drawing.height + LINE + 2;
    let bottom = top + THICKNESS;
    let edge = |cell: u64| (cell * WIDTH as u64 / across) as i32;
    drawing.height = bottom + 6;

    let (mut words, mut counts) = (Vec::new(), Vec::new());
    let mut start = 0;
    for run in row.runs.iter().filter(|run| run.count > 0) {
        let end = start + run.count.div_ceil(per_cell);
        for cell in start..end {
            drawing.area("area", Some(run.tone), (edge(cell), edge(cell + 1)), (top, bottom));
        }
        let reading = text!("{}: {}", run.label.clone(), run.count);
        drawing.key(run.tone, &run.label, Some(text!("{}", run.count)));
        words.push(reading.clone());
        counts.push(text!("{}", run.count));
        drawing.spots.push(Spot {
            left: edge(start),
            right: edge(end),
            top,
            bottom,
            reading,
            value: 0.0,
        });
        start = end;
    }
    drawing.title(top - 7, row.label.clone(), Text::join(" + ", counts));
    text!("{}. {}.", row.label.clone(), Text::join("; ", words))
}
