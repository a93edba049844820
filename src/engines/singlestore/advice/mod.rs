//! What to set, and how to apply it.

pub mod export;
pub mod questions;
pub mod recommend;
