//! The values that were read, each beside what the sheet has now.

use yew::prelude::*;

use super::words::{counted, words};
use crate::import::{Preview, PreviewedValue};

/// A longer value, such as a list of columns, gets a line of its own.
const LONGEST_IN_COLUMN: usize = 28;
/// A longer table starts folded when charts sum it up.
const MOST_UNFOLDED: usize = 12;

pub fn view(preview: &Preview) -> Html {
    let (changed, same): (Vec<_>, Vec<_>) =
        preview.values.iter().partition(|value| value.changes || value.assumed.is_some());
    html! {
        <>
            if preview.workload.is_some() && changed.len() > MOST_UNFOLDED {
                {folded("Changed: ", &changed)}
            } else if !changed.is_empty() {
                {table(&changed)}
            }
            if preview.replaces_example {
                <p>{"This replaces the example. Values that you gave stay."}</p>
            }
            if !preview.removed.is_empty() {
                <p><strong>{"Removed or reset: "}</strong>{preview.removed.join("; ")}{"."}</p>
            }
            if !same.is_empty() {
                {folded("Read, but no change: ", &same)}
            }
        </>
    }
}

fn folded(heading: &'static str, values: &[&PreviewedValue]) -> Html {
    html! {
        <details>
            <summary>{heading}{counted(values.len(), "value")}</summary>
            {table(values)}
        </details>
    }
}

fn table(values: &[&PreviewedValue]) -> Html {
    html! {
        <table class="paste-values">
            <thead><tr>{for ["Input", "Now", "Becomes", "From"].map(|name| html! { <th>{name}</th> })}</tr></thead>
            {for values.iter().copied().map(value)}
        </table>
    }
}

fn value(value: &PreviewedValue) -> Html {
    let before = value.before.as_deref().unwrap_or("–");
    let is_long = before.len().max(value.after.len()) > LONGEST_IN_COLUMN;
    html! {
        <tbody data-key={value.key.clone()}>
            <tr>
                <th scope="row">{&value.label}<code>{&value.key}</code></th>
                if is_long {
                    <td colspan="2" />
                } else {
                    <td class="was">{before}</td>
                    <td class="becomes">{&value.after}</td>
                }
                <td class="hint">
                    {&value.place}
                    if let Some(spelling) = value.spelling.as_ref().filter(|&s| *s != value.after) {
                        {": "}<code>{spelling}</code>
                    }
                    if let Some(place) = &value.overrides {
                        <br />{"overrides "}{place}
                    }
                </td>
            </tr>
            if is_long {
                <tr class="more"><td colspan="4"><span class="was">{before}</span>{" "}<span class="becomes">{&value.after}</span></td></tr>
            }
            if let Some(why) = &value.assumed {
                <tr class="more"><td colspan="4" class="hint"><strong>{"Assumed. "}</strong>{words(why)}</td></tr>
            }
        </tbody>
    }
}
