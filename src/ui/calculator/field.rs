//! One input: its label, controls, setting name, default, help and message.

use std::rc::Rc;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::control;
use crate::quantity::Quantity;
use crate::sheet::{Mark, Role, Slot, Text, Value};
use crate::text;
use crate::ui::desk::{Action, Desk, Dispatch, Draft, send};
use crate::ui::prose::{all, button, fixed_prose, prose, tag};

/// Only what this field shows, so that a slider's move redraws no other.
#[derive(PartialEq, Properties)]
pub struct Props {
    pub slot: Slot,
    pub set: Option<Value>,
    pub draft: Option<Draft>,
    pub resolved: Option<Quantity>,
    pub track: Option<Rc<[bool]>>,
    pub is_locked: bool,
    pub is_assumed: bool,
    pub dispatch: Dispatch,
}

pub fn view(desk: &Desk, dispatch: &Dispatch, slot: Slot) -> Html {
    let Desk { scenario, report, .. } = desk;
    let props = Props {
        slot,
        set: scenario.set_value(slot).cloned(),
        draft: desk.drafts.iter().find(|draft| draft.slot == slot).cloned(),
        resolved: report
            .resolved
            .iter()
            .find(|(resolved, _)| *resolved == slot)
            .map(|(_, value)| *value),
        track: desk.track.clone().filter(|_| desk.active == Some(slot)),
        is_locked: scenario.has_mark(slot, Mark::Locked),
        is_assumed: scenario.has_mark(slot, Mark::Assumed),
        dispatch: dispatch.clone(),
    };
    if props.set.is_none() && props.draft.is_none() && report.irrelevant.contains(&slot) {
        return Html::default();
    }
    html! { <Field ..props /> }
}

impl Props {
    pub fn value(&self) -> Option<Value> {
        self.set.clone().or_else(|| self.slot.input.default())
    }

    pub fn error(&self) -> Option<&Text> {
        self.draft.as_ref()?.error.as_ref()
    }

    pub fn id(&self, part: &str) -> String {
        [part, "-", &self.slot.key()].concat()
    }

    /// The label, with the item that it belongs to.
    pub fn name(&self, before: &str) -> String {
        let scope = self.slot.scope.label();
        [before, self.slot.input.label, if scope.is_empty() { "" } else { ", " }, &scope].concat()
    }
}

#[derive(Default)]
struct Field {
    select: NodeRef,
}

impl Component for Field {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let label = html! { <label for={props.id("field")}>{props.slot.input.label}</label> };
        let head = all([label, reset(props), lock(props), control::entry(props, &self.select)]);
        let error = props.error().map(|error| tag("span", "refusal", prose(error)));
        html! {
            <div class="field">
                {tag("div", "field-head", head)}
                {control::slider(props)}
                <p id={props.id("help")} class="hint">{error}{help(props)}</p>
                {assumption(props)}
            </div>
        }
    }

    /// Once a user has chosen from a list, its `selected` attributes no longer move it.
    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        if let Some(select) = self.select.cast::<HtmlSelectElement>() {
            select.set_value(&control::chosen_word(context.props()));
        }
    }
}

fn help(props: &Props) -> Html {
    let input = props.slot.input;
    let default = input.show(input.default().as_ref());
    let origin = match props.resolved {
        Some(value) if props.set.is_none() => {
            text!("`{}` · default {}, now {}", props.slot.key(), default, value)
        }
        _ if default.is_empty() => text!("`{}`", props.slot.key()),
        _ => text!("`{}` · default {}", props.slot.key(), default),
    };
    all([fixed_prose(input.help), tag("span", "origin", prose(&origin))])
}

fn reset(props: &Props) -> Html {
    if props.value() == props.slot.input.default() && props.error().is_none() {
        return Html::default();
    }
    button(
        "icon reset",
        "",
        Some(props.name("Reset ")),
        send(&props.dispatch, Action::Set(props.slot, None)),
    )
}

fn lock(props: &Props) -> Html {
    let (class, verb) = match (props.slot.input.role, props.is_locked) {
        (Role::Setting, true) => ("icon locked", "Let advice change "),
        (Role::Setting, false) => ("icon unlocked", "Keep advice from changing "),
        _ => return Html::default(),
    };
    let toggle = Action::Mark(props.slot, Mark::Locked, !props.is_locked);
    button(class, "", Some(props.name(verb)), send(&props.dispatch, toggle))
}

fn assumption(props: &Props) -> Html {
    if !props.is_assumed {
        return Html::default();
    }
    let confirm = send(&props.dispatch, Action::Mark(props.slot, Mark::Assumed, false));
    let words = tag(
        "span",
        "",
        all([tag("strong", "", "Assumed. ".into()), fixed_prose(props.slot.input.measure)]),
    );
    tag(
        "p",
        "assumption",
        all([words, button("", "Confirm", Some(props.name("Confirm ")), confirm)]),
    )
}
