//! What was read and what it means: errors first, then the files, and what applying would do.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::change::Change;
use super::words::{counted, marked, words};
use super::{charts, choices, values};
use crate::engines::{self, Title};
use crate::import::{Preview, PreviewedDiagnosis, PreviewedFile, Remark, RemarkKind};
use crate::sheet::{Cause, Sheet};
use crate::text;
use crate::text::Text;

/// More files of one sort are folded.
const MOST_UNFOLDED: usize = 5;
/// More are only counted.
const MOST_LISTED: usize = 200;
const MOST_NOTICES: usize = 5;

fn sheet_of(preview: &Preview) -> Option<&'static Title> {
    preview.sheet.as_deref().and_then(engines::title)
}

pub fn refusal(why: &str) -> Html {
    html! { <p class="paste-card" data-severity="error">{words(why)}</p> }
}

/// The errors, and what each file was taken for.
pub fn status(preview: &Preview) -> Html {
    let engine = sheet_of(preview).map_or(String::new(), |sheet| format!("{} · ", sheet.name));
    let (read, unread): (Vec<_>, Vec<_>) =
        preview.files.iter().partition(|file| file.problem.is_none());
    let errors = preview.diagnoses.iter().filter(|found| found.cause != Cause::Harmless);
    html! {
        <>
            {for errors.map(diagnosis)}
            {remarks(preview, |kind| kind == RemarkKind::Error)}
            {files("Left out: ", &unread, &engine)}
            {files("Read: ", &read, &engine)}
        </>
    }
}

fn files(heading: &'static str, files: &[&PreviewedFile], engine: &str) -> Html {
    let file = |file: &&PreviewedFile| match &file.problem {
        Some(problem) => html! {
            <p class="paste-card" data-severity="warning"><strong>{&file.name}{": "}</strong>{words(problem)}</p>
        },
        None => html! {
            <p><strong>{&file.name}{": "}</strong>{engine}{file.kinds.join(", ")}</p>
        },
    };
    let listed: Html = files.iter().take(MOST_LISTED).map(file).collect();
    if files.len() <= MOST_UNFOLDED {
        return listed;
    }
    html! {
        <details>
            <summary>{heading}{counted(files.len(), "file")}</summary>
            {listed}
            if files.len() > MOST_LISTED {
                <p class="hint">{"And "}{counted(files.len() - MOST_LISTED, "more file")}{"."}</p>
            }
        </details>
    }
}

pub fn view(preview: &Preview, change: &Callback<Change>) -> Html {
    let harmless = preview.diagnoses.iter().filter(|found| found.cause == Cause::Harmless);
    html! {
        <>
            {choices::view(&preview.choices, change)}
            {remarks(preview, |kind| kind != RemarkKind::Error)}
            {preview.workload.as_ref().map(charts::view).unwrap_or_default()}
            {values::view(preview)}
            {for harmless.map(diagnosis)}
        </>
    }
}

fn remarks(preview: &Preview, is_shown: fn(RemarkKind) -> bool) -> Html {
    let mut shown = preview.remarks.iter().filter(|remark| is_shown(remark.kind)).peekable();
    html! {
        if shown.peek().is_some() {
            <ul class="paste-remarks">{for shown.map(remark)}</ul>
        }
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

pub struct Footer {
    pub open: Option<&'static Sheet>,
    pub resets: bool,
    pub is_stale: bool,
    pub apply: Callback<MouseEvent>,
}

impl Footer {
    pub fn view(&self, preview: &Preview, change: &Callback<Change>) -> Option<Html> {
        let is_read = preview.files.iter().any(|file| file.problem.is_none());
        let sheet = sheet_of(preview).filter(|_| is_read)?;
        let is_open = self.open.is_some_and(|open| open.id == sheet.id);
        let label =
            if is_open { "Apply".into() } else { format!("Apply to the {} sheet", sheet.name) };
        let onchange = change.reform(|event: Event| {
            Change::Reset(event.target_unchecked_into::<HtmlInputElement>().checked())
        });
        let values = preview.values.iter().filter(|value| value.changes).count();
        let errors = preview.diagnoses.iter().filter(|it| it.cause != Cause::Harmless).count();
        Some(html! {
            <div class="paste-footer">
                <button type="button" class="primary" aria-disabled={self.is_stale.to_string()} onclick={&self.apply}>
                    {label}
                </button>
                <p class="hint">{counted(values + errors, "change")}{". One step undoes it."}</p>
                <label><input type="checkbox" checked={self.resets} {onchange} />{"Reset all other inputs to their defaults"}</label>
            </div>
        })
    }
}

/// What could not be used stays on the sheet, and marks its verdict incomplete.
pub fn notices(preview: &Preview) -> Vec<Text> {
    let notice = |place: &String, sentence: &str| text!("{}: {}", place.clone(), marked(sentence));
    let is_fault = |it: &&Remark| matches!(it.kind, RemarkKind::Error | RemarkKind::Unusable);
    let faults = preview.remarks.iter().filter(is_fault).map(|it| notice(&it.place, &it.text));
    let unread = preview.files.iter().filter_map(|it| Some(notice(&it.name, it.problem.as_ref()?)));
    let mut notices: Vec<Text> = faults.chain(unread).collect();
    if notices.len() > MOST_NOTICES {
        let more = notices.drain(MOST_NOTICES - 1..).count();
        notices.push(text!("{} more files or values were not used.", more));
    }
    notices
}
