//! Ignite's arithmetic, as plain functions of typed values.

pub mod columns;
pub mod host;
pub mod layout;
pub mod operator;
pub mod query;
pub mod quota;
pub mod row;
