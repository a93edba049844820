//! What to set, and how to apply it.

mod deployment;
pub mod export;
mod plan;
mod pool_statements;
mod pools;
pub mod questions;
pub mod recommend;

use super::model::Model;
use crate::advice::{Advice, Draft};
use crate::sheet::Change;
use crate::text::Text;

fn advise(change: Change, reason: Text) -> Advice {
    Advice { change, reason }
}

/// Takes a step's advice, worked out with all earlier advice applied.
fn follow(draft: &mut Draft, step: &dyn Fn(&Model<'_>) -> Vec<Advice>) {
    let advice = step(&Model::read(draft.scenario().top()));
    draft.take(advice);
}

/// A quarter on top, for what cannot be known beforehand.
fn with_margin(needed: u128) -> u128 {
    needed + needed.div_ceil(4)
}
