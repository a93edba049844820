//! What to set, what admins ask, and the settings as Drill takes them.

mod deployment;
pub mod export;
pub mod questions;
mod reasons;
pub mod recommend;
mod sizes;
