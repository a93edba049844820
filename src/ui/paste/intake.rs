//! The ways in: typing, pasting, choosing files or a folder, and dropping them.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::attachment::{self, Attachment, NamedBlob};
use super::change::Change;
use crate::quantity::Bytes;

pub const PASTED_NAME: &str = "Pasted text";
/// Laying out more text than this in the field would freeze the page, so it is listed like a file.
const MOST_SHOWN: usize = 200_000;
const PLACEHOLDER: &str =
    "An error message, configuration files, a query’s result, a plan or a profile";

pub fn view(
    text: &AttrValue,
    attached: &[Attachment],
    is_inline: bool,
    change: &Callback<Change>,
) -> Html {
    let id = if is_inline { "front-paste" } else { "paste" };
    let oninput = change.reform(|event: InputEvent| {
        Change::Type(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let number = attached.len() + 1;
    let onpaste = change.filter_reform(move |event: Event| pasted(event.unchecked_ref(), number));
    let onpaste = move |event| _ = onpaste.emit(event);
    // Spell checking can send a field's text to a server, and autocompletion stores it.
    html! {
        <div class="paste-intake">
            <textarea {id} aria-label="Text to read" placeholder={PLACEHOLDER} rows="5" wrap="off"
                spellcheck="false" autocomplete="off" autocapitalize="off" autofocus={!is_inline}
                value={text} {oninput} {onpaste} />
            <div class="paste-files">
                {picker("Choose files", false, change)}
                {picker("Choose a folder", true, change)}
                if attached.is_empty() {
                    <p class="hint">{"Or drop them here. Only recognised settings are kept; passwords and host names are not."}</p>
                }
                {for attached.iter().enumerate().map(|(position, it)| chip(position, it, change))}
            </div>
        </div>
    }
}

fn picker(label: &'static str, takes_folder: bool, change: &Callback<Change>) -> Html {
    let onchange = change.reform(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let mut chosen = attachment::listed(input.files());
        chosen.retain(|file| !takes_folder || !file.name().starts_with('.'));
        // Otherwise the same file could not be chosen again after an edit.
        input.set_value("");
        Change::Attach(attachment::attach(chosen))
    });
    html! {
        <label>
            {label}
            <input type="file" class="unseen" multiple=true webkitdirectory={takes_folder} {onchange} />
        </label>
    }
}

fn chip(position: usize, attached: &Attachment, change: &Callback<Change>) -> Html {
    let label = format!("Remove {}", attached.label);
    html! {
        <p class="paste-chip">
            <span>{&attached.label}</span>
            <span class="hint">{Bytes(attached.bytes as u128).to_string()}</span>
            <button type="button" class="icon close" aria-label={label.clone()} title={label}
                onclick={change.reform(move |_| Change::Detach(position))} />
        </p>
    }
}

/// Copied files, or a text too long for the field. A spreadsheet's cells come as text and as a
/// picture of them, so text goes first.
fn pasted(event: &ClipboardEvent, number: usize) -> Option<Change> {
    let data = event.clipboard_data()?;
    let text = data.get_data("text/plain").unwrap_or_default();
    let added = match text.len() {
        0 => attachment::attach(attachment::listed(data.files())),
        1..=MOST_SHOWN => return None,
        _ => vec![Attachment::of(vec![NamedBlob::of_text(
            format!("{PASTED_NAME} {number}"),
            &text,
        )?])],
    };
    event.prevent_default();
    Some(Change::Attach(added))
}

/// Files can be dropped anywhere. They go to the dialog's box while that is open.
pub fn listen_for_drops(is_inline: bool, change: &Callback<Change>) -> Vec<EventListener> {
    let listen = |name: &'static str| {
        let (change, options) = (change.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
            let in_dialog = gloo::utils::document().query_selector("dialog[open] .paste");
            let is_ours = is_inline == in_dialog.ok().flatten().is_none();
            let carried = event.unchecked_ref::<DragEvent>().data_transfer();
            let carried = carried.filter(|carried| carried.types().includes(&"Files".into(), 0));
            let Some(carried) = carried.filter(|_| is_ours) else { return };
            event.prevent_default();
            if name == "drop" {
                let (dropped, change) = (attachment::dropped(&carried), change.clone());
                yew::platform::spawn_local(
                    async move { change.emit(Change::Attach(dropped.await)) },
                );
            }
        })
    };
    ["dragover", "drop"].map(listen).into()
}
