//! The mysql client's `\G` output: a `Name: value` line for each column, under a line of stars.

use super::{Gap, Table, could_be_column};
use crate::formats::{Field, lines};

pub fn read(text: &str) -> Vec<Table> {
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
            match (pair, cells.last_mut()) {
                (Some((name, value)), _) => {
                    names.push(name.trim().to_owned());
                    cells.push(Field::new(value.trim(), line));
                }
                (None, Some(cell)) if !text.trim().is_empty() => cell.text.extend(["\n", text]),
                _ => {}
            }
        }
        if number == 1 || tables.is_empty() {
            tables.push(Table { line, columns: names.clone(), ..Table::default() });
        }
        let Some(table) = tables.last_mut() else { continue };
        if table.columns == names {
            table.push(cells)
        } else {
            table.note(line, Gap::Ragged)
        }
        if let Some(&(line, footer)) = lines.peek() {
            table.check_footer(line, footer);
        }
    }
    tables
}

fn row_number(line: &str) -> Option<u64> {
    line.trim().strip_prefix("***")?.trim_matches(['*', ' ']).strip_suffix(". row")?.parse().ok()
}

fn ends_row(line: &str) -> bool {
    let first = line.split(' ').next().unwrap_or_default();
    let is_footer = first.parse::<u64>().is_ok() && line.contains(" in set");
    row_number(line).is_some() || is_footer || first.ends_with('>') || first.starts_with("+-")
}
