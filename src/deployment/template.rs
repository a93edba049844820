//! Helm and Jinja templates are not YAML. What they spell out is read, and the rest is unresolved.

use super::documents::Part;
use crate::formats::yaml::Node;
use crate::formats::{self, Field, Flaw};
use crate::text;
use crate::text::Text;

/// Stands for an expression. It is one word to YAML, and a reference to the readers of values.
const EXPRESSION: &str = "$TEMPLATED";

/// A scalar, marked if a template fills part of it in.
pub fn field(node: &Node) -> Option<Field> {
    let field = node.field()?;
    Some(Field { flaw: field.text.contains(EXPRESSION).then_some(Flaw::Unresolved), ..field })
}

/// Every line stays where it was.
pub(super) fn without_directives(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.lines() {
        let content = line.trim();
        let is_directive =
            content.starts_with("{%") || content.starts_with("{{") && content.ends_with("}}");
        let mut rest = if is_directive { "" } else { line };
        while let Some((before, inside)) = rest.split_once("{{")
            && let Some((_, after)) = inside.split_once("}}")
        {
            plain.extend([before, EXPRESSION]);
            rest = after;
        }
        plain.extend([rest, "\n"]);
    }
    plain
}

/// Both sides of a condition are read as if they applied, which the user must be told.
pub(super) fn first_condition(part: &Part<'_>) -> Option<(usize, Text)> {
    first_directive(part, &["if "])
}

pub(super) fn first_loop(part: &Part<'_>) -> Option<(usize, Text)> {
    first_directive(part, &["for ", "range "])
}

fn first_directive(part: &Part<'_>, words: &[&str]) -> Option<(usize, Text)> {
    let opens = |line: &str| {
        let directive = line.trim_start().strip_prefix('{')?.strip_prefix(['{', '%'])?;
        words.iter().find(|word| directive.trim_start_matches(['-', ' ']).starts_with(**word))
    };
    let (line, _) = formats::lines(part.text).find(|(_, line)| opens(line).is_some())?;
    Some((part.line + line - 1, render_it()))
}

pub(super) fn render_it() -> Text {
    text!("This is a template. Give its values, or what it renders to (`helm template`).")
}
