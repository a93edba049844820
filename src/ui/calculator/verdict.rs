//! The verdict, and all that qualifies it.

use yew::prelude::*;

use super::{Props, findings};
use crate::sheet::{Outcome, Report};
use crate::text;
use crate::text::Text;
use crate::ui::editor::{Action, Dispatch, Editor, send};
use crate::ui::prose::{all, button, prose, tag};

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
    let refused = editor.refused().next();
    let (state, words, reason) = match (refused, verdict.outcome) {
        (Some(draft), _) => {
            let reason = text!(
                "These results do not reflect what is typed in “{}”.",
                draft.cell.input.label
            );
            ("stale", "Out of date", reason)
        }
        (None, outcome) => (self::state(outcome), outcome.words(), verdict.reason),
    };
    let qualifier = if editor.notices.is_empty() { "" } else { " (incomplete)" };
    let worst = editor.report.findings.first().filter(|_| matches!(state, "warning" | "error"));
    let heading = tag("strong", "", [words, qualifier, ": "].concat().into());
    html! {
        <div class="verdict" data-verdict={state}>
            {tag("p", "", all([heading, prose(&reason)]))}
            {worst.map(|finding| findings::main_action(props, finding))}
            <span class="unseen" role="status">{editor.settled.as_ref().map(|settled| settled.announcement.clone())}</span>
        </div>
    }
}

pub fn unchecked(report: &Report) -> Html {
    let words = match report.unchecked.as_slice() {
        [] => Html::default(),
        unchecked => prose(&text!("Not checked: {}.", Text::join("; ", unchecked.iter().cloned()))),
    };
    tag("p", "unchecked", words)
}

const MOST_NOTICES: usize = 20;

pub fn notices(editor: &Editor, dispatch: &Dispatch) -> Html {
    if editor.notices.is_empty() {
        return Html::default();
    }
    let more = editor
        .notices
        .len()
        .checked_sub(MOST_NOTICES + 1)
        .map(|more| text!("And {} more.", more + 1));
    let lines = editor
        .notices
        .iter()
        .take(MOST_NOTICES)
        .chain(&more)
        .map(|notice| tag("li", "", prose(notice)));
    html! {
        <div class="notices" role="alert">
            {tag("ul", "", lines.collect())}
            {button("quiet", "Dismiss", None, send(dispatch, Action::DismissNotices))}
        </div>
    }
}

pub fn undo(editor: &Editor, dispatch: &Dispatch) -> Html {
    let toast = editor.undo.last().map(|step| {
        let parts = all([
            tag("p", "", prose(&step.what)),
            button("", "Undo", None, send(dispatch, Action::Undo)),
            button("icon close", "", Some("Dismiss".into()), send(dispatch, Action::ForgetUndo)),
        ]);
        tag("div", "toast", parts)
    });
    html! { <div aria-live="polite">{toast}</div> }
}
