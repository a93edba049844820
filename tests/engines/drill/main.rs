//! The Drill sheet against the real engine's answers, and as its users meet it.

mod compare;
mod findings;
mod queries;
mod replay;
mod support;
