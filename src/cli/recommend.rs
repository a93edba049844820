//! `headroom recommend`: a whole set of settings, as a difference from the current ones.

use super::scenario::ScenarioArgs;
use super::screen::{aligned, shell_words};
use super::{Output, Screen};
use crate::sheet::{Proposal, Proposed, Text};

pub fn run(args: &ScenarioArgs) -> Result<Output, Text> {
    let assembled = args.assemble()?;
    let proposal = assembled.toolkit.propose(&assembled.scenario);
    if args.json {
        return Ok(Output::json(&proposal, proposal.possible));
    }
    let mut screen = Screen::new();
    if proposal.possible {
        show(&mut screen, &proposal);
        screen.link(assembled.scenario.sheet, &proposal.link);
    } else {
        screen.heading("No settings make this workload fit.");
        screen.line(0, &proposal.verdict);
    }
    if !proposal.locked.is_empty() {
        screen.line(0, format_args!("Locked, and so left alone: {}", proposal.locked.join(", ")));
    }
    Ok(screen.finish(proposal.possible))
}

fn show(screen: &mut Screen, proposal: &Proposal) {
    let (changed, kept): (Vec<_>, Vec<_>) =
        proposal.settings.iter().partition(|setting| setting.changes);
    list(screen, "Change", &changed, |setting| {
        format!("{} -> {}", setting.current, setting.recommended)
    });
    list(screen, "Keep", &kept, |setting| setting.current.clone());
    screen.heading("With these settings");
    screen.line(1, &proposal.verdict);
    if !changed.is_empty() {
        let pairs = changed.iter().map(|setting| (setting.key.clone(), setting.setting.clone()));
        screen.unbroken(1, shell_words(pairs));
    }
}

fn list(screen: &mut Screen, title: &str, settings: &[&Proposed], value: fn(&Proposed) -> String) {
    if !settings.is_empty() {
        screen.heading(title);
    }
    let rows: Vec<_> =
        settings.iter().map(|setting| [setting.key.clone(), value(setting)]).collect();
    for (setting, row) in settings.iter().zip(aligned(&rows)) {
        screen.unbroken(1, row);
        screen.aside(2, &setting.reason);
    }
}
