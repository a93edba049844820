//! Results printed with a line for each column.

use super::{Gap, MOST_COLUMNS, Room, Table, could_be_column};
use crate::formats::{Field, lines};

/// The mysql client's `\G`: `Name: value` lines under a line of stars.
pub fn read_mysql(text: &str, room: &Room) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    let mut lines = lines(text).peekable();
    while let Some((line, stars)) = lines.next() {
        let Some(number) = row_number(stars) else { continue };
        let (mut names, mut cells) = (Vec::new(), Vec::<Field>::new());
        let mut colon = None;
        while let Some((line, text)) = lines.next_if(|(_, text)| !ends_row(text)) {
            // Names are right-aligned, so all of a row's colons stand in one column.
            let pair = text.split_once(':').filter(|(name, _)| {
                could_be_column(name.trim())
                    && (*colon.get_or_insert(name.len()) == name.len() || !name.contains(' '))
            });
            match (pair.filter(|_| names.len() < MOST_COLUMNS), cells.last_mut()) {
                (Some((name, value)), _) => {
                    names.push(name.trim().to_owned());
                    cells.push(Field::new(value.trim(), line));
                }
                (None, Some(cell)) if !text.trim().is_empty() => cell.text.extend(["\n", text]),
                _ => {}
            }
        }
        if (number == 1 || tables.is_empty()) && room.take(names.len() + 2) {
            tables.push(Table { line, columns: names.clone(), ..Table::default() });
        }
        let Some(table) = tables.last_mut() else { continue };
        if table.columns == names {
            table.push(cells, room)
        } else {
            table.note(line, Gap::Ragged)
        }
        if let Some(&(line, footer)) = lines.peek() {
            table.check_footer(line, footer);
        }
    }
    tables
}

/// sqlline's `vertical`: names with their values aligned, and an empty line after each row.
pub fn read_sqlline(text: &str, room: &Room) -> Vec<Table> {
    let (mut tables, mut lines) = (Vec::<Table>::new(), lines(text).peekable());
    let mut continues_at = 0;
    while let Some((line, first)) = lines.next() {
        let Some((name, value)) = aligned_pair(first) else { continue };
        let column = first.len() - value.len();
        let (mut names, mut cells) = (vec![name], vec![Field::new(value.trim(), line)]);
        while let Some(&(line, next)) = lines.peek()
            && names.len() < MOST_COLUMNS
            && let Some((name, value)) = aligned_pair(next)
            && (value.is_empty() || next.len() - value.len() == column)
        {
            names.push(name);
            cells.push(Field::new(value.trim(), line));
            lines.next();
        }
        if names.len() < 2 {
            continue;
        }
        if !tables.last().is_some_and(|table| line == continues_at && table.columns == names) {
            if !room.take(names.len() + 2) {
                break;
            }
            let columns = names.iter().map(|&name| name.into()).collect();
            tables.push(Table { line, columns, ..Table::default() });
        }
        continues_at = line + names.len() + 1;
        if let Some(table) = tables.last_mut() {
            table.push(cells, room);
        }
    }
    tables
}

fn aligned_pair(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once(' ')?;
    (rest.starts_with(' ') && could_be_column(name)).then(|| (name, rest.trim_start()))
}

fn row_number(line: &str) -> Option<u64> {
    line.trim().strip_prefix("***")?.trim_matches(['*', ' ']).strip_suffix(". row")?.parse().ok()
}

fn ends_row(line: &str) -> bool {
    let first = line.split(' ').next().unwrap_or_default();
    let is_footer = first.parse::<u64>().is_ok() && line.contains(" in set");
    row_number(line).is_some() || is_footer || first.ends_with('>') || first.starts_with("+-")
}
