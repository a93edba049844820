//! Finds known sentences in any text, in one pass, and the numbers in them.
//!
//! A pattern starts with a word. Letter case is ignored, a space stands for any white space, `{}`
//! for a number and `*` for up to 400 bytes of anything.

use std::collections::BTreeMap;

use aho_corasick::automaton::Automaton;
use aho_corasick::dfa::DFA;
use aho_corasick::{Input, MatchKind};

use crate::quantity::Decimal;

const LONGEST_GAP: usize = 400;

pub struct Found<'a> {
    /// The pattern's position in the list.
    pub pattern: usize,
    pub offset: usize,
    /// Each number, and the text that follows it, where its unit may be.
    pub numbers: Vec<(Decimal, &'a str)>,
}

/// A list of patterns, ready for many texts.
pub struct Patterns<'p> {
    /// Finds the longest first word of any pattern.
    leads: DFA,
    /// For each pattern, those that can match where its first word stands, with their positions.
    rivals: Vec<Vec<(usize, &'p str)>>,
}

impl<'p> Patterns<'p> {
    pub fn new(patterns: &[&'p str]) -> Self {
        let words: Vec<_> = patterns.iter().map(|it| lead(it).to_ascii_lowercase()).collect();
        let mut led_by = BTreeMap::<&[u8], Vec<_>>::new();
        for (position, word) in words.iter().enumerate() {
            led_by.entry(word.as_bytes()).or_default().push((position, patterns[position]));
        }
        let rivals_of = |word: &String| {
            let starts = (1..=word.len()).filter_map(|end| led_by.get(&word.as_bytes()[..end]));
            let mut rivals: Vec<_> = starts.flatten().copied().collect();
            rivals.sort_unstable();
            rivals
        };
        let leads = DFA::builder()
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::LeftmostLongest)
            .prefilter(false)
            .build(&words)
            .expect("a few hundred words fit in an automaton");
        Self { leads, rivals: words.iter().map(rivals_of).collect() }
    }

    /// Calls `found` for each match, and at one place in the patterns' order.
    pub fn search<'a>(&self, text: &'a str, found: &mut dyn FnMut(Found<'a>)) {
        let mut input = Input::new(text);
        while let Ok(Some(lead)) = self.leads.try_find(&input) {
            let offset = lead.start();
            let (before, rest) = text.split_at(offset);
            let rivals = &self.rivals[lead.pattern().as_usize()];
            for &(pattern, wording) in rivals.iter().filter(|_| is_word_break(before)) {
                if let Some(numbers) = numbers_in(rest, wording) {
                    found(Found { pattern, offset, numbers });
                }
            }
            input.set_start(offset + 1);
        }
    }
}

/// As [`Patterns::search`], for one text. Of the patterns that match at one place, the first wins.
pub fn search<'a>(text: &'a str, patterns: &[&str], found: &mut dyn FnMut(Found<'a>)) {
    let mut last = None;
    Patterns::new(patterns).search(text, &mut |found_here| {
        if last.replace(found_here.offset) != Some(found_here.offset) {
            found(found_here);
        }
    });
}

fn lead(pattern: &str) -> &str {
    pattern.split([' ', '*', '{']).next().unwrap_or(pattern)
}

/// In a JSON string, a line starts after `\n`.
fn is_word_break(before: &str) -> bool {
    !before.ends_with(|c: char| c.is_ascii_alphanumeric()) || before.ends_with("\\n")
}

fn numbers_in<'a>(text: &'a str, pattern: &str) -> Option<Vec<(Decimal, &'a str)>> {
    let (mut parts, mut numbers) = (pattern.split('*'), Vec::new());
    let mut rest = after_part(text, parts.next()?, &mut numbers)?;
    for part in parts {
        let kept = numbers.len();
        let part = part.trim_start();
        let could_start = |&(_, byte): &(usize, u8)| {
            part.bytes()
                .next()
                .is_none_or(|first| first == b'{' || first.eq_ignore_ascii_case(&byte))
        };
        let starts = rest.bytes().take(LONGEST_GAP + 1).enumerate().filter(could_start);
        rest = starts.filter_map(|(gap, _)| rest.get(gap..)).find_map(|text| {
            numbers.truncate(kept);
            after_part(text, part, &mut numbers)
        })?;
    }
    Some(numbers)
}

fn after_part<'a>(
    mut text: &'a str,
    mut part: &str,
    numbers: &mut Vec<(Decimal, &'a str)>,
) -> Option<&'a str> {
    while let Some(wanted) = part.chars().next() {
        if let Some(rest) = part.strip_prefix("{}") {
            let (number, after) = leading_number(text)?;
            numbers.push((number, after));
            (text, part) = (after, rest);
            continue;
        }
        text = match wanted {
            ' ' => Some(text.trim_start()).filter(|rest| rest.len() < text.len())?,
            _ => text.strip_prefix(|found: char| found.eq_ignore_ascii_case(&wanted))?,
        };
        part = &part[wanted.len_utf8()..];
    }
    Some(text)
}

/// A full stop or comma after the digits belongs to the sentence.
fn leading_number(text: &str) -> Option<(Decimal, &str)> {
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".,".contains(byte);
    let digits = text[..text.bytes().take_while(is_numeric).count()].trim_end_matches(['.', ',']);
    let (number, unread) = Decimal::read(digits)?;
    (unread.is_empty() && !digits.starts_with('.')).then_some((number, &text[digits.len()..]))
}
