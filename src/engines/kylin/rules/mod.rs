//! The arithmetic of Kylin, Spark and YARN. Nothing here knows an input.

pub mod admission;
pub mod auto;
pub mod host;
pub mod mib;
pub mod retry;
pub mod run;
pub mod setup;
pub mod spark;
pub mod yarn;
