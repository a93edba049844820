//! `headroom check`: the report for a set of files, whose engine they tell themselves.

use std::path::{Path, PathBuf};

use super::calc;
use super::files::{ChoiceArgs, Files};
use super::scenario::{Assembled, adviser};
use super::{Output, Screen};
use crate::advice::json;
use crate::engines::{IMPORTERS, SHEETS};
use crate::import::ENGINE_CHOICE;
use crate::sheet::Sheet;
use crate::text;
use crate::text::Text;

#[derive(clap::Args)]
#[command(after_long_help = kinds())]
pub struct Args {
    /// Configuration, query results, plans, profiles, logs or folders of them; `-` is standard input.
    /// A KEY=VALUE among them gives an input that no file holds
    #[arg(value_name = "FILE", required = true)]
    words: Vec<String>,
    #[command(flatten)]
    choices: ChoiceArgs,
    /// Print JSON, with values in base units
    #[arg(long)]
    json: bool,
    /// Also exit with 1 when anything is missing or unchecked
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args) -> Result<Output, Text> {
    let (pairs, paths): (Vec<_>, Vec<_>) = args.words.iter().partition(|word| is_pair(word));
    let paths: Vec<PathBuf> = paths.into_iter().map(PathBuf::from).collect();
    let files = args.choices.read_with_fallback(&paths, None, only_sheet_with(&pairs))?;
    let Some(scenario) = files.import.scenario.clone() else {
        return match pairs.is_empty() {
            true => Ok(without_engine(&files, args)),
            false => {
                Err(text!("Nothing names the engine. Add `--choose {}=SHEET`.", ENGINE_CHOICE))
            }
        };
    };
    let adviser = adviser(scenario.sheet.id)?;
    let assembled =
        Assembled { adviser, scenario: files.with_pairs(scenario, &pairs)?, pinned: None };
    Ok(calc::report(assembled, Some(&files), args.json, args.strict))
}

fn is_pair(word: &str) -> bool {
    let key = word.split_once('=').map(|(key, _)| key);
    key.is_some_and(|key| !key.contains('/')) && !Path::new(word).exists()
}

/// Keys that only one sheet has name the engine too.
fn only_sheet_with(pairs: &[&String]) -> Option<&'static Sheet> {
    let keys = || pairs.iter().filter_map(|pair| pair.split('=').next());
    let mut sheets = SHEETS.iter().filter(|sheet| keys().all(|key| sheet.cell(key).is_some()));
    sheets.next().copied().filter(|_| sheets.next().is_none())
}

/// A message such as `Java heap space` is explained, though there is no sheet to evaluate.
fn without_engine(files: &Files, args: &Args) -> Output {
    let report = files.report();
    let passes = report.fits() && !args.strict;
    if args.json {
        let findings: Vec<_> = report.findings.iter().map(|f| json::finding((f, None))).collect();
        let output = serde_json::json!({
            "sheet": null,
            "fits": report.fits(),
            "outcome": if report.fits() { "unknown" } else { "does_not_fit" },
            "missing": [],
            "figures": {},
            "findings": findings,
            "read": files.preview,
        });
        return Output::json(&output, passes);
    }
    let mut screen = Screen::new();
    screen.line(0, "The files name no engine, so no sheet was evaluated.");
    if !report.findings.is_empty() {
        screen.heading("Findings");
    }
    report.findings.iter().for_each(|finding| calc::show_finding(&mut screen, finding, None));
    files.show(&mut screen);
    screen.finish(passes)
}

fn kinds() -> String {
    let mut help = String::from("What it reads besides error messages, and how to get each:\n");
    for importer in IMPORTERS {
        help += &format!("\n{}\n", importer.sheet.name);
        for (kind, command) in importer.kinds() {
            let command = command.replace('\n', "\n      ");
            help += &format!("  {kind}\n      {command}\n");
        }
    }
    help
}
