//! Splits text into statements and tokens, passing over prompts, comments and results.

use super::{Statement, Token, TokenKind};
use crate::formats::{Field, Flaw, LineCounter, allowance, split_line};

const KEPT: [&str; 5] = ["ALTER", "CREATE", "DROP", "SET", "RESET"];
/// Read to their end, so that nothing inside them is taken for a statement, and then dropped.
const PASSED: [&str; 8] =
    ["SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "EXPLAIN", "SHOW", "USE"];
const LONGEST_PROMPT: usize = 120;

/// Every `ALTER`, `CREATE`, `DROP`, `SET` and `RESET`. A missing semicolon is forgiven where the
/// next line starts a statement or a result.
pub fn statements(text: &str) -> Vec<Statement> {
    let mut lexer = Lexer { rest: after_prompt(text), lines: LineCounter::new(text) };
    let mut statements = Vec::new();
    let mut room = allowance::tokens(text);
    loop {
        lexer.skip_blanks();
        if lexer.rest.is_empty() || room == 0 {
            return statements;
        } else if starts_with_any(lexer.rest, &KEPT) {
            let mut tokens = Vec::new();
            lexer.statement(&mut |token| tokens.extend((tokens.len() < room).then_some(token)));
            room -= tokens.len();
            tokens.shrink_to_fit();
            statements.push(Statement(tokens));
        } else if starts_with_any(lexer.rest, &PASSED) {
            lexer.statement(&mut drop);
        } else {
            lexer.rest = after_prompt(split_line(lexer.rest).1);
        }
    }
}

/// The line at which [`statements`] ran out of room, if it did.
pub fn overflow(text: &str, statements: &[Statement]) -> Option<usize> {
    let tokens: usize = statements.iter().map(|statement| statement.0.len()).sum();
    statements.last().filter(|_| tokens == allowance::tokens(text)).map(Statement::line)
}

struct Lexer<'a> {
    rest: &'a str,
    lines: LineCounter<'a>,
}

impl Lexer<'_> {
    fn statement(&mut self, keep: &mut dyn FnMut(Token)) {
        let (mut has_verb, mut depth) = (false, 0);
        while let Some(token) = self.token().filter(|token| !token.is(";")) {
            has_verb |= token.is("SET") || token.is("RESET");
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            keep(token);
            if self.skip_blanks() && ends_statement(self.rest, has_verb, depth) {
                return;
            }
        }
    }

    /// Skips white space, comments and prompts, and tells whether a new line began.
    fn skip_blanks(&mut self) -> bool {
        let mut is_new_line = false;
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
            if let Some(comment) = self.rest.strip_prefix("/*") {
                self.rest = comment.split_once("*/").map_or("", |(_, after)| after);
            } else if ["\n", "--", "#", "//"].iter().any(|mark| self.rest.starts_with(mark)) {
                (self.rest, is_new_line) = (after_prompt(split_line(self.rest).1), true);
            } else {
                return is_new_line;
            }
        }
    }

    fn token(&mut self) -> Option<Token> {
        let first = self.rest.chars().next()?;
        let line = self.lines.of(self.rest);
        let (kind, length) = match first {
            '\'' => return Some(self.quoted(TokenKind::String, first, line)),
            '"' | '`' => return Some(self.quoted(TokenKind::QuotedName, first, line)),
            _ if starts_number(self.rest) => (TokenKind::Number, number_length(self.rest)),
            _ if is_word_char(first) => (TokenKind::Word, word_length(self.rest)),
            _ => (TokenKind::Symbol, first.len_utf8()),
        };
        let text;
        (text, self.rest) = self.rest.split_at(length);
        Some(Token { kind, field: Field::new(text, line) })
    }

    /// A doubled quote stands for one.
    fn quoted(&mut self, kind: TokenKind, quote: char, line: usize) -> Token {
        let mut field = Field::new("", line);
        loop {
            let Some((part, after)) = self.rest[1..].split_once(quote) else {
                (self.rest, field.flaw) = (split_line(self.rest).1, Some(Flaw::CutOff));
                return Token { kind, field };
            };
            field.text += part;
            self.rest = after;
            if !after.starts_with(quote) {
                return Token { kind, field };
            }
            field.text.push(quote);
        }
    }
}

/// Whether a line that starts with `next` is no longer part of the statement before it.
fn ends_statement(next: &str, has_verb: bool, depth: i32) -> bool {
    let is_result = ["+-", "Query OK", "No rows", "Error:"].iter().any(|r| next.starts_with(r));
    let is_statement = starts_with_any(next, &["ALTER", "CREATE"])
        || depth <= 0 && starts_with_any(next, &PASSED)
        || has_verb && starts_with_any(next, &KEPT);
    is_result || is_statement
}

/// Beyond ASCII, all is part of a name, combining marks too, but for spaces and punctuation.
fn is_word_char(c: char) -> bool {
    let is_punctuation = matches!(c, '\u{2010}'..='\u{206f}' | '\u{2500}'..='\u{257f}');
    c.is_ascii_alphanumeric()
        || c == '_'
        || c == '$'
        || !(c.is_ascii() || c.is_whitespace() || c.is_control() || is_punctuation)
}

fn word_length(text: &str) -> usize {
    text.find(|c| !is_word_char(c)).unwrap_or(text.len())
}

fn starts_with_any(text: &str, words: &[&str]) -> bool {
    let (first, after) = text.split_at(word_length(text));
    after.starts_with(char::is_whitespace) && words.iter().any(|w| first.eq_ignore_ascii_case(w))
}

fn starts_number(text: &str) -> bool {
    text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit())
}

fn number_length(text: &str) -> usize {
    let mut previous = ' ';
    let length = text.find(|c: char| {
        let is_exponent_sign = matches!((previous, c), ('e' | 'E', '+' | '-'));
        previous = c;
        !(is_word_char(c) || c == '.' || is_exponent_sign)
    });
    length.unwrap_or(text.len())
}

/// Drops `mysql> `, `    -> `, `apache drill (dfs.tmp)> `, `0: jdbc:...> ` or a script's `1/3 `.
fn after_prompt(text: &str) -> &str {
    let start = text.trim_start_matches([' ', '\t']);
    let counter = start.trim_start_matches(|c: char| c.is_ascii_digit() || c == '/');
    if counter.starts_with("  ") && start[..start.len() - counter.len()].contains('/') {
        return counter;
    }
    let mut line = start.bytes().take(LONGEST_PROMPT).take_while(|&byte| byte != b'\n');
    let Some(end) = line.position(|byte| byte == b'>') else { return text };
    let prompt = &start[..end];
    let is_known =
        ["apache drill", ". .", "MySQL [", "MariaDB ["].iter().any(|p| prompt.starts_with(p))
            || prompt.contains(": jdbc:");
    let is_one_word = !prompt.contains([' ', '<', '#']) && !prompt.starts_with("--");
    if is_known || is_one_word { &start[end + 1..] } else { text }
}
