//! What to set, what to ask, and the settings in Ignite's own forms.

mod deployment;
mod export;
mod needs;
mod questions;
mod recommend;
mod split;

pub use export::snippets;
pub use questions::QUESTIONS;
pub use recommend::recommend;
