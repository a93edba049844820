//! What to set, what to ask, and the settings in Ignite's own forms.

mod export;
mod questions;
mod recommend;

pub use export::snippets;
pub use questions::QUESTIONS;
pub use recommend::recommend;
