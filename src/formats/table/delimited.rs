//! CSV with commas or semicolons and either quote, and TSV.

use csv::{Reader, ReaderBuilder, StringRecord, Trim};

use super::{Gap, MOST_COLUMNS, Room, Table, could_be_column, is_same_name};
use crate::formats::{Field, Flaw, LineCounter, split_line};

const WIDEST_ROW: usize = 100_000;
/// Fewer words could well be a row.
const LEAST_UNRELATED_NAMES: usize = 5;

pub fn read(text: &str, room: &Room) -> Vec<Table> {
    let (mut tables, mut lines, mut rest) = (Vec::new(), LineCounter::new(text), text);
    while !rest.is_empty() && !room.is_full() {
        let first;
        (first, rest) = split_line(rest);
        let Some((delimiter, columns)) = header(first) else { continue };
        let mut table = Table { line: lines.of(first), columns, ..Table::default() };
        let quote = first.trim_start().bytes().next().filter(|c| b"'\"".contains(c));
        rest = read_rows(rest, Dialect { delimiter, quote }, &mut table, &mut lines, room);
        table.rows.pop_if(|last| is_total(last));
        if !table.rows.is_empty() && room.admits(&table) {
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

impl Dialect {
    fn reader(self, text: &str) -> Reader<&[u8]> {
        ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .delimiter(self.delimiter)
            .quote(self.quote.unwrap_or(b'"'))
            .from_reader(text.as_bytes())
    }

    /// Whether the next line has more cells than are worth splitting.
    fn is_too_wide(self, text: &str) -> bool {
        let line = split_line(text.trim_start_matches('\n')).0;
        let unquoted = line.split(char::from(self.quote.unwrap_or(b'"'))).step_by(2);
        let mut delimiters = unquoted.flat_map(str::bytes).filter(|&byte| byte == self.delimiter);
        line.len() > WIDEST_ROW && delimiters.nth(WIDEST_ROW).is_some()
    }

    fn lacks_quotes(self, row: &str) -> bool {
        self.quote.is_some_and(|quote| !row.contains(char::from(quote)) && row.contains(' '))
    }

    fn leaves_quote_open(self, row: &str) -> bool {
        self.quote.is_some_and(|quote| row.matches(char::from(quote)).count() % 2 == 1)
    }

    fn cells(self, record: &StringRecord, mut line: usize) -> Vec<Field> {
        let quote = char::from(self.quote.unwrap_or(b'"'));
        let cell = |text: &str| {
            // After a space, the reader leaves a cell's quotes on it.
            let unquoted = text.strip_prefix(quote).and_then(|text| text.strip_suffix(quote));
            let field = Field::new(without_zero_fraction(unquoted.unwrap_or(text)), line);
            line += text.matches('\n').count();
            with_decimal_point(field, self.delimiter)
        };
        record.iter().map(cell).collect()
    }
}

/// Two names or more. Spreadsheets add empty columns, and pandas one for its index.
fn header(line: &str) -> Option<(u8, Vec<String>)> {
    let is_used = |delimiter: &u8| memchr::memchr(*delimiter, line.as_bytes()).is_some();
    [b'\t', b';', b','].into_iter().filter(is_used).find_map(|delimiter| {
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
    room: &Room,
) -> &'a str {
    let width = table.columns.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    // Setting up a reader is slow, and prose has many lines that could be a header.
    let first = split_line(text.trim_start_matches([' ', '\n'])).0;
    let parts = first.split(char::from(dialect.delimiter)).count();
    if parts == 1 && dialect.quote.is_none()
        || starts_table(first, table, parts >= width && parts <= table.columns.len())
    {
        return text;
    }
    let (mut reader, mut record, mut rest) = (dialect.reader(text), StringRecord::new(), text);
    while !dialect.is_too_wide(rest) && reader.read_record(&mut record).unwrap_or(false) {
        let after = text.get(reader.position().byte() as usize..).unwrap_or_default();
        let follows_gap = rest.starts_with('\n') && !table.rows.is_empty();
        rest = rest.trim_start_matches('\n');
        let raw = &rest[..rest.len().saturating_sub(after.len())];
        let line = lines.of(raw);
        let is_blank = record.iter().all(str::is_empty);
        let fits =
            record.len() >= width && record.iter().skip(table.columns.len()).all(str::is_empty);
        let is_other_text = follows_gap && (!fits || dialect.lacks_quotes(raw));
        if !is_blank && is_other_text {
            return rest;
        }
        if !is_blank && (record.len() == 1 || starts_table(raw, table, fits)) {
            return if raw.trim_end().contains('\n') { after } else { rest };
        }
        if fits {
            let mut cells = dialect.cells(&record, line);
            if let Some(last) = cells.last_mut().filter(|_| dialect.leaves_quote_open(raw)) {
                last.flaw = Some(Flaw::CutOff);
                table.note(line, Gap::Unfinished);
            }
            table.push(cells, room);
            if table.gap.is_some() && room.is_full() {
                break;
            }
        } else if !is_blank && !is_prompt(raw) {
            table.note(line, Gap::Ragged);
        }
        rest = after;
    }
    rest
}

/// A header of another width, or another header that shares a name with this one or is unlike
/// its rows.
fn starts_table(raw: &str, table: &Table, fits: bool) -> bool {
    header(split_line(raw).0).is_some_and(|(_, names)| {
        let is_shared = |name: &String| {
            !name.is_empty() && table.columns.iter().any(|column| is_same_name(column, name))
        };
        !fits
            || names.iter().any(is_shared) && !names.iter().all(is_shared)
            || is_unlike_rows(&names, table)
    })
}

/// Whether many words, all different, stand where the last row had none of them and not only words.
fn is_unlike_rows(names: &[String], table: &Table) -> bool {
    let Some(last) = table.rows.last().filter(|_| names.len() >= LEAST_UNRELATED_NAMES) else {
        return false;
    };
    let is_new = |(position, name): (usize, &String)| {
        !names[..position].contains(name)
            && !table.columns.contains(name)
            && last.iter().all(|cell| !cell.is(name))
    };
    names.iter().enumerate().all(is_new) && !last.iter().all(|cell| could_be_column(&cell.text))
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

/// pandas writes `133.0` in a column of whole numbers that has a gap.
fn without_zero_fraction(text: &str) -> &str {
    text.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(text)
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
