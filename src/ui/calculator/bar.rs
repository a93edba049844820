//! The line above the verdict: whose values these are, and the way back from every change.

use yew::prelude::*;

use super::props::{Details, Props};
use crate::sheet::{Cell, Mark, Scenario};
use crate::text;
use crate::ui::editor::{Action, Dispatch, Editor, send};
use crate::ui::memo::unless_held;
use crate::ui::prose::{button, prose};

/// More than any example has.
const MOST_LISTED: usize = 100;

pub fn view(props: &Props) -> Html {
    let Props { editor, dispatch, details, .. } = props.clone();
    unless_held(editor.is_dragged(), move || {
        html! {
            <div class="bar">
                {example(&editor.scenario, &dispatch, details)}
                <p class="latest" aria-live="polite">{editor.latest_step().map(prose)}</p>
                {start_over(&editor, &dispatch)}
                {travel("Undo", editor.can_undo(), send(&dispatch, Action::Undo))}
                {travel("Redo", editor.can_redo(), send(&dispatch, Action::Redo))}
            </div>
        }
    })
}

fn example(scenario: &Scenario, dispatch: &Dispatch, details: Option<&Details>) -> Html {
    let count = scenario.marked(Mark::Example).len();
    if count == 0 {
        return Html::default();
    }
    let choice = |verb: &'static str, action| {
        let name = [verb, " the example’s values"].concat();
        button("link", verb, Some(name), send(dispatch, action))
    };
    let words = text!("{} {} not yours", count, if count == 1 { "value is" } else { "values are" });
    html! {
        <div class="example">
            <details name="popup">
                <summary><strong>{"Example"}</strong><span>{": "}{prose(&words)}</span></summary>
                {details.map(|details| (details.example_values)(scenario)).unwrap_or_default()}
            </details>
            {choice("Keep", Action::KeepExample)}
            {choice("Clear", Action::ClearExample)}
        </div>
    }
}

pub fn example_values(scenario: &Scenario) -> Html {
    let cells = scenario.cells().into_iter().filter(|&cell| scenario.has_mark(cell, Mark::Example));
    let line = |cell: Cell| {
        let value = cell.input.show(scenario.set_value(cell));
        html! { <li>{cell.label()}<b>{value}</b></li> }
    };
    html! {
        <div class="popup">
            <p class="hint">{"The verdict rests on these until you change, keep or clear them."}</p>
            <ul>{cells.take(MOST_LISTED).map(line).collect::<Html>()}</ul>
        </div>
    }
}

fn start_over(editor: &Editor, dispatch: &Dispatch) -> Html {
    let scenario = &editor.scenario;
    let (words, is_offered) = match editor.is_embedded {
        true => ("Reset all", *scenario != editor.received),
        false => ("Start blank", *scenario != Scenario::new(scenario.sheet)),
    };
    let is_offered = is_offered || editor.refused().next().is_some();
    let onclick = send(dispatch, Action::StartOver);
    html! { <button type="button" class="link start-over" hidden={!is_offered} {onclick}>{words}</button> }
}

/// It is never `disabled`, which would drop the focus at the history's end. web/steady.js presses it
/// for Ctrl+Z.
fn travel(words: &'static str, is_possible: bool, onclick: Callback<MouseEvent>) -> Html {
    html! {
        <button type="button" class="link" data-history={words} aria-label={words}
            aria-disabled={(!is_possible).then_some("true")} {onclick}>
            <span>{words}</span>
        </button>
    }
}
