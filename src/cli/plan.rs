//! `headroom plan`: the fewest nodes of each machine type.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use super::scenario::{Assembled, ScenarioArgs};
use super::screen::{aligned, shell_words};
use super::{Output, Screen};
use crate::advice::plan::{LARGEST_TABLE, Machines, Plan, PlanOption};
use crate::sheet::{Outcome, Scenario, link};
use crate::text;
use crate::text::Text;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// A table with name, cores and memory, and optionally disk and price; plain shapes without it
    #[arg(long, value_name = "FILE")]
    machines: Option<PathBuf>,
    /// Print a report for a ticket
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub fn run(args: &Args) -> Result<Output, Text> {
    let Assembled { adviser, mut scenario, .. } = args.scenario.assemble()?;
    if let Some(path) = &args.machines {
        let in_file = |why| text!("{}: {}", path.display().to_string(), why);
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(LARGEST_TABLE.0 as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| in_file(text!("{}.", error.to_string())))?;
        let machines = Machines::read(&encoding_rs::UTF_8.decode(&bytes).0).map_err(in_file)?;
        scenario.set_machines(Some(machines.spelled().into()));
        link::check_length(&link::write(&scenario, None))?;
    }
    let plan = adviser.plan(&scenario)?;
    let passes = plan.summary.outcome != Outcome::DoesNotFit;
    if args.scenario.json {
        return Ok(Output::json(&plan, passes));
    }
    if args.markdown {
        let text = plan.markdown(&scenario, &format!("{}/", adviser.sheet.id));
        return Ok(Output { text, passes });
    }
    Ok(show(&plan, &scenario).finish(passes))
}

fn show(plan: &Plan, scenario: &Scenario) -> Screen {
    let (mut screen, sheet) = (Screen::new(), scenario.sheet);
    screen.verdict(&plan.summary);
    let missing: Vec<_> = plan.missing.iter().filter_map(|key| sheet.cell(key)).collect();
    screen.missing("Not given", &missing);
    if !missing.is_empty() {
        return screen;
    }
    let row = |it: &PlanOption| [it.order(), it.totals(), plan.cost_of(it), it.limit()];
    let titles = ["Cluster", "In all", "Cost", "Nearest limit"].map(String::from);
    let rows: Vec<_> = [titles].into_iter().chain(plan.options.iter().map(row)).collect();
    if !plan.options.is_empty() {
        screen.gap();
        aligned(&rows).into_iter().for_each(|row| screen.unbroken(1, row));
    }
    if !plan.ruled_out.is_empty() {
        screen.heading("Machines that cannot work");
    }
    for ruled_out in &plan.ruled_out {
        screen.line(1, format_args!("{}: {}", ruled_out.machine, ruled_out.reason));
    }
    screen.heading("Assumptions");
    plan.assumptions.iter().for_each(|assumption| screen.line(1, assumption));
    if let Some(best) = plan.options.first() {
        screen.heading(best.order());
        screen.line(1, &best.verdict);
        screen.line(1, format_args!("Why not fewer: {}", best.why_not_fewer));
        let pairs = best.settings.iter().map(|it| (it.key.clone(), it.setting.clone()));
        screen.unbroken(1, shell_words(pairs));
        screen.link(sheet, &best.link);
    }
    screen
}
