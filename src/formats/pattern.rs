//! Finds known sentences in any text, in one pass, and the numbers in them.
//!
//! A pattern starts with a word of three letters or more. Letter case is ignored, a space stands for any white space, `{}`
//! for a number and `*` for up to 400 bytes of anything.

use crate::quantity::Decimal;

const LONGEST_GAP: usize = 400;

/// A pattern is tried only where the text has the same first bytes, going by four bits of each.
const LEAD_BYTES: usize = 4;
const LEADS: usize = 1 << 16;

pub struct Found<'a> {
    /// The pattern's position in the list.
    pub pattern: usize,
    pub offset: usize,
    /// Each number, and the text that follows it, where its unit may be.
    pub numbers: Vec<(Decimal, &'a str)>,
}

/// Calls `found` for each match. Of the patterns that match at one place, the first wins.
pub fn search<'a>(text: &'a str, patterns: &[&str], found: &mut dyn FnMut(Found<'a>)) {
    let lead_of = |pattern: &&str| pattern.bytes().take(LEAD_BYTES).fold(0, next_lead);
    let leads: Vec<usize> = patterns.iter().map(lead_of).collect();
    let mut is_wanted = vec![false; LEADS];
    leads.iter().for_each(|&lead| is_wanted[lead] = true);

    let (bytes, is_wanted) = (text.as_bytes(), is_wanted.as_slice());
    let (mut lead, mut end) = (0, 0);
    // Plain indexing, because a build made for size does not inline iterators.
    while end < bytes.len() {
        (lead, end) = (next_lead(lead, bytes[end]), end + 1);
        if is_wanted[lead]
            && let Some(offset) = end.checked_sub(LEAD_BYTES)
            && let Some((before, rest)) = text.split_at_checked(offset)
            && is_word_break(before)
        {
            let mut candidates = (0..patterns.len()).filter(|&pattern| leads[pattern] == lead);
            let matching = |pattern: usize| Some((pattern, numbers_in(rest, patterns[pattern])?));
            if let Some((pattern, numbers)) = candidates.find_map(matching) {
                found(Found { pattern, offset, numbers });
            }
        }
    }
}

/// Letters of either case give the same bits, and so does all white space.
#[inline(always)]
fn next_lead(lead: usize, byte: u8) -> usize {
    let bits = if byte >= b'A' { byte as usize & 15 } else { 0 };
    ((lead << 4) | bits) % LEADS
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
