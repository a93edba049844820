//! CSV with commas or semicolons and either quote, and TSV.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::{Gap, MOST_COLUMNS, Table, could_be_column, is_same_name};
use crate::formats::{Field, Flaw, LineCounter, split_line};

pub fn read(text: &str) -> Vec<Table> {
    let (mut tables, mut lines, mut rest) = (Vec::new(), LineCounter::new(text), text);
    while !rest.is_empty() {
        let first;
        (first, rest) = split_line(rest);
        let Some((delimiter, columns)) = header(first) else { continue };
        let mut table = Table { line: lines.of(first), columns, ..Table::default() };
        let quote = first.trim_start().bytes().next().filter(|c| b"'\"".contains(c));
        rest = read_rows(rest, Dialect { delimiter, quote }, &mut table, &mut lines);
        table.rows.pop_if(|last| is_total(last));
        if !table.rows.is_empty() {
            table.check_footer(lines.of(rest), rest);
            tables.push(table);
        }
    }
    tables
}

#[derive(Clone, Copy)]
struct Dialect {
    delimiter: u8,
    /// The header's, if it has any.
    quote: Option<u8>,
}

/// Two names or more. Spreadsheets add empty columns, and pandas one for its index.
fn header(line: &str) -> Option<(u8, Vec<String>)> {
    [b'\t', b';', b','].into_iter().find_map(|delimiter| {
        let names =
            line.split(char::from(delimiter)).map(|name| name.trim().trim_matches(['"', '\'']));
        let mut named = names.clone().filter(|name| !name.is_empty());
        let is_header = named.clone().all(could_be_column) && named.nth(1).is_some();
        is_header.then(|| (delimiter, names.take(MOST_COLUMNS).map(str::to_owned).collect()))
    })
}

/// Reads until the table ends, and returns the text from there.
fn read_rows<'a>(
    text: &'a str,
    dialect: Dialect,
    table: &mut Table,
    lines: &mut LineCounter<'_>,
) -> &'a str {
    if !split_line(text.trim_start_matches([' ', '\n'])).0.contains(char::from(dialect.delimiter))
        && dialect.quote.is_none()
    {
        return text;
    }
    let quote = dialect.quote.unwrap_or(b'"');
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(dialect.delimiter)
        .quote(quote)
        .from_reader(text.as_bytes());
    let (mut record, mut rest) = (StringRecord::new(), text);
    let named = table.columns.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    while reader.read_record(&mut record).unwrap_or(false) {
        let after = text.get(reader.position().byte() as usize..).unwrap_or_default();
        let raw = rest[..rest.len() - after.len()].trim_start_matches('\n');
        let line = lines.of(raw);
        let is_blank = record.iter().all(str::is_empty);
        let fits =
            record.len() >= named && record.iter().skip(table.columns.len()).all(str::is_empty);
        if !is_blank && (record.len() == 1 || starts_table(raw, table, fits)) {
            return if raw.trim_end().contains('\n') {
                after
            } else {
                &rest[rest.len() - after.len() - raw.len()..]
            };
        }
        if fits {
            let mut cells = cells(&record, line, dialect.delimiter);
            let is_open =
                dialect.quote.is_some() && raw.matches(char::from(quote)).count() % 2 == 1;
            if let Some(last) = cells.last_mut().filter(|_| is_open) {
                last.flaw = Some(Flaw::CutOff);
                table.note(line, Gap::Unfinished);
            }
            table.push(cells);
        } else if !is_blank && !is_prompt(raw) {
            table.note(line, Gap::Ragged);
        }
        rest = after;
    }
    rest
}

/// A header of another width, or another header that shares a name with this one.
fn starts_table(raw: &str, table: &Table, fits: bool) -> bool {
    header(split_line(raw).0).is_some_and(|(_, names)| {
        let is_shared = |name: &String| {
            !name.is_empty() && table.columns.iter().any(|column| is_same_name(column, name))
        };
        !fits || names.iter().any(is_shared) && !names.iter().all(is_shared)
    })
}

/// The row that a spreadsheet adds under the data.
fn is_total(cells: &[Field]) -> bool {
    let label = cells.iter().find(|cell| !cell.text.is_empty());
    label.is_some_and(|label| ["Total", "TOTAL", "Grand Total"].contains(&label.text.as_str()))
}

/// A typed query, whose commas and semicolon do not make it a row.
fn is_prompt(raw: &str) -> bool {
    raw.trim_end().ends_with(';') && raw.contains(' ')
}

fn cells(record: &StringRecord, mut line: usize, delimiter: u8) -> Vec<Field> {
    let cell = |text: &str| {
        let field = Field::new(text, line);
        line += text.matches('\n').count();
        with_decimal_point(field, delimiter)
    };
    record.iter().map(cell).collect()
}

/// Reads `0,05`. Semicolons are the mark of a decimal comma, so beside them `1,500` is in doubt.
fn with_decimal_point(field: Field, delimiter: u8) -> Field {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let parts = field.text.split_once(',');
    let Some((whole, part)) = parts.filter(|(whole, part)| is_digits(whole) && is_digits(part))
    else {
        return field;
    };
    if part.len() == 3 && whole.len() <= 3 && whole != "0" {
        return Field { flaw: (delimiter == b';').then_some(Flaw::Ambiguous), ..field };
    }
    field.with_text(field.text.replace(',', "."))
}
