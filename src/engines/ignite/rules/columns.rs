//! A list of columns as users type it: `INT, name VARCHAR(100), DECIMAL(18,2)`.

use crate::text;
use crate::text::Text;

pub const MOST_COLUMNS: usize = 1024;
/// What stands for a row without columns, such as the input of `COUNT(*)`.
pub const NO_COLUMNS: &str = "none";
const LONGEST_VALUE: u64 = i32::MAX as u64;
const MOST_DIGITS: u64 = 32_767;
/// What a decimal without a precision is taken to have.
pub const USUAL_DIGITS: u64 = 18;

/// SQL types, told apart only as far as their size or their place in an index differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Null,
    Boolean,
    TinyInt,
    SmallInt,
    Int,
    Real,
    BigInt,
    Double,
    Date,
    Time,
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
    (Type::Int, &["INT", "INTEGER", "MEDIUMINT", "INT4"]),
    (Type::Latin1Text, &["VARCHAR", "CHAR", "CHARACTER", "CHARACTER VARYING", "CHAR VARYING", "VARCHAR2", "NVARCHAR", "NCHAR", "LONGVARCHAR"]),
    (Type::BigInt, &["BIGINT", "INT8", "LONG"]),
    (Type::Decimal, &["DECIMAL", "DEC", "NUMERIC", "NUMBER"]),
    (Type::Timestamp, &["TIMESTAMP", "DATETIME"]),
    (Type::Boolean, &["BOOLEAN", "BOOL", "BIT"]),
    (Type::TinyInt, &["TINYINT"]),
    (Type::SmallInt, &["SMALLINT", "INT2"]),
    (Type::Real, &["REAL", "FLOAT", "FLOAT4"]),
    (Type::Double, &["DOUBLE", "DOUBLE PRECISION", "FLOAT8"]),
    (Type::Date, &["DATE"]),
    (Type::Time, &["TIME"]),
    (Type::Uuid, &["UUID"]),
    (Type::Binary, &["VARBINARY", "BINARY", "BINARY VARYING"]),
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
    /// Without its quotes; may be empty.
    pub name: &'a str,
    pub type_name: &'a str,
    pub of: Type,
    /// Characters, bytes or digits.
    pub length: Option<u64>,
    pub is_key: bool,
}

/// An operator's row has the lengths of its values. A table has those that its DDL declares, if any.
#[derive(Clone, Copy, PartialEq)]
pub enum Of {
    Row,
    Table,
}

pub fn read(list: &str, owner: Of) -> Result<Vec<Column<'_>>, Text> {
    if list.eq_ignore_ascii_case(NO_COLUMNS) && owner == Of::Row {
        return Ok(Vec::new());
    }
    let mut columns = Vec::new();
    for entry in entries(without_brackets(list)) {
        if columns.len() == MOST_COLUMNS {
            return Err(text!("Enter at most {} columns.", MOST_COLUMNS));
        }
        columns.push(column(entry, owner)?);
    }
    Ok(columns)
}

/// The parts between commas that are outside quotes and brackets.
pub fn entries(list: &str) -> impl Iterator<Item = &str> {
    let (mut quoted, mut bracketed) = (false, false);
    let parts = list.trim_ascii().trim_end_matches(',').split(move |character| {
        match character {
            '"' => quoted = !quoted,
            '(' | ')' if !quoted => bracketed = character == '(',
            _ => {}
        }
        character == ',' && !quoted && !bracketed
    });
    parts.map(str::trim_ascii)
}

pub fn without_brackets(list: &str) -> &str {
    let inside = |open, close| list.strip_prefix(open)?.strip_suffix(close);
    inside('(', ')').or_else(|| inside('[', ']')).unwrap_or(list)
}

pub fn unquoted(name: &str) -> &str {
    name.trim_ascii().trim_matches('"')
}

fn column(written: &str, owner: Of) -> Result<Column<'_>, Text> {
    let key = without_suffix(written, " PRIMARY KEY");
    let rest = key.unwrap_or(written);
    let rest = without_suffix(rest, " NOT NULL").unwrap_or(rest);
    let null = without_suffix(rest, " NULL");
    let wide = without_suffix(rest, " CJK");
    let rest = null.or(wide).unwrap_or(rest);
    let (head, arguments) =
        rest.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).unwrap_or((rest, ""));

    let (name, type_name, of) = name_and_type(head.trim_ascii_end(), owner)?;
    let of = match of {
        _ if null.is_some() && owner == Of::Row => Type::Null,
        Type::Latin1Text if wide.is_some() => Type::WideText,
        of => of,
    };
    let length = of.longest().and_then(|longest| length(arguments, longest));
    let may_be_bare = arguments.is_empty() && (of == Type::Decimal || owner == Of::Table);
    if let Some(longest) = of.longest().filter(|_| length.is_none() && !may_be_bare) {
        return Err(text!(
            "Give `{}` the usual length or digits of its values, up to {}, as in `VARCHAR(100)` \
             or `DECIMAL(18,2)`.",
            String::from(written),
            longest
        ));
    }
    Ok(Column { written, name, type_name, of, length, is_key: key.is_some() })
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

fn name_and_type(head: &str, owner: Of) -> Result<(&str, &str, Type), Text> {
    if let Some(of) = Type::named(head) {
        return Ok(("", head, of));
    }
    let named = match head.strip_prefix('"') {
        Some(quoted) => quoted.rsplit_once('"'),
        None => head.split_once(|character: char| character.is_ascii_whitespace()),
    };
    let is_name = |name| owner == Of::Table || head.starts_with('"') || Type::named(name).is_none();
    match named
        .and_then(|(name, rest)| Some((name, rest.trim_ascii(), Type::named(rest.trim_ascii())?)))
    {
        Some(parts) if is_name(parts.0) => Ok(parts),
        Some(_) => Err(text!(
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

pub fn without_suffix<'a>(words: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = words.split_at_checked(words.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then(|| rest.trim_ascii_end())
}
