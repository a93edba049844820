//! The tools that open on demand, and the frame that they share.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::embed::EmbedDialog;
use super::paste::PasteBox;
use super::tool::{Tool, ToolProps};

pub fn view(tool: Tool, props: &ToolProps) -> Html {
    html! { <Frame key={tool.label()} title={tool.label()} close={&props.close}>{content(tool, props)}</Frame> }
}

fn content(tool: Tool, props: &ToolProps) -> Html {
    match tool {
        Tool::Recommend | Tool::Solve | Tool::Explore | Tool::Compare | Tool::Export => {
            super::tools::view(tool, props)
        }

        Tool::Embed => props
            .editor
            .iter()
            .map(|editor| html! { <EmbedDialog {editor} site={&props.site} /> })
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
