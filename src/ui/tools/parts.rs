//! Pieces that several of these dialogs show.

use yew::prelude::*;

use super::props::Props;
use crate::sheet::{Cell, Verdict};
use crate::ui::calculator::needed;
use crate::ui::calculator::verdict::state;
use crate::ui::editor::Action;
use crate::ui::jobs::{FAILURE, Progress};

pub fn awaited<T>(progress: &Progress<T>, view: impl FnOnce(&T) -> Html) -> Html {
    match progress {
        Progress::Waiting => waiting(),
        Progress::Done(output) => view(output),
        Progress::Failed => refusal(FAILURE),
    }
}

pub fn waiting() -> Html {
    html! { <p class="waiting" role="status">{"Working…"}</p> }
}

pub fn refusal(words: &str) -> Html {
    html! { <p class="caveat" role="alert">{words}</p> }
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

/// The inputs with these keys, each leading to its field. Nothing when there are none.
pub fn needed(props: &Props, keys: &[String]) -> Html {
    let sheet = props.editor.scenario.sheet;
    let mut cells: Vec<Cell> = keys.iter().filter_map(|key| sheet.cell(key)).collect();
    // What the verdict waits for comes first.
    let essential = &props.editor.report.missing;
    cells.sort_by_key(|cell| essential.iter().position(|it| it == cell).unwrap_or(usize::MAX));
    needed::list("Needed to say more", &cells, "", &props.on_page().reform(Action::Reveal))
}

/// The heading of a table's row: a label over its key.
pub fn named(label: &str, key: &str) -> Html {
    html! { <th scope="row">{label}<code>{key}</code></th> }
}

pub fn table(class: &'static str, titles: &[&'static str], bodies: Html) -> Html {
    html! {
        <table {class}>
            <thead><tr>{for titles.iter().map(|&title| html! { <th scope="col">{title}</th> })}</tr></thead>
            {bodies}
        </table>
    }
}

pub fn footer(content: Html) -> Html {
    html! { <div class="tool-actions">{content}</div> }
}
