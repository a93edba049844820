//! The Drillbits, their limits and their memory variables, for Kubernetes and Compose.

use super::export::variables;
use crate::advice::Snippet;
use crate::deployment::patch::Patch;
use crate::engines::drill::inputs::node::PROCESS_CAP;
use crate::engines::drill::model::Model;
use crate::sheet::Scenario;

const CAUTION: &str = "DRILLBIT_MAX_PROC_MEM works only with drillbit.sh, and as a percentage it \
                       is of the host's RAM.";

pub fn snippets(scenario: &Scenario) -> Vec<Snippet> {
    let variables = variables(&Model::read(scenario.top())).into_iter();
    let variables: Vec<_> =
        variables.map(|(name, value)| (name, value.unwrap_or_default())).collect();
    let has_cap = scenario.top().is_set(&PROCESS_CAP);
    Patch::new(scenario, variables).caution(if has_cap { CAUTION } else { "" }).snippets()
}
