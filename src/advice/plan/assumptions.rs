//! What a plan rests on, for whoever must approve it.

use super::Machines;
use super::search::Cluster;
use crate::quantity::Quantity;
use crate::sheet::outlook::{FULL_SPEED, GROWTH, MONTHS, NODES_DOWN};
use crate::sheet::{Mark, Role, Scenario, labels};
use crate::text;
use crate::text::Text;

/// What the verdict on one option does not cover.
pub(super) fn gaps(cluster: &Cluster) -> Vec<Text> {
    let Cluster { report, wanted, .. } = cluster;
    let unchecked = (!report.unchecked.is_empty())
        .then(|| text!("Not checked: {}.", Text::join("; ", report.unchecked.iter().cloned())));
    let wanted =
        (!wanted.is_empty()).then(|| text!("It would be more exact with {}.", labels(wanted)));
    unchecked.into_iter().chain(wanted).collect()
}

/// `gaps` are those of the best option.
pub(super) fn list(question: &Scenario, machines: &Machines, gaps: &[Text]) -> Vec<String> {
    let top = question.top();
    let horizon = match (top.get(&GROWTH), top.get(&MONTHS)) {
        (growth, months @ 1..) if growth > 0.0 => text!(
            "The data grows by {} a year, and the cluster holds it for {} months.",
            Quantity::Fraction(growth),
            months
        ),
        _ => text!("The data stays as it is today."),
    };
    let losses = match top.get(&NODES_DOWN) {
        0 => text!("No node is ever down."),
        1 => text!("The workload still fits with any one node down."),
        down => text!("The workload still fits with any {} nodes down.", down),
    };
    let speed = match top.get(&FULL_SPEED) {
        true => text!(
            "With the recommended settings, no work waits, spills or shares a core beyond what was allowed."
        ),
        false => {
            text!("With the recommended settings the work finishes, though it may wait or spill.")
        }
    };
    let prices = match machines.list.iter().any(|machine| machine.price.is_some()) {
        true => text!(
            "A cost is the listed price times the nodes, for the same period. Licences and other hosts are extra."
        ),
        false => text!(
            "No prices were given, so clusters are ranked by total size, with a core counted as 8 GiB."
        ),
    };
    let mut examples = question.marked(Mark::Example);
    examples.retain(|cell| cell.input.role == Role::Workload);
    let example = (!examples.is_empty())
        .then(|| text!("These values are the example's, not yours: {}.", labels(&examples)));
    let locked = question.marked(Mark::Locked);
    let locked =
        (!locked.is_empty()).then(|| text!("These settings are locked: {}.", labels(&locked)));
    let sentences = example
        .into_iter()
        .chain([horizon, losses, speed, prices])
        .chain(locked)
        .chain(gaps.iter().cloned());
    sentences.map(|sentence| sentence.to_string()).collect()
}
