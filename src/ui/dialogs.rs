//! The tools that open on demand, and the frame that they share. A tool that is closed keeps what
//! was entered in it.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

use super::embed::EmbedDialog;
use super::memo::{Piece, memo, unless_held};
use super::paste::PasteBox;
use super::tool::{Tool, ToolProps};

/// Show it whether or not a tool is open.
pub fn view(open: Option<Tool>, props: &ToolProps) -> Html {
    memo(Dialogs { open, props: props.clone() })
}

struct Dialogs {
    open: Option<Tool>,
    props: ToolProps,
}

impl Piece for Dialogs {
    fn can_keep(&self, shown: &Self) -> bool {
        self.open.is_none() && shown.open.is_none()
    }

    fn view(&self) -> Html {
        let dialog = |tool: Tool| {
            html! { <Dialog {tool} is_open={self.open == Some(tool)} given={self.props.clone()} /> }
        };
        Tool::ALL.into_iter().map(dialog).collect()
    }
}

fn content(tool: Tool, props: &ToolProps) -> Html {
    match (tool, &props.editor) {
        (Tool::Paste, _) => html! { <PasteBox tool={props.clone()} /> },
        (_, None) => Html::default(),
        (Tool::Embed, Some(editor)) => {
            html! { <EmbedDialog key={editor.scenario.sheet.id} {editor} site={&props.site} /> }
        }
        (_, Some(editor)) => super::tools::view(tool, editor, props),
    }
}

#[derive(PartialEq, Properties)]
struct DialogProps {
    tool: Tool,
    is_open: bool,
    given: ToolProps,
}

/// Its body lives outside the document while it is closed.
#[component]
fn Dialog(DialogProps { tool, is_open, given }: &DialogProps) -> Html {
    let body = use_memo((), |()| new_body());
    let is_kept = use_mut_ref(|| false);
    *is_kept.borrow_mut() |= *is_open;
    if !*is_kept.borrow() {
        return Html::default();
    }
    let (tool, body) = (*tool, Element::clone(&body));
    // What was pasted is used up once it is applied.
    let finish = given.close.reform(move |()| *is_kept.borrow_mut() = tool != Tool::Paste);
    let props = ToolProps { close: finish, ..given.clone() };
    html! {
        <>
            {create_portal(unless_held(!is_open, move || content(tool, &props)), body.clone())}
            if *is_open {
                <Frame title={tool.label()} close={&given.close} {body} />
            }
        </>
    }
}

fn new_body() -> Element {
    let body = gloo::utils::document().create_element("div").expect("`div` is an element's name");
    body.set_class_name("dialog-body");
    body
}

#[derive(PartialEq, Properties)]
struct FrameProps {
    title: &'static str,
    close: Callback<()>,
    body: Element,
}

#[component]
fn Frame(FrameProps { title, close, body }: &FrameProps) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let dialog = dialog.cast::<HtmlDialogElement>();
        let _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        // Closing, unlike removal, gives the focus back to the button that opened it.
        move || dialog.iter().for_each(HtmlDialogElement::close)
    });
    let close_if_outside = close.clone();
    let onmousedown = move |press: MouseEvent| {
        if is_on_backdrop(&press) {
            press.prevent_default();
            close_if_outside.emit(());
        }
    };
    html! {
        <dialog ref={dialog} aria-labelledby="dialog-title" onclose={close.reform(|_| ())} {onmousedown}>
            <form method="dialog" class="dialog-head">
                <h2 id="dialog-title">{*title}</h2>
                <button class="icon close" aria-label="Close" title="Close" />
            </form>
            {Html::VRef(body.clone().into())}
        </dialog>
    }
}

/// A press on the backdrop has the dialog as its target, as has one on its scroll bar.
fn is_on_backdrop(press: &MouseEvent) -> bool {
    let dialog = press.target().and_then(|target| target.dyn_into::<HtmlDialogElement>().ok());
    dialog.map(|dialog| dialog.get_bounding_client_rect()).is_some_and(|place| {
        !(place.left()..place.right()).contains(&press.client_x().into())
            || !(place.top()..place.bottom()).contains(&press.client_y().into())
    })
}
