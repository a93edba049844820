//! The front page. Its links work, and its box keeps what it is given, before the wasm arrives.

use yew::html::Scope;
use yew::prelude::*;

use super::header::{anchor, instead_of_loading};
use super::{Message, Page};
use crate::engines::{TITLES, Title};
use crate::ui::paste::PasteBox;
use crate::ui::tool::Tool;

pub const SLOGAN: &str = "Headroom tells you whether a workload fits, which limit it reaches \
                          first and what to set, with the engines’ own arithmetic.";

pub fn view(page: &Page, context: &Context<Page>) -> Html {
    let link = context.link();
    html! {
        <main class="front">
            <h1>{"Will it fit?"}</h1>
            <p class="slogan">{SLOGAN}</p>

            <h2>{"Check a configuration"}</h2>
            <p class="way">{"Pick your engine and move its sliders, or paste your files in the box below."}</p>
            <ul class="cards">{for TITLES.iter().map(|title| card(title, link))}</ul>

            <h2>{"Explain an error"}</h2>
            <p class="way">{"Paste the message or the log. Headroom finds the limit that ran out, and the setting behind it."}</p>
            <PasteBox tool={page.tool_props(context)} is_inline=true />

            <h2>{"Plan a cluster"}</h2>
            <p class="way">{"From your data and load to the nodes, the machine and the cost, with a node down."}</p>
            <ul class="plans">{for TITLES.iter().map(|title| plan(title, link))}</ul>

            <p class="hint privacy">{"Everything is worked out in your browser. Nothing that you enter leaves it."}</p>
        </main>
    }
}

fn card(title: &Title, link: &Scope<Page>) -> Html {
    let content = html! {
        <>
            <h3>{title.full_name}</h3>
            <p>{title.summary}</p>
            <p class="hint">{title.versions}</p>
        </>
    };
    html! { <li>{anchor(link, "", title.id, "card", content)}</li> }
}

fn plan(title: &Title, link: &Scope<Page>) -> Html {
    let id = format!("plan-{}", title.id);
    let href = format!("{}/?open={}", title.id, Tool::Plan.label());
    let onclick = instead_of_loading(link, Message::Go(title.id, Some(Tool::Plan)));
    html! { <li><a {id} {href} {onclick}>{format!("Plan for {}", title.name)}</a></li> }
}
