//! The inputs that must still be given, each with how to find it.

use yew::prelude::*;

use super::props::Props;
use crate::sheet::{Cell, Outcome};
use crate::text;
use crate::ui::editor::Action;
use crate::ui::memo::{Piece, memo};
use crate::ui::prose::{button, fixed_prose, prose};

const MOST_LISTED: usize = 12;

pub fn view(Props { editor, dispatch, .. }: &Props) -> Html {
    let report = &editor.report;
    let heading = match report.outcome() {
        Outcome::Unknown => "Needed for a verdict",
        _ => "Needed to say what to set",
    };
    let reveal = dispatch.reform(Action::Reveal);
    memo(Needed { heading, cells: report.missing.clone(), reveal })
}

struct Needed {
    heading: &'static str,
    cells: Vec<Cell>,
    reveal: Callback<Cell>,
}

impl Piece for Needed {
    fn can_keep(&self, shown: &Self) -> bool {
        self.heading == shown.heading && self.cells == shown.cells
    }

    /// The outer element is always there, so that a drag can hold its height.
    fn view(&self) -> Html {
        let note = "Until then, the charts and the figures in italics rest on placeholders.";
        html! { <div class="needs">{list(self.heading, &self.cells, note, &self.reveal)}</div> }
    }
}

/// Nothing when no input is needed.
pub fn list(
    heading: &'static str,
    cells: &[Cell],
    note: &'static str,
    reveal: &Callback<Cell>,
) -> Html {
    if cells.is_empty() {
        return Html::default();
    }
    let line = |&cell: &Cell| {
        let input = cell.input;
        let name = text!("Enter “{}”", cell.label()).to_string();
        let how = if input.measure.is_empty() { input.help } else { input.measure };
        html! {
            <li>
                {button("link", cell.label(), Some(name), reveal.reform(move |_| cell))}
                <span>{fixed_prose(how)}</span>
            </li>
        }
    };
    let unlisted = cells.len().saturating_sub(MOST_LISTED);
    html! {
        <div class="needed">
            <h2>{heading}</h2>
            <ul>{cells.iter().take(MOST_LISTED).map(line).collect::<Html>()}</ul>
            <p class="hint">{(unlisted > 0).then(|| prose(&text!("And {} more. ", unlisted)))}{note}</p>
        </div>
    }
}
