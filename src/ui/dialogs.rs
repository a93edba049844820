//! The tools that open on demand, and the frame that they share.

use std::rc::Rc;

use web_sys::HtmlDialogElement;
use yew::html::Scope;
use yew::prelude::*;

use super::desk::{Desk, Dispatch};
use super::embed::EmbedDialog;
use super::page::{self, Handover, Host, Page};
use super::paste::PasteBox;
use crate::sheet::Sheet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Recommend,
    Solve,
    Explore,
    Compare,
    Export,
    Embed,
    Paste,
}

impl Tool {
    pub const ALL: [Self; 7] = [
        Self::Recommend,
        Self::Solve,
        Self::Explore,
        Self::Compare,
        Self::Export,
        Self::Embed,
        Self::Paste,
    ];

    pub fn label(self) -> &'static str {
        ["Recommend", "Solve", "Explore", "Compare", "Export", "Embed", "Paste"][self as usize]
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct ToolProps {
    /// Absent on the front page.
    pub desk: Option<Rc<Desk>>,
    pub dispatch: Dispatch,
    pub close: Callback<()>,
    /// The address of the front page.
    pub site: AttrValue,
}

/// What only the whole app has. Reached through these pointers alone, so a sheet's starting build
/// links none of it.
pub struct Extras {
    pub front: fn(&'static [&'static Sheet], &Scope<Page>, &ToolProps) -> Html,
    pub receive: fn(&Host, &[&'static Sheet]) -> Handover,
    pub dialog: fn(Tool, &ToolProps) -> Html,
}

pub static EXTRAS: Extras = Extras { front: page::front, receive: Handover::receive, dialog };

fn dialog(tool: Tool, props: &ToolProps) -> Html {
    html! { <Frame key={tool.label()} title={tool.label()} close={&props.close}>{content(tool, props)}</Frame> }
}

fn content(tool: Tool, props: &ToolProps) -> Html {
    match tool {
        Tool::Recommend | Tool::Solve | Tool::Explore | Tool::Compare | Tool::Export => {
            super::tools::view(tool, props)
        }

        Tool::Embed => props
            .desk
            .iter()
            .map(|desk| html! { <EmbedDialog {desk} site={&props.site} /> })
            .collect(),

        Tool::Paste => html! { <PasteBox tool={props.clone()} /> },
    }
}

#[derive(PartialEq, Properties)]
struct FrameProps {
    title: &'static str,
    close: Callback<()>,
    children: Html,
}

#[component]
fn Frame(props: &FrameProps) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let dialog = dialog.cast::<HtmlDialogElement>();
        // On a handover the dialog is not in the document yet, and web/boot.js opens it.
        let _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        // Closing, unlike removal, gives the focus back to the button that opened it.
        move || dialog.iter().for_each(HtmlDialogElement::close)
    });
    html! {
        <dialog ref={dialog} aria-labelledby="dialog-title" closedby="any" onclose={props.close.reform(|_| ())}>
            <form method="dialog" class="dialog-head">
                <h2 id="dialog-title">{props.title}</h2>
                <button class="icon close" aria-label="Close" title="Close" />
            </form>
            <div class="dialog-body">{props.children.clone()}</div>
        </dialog>
    }
}
