//! Findings, worst first, each with what can be done about it.

use yew::prelude::*;

use super::fixes;
use super::props::Props;
use crate::sheet::Finding;
use crate::text;
use crate::ui::prose::prose;

const MOST_SHOWN: usize = 24;

pub fn view(props: &Props) -> Html {
    let report = &props.editor.report;
    let rows = report.findings.iter().take(MOST_SHOWN).map(|finding| row(props, finding));
    let note = match report.findings.len() {
        0 if report.missing.is_empty() => text!("No limit is broken or close."),
        0 => text!("Nothing is certain from the inputs that are given."),
        count if count > MOST_SHOWN => {
            text!("And {} more, none of them graver.", count - MOST_SHOWN)
        }
        _ => text!(""),
    };
    html! {
        <section class="findings">
            <h2>{"Findings"}</h2>
            <ul>{rows.collect::<Html>()}</ul>
            <p class="hint">{prose(&note)}</p>
        </section>
    }
}

fn row(props: &Props, finding: &Finding) -> Html {
    let severity = finding.severity.word();
    let is_pasted = finding.is_incident && finding.severity.is_error();
    html! {
        <li data-finding={finding.id()} data-severity={severity}>
            <span class="severity">{if is_pasted { "your error" } else { severity }}</span>
            <div>
                <p>{prose(&finding.message)}</p>
                <p class="hint">{finding.detail.as_ref().map(prose)}</p>
                {finding.engine_error.as_ref().map(|error| html! { <samp>{prose(error)}</samp> })}
                {fixes::line(props, finding)}
            </div>
        </li>
    }
}
