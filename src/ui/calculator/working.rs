//! Every figure with its working. A long list comes in pages, of which only the first is open.

use yew::prelude::*;

use super::figures::{self, REFERENCE};
use super::fold::Folding;
use super::props::Props;
use crate::quantity::Quantity;
use crate::sheet::{Figure, Scope};
use crate::text;
use crate::ui::editor::Fold;
use crate::ui::memo::{Piece, memo, unless_held};
use crate::ui::prose::prose;

/// More than any sheet has without a long group.
const PAGE: usize = 96;

pub fn view(props: &Props) -> Html {
    let editor = &props.editor;
    let legend = text!(
        "For {}. “Engine” figures match answers recorded from the real engine; “documented” ones \
         follow its documentation or source; an “estimate” is advice or inference. ",
        editor.scenario.sheet.versions
    );
    let first = editor.report.figures.chunks(PAGE).next().unwrap_or_default();
    let for_later = props.clone();
    html! {
        <section class={classes!("working", editor.settled.is_none().then_some("early"))}>
            <h2>{"Working"}</h2>
            <p class="hint">
                {prose(&legend)}
                <a href={props.manual("docs/")} target="_blank">{"The manual explains the rules."}</a>
            </p>
            {rows(props, first)}
            {unless_held(editor.is_sliding(), move || later_pages(&for_later))}
        </section>
    }
}

fn rows(props: &Props, figures: &[Figure]) -> Html {
    let reference = props.manual(REFERENCE);
    figures.iter().map(|figure| figures::row(figure, &reference)).collect()
}

fn later_pages(props: &Props) -> Html {
    let page = |(number, figures): (usize, &[Figure])| {
        let fold = Fold::Figures(number);
        let is_open = props.editor.folds.is_open(fold) == Some(true);
        let body = if is_open { rows(props, figures) } else { memo(Values::of(figures)) };
        let summary = text!("{} more figures, from “{}”", figures.len(), figures[0].label());
        Folding { fold, is_open, dispatch: &props.dispatch }.view(
            "page",
            None,
            prose(&summary),
            body,
        )
    };
    props.editor.report.figures.chunks(PAGE).enumerate().skip(1).map(page).collect()
}

/// The figures of a closed page, as little as scripts need to find them all in the document.
#[derive(PartialEq)]
struct Values(Vec<(Scope, &'static str, Quantity)>);

impl Values {
    fn of(figures: &[Figure]) -> Self {
        let figures = figures.iter().filter(|figure| !figure.is_key);
        Self(figures.map(|figure| (figure.scope, figure.spec.id, figure.value)).collect())
    }
}

impl Piece for Values {
    fn can_keep(&self, shown: &Self) -> bool {
        self == shown
    }

    fn view(&self) -> Html {
        let element = |(scope, id, value): &(Scope, &str, Quantity)| {
            html! { <span data-figure={scope.key(id)} data-value={value.exact()} /> }
        };
        self.0.iter().map(element).collect()
    }
}
