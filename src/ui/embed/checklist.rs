//! The Embed dialog's searchable lists of inputs, figures and charts.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::picks::{Offer, Part, Picks};
use crate::ui::editor::Editor;

/// A scenario with dozens of items has thousands of inputs. The search finds the rest.
const MOST_LINES: usize = 200;

pub fn view(
    editor: &Editor,
    picks: &UseStateHandle<Picks>,
    search: &UseStateHandle<String>,
) -> Html {
    let setter = search.setter();
    let oninput = move |event: InputEvent| {
        setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    };
    let words = search.to_lowercase();
    html! {
        <>
            <input type="search" aria-label="Search by name or key" placeholder="Search by name or key"
                value={(**search).clone()} {oninput} />
            {for Part::ALL.into_iter().map(|part| list(part, editor, picks, &words))}
        </>
    }
}

fn list(part: Part, editor: &Editor, picks: &UseStateHandle<Picks>, words: &str) -> Html {
    let is_listed = |offer: &Offer| match words.trim() {
        "" => !offer.is_twin || picks.has(part, &offer.id),
        words => {
            let text = format!("{} {}", offer.label, offer.id).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        }
    };
    let offers: Vec<Offer> = part.offers(editor).into_iter().filter(is_listed).collect();
    let note = match offers.len() {
        0 => Some("Nothing matches."),
        1..=MOST_LINES => None,
        _ => Some("Search to find the rest."),
    };
    let line = |Offer { id, label, is_twin }: Offer| {
        let (checked, picks) = (picks.has(part, &id), picks.clone());
        let title = id.clone();
        let key = is_twin.then(|| html! { <code>{id.clone()}</code> });
        let onchange = move |_| picks.set(picks.toggled(part, &id));
        html! { <label {title}><input type="checkbox" {checked} {onchange} /><span>{label}{key}</span></label> }
    };
    html! {
        <fieldset>
            <legend>{part.title()}<span class="count">{picks.count(part)}{" picked"}</span></legend>
            <div class="embed-list">
                {for offers.into_iter().take(MOST_LINES).map(line)}
                {note.map(|note| html! { <p class="hint">{note}</p> })}
            </div>
        </fieldset>
    }
}
