//! The changes of settings that findings, pasted errors and recommendations share.

use super::inputs::node::DIRECT;
use super::inputs::options::{
    BLOCK_SIZE, FIXED, FLOOR, LARGE_SLOTS, MAX_PER_NODE, MEMORY_RATIO, PERCENT, QUEUES,
    RESERVE_RATIO, SMALL_SLOTS, THRESHOLD, TIMEOUT,
};
use super::inputs::query::{COST, OBSERVED_THREADS};
use super::model::{ClassView, Model};
use super::rules::allotment::{Aim, Request, allot};
use super::rules::queues::{Queue, Queues};
use super::rules::workload::Workload;
use crate::quantity::Bytes;
use crate::sheet::{Cell, Change, Finding, FixCandidate};

/// No query's cost reaches it.
const HIGHEST_THRESHOLD: u64 = 1_000_000_000_000_000;
/// An allotment weighs every stage some twenty times, which past this many is left to Recommend.
const MOST_STAGES_TO_FIX: usize = 512;

impl Model<'_> {
    /// The costs that are not given, though they would select a queue.
    pub fn deciding_costs(&self) -> impl Iterator<Item = Cell> {
        let decides = self.queues.threshold < HIGHEST_THRESHOLD;
        let unknown = self.classes().filter(move |class| decides && !class.item.is_set(&COST));
        unknown.map(|class| class.item.cell(&COST))
    }

    /// For the smallest change. Queues come into it only if queries must wait.
    pub fn request(&self) -> Request {
        // A query of unknown cost might be large, and would then find a single slot.
        let threshold =
            self.deciding_costs().next().map_or(self.queues.threshold, |_| HIGHEST_THRESHOLD);
        Request {
            aim: Aim::Mend,
            queues: Some(Queues { threshold, ..self.queues }),
            wants_queues: self.has_queues(),
            may_narrow: true,
            least_limit: Bytes::ZERO,
            most_load: 1.0,
        }
    }

    /// More direct memory if the host has it, or else a new allotment of what there is.
    pub fn offer_room(&self, request: Request, finding: &mut Finding) {
        if self.first_missing().is_some() {
            return;
        }
        let spare = self.host.map(|host| self.process.direct_memory_on(host));
        if let Some(spare) = spare.filter(|&spare| spare > self.process.direct) {
            finding.try_moving_toward(self.top.change(&DIRECT, Some(spare)));
        }
        let stages: usize = self.workload.queries.iter().map(|it| it.plan.stages.len()).sum();
        if stages <= MOST_STAGES_TO_FIX {
            finding.try_setting(&self.changes_to(&allot(&self.workload, request)));
        }
    }

    /// The options that turn this workload into `allotted`.
    pub fn changes_to(&self, allotted: &Workload) -> Vec<Change> {
        let mut changes = Vec::new();
        for (class, after) in self.classes().zip(&allotted.queries) {
            let (old, new) = (class.options(), &after.class.options);
            if new.max_per_node != old.max_per_node {
                add(class.set_width(after.width.per_node), &mut changes);
            }
            if new.operator_floor != old.operator_floor && after.queue.is_none() {
                add(vec![class.values.change(&FLOOR, new.operator_floor)], &mut changes);
            }
            if new.block_size != old.block_size {
                add(vec![class.values.change(&BLOCK_SIZE, new.block_size)], &mut changes);
            }
        }
        match allotted.cluster.queues {
            Some(queues) => changes.extend(self.set_queues(&queues, allotted)),
            None => {
                let options = allotted.queries.iter().map(|query| &query.class.options);
                let budgets = options.map(|it| (it.percent_per_query, it.max_query_memory));
                changes.extend(self.set_budgets(&budgets.collect::<Vec<_>>()));
            }
        }
        changes
    }

    /// Takes each class's share and fixed amount. The most numerous class with operators gets the
    /// system values.
    pub fn set_budgets(&self, budgets: &[(f64, Bytes)]) -> Vec<Change> {
        let rank = |class: &ClassView<'_>| {
            (class.query.shares > 0, class.query.class.concurrency, usize::MAX - class.position)
        };
        let Some(usual) = self.classes().max_by_key(rank) else { return Vec::new() };
        let is_changed = |class: ClassView<'_>, budget| {
            (class.options().percent_per_query, class.options().max_query_memory) != budget
        };
        let is_system_changed = is_changed(usual, budgets[usual.position]);
        let mut changes = Vec::new();
        for (class, &(share, fixed)) in self.classes().zip(budgets) {
            let has_session = [&PERCENT.spec, &FIXED.spec]
                .iter()
                .any(|option| class.values.cell(option) != option.system_cell());
            let follows_usual = class.query.shares == 0
                || !has_session && (share, fixed) == budgets[usual.position];
            if class.position == usual.position && is_system_changed {
                changes.push(class.values.change(&PERCENT, share));
                changes.push(class.values.change(&FIXED, fixed));
            } else if !follows_usual && (is_system_changed || is_changed(class, (share, fixed))) {
                changes.push(PERCENT.set_in(class.item, share));
                changes.push(FIXED.set_in(class.item, fixed));
            }
        }
        changes
    }

    fn set_queues(&self, queues: &Queues, allotted: &Workload) -> Vec<Change> {
        let mut changes = vec![
            QUEUES.set(true),
            SMALL_SLOTS.set(queues.small),
            LARGE_SLOTS.set(queues.large),
            MEMORY_RATIO.set(queues.memory_ratio),
            RESERVE_RATIO.set(queues.reserve_ratio),
        ];
        if queues.threshold != self.queues.threshold {
            changes.push(THRESHOLD.set(queues.threshold));
        }
        if queues.operator_floor != self.queues.operator_floor {
            changes.push(FLOOR.set(queues.operator_floor));
        }
        let patience = |queue| queues.timeout_for(queue, allotted.arrivals(queue));
        let timeout = Queue::BOTH.into_iter().filter_map(patience).max();
        changes.extend(timeout.filter(|&it| it > queues.timeout_millis).map(|it| TIMEOUT.set(it)));
        changes
    }
}

