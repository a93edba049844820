//! `headroom recommend`: a whole set of settings, as a difference from the current ones.

use super::scenario::ScenarioArgs;
use super::screen::{aligned, shell_words};
use super::{Output, Screen};
use crate::advice::{AdviceView, RecommendationView};
use crate::sheet::Outcome;
use crate::text::Text;

pub fn run(args: &ScenarioArgs) -> Result<Output, Text> {
    let assembled = args.assemble()?;
    let recommendation = assembled.adviser.recommendation_view(&assembled.scenario);
    let passes = recommendation.verdict.outcome != Outcome::DoesNotFit;
    if args.json {
        return Ok(Output::json(&recommendation, passes));
    }
    let mut screen = Screen::new();
    if recommendation.possible {
        show(&mut screen, &recommendation);
        let sheet = assembled.scenario.sheet;
        let missing: Vec<_> =
            recommendation.missing.iter().filter_map(|key| sheet.cell(key)).collect();
        screen.missing("To say more, it needs", &missing);
        screen.link(assembled.scenario.sheet, &recommendation.link);
    } else {
        screen.heading("No settings make this workload fit.");
        screen.line(0, &recommendation.verdict.reason);
    }
    if !recommendation.locked.is_empty() {
        screen.line(
            0,
            format_args!("Locked, and so left alone: {}", recommendation.locked.join(", ")),
        );
    }
    Ok(screen.finish(passes))
}

fn show(screen: &mut Screen, recommendation: &RecommendationView) {
    let (changed, kept): (Vec<_>, Vec<_>) =
        recommendation.settings.iter().partition(|setting| setting.changes);
    list(screen, "Change", &changed, |setting| {
        format!("{} -> {}", setting.current, setting.recommended)
    });
    list(screen, "Keep", &kept, |setting| setting.current.clone());
    screen.heading("With these settings");
    screen.line(1, &recommendation.verdict);
    if !changed.is_empty() {
        let pairs = changed.iter().map(|setting| (setting.key.clone(), setting.setting.clone()));
        screen.unbroken(1, shell_words(pairs));
    }
}

fn list(
    screen: &mut Screen,
    title: &str,
    settings: &[&AdviceView],
    value: fn(&AdviceView) -> String,
) {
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
