//! Log lines: the time, level, thread and logger that stand before a message.

use super::{Field, LineCounter, split_line};

const LEVELS: [&str; 8] = ["INFO", "WARN", "WARNING", "ERROR", "DEBUG", "TRACE", "FATAL", "SEVERE"];
/// A level stands within this many words of the start.
const MOST_PREFIX_WORDS: usize = 6;

/// The rest of each line that holds `marker`, trimmed.
pub fn after<'a>(text: &'a str, marker: &'a str) -> impl Iterator<Item = Field> + 'a {
    let (mut lines, mut rest) = (LineCounter::new(text), text);
    std::iter::from_fn(move || {
        let value;
        (value, rest) = split_line(rest.split_once(marker)?.1);
        Some(Field::new(value.trim(), lines.of(value)))
    })
}

/// The same lines, each without its prefix; `None` if none has one.
pub fn without_prefixes(text: &str) -> Option<String> {
    let has_prefix = text.lines().any(|line| message(line).len() < line.len());
    has_prefix.then(|| {
        let mut bare = String::with_capacity(text.len() + 1);
        bare.extend(text.lines().flat_map(|line| [message(line), "\n"]));
        bare
    })
}

/// A line without the prefixes of `grep`, Docker Compose, `kubectl logs --timestamps`, Log4j and Logback.
pub fn message(line: &str) -> &str {
    let line = after_grep(line).unwrap_or(line);
    let line = after_container(line).unwrap_or(line);
    let line = match line.split_once(' ') {
        Some((stamp, rest)) if starts_with_time(stamp) && is_utc_stamp(stamp) => {
            after_level(line).unwrap_or(rest)
        }
        _ => line,
    };
    if starts_with_time(line) { after_level(line).unwrap_or(line) } else { line }
}

/// After `conf/a.properties:`, `a.log:12:` or `12:`.
fn after_grep(line: &str) -> Option<&str> {
    let is_in_path = |c: char| c.is_ascii_alphanumeric() || "/._-".contains(c);
    let rest = line.trim_start_matches(is_in_path);
    let (first, rest) = (&line[..line.len() - rest.len()], rest.strip_prefix(':')?);
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let is_file = first.rsplit('/').next().is_some_and(|name| name.contains('.'));
    match rest.split_once(':') {
        Some((number, rest)) if is_file && is_number(number) => Some(rest),
        _ if is_file && first.contains('/') => Some(rest),
        _ => (is_number(first) && rest.starts_with(|c: char| c.is_lowercase() || c == '#'))
            .then_some(rest),
    }
}

/// After `drillbit-1  | `.
fn after_container(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let (service, replica) = line[..line.len() - rest.len()].rsplit_once(['-', '_'])?;
    let is_container = service.starts_with(char::is_alphabetic) && replica.parse::<u16>().is_ok();
    let message =
        rest.strip_prefix(' ')?.trim_start().strip_prefix('|').filter(|_| is_container)?;
    message.strip_prefix(' ').or(message.is_empty().then_some(message))
}

fn is_utc_stamp(word: &str) -> bool {
    word.ends_with('Z') && word.bytes().all(|c| c.is_ascii_digit() || b"-:.TZ".contains(&c))
}

/// `2024-04-18`, `24/04/18` or `09:14:02`, perhaps in a bracket.
fn starts_with_time(line: &str) -> bool {
    let mut parts = line.trim_start_matches('[').as_bytes().splitn(3, |c| !c.is_ascii_digit());
    matches!(
        (parts.next(), parts.next(), parts.next()),
        (Some([_, _, ..]), Some([_, _]), Some([b'0'..=b'9', ..]))
    )
}

fn after_level(line: &str) -> Option<&str> {
    let words = line.split([' ', '[', ']']).filter(|word| !word.is_empty());
    let level = words.take(MOST_PREFIX_WORDS).find(|word| LEVELS.contains(word))?;
    let mut rest = line[super::offset_in(line, level) + level.len()..].trim_start_matches(' ');
    rest = rest.strip_prefix(']').unwrap_or(rest);
    while let Some((_, after)) = rest.trim_start().strip_prefix('[').and_then(|r| r.split_once(']'))
    {
        rest = after;
    }
    Some(after_logger(rest.trim_start()))
}

/// Drops `Logger: `, `a.b.Logger - ` or `a.b.Logger : `.
fn after_logger(text: &str) -> &str {
    let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
    let is_class =
        name.rsplit('.').next().is_some_and(|last| last.starts_with(|c: char| c.is_uppercase()));
    match rest.strip_prefix("- ").or(rest.strip_prefix(": ")) {
        Some(message) if is_class => message,
        _ if name == "-" || is_class && name.ends_with(':') => rest,
        _ => text,
    }
}
