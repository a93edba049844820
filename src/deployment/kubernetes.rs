//! The containers of Kubernetes manifests and patches.

use std::collections::{BTreeMap, BTreeSet};

use super::container::joined;
use super::template::field;
use super::{Container, Image};
use crate::formats::yaml::Node;
use crate::formats::{Field, Flaw};

/// Their pods end, so they are no engine's nodes.
const JOBS: [&str; 2] = ["Job", "CronJob"];
const REPLICATED: [&str; 5] =
    ["StatefulSet", "Deployment", "ReplicaSet", "ReplicationController", "DeploymentConfig"];
/// Bytes that references may add to the variables of one text.
const EXPANSION_BUDGET: usize = 1 << 20;

/// A `List` stands for its items.
pub(super) fn unlisted(root: &Node) -> Vec<&Node> {
    match root.any(&["items", "objects"]).filter(|_| root.get("apiVersion").is_some()) {
        Some(items) => items.items().iter().flat_map(unlisted).collect(),
        None => vec![root],
    }
}

pub(super) fn is_manifest(node: &Node) -> bool {
    node.get("apiVersion").and(node.get("kind")).is_some() || pod_of(node).is_some()
}

/// Also of a fragment that starts further down.
fn pod_of(node: &Node) -> Option<&Node> {
    let places = ["spec.template.spec", "template.spec", "spec"].map(|path| node.at(path));
    places.into_iter().flatten().chain([node]).find(|pod| !pod.items_at("containers").is_empty())
}

pub(super) fn containers(manifests: &[Node]) -> Vec<Container> {
    let of_kind = |kind| manifests.iter().filter(move |it| it.text_at("kind") == kind);
    let maps =
        of_kind("ConfigMap").filter_map(|it| Some((it.text_at("metadata.name"), it.get("data")?)));
    let mut reader =
        Reader { maps: maps.collect(), used: BTreeSet::new(), budget: EXPANSION_BUDGET };
    // `kubectl get all` lists a workload, and again each of its pods.
    let is_owned = |it: &Node| it.at("metadata.ownerReferences").is_some();
    let has_owner =
        manifests.iter().any(|it| REPLICATED.contains(&it.text_at("kind")) && !is_owned(it));
    let pods = of_kind("Pod").count();
    let mut containers = Vec::new();
    for manifest in manifests.iter().filter(|it| !JOBS.contains(&it.text_at("kind"))) {
        if !(has_owner && is_owned(manifest)) {
            containers.extend(reader.workload(manifest, pods > 1));
        }
    }
    containers.extend(reader.unused_variables());
    containers.into_iter().map(Container::finished).collect()
}

struct Reader<'a> {
    /// The data of each ConfigMap.
    maps: BTreeMap<&'a str, &'a Node>,
    used: BTreeSet<&'a str>,
    budget: usize,
}

