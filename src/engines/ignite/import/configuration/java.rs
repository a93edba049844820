//! The configuration objects that Java code builds.

use super::beans::{Bean, Class, MOST_BEANS, attach, class_named, decapitalised};
use crate::formats::{self, Field, Flaw, Setting};

/// How far a setter's closing bracket is looked for.
const LONGEST_ARGUMENT: usize = 400;
const STORAGE_PROPERTIES: [&str; 3] = ["pageSize", "walSegmentSize", "maxWalArchiveSize"];

#[derive(Default)]
struct Objects {
    beans: Vec<Bean>,
    /// The latest object that the code made, fetched or named, if it is one of the beans.
    current: Option<usize>,
}

pub fn beans(text: &str) -> Vec<Bean> {
    let code = without_comments(text);
    let (mut objects, mut lines) = (Objects::default(), formats::LineCounter::new(&code));
    for (bracket, _) in code.match_indices('(') {
        let (before, call) = split_last_word(&code[..bracket]);
        let (receiver, name) = call.rsplit_once('.').unwrap_or(("", call));
        let line = lines.at(bracket);
        if let Some(before) = before.strip_suffix("new") {
            objects.current =
                class_named(name).map(|class| objects.add(Bean::new(class, line, true), before));
        } else if before.ends_with('>') && call.is_empty() {
            // None of the beans is generic.
            objects.current = None;
        } else if name == "getDefaultDataRegionConfiguration" {
            let region = Bean { is_default: true, ..Bean::new(Class::Region, line, false) };
            objects.current = Some(objects.add(region, before));
        } else if name == "getDataStorageConfiguration" {
            objects.current = Some(objects.add(Bean::new(Class::Storage, line, false), before));
        } else if let Some(property) = name.strip_prefix("set") {
            let value = argument(&code[bracket + 1..], line);
            objects.set(receiver, Setting { key: decapitalised(property), value });
        }
    }
    objects.beans
}

fn split_last_word(code: &str) -> (&str, &str) {
    let code = code.trim_end();
    let before = code.trim_end_matches(|it: char| it.is_alphanumeric() || it == '.' || it == '_');
    (before.trim_end(), &code[before.len()..])
}

impl Objects {
    /// `before` is the code up to the expression that gives the object.
    fn add(&mut self, mut bean: Bean, before: &str) -> usize {
        let before = before.trim_end();
        bean.is_default |= before.ends_with("setDefaultDataRegionConfiguration(");
        bean.id = before.strip_suffix('=').map(|before| split_last_word(before).1.to_owned());
        self.beans.push(bean);
        self.beans.len() - 1
    }

    fn latest(&self, is_meant: impl Fn(&Bean) -> bool) -> Option<usize> {
        (0..self.beans.len()).rev().take(MOST_BEANS).find(|&it| is_meant(&self.beans[it]))
    }

    fn held_by(&self, variable: &str) -> Option<usize> {
        self.latest(|bean| bean.id.as_deref() == Some(variable))
    }

    fn set(&mut self, receiver: &str, setting: Setting) {
        if !receiver.is_empty() {
            self.current = self.held_by(receiver);
        }
        let of_class = |class| self.current.filter(|&it| self.beans[it].class == class);
        // Caches have a name too, and queries a page size.
        let owner = match setting.key.as_str() {
            "defaultDataRegionConfiguration" => {
                let variable = setting.value.text.trim_start_matches("#{").trim_end_matches('}');
                if let Some(region) = self.held_by(variable) {
                    self.beans[region].is_default = true;
                }
                return;
            }
            key if STORAGE_PROPERTIES.contains(&key) => {
                self.current.and(self.latest(|bean| bean.class == Class::Storage))
            }
            key if key.ends_with("MemoryQuota") => of_class(Class::Calcite),
            "default" => of_class(Class::Calcite).or(of_class(Class::H2)),
            _ => of_class(Class::Region),
        };
        match owner {
            Some(position) => self.beans[position].properties.0.push(setting),
            None => attach(&mut self.beans, setting),
        }
    }
}

fn argument(text: &str, line: usize) -> Field {
    let mut depth = 1;
    let end = text.bytes().take(LONGEST_ARGUMENT).position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    match end.map(|end| text[..end].trim()) {
        Some(word @ ("true" | "false")) => Field::new(word, line),
        Some(string) if string.starts_with('"') => Field::new(string.trim_matches('"'), line),
        Some(expression) => Field::new(format!("#{{{expression}}}"), line),
        None => Field { flaw: Some(Flaw::CutOff), ..Field::new("", line) },
    }
}

/// Also without the strings that could pass for code. Line breaks stay.
fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(start) = text.find(['/', '"']) {
        code += &text[..start];
        text = &text[start..];
        let length = match text.as_bytes() {
            [b'/', b'/', ..] => text.find('\n'),
            [b'/', b'*', ..] => text.find("*/").map(|end| end + 2),
            [b'"', ..] => text[1..].find(['"', '\n']).map(|end| end + 2),
            _ => Some(1),
        };
        let part;
        (part, text) = text.split_at(length.unwrap_or(text.len()));
        match part == "/" || part.starts_with('"') && !part.contains(['(', ')']) {
            true => code += part,
            false => code.extend(part.matches('\n')),
        }
    }
    code + text
}
