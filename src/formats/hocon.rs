//! HOCON, as far as single values go. Nested keys are joined with dots, and lists are skipped.

use super::settings::split_at_closing_brace;
use super::{DEEPEST, Field, LineCounter, Setting, Settings, split_line};

/// Every key repeats the path of its objects, so a longer one would multiply the file.
const LONGEST_PATH: usize = 256;

pub fn read(text: &str) -> Settings {
    let (mut settings, mut objects) = (Settings::default(), Vec::<String>::new());
    let (mut lines, mut rest) = (LineCounter::new(text), text);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let (name, after) = word(rest, ":={}");
        let path = objects.last().map_or("", String::as_str);
        if rest.is_empty() || path.len() > LONGEST_PATH || objects.len() > DEEPEST {
            return settings.resolved();
        }
        let key = [path, &name.replace('"', "")].concat();
        let value = after.strip_prefix([':', '=']).map(str::trim_start);
        rest = if !could_be_key(name) {
            split_line(after).1
        } else if let Some(inside) = value.unwrap_or(after).strip_prefix('{') {
            objects.push(if name.is_empty() { key } else { key + "." });
            inside
        } else if let Some(list) = value.and_then(|value| value.strip_prefix('[')) {
            list.split_once(']').map_or("", |(_, outside)| outside)
        } else if let Some(value) = value {
            let (written, outside) = word(value, "}");
            let value = Field::new(written.trim_matches('"'), lines.of(name));
            if settings.has_room_for(&key, text) {
                settings.0.push(Setting { key, value });
            }
            outside
        } else if let Some(outside) = after.strip_prefix('}') {
            objects.pop();
            outside
        } else {
            split_line(after).1
        };
    }
}

/// The braces and brackets of other text, such as a plan, must open nothing.
fn could_be_key(name: &str) -> bool {
    let mut unquoted = name.split('"').step_by(2).flat_map(str::chars);
    unquoted.all(|c| c.is_alphanumeric() || "._-".contains(c))
}

/// Up to a comment, a comma, the end of the line or one of `ends`, outside quotes and `${...}`.
fn word<'a>(text: &'a str, ends: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        if "#,\n".contains(next) || ends.contains(next) || rest.starts_with("//") {
            break;
        }
        let after = &rest[next.len_utf8()..];
        rest = match (next, after.strip_prefix('{')) {
            ('"', _) => {
                after.find(['"', '\n']).map_or("", |end| after[end..].trim_start_matches('"'))
            }
            ('$', Some(inside)) => {
                split_at_closing_brace(inside).map_or("", |(_, outside)| outside)
            }
            _ => after,
        };
    }
    let (word, after) = text.split_at(text.len() - rest.len());
    (word.trim_end(), after)
}
