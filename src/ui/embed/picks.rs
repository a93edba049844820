//! The parts that are ticked in the Embed dialog.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::sheet::{Cell, Change, Report};
use crate::ui::editor::Editor;

const SUGGESTED_INPUTS: usize = 3;
const TRIED_INPUTS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Input,
    Figure,
    Chart,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Input, Self::Figure, Self::Chart];

    pub fn title(self) -> &'static str {
        match self {
            Self::Input => "Inputs",
            Self::Figure => "Figures",
            Self::Chart => "Charts",
        }
    }

    fn attribute(self) -> &'static str {
        match self {
            Self::Input => "inputs",
            Self::Figure => "figures",
            Self::Chart => "chart",
        }
    }

    /// Each one that the scenario has.
    pub fn offers(self, editor: &Editor) -> Vec<Offer> {
        let report = &editor.report;
        let named: Vec<(String, String)> = match self {
            Self::Input => inputs(editor).map(|cell| (cell.key(), cell.label())).collect(),
            Self::Figure => report.figures.iter().map(|it| (it.id(), it.label())).collect(),
            Self::Chart => report.charts.iter().map(|it| (it.id.into(), it.title.into())).collect(),
        };
        let mut shortest: BTreeMap<&str, usize> = BTreeMap::new();
        for (id, label) in &named {
            let length = shortest.entry(label).or_insert(id.len());
            *length = id.len().min(*length);
        }
        let offer = |(id, label): &(String, String)| Offer {
            id: id.clone(),
            label: label.clone(),
            is_twin: id.len() > shortest[label.as_str()],
        };
        named.iter().map(offer).collect()
    }
}

pub struct Offer {
    pub id: String,
    pub label: String,
    /// Whether one with a shorter id has the same label, as a system option has its session's copy's.
    pub is_twin: bool,
}

/// In the order in which they were picked.
#[derive(Clone)]
pub struct Picks(Vec<(Part, String)>);

impl Picks {
    /// The sliders that move the most key figures, those figures and the first chart.
    pub fn suggested(editor: &Editor) -> Self {
        let is_set = |cell: &Cell| editor.scenario.set_value(*cell).is_some();
        let sliders = inputs(editor).filter(|cell| cell.input.is_numeric());
        let (set, unset): (Vec<Cell>, Vec<Cell>) = sliders.partition(is_set);
        let mut sliders: Vec<Cell> = set.into_iter().chain(unset).take(TRIED_INPUTS).collect();
        sliders.sort_by_cached_key(|cell| (!is_set(cell), Reverse(influence(editor, *cell))));
        let key_figures = editor.report.figures.iter().filter(|figure| figure.is_key);
        let inputs =
            sliders.into_iter().take(SUGGESTED_INPUTS).map(|cell| (Part::Input, cell.key()));
        let figures = key_figures.map(|figure| (Part::Figure, figure.id()));
        let chart = editor.report.charts.first().map(|chart| (Part::Chart, chart.id.into()));
        Self(inputs.chain(figures).chain(chart).collect())
    }

    pub fn has(&self, part: Part, id: &str) -> bool {
        self.ids(part).any(|picked| picked == id)
    }

    pub fn count(&self, part: Part) -> usize {
        self.ids(part).count()
    }

    pub fn toggled(&self, part: Part, id: &str) -> Self {
        let pick = (part, id.to_owned());
        let others = self.0.iter().filter(|&other| *other != pick).cloned();
        Self(others.chain((!self.has(part, id)).then(|| pick.clone())).collect())
    }

    pub fn attributes(&self) -> [(&'static str, String); 3] {
        Part::ALL.map(|part| (part.attribute(), self.ids(part).collect::<Vec<_>>().join(" ")))
    }

    fn ids(&self, part: Part) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(own, _)| *own == part).map(|(_, id)| id.as_str())
    }
}

fn inputs(editor: &Editor) -> impl Iterator<Item = Cell> {
    editor.scenario.cells().into_iter().filter(|cell| !editor.report.irrelevant.contains(cell))
}

/// How many key figures change, and whether the verdict does, at the two ends of a slider.
fn influence(editor: &Editor, cell: Cell) -> usize {
    let changes = |report: Report| {
        let key_figures = editor.report.figures.iter().filter(|figure| figure.is_key);
        let moved = key_figures
            .filter(|old| report.find(&old.id()).is_some_and(|new| new.value != old.value));
        moved.count() + usize::from(report.fits() != editor.report.fits())
    };
    let stops = cell.input.stops();
    let ends = [stops.first(), stops.last()].into_iter().flatten();
    ends.map(|&stop| Change { cell, value: Some(cell.input.value_at(stop)) })
        .filter_map(|change| editor.scenario.with(&[change]).ok())
        .map(|scenario| changes(scenario.evaluate()))
        .sum()
}
