//! The key figures, and every figure's working.

use std::rc::Rc;

use yew::prelude::*;

use crate::quantity::Quantity;
use crate::sheet::{Basis, Figure, Report};
use crate::text;
use crate::ui::editor::Editor;
use crate::ui::memo::{Piece, memo};
use crate::ui::prose::{all, fixed_prose, prose, tag, unless_prerendering};

/// More than any sheet has without a long group. Rows past these wait for a drag to pause.
const LIVE_ROWS: usize = 64;

pub fn key_figures(report: &Report) -> Html {
    let cards =
        report.figures.iter().filter(|figure| figure.is_key).map(|figure| view(figure, true));
    tag("div", "key-figures", cards.collect())
}

pub fn working(editor: &Rc<Editor>) -> Html {
    let first = editor.report.figures.iter().take(LIVE_ROWS).map(|figure| view(figure, false));
    let legend = text!(
        "For {}. “Engine” figures match answers recorded from the real engine; “documented” ones \
         follow its documentation or source; an “estimate” is advice or inference.",
        editor.scenario.sheet.versions
    );
    let parts = all([
        tag("h2", "", "Working".into()),
        tag("p", "hint", prose(&legend)),
        first.collect(),
        memo(LaterRows(editor.clone())),
    ]);
    tag("section", if editor.settled.is_some() { "working" } else { "working early" }, parts)
}

struct LaterRows(Rc<Editor>);

impl Piece for LaterRows {
    fn can_keep(&self, shown: &Self) -> bool {
        self.0.is_sliding() || Rc::ptr_eq(&self.0.report, &shown.0.report)
    }

    fn view(&self) -> Html {
        self.0.report.figures.iter().skip(LIVE_ROWS).map(|figure| view(figure, false)).collect()
    }
}

pub fn view(figure: &Figure, is_card: bool) -> Html {
    memo(FigureView { figure: figure.clone(), is_card })
}

#[derive(PartialEq)]
struct FigureView {
    figure: Figure,
    is_card: bool,
}

impl Piece for FigureView {
    fn can_keep(&self, shown: &Self) -> bool {
        self == shown
    }

    fn view(&self) -> Html {
        let Self { figure, is_card } = self;
        let label = tag(
            "span",
            "label",
            if *is_card && figure.is_key {
                figure.spec.label.into()
            } else {
                figure.label().into()
            },
        );
        let value = tag("span", "value", figure.value.to_string().into());
        let formula =
            tag("span", "formula", prose(&text!("{} = {}", figure.working.clone(), figure.value)));
        let note =
            figure.note.as_ref().map(|note| tag("span", "note", prose(note))).unwrap_or_default();
        let (shown, folded) = match is_card {
            true => {
                (all([value, label]), all([formula, note, basis(figure.basis), meaning(figure)]))
            }
            false => (all([label, value, formula, basis(figure.basis), note]), meaning(figure)),
        };
        // A key figure is shown twice, and scripts must find it once.
        let id = (*is_card || !figure.is_key).then(|| figure.id());
        let exact = id.as_ref().map(|_| figure.value.exact());
        html! {
            <details class="figure" name={is_card.then_some("key figure")} data-figure={id} data-value={exact}>
                {tag("summary", "", shown)}
                {unless_prerendering(|| tag("div", "", folded))}
            </details>
        }
    }
}

fn basis(basis: Basis) -> Html {
    let class = ["basis estimate", "basis documented", "basis engine"][basis as usize];
    tag("span", class, basis.word().into())
}

fn meaning(figure: &Figure) -> Html {
    let exact = match figure.value {
        Quantity::Bytes(size) => text!(" Exactly {} bytes. In scripts: `{}`.", size.0, figure.id()),
        _ => text!(" In scripts: `{}`.", figure.id()),
    };
    tag("p", "hint", all([fixed_prose(figure.spec.meaning), prose(&exact)]))
}
