//! Sizes a cluster of one machine type.

use super::Machine;
use super::tries::{Miss, fewest};
use crate::advice::{Advice, Adviser, Draft};
use crate::bisect;
use crate::sheet::outlook::{FULL_SPEED, NODES_DOWN};
use crate::sheet::{Cell, Change, InputSpec, Load, Mark, Report, Role, Scenario, Scope};
use crate::text;
use crate::text::Text;

const MOST_NODES: u64 = 10_000;
/// What binds when the smallest cluster that can lose its nodes is enough.
pub(super) const SPARE_NODE: &str = "a node to spare";

pub(super) struct Planner<'a> {
    adviser: &'a Adviser,
    question: Scenario,
    /// The question with its data grown, which saves growing it for every try.
    at_horizon: Scenario,
    /// Nodes come in multiples of this, and are counted in such steps below.
    step: u64,
    first: u64,
    last: u64,
    /// The answers so far, with their machines' cores and memory.
    answers: Vec<(Machine, u64)>,
}

pub(super) struct Cluster {
    pub nodes: u64,
    pub scenario: Scenario,
    pub advice: Vec<Advice>,
    pub report: Report,
    /// The inputs that would make the advice more exact.
    pub wanted: Vec<Cell>,
    pub binds: Option<Load>,
    pub why_not_fewer: Text,
}

impl<'a> Planner<'a> {
    pub fn new(adviser: &'a Adviser, scenario: &Scenario) -> Self {
        let mut question = scenario.for_a_new_cluster();
        let top = scenario.top();
        let down = if top.is_set(&NODES_DOWN) { top.get(&NODES_DOWN) } else { 1 };
        let mut demands = vec![top.change(&NODES_DOWN, down)];
        demands.extend((!top.is_set(&FULL_SPEED)).then(|| top.change(&FULL_SPEED, true)));
        question = question.with(&demands).unwrap_or(question);

        let hardware = &adviser.sheet.hardware;
        let step = (hardware.node_step)(question.top());
        Self {
            adviser,
            at_horizon: question.at_horizon(),
            question,
            step,
            first: (down + 1).div_ceil(step),
            last: MOST_NODES.min(hardware.nodes.most as u64) / step,
            answers: Vec::new(),
        }
    }

    /// The scenario as every option takes it, before hardware and settings.
    pub fn question(&self) -> &Scenario {
        &self.question
    }

    pub fn size(&mut self, machine: &Machine) -> Result<Cluster, Miss> {
        let hardware = self.hardware(machine);
        let on_machine = self.at_horizon.with(&hardware).map_err(Miss::Unfit)?;
        let draft_at = |steps| self.draft(&self.with_nodes(&on_machine, steps));
        let (steps, draft) =
            fewest(self.first..=self.last, self.guess(machine), self.step, &draft_at)?;
        // Settings for one size may carry a smaller cluster, for which none were drafted.
        let report_at = |steps| self.with_nodes(draft.scenario(), steps).evaluate();
        let mut one_fewer = None;
        let spare = bisect::most_near(0, steps - self.first, |fewer| {
            let report = report_at(steps - fewer);
            let fits = report.outcome().is_fit();
            if !fits {
                one_fewer = Some(report);
            }
            fits
        });
        let steps = steps - spare;
        let report = report_at(steps);
        let cluster = Cluster {
            nodes: steps * self.step,
            scenario: self.opened(&hardware, &draft.advice, steps),
            binds: one_fewer.as_ref().and_then(|fewer| binding(&report, fewer)),
            why_not_fewer: one_fewer
                .map_or_else(|| self.why_not_smaller(), |it| it.verdict().reason),
            advice: draft.advice,
            wanted: draft.missing,
            report,
        };
        self.answers.push((machine.clone(), steps));
        Ok(cluster)
    }

    fn draft(&self, cluster: &Scenario) -> Result<Draft, Miss> {
        let mut draft = Draft::for_plan(cluster);
        (self.adviser.draft)(&mut draft).map_err(Miss::Unfit)?;
        match draft.scenario().evaluate() {
            report if !report.missing.is_empty() => Err(Miss::Unknown(report.missing)),
            report if !report.fits() => Err(Miss::Unfit(report.verdict().reason)),
            _ => Ok(draft),
        }
    }

    fn hardware(&self, machine: &Machine) -> Vec<Change> {
        let hardware = &self.adviser.sheet.hardware;
        let set = |input: &'static InputSpec, number: Option<f64>| Change {
            cell: Scope::TOP.cell(input),
            value: number.map(|number| input.value_at(number)),
        };
        let cores = hardware.cores.map(|cores| set(cores, Some(machine.cores as f64)));
        let disk = hardware.disk.map(|disk| set(disk, machine.disk.map(|size| size.as_f64())));
        [Some(set(hardware.memory, Some(machine.memory.as_f64()))), cores, disk]
            .into_iter()
            .flatten()
            .collect()
    }

    /// From the most similar machine so far, as if memory were what binds.
    fn guess(&self, machine: &Machine) -> u64 {
        let ratio = |one: f64, other: f64| one.max(other) / one.min(other);
        let distance = |other: &Machine| {
            ratio(machine.memory.as_f64(), other.memory.as_f64())
                * ratio(machine.cores as f64, other.cores as f64)
        };
        let nearest =
            self.answers.iter().rev().min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)));
        let scaled = |(other, steps): &(Machine, u64)| {
            let working =
                (steps + 1 - self.first) as f64 * other.memory.as_f64() / machine.memory.as_f64();
            working.ceil() as u64 + self.first - 1
        };
        nearest.map_or(self.first, scaled).min(self.last).max(self.first)
    }

    fn with_nodes(&self, scenario: &Scenario, steps: u64) -> Scenario {
        let nodes =
            Scope::TOP.cell(self.adviser.sheet.hardware.nodes).at((steps * self.step) as f64);
        scenario.with(&[nodes]).unwrap_or_else(|_| scenario.clone())
    }

    /// What the plan chose beyond settings stays marked as assumed, so that the next plan chooses anew.
    fn opened(&self, hardware: &[Change], advice: &[Advice], steps: u64) -> Scenario {
        let mut scenario = self.with_nodes(&self.question, steps);
        for change in hardware.iter().chain(advice.iter().map(|advice| &advice.change)) {
            // The draft has taken each of these.
            scenario.apply(change).ok();
        }
        for Advice { change, .. } in
            advice.iter().filter(|it| it.change.cell.input.role != Role::Setting)
        {
            scenario.set_mark(change.cell, Mark::Assumed, true);
        }
        scenario
    }

    fn why_not_smaller(&self) -> Text {
        match self.question.top().get(&NODES_DOWN) {
            0 => text!("No cluster is smaller."),
            down => text!(
                "No smaller cluster can lose {} and go on.",
                if down == 1 { text!("a node") } else { text!("{} nodes", down) }
            ),
        }
    }
}

/// The limit that one node fewer breaks, as it stands in the cluster that fits; else the fullest.
fn binding(report: &Report, one_fewer: &Report) -> Option<Load> {
    let is_broken = |load: &&Load| {
        let after = one_fewer.loads.iter().filter(|after| after.limit == load.limit);
        after.map(|after| after.used).any(|used| used >= 1.0 && used > load.used)
    };
    let broken = report.loads.iter().filter(is_broken);
    broken
        .max_by(|one, other| one.used.total_cmp(&other.used))
        .copied()
        .or_else(|| report.fullest())
}
