//! A whole set of settings, as a difference from the current ones.

use yew::prelude::*;

use super::parts::{awaited, footer, named, outcome, table, verdict};
use super::{Props, jobs};
use crate::advice::{AdviceView, RecommendationView};
use crate::sheet::{Cell, Mark};
use crate::text;
use crate::ui::editor::{Action, send};
use crate::ui::jobs::use_job;
use crate::ui::prose::{all, button, tag};

#[component]
pub fn Recommend(props: &Props) -> Html {
    let progress = use_job(jobs::Recommend(props.subject()));
    awaited(&progress, |recommendation| match recommendation.possible {
        true => settings(props, recommendation),
        false => all([
            outcome("error", "No settings will do", &recommendation.verdict.reason.to_string()),
            locked(props),
            tag(
                "p",
                "hint",
                "Solve finds the least hardware, or the largest workload, that fits.".into(),
            ),
        ]),
    })
}

fn settings(props: &Props, recommendation: &RecommendationView) -> Html {
    let (changed, kept): (Vec<_>, Vec<_>) =
        recommendation.settings.iter().partition(|setting| setting.changes);
    let list = |settings: &[&AdviceView]| {
        let rows = settings.iter().map(|setting| row(props, setting));
        table("differences advised", &["Setting", "Now", "Recommended", "Lock"], rows.collect())
    };
    let kept = (!kept.is_empty()).then(|| {
        html! {
            <details open={changed.is_empty()}>
                <summary>{format!("Already right: {}", count(kept.len()))}</summary>
                {list(&kept)}
            </details>
        }
    });
    if changed.is_empty() {
        let lead = tag("p", "", "The current settings are the recommended ones.".into());
        return all([
            lead,
            verdict(&recommendation.verdict),
            kept.unwrap_or_default(),
            locked(props),
        ]);
    }
    let what = text!("Changed {} as recommended.", count(changed.len()));
    html! {
        <>
            <p>{format!("For this hardware and workload, change {}. The result:", count(changed.len()))}</p>
            {verdict(&recommendation.verdict)}
            {list(&changed)}
            {kept}
            {locked(props)}
            {footer(all([
                tag("span", "hint", "Export then gives them as the engine takes them.".into()),
                button("primary", "Apply these settings", None, props.apply(&recommendation.link, what)),
            ]))}
        </>
    }
}

fn row(props: &Props, setting: &AdviceView) -> Html {
    let lock = props.editor.scenario.sheet.cell(&setting.key).map(|cell| {
        let name = format!("Keep “{}” at {}", setting.label, setting.current);
        button(
            "icon unlocked",
            "",
            Some(name),
            send(&props.dispatch, Action::Mark(cell, Mark::Locked, true)),
        )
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
        tag("li", "", all([cell.label().into(), button("icon locked", "", Some(name), unlock)]))
    };
    if cells.is_empty() {
        return Html::default();
    }
    html! {
        <div class="locks">
            <span>{"Locked, and so left alone:"}</span>
            <ul>{cells.iter().map(chip).collect::<Html>()}</ul>
        </div>
    }
}

fn count(settings: usize) -> String {
    format!("{settings} setting{}", if settings == 1 { "" } else { "s" })
}
