//! The least or most value of an input at which a goal is met.

use yew::prelude::*;

use super::choosers::{self, Choice, Select, editing, entry, switch};
use super::jobs;
use super::parts::{awaited, footer, needed, outcome, refusal, titled};
use super::props::Props;
use crate::advice::{Goal, Query, Solution, Trial};
use crate::sheet::Outcome;
use crate::text;
use crate::text::Text;
use crate::ui::editor::Editor;
use crate::ui::jobs::{Progress, use_job};
use crate::ui::prose::prose;

#[component]
pub fn Solve(props: &Props) -> Html {
    let progress = use_job(jobs::Questions(props.subject()));
    awaited(
        &progress,
        |questions| html! { <Asking tool={props.clone()} questions={questions.clone()} /> },
    )
}

#[derive(PartialEq, Properties)]
struct AskingProps {
    tool: Props,
    questions: Vec<(String, Query)>,
}

#[component]
fn Asking(AskingProps { tool, questions }: &AskingProps) -> Html {
    let query = use_state(|| {
        questions.first().map_or_else(|| blank(&tool.editor), |(_, query)| query.clone())
    });
    let with_advice = use_state(|| false);
    let job =
        jobs::Solve { subject: tool.subject(), query: (*query).clone(), with_advice: *with_advice };
    let progress = use_job(job.clone());
    let is_stale = matches!(&*progress, Progress::Done((answered, _)) if *answered != job);
    let answer = awaited(&progress, |(_, solved)| match solved {
        Ok(solution) => solution_view(tool, solution),
        Err(why) => refusal(why),
    });
    html! {
        <>
            {ready_made(questions, &query)}
            <div class="choosers">{variable(&tool.editor, &query)}</div>
            <div class="choosers">{goal(&tool.editor, &query)}</div>
            {switch("Let the other settings change as recommended", &with_advice)}
            <div class="answer" aria-busy={is_stale.to_string()}>{answer}</div>
        </>
    }
}

fn blank(editor: &Editor) -> Query {
    let vary = choosers::variables(editor).first().map(|cell| cell.key()).unwrap_or_default();
    Query { vary, most: false, goal: Goal::Fits }
}

fn ready_made(questions: &[(String, Query)], query: &UseStateHandle<Query>) -> Html {
    let asked = questions.iter().find(|(_, ready)| *ready == **query);
    let mut choices: Vec<Choice> =
        questions.iter().map(|(title, _)| Choice::new(title, title)).collect();
    choices.extend(asked.is_none().then(|| Choice::new("", "Your own, as set below")));
    let value = asked.map(|(title, _)| title.clone()).unwrap_or_default();
    let questions = questions.to_vec();
    let choose = editing(query, move |query, chosen| {
        if let Some((_, ready)) = questions.iter().find(|(title, _)| *title == chosen) {
            query.clone_from(ready);
        }
    });
    html! { <Select label="Question" {choices} {value} {choose} /> }
}

fn variable(editor: &Editor, query: &UseStateHandle<Query>) -> Html {
    html! {
        <>
            <Select label="Find" short=true choices={ends("the least", "the most")} value={query.most.to_string()}
                choose={editing(query, |query, most| query.most = most == "true")} />
            <Select label="Input" choices={choosers::inputs(editor, &query.vary)} value={query.vary.clone()}
                choose={editing(query, |query, key| query.vary = key)} />
        </>
    }
}

/// Chosen by whether the upper end is meant.
fn ends(lower: &str, upper: &str) -> Vec<Choice> {
    vec![Choice::new("false", lower), Choice::new("true", upper)]
}

