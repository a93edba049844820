//! The list of machines, to edit or to replace with a price list.

use gloo::file::File;
use gloo::file::callbacks::{FileReader, read_as_text};
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::jobs::ReadMachines;
use crate::advice::plan::LARGEST_TABLE;
use crate::text;
use crate::ui::jobs::{FAILURE, submit};
use crate::ui::prose::button;
use crate::ui::tools::parts::refusal;
use crate::ui::tools::props::Props;

#[derive(PartialEq, Properties)]
pub struct ListProps {
    pub tool: Props,
    /// The list in use.
    pub table: AttrValue,
}

/// Text that is not in use yet, and what is wrong with it.
#[derive(Clone, Default)]
struct Draft {
    text: Option<AttrValue>,
    fault: Option<String>,
}

#[component]
pub fn MachineList(ListProps { tool, table }: &ListProps) -> Html {
    let draft = use_state(Draft::default);
    let reader = use_mut_ref(|| None);
    let text = draft.text.clone().unwrap_or_else(|| table.clone());
    let is_own = tool.editor.scenario.machines().is_some();

    let setter = draft.setter();
    let oninput = move |event: InputEvent| {
        let typed = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        setter.set(Draft { text: Some(typed.into()), fault: None });
    };
    let (for_text, setter, typed) = (tool.clone(), draft.setter(), text.to_string());
    let use_text = move |_| spawn_local(take(typed.clone(), for_text.clone(), setter.clone()));
    let (for_file, setter) = (tool.clone(), draft.clone());
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            *reader.borrow_mut() = open(file.into(), for_file.clone(), setter.clone());
        }
        input.set_value("");
    };
    let (for_plain, setter) = (tool.clone(), draft.setter());
    let use_plain = Callback::from(move |_| {
        adopt(&for_plain, None);
        setter.set(Draft::default());
    });
    html! {
        <details class="machines">
            <summary>{if is_own { "Machines: your list" } else { "Machines: plain shapes. Edit them, or paste a price list" }}</summary>
            <p class="hint">{"A table with name, cores and memory, and optionally disk and price, as a spreadsheet saves it. It stays in the link."}</p>
            <textarea rows="8" aria-label="Machines" spellcheck="false" value={text} {oninput} />
            {draft.fault.as_deref().map(refusal)}
            <div class="tool-actions">
                <input type="file" aria-label="Open a price list" {onchange} />
                {is_own.then(|| button("", "Back to plain shapes", None, use_plain))}
                <button type="button" class="primary" disabled={draft.text.is_none()} onclick={use_text}>{"Use this list"}</button>
            </div>
        </details>
    }
}

/// The file is read for as long as the reader is kept.
fn open(file: File, tool: Props, draft: UseStateHandle<Draft>) -> Option<FileReader> {
    let (kept, setter) = (Draft::clone(&draft), draft.setter());
    let refuse = move |fault: String| draft.set(Draft { fault: Some(fault), ..kept });
    if u128::from(file.size()) > LARGEST_TABLE.0 {
        refuse(text!("A list of machines may take {} at most.", LARGEST_TABLE).to_string());
        return None;
    }
    Some(read_as_text(&file, move |read| match read {
        Ok(text) => spawn_local(take(text, tool, setter)),
        Err(_) => refuse("The file could not be opened.".into()),
    }))
}

/// A list that is refused stays in the box.
async fn take(text: String, tool: Props, draft: UseStateSetter<Draft>) {
    let read = submit(&ReadMachines(text.clone()), Vec::new()).await;
    match read.unwrap_or_else(|| Err(FAILURE.into())) {
        Ok(table) => {
            adopt(&tool, Some(table));
            draft.set(Draft::default());
        }
        Err(fault) => draft.set(Draft { text: Some(text.into()), fault: Some(fault) }),
    }
}

fn adopt(tool: &Props, table: Option<String>) {
    let mut scenario = tool.editor.scenario.clone();
    scenario.set_machines(table.map(Into::into));
    tool.adopt(scenario, text!("Changed the list of machines."));
}
