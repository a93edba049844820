//! Sizing calculators whose numbers are the engines' own.
//!
//! Data flows one way: text, [`sheet::Scenario`], an engine's rules, [`sheet::Report`], and then
//! the page, the terminal or JSON.

pub mod advice;
pub mod bisect;
pub mod chart;
#[cfg(feature = "cli")]
pub mod cli;
pub mod deployment;
pub mod engines;
pub mod formats;
pub mod import;
pub mod jvm;
pub mod quantity;
pub mod sheet;
pub mod text;
#[cfg(feature = "web")]
pub mod ui;
