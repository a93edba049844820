//! Tables drawn with `|` and `+---+`, by sqlline, the mysql client and Markdown.

use std::iter::Peekable;

use super::{Gap, MOST_COLUMNS, MOST_MISSING_CELLS, Room, Table, could_be_column};
use crate::formats::{Field, Flaw, lines, offset_in};

const BARS: [char; 3] = ['|', '│', '║'];
const JOINTS: &str = "+|┌┬┐├┼┤└┴┘╔╤╗╟╢╚╧╝╠╪╣";

pub fn read(text: &str, room: &Room) -> Vec<Table> {
    let mut tables = Vec::new();
    let mut lines = lines(text).filter(|(_, line)| !line.trim().is_empty()).peekable();
    while let Some(&(line, first)) = lines.peek().filter(|_| !room.is_full()) {
        if is_border(first) || is_row(first) {
            let table = Table { line, ..Table::default() };
            let mut drawing = Drawing { text, room, table, joints: Vec::new(), is_narrow: false };
            drawing.read(&mut lines);
            let table = drawing.table;
            let has_content = !table.rows.is_empty() || !table.columns.is_empty();
            tables.extend((has_content && room.admits(&table)).then_some(table));
        } else {
            lines.next();
        }
    }
    tables
}

fn is_border(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(|c| JOINTS.contains(c))
        && line.contains(['-', '─', '═'])
        && line.chars().all(|c| JOINTS.contains(c) || "-=:─═ ".contains(c))
        && (line.contains("--") || !line.starts_with('|'))
}

fn is_row(line: &str) -> bool {
    line.trim_start().starts_with(BARS)
}

struct Drawing<'a> {
    text: &'a str,
    room: &'a Room,
    table: Table,
    /// Where the last border has its joints, in characters.
    joints: Vec<usize>,
    is_narrow: bool,
}

impl<'a> Drawing<'a> {
    fn read(&mut self, lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>) {
        let has_top = self.take_border(lines);
        let mut unclosed = None;
        while let Some((line, first)) = lines.next_if(|(_, line)| is_row(line) && !is_border(line))
        {
            let row = self.whole_row(first, lines);
            let is_ruled = self.take_border(lines);
            let is_first = self.table.rows.is_empty() && self.table.columns.is_empty();
            let cells = self.split(row);
            if is_first && is_header(&cells, is_ruled) {
                self.set_header(line, &cells);
            } else {
                self.push(line, &cells, row.ends_with(BARS));
            }
            if self.table.gap.is_some() && self.room.is_full() {
                return;
            }
            unclosed = (has_top && !is_ruled).then_some(line);
        }
        if let Some(line) = unclosed {
            self.table.note(line, Gap::Unfinished);
        }
        if let Some(&(line, footer)) = lines.peek() {
            self.table.check_footer(line, footer);
        }
    }

    fn take_border(
        &mut self,
        lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    ) -> bool {
        let Some((_, border)) = lines.next_if(|(_, line)| is_border(line)) else { return false };
        let marks = border.trim().chars().enumerate();
        self.joints = marks
            .filter(|(_, c)| JOINTS.contains(*c))
            .map(|(at, _)| at)
            .take(MOST_COLUMNS)
            .collect();
        true
    }

    /// A cell with line breaks, such as a plan, carries its row over several lines.
    fn whole_row(
        &self,
        first: &'a str,
        lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    ) -> &'a str {
        let indent = &first[..first.len() - first.trim_start().len()];
        let starts_row =
            |line: &str| line.strip_prefix(indent).is_some_and(|l| l.starts_with(BARS));
        let mut last = first;
        while !last.trim_end().ends_with(BARS)
            && let Some((_, next)) = lines.next_if(|(_, l)| !is_border(l) && !starts_row(l))
        {
            last = next;
        }
        let last = if last.trim_end().ends_with(BARS) { last } else { first };
        self.text[offset_in(self.text, first)..offset_in(self.text, last) + last.len()].trim()
    }

    /// The cells, with their padding. A bar inside a cell is told apart by the border's joints.
    fn split(&self, row: &'a str) -> Vec<&'a str> {
        let inside = row.strip_prefix(BARS).unwrap_or(row);
        let inside = inside.strip_suffix(BARS).unwrap_or(inside);
        let width = self.table.columns.len();
        if width == 1 {
            return vec![inside];
        }
        let cells: Vec<&str> = inside.splitn(MOST_COLUMNS, BARS).collect();
        if width == 0 || cells.len() <= width {
            return cells;
        }
        let mut position = 0;
        let at_joints = inside.split(|c| {
            position += 1;
            BARS.contains(&c) && self.joints.binary_search(&position).is_ok()
        });
        Some(at_joints.collect::<Vec<_>>()).filter(|cells| cells.len() == width).unwrap_or(cells)
    }

    /// sqlline centres a header, so a last one that sits to the right has lost its end.
    fn set_header(&mut self, line: usize, cells: &[&str]) {
        let leans_right = |cell: &str| {
            cell.len() - cell.trim_start().len() > cell.len() - cell.trim_end().len() + 1
        };
        self.table.columns = cells.iter().map(|cell| cell.trim().to_owned()).collect();
        self.is_narrow = cells.last().is_some_and(|c| leans_right(c) || c.trim().is_empty());
        if self.is_narrow {
            self.table.note(line, Gap::Narrow);
        }
    }

    fn push(&mut self, mut line: usize, cells: &[&str], is_closed: bool) {
        let width = self.table.columns.len();
        if width > 0 && cells.len() != width {
            self.table.note(line, Gap::Ragged);
            if is_closed || !(cells.len()..cells.len() + MOST_MISSING_CELLS).contains(&width) {
                return;
            }
        }
        let mut fields = Vec::new();
        for cell in cells {
            fields.push(Field::new(cell.trim(), line));
            line += cell.matches('\n').count();
        }
        let fills_last = cells.last().is_some_and(|cell| !cell.ends_with("  "));
        if let Some(last) =
            fields.last_mut().filter(|_| fills_last && (self.is_narrow || !is_closed))
        {
            last.flaw = Some(Flaw::CutOff);
        }
        let missing = Field { flaw: Some(Flaw::CutOff), ..Field::new("", line) };
        fields.resize(width.max(fields.len()), missing);
        self.table.push(fields, self.room);
    }
}

fn is_header(cells: &[&str], is_ruled: bool) -> bool {
    let is_value =
        |cell: &str| ["on", "off", "true", "false"].iter().any(|v| cell.eq_ignore_ascii_case(v));
    let mut names = cells.iter().map(|cell| cell.trim());
    if is_ruled {
        !names.any(|name| is_value(name) || name.starts_with(|c: char| c.is_ascii_digit()))
    } else {
        names.all(|name| could_be_column(name) && !is_value(name))
    }
}
