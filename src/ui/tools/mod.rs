//! The dialogs that say what to set: Recommend, Plan, Solve, Explore, Compare and Export.

mod choosers;
mod compare;
mod explore;
mod export;
pub mod jobs;
mod parts;
pub mod plan;
mod props;
mod recommend;
mod solve;

use std::rc::Rc;

use yew::prelude::*;

use self::props::Props;
use super::editor::Editor;
use super::prose::prose;
use super::tool::{Tool, ToolProps};
use crate::sheet::{Mark, labels};
use crate::text;
use crate::text::Text;

pub fn view(tool: Tool, editor: &Rc<Editor>, props: &ToolProps) -> Html {
    let ToolProps { dispatch, close, site, .. } = props.clone();
    let key = editor.scenario.sheet.id;
    let props = Props { editor: editor.clone(), dispatch, close, site };
    let dialog = match tool {
        Tool::Plan => html! { <plan::Plan {key} ..props /> },
        Tool::Solve => html! { <solve::Solve {key} ..props /> },
        Tool::Explore => html! { <explore::Explore {key} ..props /> },
        Tool::Compare => html! { <compare::Compare {key} ..props /> },
        Tool::Export => html! { <export::Export {key} ..props /> },
        _ => html! { <recommend::Recommend {key} ..props /> },
    };
    html! { <>{caveats(editor)}{dialog}</> }
}

/// A dialog covers the page's own warnings, so it repeats them.
fn caveats(editor: &Editor) -> Html {
    let refused = editor
        .refused()
        .map(|draft| text!("This does not reflect what is typed in “{}”.", draft.cell.label()));
    let examples = editor.scenario.marked(Mark::Example);
    let example = (!examples.is_empty()).then(|| {
        text!("This rests on the example’s values, not yours, for {}.", labels(&examples))
    });
    let caveat = |words: Text| html! { <p class="caveat">{prose(&words)}</p> };
    refused.chain(editor.notices.first().cloned()).chain(example).map(caveat).collect()
}
