//! The verdict, and all that qualifies it.

use yew::prelude::*;

use super::fixes;
use super::props::Props;
use crate::sheet::{Outcome, Report};
use crate::text;
use crate::text::Text;
use crate::ui::editor::{Action, send};
use crate::ui::prose::{button, prose};

const MOST_NOTICES: usize = 20;

/// The value of `data-verdict`, which the styles colour.
pub fn state(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Fits => "fits",
        Outcome::FitsWithWarnings => "warning",
        Outcome::Unknown => "unknown",
        Outcome::DoesNotFit => "error",
    }
}

pub fn banner(props: &Props) -> Html {
    let editor = &props.editor;
    let verdict = editor.report.verdict();
    let (state, words, reason, actions) = match editor.refused().next() {
        Some(draft) => {
            let reason =
                text!("These results do not reflect what is typed in “{}”.", draft.cell.label());
            let show = button("", "Show", None, send(&props.dispatch, Action::Reveal(draft.cell)));
            ("stale", "Out of date", reason, show)
        }
        None => (
            state(verdict.outcome),
            verdict.outcome.words(),
            verdict.reason,
            props.details.map(|details| (details.verdict_actions)(props)).unwrap_or_default(),
        ),
    };
    let qualifier = if editor.notices.is_empty() { "" } else { " (incomplete)" };
    html! {
        <div class="verdict" data-verdict={state}>
            <p><strong>{[words, qualifier, ": "].concat()}</strong>{prose(&reason)}</p>
            <div class="verdict-actions">{actions}</div>
            <span class="unseen" role="status">{editor.settled.as_ref().map(|settled| settled.announcement.clone())}</span>
        </div>
    }
}

pub fn actions(props: &Props) -> Html {
    let report = &props.editor.report;
    match (report.outcome(), report.findings.first()) {
        (Outcome::Unknown, _) => fixes::fill_in(props),
        (Outcome::DoesNotFit | Outcome::FitsWithWarnings, Some(worst)) => {
            html! { <>{fixes::main_action(props, worst)}{fixes::dismiss(&props.dispatch, worst)}</> }
        }
        _ => Html::default(),
    }
}

/// What the verdict would be with a node lost or the data grown, and what it leaves out.
pub fn limits(report: &Report) -> Html {
    let list = Text::join("; ", report.unchecked.iter().cloned());
    let words = (!report.unchecked.is_empty()).then(|| prose(&text!("Not checked: {}.", list)));
    let forecast = Text::join(" ", report.forecast.lines.iter().cloned());
    html! { <p class="unchecked"><span class="forecast">{prose(&forecast)}</span>{words}</p> }
}

pub fn notices(Props { editor, dispatch, .. }: &Props) -> Html {
    if editor.notices.is_empty() {
        return Html::default();
    }
    let unlisted = editor.notices.len().saturating_sub(MOST_NOTICES);
    let more = (unlisted > 0).then(|| text!("And {} more.", unlisted));
    let notices = editor.notices.iter().take(MOST_NOTICES).chain(&more);
    html! {
        <div class="notices" role="alert">
            <ul>{notices.map(|notice| html! { <li>{prose(notice)}</li> }).collect::<Html>()}</ul>
            {button("quiet", "Dismiss", None, send(dispatch, Action::DismissNotices))}
        </div>
    }
}
