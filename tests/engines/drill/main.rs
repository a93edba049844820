//! The Drill sheet against the real engine's answers, and as its users meet it.

mod advice;
#[path = "../../support/mod.rs"]
mod common;
mod compare;
mod draw;
mod exports;
mod field;
mod findings;
mod live;
mod messages;
mod plans;
mod queries;
mod replay;
mod settings;
mod spill;
mod support;
mod usage;
