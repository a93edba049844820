//! The Java virtual machine, which three of the engines run on.

pub mod errors;
