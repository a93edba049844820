//! The declarations of the inputs, and the form that arranges them.

pub mod cap;
pub mod form;
pub mod node;
pub mod option;
pub mod options;
pub mod query;
