//! The nodes, their memory and their JVM flags, for Kubernetes and Compose.

use super::export::jvm_flags;
use crate::advice::Snippet;
use crate::deployment::patch::Patch;
use crate::sheet::Scenario;

const CAUTION: &str = "This replaces JVM_OPTS: add your other flags to it. Quotas and data regions \
                       go in the Spring XML.";

pub fn snippets(scenario: &Scenario) -> Vec<Snippet> {
    let flags = jvm_flags(scenario.top());
    let variables = Vec::from_iter((!flags.is_empty()).then(|| ("JVM_OPTS", flags.join(" "))));
    Patch::new(scenario, variables).caution(CAUTION).snippets()
}
