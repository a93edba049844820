//! SingleStore cannot be run in a test, so these check each documented rule on worked numbers.

mod examples;
mod support;
