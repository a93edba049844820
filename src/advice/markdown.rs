//! A report for a ticket. Whatever a user wrote stays text, in a table's cell too.

use super::plan::Plan;
use super::{Assessment, Fix};
use crate::sheet::{Cell, Change, Figure, Finding, Mark};
use crate::text::Text;

/// What starts markup, ends a cell, or makes a mention or a formula on a code host.
const MARKUP: &str = "\\`*_[]<>|&~#@$";

impl Assessment {
    /// `page` is the address of the sheet's page, for the link back.
    pub fn markdown(&self, page: &str, plan: Option<&Plan>) -> String {
        let Self { scenario, report, .. } = self;
        let (sheet, verdict) = (scenario.sheet, report.verdict());
        let findings = self.findings().map(|(found, fix)| finding(found, fix));
        let unchecked = report.unchecked.iter().map(|what| format!("- {}\n", inline(what)));
        let inputs = scenario.cells().into_iter().filter_map(|cell| self.input_row(cell));
        let figures = report.figures.iter().map(figure_row);
        [
            format!("# {} sizing\n", sheet.full_name),
            format!("**{}:** {}\n", verdict.outcome.words(), inline(&verdict.reason)),
            report.forecast.lines.iter().map(|line| inline(line) + "\n").collect(),
            section("Plan", "", plan.map(Plan::section).unwrap_or_default()),
            section("Findings", "", findings.collect()),
            section("Not checked", "", unchecked.collect()),
            section("Inputs", &header(&["Input", "Key", "Value"]), inputs.collect()),
            section(
                "Figures",
                &header(&["Figure", "Value", "Basis", "Working"]),
                figures.collect(),
            ),
            format!(
                "The rules are those of {}. Settings not listed have their defaults. [Open in \
                 Headroom](<{page}#{}>)\n",
                plain(sheet.versions),
                self.link()
            ),
        ]
        .into_iter()
        .filter(|block| !block.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
    }

    fn input_row(&self, cell: Cell) -> Option<String> {
        let value = cell.input.show(Some(self.scenario.set_value(cell)?));
        let origins = [(Mark::Example, " (the example's)"), (Mark::Assumed, " (assumed)")];
        let origin = origins.iter().find(|(mark, _)| self.scenario.has_mark(cell, *mark));
        let value = value + origin.map_or("", |(_, words)| words);
        Some(row(&[plain(&cell.label()), code(&cell.key()), plain(&value)]))
    }
}

fn section(title: &str, header: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("## {title}\n\n{header}{body}") }
}

fn finding(finding: &Finding, fix: Option<&Fix>) -> String {
    let mut item = format!("- **{}:** {}", finding.severity.word(), inline(&finding.message));
    if let Some(detail) = &finding.detail {
        item += &format!(" {}", inline(detail));
    }
    if let Some(error) = &finding.engine_error {
        item += &format!("\n  - The engine says: {}", code(&error.to_string()));
    }
    if let Some(fix) = fix {
        let pair = |(key, value): (String, String)| code(&format!("{key}={value}"));
        let words = match fix {
            Fix::Least(changes) | Fix::Recommended(changes) => {
                changes.iter().map(Change::pair).map(pair).collect::<Vec<_>>().join(", ")
            }
            Fix::Awaits(why) | Fix::Impossible(why) => inline(why),
        };
        item += &format!("\n  - {}: {words}", fix.heading());
    }
    for trade_off in &finding.trade_offs {
        item += &format!("\n  - Trade-off: {}", inline(&trade_off.name));
    }
    item + "\n"
}

fn figure_row(figure: &Figure) -> String {
    let note = figure.note.as_ref().map(|note| format!(". {}", inline(note)));
    let working = inline(&figure.working) + &note.unwrap_or_default();
    row(&[
        plain(&figure.label()),
        plain(&figure.shown())
            + if figure.rests_on_placeholder { " (from a placeholder)" } else { "" },
        figure.basis.word().into(),
        working,
    ])
}

/// The first two lines of a table.
pub fn header(titles: &[&str]) -> String {
    format!("| {} |\n|{}\n", titles.join(" | "), "---|".repeat(titles.len()))
}

/// The cells are Markdown already.
pub fn row(cells: &[String]) -> String {
    format!("| {} |\n", cells.join(" | "))
}

pub fn inline(text: &Text) -> String {
    let spans = text.spans().into_iter();
    spans.map(|span| if span.code { code(&span.text) } else { plain(&span.text) }).collect()
}

/// Nothing can be escaped in a code span, so what would break one is written as plain text.
pub fn code(words: &str) -> String {
    let is_safe =
        !words.is_empty() && !words.contains(|c: char| "`|".contains(c) || c.is_control());
    if is_safe { format!("`{words}`") } else { plain(words) }
}

pub fn plain(words: &str) -> String {
    let escaped = |c: char| match c {
        _ if c.is_control() => format!("&#{};", u32::from(c)),
        _ if MARKUP.contains(c) => format!("\\{c}"),
        _ => c.into(),
    };
    words.chars().map(escaped).collect()
}
