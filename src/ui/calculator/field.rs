//! One input: its label, controls, setting name, default, help and message.

use std::rc::Rc;

use yew::prelude::*;

use super::control;
use crate::quantity::Quantity;
use crate::sheet::{Cell, Mark, NOT_GIVEN, Role, Value};
use crate::text;
use crate::text::Text;
use crate::ui::editor::{Action, Dispatch, Draft, Editor, send};
use crate::ui::memo::{Piece, memo};
use crate::ui::prose::{all, button, fixed_prose, prose, tag};

/// Only what this field shows, so that a slider's move redraws no other.
#[derive(PartialEq)]
pub struct Field {
    pub cell: Cell,
    pub set: Option<Value>,
    pub draft: Option<Draft>,
    pub resolved: Option<Quantity>,
    pub track: Option<Rc<[bool]>>,
    pub is_locked: bool,
    pub is_assumed: bool,
    pub dispatch: Dispatch,
}

pub fn view(editor: &Editor, dispatch: &Dispatch, cell: Cell) -> Html {
    let Editor { scenario, report, .. } = editor;
    let field = Field {
        cell,
        set: scenario.set_value(cell).cloned(),
        draft: editor.drafts.iter().find(|draft| draft.cell == cell).cloned(),
        resolved: report
            .resolved
            .iter()
            .find(|(resolved, _)| *resolved == cell)
            .map(|(_, value)| *value),
        track: editor.track.clone().filter(|_| editor.active == Some(cell)),
        is_locked: scenario.has_mark(cell, Mark::Locked),
        is_assumed: scenario.has_mark(cell, Mark::Assumed),
        dispatch: dispatch.clone(),
    };
    if field.set.is_none() && field.draft.is_none() && report.irrelevant.contains(&cell) {
        return Html::default();
    }
    memo(field)
}

impl Field {
    pub fn value(&self) -> Option<Value> {
        self.set.clone().or_else(|| self.cell.input.default())
    }

    pub fn error(&self) -> Option<&Text> {
        self.draft.as_ref()?.error.as_ref()
    }

    pub fn id(&self, part: &str) -> String {
        [part, "-", &self.cell.key()].concat()
    }

    /// The label, with the item that it belongs to.
    pub fn name(&self, before: &str) -> String {
        let scope = self.cell.scope.label();
        [before, self.cell.input.label, if scope.is_empty() { "" } else { ", " }, &scope].concat()
    }
}

impl Piece for Field {
    fn can_keep(&self, shown: &Self) -> bool {
        self == shown
    }

    fn view(&self) -> Html {
        let label = html! { <label for={self.id("field")}>{self.cell.input.label}</label> };
        let head = all([label, reset(self), lock(self), control::entry(self)]);
        let error = self.error().map(|error| tag("span", "refusal", prose(error)));
        html! {
            <div class="field">
                {tag("div", "field-head", head)}
                {control::slider(self)}
                <p id={self.id("help")} class="hint">{error}{help(self)}</p>
                {assumption(self)}
            </div>
        }
    }
}

fn help(field: &Field) -> Html {
    let input = field.cell.input;
    let default = input.show(input.default().as_ref());
    let origin = match field.resolved {
        Some(value) if field.set.is_none() => {
            text!("`{}` · default {}, now {}", field.cell.key(), default, value)
        }
        _ if default.is_empty() || default == NOT_GIVEN => text!("`{}`", field.cell.key()),
        _ => text!("`{}` · default {}", field.cell.key(), default),
    };
    all([fixed_prose(input.help), tag("span", "origin", prose(&origin))])
}

fn reset(field: &Field) -> Html {
    if field.value() == field.cell.input.default() && field.error().is_none() {
        return Html::default();
    }
    button(
        "icon reset",
        "",
        Some(field.name("Reset ")),
        send(&field.dispatch, Action::Set(field.cell, None)),
    )
}

fn lock(field: &Field) -> Html {
    let (class, verb) = match (field.cell.input.role, field.is_locked) {
        (Role::Setting, true) => ("icon locked", "Let advice change "),
        (Role::Setting, false) => ("icon unlocked", "Keep advice from changing "),
        _ => return Html::default(),
    };
    let toggle = Action::Mark(field.cell, Mark::Locked, !field.is_locked);
    button(class, "", Some(field.name(verb)), send(&field.dispatch, toggle))
}

fn assumption(field: &Field) -> Html {
    if !field.is_assumed {
        return Html::default();
    }
    let confirm = send(&field.dispatch, Action::Mark(field.cell, Mark::Assumed, false));
    let words = tag(
        "span",
        "",
        all([tag("strong", "", "Assumed. ".into()), fixed_prose(field.cell.input.measure)]),
    );
    tag(
        "p",
        "assumption",
        all([words, button("", "Confirm", Some(field.name("Confirm ")), confirm)]),
    )
}
