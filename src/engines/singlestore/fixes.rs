//! The ways to give a leaf more memory, for a predicted failure and a pasted one alike. Only a
//! known host says how far a limit can rise.

use super::inputs::variables::{AGGREGATOR_MAXIMUM_MEMORY, MAXIMUM_MEMORY, MAXIMUM_TABLE_MEMORY};
use super::rules::memory::{Leaf, default_table_maximum};
use crate::sheet::{Change, Finding, Item};

/// Gives each node its share of the host. A table limit that would be too high moves with it.
pub fn split_host(top: Item<'_>, leaf: &Leaf) -> Vec<Change> {
    let Some(safe) = leaf.safe_maximum() else { return Vec::new() };
    let mut changes = vec![top.change(&MAXIMUM_MEMORY, Some(safe))];
    if let Some(of_aggregator) = leaf.safe_aggregator_maximum() {
        changes.push(top.change(&AGGREGATOR_MAXIMUM_MEMORY, Some(of_aggregator)));
    }
    if leaf.given_table_maximum.is_some_and(|given| given >= safe) {
        changes.push(top.change(&MAXIMUM_TABLE_MEMORY, Some(default_table_maximum(safe))));
    }
    changes
}

pub fn more_memory(top: Item<'_>, leaf: &Leaf, finding: &mut Finding) {
    if leaf.safe_maximum() > Some(leaf.maximum()) {
        finding.try_setting(&split_host(top, leaf));
    }
}

/// Never past the engine's own share of `maximum_memory`, since queries need the rest.
pub fn more_table_memory(top: Item<'_>, leaf: &Leaf, finding: &mut Finding) {
    let raised = |maximum| {
        let limit = Some(default_table_maximum(maximum));
        (limit > leaf.known_table_maximum()).then(|| top.change(&MAXIMUM_TABLE_MEMORY, limit))
    };
    if let Some(change) = leaf.known_maximum().and_then(raised) {
        finding.try_setting(&[change]);
    }
    if let Some(safe) = leaf.safe_maximum().filter(|&safe| safe > leaf.maximum()) {
        let mut changes = split_host(top, leaf);
        changes.extend(raised(safe).filter(|_| leaf.given_table_maximum.is_some()));
        finding.try_setting(&changes);
    }
}
