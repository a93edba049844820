//! Reads a table of machines as a spreadsheet or a cloud's price page gives it.

use std::collections::HashSet;

use csv::{ReaderBuilder, StringRecord, Trim};

use super::written_number::{Fault, Written};
use super::{Machine, Machines};
use crate::quantity::{Bytes, Decimal, Unit};
use crate::sheet::link::quote;
use crate::text;
use crate::text::Text;

pub const LARGEST_TABLE: Bytes = Bytes::mib(4);
const MOST_MACHINES: usize = 1000;
const MOST_CORES: i128 = 4096;
const LONGEST_NAME: usize = 80;
/// A title and notes may come before the header.
const MOST_LINES_BEFORE_HEADER: usize = 50;
const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
const CURRENCY_SIGNS: &str = "$€£¥₹₩₽₺₪";
/// What a list says in place of a disk or a price.
const NONE: [&str; 9] = ["", "ebs-only", "-", "–", "—", "n/a", "none", "ebs only", "unavailable"];

const NAME: &[&str] = &["name", "machine", "instance", "type", "model", "sku", "shape", "server"];
const CORES: &[&str] = &["cores", "core", "vcpus", "vcpu", "cpus", "cpu", "vcores"];
const MEMORY: &[&str] = &["memory", "ram", "mem"];
const DISK: &[&str] = &["disk", "disks", "storage", "ssd"];
const PRICE: &[&str] = &["price", "cost", "monthly", "hourly", "usd", "eur", "gbp"];

struct Columns {
    name: usize,
    cores: usize,
    memory: usize,
    disk: Option<usize>,
    price: Option<usize>,
    titles: StringRecord,
}

struct Table {
    columns: Columns,
    /// Each with its line.
    rows: Vec<(u64, StringRecord)>,
    decimal_mark: Option<char>,
}

pub(super) fn read(text: &str) -> Result<Machines, Text> {
    if Bytes(text.len() as u128) > LARGEST_TABLE {
        return Err(text!("A list of machines may take {} at most.", LARGEST_TABLE));
    }
    // The CSV reader counts lines by their line feeds.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let table = DELIMITERS.into_iter().find_map(|delimiter| Table::read(&text, delimiter));
    let table = table.ok_or_else(|| {
        text!("The list of machines needs a header with `name`, `cores` and `memory`; `disk` and `price` are optional.")
    })?;
    match table.rows.len() {
        0 => return Err(text!("The list has no machine under its header.")),
        count if count > MOST_MACHINES => {
            return Err(text!("The list has {} machines; the limit is {}.", count, MOST_MACHINES));
        }
        _ => {}
    }
    let (mut list, mut names) = (Vec::new(), HashSet::new());
    for (line, row) in &table.rows {
        let at_line = |why| text!("Line {} of the list of machines: {}", line.to_string(), why);
        let machine = table.machine(row).map_err(at_line)?;
        if names.insert(machine.name.clone()) {
            list.push(machine);
        } else if !list.contains(&machine) {
            return Err(at_line(text!(
                "`{}` is listed before with other values.",
                quote(&machine.name)
            )));
        }
    }
    Ok(Machines { list, currency: table.currency()?, is_own: true })
}

impl Columns {
    fn find(titles: &StringRecord) -> Option<Self> {
        let mut taken = Vec::new();
        // The earlier a word is listed, the better it names the column.
        let mut column = |words: &[&str]| {
            let named = |word: &&str| {
                let is_exact = |title: &str| title.eq_ignore_ascii_case(word);
                let has_word = |title: &str| words_of(title).any(is_exact);
                let free = || titles.iter().enumerate().filter(|(at, _)| !taken.contains(at));
                free().find(|(_, it)| is_exact(it)).or_else(|| free().find(|(_, it)| has_word(it)))
            };
            let (position, _) = words.iter().find_map(named)?;
            taken.push(position);
            Some(position)
        };
        // "Price per core" is a price, and "Instance memory" no name.
        let price = column(PRICE);
        let memory = column(MEMORY)?;
        let cores = column(CORES)?;
        let disk = column(DISK);
        Some(Self { name: column(NAME)?, cores, memory, disk, price, titles: titles.clone() })
    }

    fn numeric(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.cores), Some(self.memory), self.disk, self.price].into_iter().flatten()
    }
}

