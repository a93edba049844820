//! The settings as the engine takes them, with the way back, and the reports.

use yew::prelude::*;

use super::jobs;
use super::parts::{awaited, footer, needed, verdict, waiting};
use super::props::Props;
use crate::advice::Snippet;
use crate::ui::code_block::CodeBlock;
use crate::ui::jobs::use_job;
use crate::ui::prose::button;

#[component]
pub fn Export(props: &Props) -> Html {
    let page = format!("{}{}/", props.site, props.editor.scenario.sheet.id);
    let subject = props.subject();
    let progress = use_job(jobs::Export { subject: subject.clone(), page });
    let chosen = use_state(|| None::<String>);
    let report = &props.editor.report;
    let missing: Vec<String> = report.missing.iter().map(|cell| cell.key()).collect();
    // A browser that cannot print has nothing more to say.
    let print = Callback::from(|_| drop(gloo::utils::window().print()));
    awaited(&progress, |(answered, snippets)| {
        let Some(shown) = shown(snippets, chosen.as_deref()).filter(|_| *answered == subject)
        else {
            return waiting();
        };
        let tabs = snippets.iter().map(|snippet| tab(snippet, snippet == shown, &chosen));
        html! {
            <>
                {(!report.outcome().is_fit()).then(|| verdict(&report.verdict()))}
                <div class="formats" role="radiogroup" aria-label="Format">{for tabs}</div>
                {sheet(shown)}
                {needed(props, &missing)}
                {footer(button("", "Print the report", None, print))}
            </>
        }
    })
}

/// Until the user chooses, the first format that a change was made in.
fn shown<'a>(snippets: &'a [Snippet], chosen: Option<&str>) -> Option<&'a Snippet> {
    let chosen = snippets.iter().find(|snippet| Some(&*snippet.format) == chosen);
    let changed = snippets.iter().find(|snippet| !snippet.way_back.is_empty());
    chosen.or(changed).or(snippets.first())
}

fn tab(snippet: &Snippet, checked: bool, chosen: &UseStateHandle<Option<String>>) -> Html {
    let (chosen, format) = (chosen.setter(), snippet.format.clone());
    let onchange = move |_| chosen.set(Some(format.clone()));
    html! { <label><input type="radio" name="export-format" {checked} {onchange} />{&snippet.title}</label> }
}

fn sheet(snippet: &Snippet) -> Html {
    if snippet.body.is_empty() {
        return html! { <p>{"Nothing is set that belongs in this format."}</p> };
    }
    let file_name = AttrValue::from(snippet.file_name.clone());
    html! {
        <>
            <p>{&snippet.instructions}</p>
            <CodeBlock text={snippet.body.clone()} name={&file_name} file_name={&file_name} primary=true />
            if !snippet.way_back.is_empty() {
                <details class="way-back" open=true>
                    <summary>{"The way back"}</summary>
                    <CodeBlock text={snippet.way_back.clone()} name="what restores the earlier settings"
                        file_name={format!("undo-{file_name}")} />
                </details>
            }
        </>
    }
}
