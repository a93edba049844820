//! `headroom compare`: two scenarios side by side.

use super::scenario::{ScenarioArgs, changed};
use super::{Output, Screen};
use crate::advice::{Comparison, Row};
use crate::sheet::link;
use crate::text;
use crate::text::Text;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// What the second scenario changes, or its link. Not needed for a link with a pinned scenario
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    with: Vec<String>,
    /// Also list what is the same in both
    #[arg(long)]
    all: bool,
}

pub fn run(args: &Args) -> Result<Output, Text> {
    let assembled = args.scenario.assemble()?;
    let (before, after) = match (args.with.is_empty(), assembled.pinned) {
        (true, Some(pinned)) => (pinned, assembled.scenario),
        (true, None) => return Err(text!("Say what to compare with: `--with KEY=VALUE`.")),
        (false, _) => (assembled.scenario.clone(), changed(assembled.scenario, &args.with)?),
    };
    let both = link::write(&after, Some(&before));
    link::check_length(&both)?;
    let comparison = Comparison::new(&before, &after);
    if args.scenario.json {
        return Ok(Output::json(&comparison, true));
    }
    let mut screen = Screen::new();
    for (side, verdict) in ["Before", "After"].into_iter().zip(&comparison.verdicts) {
        screen.heading(side);
        screen.line(1, verdict);
    }
    show(&mut screen, "Inputs", &comparison.inputs, args.all);
    show(&mut screen, "Figures", &comparison.figures, args.all);
    screen.link(after.sheet, &both);
    Ok(screen.finish(true))
}

fn show(screen: &mut Screen, title: &str, rows: &[Row], all: bool) {
    let cells =
        |row: &Row| [&row.key, &row.texts[0], &row.texts[1], &row.difference].map(String::clone);
    let mut table = vec![["", "before", "after", "difference"].map(String::from)];
    table.extend(rows.iter().filter(|row| all || row.differs).map(cells));
    screen.heading(title);
    if table.len() > 1 { screen.table(&table) } else { screen.line(1, "No difference.") }
}
