//! The parts that are ticked in the Embed dialog.

use std::cmp::Reverse;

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
        ["Inputs", "Figures", "Charts"][self as usize]
    }

    /// The id and label of each one that the scenario has.
    pub fn offers(self, editor: &Editor) -> Vec<(String, String)> {
        let report = &editor.report;
        match self {
            Self::Input => inputs(editor).map(|cell| (cell.key(), cell.label())).collect(),
            Self::Figure => report.figures.iter().map(|it| (it.id(), it.label())).collect(),
            Self::Chart => report.charts.iter().map(|it| (it.id.into(), it.title.into())).collect(),
        }
    }
}

/// For each kind of part, its ids in the order in which they were picked.
#[derive(Clone)]
pub struct Picks([Vec<String>; 3]);

impl Picks {
    /// The sliders that move the most key figures, those figures and the first chart.
    pub fn suggested(editor: &Editor) -> Self {
        let is_set = |cell: &Cell| editor.scenario.set_value(*cell).is_some();
        let sliders = inputs(editor).filter(|cell| cell.input.is_numeric());
        let (set, unset): (Vec<Cell>, Vec<Cell>) = sliders.partition(is_set);
        let mut sliders: Vec<Cell> = set.into_iter().chain(unset).take(TRIED_INPUTS).collect();
        sliders.sort_by_cached_key(|cell| (!is_set(cell), Reverse(influence(editor, *cell))));
        let key_figures = editor.report.figures.iter().filter(|figure| figure.is_key);
        Self([
            sliders.into_iter().take(SUGGESTED_INPUTS).map(Cell::key).collect(),
            key_figures.map(|figure| figure.id()).collect(),
            editor.report.charts.iter().take(1).map(|chart| chart.id.into()).collect(),
        ])
    }

    pub fn has(&self, part: Part, id: &str) -> bool {
        self.0[part as usize].iter().any(|picked| picked == id)
    }

    pub fn count(&self, part: Part) -> usize {
        self.0[part as usize].len()
    }

    pub fn toggled(&self, part: Part, id: &str) -> Self {
        let mut picks = self.clone();
        match self.has(part, id) {
            true => picks.0[part as usize].retain(|picked| picked != id),
            false => picks.0[part as usize].push(id.into()),
        }
        picks
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&'static str, String)> {
        ["inputs", "figures", "chart"].into_iter().zip(self.0.iter().map(|ids| ids.join(" ")))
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
