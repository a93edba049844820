//! SingleStore cannot be run in a test, so these check each documented rule on worked numbers.

mod advice;
#[path = "../../support/mod.rs"]
mod common;
mod examples;
mod export;
mod memory;
mod messages;
mod pools;
mod queues;
mod readers;
mod support;
