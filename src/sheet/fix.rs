//! Turns a finding's candidates into a fix that an evaluation has confirmed.

use super::{
    Cell, Change, Finding, FixCandidate, Mark, Outcome, Report, Role, Scenario, Severity, TradeOff,
};
use crate::bisect;

/// A candidate, and those of the findings that it uncovers.
const MOST_STEPS: u8 = 3;

impl Scenario {
    /// Changes to unlocked settings that clear `finding` and bring none as grave, so that fixing
    /// in turn always ends. An error is traded for a warning only when nothing else cures it.
    /// `report` is this scenario's.
    pub fn fix(&self, report: &Report, finding: &Finding) -> Option<Vec<Change>> {
        let mut start = self.clone();
        start.anchor_incidents();
        let without_new = |severity: Severity| {
            let is_unwanted = |other: &Finding| {
                other.is_same_as(finding)
                    && other.severity >= finding.severity.min(Severity::Warning)
                    || other.severity >= severity && !report.has(other)
            };
            start.cure(report, finding, &is_unwanted, MOST_STEPS)
        };
        let mut changes = without_new(finding.severity)?;
        if finding.severity.is_error() {
            let after = start.with(&changes).ok()?.evaluate();
            let is_new = |other: &&Finding| other.severity > Severity::Note && !report.has(other);
            if let Some(brought) = after.findings.iter().find(is_new) {
                let stricter = [Severity::Warning, Severity::Error].into_iter();
                let cleaner = stricter.filter(|&it| it <= brought.severity).find_map(without_new);
                changes = cleaner.unwrap_or(changes);
            }
        }
        changes.retain(|change| self.is_altered_by(change));
        let is_safe = start.with(&changes).is_ok_and(|fixed| !start.loses_ground_in(&fixed));
        is_safe.then_some(changes)
    }

    /// Those of the finding's trade-offs that clear it and bring none as grave.
    pub fn trade_offs(&self, report: &Report, finding: &Finding) -> Vec<TradeOff> {
        let works = |trade_off: &&TradeOff| {
            let is_locked = |change: &Change| self.has_mark(change.cell, Mark::Locked);
            let is_worse =
                |other: &Finding| other.severity >= finding.severity && !report.has(other);
            !trade_off.changes.iter().any(is_locked)
                && self.revised(&trade_off.changes).is_ok_and(|changed| {
                    let after = changed.evaluate();
                    !after.has(finding) && !after.findings.iter().any(is_worse)
                })
        };
        finding.trade_offs.iter().filter(works).cloned().collect()
    }

    /// The outcome at each of the input's slider stops.
    pub fn outcomes_along(&self, cell: Cell) -> Vec<Outcome> {
        let outcome = |stop| match self.with(&[cell.at(stop)]) {
            Ok(moved) => moved.evaluate().outcome(),
            Err(_) => Outcome::DoesNotFit,
        };
        cell.input.stops().into_iter().map(outcome).collect()
    }

    /// Whether advice may change this input.
    pub fn is_open_to_advice(&self, cell: Cell) -> bool {
        cell.input.role == Role::Setting && !self.has_mark(cell, Mark::Locked)
    }

    pub fn is_altered_by(&self, change: &Change) -> bool {
        self.value(change.cell) != change.value.clone().or_else(|| change.cell.input.default())
    }

    /// The number that an input has or, when it is automatic or special, currently gives.
    pub fn number_in_effect(&self, report: &Report, cell: Cell) -> Option<f64> {
        match self.value(cell) {
            Some(value) if cell.input.meaning(&value).is_none() => value.number(),
            _ => report.resolved.iter().find(|(resolved, _)| *resolved == cell)?.1.number(),
        }
    }

    fn cure(
        &self,
        report: &Report,
        finding: &Finding,
        is_unwanted: &dyn Fn(&Finding) -> bool,
        steps: u8,
    ) -> Option<Vec<Change>> {
        let steps_left = steps.checked_sub(1)?;
        finding.candidates.iter().find_map(|candidate| {
            let mut changes = match candidate {
                FixCandidate::Set(changes) => changes.clone(),
                FixCandidate::MoveToward(furthest) => {
                    vec![self.least_move(report, finding, furthest)?]
                }
            };
            changes.retain(|change| self.is_altered_by(change));
            let (changed, after) = self.cleared_of(report, finding, &changes)?;
            if let Some(uncovered) = after.findings.iter().find(|other| is_unwanted(other)) {
                for further in changed.cure(&after, uncovered, is_unwanted, steps_left)? {
                    changes.retain(|change| change.cell != further.cell);
                    changes.push(further);
                }
            }
            Some(changes)
        })
    }

    fn cleared_of(
        &self,
        report: &Report,
        finding: &Finding,
        changes: &[Change],
    ) -> Option<(Self, Report)> {
        // Setting an input that is missing would take its placeholder for what the user has.
        let is_allowed = |change: &Change| {
            self.is_open_to_advice(change.cell) && !report.missing.contains(&change.cell)
        };
        if !changes.iter().all(is_allowed) {
            return None;
        }
        let changed = self.with(changes).ok()?;
        let after = changed.evaluate();
        // A finding that is merely no longer certain is not cured.
        let is_hidden = after.missing.len() > report.missing.len()
            || after.uncertain.iter().any(|other| other.is_same_as(finding));
        let remains = |other: &Finding| {
            other.is_same_as(finding) && (!other.is_incident || other.severity.is_error())
        };
        (!is_hidden && !after.findings.iter().any(remains)).then_some((changed, after))
    }

    fn least_move(&self, report: &Report, finding: &Finding, furthest: &Change) -> Option<Change> {
        let cell = furthest.cell;
        if !self.is_open_to_advice(cell) {
            return None;
        }
        let from = self.number_in_effect(report, cell).unwrap_or(cell.input.most as f64);
        let to = furthest.value.as_ref().and_then(|value| value.number()).unwrap_or(from);
        let path = cell.input.round_values(from, to);
        let change =
            |step: u64| path.get(step as usize).map_or_else(|| furthest.clone(), |&at| cell.at(at));
        let cures = |step| self.cleared_of(report, finding, &[change(step)]).is_some();
        bisect::least(0, path.len() as u64, cures).map(change)
    }
}

impl Cell {
    /// Sets this numeric input to a number in base units.
    pub fn at(self, number: f64) -> Change {
        Change { cell: self, value: Some(self.input.value_at(number)) }
    }
}
