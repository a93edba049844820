//! `kubectl describe` of a pod or a workload. It looks like YAML, and is not.

use std::iter::Peekable;

use super::container::joined;
use super::documents::indentation;
use super::{Container, Form, Image};
use crate::formats::Field;
use crate::formats::yaml::Node;

const HEADINGS: [&str; 3] = ["Containers:", "Limits:", "Last State:"];
const DEEPEST_HEADING: usize = 8;

pub(super) fn is_output(text: &str) -> bool {
    text.lines().any(|line| HEADINGS.iter().any(|heading| line.trim_start().starts_with(heading)))
}

pub(super) fn containers(text: &str, first_line: usize) -> Vec<Container> {
    let lines = (first_line..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let root = outline(&mut lines.peekable(), 0, DEEPEST_HEADING);
    let objects = root.entries().filter(|(key, _)| *key == "Name").count();
    let (mut containers, mut owner, mut replicas) = (Vec::new(), "", None);
    for (key, value) in root.entries() {
        let listed = match key {
            "Name" => {
                owner = value.text().unwrap_or_default();
                replicas = (objects > 1).then(|| Field::new("1", value.line));
                None
            }
            "Replicas" => {
                replicas = value.field().map(|it| it.with_text(first_word(&it.text)));
                None
            }
            "Pod Template" => value.get("Containers"),
            "Containers" => Some(value),
            _ => None,
        };
        let has_siblings = listed.is_some_and(|it| it.entries().count() > 1);
        for (name, block) in listed.iter().flat_map(|it| it.entries()) {
            let read = container(name, block);
            containers.push(Container {
                owner: owner.into(),
                has_siblings,
                replicas: replicas.clone(),
                ..read
            });
        }
    }
    if containers.is_empty() {
        excerpts("", &root, &mut containers);
    }
    containers.into_iter().map(Container::finished).collect()
}

fn first_word(text: &str) -> &str {
    text.split(' ').next().unwrap_or_default()
}

/// The blocks of an excerpt that lacks its `Containers:`.
fn excerpts(name: &str, block: &Node, found: &mut Vec<Container>) {
    if block.any(&["Limits", "Last State", "Image"]).is_some() {
        return found.push(container(name, block));
    }
    block.entries().for_each(|(name, inner)| excerpts(name, inner, found));
}

fn container(name: &str, block: &Node) -> Container {
    let field = |path| block.at(path).and_then(Node::field);
    let reasons = ["State.Reason", "Last State.Reason", "Reason"].map(field);
    let words = ["Command", "Args"].iter().filter_map(|key| block.get(key));
    let mut container = Container {
        form: Form::Described,
        line: block.line,
        name: name.into(),
        image: field("Image").map(|image| Image::read(&image)),
        memory: field("Limits.memory"),
        cpu: field("Limits.cpu"),
        memory_request: field("Requests.memory"),
        has_unseen_variables: block.get("Environment Variables from").is_some()
            || block.get("Environment").is_none(),
        command: joined(words.flat_map(Node::children)),
        killed: reasons.into_iter().flatten().find(|it| it.is("OOMKilled")).map(|it| it.line),
        ..Container::default()
    };
    for (name, value) in block.get("Environment").iter().flat_map(|it| it.entries()) {
        let is_shown = |it: &Field| !it.text.starts_with("<set to");
        container.set_variable(name, value.field().filter(is_shown), value.line);
    }
    container
}

/// Lines with at least this margin, each with those that are indented under it.
fn outline<'t>(
    lines: &mut Peekable<impl Iterator<Item = (usize, &'t str)>>,
    margin: usize,
    depth: usize,
) -> Node {
    let first_line = lines.peek().map_or(0, |(line, _)| *line);
    let mut entries = Vec::new();
    while let Some((line, written)) = lines.next_if(|(_, it)| indentation(it) >= margin) {
        let content = written.trim();
        let titled = content.split_once(": ").or(content.strip_suffix(':').map(|key| (key, "")));
        let (key, value) = titled.unwrap_or(("", content));
        let inner_margin = indentation(written) + 1;
        let has_inner = lines.peek().is_some_and(|(_, next)| indentation(next) >= inner_margin);
        let mut value = Node::scalar(value.trim(), line);
        if has_inner && depth > 0 {
            let inner = outline(lines, inner_margin, depth - 1);
            // A variable's long value goes on in the lines below.
            let is_continued = key.contains('_');
            let whole = joined([&value].into_iter().chain(inner.children())).unwrap_or_default();
            value = if is_continued { Node::scalar(&whole.text, line) } else { inner };
        }
        entries.push((key.into(), value));
    }
    Node::map(entries, first_line)
}
