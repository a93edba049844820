//! Turns a finding's remedies into a fix that an evaluation has confirmed.

use super::{Change, Finding, Mark, Remedy, Report, Role, Scenario, Slot};

/// A remedy, and those of the findings that it uncovers.
const MOST_STEPS: u8 = 3;

impl Scenario {
    /// Changes to unlocked settings that clear `finding` and bring none as grave, so that fixing
    /// in turn always ends. `report` is this scenario's.
    pub fn fix(&self, report: &Report, finding: &Finding) -> Option<Vec<Change>> {
        let is_unwanted = |other: &Finding| {
            let is_known =
                |known: &Finding| known.is_same_as(other) && known.severity >= other.severity;
            other.is_same_as(finding)
                || other.severity >= finding.severity && !report.findings.iter().any(is_known)
        };
        let mut changes = self.cure(report, finding, &is_unwanted, MOST_STEPS)?;
        changes.retain(|change| self.is_altered_by(change));
        Some(changes)
    }

    /// Whether the workload fits at each of the input's slider stops.
    pub fn fitting(&self, slot: Slot) -> Vec<bool> {
        let fits = |stop| self.with(&[slot.at(stop)]).is_ok_and(|moved| moved.evaluate().fits());
        slot.input.stops().into_iter().map(fits).collect()
    }

    /// Whether advice may change this input.
    pub fn is_open_to_advice(&self, slot: Slot) -> bool {
        slot.input.role == Role::Setting && !self.has_mark(slot, Mark::Locked)
    }

    pub fn is_altered_by(&self, change: &Change) -> bool {
        self.value(change.slot) != change.value.clone().or_else(|| change.slot.input.default())
    }

    /// The number that an input has or, when it is automatic or special, currently gives.
    pub fn number_in_effect(&self, report: &Report, slot: Slot) -> Option<f64> {
        match self.value(slot) {
            Some(value) if slot.input.meaning(&value).is_none() => value.number(),
            _ => report.resolved.iter().find(|(resolved, _)| *resolved == slot)?.1.number(),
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
        finding.remedies.iter().find_map(|remedy| {
            let mut changes = match remedy {
                Remedy::Set(changes) => changes.clone(),
                Remedy::MoveToward(furthest) => vec![self.least_move(report, finding, furthest)?],
            };
            changes.retain(|change| self.is_altered_by(change));
            let (changed, after) = self.cleared_of(finding, &changes)?;
            if let Some(uncovered) = after.findings.iter().find(|other| is_unwanted(other)) {
                for further in changed.cure(&after, uncovered, is_unwanted, steps_left)? {
                    changes.retain(|change| change.slot != further.slot);
                    changes.push(further);
                }
            }
            Some(changes)
        })
    }

    fn cleared_of(&self, finding: &Finding, changes: &[Change]) -> Option<(Self, Report)> {
        if !changes.iter().all(|change| self.is_open_to_advice(change.slot)) {
            return None;
        }
        let changed = self.with(changes).ok()?;
        let after = changed.evaluate();
        let is_gone = !after.findings.iter().any(|other| other.is_same_as(finding));
        is_gone.then_some((changed, after))
    }

    /// Strides outward from the present value, so that a finding which returns further on cannot
    /// hide a nearer cure, and then halves the last stride.
    fn least_move(&self, report: &Report, finding: &Finding, furthest: &Change) -> Option<Change> {
        let slot = furthest.slot;
        let from = self.number_in_effect(report, slot).unwrap_or(slot.input.most as f64);
        let to = furthest.value.as_ref().and_then(|value| value.number()).unwrap_or(from);
        let path = slot.input.round_values(from, to);
        let change =
            |step: usize| path.get(step).map_or_else(|| furthest.clone(), |&at| slot.at(at));
        let cures = |step: usize| self.cleared_of(finding, &[change(step)]).is_some();

        let (mut untried, mut curing) = (0, 0);
        while !cures(curing) {
            if curing == path.len() {
                return None;
            }
            (untried, curing) = (curing + 1, path.len().min(curing * 2 + 1));
        }
        while untried < curing {
            let middle = (untried + curing) / 2;
            if cures(middle) { curing = middle } else { untried = middle + 1 }
        }
        Some(change(curing))
    }
}

impl Slot {
    /// Sets this numeric input to a number in base units.
    pub fn at(self, number: f64) -> Change {
        Change { slot: self, value: Some(self.input.value_at(number)) }
    }
}
