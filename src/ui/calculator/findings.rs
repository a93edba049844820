//! Findings, worst first, each with its fix.

use yew::prelude::*;

use super::Props;
use crate::sheet::Finding;
use crate::text;
use crate::ui::editor::{Action, describe, send};
use crate::ui::prose::{all, button, prose, tag};

const MOST_SHOWN: usize = 24;

pub fn view(props: &Props) -> Html {
    let findings = &props.editor.report.findings;
    let list = match findings.len() {
        0 => tag("p", "hint", "No limit is broken or close.".into()),
        _ => tag(
            "ul",
            "",
            findings.iter().take(MOST_SHOWN).map(|finding| row(props, finding)).collect(),
        ),
    };
    let more = match findings.len().saturating_sub(MOST_SHOWN) {
        0 => Html::default(),
        more => tag("p", "hint", prose(&text!("And {} more, none of them graver.", more))),
    };
    tag("section", "findings", all([tag("h2", "", "Findings".into()), list, more]))
}

/// The button beside the verdict.
pub fn main_action(props: &Props, finding: &Finding) -> Html {
    match props.editor.fix_of(finding) {
        Some(Some(_)) => button("primary", "Fix it", None, apply(props, finding)),
        Some(None) => recommend(props, finding),
        None => Html::default(),
    }
}

fn row(props: &Props, finding: &Finding) -> Html {
    let detail = finding.detail.as_ref().map(|detail| tag("p", "hint", prose(detail)));
    let printed = finding.engine_error.as_ref().map(|error| tag("samp", "", prose(error)));
    let cure = match props.editor.fix_of(finding) {
        Some(Some(changes)) => {
            let words = text!("Set {}.", describe(changes));
            let name = text!("Apply fix: {}", words.clone()).to_string();
            all([
                button("", "Apply fix", Some(name), apply(props, finding)),
                tag("span", "", prose(&words)),
            ])
        }
        Some(None) if finding.severity.is_error() => all([
            recommend(props, finding),
            tag("span", "", "No small change of settings cures this.".into()),
        ]),
        _ => Html::default(),
    };
    // The room is kept from the start, so that nothing moves when the fix arrives.
    let has_room_for_cure = finding.severity.is_error() || !finding.candidates.is_empty();
    let severity = finding.severity.word();
    html! {
        <li data-finding={finding.id()} data-severity={severity}>
            {tag("span", "severity", severity.into())}
            {tag("div", "", all([
                tag("p", "", prose(&finding.message)),
                detail.unwrap_or_default(),
                printed.unwrap_or_default(),
                if has_room_for_cure { tag("p", "cure", cure) } else { Html::default() },
            ]))}
        </li>
    }
}

fn apply(props: &Props, finding: &Finding) -> Callback<MouseEvent> {
    send(&props.dispatch, Action::Fix(finding.id().into()))
}

fn recommend(props: &Props, finding: &Finding) -> Html {
    let open = props.recommend.clone().filter(|_| finding.severity.is_error());
    open.map(|open| button("", "See options", None, open)).unwrap_or_default()
}
