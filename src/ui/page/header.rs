//! The bar across the top, and a sheet's title with its tools.

use yew::html::Scope;
use yew::prelude::*;

use super::{Message, Page};
use crate::engines::TITLES;
use crate::sheet::Sheet;
use crate::ui::editor::Editor;
use crate::ui::prose::{all, button, tag};
use crate::ui::tool::Tool;

pub fn view(sheet: Option<&'static Sheet>, link: &Scope<Page>) -> Html {
    let shown = sheet.map_or("", |sheet| sheet.id);
    let tabs = TITLES.iter().map(|title| anchor(link, shown, title.id, "tab", title.name.into()));
    let actions = sheet.map(|sheet| {
        all([
            examples(sheet, link),
            opener(link, Tool::Paste),
            button("quiet", "Share", None, send(link, Message::Share)),
        ])
    });
    let theme = html! { <button type="button" id="theme" class="icon theme" aria-label="Switch theme" title="Switch theme" /> };
    let parts = all([
        anchor(link, shown, "", "brand", "Headroom".into()),
        tag("nav", "", tabs.collect()),
        tag("div", "actions", all([actions.unwrap_or_default(), theme])),
    ]);
    tag("header", "", parts)
}

pub fn title(editor: &Editor, link: &Scope<Page>) -> Html {
    let tools =
        Tool::ALL.into_iter().filter(|&tool| tool != Tool::Paste).map(|tool| opener(link, tool));
    let heading = tag("h1", "", editor.scenario.sheet.full_name.into());
    let class = if editor.pinned.is_some() { "tools comparing" } else { "tools" };
    tag("div", "sheet-title", all([heading, tag("div", class, tools.collect())]))
}

/// A real link, which a plain click follows without a page load. `place` keeps its id unique.
pub fn anchor(
    link: &Scope<Page>,
    shown: &str,
    id: &'static str,
    place: &str,
    content: Html,
) -> Html {
    let href =
        [if shown.is_empty() { "./" } else { "../" }, id, if id.is_empty() { "" } else { "/" }]
            .concat();
    let onclick = link.batch_callback(move |event: MouseEvent| {
        let is_plain =
            !(event.ctrl_key() || event.meta_key() || event.shift_key() || event.alt_key());
        is_plain.then(|| {
            event.prevent_default();
            Message::Go(id)
        })
    });
    let element = [place, "-", id].concat();
    html! { <a id={element} {href} aria-current={(id == shown).then_some("page")} {onclick}>{content}</a> }
}

fn opener(link: &Scope<Page>, tool: Tool) -> Html {
    let onclick = send(link, Message::Open(Some(tool)));
    html! {
        <button type="button" id={["open-", tool.label()].concat()} class="quiet" aria-haspopup="dialog" {onclick}>
            {tool.label()}
        </button>
    }
}

fn examples(sheet: &'static Sheet, link: &Scope<Page>) -> Html {
    let entry = |label: &'static str, onclick: Option<Callback<MouseEvent>>| {
        html! { <button type="button" class="quiet" popovertarget="examples" {onclick}>{label}</button> }
    };
    let entries = sheet
        .examples
        .iter()
        .map(|example| entry(example.name, Some(send(link, Message::OpenExample(example)))));
    all([
        entry("Examples", None),
        html! { <div id="examples" popover="auto">{entries.collect::<Html>()}</div> },
    ])
}

fn send(link: &Scope<Page>, message: Message) -> Callback<MouseEvent> {
    link.callback(move |_| message.clone())
}
