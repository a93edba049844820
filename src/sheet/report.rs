//! What evaluating a scenario gives.

use std::rc::Rc;

use super::{
    Basis, Cell, Figure, FigureSpec, Finding, Forecast, Input, Item, Mark, Outcome, Scenario,
    Scope, Severity, Verdict, labels, outlook,
};
use crate::chart::{Chart, Plot};
use crate::quantity::Quantity;
use crate::text;
use crate::text::Text;

const KEY_FIGURES: usize = 4;
/// The name of the finding that an input marked [`Mark::Refused`] gets.
pub const REFUSED_VALUE: &str = "refused_value";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub figures: Vec<Figure>,
    /// Worst first. All hold whatever the inputs that are not given.
    pub findings: Vec<Finding>,
    /// The first is the one on the first screen.
    pub charts: Vec<Rc<Chart>>,
    /// The inputs that must be given before the workload can be said to fit.
    pub missing: Vec<Cell>,
    /// Further inputs whose placeholders are in use.
    pub placeholders: Vec<Cell>,
    /// What the verdict does not cover because it is not given, unbounded or assumed.
    pub unchecked: Vec<Text>,
    pub loads: Vec<Load>,
    pub forecast: Forecast,
    /// What automatic and special values currently give.
    pub resolved: Vec<(Cell, Quantity)>,
    /// Inputs that mean nothing in this scenario. The form hides those that are unset.
    pub irrelevant: Vec<Cell>,
    /// Whether a brief sheet has left out a part of the scenario, so that nothing here may be shown.
    pub is_partial: bool,
    /// The findings that were set aside because they turn on a placeholder.
    pub(super) uncertain: Vec<Finding>,
    margin: Text,
    requirement: Option<Text>,
    draws_charts: bool,
}

/// How full one limit is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    /// In lower case: `direct memory`.
    pub limit: &'static str,
    /// The limit is reached at 1.
    pub used: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Search,
    Reading,
    Page,
}

impl Report {
    pub(super) fn of(scenario: &Scenario, purpose: Purpose) -> Self {
        let grown = scenario.at_horizon();
        let mut report = Self::at_face_value(&grown, purpose == Purpose::Page);
        report.set_placeholders_aside(&grown, purpose != Purpose::Search);
        let key_figures = report.figures.iter_mut().filter(|figure| figure.is_key);
        key_figures.skip(KEY_FIGURES).for_each(|figure| figure.is_key = false);
        for cell in scenario.marked(Mark::Assumed) {
            report.not_checked(text!("`{}`, which is assumed", cell.key()));
        }
        if let refused @ [_, ..] = &scenario.marked(Mark::Refused)[..] {
            let message = text!(
                "The pasted files give {} a value that {} refuses.",
                labels(refused),
                scenario.sheet.name
            );
            let mut finding = Finding::new(Severity::Refusal, REFUSED_VALUE, message);
            finding.detail(text!("Correct the file and paste it again, or enter the value here."));
            report.add(Finding { is_incident: true, ..finding });
        }
        // What happened outranks what is predicted.
        let is_standing = |finding: &Finding| finding.is_incident && finding.severity.is_error();
        if let Some(position) = report.findings.iter().position(is_standing) {
            report.findings[..=position].rotate_right(1);
        }
        if purpose != Purpose::Search {
            report.lose_a_node(scenario);
        }
        report
    }

    /// With placeholders taken for real values.
    pub(super) fn at_face_value(scenario: &Scenario, draws_charts: bool) -> Self {
        let (mut report, top) = (Self { draws_charts, ..Self::default() }, scenario.top());
        top.incidents()
            .iter()
            .for_each(|incident| (incident.kind.report)(incident, top, &mut report));
        (scenario.sheet.evaluate)(top, &mut report);
        outlook::report(scenario, &mut report);
        report
    }

    /// Whether no finding is an error. The outcome may still be unknown.
    pub fn fits(&self) -> bool {
        !self.findings.first().is_some_and(|worst| worst.severity.is_error())
    }

    pub fn outcome(&self) -> Outcome {
        match self.findings.first().map(|worst| worst.severity) {
            Some(Severity::Error | Severity::Refusal) => Outcome::DoesNotFit,
            _ if !self.missing.is_empty() => Outcome::Unknown,
            Some(Severity::Warning) => Outcome::FitsWithWarnings,
            _ => Outcome::Fits,
        }
    }

