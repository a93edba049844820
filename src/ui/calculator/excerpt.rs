//! Only the inputs, figures and charts that an embed's author picked.

use yew::prelude::*;

use super::chart::ChartView;
use super::props::Props;
use super::{bar, explanation, field, figures, form, needed, verdict};
use crate::sheet::{Cell, Figure, Report};
use crate::ui::editor::Editor;
use crate::ui::prose::prose;

pub struct Excerpt {
    /// `None` is the whole form.
    pub inputs: Option<Vec<Cell>>,
    /// `None` is the key figures.
    pub figures: Option<Vec<String>>,
    pub charts: Vec<String>,
    /// Whether each figure's formula shows, with the reader's numbers.
    pub working: bool,
    pub verdict: bool,
}

impl Default for Excerpt {
    fn default() -> Self {
        Self { inputs: None, figures: None, charts: Vec::new(), working: false, verdict: true }
    }
}

impl Excerpt {
    /// The inputs come first, so that a verdict which grows moves no slider.
    pub fn view(&self, props: &Props) -> Html {
        let editor = &props.editor;
        let has_verdict = self.verdict || editor.refused().next().is_some();
        html! {
            <>
                {props.details.map(|details| (details.notices)(props)).unwrap_or_default()}
                <div class="inputs">{self.inputs(props)}</div>
                <div class="results">
                    {has_verdict.then(|| verdict::banner(props))}
                    {self.figures(props)}
                    {self.working.then(|| self.workings(&editor.report))}
                    {self.charts(&editor.report)}
                    {if editor.is_filling_in { needed::view(props) } else { Html::default() }}
                    {self.verdict.then(|| verdict::limits(&editor.report))}
                    {bar::view(props)}
                </div>
            </>
        }
    }

    fn inputs(&self, props: &Props) -> Html {
        let editor = &props.editor;
        let Some(picked) = &self.inputs else { return form::view(props) };
        let mut cells = picked.clone();
        cells.extend(self.further_inputs(editor).filter(|cell| !picked.contains(cell)));
        // With keys, a field keeps the focus while others come and go.
        let field = |(position, &cell): (usize, &Cell)| {
            let is_first = position == 0 || cells[position - 1].scope != cell.scope;
            let owner = if is_first { cell.scope.label() } else { String::new() };
            html! { <key={cell.key()}><p class="owner">{owner}</p>{field::view(props, cell)}</> }
        };
        cells.iter().enumerate().map(field).collect()
    }

    /// The missing ones once they are asked for, and any that a fix has changed, so that no change is hidden.
    fn further_inputs(&self, editor: &Editor) -> impl Iterator<Item = Cell> {
        let Editor { scenario, received, report, .. } = editor;
        scenario.cells().into_iter().filter(move |&cell| {
            scenario.set_value(cell) != received.set_value(cell)
                || editor.is_filling_in && report.missing.contains(&cell)
        })
    }

    fn figures(&self, props: &Props) -> Html {
        let Some(ids) = &self.figures else { return figures::key_figures(props) };
        let report = &props.editor.report;
        let card = |id: &String| match report.find(id) {
            Some(figure) => figures::card(figure, props),
            None => absent(&props.editor, id),
        };
        html! { <div class="key-figures">{ids.iter().map(card).collect::<Html>()}</div> }
    }

    fn workings(&self, report: &Report) -> Html {
        let shown: Vec<&Figure> = match &self.figures {
            Some(ids) => ids.iter().filter_map(|id| report.find(id)).collect(),
            None => report.figures.iter().filter(|figure| figure.is_key).collect(),
        };
        let line = |figure: &Figure| {
            let label = figures::card_label(figure, report);
            html! { <li><b>{prose(&label)}{": "}</b>{explanation::formula(figure)}</li> }
        };
        html! { <ul class="workings">{shown.into_iter().map(line).collect::<Html>()}</ul> }
    }

    fn charts(&self, report: &Report) -> Html {
        let charts =
            self.charts.iter().filter_map(|id| report.charts.iter().find(|chart| chart.id == id));
        charts.map(|chart| html! { <ChartView chart={chart.clone()} /> }).collect()
    }
}

/// The card of a figure that the reader's values do not have.
fn absent(editor: &Editor, id: &str) -> Html {
    let known = id.rsplit('.').next().and_then(|name| editor.scenario.sheet.figure(name));
    html! {
        <p class="figure absent" title="This does not apply here.">
            <span class="label">{known.map_or(id, |(spec, _)| spec.label)}</span>
            <span class="value">{"–"}</span>
        </p>
    }
}