/// Classes that inherit an option ask for the same change.
fn add(new: Vec<Change>, changes: &mut Vec<Change>) {
    for change in new {
        changes.retain(|earlier| earlier.cell != change.cell);
        changes.push(change);
    }
}

impl ClassView<'_> {
    /// Narrows the class. A peak that was typed stays tied to the threads that it was seen with.
    pub fn set_width(&self, width: u64) -> Vec<Change> {
        let width = width.clamp(1, self.query.width.per_node) as i64;
        let mut changes = vec![self.values.change(&MAX_PER_NODE, Some(width))];
        changes.extend(self.tie_observation());
        changes
    }

    pub fn tie_observation(&self) -> Option<Change> {
        let is_loose =
            self.query.class.data.observed.is_some() && !self.item.is_set(&OBSERVED_THREADS);
        is_loose.then(|| self.item.change(&OBSERVED_THREADS, Some(self.footprint.threads)))
    }

    /// A larger budget, or fewer threads to share it.
    pub fn slices_of(&self, target: Bytes) -> impl DoubleEndedIterator<Item = FixCandidate> {
        let query = self.query;
        let budget = (target * query.shares).up_to_multiple(Bytes::mib(1));
        let larger = query.queue.is_none().then(|| vec![self.values.change(&FIXED, budget)]);
        let width = query.budget.holds(target * query.sharing_operators()).unwrap_or(1);
        larger.into_iter().chain([self.set_width(width)]).map(FixCandidate::Set)
    }

    /// The ways to give each operator `target`.
    pub fn offer_limit(&self, target: Bytes, finding: &mut Finding) {
        finding.candidates.extend(self.slices_of(target));
        let floor = match self.query.queue {
            Some(_) => FLOOR.set(target),
            None => self.values.change(&FLOOR, target),
        };
        finding.try_setting(&[floor]);
    }
}
