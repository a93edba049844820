//! The ways in: typing, pasting, choosing files and dropping them.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, ClipboardEvent, FileList, HtmlInputElement, HtmlTextAreaElement};
use yew::html::Scope;
use yew::prelude::*;

use super::{Message, PASTED_NAME, PasteBox};
use crate::quantity::Bytes;
use crate::ui::prose::button;

/// Laying out more text than this in the field would freeze the page, so it is listed like a file.
const MOST_SHOWN: usize = 200_000;
const PLACEHOLDER: &str =
    "An error message, configuration files, a query’s result, a plan or a profile";

#[derive(Clone)]
pub struct Attachment {
    pub name: String,
    pub blob: Blob,
}

impl Attachment {
    pub fn of_text(name: String, text: &str) -> Option<Self> {
        let parts = js_sys::Array::of1(&JsValue::from_str(text));
        Some(Self { name, blob: Blob::new_with_str_sequence(&parts).ok()? })
    }
}

fn attachments(files: Option<FileList>) -> Vec<Attachment> {
    let files = files.iter().flat_map(|list| (0..list.length()).filter_map(|n| list.get(n)));
    files.map(|file| Attachment { name: file.name(), blob: file.into() }).collect()
}

pub fn view(
    text: &AttrValue,
    attached: &[Attachment],
    is_inline: bool,
    link: &Scope<PasteBox>,
) -> Html {
    let id = if is_inline { "front-paste" } else { "paste" };
    let oninput = link.callback(|event: InputEvent| {
        Message::Type(event.target_unchecked_into::<HtmlTextAreaElement>().value())
    });
    let number = attached.len() + 1;
    let onpaste = link.batch_callback(move |event: Event| pasted(event.unchecked_ref(), number));
    let onchange = link.callback(|event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let chosen = attachments(input.files());
        // Otherwise the same file could not be chosen again after an edit.
        input.set_value("");
        Message::Attach(chosen)
    });
    // Spell checking can send a field's text to a server, and autocompletion stores it.
    html! {
        <div class="paste-intake">
            <textarea {id} aria-label="Text to read" placeholder={PLACEHOLDER} rows="5" wrap="off"
                spellcheck="false" autocomplete="off" autocapitalize="off" autofocus={!is_inline}
                value={text} {oninput} {onpaste} />
            <div class="paste-files">
                <label>{"Choose files"}<input type="file" class="unseen" multiple=true {onchange} /></label>
                if attached.is_empty() {
                    <p class="hint">{"Or drop them here. Only recognised settings are kept; passwords and host names are not."}</p>
                }
                {for attached.iter().enumerate().map(|(position, file)| chip(position, file, link))}
            </div>
        </div>
    }
}

fn chip(position: usize, file: &Attachment, link: &Scope<PasteBox>) -> Html {
    let remove = link.callback(move |_| Message::Detach(position));
    html! {
        <p class="paste-chip">
            <span>{&file.name}</span>
            <span class="hint">{Bytes(file.blob.size() as u128).to_string()}</span>
            {button("icon close", "", Some(format!("Remove {}", file.name)), remove)}
        </p>
    }
}

/// Copied files, or a text too long for the field. A spreadsheet's cells come as text and as a
/// picture of them, so text goes first.
fn pasted(event: &ClipboardEvent, number: usize) -> Option<Message> {
    let data = event.clipboard_data()?;
    let text = data.get_data("text/plain").unwrap_or_default();
    let added = match text.len() {
        0 => attachments(data.files()),
        1..=MOST_SHOWN => return None,
        _ => vec![Attachment::of_text(format!("{PASTED_NAME} {number}"), &text)?],
    };
    event.prevent_default();
    Some(Message::Attach(added))
}

/// Files can be dropped anywhere. The front page's box leaves them to a dialog that covers it.
pub fn listen_for_drops(is_inline: bool, link: &Scope<PasteBox>) -> Vec<EventListener> {
    let listen = |name: &'static str| {
        let (link, options) = (link.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
            let dialog = gloo::utils::document().query_selector("dialog[open]").ok().flatten();
            let carried = event.unchecked_ref::<DragEvent>().data_transfer();
            let carried = carried.filter(|carried| carried.types().includes(&"Files".into(), 0));
            if let Some(carried) = carried.filter(|_| !is_inline || dialog.is_none()) {
                event.prevent_default();
                if name == "drop" {
                    link.send_message(Message::Attach(attachments(carried.files())));
                }
            }
        })
    };
    ["dragover", "drop"].map(listen).into()
}
