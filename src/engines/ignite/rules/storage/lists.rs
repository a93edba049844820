//! The lists that describe a table beside its columns, as users type them.

use crate::engines::ignite::rules::columns::{entries, unquoted, without_brackets, without_suffix};
use crate::text;
use crate::text::Text;

const MOST_INDEXES: usize = 64;
const LONGEST_VALUE: u64 = i32::MAX as u64;

/// How a column's values arrive, which decides how full its index pages get.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Random,
    Ascending,
    Descending,
    /// This many different ones.
    Few(u64),
}

pub struct Declared<'a> {
    /// May be empty.
    pub name: &'a str,
    /// Each with whether it is `DESC`.
    pub columns: Vec<(&'a str, bool)>,
    pub inline_size: Option<u64>,
}

pub fn names(list: &str) -> impl Iterator<Item = &str> {
    entries(without_brackets(list)).map(unquoted).filter(|name| !name.is_empty())
}

/// `name:20, notes:100-500`
pub fn lengths(list: &str) -> Result<Vec<(&str, [u64; 2])>, Text> {
    by_column(list, "name:20, notes:100-500", |range| {
        let (low, high) = range.split_once('-').unwrap_or((range, range));
        Some([number(low)?, number(high)?])
            .filter(|&[low, high]| low <= high && high <= LONGEST_VALUE)
    })
}

/// `notes:90%`
pub fn nulls(list: &str) -> Result<Vec<(&str, f64)>, Text> {
    by_column(list, "notes:90%", |percent| {
        let percent = number(percent.strip_suffix('%')?).filter(|&percent| percent <= 100)?;
        Some(percent as f64 / 100.0)
    })
}

/// `city:300, placed:ascending, token:random`
pub fn values(list: &str) -> Result<Vec<(&str, Values)>, Text> {
    by_column(list, "city:300, placed:ascending, token:random", |word| match word {
        "random" => Some(Values::Random),
        "ascending" => Some(Values::Ascending),
        "descending" => Some(Values::Descending),
        count => number(count).filter(|&count| count > 0).map(Values::Few),
    })
}

/// `(name), by_city (city, born DESC) INLINE_SIZE 20`
pub fn indexes(list: &str) -> Result<Vec<Declared<'_>>, Text> {
    let indexes: Option<Vec<_>> = entries(list).filter(|it| !it.is_empty()).map(index).collect();
    indexes.filter(|indexes| indexes.len() <= MOST_INDEXES).ok_or_else(|| {
        text!(
            "Enter up to {} indexes, as in `(name), by_city (city, born) INLINE_SIZE 20`.",
            MOST_INDEXES
        )
    })
}

fn index(written: &str) -> Option<Declared<'_>> {
    let (name, rest) = written.split_once('(')?;
    let (columns, options) = rest.rsplit_once(')')?;
    let inline_size = match options.trim_ascii().split_once(' ') {
        Some((word, size)) if word.eq_ignore_ascii_case("INLINE_SIZE") => Some(number(size)?),
        _ if options.is_empty() => None,
        _ => return None,
    };
    let column = |entry| match without_suffix(entry, " DESC") {
        Some(name) => (unquoted(name), true),
        None => (unquoted(without_suffix(entry, " ASC").unwrap_or(entry)), false),
    };
    Some(Declared {
        name: unquoted(name),
        columns: entries(columns).map(column).collect(),
        inline_size,
    })
}

fn by_column<'a, T>(
    list: &'a str,
    example: &'static str,
    read: fn(&str) -> Option<T>,
) -> Result<Vec<(&'a str, T)>, Text> {
    let pair = |entry: &'a str| {
        let (name, value) = entry.rsplit_once(':')?;
        Some((unquoted(name), read(value.trim_ascii())?))
    };
    let pairs: Option<_> = entries(list).filter(|entry| !entry.is_empty()).map(pair).collect();
    pairs.ok_or_else(|| text!("Enter columns with their values, as in `{}`.", example))
}

fn number(digits: &str) -> Option<u64> {
    digits.trim_ascii().parse().ok()
}
