//! A whole sheet: verdict, figures, charts, form and findings. Pages and embeds both show this.

pub mod chart;
mod control;
pub mod excerpt;
mod field;
mod figures;
mod findings;
mod form;
mod verdict;

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use self::chart::ChartView;
use super::desk::{Action, Desk, Dispatch};
use super::prose::{all, tag, unless_prerendering};
use crate::chart::Chart;

/// How long inputs must rest before the work that waits for a pause is done.
const PAUSE_MS: u32 = 150;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub desk: Rc<Desk>,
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
}

impl Component for Calculator {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let (new, old) = (&context.props().desk, &old.desk);
        if !Rc::ptr_eq(&new.report, &old.report) || new.active != old.active || new.is_sliding {
            self.pause = None;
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
        let Props { desk, dispatch, .. } = props;
        let (lead, others) = desk.report.charts.split_at(desk.report.charts.len().min(1));
        let is_stale = desk.refused().next().is_some();
        let parts = all([
            verdict::notices(desk, dispatch),
            tag(
                "div",
                "summary",
                all([verdict::banner(props), figures::key_figures(&desk.report)]),
            ),
            verdict::unchecked(&desk.report),
            tag("div", "charts lead", charts(lead)),
            tag("div", "inputs", form::view(desk, dispatch)),
            unless_prerendering(|| {
                all([
                    tag("div", "charts", charts(others)),
                    findings::view(props),
                    figures::working(desk),
                ])
            }),
            verdict::undo(desk, dispatch),
        ]);
        tag("div", if is_stale { "calculator stale" } else { "calculator" }, parts)
    }
}

fn charts(charts: &[Chart]) -> Html {
    charts.iter().map(|chart| html! { <ChartView chart={chart.clone()} /> }).collect()
}
