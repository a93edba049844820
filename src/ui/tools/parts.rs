//! Pieces that several of these dialogs show.

use yew::prelude::*;

use crate::sheet::Verdict;
use crate::ui::calculator::verdict::state;
use crate::ui::jobs::{FAILURE, Progress};
use crate::ui::prose::{all, tag};

pub fn awaited<T>(progress: &Progress<T>, view: impl FnOnce(&T) -> Html) -> Html {
    match progress {
        Progress::Waiting => html! { <p class="waiting" role="status">{"Working…"}</p> },
        Progress::Done(output) => view(output),
        Progress::Failed => refusal(FAILURE),
    }
}

pub fn refusal(words: &str) -> Html {
    html! { <p class="notices" role="alert">{words}</p> }
}

pub fn verdict(verdict: &Verdict) -> Html {
    outcome(state(verdict.outcome), verdict.outcome.words(), &verdict.reason.to_string())
}

/// A verdict under a heading that says whose it is.
pub fn titled(title: &str, of: &Verdict) -> Html {
    html! { <div class="titled"><h3>{title}</h3>{verdict(of)}</div> }
}

pub fn outcome(state: &'static str, words: &str, reason: &str) -> Html {
    html! { <p class="outcome" data-verdict={state}><strong>{words}{": "}</strong>{reason}</p> }
}

/// The heading of a table's row: a label over its key.
pub fn named(label: &str, key: &str) -> Html {
    html! { <th scope="row">{label}<code>{key}</code></th> }
}

pub fn table(class: &'static str, titles: &[&'static str], bodies: Html) -> Html {
    let titles = titles.iter().map(|&title| html! { <th scope="col">{title}</th> });
    tag("table", class, all([tag("thead", "", tag("tr", "", titles.collect())), bodies]))
}

pub fn footer(content: Html) -> Html {
    tag("div", "tool-actions", content)
}
