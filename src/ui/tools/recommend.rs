//! A whole set of settings, as a difference from the current ones.

use yew::prelude::*;

use super::jobs;
use super::parts::{awaited, footer, named, needed, outcome, table, verdict};
use super::props::Props;
use crate::advice::{AdviceView, RecommendationView};
use crate::sheet::{Cell, Mark};
use crate::text;
use crate::ui::calculator::fixes::trade_offs;
use crate::ui::editor::{Action, send};
use crate::ui::jobs::use_job;
use crate::ui::prose::button;

#[component]
pub fn Recommend(props: &Props) -> Html {
    let subject = props.subject();
    let progress = use_job(jobs::Recommend(subject.clone()));
    awaited(&progress, |(answered, recommendation)| {
        let is_stale = *answered != subject;
        html! {
            <div class="recommendation" aria-busy={is_stale.to_string()}>
                if recommendation.possible {
                    {settings(props, recommendation, is_stale)}
                } else {
                    {impossible(props, recommendation)}
                }
            </div>
        }
    })
}

fn impossible(props: &Props, recommendation: &RecommendationView) -> Html {
    let editor = &props.editor;
    let worst = editor.report.findings.first();
    html! {
        <>
            {outcome("error", "No settings will do", &recommendation.verdict.reason.to_string())}
            {worst.map(|worst| trade_offs(editor, &props.on_page(), worst))}
            {locked(props)}
            <p class="hint">{"Solve finds the least hardware, or the largest workload, that fits."}</p>
        </>
    }
}

fn settings(props: &Props, recommendation: &RecommendationView, is_stale: bool) -> Html {
    let (changed, kept): (Vec<_>, Vec<_>) =
        recommendation.settings.iter().partition(|setting| setting.changes);
    let list = |settings: &[&AdviceView]| {
        let rows = settings.iter().map(|setting| row(props, setting));
        table("differences advised", &["Setting", "Now", "Recommended", "Lock"], rows.collect())
    };
    let what = text!("Changed {} as recommended.", count(changed.len()));
    let onclick = props.apply(&recommendation.link, what);
    let actions = html! {
        <>
            <span class="hint">{"Export then gives them as the engine takes them, with the way back."}</span>
            <button type="button" class="primary" disabled={is_stale} {onclick}>{"Apply these settings"}</button>
        </>
    };
    html! {
        <>
            <p>{lead(recommendation, changed.len())}</p>
            {verdict(&recommendation.verdict)}
            {needed(props, &recommendation.missing)}
            {(!changed.is_empty()).then(|| list(&changed))}
            if !kept.is_empty() {
                <details open={changed.is_empty()}>
                    <summary>{format!("Already right: {}", count(kept.len()))}</summary>
                    {list(&kept)}
                </details>
            }
            {locked(props)}
            {(!changed.is_empty()).then(|| footer(actions))}
        </>
    }
}

fn lead(recommendation: &RecommendationView, changes: usize) -> String {
    let is_complete = recommendation.missing.is_empty();
    match changes {
        0 if !is_complete => "What is given so far justifies no change.".into(),
        0 if recommendation.verdict.outcome.is_fit() => {
            "The current settings are the recommended ones.".into()
        }
        0 => "No setting on this sheet is known to help.".into(),
        _ if is_complete => {
            format!("For this hardware and workload, change {}. The result:", count(changes))
        }
        _ => format!("From what is given so far, change {}. The result:", count(changes)),
    }
}

fn row(props: &Props, setting: &AdviceView) -> Html {
    let lock = props.editor.scenario.sheet.cell(&setting.lock).map(|cell| {
        let name = format!("Keep “{}” at {}", setting.label, setting.current);
        let onclick = send(&props.dispatch, Action::Mark(cell, Mark::Locked, true));
        button("icon unlocked", "", Some(name), onclick)
    });
    html! {
        <tbody key={setting.key.clone()}>
            <tr>
                {named(&setting.label, &setting.key)}
                <td class="was">{&setting.current}</td>
                <td class="is">{&setting.recommended}</td>
                <td>{lock}</td>
            </tr>
            <tr class="reason"><td colspan="4">{&setting.reason}</td></tr>
        </tbody>
    }
}

fn locked(props: &Props) -> Html {
    let cells = props.editor.scenario.marked(Mark::Locked);
    let chip = |&cell: &Cell| {
        let unlock = send(&props.dispatch, Action::Mark(cell, Mark::Locked, false));
        let name = format!("Unlock “{}”", cell.label());
        html! { <li>{cell.label()}{button("icon locked", "", Some(name), unlock)}</li> }
    };
    if cells.is_empty() {
        return Html::default();
    }
    html! {
        <div class="locks">
            <span>{"Locked, and so left alone:"}</span>
            <ul>{for cells.iter().map(chip)}</ul>
        </div>
    }
}

fn count(settings: usize) -> String {
    format!("{settings} setting{}", if settings == 1 { "" } else { "s" })
}
