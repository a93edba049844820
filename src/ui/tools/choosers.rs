//! Labelled controls that choose an input, a figure or a word.

use std::collections::HashMap;

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::quantity::Quantity;
use crate::sheet::{Cell, Figure, Role};
use crate::ui::editor::Editor;

#[derive(Clone, PartialEq)]
pub struct Choice {
    /// Choices without one stand at the top level.
    pub group: &'static str,
    pub value: String,
    pub label: String,
}

impl Choice {
    pub fn new(value: &str, label: &str) -> Self {
        Self { group: "", value: value.into(), label: label.into() }
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: &'static str,
    pub choices: Vec<Choice>,
    pub value: String,
    pub choose: Callback<String>,
    #[prop_or_default]
    pub short: bool,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let select = use_node_ref();
    let (element, value) = (select.clone(), props.value.clone());
    // An option's `selected` attribute has no effect once the user has chosen.
    use_effect(move || {
        element.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(&value))
    });

    let option =
        |choice: &Choice| html! { <option value={choice.value.clone()}>{&choice.label}</option> };
    let groups = props.choices.chunk_by(|one, next| one.group == next.group).map(|choices| {
        let options: Html = choices.iter().map(option).collect();
        match choices[0].group {
            "" => options,
            label => html! { <optgroup {label}>{options}</optgroup> },
        }
    });
    let onchange = props
        .choose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <label class={classes!("chooser", props.short.then_some("short"))}>
            <span>{props.label}</span>
            <select ref={select} aria-label={props.label} {onchange}>{groups.collect::<Html>()}</select>
        </label>
    }
}

pub fn entry(
    label: &'static str,
    value: &str,
    placeholder: String,
    edit: Callback<String>,
) -> Html {
    let oninput =
        edit.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <label class="chooser short">
            <span>{label}</span>
            <input type="text" value={value.to_owned()} {placeholder} autocomplete="off" spellcheck="false" {oninput} />
        </label>
    }
}

pub fn switch(label: &'static str, state: &UseStateHandle<bool>) -> Html {
    let (checked, state) = (**state, state.setter());
    html! { <label class="switch"><input type="checkbox" {checked} onchange={move |_| state.set(!checked)} />{label}</label> }
}

/// A callback that changes one part of a form's state.
pub fn editing<T: Clone + 'static>(
    state: &UseStateHandle<T>,
    edit: impl Fn(&mut T, String) + 'static,
) -> Callback<String> {
    let state = state.clone();
    Callback::from(move |words| {
        let mut edited = (*state).clone();
        edit(&mut edited, words);
        state.set(edited);
    })
}

/// The numeric inputs that mean something in this scenario.
pub fn variables(editor: &Editor) -> Vec<Cell> {
    let mut cells = editor.scenario.cells();
    cells.retain(|cell| cell.input.is_numeric() && !editor.report.irrelevant.contains(cell));
    cells
}

/// The variables by role, always with the one that is chosen.
pub fn inputs(editor: &Editor, chosen: &str) -> Vec<Choice> {
    let mut cells = variables(editor);
    let missing = editor.scenario.sheet.cell(chosen).filter(|cell| !cells.contains(cell));
    cells.extend(missing);
    let mut namesakes = HashMap::<String, usize>::new();
    cells.iter().for_each(|cell| *namesakes.entry(cell.label()).or_default() += 1);
    let choice = |group, cell: &Cell| {
        let label = match cell.label() {
            label if namesakes[&label] > 1 => format!("{label} · {}", cell.key()),
            label => label,
        };
        Choice { group, value: cell.key(), label }
    };
    let roles =
        [(Role::Hardware, "Hardware"), (Role::Workload, "Workload"), (Role::Setting, "Settings")];
    let (cells, choice) = (&cells, &choice);
    let of_role = |(role, group): (Role, &'static str)| {
        cells
            .iter()
            .filter(move |cell| cell.input.role == role)
            .map(move |cell| choice(group, cell))
    };
    roles.into_iter().flat_map(of_role).collect()
}

/// The figures that are numbers, the key figures first.
pub fn figures(editor: &Editor) -> Vec<Choice> {
    let is_number =
        |figure: &&Figure| !matches!(figure.value, Quantity::Flag(_) | Quantity::Word(_));
    let (key, other): (Vec<&Figure>, _) =
        editor.report.figures.iter().filter(is_number).partition(|figure| figure.is_key);
    let choice = |figure: &Figure| Choice {
        group: if figure.is_key { "Key figures" } else { "Other figures" },
        value: figure.id(),
        label: figure.label(),
    };
    key.into_iter().chain(other).map(choice).collect()
}
