//! The Kylin sheet against the answers of Kylin, Spark and YARN.

mod advice;
#[path = "../../support/mod.rs"]
mod common;
mod compare;
mod compare_yarn;
mod draw;
mod errors;
mod exports;
mod import;
mod live;
mod plans;
mod probe;
mod queues;
mod replay;
mod sheet;
mod support;
