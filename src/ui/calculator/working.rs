//! Every figure with its working. A long list comes in pages, of which only the first is open.

use yew::prelude::*;

use super::explanation;
use super::figures;
use super::fold::Folding;
use super::props::Props;
use crate::sheet::Figure;
use crate::text;
use crate::ui::editor::Fold;
use crate::ui::memo::unless_held;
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
                <a href={props.manual().page("docs/")} target="_blank">{"The manual explains the rules."}</a>
            </p>
            {rows(props, first)}
            {unless_held(editor.is_sliding(), move || later_pages(&for_later))}
        </section>
    }
}

fn rows(props: &Props, figures: &[Figure]) -> Html {
    let manual = props.manual();
    figures.iter().map(|figure| explanation::row(figure, &manual)).collect()
}

fn later_pages(props: &Props) -> Html {
    let page = |(number, figures): (usize, &[Figure])| {
        let fold = Fold::Figures(number);
        let is_open = props.editor.folds.is_open(fold) == Some(true);
        let body = if is_open { rows(props, figures) } else { figures::values(figures) };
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
