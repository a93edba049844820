//! The Java virtual machine, which three of the engines run on.
//!
//! Evaluation uses [`memory`] and [`errors`]. The rest is for readers.

pub mod errors;
mod flag;
mod flags;
pub mod memory;
mod refusal;

pub use flag::{Flag, read_size};
pub use flags::Flags;
pub use refusal::Refusal;
