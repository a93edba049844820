//! XML files and fragments of them. No entity or schema is ever fetched.

mod tags;

pub use tags::{MOST_ATTRIBUTES, Region, regions};

use roxmltree::{Document, Error, Node, ParsingOptions};

use self::tags::starts_tag;
use super::{Damage, Field, LineCounter, Setting, Settings, offset_in};

/// Gives a fragment one root, and the prefixes that its file would have declared.
const WRAPPER: &str = r#"<pasted xmlns:util="u" xmlns:p="p" xmlns:c="c" xmlns:context="x" xmlns:xi="i" xmlns:xsi="s">"#;
/// Bounds the declarations' length times the references, and so what entities can expand to.
const ENTITY_BUDGET: usize = 1 << 18;

/// Names are local: `p:name` is `name`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    pub name: String,
    pub attributes: Settings,
    /// Its own text, trimmed, and the line of its opening tag.
    pub text: Field,
    pub children: Vec<Element>,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&Field> {
        self.attributes.get(name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// This element and all within it, in the file's order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let element = waiting.pop()?;
            waiting.extend(element.children.iter().rev());
            Some(element)
        })
    }

    /// The paths that Hadoop's `xi:include` and Spring's `import` name.
    pub fn inclusions(&self) -> impl Iterator<Item = &Field> {
        self.descendants().filter_map(|element| match element.name.as_str() {
            "include" => element.attribute("href"),
            "import" => element.attribute("resource"),
            _ => None,
        })
    }

    /// Hadoop's `<property>` list, with references left as they are. As in Hadoop, a property
    /// without a value is skipped, and one that is `final` ignores later ones.
    pub fn hadoop_settings(&self) -> Settings {
        let (mut settings, mut finals) = (Vec::new(), std::collections::BTreeSet::new());
        for property in self.descendants().filter(|element| element.name == "property") {
            let part = |name| property.child(name).map(|c| &c.text).or(property.attribute(name));
            let (Some(name), Some(value)) = (part("name"), part("value")) else { continue };
            if !value.text.is_empty() && !finals.contains(&name.text) {
                settings.push(Setting { key: name.text.clone(), value: value.clone() });
            }
            if part("final").is_some_and(|flag| flag.is("true")) {
                finals.insert(&name.text);
            }
        }
        Settings(settings)
    }
}

/// An element that holds the text's top elements; `None` if no line starts with a tag.
pub fn read(text: &str) -> Option<Result<Element, Damage>> {
    let start = offset_in(text, text.lines().map(str::trim_start).find(|line| starts_tag(line))?);
    let lines_before = LineCounter::new(text).at(start) - 1;
    // A log can start a line with `<init>`, but closes no tag.
    let markup = Some(&text[start..]).filter(|markup| looks_like_markup(markup))?;
    let markup = markup.rfind('>').map_or(markup, |end| &markup[..=end]);
    let has_doctype = markup.contains("<!DOCTYPE");
    let (open, close) = if has_doctype { ("", "") } else { (WRAPPER, "</pasted>") };
    // A declaration is legal only at the very start; under another name it is ignored.
    let markup = without_template_expressions(markup).replace("<?xml ", "<?was ");
    let wrapped = ["\n".repeat(lines_before).as_str(), open, &markup, close].concat();
    drop(markup);
    Some(parse(&wrapped))
}

/// Helm's and Jinja's `{{ ... }}` may hold quotes. Each becomes a reference to nothing known.
fn without_template_expressions(markup: &str) -> String {
    let mut parts = markup.split("{{");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once("}}").filter(|(expression, _)| !expression.contains('\n')) {
            Some((_, after)) => plain.extend(["${template}", after]),
            None => plain.extend(["{{", part]),
        }
    }
    plain
}

fn looks_like_markup(text: &str) -> bool {
    ["</", "/>", "<?xml"].iter().any(|mark| text.contains(mark)) || text.trim_end().ends_with('>')
}

fn parse(text: &str) -> Result<Element, Damage> {
    let mut lines = LineCounter::new(text);
    tags::check_size(text)?;
    if let Some(start) = text.find("<!ENTITY") {
        let declared = text.rfind("]>").unwrap_or(text.len()).saturating_sub(start);
        if declared.saturating_mul(text.matches('&').count()) > ENTITY_BUDGET {
            return Err(Damage::Entity { line: lines.at(start) });
        }
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    match Document::parse_with_options(text, options) {
        Ok(document) => Ok(element(document.root(), &mut lines)),
        Err(error) => Err(damage(&error, lines.at(text.len()))),
    }
}

/// The error's own words may quote the file.
fn damage(error: &Error, last_line: usize) -> Damage {
    let line = error.pos().row as usize;
    match error {
        Error::UnexpectedCloseTag(_, found, _) if found == "pasted" => Damage::CutOff { line },
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode => {
            Damage::CutOff { line: last_line }
        }
        Error::UnknownEntityReference(..) | Error::EntityReferenceLoop(_) => {
            Damage::Entity { line }
        }
        _ => Damage::Malformed { line },
    }
}

fn element(node: Node<'_, '_>, lines: &mut LineCounter<'_>) -> Element {
    let own_text = node.children().filter(Node::is_text).filter_map(|child| child.text());
    let text = Field::new(own_text.collect::<String>().trim(), lines.at(node.range().start));
    let attributes = node.attributes().map(|attribute| Setting {
        key: attribute.name().into(),
        value: Field::new(attribute.value().trim(), lines.at(attribute.range().start)),
    });
    let attributes = Settings(attributes.collect());
    let children = node.children().filter(Node::is_element).map(|c| element(c, lines)).collect();
    Element { name: node.tag_name().name().into(), attributes, text, children }
}
