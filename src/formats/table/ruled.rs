//! Tables without a frame, whose header is underlined with dashes, as DBeaver and psql copy them.

use super::{Gap, MOST_COLUMNS, Room, Table, could_be_column};
use crate::formats::{Field, lines};

pub fn read(text: &str, room: &Room) -> Vec<Table> {
    let (mut tables, mut lines) = (Vec::new(), lines(text).peekable());
    while let Some((line, header)) = lines.next() {
        let Some(starts) = lines.peek().and_then(|(_, rule)| column_starts(rule)) else { continue };
        let has_bars = header.contains('|');
        let split = |row| if has_bars { at_bars(row) } else { at_columns(row, &starts) };
        let names = split(header);
        if names.len() != starts.len() || !names.iter().all(|name| could_be_column(name)) {
            continue;
        }
        lines.next();
        let columns = names.into_iter().map(str::to_owned).collect();
        let mut table = Table { line, columns, ..Table::default() };
        while let Some((line, row)) = lines.next_if(|(_, row)| split(row).len() > 1) {
            match split(row) {
                cells if cells.len() != starts.len() => table.note(line, Gap::Ragged),
                cells => {
                    table.push(cells.into_iter().map(|cell| Field::new(cell, line)).collect(), room)
                }
            }
        }
        tables.extend(room.admits(&table).then_some(table));
    }
    tables
}

/// Where each run of dashes starts, if the line is a rule under two columns or more.
fn column_starts(rule: &str) -> Option<Vec<usize>> {
    let marks = rule.as_bytes();
    if !rule.starts_with("--") || !marks.iter().all(|mark| b"-+| ".contains(mark)) {
        return None;
    }
    let starts_run = |&at: &usize| marks[at] == b'-' && (at == 0 || marks[at - 1] != b'-');
    let starts: Vec<_> = (0..marks.len()).filter(starts_run).take(MOST_COLUMNS + 1).collect();
    (2..=MOST_COLUMNS).contains(&starts.len()).then_some(starts)
}

fn at_bars(row: &str) -> Vec<&str> {
    row.strip_suffix('|').unwrap_or(row).splitn(MOST_COLUMNS + 1, '|').map(str::trim).collect()
}

/// The cells as far as a space stands before each column.
fn at_columns<'a>(row: &'a str, starts: &[usize]) -> Vec<&'a str> {
    let (mut cells, mut rest) = (Vec::new(), row);
    for pair in starts.windows(2) {
        match rest.char_indices().nth(pair[1] - pair[0] - 1) {
            Some((end, ' ')) => {
                cells.push(rest[..end].trim());
                rest = &rest[end + 1..];
            }
            _ => break,
        }
    }
    cells.push(rest.trim());
    cells
}
