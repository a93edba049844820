//! A pinned scenario beside the current one.

use yew::prelude::*;

use super::choosers::switch;
use super::parts::{footer, named, table, titled};
use super::props::Props;
use crate::advice::{Comparison, Row};
use crate::ui::editor::{Action, send};
use crate::ui::prose::button;

const SIDES: [&str; 2] = ["Pinned", "Now"];

#[component]
pub fn Compare(props: &Props) -> Html {
    let shows_all = use_state(|| false);
    let Some(pinned) = &props.editor.pinned else { return invitation(props) };
    let comparison = Comparison::new(pinned, &props.editor.scenario);
    let is_all = *shows_all;
    html! {
        <>
            <div class="sides">{titled("Pinned", &comparison.verdicts[0])}{titled("Now", &comparison.verdicts[1])}</div>
            {differences("Input", SIDES, &comparison.inputs, is_all, "No input differs yet. Change something, then come back.")}
            {differences("Figure", SIDES, &comparison.figures, is_all, "No figure differs.")}
            {footer(html! {
                <>
                    {switch("Show what is the same", &shows_all)}
                    {button("", "Unpin", None, send(&props.dispatch, Action::Pin(None)))}
                    {button("", "Swap", None, send(&props.dispatch, Action::SwapWithPinned))}
                    {button("", "Pin this one", None, pin(props))}
                </>
            })}
        </>
    }
}

fn invitation(props: &Props) -> Html {
    let words = "Pin the scenario as it is now, change whatever you like, and open Compare again \
                 to see inputs and figures side by side. A shared link carries both.";
    html! { <><p>{words}</p>{footer(button("primary", "Pin this scenario", None, pin(props)))}</> }
}

fn pin(props: &Props) -> Callback<MouseEvent> {
    send(&props.on_page(), Action::Pin(Some(props.editor.scenario.clone())))
}

pub fn differences(
    what: &'static str,
    [first, second]: [&'static str; 2],
    rows: &[Row],
    shows_all: bool,
    when_none: &'static str,
) -> Html {
    let shown: Vec<Html> = rows.iter().filter(|row| shows_all || row.differs).map(row).collect();
    if shown.is_empty() {
        return html! { <p class="hint">{when_none}</p> };
    }
    table("differences", &[what, first, second, "Difference"], html! { <tbody>{shown}</tbody> })
}

fn row(row: &Row) -> Html {
    html! {
        <tr>
            {named(&row.label, &row.key)}
            <td class="was">{&row.texts[0]}</td>
            <td class={if row.differs { "is" } else { "was" }}>{&row.texts[1]}</td>
            <td>{&row.difference}</td>
        </tr>
    }
}
