//! SingleStore cannot be run in a test, so these check each documented rule on worked numbers.

mod advice;
mod capacity;
#[path = "../../support/mod.rs"]
mod common;
mod examples;
mod export;
mod known;
mod memory;
mod messages;
mod nodes;
mod planning;
mod pool_names;
mod pools;
mod queues;
mod readers;
mod support;
mod workloads;
