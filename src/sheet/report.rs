//! What evaluating a scenario gives.

use super::{Basis, Figure, FigureSpec, Finding, Mark, Scenario, Scope, Severity, Slot, Text};
use crate::chart::{Chart, Plot};
use crate::quantity::Quantity;
use crate::text;

const KEY_FIGURES: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub figures: Vec<Figure>,
    /// Worst first.
    pub findings: Vec<Finding>,
    /// The first is the one on the first screen.
    pub charts: Vec<Chart>,
    /// What the verdict does not cover because it is not given, unbounded or assumed.
    pub unchecked: Vec<Text>,
    /// What automatic and special values currently give.
    pub resolved: Vec<(Slot, Quantity)>,
    /// Inputs that mean nothing in this scenario. The form hides those that are unset.
    pub irrelevant: Vec<Slot>,
    margin: Text,
    draws_charts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Fits,
    FitsWithWarnings,
    DoesNotFit,
}

impl Outcome {
    pub fn words(self) -> &'static str {
        ["Fits", "Fits, with a warning", "Does not fit"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reason: Text,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}: {}", self.outcome.words(), self.reason)
    }
}

impl Report {
    pub(super) fn of(scenario: &Scenario, draws_charts: bool) -> Self {
        let mut report = Self { draws_charts, ..Self::default() };
        (scenario.sheet.evaluate)(scenario.top(), &mut report);
        let key_figures = report.figures.iter_mut().filter(|figure| figure.is_key);
        key_figures.skip(KEY_FIGURES).for_each(|figure| figure.is_key = false);
        for slot in scenario.marked(Mark::Assumed) {
            report.not_checked(text!("`{}`, which is assumed", slot.key()));
        }
        report
    }

    pub fn fits(&self) -> bool {
        !self.findings.first().is_some_and(|worst| worst.severity.is_error())
    }

    pub fn verdict(&self) -> Verdict {
        let (outcome, reason) = match self.findings.first() {
            Some(worst) if worst.severity.is_error() => (Outcome::DoesNotFit, &worst.message),
            Some(worst) if worst.severity == Severity::Warning => {
                (Outcome::FitsWithWarnings, &worst.message)
            }
            _ => (Outcome::Fits, &self.margin),
        };
        Verdict { outcome, reason: reason.clone() }
    }

    /// The figure with this full id: `operator.1.row_size`.
    pub fn find(&self, id: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| id.ends_with(figure.spec.id) && figure.id() == id)
    }

    pub fn figure(
        &mut self,
        spec: &'static FigureSpec,
        value: impl Into<Quantity>,
        basis: Basis,
        working: Text,
    ) -> &mut Figure {
        self.figure_at(Scope::TOP, spec, value, basis, working)
    }

    pub fn figure_at(
        &mut self,
        scope: Scope,
        spec: &'static FigureSpec,
        value: impl Into<Quantity>,
        basis: Basis,
        working: Text,
    ) -> &mut Figure {
        let position = self.figures.len();
        self.figures.push(Figure {
            spec,
            scope,
            value: value.into(),
            basis,
            working,
            note: None,
            is_key: false,
        });
        &mut self.figures[position]
    }

    /// Among findings of one severity, the first reported leads.
    pub fn finding(
        &mut self,
        severity: Severity,
        name: &'static str,
        message: Text,
    ) -> &mut Finding {
        let position = self.findings.partition_point(|finding| finding.severity >= severity);
        self.findings.insert(position, Finding::new(severity, name, message));
        &mut self.findings[position]
    }

    /// The sentence that follows "Fits:". It names the limit that would bind first.
    pub fn margin(&mut self, margin: Text) {
        self.margin = margin;
    }

    /// A short phrase, to follow "Not checked:" in a list.
    pub fn not_checked(&mut self, what: Text) {
        self.unchecked.push(what);
    }

    pub fn resolve(&mut self, slot: Slot, value: impl Into<Quantity>) {
        self.resolved.push((slot, value.into()));
    }

    pub fn hide(&mut self, slot: Slot) {
        self.irrelevant.push(slot);
    }

    /// `plot` runs only when the chart will be shown.
    pub fn chart(&mut self, id: &'static str, title: &'static str, plot: impl FnOnce() -> Plot) {
        if self.draws_charts {
            self.charts.push(Chart { id, title, plot: plot() });
        }
    }
}
