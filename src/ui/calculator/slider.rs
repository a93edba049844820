//! A numeric field's slider, and the track that shows where the workload fits.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::field_state::Field;
use crate::sheet::{InputSpec, Outcome, Value};
use crate::ui::editor::{Action, send};

pub fn view(field: &Field) -> Html {
    let (cell, input) = (field.cell, field.cell.input);
    if !input.is_numeric() {
        return Html::default();
    }
    let stops = stops(input);
    let value = field.value();
    let number = value.as_ref().map_or_else(|| field.resolved?.number(), Value::number);
    let position = number.map_or(0, |number| nearest(&stops, number));
    let last = stops.len() - 1;
    let track = field
        .track
        .as_ref()
        .zip(field.details)
        .map(|(outcomes, it)| (it.track)(outcomes, stops.len()));
    let oninput = field.dispatch.reform(move |event: InputEvent| {
        let target = event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize;
        Action::Slide(
            cell,
            stop_after_move(&stops, number, target).map(|stop| input.value_at(stop)),
        )
    });
    let is_blank = value.is_none() || field.is_placeholder();
    html! {
        <div class="slider" data-blank={is_blank.then_some("")}>
            {track}
            <input type="range" id={field.id("slider")} max={last.to_string()} value={position.to_string()}
                aria-label={field.name("Slide ")} aria-valuetext={spoken(field)}
                title={field.track.as_deref().map(meaning)}
                onfocus={send(&field.dispatch, Action::Activate(cell))} {oninput}
                onchange={send(&field.dispatch, Action::Release)} />
        </div>
    }
}

fn spoken(field: &Field) -> String {
    let value = field.value();
    let shown = field.cell.input.show(value.as_ref());
    match (value, field.resolved) {
        (None, Some(resolved)) => [&shown, ", ", &resolved.to_string()].concat(),
        (Some(_), _) if field.is_placeholder() => shown + ", a placeholder",
        _ => shown,
    }
}

/// The special value, if there is one, is the leftmost stop.
fn stops(input: &InputSpec) -> Vec<f64> {
    let mut stops = input.stops();
    let special = input.special.map(|special| special.highest as f64);
    if let Some(special) = special.filter(|&special| special < stops[0]) {
        stops.insert(0, special);
    }
    stops
}

fn nearest(stops: &[f64], number: f64) -> usize {
    let above = stops.partition_point(|&stop| stop < number).min(stops.len() - 1);
    above - usize::from(above > 0 && number - stops[above - 1] < stops[above] - number)
}

/// A typed value shows at the nearest stop, which a single step must not pass over.
fn stop_after_move(stops: &[f64], from: Option<f64>, target: usize) -> Option<f64> {
    let stop = *stops.get(target)?;
    let passed = from.and_then(|from| {
        let shown = nearest(stops, from);
        let is_between = from.min(stop) < stops[shown] && stops[shown] < from.max(stop);
        (shown.abs_diff(target) == 1 && is_between).then_some(stops[shown])
    });
    passed.or(Some(stop))
}

fn meaning(outcomes: &[Outcome]) -> &'static str {
    match outcomes.contains(&Outcome::Unknown) {
        true => "Along the thick, grey part of the track, the verdict waits for other inputs.",
        false => "The workload fits along the thick part of the track.",
    }
}

pub fn track(outcomes: &[Outcome], stops: usize) -> Html {
    let marks = |class: &'static str, is_marked: fn(Outcome) -> bool| {
        let positions = (stops - outcomes.len()..).zip(outcomes);
        let path: String = positions
            .filter(|(_, outcome)| is_marked(**outcome))
            .map(|(position, _)| format!("M{} 0h2v1h-2z", 2 * position as i32 - 1))
            .collect();
        (!path.is_empty()).then(|| html! { <path {class} d={path} /> })
    };
    html! {
        <svg viewBox={format!("0 0 {} 1", 2 * (stops - 1))} preserveAspectRatio="none" aria-hidden="true">
            {marks("fits", Outcome::is_fit)}
            {marks("unknown", |outcome| outcome == Outcome::Unknown)}
        </svg>
    }
}
