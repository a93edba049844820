//! Settings that are being tried, and whether everything runs with them.

use crate::engines::kylin::model::Model;
use crate::engines::kylin::rules::admission::Admission;
use crate::engines::kylin::rules::run::Run;
use crate::engines::kylin::rules::setup::Setup;
use crate::engines::kylin::rules::yarn::Neighbours;
use crate::sheet::{Change, Input, InputType, Item, Scenario, Scope};

#[derive(Clone)]
pub(super) struct Trial {
    pub scenario: Scenario,
    pub model: Model,
}

pub(super) fn set<T: InputType>(input: &'static Input<T>, value: T) -> Change {
    Scope::TOP.change(input, value)
}

impl Trial {
    pub fn new(scenario: Scenario) -> Self {
        Self { model: Model::read(scenario.top()), scenario }
    }

    pub fn top(&self) -> Item<'_> {
        self.scenario.top()
    }

    pub fn setup(&self) -> &Setup {
        &self.model.setup
    }

    pub fn is_open<T>(&self, input: &'static Input<T>) -> bool {
        self.scenario.is_open_to_advice(self.top().cell(input))
    }

    /// Passes over changes that are locked or past their input's limits.
    pub fn with(&self, changes: &[Change]) -> Self {
        let mut scenario = self.scenario.clone();
        for change in changes.iter().filter(|it| self.scenario.is_open_to_advice(it.cell)) {
            scenario.apply(change).ok();
        }
        Self::new(scenario)
    }

    /// For changes that are of no use, or do harm, unless all are made.
    pub fn with_all(&self, changes: &[Change]) -> Option<Self> {
        let is_allowed = |change: &Change| {
            self.scenario.is_open_to_advice(change.cell) || !self.scenario.is_altered_by(change)
        };
        let changed = self.scenario.with(changes).ok()?;
        changes.iter().all(is_allowed).then(|| Self::new(changed))
    }
}

/// The run, if every application gets all that it asks for and the machines hold it.
pub(super) fn full_run(setup: &Setup) -> Option<Run<'_>> {
    if setup.least_asked() > setup.yarn.queue_size(Neighbours::Busy).memory {
        return None;
    }
    let run = Run::new(setup, Neighbours::Busy);
    let (host, builds) = (&setup.host, run.builds.applications);
    let is_granted = run.sparders.obstacle.or(run.builds.obstacle).is_none();
    let is_submitted = builds == 0 || !run.build.oversized && run.admission != Admission::Waits;
    let on_node = run.on_first_node().map(|containers| containers + run.outside_yarn());
    let on_own_machine = host.system + host.kylin(&run.build.app, builds);
    let is_held = host.memory.is_none_or(|ram| on_node <= Some(ram))
        && host.own_machine.is_none_or(|ram| on_own_machine <= ram)
        && setup.drivers_admitted().is_none_or(|admitted| admitted >= builds);
    (is_granted && is_submitted && is_held).then_some(run)
}
