//! The services of a Compose file.

use super::container::joined;
use super::template::field;
use super::{Container, Form, Image};
use crate::formats::yaml::Node;
use crate::formats::{Field, Flaw};
use crate::text;
use crate::text::Text;

/// How many services may extend one another in a row.
const LONGEST_LINEAGE: usize = 8;
const SERVICE_KEYS: [&str; 5] = ["environment", "mem_limit", "ports", "links", "container_name"];

/// The first version of the format, and an excerpt, have the services at the top.
pub(super) fn services(root: &Node) -> Option<&Node> {
    let is_service = |it: &Node| !it.text_at("image").is_empty() && it.any(&SERVICE_KEYS).is_some();
    let listed = root.get("services").filter(|it| it.entries().next().is_some());
    let is_chart = root.any(&["image", "replicaCount", "resources"]).is_some();
    listed
        .or(root.entries().all(|(_, it)| is_service(it)).then_some(root))
        .filter(|it| !is_chart && it.entries().next().is_some())
}

pub(super) fn containers(services: &Node, problems: &mut Vec<(usize, Text)>) -> Vec<Container> {
    let read = |(name, service)| Service::new(service, services).container(name, problems);
    services.entries().map(read).collect()
}

/// A service, then those of the same file that it extends.
struct Service<'a>(Vec<&'a Node>);

impl<'a> Service<'a> {
    fn new(service: &'a Node, all: &'a Node) -> Self {
        let parent = |child: &&'a Node| {
            let name = child.any(&["extends.service", "extends"])?.text()?;
            all.get(name).filter(|_| child.at("extends.file").is_none())
        };
        Self(std::iter::successors(Some(service), parent).take(LONGEST_LINEAGE).collect())
    }

    fn at(&self, path: &str) -> Option<&'a Node> {
        self.0.iter().find_map(|layer| layer.at(path))
    }

    fn field(&self, path: &str) -> Option<Field> {
        self.at(path).and_then(field).map(interpolated)
    }

    fn container(&self, name: &str, problems: &mut Vec<(usize, Text)>) -> Container {
        let line = self.0[0].line;
        let mut agreed = |short, long| self.agreed(short, long, problems);
        let mut container = Container {
            form: Form::Compose,
            line,
            name: name.into(),
            image: self
                .field("image")
                .or(self.field("build.context"))
                .or(self.field("build"))
                .map(|it| Image::read(&it)),
            memory: agreed("mem_limit", "deploy.resources.limits.memory"),
            cpu: agreed("cpus", "deploy.resources.limits.cpus"),
            replicas: agreed("scale", "deploy.replicas"),
            memory_request: self
                .field("mem_reservation")
                .or(self.field("deploy.resources.reservations.memory")),
            has_unseen_variables: ["env_file", "extends.file", "build"]
                .iter()
                .any(|it| self.at(it).is_some()),
            ..Container::default()
        };
        if container.is_whole() && self.field("deploy.mode").is_none_or(|mode| !mode.is("global")) {
            container.replicas.get_or_insert(Field::new("1", line));
        }
        container.command = joined(["entrypoint", "command"].iter().filter_map(|key| self.at(key)))
            .map(interpolated);
        for environment in self.0.iter().rev().filter_map(|layer| layer.get("environment")) {
            set_variables(environment, &mut container);
        }
        container.finished()
    }

    /// A setting with two spellings, which Compose refuses if they differ.
    fn agreed(
        &self,
        short: &'static str,
        long: &'static str,
        problems: &mut Vec<(usize, Text)>,
    ) -> Option<Field> {
        let Some((one, other)) = self.field(short).zip(self.field(long)) else {
            return self.field(short).or(self.field(long));
        };
        let is_same = match short {
            "mem_limit" => Form::Compose.memory(&one.text) == Form::Compose.memory(&other.text),
            _ => Form::Compose.cpu(&one.text) == Form::Compose.cpu(&other.text),
        };
        if !is_same {
            problems.push((
                one.line,
                text!("`{}` and `{}` differ, which Compose refuses.", short, long),
            ));
        }
        is_same.then_some(other)
    }
}

/// A map, or a list of `NAME=value`. A name alone takes its value from the user's shell.
fn set_variables(environment: &Node, container: &mut Container) {
    for (name, value) in environment.entries() {
        container.set_variable(name, field(value).map(interpolated), value.line);
    }
    for pair in environment.items().iter().filter_map(field) {
        match pair.text.split_once('=') {
            Some((name, value)) => {
                container.set_variable(name, Some(interpolated(pair.with_text(value))), pair.line)
            }
            None => container.set_variable(&pair.text, None, pair.line),
        }
    }
}

/// `${NAME:-default}` is its default. Any other reference stays, and is unresolved.
fn interpolated(written: Field) -> Field {
    let mut plain = written.with_text("");
    let mut rest = written.text.as_str();
    while let Some((before, reference)) = rest.split_once("${")
        && let Some((inside, after)) = reference.split_once('}')
    {
        let operation = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let default = operation.trim_start_matches(':').strip_prefix('-');
        plain.text.extend([before, default.unwrap_or("$")]);
        rest = after;
    }
    plain.text += rest;
    plain.flaw = plain.flaw.or(plain.text.contains('$').then_some(Flaw::Unresolved));
    plain
}
