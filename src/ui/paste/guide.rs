//! What can be pasted, each kind beside the command that produces it.

use web_sys::HtmlDetailsElement;
use yew::prelude::*;

use super::jobs::{Kinds, ListKinds};
use crate::ui::code_block::CopyButton;
use crate::ui::jobs::{FAILURE, Progress, use_job};

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    /// The name of the engine to show first.
    pub engine: Option<&'static str>,
    pub starts_open: bool,
    /// Whether a result has taken its place.
    pub is_tucked: bool,
}

/// The list is made only once it is opened, since it comes from the worker.
#[component]
pub fn Guide(props: &Props) -> Html {
    let wish = use_state(|| None);
    let is_open = wish.unwrap_or(props.starts_open && !props.is_tucked);
    let ontoggle = move |event: Event| {
        let is_now_open = event.target_unchecked_into::<HtmlDetailsElement>().open();
        if is_now_open != is_open {
            wish.set(Some(is_now_open));
        }
    };
    html! {
        <details class="paste-guide" open={is_open} {ontoggle}>
            <summary>{"What to paste, and how to get it"}</summary>
            if is_open {
                <List ..props.clone() />
            }
        </details>
    }
}

#[component]
fn List(props: &Props) -> Html {
    let (progress, picked) = (use_job(ListKinds), use_state(|| None));
    let engines = match &*progress {
        Progress::Waiting => return html! { <p class="hint">{"Loading…"}</p> },
        Progress::Failed => return html! { <p class="hint">{FAILURE}</p> },
        Progress::Done(engines) => engines,
    };
    let usual = engines.iter().position(|kinds| Some(&*kinds.engine) == props.engine);
    let shown = picked.or(usual).unwrap_or(0);
    let tab = |(position, kinds): (usize, &Kinds)| {
        let picked = picked.clone();
        html! {
            <button type="button" class="quiet" aria-pressed={(position == shown).to_string()}
                onclick={move |_| picked.set(Some(position))}>{&kinds.engine}</button>
        }
    };
    let row = |(kind, command): &(String, String)| {
        html! {
            <li key={kind.clone()}>
                <span>{kind}</span>
                <code>{command}</code>
                <CopyButton text={command.clone()} name={format!("the command for {kind}")} />
            </li>
        }
    };
    html! {
        <>
            <div role="group" aria-label="Engine">{for engines.iter().enumerate().map(tab)}</div>
            <ul>{for engines[shown].commands.iter().map(row)}</ul>
            <p class="hint">{"Error messages and whole logs are read too. Several kinds can go in at once."}</p>
        </>
    }
}
