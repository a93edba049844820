//! Only the inputs, figures and charts that an embed's author picked.

use yew::prelude::*;

use super::chart::ChartView;
use super::{Props, field, figures, form, verdict};
use crate::sheet::{Cell, Figure, Report};
use crate::text;
use crate::ui::prose::{all, prose, tag};

#[derive(Default)]
pub struct Excerpt {
    /// `None` is the whole form.
    pub inputs: Option<Vec<Cell>>,
    /// `None` is the key figures.
    pub figures: Option<Vec<String>>,
    pub charts: Vec<String>,
}

impl Excerpt {
    /// The inputs come first, so that a verdict which grows moves no slider.
    pub fn view(&self, props: &Props) -> Html {
        let Props { editor, dispatch, .. } = props;
        let results = all([
            verdict::banner(props),
            self.figures(&editor.report),
            self.charts(&editor.report),
            verdict::unchecked(&editor.report),
            verdict::undo(editor, dispatch),
        ]);
        let parts = all([
            verdict::notices(editor, dispatch),
            tag("div", "inputs", self.inputs(props)),
            tag("div", "results", results),
        ]);
        let is_stale = editor.refused().next().is_some();
        tag("div", if is_stale { "excerpt stale" } else { "excerpt" }, parts)
    }

    fn inputs(&self, Props { editor, dispatch, .. }: &Props) -> Html {
        let Some(cells) = &self.inputs else { return form::view(editor, dispatch) };
        let item = |cells: &[Cell]| {
            let fields = cells.iter().map(|&cell| field::view(editor, dispatch, cell));
            all([tag("p", "owner", cells[0].scope.label().into()), fields.collect()])
        };
        cells.chunk_by(|one, other| one.scope == other.scope).map(item).collect()
    }

    fn figures(&self, report: &Report) -> Html {
        let Some(ids) = &self.figures else { return figures::key_figures(report) };
        let card = |id: &String| match report.find(id) {
            // Out of its usual place, a figure must say which item it belongs to.
            Some(figure) => figures::view(&Figure { is_key: false, ..figure.clone() }, true),
            None => tag("p", "hint", prose(&text!("`{}` does not apply here.", id.clone()))),
        };
        tag("div", "key-figures", ids.iter().map(card).collect())
    }

    fn charts(&self, report: &Report) -> Html {
        let charts =
            self.charts.iter().filter_map(|id| report.charts.iter().find(|chart| chart.id == id));
        charts.map(|chart| html! { <ChartView chart={chart.clone()} /> }).collect()
    }
}
