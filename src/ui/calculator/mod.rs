//! A whole sheet: verdict, figures, charts, form and findings. Pages and embeds both show this.

pub mod chart;
mod control;
pub mod excerpt;
mod field;
mod figures;
mod findings;
mod form;
pub mod verdict;

use std::ops::Range;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use self::chart::ChartView;
use super::editor::{Action, Dispatch, Editor};
use super::memo::unless_held;
use super::prose::{all, element, tag, unless_prerendering};
use crate::chart::Chart;

/// How long inputs must rest before the work that waits for a pause is done.
const PAUSE_MS: u32 = 150;
const FINDINGS: &str = ".findings";
const WORKING: &str = ".working";

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub editor: Rc<Editor>,
    pub dispatch: Dispatch,
    /// Opens the recommendation, where there is one to open.
    #[prop_or_default]
    pub recommend: Option<Callback<MouseEvent>>,
    /// Shows some parts in place of the whole sheet.
    #[prop_or_default]
    pub excerpt: Option<Callback<Props, Html>>,
}

#[derive(Default)]
pub struct Calculator {
    pause: Option<Timeout>,
    root: NodeRef,
    /// The selectors of the parts that were out of sight when the drag began. They catch up when
    /// it pauses or ends.
    held: Vec<String>,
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
        if !new.is_dragged() {
            self.held.clear();
        } else if !old.is_dragged() {
            self.held = old.report.charts.iter().map(chart_selector).collect();
            self.held.extend([FINDINGS, WORKING].map(String::from));
            self.held.retain(|part| is_out_of_sight(&self.root, part));
        }
        true
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let dispatch = context.props().dispatch.clone();
        self.pause
            .get_or_insert_with(|| Timeout::new(PAUSE_MS, move || dispatch.emit(Action::Settle)));
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        if let Some(excerpt) = &props.excerpt {
            return excerpt.emit(props.clone());
        }
        let Props { editor, dispatch, .. } = props;
        let count = editor.report.charts.len();
        let is_stale = editor.refused().next().is_some();
        let parts = all([
            verdict::notices(editor, dispatch),
            tag(
                "div",
                "summary",
                all([verdict::banner(props), figures::key_figures(&editor.report)]),
            ),
            verdict::unchecked(&editor.report),
            tag("div", "charts lead", self.charts(editor, 0..count.min(1))),
            tag("div", "inputs", form::view(editor, dispatch)),
            unless_prerendering(|| {
                let (for_findings, for_working) = (props.clone(), editor.clone());
                all([
                    tag("div", "charts", self.charts(editor, 1..count)),
                    unless_held(self.holds(FINDINGS), move || findings::view(&for_findings)),
                    unless_held(self.holds(WORKING), move || figures::working(&for_working)),
                ])
            }),
            verdict::undo(editor, dispatch),
        ]);
        let class = if is_stale { "calculator stale" } else { "calculator" };
        let mut root = element("div", &["class"], &mut [Some(class.into())], parts);
        root.node_ref = self.root.clone();
        root.into()
    }
}

impl Calculator {
    fn holds(&self, part: &str) -> bool {
        self.held.iter().any(|held| held == part)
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
}

fn chart_selector(chart: &Chart) -> String {
    ["[data-chart='", chart.id, "']"].concat()
}

/// Measuring is cheap only before the page has changed.
fn is_out_of_sight(root: &NodeRef, selector: &str) -> bool {
    let part = root.cast::<Element>().and_then(|root| root.query_selector(selector).ok()?);
    let height = gloo::utils::document_element().client_height();
    part.map(|part| part.get_bounding_client_rect())
        .is_some_and(|place| place.bottom() < 0.0 || place.top() > height.into())
}
