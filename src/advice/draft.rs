//! A recommendation in the making. It refuses what advice must never do.

use crate::sheet::{Cell, Change, Finding, Group, Mark, Scenario, Scope, Severity};
use crate::text;
use crate::text::Text;

/// Each fix leaves fewer grave findings, but a large scenario can have one in every item.
const MOST_FIXES: usize = 200;

/// One setting's value, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub change: Change,
    pub reason: Text,
}

#[derive(Clone)]
pub struct Draft {
    scenario: Scenario,
    pub(super) advice: Vec<Advice>,
    pub(super) missing: Vec<Cell>,
    purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Recommending,
    Solving,
    Planning,
}

impl Draft {
    pub(super) fn new(scenario: &Scenario, purpose: Purpose) -> Self {
        let mut scenario = scenario.at_horizon();
        scenario.anchor_incidents();
        Self { scenario, advice: Vec::new(), missing: Vec::new(), purpose }
    }

    /// For a cluster that is yet to be built.
    pub fn for_plan(scenario: &Scenario) -> Self {
        Self::new(scenario, Purpose::Planning)
    }

    /// With the advice so far applied, and the data as it will be at the horizon.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Whether the hardware is a plan's. Every setting that depends on it is then sized anew, and
    /// the workload gets all that it asks for.
    pub fn is_planning(&self) -> bool {
        self.purpose == Purpose::Planning
    }

    /// Whether hardware or workload is being varied. No value may then pass because the work gets less.
    pub fn is_solving(&self) -> bool {
        self.purpose == Purpose::Solving
    }

    /// In a plan, gives an input that is no setting, such as the partitions, unless the user has.
    pub fn choose(&mut self, change: Change, reason: Text) {
        let is_given = self.scenario.set_value(change.cell).is_some()
            && [Mark::Assumed, Mark::Example]
                .iter()
                .all(|&mark| !self.scenario.has_mark(change.cell, mark));
        let is_open = self.is_planning() && !is_given;
        if is_open && self.scenario.apply(&change).is_ok() {
            self.advice.push(Advice { change, reason });
        }
    }

    /// In a plan, drops an input that describes the hardware in use, such as a measurement on it.
    pub fn forget(&mut self, cell: Cell, reason: Text) {
        if self.is_planning() && self.scenario.set_value(cell).is_some() {
            self.scenario.reset(cell);
            self.advice.push(Advice { change: Change { cell, value: None }, reason });
        }
    }

    /// Passes over anything but an unlocked setting, a value out of range, and less of a limit that
    /// ran out. A later word on a setting replaces an earlier one.
    pub fn set(&mut self, change: Change, reason: Text) {
        self.set_together(&[change], &reason);
    }

    /// For changes that may lower a limit one by one, though not together.
    pub fn set_together(&mut self, changes: &[Change], reason: &Text) {
        self.set_each(changes, &|_| reason.clone());
    }

    /// As `set_together`, with a reason for each.
    pub fn set_each(&mut self, changes: &[Change], reason: &dyn Fn(&Change) -> Text) {
        let mut changed = self.scenario.clone();
        let mut allowed = changes.to_vec();
        allowed.retain(|change| {
            changed.is_open_to_advice(change.cell) && changed.apply(change).is_ok()
        });
        if self.scenario.loses_ground_in(&changed) {
            return;
        }
        self.scenario = changed;
        for change in allowed {
            self.advice.retain(|earlier| earlier.change.cell != change.cell);
            self.advice.push(Advice { reason: reason(&change), change });
        }
    }

    pub fn take(&mut self, advice: impl IntoIterator<Item = Advice>) {
        advice.into_iter().for_each(|Advice { change, reason }| self.set(change, reason));
    }

    /// A new item, such as a pool, for the advice that follows.
    pub fn add_item(&mut self, parent: Scope, group: &'static Group) -> Option<Scope> {
        self.scenario.add_item(parent, group)
    }

    /// Names an input that is not given, and that would let the advice say more.
    pub fn ask_for(&mut self, cell: Cell) {
        if !self.missing.contains(&cell) {
            self.missing.push(cell);
        }
    }

    /// Applies the fixes of the findings that are at least this grave, as Fix it would.
    pub fn mend(&mut self, severity: Severity) {
        self.mend_those(&|finding| finding.severity >= severity);
    }

    pub(super) fn mend_those(&mut self, is_unwanted: &dyn Fn(&Finding) -> bool) {
        for _ in 0..MOST_FIXES {
            let report = self.scenario.evaluate();
            let mut unwanted = report.findings.iter().filter(|finding| is_unwanted(finding));
            let fixed = |finding: &Finding| {
                Some((self.scenario.fix(&report, finding)?, finding.message.clone()))
            };
            let Some((changes, message)) = unwanted.find_map(fixed) else { return };
            self.set_together(&changes, &text!("Without this: {}", message));
        }
    }
}