    pub fn verdict(&self) -> Verdict {
        let outcome = self.outcome();
        let reason = match (outcome, self.findings.first()) {
            (Outcome::DoesNotFit | Outcome::FitsWithWarnings, Some(worst)) => worst.message.clone(),
            (Outcome::Unknown, _) => {
                let request = text!("Give {}.", labels(&self.missing));
                Text::join(" ", self.requirement.iter().cloned().chain([request]))
            }
            _ => self.margin.clone(),
        };
        Verdict { outcome, reason }
    }

    /// Whether it has this finding, at least as grave.
    pub fn has(&self, finding: &Finding) -> bool {
        self.findings.iter().any(|own| own.is_same_as(finding) && own.severity >= finding.severity)
    }

    /// The limit that is nearest to being reached.
    pub fn fullest(&self) -> Option<Load> {
        self.loads.iter().copied().max_by(|one, other| one.used.total_cmp(&other.used))
    }

    /// The figure with this full id: `operator.1.row_size`.
    pub fn find(&self, id: &str) -> Option<&Figure> {
        self.figures.iter().find(|figure| id.ends_with(figure.spec.id) && figure.id() == id)
    }

    #[inline(never)]
    pub(super) fn add_figure(
        &mut self,
        scope: Scope,
        spec: &'static FigureSpec,
        value: impl Into<Quantity>,
        basis: Basis,
    ) -> &mut Figure {
        let position = self.figures.len();
        self.figures.push(Figure {
            spec,
            scope,
            value: value.into(),
            basis,
            working: Text::default(),
            note: None,
            is_key: false,
            applies: true,
            rests_on_placeholder: false,
        });
        &mut self.figures[position]
    }

    #[inline(never)]
    pub(super) fn add_finding(
        &mut self,
        severity: Severity,
        name: &'static str,
        message: Text,
    ) -> &mut Finding {
        self.add(Finding::new(severity, name, message))
    }

    pub fn add(&mut self, finding: Finding) -> &mut Finding {
        let position = self.findings.partition_point(|other| other.severity >= finding.severity);
        self.findings.insert(position, finding);
        &mut self.findings[position]
    }

    /// The workload cannot be said to fit unless this input is given.
    pub fn essential<T>(&mut self, item: Item<'_>, input: &'static Input<T>) {
        if !item.is_set(input) {
            self.ask_for(item.cell(input));
        }
    }

    /// As `essential`, for an input that the caller has found to be missing.
    pub fn ask_for(&mut self, cell: Cell) {
        if !self.missing.contains(&cell) {
            self.missing.push(cell);
        }
    }

    /// The rules use a placeholder for this input unless it is given. "Fits" does not wait for it,
    /// but no finding may turn on it.
    pub fn placeholder<T>(&mut self, item: Item<'_>, input: &'static Input<T>) {
        if !item.is_set(input) {
            self.placeholders.push(item.cell(input));
        }
    }

    /// The sentence that follows "Cannot tell yet:". It says what the given inputs alone ask for.
    pub fn requirement(&mut self, requirement: Text) {
        self.requirement = Some(requirement);
    }

    /// How full a limit is, where both sides of it are known.
    pub fn load(&mut self, limit: &'static str, used: f64) {
        if !used.is_nan() {
            self.loads.push(Load { limit, used });
        }
    }

    /// The sentence that follows "Fits:". It names the limit that would bind first.
    pub fn margin(&mut self, margin: Text) {
        self.margin = margin;
    }

    /// A short phrase, to follow "Not checked:" in a list.
    pub fn not_checked(&mut self, what: Text) {
        self.unchecked.push(what);
    }

    pub fn resolve(&mut self, cell: Cell, value: impl Into<Quantity>) {
        self.resolved.push((cell, value.into()));
    }

    pub fn hide(&mut self, cell: Cell) {
        self.irrelevant.push(cell);
    }

    /// `plot` runs only when the chart will be shown.
    pub fn chart(&mut self, id: &'static str, title: &'static str, plot: impl FnOnce() -> Plot) {
        if self.draws_charts {
            self.charts.push(Rc::new(Chart { id, title, plot: plot() }));
        }
    }
}
