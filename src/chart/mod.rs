//! Charts as data, and the geometry that draws them. Nothing here knows a browser.

mod bars;
mod curve;
mod drawing;
mod labels;
mod plot;
mod scale;
mod slots;

pub use drawing::{Drawing, Key, Label, Shape, Spot, WIDTH};
pub use plot::*;
pub use scale::Scale;

/// Rows beyond this are summed up in one line, which keeps a chart under 500 marks.
const MOST_ROWS: usize = 10;

impl Plot {
    pub fn draw(&self) -> Drawing {
        match self {
            Self::Bars(bars) => bars.draw(),
            Self::Curve(curve) => curve.draw(),
            Self::Slots(slots) => slots.draw(),
        }
    }
}
