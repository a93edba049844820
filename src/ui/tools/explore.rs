//! Any figure against any numeric input. A click on the chart moves the input there.

use std::rc::Rc;

use yew::prelude::*;

use super::choosers::{self, Select, editing, entry};
use super::jobs;
use super::parts::{awaited, needed, refusal, verdict};
use super::props::Props;
use crate::advice::{Survey, Sweep};
use crate::chart::{Chart, Plot};
use crate::sheet::{Cell, Place, Scenario};
use crate::ui::calculator::chart::ChartView;
use crate::ui::editor::{Action, Editor};
use crate::ui::jobs::{Progress, use_job};
use crate::ui::prose::prose;

/// How many inputs are tried for one that moves a key figure.
const MOST_TRIED: usize = 8;

#[component]
pub fn Explore(props: &Props) -> Html {
    let editor = &props.editor;
    let survey = use_state(|| opening(editor));
    let progress =
        use_job(jobs::Explore(props.subject(), in_link_units(&editor.scenario, &survey)));
    let end = |label, side: usize| {
        let shown = match &*progress {
            Progress::Done(Ok(sweep)) => sweep.ends()[side].to_string(),
            _ => String::new(),
        };
        let edit = editing(&survey, move |survey, typed| {
            survey.range[side] = Some(typed).filter(|typed| !typed.is_empty());
        });
        entry(label, survey.range[side].as_deref().unwrap_or_default(), shown, edit)
    };
    let plot = awaited(&progress, |swept| match swept {
        Ok(sweep) => plot(props, sweep),
        Err(why) => refusal(why),
    });
    html! {
        <>
            <div class="choosers">
                <Select label="Figure" choices={choosers::figures(editor)} value={survey.figure.clone()}
                    choose={editing(&survey, |survey, id| survey.figure = id)} />
                <Select label="Input" choices={choosers::inputs(editor, &survey.vary)} value={survey.vary.clone()}
                    choose={editing(&survey, |survey, key| (survey.vary, survey.range) = (key, [None, None]))} />
                {end("From", 0)}
                {end("To", 1)}
            </div>
            <div class="answer">{plot}</div>
            {verdict(&editor.report.verdict())}
        </>
    }
}

/// The slider last used or else the first input, with a key figure that it moves.
fn opening(editor: &Editor) -> Survey {
    let active = editor.active.filter(|cell| cell.input.is_numeric());
    let cells: Vec<Cell> =
        active.into_iter().chain(choosers::variables(editor)).take(MOST_TRIED).collect();
    let figures: Vec<String> =
        choosers::figures(editor).into_iter().map(|choice| choice.value).collect();
    let keys =
        || editor.report.figures.iter().filter(|figure| figure.is_key).map(|figure| figure.id());
    let moved_by = |cell: &Cell| {
        let stops = cell.input.stops();
        let [low, high] = [stops[0], stops[stops.len() - 1]].map(|end| {
            editor.scenario.with(&[cell.at(end)]).map(|moved| moved.evaluate()).unwrap_or_default()
        });
        let differs = |id: &String| {
            low.find(id).map(|figure| figure.value) != high.find(id).map(|figure| figure.value)
        };
        Some((cell.key(), keys().filter(|id| figures.contains(id)).find(differs)?))
    };
    let first = || Some((cells.first()?.key(), figures.first()?.clone()));
    let (vary, figure) = cells.iter().find_map(moved_by).or_else(first).unwrap_or_default();
    Survey { vary, figure, range: [None, None] }
}

/// A bare number typed here has the unit of the input's own field, not the engine's.
fn in_link_units(scenario: &Scenario, survey: &Survey) -> Survey {
    let respelled = |typed: &str| {
        let input = scenario.sheet.cell(&survey.vary)?.input;
        Some(input.spell(&input.read(typed, Place::Field).ok()??, Place::Link))
    };
    let range = survey.range.clone().map(|end| end.map(|typed| respelled(&typed).unwrap_or(typed)));
    Survey { range, ..survey.clone() }
}

fn plot(props: &Props, sweep: &Sweep) -> Html {
    let title = "Click a point to move the input there";
    let chart = Chart { id: "explore", title, plot: Plot::Curve(sweep.curve()) };
    let dispatch = props.dispatch.clone();
    let pick = props
        .editor
        .scenario
        .sheet
        .cell(&sweep.x.key)
        .map(|cell| dispatch.reform(move |x| Action::Set(cell, cell.at(x).value)));
    html! {
        <>
            <p class="headline">{prose(&sweep.summary())}</p>
            <ChartView chart={Rc::new(chart)} {pick} />
            {needed(props, &sweep.missing)}
        </>
    }
}
