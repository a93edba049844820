//! The questions that the files leave open.

use std::rc::Rc;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::change::Change;
use crate::import::{Answer, Choice};

pub fn view(choices: &[Choice], change: &Callback<Change>) -> Html {
    choices.iter().filter(|it| it.is_open()).map(|open| choice(open, change)).collect()
}

fn choice(choice: &Choice, change: &Callback<Change>) -> Html {
    let whole = Rc::new(choice.clone());
    let answer = change.reform(move |picked: Vec<usize>| {
        let options = picked.iter().filter_map(|&at| whole.options.get(at).cloned()).collect();
        Change::Answer(Answer { id: whole.id.clone(), options })
    });
    match (choice.takes_many, choice.chosen.is_empty()) {
        (true, _) => checkboxes(choice, &answer),
        (false, true) => buttons(choice, &answer),
        (false, false) => menu(choice, &answer),
    }
}

/// For a question that has no usual answer.
fn buttons(choice: &Choice, answer: &Callback<Vec<usize>>) -> Html {
    let button = |(position, name): (usize, &String)| {
        html! { <button type="button" onclick={answer.reform(move |_| vec![position])}>{name}</button> }
    };
    html! {
        <fieldset class="paste-choice">
            <legend>{&choice.question}</legend>
            {for choice.options.iter().enumerate().map(button)}
        </fieldset>
    }
}

fn menu(choice: &Choice, answer: &Callback<Vec<usize>>) -> Html {
    let onchange = answer.reform(|event: Event| {
        vec![event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize]
    });
    let option = |(position, name): (usize, &String)| {
        // An option that was once picked ignores its attribute, so each answer makes them anew.
        let key = format!("{position} {}", choice.chosen.first().unwrap_or(&0));
        html! { <option {key} selected={choice.chosen.contains(&position)}>{name}</option> }
    };
    html! {
        <label class="paste-choice">
            <strong>{&choice.question}</strong>
            <select {onchange}>{for choice.options.iter().enumerate().map(option)}</select>
        </label>
    }
}

fn checkboxes(choice: &Choice, answer: &Callback<Vec<usize>>) -> Html {
    let chosen = Rc::<[usize]>::from(&*choice.chosen);
    let checkbox = |(position, name): (usize, &String)| {
        let (checked, chosen) = (chosen.contains(&position), chosen.clone());
        let is_last = checked && chosen.len() == 1;
        let onchange = answer.reform(move |_: Event| {
            let mut picked: Vec<_> = chosen.iter().copied().filter(|&at| at != position).collect();
            picked.extend((!checked).then_some(position));
            picked.sort_unstable();
            picked
        });
        html! { <label><input type="checkbox" {checked} disabled={is_last} {onchange} />{name}</label> }
    };
    html! {
        <fieldset class="paste-choice">
            <legend>{&choice.question}</legend>
            {for choice.options.iter().enumerate().map(checkbox)}
        </fieldset>
    }
}
