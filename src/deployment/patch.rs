//! A change to the user's own deployment, as a Kubernetes patch or a Compose override.

use crate::advice::Snippet;
use crate::quantity::{Bytes, Unit};
use crate::sheet::{InputSpec, Scenario, Value};

/// It holds only what the scenario knows, and none of a user's text.
pub struct Patch {
    /// What the engine's container is usually called.
    container: &'static str,
    replicas: Option<u64>,
    memory: Option<Bytes>,
    cores: Option<u64>,
    /// An empty value resets its variable.
    variables: Vec<(&'static str, String)>,
    /// A sentence on the variables, for the instructions and for a comment above them.
    caution: &'static str,
}

impl Patch {
    pub fn new(scenario: &Scenario, variables: Vec<(&'static str, String)>) -> Self {
        let hardware = &scenario.sheet.hardware;
        let given = |input: &InputSpec| match scenario.top().set_value(input)? {
            Value::Whole(whole) => u64::try_from(*whole).ok(),
            _ => None,
        };
        Self {
            container: scenario.sheet.id,
            replicas: given(hardware.nodes),
            memory: given(hardware.memory).map(|bytes| Bytes(bytes.into())),
            cores: hardware.cores.and_then(given),
            variables,
            caution: "",
        }
    }

    pub fn caution(self, caution: &'static str) -> Self {
        Self { caution, ..self }
    }

    /// None if there is nothing to set in a container.
    pub fn snippets(&self) -> Vec<Snippet> {
        if self.variables.is_empty() && self.memory.is_none() {
            return Vec::new();
        }
        let Self { container, caution, .. } = self;
        let patching = format!(
            "Change the container's name to yours, and run kubectl patch statefulset NAME \
             --patch-file {container}-patch.yaml. The pods restart one by one. {caution}"
        );
        let overriding = format!(
            "Change the service's name to yours, and save this beside compose.yaml, or merge it \
             into the override that is there. docker compose up -d then restarts the nodes. \
             With a service for each node, repeat it for each, without replicas. {caution}"
        );
        let patch_file = format!("{container}-patch.yaml");
        vec![
            Snippet::new(
                "kubernetes",
                "Kubernetes patch",
                &patch_file,
                patching.trim_end(),
                self.kubernetes(),
            ),
            Snippet::new(
                "compose",
                "Compose",
                "compose.override.yaml",
                overriding.trim_end(),
                self.compose(),
            ),
        ]
    }

    /// Requests equal limits, so that the pod is not the first to be evicted.
    fn kubernetes(&self) -> String {
        let amounts = [
            entry("cpu", self.cores.map(|cores| format!("\"{cores}\""))),
            entry("memory", self.memory.map(kubernetes_size)),
        ];
        let resources =
            block("resources", &[block("requests", &amounts), block("limits", &amounts)]);
        let variable =
            |(name, value): &(&str, String)| format!("- name: {name}\n  value: \"{value}\"\n");
        let variables = self.commented(self.variables.iter().map(variable).collect());
        let container = block("env", &[variables]) + &resources;
        let container = format!("- name: {}\n{}", self.container, indented(&container));
        let pod = block("spec", &[block("containers", &[container])]);
        block("spec", &[entry("replicas", self.replicas), block("template", &[pod])])
    }

    fn compose(&self) -> String {
        let size = |size: Bytes| size.compact().to_lowercase();
        let limits = [
            entry("cpus", self.cores.map(|cores| format!("\"{cores}\""))),
            entry("memory", self.memory.map(size)),
        ];
        let resources = block("resources", &[block("limits", &limits)]);
        let deploy = block("deploy", &[entry("replicas", self.replicas), resources]);
        let variable = |(name, value): &(&str, String)| format!("{name}: \"{value}\"\n");
        let variables = self.commented(self.variables.iter().map(variable).collect());
        // Compose refuses a file whose two spellings of a limit differ.
        let older = [entry("mem_limit", self.memory.map(size)), limits[0].clone()].concat();
        block(
            "services",
            &[block(self.container, &[block("environment", &[variables]), older, deploy])],
        )
    }

    fn commented(&self, variables: String) -> String {
        match self.caution.is_empty() || variables.is_empty() {
            true => variables,
            false => format!("# {}\n{variables}", self.caution),
        }
    }
}

/// Nothing without a value.
pub fn entry(key: &str, value: Option<impl std::fmt::Display>) -> String {
    value.map_or(String::new(), |value| format!("{key}: {value}\n"))
}

/// Nothing without entries.
pub fn block(key: &str, entries: &[String]) -> String {
    match entries.concat() {
        body if body.is_empty() => body,
        body => format!("{key}:\n{}", indented(&body)),
    }
}

fn indented(lines: &str) -> String {
    lines.lines().flat_map(|line| ["  ", line, "\n"]).collect()
}

fn kubernetes_size(size: Bytes) -> String {
    match size.in_whole_units() {
        (count, Unit::Byte) => count.to_string(),
        (count, unit) => format!("{count}{}", unit.symbol().trim_end_matches('B')),
    }
}
