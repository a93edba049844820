//! How one figure comes about and what it means, in its card's popup or in its row of the working.

use yew::prelude::*;

use super::figures::frame;
use super::props::Manual;
use crate::quantity::Quantity;
use crate::sheet::Figure;
use crate::text;
use crate::ui::memo::{Piece, memo};
use crate::ui::prose::{fixed_prose, prose};

pub fn card_popup(figure: &Figure, manual: &Manual) -> Html {
    html! { <div class="popup">{derivation(figure)}{meaning(figure, manual)}</div> }
}

pub fn row(figure: &Figure, manual: &Manual) -> Html {
    memo(Row { figure: figure.clone(), manual: manual.clone() })
}

/// The figure's formula with the user's numbers, and its result.
pub fn formula(figure: &Figure) -> Html {
    let words = match figure.applies {
        true => text!("{} = {}", figure.working.clone(), figure.value),
        false => text!("It does not apply here."),
    };
    html! { <span class="formula">{prose(&words)}</span> }
}

#[derive(PartialEq)]
struct Row {
    figure: Figure,
    manual: Manual,
}

impl Piece for Row {
    fn can_keep(&self, shown: &Self) -> bool {
        self == shown
    }

    fn view(&self) -> Html {
        let Self { figure, manual } = self;
        let popup = html! { <div class="popup">{meaning(figure, manual)}</div> };
        frame(figure, &text!("{}", figure.label()), Some(derivation(figure)), popup)
    }
}

fn derivation(figure: &Figure) -> Html {
    let basis = figure.basis.word();
    let note = figure.note.as_ref().map(|note| html! { <span class="note">{prose(note)}</span> });
    html! { <>{formula(figure)}<span class={classes!("basis", basis)}>{basis}</span>{note}</> }
}

fn meaning(figure: &Figure, manual: &Manual) -> Html {
    let exact = match figure.value {
        Quantity::Bytes(size) => text!(" Exactly {} bytes.", size.0),
        _ => text!(""),
    };
    let caveat = figure.rests_on_placeholder.then_some(" It rests on an input that is not given.");
    html! {
        <p class="hint">
            {manual.sheet.figure(figure.spec.id).map(|(_, meaning)| fixed_prose(meaning))}
            {caveat}
            {prose(&text!("{} In scripts: `{}`. ", exact, figure.id()))}
            <a href={manual.page("docs/reference/") + "#figure-" + figure.spec.id} target="_blank">{"In the manual"}</a>
        </p>
    }
}
