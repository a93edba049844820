//! `java.util.Properties` files. `spark-defaults.conf` is one too: a blank also ends a key.

use super::{Field, Setting, Settings, lines};

/// Values are trimmed, as Spark and Kylin trim them, and their references are left as they are.
pub fn read(text: &str) -> Settings {
    let mut settings = Settings::default();
    let mut lines = lines(text).map(|(number, line)| (number, line.trim_start()));
    while let Some((number, first)) = lines.next() {
        if first.is_empty() || first.starts_with(['#', '!']) {
            continue;
        }
        let (mut whole, mut last) = (first.to_owned(), first);
        while is_continued(last) {
            whole.pop();
            last = lines.next().map_or("", |(_, line)| line);
            whole += last;
        }
        let (key, value) = split(&whole);
        if settings.has_room_for(key, text) {
            let value = Field::new(unescape(value).trim(), number);
            settings.0.push(Setting { key: unescape(key), value });
        }
    }
    settings
}

fn is_continued(line: &str) -> bool {
    (line.len() - line.trim_end_matches('\\').len()) % 2 == 1
}

fn split(line: &str) -> (&str, &str) {
    let mut is_escaped = false;
    let end = line.bytes().position(|byte| {
        let ends_key = !is_escaped && b"=: \t\x0c".contains(&byte);
        is_escaped = !is_escaped && byte == b'\\';
        ends_key
    });
    let (key, rest) = line.split_at(end.unwrap_or(line.len()));
    let rest = rest.trim_start();
    (key, rest.strip_prefix(['=', ':']).unwrap_or(rest))
}

fn unescape(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, escaped)) = rest.split_once('\\') {
        plain += before;
        let mut chars = escaped.chars();
        let letter = chars.next();
        rest = chars.as_str();
        plain.extend(match letter {
            Some('t') => Some('\t'),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('f') => Some('\x0c'),
            Some('u') => {
                let (digits, after) = rest.split_at_checked(4).unwrap_or(("", rest));
                rest = after;
                let code = u32::from_str_radix(digits, 16).ok();
                code.and_then(char::from_u32).or(Some(char::REPLACEMENT_CHARACTER))
            }
            other => other,
        });
    }
    plain + rest
}
