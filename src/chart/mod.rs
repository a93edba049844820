//! Charts as data, and the geometry that draws them. Nothing here knows a browser.

mod plot;

pub use plot::*;
