//! A list of columns as users type it: `INT, name VARCHAR(100), DECIMAL(18,2)`.

use crate::text;
use crate::text::Text;

pub const MOST_COLUMNS: usize = 1024;
/// What stands for a row without columns, such as the input of `COUNT(*)`.
pub const NO_COLUMNS: &str = "none";
const LONGEST_VALUE: u64 = i32::MAX as u64;
const MOST_DIGITS: u64 = 32_767;

/// SQL types, told apart only as far as their size in memory differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Null,
    /// Four bytes or fewer.
    Small,
    Wide,
    DateOrTime,
    Timestamp,
    Uuid,
    Latin1Text,
    WideText,
    Binary,
    Decimal,
    /// A whole key or value, in Ignite's binary format.
    Object,
}

#[rustfmt::skip]
const NAMES: &[(Type, &[&str])] = &[
    (Type::Small, &["BOOLEAN", "BOOL", "BIT", "TINYINT", "SMALLINT", "INT", "INTEGER", "MEDIUMINT", "INT2", "INT4", "REAL", "FLOAT", "FLOAT4"]),
    (Type::Wide, &["BIGINT", "INT8", "LONG", "DOUBLE", "DOUBLE PRECISION", "FLOAT8"]),
    (Type::DateOrTime, &["DATE", "TIME"]),
    (Type::Timestamp, &["TIMESTAMP", "DATETIME"]),
    (Type::Uuid, &["UUID"]),
    (Type::Latin1Text, &["VARCHAR", "CHAR", "CHARACTER", "CHARACTER VARYING", "CHAR VARYING", "VARCHAR2", "NVARCHAR", "NCHAR", "LONGVARCHAR"]),
    (Type::Binary, &["VARBINARY", "BINARY", "BINARY VARYING"]),
    (Type::Decimal, &["DECIMAL", "DEC", "NUMERIC", "NUMBER"]),
    (Type::Object, &["_VAL", "_KEY", "OTHER"]),
    (Type::Null, &["NULL"]),
];

impl Type {
    pub fn named(name: &str) -> Option<Self> {
        let is_listed = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        NAMES.iter().find_map(|&(of, names)| is_listed(names).then_some(of))
    }

    /// The largest length, for a type whose size depends on one.
    pub fn longest(self) -> Option<u64> {
        match self {
            Self::Latin1Text | Self::WideText | Self::Binary | Self::Object => Some(LONGEST_VALUE),
            Self::Decimal => Some(MOST_DIGITS),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub written: &'a str,
    pub of: Type,
    /// Characters, bytes or digits.
    pub length: u64,
}

pub fn check(list: &str) -> Result<(), Text> {
    read(list).map(drop)
}

pub fn read(list: &str) -> Result<Vec<Column<'_>>, Text> {
    if list.eq_ignore_ascii_case(NO_COLUMNS) {
        return Ok(Vec::new());
    }
    let (mut quoted, mut bracketed) = (false, false);
    let entries = list.trim_end_matches(',').split(|character| {
        match character {
            '"' => quoted = !quoted,
            '(' | ')' if !quoted => bracketed = character == '(',
            _ => {}
        }
        character == ',' && !quoted && !bracketed
    });
    let mut columns = Vec::new();
    for entry in entries {
        if columns.len() == MOST_COLUMNS {
            return Err(text!("Enter at most {} columns.", MOST_COLUMNS));
        }
        columns.push(column(entry.trim_ascii())?);
    }
    Ok(columns)
}

fn column(written: &str) -> Result<Column<'_>, Text> {
    let rest = without_suffix(written, " NOT NULL").unwrap_or(written);
    let (always_null, wide) = (without_suffix(rest, " NULL"), without_suffix(rest, " CJK"));
    let rest = always_null.or(wide).unwrap_or(rest);
    let (head, arguments) =
        rest.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).unwrap_or((rest, ""));

    let of = match type_after_name(head.trim_ascii_end())? {
        _ if always_null.is_some() => Type::Null,
        Type::Latin1Text if wide.is_some() => Type::WideText,
        of => of,
    };
    let length = of.longest().map_or(Some(0), |longest| length(arguments, longest));
    let length = length.ok_or_else(|| {
        text!(
            "Give `{}` the usual length or digits of its values, up to {}, as in `VARCHAR(100)` \
             or `DECIMAL(18,2)`.",
            String::from(written),
            of.longest().unwrap_or_default()
        )
    })?;
    Ok(Column { written, of, length })
}

fn length(arguments: &str, longest: u64) -> Option<u64> {
    let number = |digits: &str| digits.trim_ascii().parse::<u64>().ok();
    let length = match arguments.split_once(',') {
        // Only a decimal has a scale: `VARCHAR(1,000)` must not pass for one character.
        Some((digits, scale)) if longest == MOST_DIGITS => number(scale).and(number(digits)),
        _ => number(arguments),
    };
    length.filter(|&length| length <= longest)
}

fn type_after_name(head: &str) -> Result<Type, Text> {
    if let Some(of) = Type::named(head) {
        return Ok(of);
    }
    let named = match head.strip_prefix('"') {
        Some(quoted) => quoted.rsplit_once('"').map(|(_, rest)| ("", rest)),
        None => head.split_once(|character: char| character.is_ascii_whitespace()),
    };
    match named.map(|(name, rest)| (Type::named(name), Type::named(rest.trim_ascii()))) {
        Some((None, Some(of))) => Ok(of),
        Some((Some(_), Some(_))) => Err(text!(
            "`{}` names two types. Put a comma between them, or the column's name in double \
             quotes.",
            String::from(head)
        )),
        _ if head.is_empty() => {
            Err(text!("Enter SQL types with commas between them, such as `INT, VARCHAR(100)`."))
        }
        _ => Err(text!(
            "`{}` is not a type of Ignite's. Enter types such as `INT, VARCHAR(100), \
             DECIMAL(18,2), TIMESTAMP`.",
            String::from(head)
        )),
    }
}

fn without_suffix<'a>(words: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = words.split_at_checked(words.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then(|| rest.trim_ascii_end())
}
