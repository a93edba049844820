//! `headroom solve`: the least or most value of an input at which a goal is met.

use serde::Serialize;

use super::scenario::{Assembled, ScenarioArgs};
use super::screen::shell_words;
use super::{Output, Screen};
use crate::advice::{Goal, Query, Question, Solution};
use crate::sheet::link;
use crate::text;
use crate::text::Text;

#[derive(clap::Args)]
#[command(after_help = "Without --least, --most or --question, all of the sheet's ready-made \
                        questions are answered.")]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Find the smallest value of this input
    #[arg(long, value_name = "KEY", group = "vary")]
    least: Option<String>,
    /// Find the largest value of this input
    #[arg(long, value_name = "KEY", group = "vary")]
    most: Option<String>,
    /// Aim for a figure of at least this, rather than for a workload that fits
    #[arg(long, value_name = "FIGURE=TARGET", group = "goal", requires = "vary")]
    at_least: Option<String>,
    /// Aim for a figure of at most this
    #[arg(long, value_name = "FIGURE=TARGET", group = "goal", requires = "vary")]
    at_most: Option<String>,
    /// Answer one ready-made question, by its number
    #[arg(long, value_name = "N", conflicts_with_all = ["vary", "goal"])]
    question: Option<usize>,
    /// Let the other settings follow the recommendation at each value, rather than stay
    #[arg(long)]
    recommended: bool,
}

#[derive(Serialize)]
struct Answered {
    question: &'static str,
    #[serde(flatten)]
    solution: Option<Solution>,
    /// Why the question does not apply to this scenario.
    #[serde(skip_serializing_if = "Option::is_none")]
    not_applicable: Option<Text>,
}

pub fn run(args: &Args) -> Result<Output, Text> {
    let assembled = args.scenario.assemble()?;
    let Some(query) = args.query(assembled.adviser.questions)? else {
        return Ok(answer_all(&assembled, args));
    };
    let solution = args.solve(&assembled, &query)?;
    if args.scenario.json {
        return Ok(Output::json(&solution, solution.answer.is_some()));
    }
    let mut screen = Screen::new();
    screen.heading(&solution.summary);
    show_trials(&mut screen, &solution);
    if let Some(answer) = solution.round.as_ref().or(solution.answer.as_ref()) {
        screen.link(assembled.scenario.sheet, &answer.link);
    } else if !args.recommended && solution.missing.is_empty() {
        screen.line(0, "With --recommended, they may change too.");
    }
    Ok(screen.finish(solution.answer.is_some()))
}

impl Args {
    fn solve(&self, assembled: &Assembled, query: &Query) -> Result<Solution, Text> {
        match self.recommended {
            true => assembled.adviser.solve_with_advice(&assembled.scenario, query),
            false => assembled.scenario.solve(query),
        }
    }

    fn query(&self, questions: &[Question]) -> Result<Option<Query>, Text> {
        if let Some(number) = self.question {
            let refusal =
                || text!("This sheet's questions are numbered from 1 to {}.", questions.len());
            return Ok(Some(questions.get(number.wrapping_sub(1)).ok_or_else(refusal)?.query()));
        }
        let goal = match (&self.at_least, &self.at_most) {
            (Some(bound), _) => read_bound(bound, Goal::AtLeast)?,
            (_, Some(bound)) => read_bound(bound, Goal::AtMost)?,
            _ => Goal::Fits,
        };
        let vary = self.least.clone().or_else(|| self.most.clone());
        Ok(vary.map(|vary| Query { vary, most: self.most.is_some(), goal }))
    }
}

fn read_bound(bound: &str, goal: fn(String, String) -> Goal<String>) -> Result<Goal<String>, Text> {
    let refusal = || text!("`{}` has no target. Write `FIGURE=TARGET`.", link::quote(bound));
    let (figure, target) = bound.split_once('=').ok_or_else(refusal)?;
    Ok(goal(figure.into(), target.into()))
}

fn answer_all(assembled: &Assembled, args: &Args) -> Output {
    let answer = |question: &Question| {
        let solved = args.solve(assembled, &question.query());
        Answered {
            question: question.title,
            not_applicable: solved.clone().err(),
            solution: solved.ok(),
        }
    };
    let answers: Vec<Answered> = assembled.adviser.questions.iter().map(answer).collect();
    if args.scenario.json {
        return Output::json(&answers, true);
    }
    let mut screen = Screen::new();
    for (answered, number) in answers.iter().zip(1..) {
        screen.heading(format_args!("{number}. {}", answered.question));
        if let Some(solution) = &answered.solution {
            screen.line(1, &solution.summary);
            show_trials(&mut screen, solution);
        }
        if let Some(why) = &answered.not_applicable {
            screen.line(1, format_args!("This does not apply: {why}"));
        }
    }
    screen.finish(true)
}

fn show_trials(screen: &mut Screen, solution: &Solution) {
    let trials = [
        ("Answer", &solution.answer),
        ("Rounded", &solution.round),
        ("Just misses", &solution.neighbour),
    ];
    for (name, trial) in trials {
        let Some(trial) = trial else { continue };
        let pair = (solution.key.clone(), trial.setting.clone());
        let pairs = shell_words([pair].into_iter().chain(trial.alongside.clone()));
        screen.unbroken(1, format_args!("{name}: {pairs}"));
        screen.aside(2, &trial.result);
        if !trial.fits && trial.verdict.to_string() != trial.result {
            screen.aside(2, &trial.verdict);
        }
    }
}
