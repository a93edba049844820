//! Finds known sentences in any text, in one pass, and the numbers in them.
//!
//! A pattern starts with a word. Letter case is ignored, a space stands for any white space, `{}`
//! for a number and `*` for up to 400 bytes of anything.

use crate::quantity::Decimal;

const LONGEST_GAP: usize = 400;

pub struct Found<'a> {
    /// The pattern's position in the list.
    pub pattern: usize,
    pub offset: usize,
    /// Each number, and the text that follows it, where its unit may be.
    pub numbers: Vec<(Decimal, &'a str)>,
}

/// Calls `found` for each match. Of the patterns that match at one place, the first wins.
pub fn search<'a>(text: &'a str, patterns: &[&str], found: &mut dyn FnMut(Found<'a>)) {
    let mut by_initial = vec![Vec::new(); 256];
    for (position, pattern) in patterns.iter().enumerate() {
        let initial = pattern.bytes().next().unwrap_or_default().to_ascii_lowercase();
        by_initial[usize::from(initial)].push(position);
    }
    let mut previous = b' ';
    for (offset, byte) in text.bytes().enumerate() {
        // In a JSON string, a line starts after `\n`.
        let starts_word = !previous.is_ascii_alphanumeric()
            || previous == b'n' && text.as_bytes()[..offset].ends_with(b"\\n");
        previous = byte;
        if !starts_word || !byte.is_ascii() {
            continue;
        }
        for &pattern in &by_initial[usize::from(byte.to_ascii_lowercase())] {
            if let Some(numbers) = numbers_in(&text[offset..], patterns[pattern]) {
                found(Found { pattern, offset, numbers });
                break;
            }
        }
    }
}

fn numbers_in<'a>(text: &'a str, pattern: &str) -> Option<Vec<(Decimal, &'a str)>> {
    let (mut parts, mut numbers) = (pattern.split('*'), Vec::new());
    let mut rest = after_part(text, parts.next()?, &mut numbers)?;
    for part in parts {
        let kept = numbers.len();
        rest = (0..=LONGEST_GAP).filter_map(|gap| rest.get(gap..)).find_map(|text| {
            numbers.truncate(kept);
            after_part(text, part.trim_start(), &mut numbers)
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
