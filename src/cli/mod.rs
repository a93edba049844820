//! The command line. A command returns its whole output, so nothing is printed before a refusal.

mod calc;
mod check;
mod compare;
mod explore;
mod export;
mod files;
mod inputs;
mod load;
mod plan;
mod recommend;
mod scenario;
mod screen;
mod solve;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::advice::json;
use crate::text::Text;
use screen::Screen;

const BAD_INPUT: u8 = 2;

/// Tells whether a workload fits Apache Drill, Apache Ignite, Apache Kylin or SingleStore, which
/// limit binds first, and what to set.
#[derive(Parser)]
#[command(
    name = "headroom",
    version,
    after_help = "Exit status: 1 when the workload does not fit or there is no answer, 2 on bad \
                  input."
)]
enum Command {
    /// Evaluate a scenario: verdict, findings with their fixes, and figures
    Calc(calc::Args),
    /// Evaluate configuration files, query results or logs, whichever engine they belong to
    Check(check::Args),
    /// Work out a whole set of settings from the hardware and the workload
    Recommend(scenario::ScenarioArgs),
    /// Find the fewest nodes of each machine type, for the data and the load
    Plan(plan::Args),
    /// Find the least or most value of an input at which a goal is met
    Solve(solve::Args),
    /// Show one figure across the range of one input
    Explore(explore::Args),
    /// Show two scenarios side by side
    Compare(compare::Args),
    /// Print the settings as the engine takes them, or a report
    Export(export::Args),
    /// List a sheet's inputs with their defaults
    Inputs(inputs::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// What a command prints, and whether the answer is the one hoped for.
struct Output {
    text: String,
    passes: bool,
}

impl Output {
    fn json(value: &impl serde::Serialize, passes: bool) -> Self {
        Self { text: json::pretty(value), passes }
    }
}

pub fn main() -> ExitCode {
    let output = match run(Command::parse()) {
        Ok(output) => output,
        Err(refusal) => return refuse(&refusal.marked_up()),
    };
    let mut stdout = std::io::stdout();
    match stdout.write_all(output.text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            refuse(&format!("The output could not be written: {error}."))
        }
        _ => ExitCode::from(u8::from(!output.passes)),
    }
}

fn run(command: Command) -> Result<Output, Text> {
    match command {
        Command::Calc(args) => calc::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Recommend(args) => recommend::run(&args),
        Command::Plan(args) => plan::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Inputs(args) => inputs::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "headroom", &mut script);
            Ok(Output { text: String::from_utf8_lossy(&script).into(), passes: true })
        }
    }
}

fn refuse(message: &str) -> ExitCode {
    tell("error", message);
    ExitCode::from(BAD_INPUT)
}

fn tell(kind: &str, message: &str) {
    // With standard error closed, the exit status is all that can be said.
    writeln!(std::io::stderr(), "{kind}: {}", screen::printable(message)).ok();
}
