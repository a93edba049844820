//! One input: its label, controls, help and message, and on focus its key and default.

use yew::prelude::*;

use super::field_state::{Field, Origin};
use super::props::Props;
use super::{control, slider};
use crate::sheet::{Cell, Mark, NOT_GIVEN, Place, Role};
use crate::text;
use crate::text::Text;
use crate::ui::editor::{Action, send};
use crate::ui::memo::{Piece, memo};
use crate::ui::prose::{button, fixed_prose, prose};

pub fn view(props: &Props, cell: Cell) -> Html {
    let field = Field::new(props, cell);
    let is_untouched = field.origin == Origin::Default && field.draft.is_none();
    if is_untouched && props.editor.report.irrelevant.contains(&cell) {
        return Html::default();
    }
    memo(field)
}

impl Piece for Field {
    fn can_keep(&self, shown: &Self) -> bool {
        self == shown
    }

    fn view(&self) -> Html {
        let input = self.cell.input;
        let error = self.error().map(|error| html! { <span class="refusal">{prose(error)}</span> });
        html! {
            <div class="field" data-origin={self.origin.word()} onfocusout={send(&self.dispatch, Action::Leave)}>
                <div class="field-head">
                    <label for={self.id("field")}>{input.label}</label>
                    {self.special_meaning().map(|meaning| html! { <span class="mark">{meaning}</span> })}
                    {aside(self)}
                    {lock(self)}
                    {control::entry(self)}
                </div>
                {slider::view(self)}
                <p id={self.id("help")} class="hint">
                    {error}
                    {fixed_prose(input.help)}
                    <span class="origin">{prose(&key_and_default(self))}</span>
                </p>
                {assumption(self)}
            </div>
        }
    }
}

fn key_and_default(field: &Field) -> Text {
    let input = field.cell.input;
    let default = input.default();
    let special = default.as_ref().and_then(|value| Some((input.meaning(value)?, value)));
    let shown = match special {
        Some((meaning, value)) => {
            text!("{}, written {}", meaning, input.spell(value, Place::Field))
        }
        None => text!("{}", input.show(default.as_ref())),
    };
    let key = field.cell.key();
    match field.resolved {
        _ if field.is_placeholder() => text!("`{}` · not given", key),
        Some(value) if field.set.is_none() => text!("`{}` · default {}; now {}", key, shown, value),
        _ if input.role != Role::Setting || matches!(input.blank, Some("" | NOT_GIVEN)) => {
            text!("`{}`", key)
        }
        _ => text!("`{}` · default {}", key, shown),
    }
}

/// What stands between the label and the value.
fn aside(field: &Field) -> Html {
    let set = |value| send(&field.dispatch, Action::Set(field.cell, value));
    let reset = || button("icon reset", "", Some(field.name("Reset ")), set(field.initial.clone()));
    match field.value() {
        _ if field.error().is_some() => reset(),
        _ if field.origin == Origin::Example => html! { <span class="mark">{"example"}</span> },
        _ if field.set != field.initial => reset(),
        Some(value) if field.is_placeholder() => {
            let verb = ["Confirm ", &field.cell.input.show(Some(&value)), " for "].concat();
            button("link confirm", "Confirm", Some(field.name(&verb)), set(Some(value)))
        }
        _ => Html::default(),
    }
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
    if field.origin != Origin::Assumed {
        return Html::default();
    }
    let confirm = send(&field.dispatch, Action::Mark(field.cell, Mark::Assumed, false));
    html! {
        <p class="assumption">
            <span><strong>{"Assumed. "}</strong>{fixed_prose(field.cell.input.measure)}</span>
            {button("", "Confirm", Some(field.name("Confirm ")), confirm)}
        </p>
    }
}
