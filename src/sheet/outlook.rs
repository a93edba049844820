//! What every sheet asks about the future: nodes lost, and data that grows.

use super::{Cell, Change, Input, InputSpec, Item, Report, Scenario, Section, Severity};
use crate::quantity::power;
use crate::{members, text};

/// The inputs that a plan varies, all at the top of the form.
#[derive(Clone, Copy)]
pub struct Hardware {
    pub nodes: &'static InputSpec,
    /// Nodes come in multiples of this: 2 where each has a partner.
    pub node_step: fn(Item<'_>) -> u64,
    /// Of one node, as are the rest.
    pub memory: &'static InputSpec,
    pub cores: Option<&'static InputSpec>,
    pub disk: Option<&'static InputSpec>,
}

pub static NODES_DOWN: Input<u64> = Input::count("nodes_down", "Nodes down", 0)
    .range(0, 10_000)
    .slider(0, 10)
    .help("Judges the same scenario with this many nodes lost, the worst ones.")
    .hardware();
pub static GROWTH: Input<f64> = Input::fraction("growth", "Data growth in a year", 0.0)
    .range(0, 100)
    .slider(0.0, 3.0)
    .help("100% doubles the data each year.")
    .workload();
pub static MONTHS: Input<u64> = Input::count("months", "Months ahead", 0)
    .range(0, 120)
    .slider(0, 60)
    .help("The verdict and the figures are for the data as it will be by then.")
    .workload();

pub static FULL_SPEED: Input<bool> = Input::switch("full_speed", "Must run at full speed", false)
    .help("Work that would wait, spill or share cores counts as not fitting. A plan turns this on.")
    .workload();

pub const SECTION: Section =
    Section::folded("Growth and failures", members![GROWTH, MONTHS, NODES_DOWN, FULL_SPEED]);

/// Of `nodes`, those that still run. Rules get one at least; losing all is a finding of its own.
pub fn nodes_left(top: Item<'_>, nodes: u64) -> u64 {
    nodes.saturating_sub(top.get(&NODES_DOWN)).max(1)
}

pub(super) fn report(scenario: &Scenario, report: &mut Report) {
    let (top, nodes) = (scenario.top(), scenario.sheet.hardware.nodes);
    if top.get(&FULL_SPEED) {
        for mut finding in std::mem::take(&mut report.findings) {
            if finding.shortfall.is_some() {
                finding.severity = finding.severity.max(Severity::Error);
            }
            report.add(finding);
        }
    }
    let down = top.get(&NODES_DOWN);
    let count = top.set_value(nodes).and_then(|count| count.number());
    if down > 0 && count.is_none() {
        report.ask_for(top.scope.cell(nodes));
    } else if down > 0 && count <= Some(down as f64) && all_nodes(scenario) <= down as f64 {
        report.add_finding(
            Severity::Refusal,
            "no_node_left",
            text!("With {} down, no node is left.", down),
        );
    }
}

/// Groups of further nodes count them under the same key.
fn all_nodes(scenario: &Scenario) -> f64 {
    let key = scenario.sheet.hardware.nodes.key;
    let counts = scenario.cells().into_iter().filter(|cell| cell.input.key == key);
    counts.filter_map(|cell| scenario.value(cell)?.number()).sum()
}

impl Scenario {
    /// With the data grown for its months, which are then used up.
    pub fn at_horizon(&self) -> Self {
        self.after_months(self.top().get(&MONTHS))
    }

    pub fn after_months(&self, months: u64) -> Self {
        let top = self.top();
        let factor = power(1.0 + top.get(&GROWTH), months as f64 / 12.0);
        if factor == 1.0 && !top.is_set(&MONTHS) {
            return self.clone();
        }
        let grown = |cell: Cell| {
            let number =
                self.set_value(cell).filter(|it| cell.input.meaning(it).is_none())?.number()?;
            Some(cell.at((number * factor).min(cell.input.most as f64)))
        };
        let data = self.cells().into_iter().filter(|cell| cell.input.grows);
        let mut changes: Vec<Change> = data.filter_map(grown).collect();
        changes.push(Change { cell: top.cell(&MONTHS), value: None });
        self.with(&changes).unwrap_or_else(|_| self.clone())
    }
}