impl<'a> Reader<'a> {
    fn workload(&mut self, manifest: &'a Node, pods_are_listed: bool) -> Vec<Container> {
        let Some(pod) = pod_of(manifest) else { return Vec::new() };
        let kind = manifest.text_at("kind");
        let is_sidecar = |it: &&Node| it.text_at("restartPolicy") == "Always";
        let sidecars = pod.items_at("initContainers").iter().filter(is_sidecar);
        let specs: Vec<_> = pod.items_at("containers").iter().chain(sidecars).collect();
        let has_default_count = REPLICATED.contains(&kind) || kind == "Pod" && pods_are_listed;
        let read = |spec: &&'a Node| {
            let mut container = self.container(spec, pod);
            let one =
                (has_default_count && container.is_whole()).then(|| Field::new("1", manifest.line));
            container.replicas =
                manifest.any(&["spec.replicas", "replicas"]).and_then(field).or(one);
            container.killed = killed(manifest, &container.name);
            container.owner = manifest.text_at("metadata.name").into();
            container.has_siblings = specs.len() > 1;
            container
        };
        specs.iter().map(read).collect()
    }

    fn container(&mut self, spec: &'a Node, pod: &Node) -> Container {
        let mut container = Container {
            line: spec.line,
            name: spec.text_at("name").into(),
            image: spec.get("image").and_then(field).map(|image| Image::read(&image)),
            memory_volume: memory_volume(spec, pod),
            ..Container::default()
        };
        spec.get("resources").into_iter().for_each(|it| container.set_resources(it));
        if container.memory.is_none() {
            container.memory = pod.at("resources.limits.memory").and_then(field);
            container.shares_memory = pod.items_at("containers").len() > 1;
        }
        container.cpu = container.cpu.or_else(|| field(pod.at("resources.limits.cpu")?));
        container.command = joined(["command", "args"].iter().filter_map(|key| spec.get(key)));
        for source in spec.items_at("envFrom") {
            self.import_variables(source, &mut container);
        }
        for variable in spec.items_at("env") {
            let value = self.value(variable, &container);
            container.set_variable(variable.text_at("name"), value, variable.line);
        }
        container
    }

    fn map(&mut self, name: &'a str) -> Option<&'a Node> {
        self.used.insert(name);
        self.maps.get(name).copied()
    }

    /// `None` once references have added too much.
    fn copy(&mut self, value: Field) -> Option<Field> {
        self.budget = self.budget.checked_sub(value.text.len() + 16)?;
        Some(value)
    }

    fn import_variables(&mut self, source: &'a Node, container: &mut Container) {
        let data = self.map(source.text_at("configMapRef.name"));
        container.has_unseen_variables |= data.is_none();
        for (name, value) in data.iter().flat_map(|data| data.entries()) {
            let Some(value) = self.copy(field(value).unwrap_or_default()) else {
                container.has_unseen_variables = true;
                return;
            };
            container.set_variable(&[source.text_at("prefix"), name].concat(), Some(value), 0);
        }
    }

    fn value(&mut self, variable: &'a Node, container: &Container) -> Option<Field> {
        let Some(source) = variable.get("valueFrom") else {
            let written = variable.get("value").and_then(field);
            return Some(self.expand(written.unwrap_or(Field::new("", variable.line)), container));
        };
        let data = self.map(source.text_at("configMapKeyRef.name"))?;
        self.copy(field(data.get(source.text_at("configMapKeyRef.key"))?)?)
    }

    /// `$(NAME)` is an earlier variable.
    fn expand(&mut self, written: Field, container: &Container) -> Field {
        let mut expanded = written.with_text("");
        let mut rest = written.text.as_str();
        while let Some((before, reference)) = rest.split_once("$(")
            && let Some((name, after)) = reference.split_once(')')
        {
            self.budget = self.budget.saturating_sub(container.variables.0.len());
            let known = (self.budget > 0).then(|| container.variables.get(name).cloned()).flatten();
            let value = known.and_then(|value| self.copy(value));
            let value =
                value.unwrap_or(Field { flaw: Some(Flaw::Unresolved), ..Field::new("$", 0) });
            expanded.text.extend([before, &value.text]);
            expanded.flaw = expanded.flaw.or(value.flaw);
            rest = after;
        }
        expanded.text += rest;
        expanded
    }

    /// A ConfigMap of variables whose workload is in another file.
    fn unused_variables(&self) -> impl Iterator<Item = Container> {
        let unused = self.maps.iter().filter(|(name, _)| !self.used.contains(*name));
        unused.filter_map(|(name, data)| {
            let mut container =
                Container { line: data.line, name: (*name).into(), ..Container::default() };
            for (name, value) in data.entries().filter(|(name, _)| !name.contains('.')) {
                container.set_variable(name, field(value), value.line);
            }
            container.has_unseen_variables = true;
            (!container.variables.0.is_empty()).then_some(container)
        })
    }
}

fn killed(pod: &Node, name: &str) -> Option<usize> {
    let status =
        pod.items_at("status.containerStatuses").iter().find(|it| it.text_at("name") == name)?;
    let reasons =
        ["state.terminated.reason", "lastState.terminated.reason"].map(|it| status.at(it));
    reasons.into_iter().flatten().find(|it| it.text() == Some("OOMKilled")).map(|it| it.line)
}

fn memory_volume(spec: &Node, pod: &Node) -> Option<usize> {
    let mounted: BTreeSet<_> =
        spec.items_at("volumeMounts").iter().map(|it| it.text_at("name")).collect();
    let is_in_memory = |volume: &&Node| {
        volume.text_at("emptyDir.medium") == "Memory" && mounted.contains(volume.text_at("name"))
    };
    pod.items_at("volumes").iter().find(is_in_memory).map(|volume| volume.line)
}
