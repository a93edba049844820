//! The settings as the engine takes them, and the reports.

use yew::prelude::*;

use super::parts::{awaited, footer, verdict};
use super::{Props, jobs};
use crate::advice::Snippet;
use crate::ui::code_block::CodeBlock;
use crate::ui::jobs::use_job;
use crate::ui::prose::button;

#[component]
pub fn Export(props: &Props) -> Html {
    let page = format!("{}{}/", props.site, props.editor.scenario.sheet.id);
    let progress = use_job(jobs::Export { subject: props.subject(), page });
    let chosen = use_state(|| 0);
    let report = &props.editor.report;
    // A browser that cannot print has nothing more to say.
    let print = Callback::from(|_| drop(gloo::utils::window().print()));
    awaited(&progress, |snippets| {
        let tabs =
            snippets.iter().enumerate().map(|(position, snippet)| tab(position, snippet, &chosen));
        html! {
            <>
                {(!report.fits()).then(|| verdict(&report.verdict()))}
                <div class="formats" role="radiogroup" aria-label="Format">{tabs.collect::<Html>()}</div>
                {snippets.get(*chosen).map(sheet)}
                {footer(button("", "Print the report", None, print))}
            </>
        }
    })
}

fn tab(position: usize, snippet: &Snippet, chosen: &UseStateHandle<usize>) -> Html {
    let (checked, chosen) = (position == **chosen, chosen.setter());
    html! {
        <label>
            <input type="radio" name="export-format" {checked} onchange={move |_| chosen.set(position)} />
            {&snippet.title}
        </label>
    }
}

fn sheet(snippet: &Snippet) -> Html {
    let file_name = AttrValue::from(snippet.file_name.clone());
    html! {
        <>
            <p>{&snippet.instructions}</p>
            <CodeBlock text={snippet.body.clone()} name={&file_name} file_name={&file_name} primary=true />
        </>
    }
}
