//! The bar across the top, and a sheet's title with its tools.

use yew::html::Scope;
use yew::prelude::*;

use super::{Message, Page};
use crate::engines::TITLES;
use crate::sheet::{Example, Sheet};
use crate::ui::editor::Editor;
use crate::ui::tool::Tool;

pub fn view(sheet: Option<&'static Sheet>, link: &Scope<Page>) -> Html {
    let shown = sheet.map_or("", |sheet| sheet.id);
    let tabs = TITLES.iter().map(|title| anchor(link, shown, title.id, "tab", title.name.into()));
    let actions = match sheet {
        Some(sheet) => html! {
            <>
                {examples(sheet, link)}
                {opener(link, Tool::Paste)}
                <button type="button" class="quiet" onclick={send(link, Message::Share)}>{"Share"}</button>
            </>
        },
        None => html! { <a href="docs/">{"Manual"}</a> },
    };
    html! {
        <header>
            {anchor(link, shown, "", "brand", "Headroom".into())}
            <nav>{tabs.collect::<Html>()}</nav>
            <div class="actions">
                {actions}
                <button type="button" id="theme" class="icon theme" aria-label="Switch theme" title="Switch theme" />
            </div>
        </header>
    }
}

pub fn title(editor: &Editor, link: &Scope<Page>) -> Html {
    let sheet = editor.scenario.sheet;
    let lesser =
        Tool::ALL.into_iter().filter(|tool| !matches!(tool, Tool::Recommend | Tool::Paste));
    html! {
        <div class="sheet-title">
            <h1>{sheet.full_name}</h1>
            <a href={["../docs/", sheet.id, ".html"].concat()} target="_blank">{"Manual"}</a>
            <div class="tools" data-comparing={editor.pinned.as_ref().map(|_| "")}>
                {lesser.map(|tool| opener(link, tool)).collect::<Html>()}
            </div>
            {opener(link, Tool::Recommend)}
        </div>
    }
}

/// A real link, which a plain click follows without a page load. `place` keeps its id unique.
pub fn anchor(
    link: &Scope<Page>,
    shown: &str,
    id: &'static str,
    place: &str,
    content: Html,
) -> Html {
    let site = if shown.is_empty() { "./" } else { "../" };
    let href = [site, id, if id.is_empty() { "" } else { "/" }].concat();
    let onclick = instead_of_loading(link, Message::Go(id, None));
    let element = [place, "-", id].concat();
    html! { <a id={element} {href} aria-current={(id == shown).then_some("page")} {onclick}>{content}</a> }
}

/// A click that asks for a new tab or window is left to the browser.
pub fn instead_of_loading(link: &Scope<Page>, message: Message) -> Callback<MouseEvent> {
    let send = send(link, message);
    Callback::from(move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key()) {
            event.prevent_default();
            send.emit(event);
        }
    })
}

fn opener(link: &Scope<Page>, tool: Tool) -> Html {
    let id = ["open-", tool.label()].concat();
    let class = if tool == Tool::Recommend { "primary" } else { "quiet" };
    let onclick = send(link, Message::Open(Some(tool)));
    html! { <button type="button" {id} {class} aria-haspopup="dialog" {onclick}>{tool.label()}</button> }
}

fn examples(sheet: &'static Sheet, link: &Scope<Page>) -> Html {
    let entry = |label: &'static str, onclick: Option<Callback<MouseEvent>>| {
        html! { <button type="button" class="quiet" popovertarget="examples" {onclick}>{label}</button> }
    };
    let example = |example: &'static Example| {
        entry(example.name, Some(send(link, Message::OpenExample(example))))
    };
    html! {
        <>
            {entry("Examples", None)}
            <div id="examples" popover="auto">{sheet.examples.iter().map(example).collect::<Html>()}</div>
        </>
    }
}

fn send(link: &Scope<Page>, message: Message) -> Callback<MouseEvent> {
    link.callback(move |_| message.clone())
}
