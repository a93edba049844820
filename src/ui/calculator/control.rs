//! The native controls of a field.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::field::Field;
use crate::sheet::{InputSpec, Kind, Place, Value};
use crate::ui::editor::{Action, send};
use crate::ui::prose::{all, tag};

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

fn text_field(field: &Field) -> Html {
    let (cell, input) = (field.cell, field.cell.input);
    let value =
        field.draft.as_ref().map_or_else(|| chosen_word(field), |draft| draft.text.to_string());
    let unit = match input.kind {
        Kind::Size { field: unit, .. } if !value.contains(char::is_alphabetic) => unit.symbol(),
        _ => "",
    };
    let oninput = field.dispatch.reform(move |event: InputEvent| {
        Action::Type(cell, event.target_unchecked_into::<HtmlInputElement>().value().into())
    });
    let control = html! {
        <input type="text" id={field.id("field")} name={cell.key()} placeholder={input.blank}
            aria-describedby={field.id("help")} aria-invalid={field.error().map(|_| "true")}
            autocomplete="off" spellcheck="false" {value} {oninput} />
    };
    let class = match (input.is_numeric(), unit) {
        (false, _) => "entry wide",
        (true, "") => "entry",
        (true, _) => "entry with-unit",
    };
    tag("span", class, all([control, tag("span", "unit", unit.into())]))
}

pub fn slider(field: &Field) -> Html {
    let (cell, input) = (field.cell, field.cell.input);
    if !input.is_numeric() {
        return Html::default();
    }
    let stops = stops(input);
    let value = field.value();
    let spoken = match (&value, field.resolved) {
        (None, Some(resolved)) => [&input.show(None), ", ", &resolved.to_string()].concat(),
        _ => input.show(value.as_ref()),
    };
    let number = value.as_ref().map_or_else(|| field.resolved?.number(), Value::number);
    let position = number.map_or(0, |number| nearest(&stops, number));
    let (last, track) =
        (stops.len() - 1, field.track.as_ref().map(|fits| track(fits, stops.len())));
    let oninput = field.dispatch.reform(move |event: InputEvent| {
        let position = event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize;
        Action::Slide(cell, stops.get(position).map(|&stop| input.value_at(stop)))
    });
    let range = html! {
        <input type="range" id={field.id("slider")} max={last.to_string()} value={position.to_string()}
            aria-label={field.name("Slide ")} aria-valuetext={spoken}
            title={track.is_some().then_some("The workload fits along the thick part of the track.")}
            onfocus={send(&field.dispatch, Action::Activate(cell))} {oninput}
            onchange={send(&field.dispatch, Action::Release)} />
    };
    tag(
        "div",
        if value.is_some() { "slider" } else { "slider blank" },
        all([track.unwrap_or_default(), range]),
    )
}

/// The special value, if there is one, is the leftmost stop.
fn stops(input: &InputSpec) -> Vec<f64> {
    let mut stops = input.stops();
    if let Some(special) =
        input.special.map(|special| special.highest as f64).filter(|&special| special < stops[0])
    {
        stops.insert(0, special);
    }
    stops
}

fn nearest(stops: &[f64], number: f64) -> usize {
    let above = stops.partition_point(|&stop| stop < number).min(stops.len() - 1);
    above - usize::from(above > 0 && number - stops[above - 1] < stops[above] - number)
}

/// Marks the stops at which the workload fits.
fn track(fits: &[bool], stops: usize) -> Html {
    let positions = (stops - fits.len()..).zip(fits).filter(|(_, fits)| **fits);
    let path: String =
        positions.map(|(position, _)| format!("M{} 0h2v1h-2z", 2 * position as i32 - 1)).collect();
    html! {
        <svg viewBox={format!("0 0 {} 1", 2 * (stops - 1))} preserveAspectRatio="none" aria-hidden="true">
            <path d={path} />
        </svg>
    }
}
