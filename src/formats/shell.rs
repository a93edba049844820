//! The variables that a shell script assigns. Nothing is run.

use std::collections::BTreeMap;

use super::settings::{EXPANSION_BUDGET, split_at_closing_brace};
use super::{DEEPEST, Field, Flaw, LineCounter, Setting, Settings, split_line};

/// Words that may come before an assignment, in scripts, Dockerfiles and Compose files.
const LEADERS: [&str; 13] = [
    "export", "declare", "typeset", "readonly", "local", "set", "-x", "-r", "ENV", "-", "then",
    "else", "do",
];
const OPENERS: [&str; 5] = ["if", "case", "for", "while", "until"];
const CLOSERS: [&str; 3] = ["fi", "esac", "done"];
/// Assignments stand at the start of a command.
const MOST_WORDS: usize = 1000;

/// Every assignment, with the variables before it expanded. An `unset` assigns an empty value.
pub fn read(text: &str) -> Settings {
    let mut script = Script { text, budget: EXPANSION_BUDGET, ..Script::default() };
    let (mut lines, mut rest) = (LineCounter::new(text), text);
    while !rest.is_empty() {
        script.line = lines.of(rest);
        rest = script.read_line(rest);
    }
    script.settings
}

#[derive(Default)]
struct Script<'t> {
    text: &'t str,
    settings: Settings,
    /// Each variable's last place in `settings`.
    latest: BTreeMap<String, usize>,
    open_blocks: usize,
    line: usize,
    budget: usize,
}

impl Script<'_> {
    /// Reads the commands of one line, with its continuations, and returns what follows.
    fn read_line<'a>(&mut self, mut text: &'a str) -> &'a str {
        let mut is_guarded = false;
        loop {
            let (command, separator, rest) = split_command(text);
            self.run(command, is_guarded);
            if !matches!(separator, b';' | b'&' | b'|') {
                return rest;
            }
            (text, is_guarded) = (rest, separator != b';');
        }
    }

    fn run(&mut self, command: &str, is_guarded: bool) {
        let first = command.split_whitespace().next().unwrap_or_default();
        self.open_blocks += usize::from(OPENERS.contains(&first));
        self.open_blocks = self.open_blocks.saturating_sub(CLOSERS.contains(&first).into());
        if !command.contains('=') && first != "unset" {
            return;
        }
        let is_conditional = is_guarded || self.open_blocks > 0;
        let mut lexer = shlex::Shlex::new(command);
        let words: Vec<String> = lexer.by_ref().take(MOST_WORDS).collect();
        let is_leader = |word: &&String| LEADERS.contains(&word.as_str()) || is_case_label(word);
        let mut assigned = words.iter().skip_while(is_leader);
        match first {
            "unset" => assigned.skip(1).for_each(|name| self.assign(name, "", is_conditional)),
            ":" => {
                let reference = assigned.nth(1).map_or("", String::as_str);
                if let Some((name, _)) = reference.trim_start_matches("${").split_once([':', '=']) {
                    self.assign(name, reference, is_conditional);
                }
            }
            _ => {
                for (name, value) in assigned.map_while(|word| split_assignment(word)) {
                    match name.strip_suffix('+') {
                        Some(name) => {
                            self.assign(name, &format!("${{{name}}}{value}"), is_conditional);
                        }
                        None => self.assign(name, value, is_conditional),
                    }
                }
            }
        }
        let unfinished = command.split_whitespace().find_map(split_assignment);
        if let Some((name, _)) = unfinished.filter(|_| lexer.had_error) {
            self.push(name, Field { flaw: Some(Flaw::CutOff), ..Field::new("", self.line) });
        }
    }

    fn assign(&mut self, name: &str, value: &str, is_conditional: bool) {
        let mut field = Field::new("", self.line);
        self.expand(name, value, DEEPEST, &mut field);
        field.flaw = field.flaw.or(is_conditional.then_some(Flaw::Conditional));
        self.push(name, field);
    }

    fn push(&mut self, name: &str, value: Field) {
        if self.settings.has_room_for(name, self.text) {
            self.latest.insert(name.into(), self.settings.0.len());
            self.settings.0.push(Setting { key: name.into(), value });
        }
    }

    /// Appends `text` to `field`. The variable being `assigned` starts empty, as it does in
    /// `OPTS="$OPTS -Xmx4g"`; any other that is unknown is the environment's.
    fn expand(&mut self, assigned: &str, text: &str, depth: usize, field: &mut Field) {
        let mut rest = text;
        while let Some(start) = rest.find(['$', '`']) {
            field.text += &rest[..start];
            let reference = split_reference(&rest[start..]).filter(|_| depth > 0);
            let Some((name, default, after)) = reference else {
                (rest, field.flaw) = (&rest[start..], Some(Flaw::Unresolved));
                break;
            };
            let known = self.latest.get(name).map(|&place| &self.settings.0[place].value);
            let is_usable = |value: &&Field| {
                default.is_none() || !value.text.is_empty() || value.flaw.is_some()
            };
            match (known.filter(is_usable), default) {
                (Some(value), _) if value.text.len() <= self.budget => {
                    self.budget -= value.text.len();
                    field.text += &value.text;
                    field.flaw = field.flaw.or(value.flaw);
                }
                (None, Some(default)) => self.expand(assigned, default, depth - 1, field),
                (None, None) if name == assigned => {}
                _ => field.flaw = Some(Flaw::Unresolved),
            }
            rest = after;
        }
        field.text += rest;
    }
}

fn name_length(text: &str) -> usize {
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}

fn is_case_label(word: &str) -> bool {
    word.ends_with(')') && !word.contains('=')
}

fn split_assignment(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.split_once('=')?;
    let length = name_length(name);
    (length > 0 && matches!(&name[length..], "" | "+")).then_some((name, value))
}

/// The name and default of `$NAME` or `${NAME:-default}`, and what follows. `None` for all else.
fn split_reference(text: &str) -> Option<(&str, Option<&str>, &str)> {
    let text = text.strip_prefix('$')?;
    let Some(braced) = text.strip_prefix('{') else {
        let (name, after) = text.split_at(name_length(text));
        return (!name.is_empty()).then_some((name, None, after));
    };
    let (inner, after) = split_at_closing_brace(braced)?;
    let (name, operation) = inner.split_at(name_length(inner));
    let default = operation.trim_start_matches(':').strip_prefix(['-', '=']);
    (operation.is_empty() || default.is_some()).then_some((name, default, after))
}

/// The first command, the byte that ends it, and the rest. Only an assignment's quotes span lines,
/// so that an apostrophe in surrounding prose hides nothing.
fn split_command(text: &str) -> (&str, u8, &str) {
    let (mut quote, mut previous, mut has_assignment) = (None, b' ', false);
    for (position, byte) in text.bytes().enumerate() {
        let is_escaped = previous == b'\\' && quote != Some(b'\'');
        match (quote, byte) {
            _ if is_escaped => {}
            (None, b'#') if previous.is_ascii_whitespace() => {
                return (&text[..position], byte, split_line(&text[position..]).1);
            }
            (None, b'\n' | b';' | b'&' | b'|') => {
                return (&text[..position], byte, &text[position + 1..]);
            }
            (Some(_), b'\n') if !has_assignment => return ("", byte, &text[position + 1..]),
            (None, b'=') => has_assignment = true,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        previous = if is_escaped { b'_' } else { byte };
    }
    (text, b'\n', &text[text.len()..])
}
