//! Text for a terminal. It is wrapped and coloured only there, so piped output is plain lines.

use std::fmt::Display;
use std::io::IsTerminal;

use clap::builder::styling::{AnsiColor, Style};

use super::Output;
use crate::sheet::{Cell, Outcome, Severity, Sheet, Verdict};

const WIDEST: usize = 110;
const INDENT: &str = "  ";

pub struct Screen {
    text: String,
    width: usize,
    has_colour: bool,
}

impl Screen {
    pub fn new() -> Self {
        let is_terminal = std::io::stdout().is_terminal();
        Self {
            text: String::new(),
            width: if is_terminal { textwrap::termwidth().min(WIDEST) } else { usize::MAX },
            has_colour: is_terminal && std::env::var_os("NO_COLOR").is_none(),
        }
    }

    pub fn finish(self, passes: bool) -> Output {
        Output { text: self.text, passes }
    }

    /// An empty line, except at the top or after another.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn heading(&mut self, title: impl Display) {
        self.gap();
        self.styled(0, title, Style::new().bold());
    }

    pub fn verdict(&mut self, verdict: &Verdict) {
        let colour = match verdict.outcome {
            Outcome::Fits => AnsiColor::Green,
            Outcome::Unknown => AnsiColor::Cyan,
            Outcome::FitsWithWarnings => AnsiColor::Yellow,
            Outcome::DoesNotFit => AnsiColor::Red,
        };
        self.gap();
        self.styled(0, verdict, colour.on_default().bold());
    }

    /// The inputs that are not given, each with how to find it.
    pub fn missing(&mut self, title: &str, cells: &[Cell]) {
        if !cells.is_empty() {
            self.heading(title);
        }
        for cell in cells {
            self.line(1, format_args!("{}=… ({})", cell.key(), cell.label()));
            let input = cell.input;
            let how = if input.measure.is_empty() { input.help } else { input.measure };
            self.aside(2, crate::text::Text::fixed(how));
        }
    }

    pub fn finding(&mut self, severity: Severity, words: impl Display) {
        let style = match severity {
            Severity::Note => Style::new(),
            Severity::Warning => AnsiColor::Yellow.on_default(),
            Severity::Error | Severity::Refusal => AnsiColor::Red.on_default(),
        };
        self.styled(1, format_args!("{}: {words}", severity.word()), style);
    }

    pub fn line(&mut self, depth: usize, words: impl Display) {
        self.styled(depth, words, Style::new());
    }

    pub fn aside(&mut self, depth: usize, words: impl Display) {
        self.styled(depth, words, Style::new().dimmed());
    }

    /// Never wrapped, so that it can be copied.
    pub fn unbroken(&mut self, depth: usize, words: impl Display) {
        self.text += &(INDENT.repeat(depth) + &printable(&words.to_string()) + "\n");
    }

    pub fn link(&mut self, sheet: &Sheet, fragment: &str) {
        self.gap();
        self.unbroken(0, format_args!("Link: {}/#{fragment}", sheet.id));
    }

    pub fn table<const COLUMNS: usize>(&mut self, rows: &[[String; COLUMNS]]) {
        aligned(rows).into_iter().for_each(|row| self.unbroken(1, row));
    }

    fn styled(&mut self, depth: usize, words: impl Display, style: Style) {
        let style = if self.has_colour { style } else { Style::new() };
        let indent = INDENT.repeat(depth);
        let options = textwrap::Options::new(self.width.saturating_sub(indent.len()))
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        for line in textwrap::wrap(&printable(&words.to_string()), options) {
            self.text += &format!("{indent}{style}{line}{style:#}\n");
        }
    }
}

/// Each row as one line, its cells in columns.
pub fn aligned<const COLUMNS: usize>(rows: &[[String; COLUMNS]]) -> Vec<String> {
    /// One long cell should not push every row's next column away.
    const WIDEST_COLUMN: usize = 64;
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    let line = |row: &[String; COLUMNS]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Pairs as words that a shell passes on unchanged.
pub fn shell_words(pairs: impl IntoIterator<Item = (String, String)>) -> String {
    let word = |(key, value): (String, String)| {
        format!("{key}={}", shlex::try_quote(&printable(&value)).unwrap_or_default())
    };
    pairs.into_iter().map(word).collect::<Vec<_>>().join(" ")
}

/// Spells out control characters, which a terminal would obey.
pub fn printable(words: &str) -> String {
    let mut spelled = String::with_capacity(words.len());
    for character in words.chars() {
        if character.is_control() {
            spelled.extend(character.escape_default())
        } else {
            spelled.push(character)
        }
    }
    spelled
}