fn words_of(title: &str) -> impl Iterator<Item = &str> {
    title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The rest of `1.2k` or `1.23E+04`.
fn is_abbreviated(after: &str) -> bool {
    words_of(after).next().is_some_and(|word| ["k", "K", "e", "E"].contains(&word))
}

fn cell(row: &StringRecord, column: usize) -> &str {
    row.get(column).unwrap_or_default()
}

impl Table {
    fn read(text: &str, delimiter: u8) -> Option<Self> {
        let mut reader = ReaderBuilder::new();
        reader.has_headers(false).flexible(true).trim(Trim::All).delimiter(delimiter);
        let mut records = reader.from_reader(text.as_bytes()).into_records().flatten();
        let columns =
            records.by_ref().take(MOST_LINES_BEFORE_HEADER).find_map(|row| Columns::find(&row))?;
        // Notes, rules, totals and a repeated header have neither cores nor memory, or no name.
        let is_machine = |row: &StringRecord| {
            let has_number = |column| Written::find(cell(row, column)).is_some();
            let is_total = cell(row, columns.name).to_lowercase().ends_with("total");
            let is_note = row.iter().filter(|cell| !cell.is_empty()).count() < 2;
            (has_number(columns.cores) || has_number(columns.memory)) && !is_total && !is_note
        };
        let with_line = |row: StringRecord| (row.position().map_or(0, csv::Position::line), row);
        let rows: Vec<_> = records.filter(is_machine).map(with_line).collect();
        let cells = rows.iter().flat_map(|(_, row)| columns.numeric().map(|at| cell(row, at)));
        let shown = cells.filter_map(Written::find).find_map(|number| number.decimal_mark());
        // Spreadsheets separate by commas only where the decimal mark is a point.
        let decimal_mark = shown.or((delimiter == b',').then_some('.'));
        Some(Self { columns, rows, decimal_mark })
    }

    fn machine(&self, row: &StringRecord) -> Result<Machine, Text> {
        let Columns { name, cores, memory, disk, price, titles } = &self.columns;
        if row.iter().skip(titles.len()).any(|extra| !extra.is_empty()) {
            return Err(text!(
                "It has more cells than the header. Put a cell with a comma in quotes."
            ));
        }
        let name = cell(row, *name).split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control)
        {
            return Err(text!("Give the machine a name of up to {} characters.", LONGEST_NAME));
        }
        let given = |column: &Option<usize>| {
            column.filter(|&at| !NONE.contains(&cell(row, at).to_lowercase().as_str()))
        };
        let cores = match self.number(cell(row, *cores))?.0.times(1) {
            Some((cores @ 1..=MOST_CORES, true)) => cores as u64,
            _ => {
                return Err(text!(
                    "The cores must be a whole number from 1 to {}.",
                    MOST_CORES as u64
                ));
            }
        };
        let memory = self.size(cell(row, *memory), &titles[*memory])?;
        if memory < Bytes::mib(256) {
            return Err(text!(
                "{} is too little for a machine's memory. Give its unit, as in `64 GiB`.",
                memory
            ));
        }
        let disk = given(disk).map(|at| self.size(cell(row, at), &titles[at])).transpose()?;
        let price = given(price).map(|at| self.number(cell(row, at))).transpose()?;
        Ok(Machine {
            name,
            cores,
            memory,
            disk: disk.filter(|&disk| disk > Bytes::ZERO),
            price: price.map(|(price, _)| price.to_f64()),
        })
    }

    /// With what follows it.
    fn number<'a>(&self, cell: &'a str) -> Result<(Decimal, &'a str), Text> {
        let written = Written::find(cell).ok_or(Fault::NotANumber);
        let read = written.and_then(|it| Ok((it.value(self.decimal_mark)?, it.after)));
        match read {
            Ok((_, after)) if is_abbreviated(after) => {
                Err(text!("Write `{}` in full.", quote(cell)))
            }
            Ok(read) => Ok(read),
            Err(Fault::NotANumber) => Err(text!("`{}` is not a number of 0 or more.", quote(cell))),
            Err(Fault::Ambiguous) => Err(text!(
                "The mark in `{}` could set off decimals or thousands. Write it without, or with two decimals.",
                quote(cell)
            )),
        }
    }

    /// `64`, `64 GiB` or `2 x 1900 NVMe SSD`. A bare number has the unit in the title, or GiB.
    fn size(&self, cell: &str, title: &str) -> Result<Bytes, Text> {
        let (number, after) = self.number(cell)?;
        if let Some(each) = after.strip_prefix(['x', 'X', '×', '*']) {
            let count = number.times(1).and_then(|(count, _)| u16::try_from(count).ok());
            let each = self.size(each.split(['x', '×', '*']).next().unwrap_or_default(), title)?;
            return Ok((each * u64::from(count.unwrap_or(u16::MAX))).min(Bytes::LIMIT));
        }
        let unit = words_of(after).take(1).chain(words_of(title)).find_map(Unit::read);
        let size = number.times(unit.unwrap_or(Unit::GiB).size().0 as i128);
        let size =
            size.map(|(size, _)| Bytes(size.unsigned_abs())).filter(|&it| it <= Bytes::LIMIT);
        size.ok_or_else(|| text!("`{}` is more than {}.", quote(cell), Bytes::LIMIT))
    }

    /// A sign, or a code of three capitals, from the prices or their title.
    fn currency(&self) -> Result<String, Text> {
        let Some(price) = self.columns.price else { return Ok(String::new()) };
        let named = |words: &str| {
            let sign = words.chars().find(|&c| CURRENCY_SIGNS.contains(c)).map(String::from);
            let is_code =
                |word: &&str| word.len() == 3 && word.bytes().all(|c| c.is_ascii_uppercase());
            sign.or_else(|| {
                words_of(words).find(|word| is_code(word) && *word != "PER").map(String::from)
            })
        };
        let mut found = self.rows.iter().filter_map(|(_, row)| named(cell(row, price)));
        let first = found.next();
        if let Some((first, other)) = first.clone().zip(found.find(|it| Some(it) != first.as_ref()))
        {
            return Err(text!(
                "The prices are in both {} and {}. Give them in one currency.",
                first,
                other
            ));
        }
        Ok(first.or_else(|| named(&self.columns.titles[price])).unwrap_or_default())
    }
}
