//! `headroom export`: settings in the forms that the engine takes, or a report.

use super::scenario::{Assembled, ScenarioArgs};
use super::{Output, Screen, tell};
use crate::advice::Snippet;
use crate::sheet::unknown;
use crate::text;
use crate::text::Text;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Print one format alone, ready for a file: one of the engine's, `markdown` or `json`
    #[arg(long, conflicts_with = "json")]
    format: Option<String>,
    /// Apply the recommended settings first
    #[arg(long)]
    recommended: bool,
}

pub fn run(args: &Args) -> Result<Output, Text> {
    let Assembled { adviser, mut scenario, .. } = args.scenario.assemble()?;
    if args.recommended {
        match adviser.recommend(&scenario) {
            Ok(advised) => scenario = advised.scenario,
            Err(why) => {
                tell("error", &format!("No settings make this workload fit. {why}"));
                return Ok(Screen::new().finish(false));
            }
        }
    }
    let output = match &args.format {
        Some(format) => {
            only(format, adviser.snippets(&scenario, &format!("{}/", adviser.sheet.id)))?
        }
        None if args.scenario.json => Output::json(&adviser.settings(&scenario), true),
        None => list(&adviser.settings(&scenario)),
    };
    let report = scenario.evaluate();
    if !report.outcome().is_fit() {
        tell("warning", &report.verdict().to_string());
    }
    Ok(output)
}

fn only(format: &str, snippets: Vec<Snippet>) -> Result<Output, Text> {
    let formats: Vec<String> = snippets.iter().map(|snippet| snippet.format.clone()).collect();
    let snippet =
        snippets.into_iter().find(|snippet| snippet.format == format).ok_or_else(|| {
            let refusal = unknown(format, text!("a format for this scenario"), formats.clone());
            text!("{} The formats are {}.", refusal, formats.join(", "))
        })?;
    Ok(Output { text: snippet.body, passes: true })
}

fn list(snippets: &[Snippet]) -> Output {
    let mut screen = Screen::new();
    for snippet in snippets {
        screen.heading(format_args!("{} (--format {})", snippet.title, snippet.format));
        screen.aside(0, &snippet.instructions);
        screen.gap();
        snippet.body.lines().for_each(|line| screen.unbroken(0, line));
        if !snippet.way_back.is_empty() {
            screen.gap();
            screen.aside(0, "The way back:");
            snippet.way_back.lines().for_each(|line| screen.unbroken(1, line));
        }
    }
    screen.finish(true)
}
