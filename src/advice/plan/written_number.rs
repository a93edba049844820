//! Numbers as a spreadsheet writes them: `1,234.50`, `1.234,50 €`, `CHF 1'234.50`, `64 GiB`.

use crate::quantity::Decimal;

/// Marks between thousands that are never a decimal mark.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

pub(super) struct Written<'a> {
    pub before: &'a str,
    digits: String,
    pub after: &'a str,
}

pub(super) enum Fault {
    NotANumber,
    /// `1,234` in a table where nothing shows which mark is the decimal one.
    Ambiguous,
}

impl<'a> Written<'a> {
    /// The first number in a cell, and what stands around it.
    pub fn find(cell: &'a str) -> Option<Self> {
        let first_digit = cell.find(|c: char| c.is_ascii_digit())?;
        let before = &cell[..first_digit];
        let is_bare_fraction =
            before.ends_with(['.', ',']) && !before.contains(char::is_alphabetic);
        let (before, rest) = cell.split_at(first_digit - usize::from(is_bare_fraction));
        let belongs = |c: char| c.is_ascii_digit() || ".,".contains(c) || SPACERS.contains(&c);
        let (number, after) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
        Some(Self {
            before: before.trim(),
            digits: number.replace(SPACERS, ""),
            after: after.trim(),
        })
    }

    /// The decimal mark, if this number shows which it is.
    pub fn decimal_mark(&self) -> Option<char> {
        let last = self.digits.rfind(['.', ','])?;
        let mark = char::from(self.digits.as_bytes()[last]);
        let (whole, fraction) = (&self.digits[..last], &self.digits[last + 1..]);
        let could_group = fraction.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0";
        match whole.contains(mark) {
            true => Some(other_mark(mark)),
            false => (!could_group).then_some(mark),
        }
    }

    /// `usual_mark` is the decimal mark of the table's other numbers.
    pub fn value(&self, usual_mark: Option<char>) -> Result<Decimal, Fault> {
        let mark = match self.decimal_mark().or(usual_mark) {
            Some(mark) => mark,
            None if self.digits.contains(['.', ',']) => return Err(Fault::Ambiguous),
            None => '.',
        };
        let in_english = |c: char| match c {
            _ if c == mark => '.',
            _ if c == other_mark(mark) => ',',
            _ => c,
        };
        match Decimal::read(&self.digits.chars().map(in_english).collect::<String>()) {
            Some((number, "")) if !self.before.contains(['-', '−', '(']) => Ok(number),
            _ => Err(Fault::NotANumber),
        }
    }
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}
