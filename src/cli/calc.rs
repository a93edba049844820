//! `headroom calc`: a scenario's report.

use super::files::Files;
use super::scenario::{Assembled, ScenarioArgs};
use super::screen::{aligned, shell_words};
use super::{Output, Screen};
use crate::advice::json::JsonReport;
use crate::advice::{Assessment, Fix};
use crate::import::Preview;
use crate::sheet::{Change, Figure, Finding};
use crate::text::Text;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Also exit with 1 when anything is missing or unchecked
    #[arg(long)]
    strict: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: JsonReport<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    read: Option<&'a Preview>,
}

pub fn run(args: &Args) -> Result<Output, Text> {
    let (assembled, files) = args.scenario.assemble_with_files()?;
    Ok(report(assembled, files.as_ref(), args.scenario.json, args.strict))
}

pub fn report(assembled: Assembled, files: Option<&Files>, json: bool, strict: bool) -> Output {
    let mut assessment = Assessment::new(assembled.adviser, assembled.scenario);
    assessment.include(files.map(Files::report).unwrap_or_default());
    let report = &assessment.report;
    let passes =
        report.fits() && (!strict || report.unchecked.is_empty() && report.missing.is_empty());
    if json {
        let read = files.map(|files| &files.preview);
        Output::json(&Json { report: assessment.json(), read }, passes)
    } else {
        show(&assessment, files).finish(passes)
    }
}

fn show(assessment: &Assessment, files: Option<&Files>) -> Screen {
    let report = &assessment.report;
    let mut screen = Screen::new();
    screen.verdict(&report.verdict());
    report.forecast.lines.iter().for_each(|line| screen.line(0, line));
    screen.gap();
    let key_figures = report.figures.iter().filter(|figure| figure.is_key);
    screen.table(&key_figures.map(|figure| [figure.label(), shown(figure)]).collect::<Vec<_>>());

    screen.missing("Not given", &report.missing);
    if !report.findings.is_empty() {
        screen.heading("Findings");
        assessment.findings().for_each(|(finding, fix)| show_finding(&mut screen, finding, fix));
    }
    if !report.unchecked.is_empty() {
        screen.heading("Not checked");
        report.unchecked.iter().for_each(|what| screen.line(1, what));
    }
    files.inspect(|files| files.show(&mut screen));
    screen.heading(format_args!("Figures for {}", assessment.scenario.sheet.versions));
    show_figures(&mut screen, &report.figures);
    screen.link(assessment.scenario.sheet, &assessment.link());
    screen
}

pub fn show_finding(screen: &mut Screen, finding: &Finding, fix: Option<&Fix>) {
    screen.finding(finding.severity, format_args!("{} [{}]", finding.message, finding.id()));
    if let Some(detail) = &finding.detail {
        screen.line(2, detail);
    }
    if let Some(error) = &finding.engine_error {
        screen.aside(2, format_args!("The engine says: {error}"));
    }
    match fix {
        Some(fix @ (Fix::Least(changes) | Fix::Recommended(changes))) => {
            let pairs = shell_words(changes.iter().map(Change::pair));
            screen.unbroken(2, format_args!("{}: {pairs}", fix.heading()));
        }
        Some(fix @ (Fix::Awaits(why) | Fix::Impossible(why))) => {
            screen.line(2, format_args!("{}: {why}", fix.heading()))
        }
        None => {}
    }
    for trade_off in &finding.trade_offs {
        let pairs = shell_words(trade_off.changes.iter().map(Change::pair));
        screen.line(2, format_args!("Trade-off: {}", trade_off.name));
        screen.unbroken(3, pairs);
    }
    screen.gap();
}

fn shown(figure: &Figure) -> String {
    figure.shown() + if figure.rests_on_placeholder { " (placeholder)" } else { "" }
}

fn show_figures(screen: &mut Screen, figures: &[Figure]) {
    let row = |figure: &Figure| [figure.id(), shown(figure), figure.basis.word().into()];
    let rows: Vec<_> = figures.iter().map(row).collect();
    for (figure, row) in figures.iter().zip(aligned(&rows)) {
        screen.unbroken(1, row);
        screen.aside(2, format_args!("{}: {}", figure.label(), figure.working));
        if let Some(note) = &figure.note {
            screen.aside(2, note);
        }
    }
}
