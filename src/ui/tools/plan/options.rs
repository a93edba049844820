//! A plan's options as a table. One can be opened, and two compared.

use yew::prelude::*;

use crate::advice::Comparison;
use crate::advice::plan::{Plan, PlanOption};
use crate::sheet::{Scenario, link};
use crate::text;
use crate::ui::prose::button;
use crate::ui::tools::compare::differences;
use crate::ui::tools::parts::{table, titled};
use crate::ui::tools::props::Props;

const SHOWN_AT_FIRST: usize = 6;

#[derive(PartialEq, Properties)]
pub struct OptionsProps {
    pub tool: Props,
    pub plan: Plan,
}

#[component]
pub fn Options(OptionsProps { tool, plan }: &OptionsProps) -> Html {
    let shows_all = use_state(|| false);
    // The machines ticked for comparison, the latest last.
    let ticked = use_state(Vec::<String>::new);
    let shown = if *shows_all { plan.options.len() } else { SHOWN_AT_FIRST };
    let rows = plan.options.iter().take(shown).map(|option| row(tool, plan, option, &ticked));
    let titles = match plan.has_prices() {
        true => &["Cluster", "Cost", "Nearest limit", "Compare", "Scenario"][..],
        false => &["Cluster", "Nearest limit", "Compare", "Scenario"],
    };
    let setter = shows_all.setter();
    let more = (plan.options.len() > shown).then(|| {
        let onclick = move |_| setter.set(true);
        html! { <button type="button" class="link" {onclick}>{format!("Show all {} options", plan.options.len())}</button> }
    });
    let compared: Vec<_> = plan.options.iter().filter(|it| ticked.contains(&it.machine)).collect();
    html! {
        <>
            {table("options", titles, html! { <tbody>{for rows}</tbody> })}
            {more}
            if let [one, other] = compared[..] {
                {side_by_side(tool, one, other)}
            } else if let Some(best) = plan.options.first() {
                <p class="hint">{format!("Why not fewer than {}: {}", best.order(), best.why_not_fewer)}</p>
            }
        </>
    }
}

fn row(
    tool: &Props,
    plan: &Plan,
    option: &PlanOption,
    ticked: &UseStateHandle<Vec<String>>,
) -> Html {
    let checked = ticked.contains(&option.machine);
    let mut after = Vec::clone(ticked);
    after.retain(|machine| *machine != option.machine);
    if !checked {
        after = after.pop().into_iter().chain([option.machine.clone()]).collect();
    }
    let setter = ticked.setter();
    let onchange = move |_| setter.set(after.clone());
    let (for_opening, chosen) = (tool.clone(), option.clone());
    let open = Callback::from(move |_| {
        for_opening.adopt(scenario(&for_opening, &chosen), text!("Opened {}.", chosen.order()));
        for_opening.close.emit(());
    });
    html! {
        <tr key={option.machine.clone()}>
            <th scope="row">{option.order()}<span class="hint">{option.totals()}</span></th>
            if plan.has_prices() {
                <td class="cost">{plan.cost_of(option)}</td>
            }
            <td class="limit" title={option.why_not_fewer.clone()}>{option.limit()}</td>
            <td class="tick"><input type="checkbox" aria-label={format!("Compare {}", option.order())} {checked} {onchange} /></td>
            <td class="open">{button("", "Open", Some(format!("Open {}", option.order())), open)}</td>
        </tr>
    }
}

/// An option's link has only its own machine; the page keeps the whole list.
fn scenario(tool: &Props, option: &PlanOption) -> Scenario {
    let present = &tool.editor.scenario;
    let mut scenario = link::read(present.sheet, &option.link).scenario;
    scenario.set_machines(present.machines().map(Into::into));
    scenario
}

fn side_by_side(tool: &Props, one: &PlanOption, other: &PlanOption) -> Html {
    let comparison = Comparison::new(&scenario(tool, one), &scenario(tool, other));
    let sides = ["First", "Second"];
    html! {
        <section class="compared" aria-label="The two options compared">
            <div class="sides">
                {titled(&format!("First: {}", one.order()), &one.verdict)}
                {titled(&format!("Second: {}", other.order()), &other.verdict)}
            </div>
            {differences("Input", sides, &comparison.inputs, false, "No input differs.")}
            {differences("Figure", sides, &comparison.figures, false, "No figure differs.")}
        </section>
    }
}
