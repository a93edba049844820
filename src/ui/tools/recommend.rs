//! A whole set of settings, as a difference from the current ones.

use yew::prelude::*;

use super::parts::{awaited, footer, named, outcome, table, verdict};
use super::{Props, jobs};
use crate::sheet::{Mark, Proposal, Proposed, Slot};
use crate::text;
use crate::ui::desk::{Action, send};
use crate::ui::jobs::use_job;
use crate::ui::prose::{all, button, tag};

#[component]
pub fn Recommend(props: &Props) -> Html {
    let progress = use_job(jobs::Recommend(props.subject()));
    awaited(&progress, |proposal| match proposal.possible {
        true => settings(props, proposal),
        false => all([
            outcome("error", "No settings will do", &proposal.verdict),
            locked(props),
            tag(
                "p",
                "hint",
                "Solve finds the least hardware, or the largest workload, that fits.".into(),
            ),
        ]),
    })
}

fn settings(props: &Props, proposal: &Proposal) -> Html {
    let (changed, kept): (Vec<_>, Vec<_>) =
        proposal.settings.iter().partition(|setting| setting.changes);
    let list = |settings: &[&Proposed]| {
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
        return all([lead, verdict(&proposal.verdict), kept.unwrap_or_default(), locked(props)]);
    }
    let what = text!("Changed {} as recommended.", count(changed.len()));
    html! {
        <>
            <p>{format!("For this hardware and workload, change {}. The result:", count(changed.len()))}</p>
            {verdict(&proposal.verdict)}
            {list(&changed)}
            {kept}
            {locked(props)}
            {footer(all([
                tag("span", "hint", "Export then gives them as the engine takes them.".into()),
                button("primary", "Apply these settings", None, props.apply(&proposal.link, what)),
            ]))}
        </>
    }
}

fn row(props: &Props, setting: &Proposed) -> Html {
    let lock = props.desk.scenario.sheet.slot(&setting.key).map(|slot| {
        let name = format!("Keep “{}” at {}", setting.label, setting.current);
        button(
            "icon unlocked",
            "",
            Some(name),
            send(&props.dispatch, Action::Mark(slot, Mark::Locked, true)),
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
    let slots = props.desk.scenario.marked(Mark::Locked);
    let chip = |&slot: &Slot| {
        let unlock = send(&props.dispatch, Action::Mark(slot, Mark::Locked, false));
        let name = format!("Unlock “{}”", slot.label());
        tag("li", "", all([slot.label().into(), button("icon locked", "", Some(name), unlock)]))
    };
    if slots.is_empty() {
        return Html::default();
    }
    html! {
        <div class="locks">
            <span>{"Locked, and so left alone:"}</span>
            <ul>{slots.iter().map(chip).collect::<Html>()}</ul>
        </div>
    }
}

fn count(settings: usize) -> String {
    format!("{settings} setting{}", if settings == 1 { "" } else { "s" })
}
