//! Helm values. Every chart names its own keys, so this reads those that charts have in common.

use super::container::joined;
use super::template::field;
use super::{Container, Form, Image};
use crate::formats::yaml::Node;

const COUNTS: [&str; 4] = ["replicaCount", "replicas", "count", "nodeCount"];
const JVM_OPTIONS: [&str; 6] =
    ["jvmOpts", "jvmOptions", "jvmArgs", "javaOpts", "javaOptions", "JVM_OPTS"];
const ENVIRONMENTS: [&str; 6] =
    ["env", "envVars", "environment", "extraEnv", "extraEnvs", "extraEnvVars"];
/// Keys under which a chart keeps more of its main container's values.
const MAIN_PARTS: [&str; 7] =
    ["server", "node", "nodes", "cluster", "statefulset", "statefulSet", "deployment"];
/// Subcharts and their components lie no deeper.
const DEEPEST_COMPONENT: usize = 3;

/// The chart's own values, and each part that has an image or resources of its own.
pub(super) fn containers(root: &Node) -> Vec<Container> {
    let mut containers = Vec::new();
    collect("", root, DEEPEST_COMPONENT, &mut containers);
    containers
}

fn collect(name: &str, values: &Node, depth: usize, found: &mut Vec<Container>) {
    if values.text_at("enabled") == "false" {
        return;
    }
    let mut container = Container {
        form: Form::Helm,
        line: values.line,
        name: name.into(),
        has_unseen_variables: true,
        values: values.clone(),
        ..Container::default()
    };
    add(values, &mut container);
    let repository = container.image.as_ref().map_or(String::new(), |it| it.repository.clone());
    let mut parts = Vec::new();
    for (key, part) in values.entries().filter(|(key, _)| depth > 0 && *key != "image") {
        let is_main =
            MAIN_PARTS.contains(&key) || repository.rsplit(['/', '-']).next() == Some(key);
        if is_main && (container.image.is_none() || image(part).is_none()) {
            add(part, &mut container);
        } else if part.entries().next().is_some() {
            collect(key, part, depth - 1, &mut parts);
        }
    }
    let is_sized = container.says_anything() || container.memory_request.is_some();
    let container = container.finished();
    let is_counted = container.replicas.is_some() && container.is_engine();
    if container.is_whole() || is_sized || is_counted || values.get("replicaCount").is_some() {
        found.push(container);
    }
    found.append(&mut parts);
}

fn add(values: &Node, container: &mut Container) {
    container.image = image(values).or(container.image.take());
    container.replicas = values.any(&COUNTS).and_then(field).or(container.replicas.take());
    if let Some(resources) = values.get("resources").filter(|it| it.entries().next().is_some()) {
        container.set_resources(resources);
    }
    if let Some(options) = values.any(&JVM_OPTIONS) {
        container.set_variable("JVM_OPTS", joined([options]), options.line);
    }
    for environment in ENVIRONMENTS.iter().filter_map(|key| values.get(key)) {
        for (name, value) in environment.entries() {
            container.set_variable(name, field(value), value.line);
        }
        for variable in environment.items() {
            let value = variable.get("value").and_then(field);
            container.set_variable(variable.text_at("name"), value, variable.line);
        }
    }
}

fn image(values: &Node) -> Option<Image> {
    let name = values.any(&["image.repository", "image.name", "image"]).and_then(field)?;
    let image = Image::read(&name);
    let tag = values.any(&["image.tag", "imageTag", "tag"]).and_then(field);
    Some(Image { tag: tag.unwrap_or(image.tag), ..image })
}
