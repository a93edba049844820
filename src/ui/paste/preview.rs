//! What was read, from which line, and what applying it would change.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::html::Scope;
use yew::prelude::*;

use super::{Message, PasteBox, marked};
use crate::engines::{self, Title};
use crate::import::{
    Answer, Choice, Preview, PreviewedDiagnosis, PreviewedFile, PreviewedValue, Remark, RemarkKind,
};
use crate::sheet::Cause;
use crate::sheet::Sheet;
use crate::ui::prose::prose;

/// A longer value, such as a list of columns, gets a line of its own.
const LONGEST_IN_COLUMN: usize = 28;

fn words(sentence: &str) -> Html {
    prose(&marked(sentence))
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn sheet_of(preview: &Preview) -> Option<&'static Title> {
    preview.sheet.as_deref().and_then(engines::title)
}

pub fn refusal(why: &str) -> Html {
    html! { <p class="paste-card" data-severity="error">{words(why)}</p> }
}

/// What each file was taken for.
pub fn files(preview: &Preview) -> Html {
    let engine = sheet_of(preview).map_or(String::new(), |sheet| format!("{} · ", sheet.name));
    let file = |file: &PreviewedFile| match &file.problem {
        Some(problem) => html! {
            <p class="paste-card" data-severity="warning"><strong>{&file.name}{": "}</strong>{words(problem)}</p>
        },
        None => html! {
            <p><strong>{&file.name}{": "}</strong>{&engine}{file.kinds.join(", ")}</p>
        },
    };
    preview.files.iter().map(file).collect()
}

pub fn view(preview: &Preview, link: &Scope<PasteBox>) -> Html {
    let (changed, same): (Vec<_>, Vec<_>) =
        preview.values.iter().partition(|value| value.changes || value.assumed.is_some());
    let choices = preview.choices.iter().filter(|choice| choice.options.len() > 1);
    html! {
        <>
            {for preview.diagnoses.iter().map(diagnosis)}
            {for choices.map(|open| choice(open, link))}
            if !preview.remarks.is_empty() {
                <ul class="paste-remarks">{for preview.remarks.iter().map(remark)}</ul>
            }
            if !changed.is_empty() {
                {table(&changed)}
            }
            if !preview.removed.is_empty() {
                <p><strong>{"Removed or reset: "}</strong>{preview.removed.join("; ")}{"."}</p>
            }
            if !same.is_empty() {
                <details>
                    <summary>{"Read, but no change: "}{counted(same.len(), "value")}</summary>
                    {table(&same)}
                </details>
            }
        </>
    }
}

fn diagnosis(found: &PreviewedDiagnosis) -> Html {
    let (severity, heading) = match found.cause {
        Cause::Limit => ("error", "A limit was reached"),
        Cause::Incurable => ("warning", "No setting will help"),
        Cause::Harmless => ("note", "Harmless"),
    };
    let times = if found.times > 1 { format!(" · {} times", found.times) } else { String::new() };
    let fact = |label: &str, value: Html| html! { <div><dt>{label}</dt><dd>{value}</dd></div> };
    let settings = found.settings.iter().map(|setting| html! { <code>{setting}</code> });
    html! {
        <div class="paste-card" data-severity={severity} data-diagnosis={found.id.clone()}>
            <p class="paste-card-head">
                <strong>{heading}</strong>
                <span class="hint">{&found.place}{times}</span>
            </p>
            <p>{words(&found.meaning)}{" "}{found.advice.as_deref().map(words)}</p>
            if !found.numbers.is_empty() || !found.settings.is_empty() {
                <dl>
                    {for found.numbers.iter().map(|(label, number)| fact(label, number.into()))}
                    if !found.settings.is_empty() {
                        {fact("Governed by", settings.collect())}
                    }
                </dl>
            }
        </div>
    }
}

fn choice(choice: &Choice, link: &Scope<PasteBox>) -> Html {
    let whole = std::rc::Rc::new(choice.clone());
    let answer = link.callback(move |picked: Vec<usize>| {
        let options = picked.iter().filter_map(|&at| whole.options.get(at).cloned()).collect();
        Message::Answer(Answer { id: whole.id.clone(), options })
    });
    if choice.takes_many { checkboxes(choice, &answer) } else { menu(choice, &answer) }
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
    let chosen = std::rc::Rc::<[usize]>::from(&*choice.chosen);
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

fn remark(remark: &Remark) -> Html {
    let (severity, label) = match remark.kind {
        RemarkKind::Error => ("error", "Error"),
        RemarkKind::Finding => ("warning", "Check"),
        RemarkKind::Unusable => ("warning", "Not used"),
        RemarkKind::Observation => ("note", "Seen"),
    };
    html! {
        <li data-severity={severity}>
            <strong>{label}</strong>
            <p>{words(&remark.text)}{" "}<span class="hint">{&remark.place}</span></p>
        </li>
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

pub fn footer(
    preview: &Preview,
    open: Option<&'static Sheet>,
    resets: bool,
    is_stale: bool,
    link: &Scope<PasteBox>,
) -> Html {
    let is_read = preview.files.iter().any(|file| file.problem.is_none());
    let is_open = preview.sheet.as_deref() == open.map(|sheet| sheet.id);
    let has_news = !is_open || !preview.values.is_empty() || !preview.remarks.is_empty();
    let Some(sheet) = sheet_of(preview).filter(|_| is_read && has_news) else {
        return Html::default();
    };
    let label = match (is_open, preview.values.is_empty()) {
        (true, _) => "Apply".into(),
        (false, false) => format!("Apply to the {} sheet", sheet.name),
        (false, true) => format!("Open the {} sheet", sheet.name),
    };
    let onchange = link.callback(|event: Event| {
        Message::Reset(event.target_unchecked_into::<HtmlInputElement>().checked())
    });
    let changes = preview.values.iter().filter(|value| value.changes).count();
    html! {
        <div class="paste-footer">
            <button type="button" class="primary" aria-disabled={is_stale.to_string()} onclick={link.callback(|_| Message::Apply)}>
                {label}
            </button>
            <p class="hint">{counted(changes, "change")}{". One step undoes it."}</p>
            if is_open {
                <label><input type="checkbox" checked={resets} {onchange} />{"Reset all other inputs to their defaults"}</label>
            }
        </div>
    }
}
