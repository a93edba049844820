//! `headroom explore`: one figure across the range of one input.

use super::scenario::ScenarioArgs;
use super::{Output, Screen};
use crate::advice::{Point, Survey, Sweep};
use crate::text::Text;

/// The table shows about this many points, and those at which the verdict turns.
const ROWS: usize = 20;
const LONGEST_BAR: f64 = 30.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The input to vary
    #[arg(long, value_name = "KEY")]
    vary: String,
    /// The figure to watch
    #[arg(long, value_name = "ID")]
    figure: String,
    /// Where the input starts [default: where its slider does]
    #[arg(long, value_name = "VALUE")]
    min: Option<String>,
    /// Where it ends
    #[arg(long, value_name = "VALUE")]
    max: Option<String>,
}

pub fn run(args: &Args) -> Result<Output, Text> {
    let range = [args.min.clone(), args.max.clone()];
    let survey = Survey { vary: args.vary.clone(), figure: args.figure.clone(), range };
    let sweep = args.scenario.assemble()?.scenario.sweep(&survey)?;
    if args.scenario.json {
        return Ok(Output::json(&sweep, true));
    }
    let mut screen = Screen::new();
    screen.heading(format_args!("“{}” against “{}”", sweep.y.label, sweep.x.label));
    screen.line(0, sweep.summary());
    screen.gap();
    screen.table(&rows(&sweep));
    Ok(screen.finish(true))
}

fn rows(sweep: &Sweep) -> Vec<[String; 4]> {
    let points = &sweep.points;
    let highest = points.iter().filter_map(|point| point.y).fold(f64::MIN_POSITIVE, f64::max);
    let is_shown = |&(index, point): &(usize, &Point)| {
        let beside = [points.get(index.wrapping_sub(1)), points.get(index + 1)];
        index % points.len().div_ceil(ROWS) == 0
            || beside.iter().any(|other| other.is_none_or(|other| other.fits != point.fits))
    };
    let without_error = if sweep.missing.is_empty() { "fits" } else { "cannot tell yet" };
    let row = |(_, point): (usize, &Point)| {
        [
            sweep.x.measure.quantity(point.x).to_string(),
            point.y.map_or_else(|| "–".into(), |y| sweep.y.measure.quantity(y).to_string()),
            if point.fits { without_error } else { "does not fit" }.into(),
            "█".repeat((point.y.unwrap_or(0.0) / highest * LONGEST_BAR).round() as usize),
        ]
    };
    let header = [sweep.x.key.clone(), sweep.y.key.clone(), String::new(), String::new()];
    [header].into_iter().chain(points.iter().enumerate().filter(is_shown).map(row)).collect()
}
