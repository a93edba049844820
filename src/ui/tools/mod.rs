//! The dialogs that say what to set: Recommend, Solve, Explore, Compare and Export.

mod choosers;
mod compare;
mod explore;
mod export;
pub mod jobs;
mod parts;
mod recommend;
mod solve;

use std::rc::Rc;

use yew::prelude::*;

use super::editor::{Action, Dispatch, Editor};
use super::prose::{all, prose, tag};
use super::tool::{Tool, ToolProps};
use crate::sheet::{Scenario, link};
use crate::text;
use crate::text::Text;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    editor: Rc<Editor>,
    dispatch: Dispatch,
    close: Callback<()>,
    site: AttrValue,
}

pub fn view(tool: Tool, props: &ToolProps) -> Html {
    let ToolProps { editor: Some(editor), dispatch, close, site } = props.clone() else {
        return Html::default();
    };
    let caveats = caveats(&editor);
    let (key, props) = (editor.scenario.sheet.id, Props { editor, dispatch, close, site });
    let dialog = match tool {
        Tool::Solve => html! { <solve::Solve {key} ..props /> },
        Tool::Explore => html! { <explore::Explore {key} ..props /> },
        Tool::Compare => html! { <compare::Compare {key} ..props /> },
        Tool::Export => html! { <export::Export {key} ..props /> },
        _ => html! { <recommend::Recommend {key} ..props /> },
    };
    all([caveats, dialog])
}

/// A dialog covers the page's own warnings, so it repeats them.
fn caveats(editor: &Editor) -> Html {
    let refused = editor
        .refused()
        .map(|draft| text!("This does not reflect what is typed in “{}”.", draft.cell.label()));
    let caveat = |words: Text| tag("p", "notices", prose(&words));
    refused.chain(editor.notices.first().cloned()).map(caveat).collect()
}

impl Props {
    fn subject(&self) -> jobs::Subject {
        jobs::Subject::of(&self.editor.scenario)
    }

    /// One step that can be undone.
    fn adopt(&self, scenario: Scenario, what: Text) {
        self.dispatch.emit(Action::Adopt { scenario, what, notices: self.editor.notices.clone() });
    }

    /// A listener that takes over an answer's scenario and returns to the page.
    fn apply(&self, fragment: &str, what: Text) -> Callback<MouseEvent> {
        let (props, fragment) = (self.clone(), fragment.to_owned());
        Callback::from(move |_| {
            props.adopt(link::read(props.editor.scenario.sheet, &fragment).scenario, what.clone());
            props.close.emit(());
        })
    }
}
