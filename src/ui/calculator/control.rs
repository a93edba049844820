//! The native control that holds a field's value.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::field_state::{Field, Origin};
use crate::sheet::{Kind, NOT_GIVEN, Place, Value};
use crate::ui::editor::{Action, send};

const SWITCH: &[(&str, &str)] = &[("true", "On"), ("false", "Off")];

pub fn entry(field: &Field) -> Html {
    match field.cell.input.kind {
        Kind::Switch if field.cell.input.blank.is_none() => switch(field),
        Kind::Switch => list(field, SWITCH),
        Kind::Choice(choices) => list(field, choices),
        _ => text_field(field),
    }
}

fn chosen_word(field: &Field) -> String {
    field.value().map(|value| field.cell.input.spell(&value, Place::Field)).unwrap_or_default()
}

fn switch(field: &Field) -> Html {
    let (cell, checked) = (field.cell, field.value() == Some(Value::Switch(true)));
    let onchange = field.dispatch.reform(move |event: Event| {
        Action::Set(
            cell,
            Some(Value::Switch(event.target_unchecked_into::<HtmlInputElement>().checked())),
        )
    });
    html! {
        <input type="checkbox" role="switch" id={field.id("field")} name={cell.key()}
            aria-describedby={field.id("help")} {checked} {onchange} />
    }
}

fn list(field: &Field, choices: &'static [(&'static str, &'static str)]) -> Html {
    let (cell, chosen) = (field.cell, chosen_word(field));
    let blank = cell.input.blank.map(|label| ("", label));
    let options = blank.iter().chain(choices).map(|&(word, label)| {
        // An option that the user has picked ignores its attribute from then on, so it is made anew.
        let (selected, key) = (word == chosen, [word, &chosen].join(" "));
        html! { <option {key} value={word} {selected}>{label}</option> }
    });
    let onchange = field.dispatch.reform(move |event: Event| {
        Action::Type(cell, event.target_unchecked_into::<HtmlSelectElement>().value().into())
    });
    html! {
        <select id={field.id("field")} name={cell.key()} aria-describedby={field.id("help")} {onchange}>
            {options.collect::<Html>()}
        </select>
    }
}

/// A placeholder is never the field's text, where it would pass for the user's.
fn text_field(field: &Field) -> Html {
    let (cell, input) = (field.cell, field.cell.input);
    let word = chosen_word(field);
    let meaning = field.value().and_then(|value| input.meaning(&value));
    let placeholder: Option<AttrValue> = match input.blank {
        Some(_) if field.origin == Origin::Needed => Some(NOT_GIVEN.into()),
        Some(blank) => Some(blank.into()),
        None => field.is_placeholder().then(|| ["e.g. ", meaning.unwrap_or(&word)].concat().into()),
    };
    let value = match &field.draft {
        Some(draft) => draft.text.to_string(),
        None if field.is_placeholder() => String::new(),
        None => word.clone(),
    };
    let shown = if value.is_empty() { &word } else { &value };
    let is_bare = !shown.contains(|letter: char| letter.is_ascii_alphabetic()) && meaning.is_none();
    let unit = match input.kind {
        Kind::Size { field: unit, .. } if is_bare => unit.symbol(),
        _ => "",
    };
    let oninput = field.dispatch.reform(move |event: InputEvent| {
        Action::Type(cell, event.target_unchecked_into::<HtmlInputElement>().value().into())
    });
    let shape = match (input.is_numeric(), unit) {
        (false, _) => Some("wide"),
        (true, "") => None,
        (true, _) => Some("with-unit"),
    };
    // A browser prints no more of a field than fits its box, so words have a copy for paper.
    let printed =
        (!input.is_numeric()).then(|| html! { <span class="printed">{value.clone()}</span> });
    html! {
        <span class={classes!("entry", shape)}>
            <input type="text" id={field.id("field")} name={cell.key()} {placeholder}
                aria-describedby={field.id("help")} aria-invalid={field.error().map(|_| "true")}
                autocomplete="off" spellcheck="false" {value} {oninput}
                onchange={send(&field.dispatch, Action::Leave)} />
            <span class="unit">{unit}</span>
            {printed}
        </span>
    }
}
