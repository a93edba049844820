//! The front page.

use yew::html::Scope;
use yew::prelude::*;

use super::Page;
use super::header::anchor;
use crate::engines::{TITLES, Title};
use crate::ui::paste::PasteBox;
use crate::ui::tool::ToolProps;

pub const SLOGAN: &str = "Headroom tells you whether a workload fits, what binds first and what \
                          to set, with the engines’ own arithmetic.";

pub fn view(link: &Scope<Page>, tools: &ToolProps) -> Html {
    let card = |sheet: &Title| {
        let content = html! {
            <>
                <h2>{sheet.full_name}</h2>
                <p>{sheet.summary}</p>
                <p class="hint">{sheet.versions}</p>
            </>
        };
        html! { <li>{anchor(link, "", sheet.id, "card", content)}</li> }
    };
    html! {
        <>
            <h1>{"Will it fit?"}</h1>
            <p class="slogan">{SLOGAN}</p>
            <ul class="cards">{for TITLES.iter().map(card)}</ul>
            <h2>{"Or paste what you have"}</h2>
            <PasteBox tool={tools.clone()} is_inline=true />
            <p class="hint privacy">{"Everything is worked out in your browser. Nothing that you enter leaves it."}</p>
        </>
    }
}
