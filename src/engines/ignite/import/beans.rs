//! The configuration objects that matter here, whether Spring XML or Java builds them.

use crate::formats::xml::Element;
use crate::formats::{self, Field, Flaw, Setting, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Calcite,
    H2,
    Region,
    Node,
}

const CLASSES: [(&str, Class); 4] = [
    ("CalciteQueryEngineConfiguration", Class::Calcite),
    ("IndexingQueryEngineConfiguration", Class::H2),
    ("DataRegionConfiguration", Class::Region),
    ("IgniteConfiguration", Class::Node),
];
const PROPERTIES: [(&str, Class); 5] = [
    ("globalMemoryQuota", Class::Calcite),
    ("queryMemoryQuota", Class::Calcite),
    ("maxSize", Class::Region),
    ("checkpointPageBufferSize", Class::Region),
    ("persistenceEnabled", Class::Region),
];

/// A value that is an expression is held as Spring writes one: `#{...}`.
pub struct Bean {
    pub class: Class,
    pub line: usize,
    pub properties: Settings,
    /// Whether the text shows where it is made, so that a property left out has its default.
    pub is_whole: bool,
}

fn class_named(name: &str) -> Option<Class> {
    let simple = name.rsplit('.').next()?;
    CLASSES.iter().find_map(|&(known, class)| (known == simple).then_some(class))
}

/// Spring also takes a property's name with a capital, as its setter has it.
fn decapitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

pub fn in_spring(root: &Element) -> Vec<Bean> {
    let bean = |element: &Element| {
        let class = class_named(&element.attribute("class")?.text)?;
        let mut properties = element.attributes.clone();
        properties.0.extend(element.children.iter().filter_map(spring_property));
        Some(Bean {
            class,
            line: element.text.line,
            properties,
            is_whole: element.attribute("parent").is_none(),
        })
    };
    let mut beans: Vec<Bean> = root.descendants().filter_map(bean).collect();
    if !beans.iter().any(|bean| bean.class == Class::Calcite) {
        // The quotas' lines alone, or a bean that inherits its class.
        let loose = root.descendants().filter_map(spring_property);
        loose
            .filter(|setting| setting.key.ends_with("MemoryQuota"))
            .for_each(|setting| attach(&mut beans, setting));
    }
    beans
}

fn spring_property(element: &Element) -> Option<Setting> {
    let name = element.attribute("name").filter(|_| element.name == "property")?;
    let value = element.attribute("value").or(element.child("value").map(|value| &value.text));
    let value =
        value.cloned().unwrap_or(Field { flaw: Some(Flaw::Unresolved), ..name.with_text("") });
    Some(Setting { key: decapitalised(&name.text), value })
}

/// A setter belongs to the latest object that has it.
fn attach(beans: &mut Vec<Bean>, setting: Setting) {
    let owner = PROPERTIES.iter().find_map(|&(name, class)| (name == setting.key).then_some(class));
    let has_it = |bean: &&mut Bean| match owner {
        Some(class) => bean.class == class,
        None => setting.key == "default" && matches!(bean.class, Class::Calcite | Class::H2),
    };
    if let Some(bean) = beans.iter_mut().rev().take(MOST_BEANS).find(has_it) {
        bean.properties.0.push(setting);
    } else if let Some(class) = owner {
        beans.push(Bean {
            class,
            line: setting.value.line,
            properties: Settings(vec![setting]),
            is_whole: false,
        });
    }
}

/// How far back a setter looks for its object.
const MOST_BEANS: usize = 64;
/// How far a setter's closing bracket is looked for.
const LONGEST_ARGUMENT: usize = 400;

pub fn in_java(text: &str) -> Vec<Bean> {
    let code = without_comments(text);
    let (mut beans, mut lines) = (Vec::new(), formats::LineCounter::new(&code));
    for (bracket, _) in code.match_indices('(') {
        let before = code[..bracket].trim_end();
        let start = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '.');
        let name = before[start.len()..].rsplit('.').next().unwrap_or_default();
        let line = lines.at(bracket);
        if let Some(class) = class_named(name).filter(|_| start.trim_end().ends_with("new")) {
            beans.push(Bean { class, line, properties: Settings::default(), is_whole: true });
        } else if let Some(property) = name.strip_prefix("set") {
            attach(
                &mut beans,
                Setting {
                    key: decapitalised(property),
                    value: argument(&code[bracket + 1..], line),
                },
            );
        }
    }
    beans
}

fn argument(text: &str, line: usize) -> Field {
    let mut depth = 1;
    let end = text.bytes().take(LONGEST_ARGUMENT).position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    });
    match end.map(|end| text[..end].trim()) {
        Some(word @ ("true" | "false")) => Field::new(word, line),
        Some(expression) => Field::new(format!("#{{{expression}}}"), line),
        None => Field { flaw: Some(Flaw::CutOff), ..Field::new("", line) },
    }
}

/// Also without strings, which may look like comments. Line breaks stay.
fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(start) = text.find(['/', '"']) {
        code += &text[..start];
        text = &text[start..];
        let length = match text.as_bytes() {
            [b'/', b'/', ..] => text.find('\n'),
            [b'/', b'*', ..] => text.find("*/").map(|end| end + 2),
            [b'"', ..] => text[1..].find(['"', '\n']).map(|end| end + 2),
            _ => {
                code.push('/');
                Some(1)
            }
        };
        let skipped;
        (skipped, text) = text.split_at(length.unwrap_or(text.len()));
        code.extend(skipped.matches('\n'));
    }
    code + text
}
