//! What can be done about a finding: its fix, its trade-offs, or the inputs that a fix waits for.

use yew::prelude::*;

use super::props::Props;
use crate::sheet::{Finding, TradeOff, labels};
use crate::text;
use crate::ui::editor::{Action, Dispatch, Editor, Fixes, describe, send};
use crate::ui::prose::{button, prose};

/// The button beside the verdict.
pub fn main_action(props: &Props, finding: &Finding) -> Html {
    match props.editor.fixes_of(finding) {
        Some(Fixes { least: Some(_), .. }) => {
            button("primary", "Fix it", None, apply(props, finding))
        }
        Some(_) if finding.severity.is_error() => next_step(props),
        Some(_) => Html::default(),
        None => search(props, finding),
    }
}

/// The line under a finding. Its room is kept from the start, so that nothing moves when the fix
/// arrives.
pub fn line(props: &Props, finding: &Finding) -> Html {
    let Props { editor, dispatch, .. } = props;
    if !may_be_fixed(finding) && !finding.is_incident {
        return Html::default();
    }
    let (action, words) = match editor.fixes_of(finding) {
        Some(Fixes { least: Some(changes), .. }) => {
            let words = text!("Set {}.", describe(changes));
            let name = text!("Apply fix: {}", words.clone()).to_string();
            (button("", "Apply fix", Some(name), apply(props, finding)), words)
        }
        Some(_) if finding.severity.is_error() => {
            let words = match editor.report.missing.as_slice() {
                [] => text!("No small change of settings fixes this."),
                missing => text!("For a fix, give {}.", labels(missing)),
            };
            (next_step(props), words)
        }
        Some(_) => Default::default(),
        None => (search(props, finding), text!("")),
    };
    html! {
        <>
            <p class="fix">{action}<span>{prose(&words)}</span>{dismiss(dispatch, finding)}</p>
            {trade_offs(editor, dispatch, finding)}
        </>
    }
}

pub fn trade_offs(editor: &Editor, dispatch: &Dispatch, finding: &Finding) -> Html {
    let choice = |trade_off: &TradeOff| {
        let changes = text!("A trade-off, which sets {}.", describe(&trade_off.changes));
        let onclick = send(dispatch, Action::Trade(trade_off.clone()));
        html! {
            <p class="fix trade-off">
                <button type="button" {onclick}>{prose(&trade_off.name)}</button>
                <span>{prose(&changes)}</span>
            </p>
        }
    };
    editor.fixes_of(finding).iter().flat_map(|fixes| &fixes.trade_offs).map(choice).collect()
}

/// Leads to the first input that is missing.
pub fn fill_in(Props { editor, dispatch, .. }: &Props) -> Html {
    let first = editor.report.missing.first();
    let reveal = |&cell| button("primary", "Fill in", None, send(dispatch, Action::Reveal(cell)));
    first.map(reveal).unwrap_or_default()
}

pub fn dismiss(dispatch: &Dispatch, finding: &Finding) -> Html {
    if !finding.is_incident {
        return Html::default();
    }
    let name = Some("Dismiss the pasted error".into());
    button("dismiss", "Dismiss", name, send(dispatch, Action::Dismiss(finding.name)))
}

fn may_be_fixed(finding: &Finding) -> bool {
    finding.severity.is_error() || !finding.candidates.is_empty() || !finding.trade_offs.is_empty()
}

fn apply(props: &Props, finding: &Finding) -> Callback<MouseEvent> {
    send(&props.dispatch, Action::Fix(finding.id().into()))
}

/// For an error without a fix.
fn next_step(props: &Props) -> Html {
    match &props.recommend {
        Some(open) if props.editor.report.missing.is_empty() => {
            button("", "See options", None, open.clone())
        }
        _ => fill_in(props),
    }
}

fn search(Props { editor, dispatch, .. }: &Props, finding: &Finding) -> Html {
    if !editor.is_settled() || !may_be_fixed(finding) {
        return Html::default();
    }
    button("", "Look for a fix", None, send(dispatch, Action::LookForFixes(finding.id().into())))
}
