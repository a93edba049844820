//! The native controls of a field.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::field::Props;
use crate::sheet::{InputSpec, Kind, Place, Value};
use crate::ui::desk::{Action, send};
use crate::ui::prose::{all, tag};

const SWITCH: &[(&str, &str)] = &[("true", "On"), ("false", "Off")];

pub fn entry(props: &Props, select: &NodeRef) -> Html {
    match props.slot.input.kind {
        Kind::Switch if props.slot.input.blank.is_none() => switch(props),
        Kind::Switch => list(props, SWITCH, select),
        Kind::Choice(choices) => list(props, choices, select),
        _ => text_field(props),
    }
}

pub fn chosen_word(props: &Props) -> String {
    props.value().map(|value| props.slot.input.spell(&value, Place::Field)).unwrap_or_default()
}

fn switch(props: &Props) -> Html {
    let (slot, checked) = (props.slot, props.value() == Some(Value::Switch(true)));
    let onchange = props.dispatch.reform(move |event: Event| {
        Action::Set(
            slot,
            Some(Value::Switch(event.target_unchecked_into::<HtmlInputElement>().checked())),
        )
    });
    html! {
        <input type="checkbox" role="switch" id={props.id("field")} name={slot.key()}
            aria-describedby={props.id("help")} {checked} {onchange} />
    }
}

fn list(props: &Props, choices: &'static [(&'static str, &'static str)], select: &NodeRef) -> Html {
    let (slot, chosen) = (props.slot, chosen_word(props));
    let blank = slot.input.blank.map(|label| ("", label));
    let options = blank.iter().chain(choices).map(|&(word, label)| {
        html! { <option value={word} selected={word == chosen}>{label}</option> }
    });
    let onchange = props.dispatch.reform(move |event: Event| {
        Action::Type(slot, event.target_unchecked_into::<HtmlSelectElement>().value().into())
    });
    html! {
        <select ref={select} id={props.id("field")} name={slot.key()} aria-describedby={props.id("help")} {onchange}>
            {options.collect::<Html>()}
        </select>
    }
}

fn text_field(props: &Props) -> Html {
    let (slot, input) = (props.slot, props.slot.input);
    let value =
        props.draft.as_ref().map_or_else(|| chosen_word(props), |draft| draft.text.to_string());
    let unit = match input.kind {
        Kind::Size { field, .. } if !value.contains(char::is_alphabetic) => field.symbol(),
        _ => "",
    };
    let oninput = props.dispatch.reform(move |event: InputEvent| {
        Action::Type(slot, event.target_unchecked_into::<HtmlInputElement>().value().into())
    });
    let field = html! {
        <input type="text" id={props.id("field")} name={slot.key()} placeholder={input.blank}
            aria-describedby={props.id("help")} aria-invalid={props.error().map(|_| "true")}
            autocomplete="off" spellcheck="false" {value} {oninput} />
    };
    let class = if input.is_numeric() { "entry" } else { "entry wide" };
    tag("span", class, all([field, tag("span", "unit", unit.into())]))
}

pub fn slider(props: &Props) -> Html {
    let (slot, input) = (props.slot, props.slot.input);
    if !input.is_numeric() {
        return Html::default();
    }
    let stops = stops(input);
    let value = props.value();
    let spoken = match (&value, props.resolved) {
        (None, Some(resolved)) => [&input.show(None), ", ", &resolved.to_string()].concat(),
        _ => input.show(value.as_ref()),
    };
    let number = value.as_ref().map_or_else(|| props.resolved?.number(), Value::number);
    let position = number.map_or(0, |number| nearest(&stops, number));
    let (last, track) =
        (stops.len() - 1, props.track.as_ref().map(|fits| track(fits, stops.len())));
    let oninput = props.dispatch.reform(move |event: InputEvent| {
        let position = event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize;
        Action::Set(slot, stops.get(position).map(|&stop| input.value_at(stop)))
    });
    let range = html! {
        <input type="range" id={props.id("slider")} max={last.to_string()} value={position.to_string()}
            aria-label={props.name("Slide ")} aria-valuetext={spoken}
            onfocus={send(&props.dispatch, Action::Activate(slot))} {oninput} />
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