fn goal(editor: &Editor, query: &UseStateHandle<Query>) -> Html {
    let (id, target, is_ceiling) = parts(&query.goal);
    let choices = [vec![Choice::new("", "The workload fits")], choosers::figures(editor)].concat();
    let report = editor.report.clone();
    let choose = editing(query, move |query, id| {
        let present = report.find(&id).filter(|figure| figure.value.number().is_some());
        let target = present.map(|figure| figure.value.to_string()).unwrap_or_default();
        query.goal = joined(id, target, parts(&query.goal).2);
    });
    let bound = (!id.is_empty()).then(|| {
        let turn = editing(query, |query, is_ceiling| {
            let (id, target, _) = parts(&query.goal);
            query.goal = joined(id, target, is_ceiling == "true");
        });
        let goal = editing(query, |query, target| {
            let (id, _, is_ceiling) = parts(&query.goal);
            query.goal = joined(id, target, is_ceiling);
        });
        html! {
            <>
                <Select label="Bound" short=true choices={ends("at least", "at most")} value={is_ceiling.to_string()} choose={turn} />
                {entry("Target", &target, String::new(), goal)}
            </>
        }
    });
    html! { <><Select label="Goal" {choices} value={id} {choose} />{bound}</> }
}

/// The figure's id, which is empty for a workload that fits; the target; whether it is a ceiling.
fn parts(goal: &Goal<String>) -> (String, String, bool) {
    match goal.clone() {
        Goal::Fits => Default::default(),
        Goal::AtLeast(id, target) => (id, target, false),
        Goal::AtMost(id, target) => (id, target, true),
    }
}

fn joined(id: String, target: String, is_ceiling: bool) -> Goal<String> {
    match (id.is_empty(), is_ceiling) {
        (true, _) => Goal::Fits,
        (_, false) => Goal::AtLeast(id, target),
        (_, true) => Goal::AtMost(id, target),
    }
}

fn solution_view(tool: &Props, solution: &Solution) -> Html {
    let Some(answer) = &solution.answer else {
        return no_answer(tool, solution);
    };
    let best = solution.round.as_ref().unwrap_or(answer);
    let trials = [
        ("Answer", Some(answer)),
        ("Rounded", solution.round.as_ref()),
        ("Just misses", solution.neighbour.as_ref()),
    ];
    let rows = trials.into_iter().filter_map(|(name, trial)| {
        let Trial { text, result, .. } = trial?;
        Some(html! { <tr><th scope="row">{name}</th><td class="is">{text}</td><td>{result}</td></tr> })
    });
    let adopt = |class: &'static str, trial: &Trial| {
        let others =
            if trial.alongside.is_empty() { "" } else { ", with the recommended settings" };
        let what = text!("Set `{}` to {}{}.", solution.key.clone(), trial.text.clone(), others);
        html! { <button type="button" {class} onclick={tool.apply(&trial.link, what)}>{"Use "}{&trial.text}</button> }
    };
    html! {
        <>
            <p class="headline" role="status">{&solution.summary}</p>
            <table class="trials"><tbody>{for rows}</tbody></table>
            {alongside(best)}
            {(best.result != best.verdict.to_string()).then(|| titled(&format!("With {}", best.text), &best.verdict))}
            {needed(tool, &solution.missing)}
            {footer(html! { <>{solution.round.as_ref().map(|_| adopt("", answer))}{adopt("primary", best)}</> })}
        </>
    }
}

fn no_answer(tool: &Props, solution: &Solution) -> Html {
    let words = match solution.missing.is_empty() {
        true => outcome("error", "No answer", &solution.summary),
        false => outcome(
            "unknown",
            Outcome::Unknown.words(),
            "The answer turns on inputs that are not given.",
        ),
    };
    html! { <><div role="status">{words}</div>{needed(tool, &solution.missing)}</> }
}

fn alongside(trial: &Trial) -> Option<Html> {
    let pairs =
        trial.alongside.iter().map(|(key, value)| text!("`{}={}`", key.clone(), value.clone()));
    let words = text!("Together with {}.", Text::list(pairs));
    (!trial.alongside.is_empty()).then(|| html! { <p class="hint">{prose(&words)}</p> })
}
