//! Finds the YAML and JSON documents that may be a deployment's, among whatever else was pasted.

use std::ops::Range;

use super::{margins, template};
use crate::formats::yaml::{self, Node};
use crate::formats::{json, offset_in};
use crate::quantity::Bytes;
use crate::text;
use crate::text::Text;

const LARGEST_DOCUMENT: Bytes = Bytes::mib(4);
/// Of one text.
pub(super) const MOST_DOCUMENTS: usize = 2000;
/// How much of a JSON document tells whether it is worth parsing. Most are query profiles.
const JSON_HEAD: usize = 2048;

const SURE_KEYS: &str = "apiVersion,services,Blueprints,Classification,leafSpec,replicaCount";
const YAML_KEYS: &str = "image,containers,resources,replicas,hosts,jvmOpts,JVM_OPTS,drill,Limits,\
                         Containers,Last State,classification,configurations";
const JSON_KEYS: &str = "apiVersion,containers,Blueprints,Classification,classification,\
                         configurations,Configurations,host_groups,yarn-site,Instances,\
                         InstanceGroups,ReleaseLabel,AWSTemplateFormatVersion";

pub(super) struct Part<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    pub line: usize,
    is_json: bool,
}

impl Part<'_> {
    pub fn parse(&self) -> Result<Node, Text> {
        let format = if self.is_json { "JSON" } else { "YAML" };
        if Bytes(self.text.len() as u128) > LARGEST_DOCUMENT {
            return Err(text!(
                "This {} document is larger than {}. Cut it down to the engine's objects.",
                format,
                LARGEST_DOCUMENT
            ));
        }
        let plain = template::without_directives(self.text);
        let plain = if self.is_json { plain.replace('\t', " ") } else { plain };
        let mend = |damage| yaml::read(&margins::indented(&plain), self.line).map_err(|_| damage);
        yaml::read(&plain, self.line).or_else(mend).map_err(|damage| {
            match self.text.contains("{{") {
                true => template::render_it(),
                false => damage.explain(format),
            }
        })
    }

    /// Whether it is a deployment's even if it cannot be parsed.
    pub fn is_surely_one(&self) -> bool {
        !self.is_json && self.has_key(SURE_KEYS)
    }

    fn may_be_one(&self) -> bool {
        if self.is_json {
            has_json_key(self.text)
        } else {
            self.has_key(YAML_KEYS) || self.is_surely_one()
        }
    }

    fn has_key(&self, keys: &str) -> bool {
        let mut written = self.text.lines().filter_map(|line| line.split_once(':'));
        written.any(|(key, _)| is_among(key.trim_start_matches([' ', '-', '\t']), keys))
    }
}

fn is_among(key: &str, keys: &str) -> bool {
    keys.split(',').any(|known| known == key)
}

fn has_json_key(text: &str) -> bool {
    let head = (0..=JSON_HEAD.min(text.len())).rev().find_map(|end| text.get(..end));
    let before_colons = head.unwrap_or_default().split(':').rev().skip(1);
    let mut keys =
        before_colons.filter_map(|it| it.trim_end().strip_suffix('"')?.rsplit('"').next());
    keys.any(|key| is_among(key, JSON_KEYS))
}

/// A quick way out for query profiles, which come by the thousand.
pub(super) fn is_other_json(text: &str) -> bool {
    let is_object =
        text.trim_start().strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"'));
    is_object && text.trim_end().ends_with('}') && !has_json_key(text)
}

/// In the order of the text, and one more than the most if there are too many.
pub(super) fn find(text: &str) -> Vec<Part<'_>> {
    let mut finder = Finder { text, parts: Vec::new() };
    let (mut start, mut line) = (0, 1);
    // A cut-off document runs to the end, and one that is indented may be a value in YAML.
    let stands_alone = |document: &json::Document<'_>| {
        let before = text[..offset_in(text, document.text)].trim_start();
        document.damage.is_none() && (before.is_empty() || before.ends_with('\n'))
    };
    for document in json::documents(text).into_iter().filter(stands_alone) {
        let offset = offset_in(text, document.text);
        finder.find_yaml(start..offset, line);
        start = offset + document.text.len();
        finder.offer(offset..start, document.line, true);
        line = document.line + document.text.matches('\n').count();
    }
    finder.find_yaml(start..text.len(), line);
    finder.parts
}

struct Finder<'a> {
    text: &'a str,
    parts: Vec<Part<'a>>,
}

/// Lines that read as one YAML document.
struct Run {
    start: usize,
    line: usize,
    margin: usize,
}

impl Finder<'_> {
    fn offer(&mut self, range: Range<usize>, line: usize, is_json: bool) {
        let part = Part { text: &self.text[range.clone()], range, line, is_json };
        if self.parts.len() <= MOST_DOCUMENTS && part.may_be_one() {
            self.parts.push(part);
        }
    }

    fn find_yaml(&mut self, within: Range<usize>, first_line: usize) {
        let (text, mut run) = (self.text, None::<Run>);
        for (line, written) in (first_line..).zip(text[within.clone()].split_inclusive('\n')) {
            let start = offset_in(text, written);
            if let Some(ended) = run.take_if(|run| !continues(written, run.margin)) {
                self.offer(ended.start..start, ended.line, false);
            }
            if run.is_none() && is_entry(written.trim_start_matches([' ', '-'])) {
                run = Some(Run { start, line, margin: indentation(written) });
            }
        }
        if let Some(last) = run {
            self.offer(last.start..within.end, last.line, false);
        }
    }
}

pub(super) fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn continues(line: &str, margin: usize) -> bool {
    let content = line.trim_start();
    let is_filler =
        content.is_empty() || ["#", "{{", "{%"].iter().any(|it| content.starts_with(it));
    let is_sibling =
        is_entry(content) || content.starts_with("- ") || content.starts_with([']', '}']);
    // The parser says what is wrong with a tab.
    let is_deeper = indentation(line) > margin || line.starts_with('\t') && is_entry(content);
    is_filler || is_deeper || indentation(line) == margin && is_sibling
}

/// `key:` or `key: value`. The keys of `kubectl describe` may have spaces; those of YAML, not.
fn is_entry(content: &str) -> bool {
    let is_in_key = |c: char| c.is_ascii_alphanumeric() || "_-./\"'<".contains(c);
    let is_in_title = |c: char| is_in_key(c) || c == ' ';
    let Some((key, value)) =
        content.split_at_checked(content.find(|c| !is_in_title(c)).unwrap_or(0))
    else {
        return false;
    };
    let is_title = || key.split(' ').all(|word| word.starts_with(|c: char| c.is_ascii_uppercase()));
    let ends_key =
        value.strip_prefix(':').is_some_and(|it| it.chars().next().is_none_or(char::is_whitespace));
    let is_error = key.ends_with("Error") || key.ends_with("Exception");
    ends_key
        && !key.is_empty()
        && !is_error
        && (key.trim_end().chars().all(is_in_key) || is_title())
}
