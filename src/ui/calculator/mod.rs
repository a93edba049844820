//! A whole sheet: verdict, figures, charts, form and findings. Pages and embeds both show this.

mod bar;
pub mod chart;
mod control;
pub mod excerpt;
mod explanation;
mod field;
mod field_state;
mod figures;
mod findings;
pub mod fixes;
mod fold;
mod form;
pub mod needed;
mod props;
mod slider;
mod turns;
pub mod verdict;
mod working;

use std::ops::Range;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use self::chart::ChartView;
pub use self::props::{Details, Props};
use self::turns::Turns;
use super::editor::{Action, Editor};
use super::memo::unless_held;
use crate::chart::Chart;

/// How long inputs must rest before the work that waits for a pause is done.
const PAUSE_MS: u32 = 150;
const FINDINGS: &str = ".findings";
const WORKING: &str = ".working";

pub static DETAILS: Details = Details {
    notices: verdict::notices,
    verdict_actions: verdict::actions,
    example_values: bar::example_values,
    card_popup: explanation::card_popup,
    track: slider::track,
    findings: findings::view,
    working: working::view,
};

#[derive(Default)]
pub struct Calculator {
    pause: Option<Timeout>,
    root: NodeRef,
    /// Only during a drag.
    turns: Option<Turns>,
}

impl Component for Calculator {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (new, old) = (&context.props().editor, &old.editor);
        if !Rc::ptr_eq(&new.report, &old.report) || new.active != old.active || new.is_sliding() {
            self.pause = None;
        }
        match &mut self.turns {
            _ if !new.is_dragged() => self.turns = None,
            Some(turns) => turns.advance(),
            None => self.turns = Some(self.parts_in_sight(&old.report.charts)),
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Props { editor, dispatch, .. } = context.props();
        let dispatch = dispatch.clone();
        self.pause
            .get_or_insert_with(|| Timeout::new(PAUSE_MS, move || dispatch.emit(Action::Settle)));
        let wanted =
            editor.wanted.and_then(|cell| self.find(&["[name='", &cell.key(), "']"].concat()));
        if let Some(control) = wanted {
            // Only an element that cannot take the focus refuses it.
            let _ = control.unchecked_into::<HtmlElement>().focus();
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let (kind, parts) = match &props.excerpt {
            Some(excerpt) => ("excerpt", excerpt.emit(props.clone())),
            None => ("calculator", self.whole(props)),
        };
        let stale = props.editor.refused().next().map(|_| "stale");
        let unknown = (!props.editor.report.missing.is_empty()).then_some("on-placeholders");
        html! { <div ref={&self.root} class={classes!(kind, stale, unknown)}>{parts}</div> }
    }
}

impl Calculator {
    fn whole(&self, props: &Props) -> Html {
        let Props { editor, details, .. } = props;
        let count = editor.report.charts.len();
        html! {
            <>
                {details.map(|details| (details.notices)(props)).unwrap_or_default()}
                <div class="summary">
                    {bar::view(props)}
                    {verdict::banner(props)}
                    {figures::key_figures(props)}
                </div>
                {needed::view(props)}
                {verdict::limits(&editor.report)}
                <div class="charts lead">{self.charts(editor, 0..count.min(1))}</div>
                <div class="inputs">{form::view(props)}</div>
                {if cfg!(target_arch = "wasm32") { self.below(props) } else { Html::default() }}
            </>
        }
    }

    /// What prerendered pages leave out, to stay small.
    fn below(&self, props: &Props) -> Html {
        let Props { editor, details, .. } = props;
        let (findings, working) = match details {
            Some(details) => (
                self.in_its_turn(FINDINGS, props, details.findings),
                self.in_its_turn(WORKING, props, details.working),
            ),
            None => {
                (html! { <section class="findings" /> }, figures::values(&editor.report.figures))
            }
        };
        let charts = self.charts(editor, 1..editor.report.charts.len());
        html! { <>{findings}<div class="charts">{charts}</div>{working}</> }
    }

    fn in_its_turn(&self, part: &str, props: &Props, view: fn(&Props) -> Html) -> Html {
        let props = props.clone();
        unless_held(self.holds(part), move || view(&props))
    }

    fn holds(&self, part: &str) -> bool {
        self.turns.as_ref().is_some_and(|turns| !turns.is_due(part))
    }

    fn charts(&self, editor: &Editor, positions: Range<usize>) -> Html {
        let chart = |position: usize| {
            let report = editor.report.clone();
            unless_held(self.holds(&chart_selector(&report.charts[position])), move || {
                html! { <ChartView chart={report.charts[position].clone()} /> }
            })
        };
        positions.map(chart).collect()
    }

    fn find(&self, selector: &str) -> Option<Element> {
        self.root.cast::<Element>()?.query_selector(selector).ok()?
    }

    /// Measuring is cheap only before the page has changed.
    fn parts_in_sight(&self, charts: &[Rc<Chart>]) -> Turns {
        let height = f64::from(gloo::utils::document_element().client_height());
        let is_in_sight = |selector: &String| {
            let place = self.find(selector).map(|part| part.get_bounding_client_rect());
            place.is_some_and(|place| place.bottom() > 0.0 && place.top() < height)
        };
        let mut charts = charts.iter().map(|chart| chart_selector(chart));
        let first_chart = charts.next().filter(is_in_sight);
        let others = charts.chain([FINDINGS, WORKING].map(String::from));
        Turns::new(first_chart, others.filter(is_in_sight).collect())
    }
}

fn chart_selector(chart: &Chart) -> String {
    ["[data-chart='", chart.id, "']"].concat()
}
