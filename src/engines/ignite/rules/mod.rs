//! Ignite's arithmetic, as plain functions of typed values.

pub mod affinity;
pub mod columns;
pub mod heap;
pub mod host;
pub mod layout;
pub mod operator;
pub mod query;
pub mod quota;
pub mod region;
pub mod rounding;
pub mod row;
pub mod storage;
