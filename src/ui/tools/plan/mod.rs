//! What to buy: the fewest nodes of each machine type.

pub mod jobs;
mod machines;
mod options;

use std::rc::Rc;

use yew::prelude::*;

use self::jobs::Planned;
use self::machines::MachineList;
use self::options::Options;
use super::choosers::entry;
use super::parts::{awaited, needed, outcome, refusal};
use super::props::Props;
use crate::advice::plan::Plan as Answer;
use crate::chart::{Chart, Plot};
use crate::sheet::outlook::{GROWTH, MONTHS, NODES_DOWN};
use crate::sheet::{InputSpec, Outcome, Place, Scope};
use crate::ui::calculator::chart::ChartView;
use crate::ui::calculator::verdict::state;
use crate::ui::code_block::CodeBlock;
use crate::ui::editor::Action;
use crate::ui::jobs::{Progress, use_job};

#[component]
pub fn Plan(props: &Props) -> Html {
    let scenario = &props.editor.scenario;
    let page = format!("{}{}/", props.site, scenario.sheet.id);
    let subject = props.subject();
    let progress = use_job(jobs::MakePlan { subject: subject.clone(), page });
    let (is_stale, planned) = match &*progress {
        Progress::Done((answered, planned)) => (*answered != subject, planned.as_ref().ok()),
        _ => (false, None),
    };
    let result = awaited(&progress, |(_, planned)| match planned {
        Ok(planned) => answer(props, planned),
        Err(why) => refusal(why),
    });
    let table = scenario.machines().or(planned.map(|planned| planned.machines.as_str()));
    html! {
        <>
            <div class="choosers">
                {horizon(props, &GROWTH.spec, "0%")}
                {horizon(props, &MONTHS.spec, "0")}
                {horizon(props, &NODES_DOWN.spec, "1")}
            </div>
            <MachineList tool={props.clone()} table={table.unwrap_or_default().to_owned()} />
            <div class="answer plan" aria-busy={is_stale.to_string()}>{result}</div>
        </>
    }
}

/// The sheet's own input, so that the link keeps it.
fn horizon(props: &Props, input: &'static InputSpec, unset: &'static str) -> Html {
    let cell = Scope::TOP.cell(input);
    let typed = props.editor.drafts.iter().find(|draft| draft.cell == cell);
    let value = props.editor.scenario.set_value(cell).map(|value| input.spell(value, Place::Field));
    let text = typed.map(|draft| draft.text.to_string()).or(value).unwrap_or_default();
    let edit = props.dispatch.reform(move |typed: String| match typed.trim() {
        "" => Action::Set(cell, None),
        _ => Action::Type(cell, typed.into()),
    });
    entry(input.label, &text, unset.into(), edit)
}

fn answer(props: &Props, Planned { plan, report, .. }: &Planned) -> Html {
    let reason = plan.summary.reason.to_string();
    let summary = match plan.summary.outcome {
        Outcome::Fits => html! { <p class="headline" role="status">{reason}</p> },
        other => outcome(state(other), other.words(), &reason),
    };
    if !plan.missing.is_empty() {
        return html! { <>{summary}{needed(props, &plan.missing)}</> };
    }
    let file_name = AttrValue::from(format!("{}-plan.md", plan.sheet));
    html! {
        <>
            {summary}
            if !plan.options.is_empty() {
                <Options tool={props.clone()} plan={plan.clone()} />
                <ChartView chart={Rc::new(chart(plan))} />
            }
            {ruled_out(plan)}
            <section class="assumptions">
                <h3>{"Assumptions"}</h3>
                <ul>{for plan.assumptions.iter().map(|words| html! { <li>{words}</li> })}</ul>
            </section>
            <details>
                <summary>{"Report for a ticket"}</summary>
                <CodeBlock text={report.clone()} name={&file_name} file_name={&file_name} />
            </details>
        </>
    }
}

fn chart(plan: &Answer) -> Chart {
    let title = if plan.has_prices() {
        "Cost of the first options"
    } else {
        "Total size of the first options"
    };
    Chart { id: "plan", title, plot: Plot::Bars(plan.bars()) }
}

fn ruled_out(plan: &Answer) -> Html {
    let lines = plan
        .ruled_out
        .iter()
        .map(|it| html! { <li><strong>{&it.machine}</strong>{" "}{&it.reason}</li> });
    html! {
        if !plan.ruled_out.is_empty() {
            <details class="ruled-out" open={plan.options.is_empty()}>
                <summary>{format!("Machines that cannot work: {}", plan.ruled_out.len())}</summary>
                <ul>{for lines}</ul>
            </details>
        }
    }
}
