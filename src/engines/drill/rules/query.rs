//! One class of queries, planned and budgeted.

use super::{
    data::{Data, Needs},
    memory::{self, SORT_FLOOR, UNBUDGETED_LIMIT},
    options::Options,
    plan::{Operator, Operators, Plan},
    queues::{Queue, Queues},
    width::Width,
};
use crate::quantity::Bytes;

/// The nodes that queries run on.
#[derive(Clone, Copy)]
pub struct Cluster {
    pub nodes: u64,
    pub cores: u64,
    pub direct: Bytes,
    /// The boot setting `drill.memory.top.max`.
    pub allocator_cap: Bytes,
    /// `None` with queues off.
    pub queues: Option<Queues>,
}

/// Queries that look alike.
#[derive(Clone)]
pub struct Class {
    pub concurrency: u64,
    pub plan: Plan,
    pub cost: u64,
    /// The buffered instances on the busiest node, if they were counted.
    pub instances: Option<u64>,
    pub options: Options,
    pub data: Data,
    pub needs: Needs,
}

/// What Drill gives one query of a class.
pub struct Query {
    pub class: Class,
    /// The class's plan after the planner's switches.
    pub plan: Plan,
    pub operators: Operators,
    pub width: Width,
    /// Each stage's threads in the whole cluster.
    pub stage_widths: Vec<u64>,
    /// The operator instances on the busiest node.
    pub instances: Operators,
    pub queue: Option<Queue>,
    pub budget: Bytes,
    /// The number of shares that the budget is cut into. With none, nothing is budgeted.
    pub shares: u64,
    pub floor: Bytes,
}

impl Query {
    pub fn new(class: Class, cluster: &Cluster) -> Self {
        let options = &class.options;
        let mut plan = class.plan.clone();
        options.switches.apply(&mut plan);
        let operators = plan.operators();
        let width = Width::new(cluster.nodes, cluster.cores, options);
        let stage_widths: Vec<_> = plan
            .stages
            .iter()
            .map(|stage| stage.most_threads(width.per_query, options.slice_target))
            .collect();
        let instances = busiest_node(&plan, &stage_widths, &width);
        let (queue, budget, shares, floor) = match &cluster.queues {
            // Mirrors `ThrottledResourceManager`, which counts the instances that really run.
            Some(queues) => {
                let queue = queues.select(class.cost);
                let shares = class.instances.unwrap_or(instances.total());
                (Some(queue), queues.budget(queue), shares, queues.operator_floor)
            }
            None => (
                None,
                memory::query_memory(cluster.direct, cluster.allocator_cap, options),
                memory::budgeted(&operators, options) * width.per_node,
                options.operator_floor,
            ),
        };
        Self {
            class,
            plan,
            operators,
            width,
            stage_widths,
            instances,
            queue,
            budget,
            shares,
            floor,
        }
    }

    /// One share of the budget, before any floor.
    pub fn slice(&self) -> Bytes {
        // Dividing by a negative width leaves Drill a negative slice.
        if self.queue.is_none() && self.width.configured < 0 {
            return Bytes::ZERO;
        }
        self.budget / self.shares.max(1)
    }

    /// The limit of one budgeted hash operator instance.
    pub fn operator_limit(&self) -> Bytes {
        if self.shares == 0 { UNBUDGETED_LIMIT } else { self.limit_for(self.slice()) }
    }

    pub fn limit_for(&self, slice: Bytes) -> Bytes {
        let limit = slice.max(self.floor);
        if self.queue.is_some() { limit.min(UNBUDGETED_LIMIT) } else { limit }
    }

    /// The operators that the budget is divided among, each counted once.
    pub fn sharing_operators(&self) -> u64 {
        match self.queue {
            Some(_) => self.operators.total(),
            None => memory::budgeted(&self.operators, &self.class.options),
        }
    }

    /// Whether a switch put sorts in place of hash operators. The planner may find that one serves two.
    pub fn has_added_sorts(&self) -> bool {
        self.operators.sorts > self.class.plan.operators().sorts
    }

    /// Only queues divide by the instances that really run.
    pub fn counted_instances(&self) -> Option<u64> {
        self.queue.and(self.class.instances)
    }

    /// Whether random placement cannot change the instances on the busiest node.
    pub fn is_evenly_spread(&self) -> bool {
        let stages = self.plan.stages.iter().zip(&self.stage_widths);
        let uneven = stages.filter(|&(stage, threads)| {
            stage.operators.total() > 0 && threads % self.width.nodes > 0
        });
        self.plan.is_staged && uneven.count() <= 1
    }

    /// The part of the budget that one instance stands for, if it has one.
    pub fn share(&self, operator: Operator) -> Option<Bytes> {
        let is_budgeted =
            self.queue.is_some() || memory::is_budgeted(operator, &self.class.options);
        let least = if operator == Operator::Sort { SORT_FLOOR } else { Bytes::ZERO };
        is_budgeted.then(|| self.operator_limit().max(least))
    }

    /// The limit that one instance starts with.
    pub fn limit(&self, operator: Operator) -> Bytes {
        // With queues off, a set operation's share is lost when the plan is copied into fragments.
        let is_lost = operator == Operator::SetOperation && self.queue.is_none();
        self.share(operator).filter(|_| !is_lost).unwrap_or(UNBUDGETED_LIMIT)
    }

    /// All shares on the busiest node, which the floors can push past the budget.
    pub fn worst_case(&self) -> Bytes {
        let of_kind = |kind| Some(self.share(kind)? * self.instances.count(kind));
        let all: Bytes = Operator::ALL.into_iter().filter_map(of_kind).sum();
        match (self.counted_instances(), self.instances.total()) {
            (Some(counted), 0) => self.operator_limit() * counted,
            (Some(counted), expected) => all * counted / expected,
            (None, _) => all,
        }
    }

    /// What one query may take on a node.
    pub fn need(&self) -> Bytes {
        self.budget.max(self.worst_case())
    }

    /// The most of a stage's `threads` that run on one node.
    pub fn on_busiest_node(&self, threads: u64) -> u64 {
        on_node(&self.plan, threads, &self.width)
    }
}

fn on_node(plan: &Plan, threads: u64, width: &Width) -> u64 {
    if plan.is_staged { width.on_busiest_node(threads) } else { width.on_full_node() }
}

/// Each stage starts at a random node, so the remainders of all may meet on one.
fn busiest_node(plan: &Plan, stage_widths: &[u64], width: &Width) -> Operators {
    let mut instances = Operators::default();
    for (stage, &threads) in plan.stages.iter().zip(stage_widths) {
        instances.add(&stage.operators, on_node(plan, threads, width));
    }
    instances
}
