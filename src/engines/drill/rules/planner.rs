//! What the planner's switches do to a plan.

use super::{options::Options, plan::Plan};

/// The `planner.enable_*` options.
#[derive(Clone, Copy)]
pub struct Switches {
    pub hash_aggregate: bool,
    pub stream_aggregate: bool,
    pub multiphase_aggregate: bool,
    pub hash_join: bool,
    pub merge_join: bool,
    pub nested_loop_join: bool,
    pub nested_loop_for_scalars_only: bool,
    pub broadcast_join: bool,
}

/// The part of a query that no enabled operator can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unplannable {
    GroupBy,
    UngroupedAggregate,
    FullJoin,
    EquiJoin,
    InequalityJoin,
}

pub fn refusals(plan: &Plan, options: &Options) -> impl Iterator<Item = Unplannable> {
    let (on, operators) = (options.switches, plan.operators());
    // A nested loop always broadcasts its right side, so it cannot keep that side's unmatched rows.
    let can_loop = on.nested_loop_join
        && !on.nested_loop_for_scalars_only
        && may_broadcast(plan.right_rows.unwrap_or(0), options);
    let loops_every_join = can_loop && !plan.has_right_join;
    [
        (
            Unplannable::GroupBy,
            operators.hash_aggregates > 0 && !(on.hash_aggregate || on.stream_aggregate),
        ),
        (Unplannable::UngroupedAggregate, plan.has_ungrouped_aggregate && !on.stream_aggregate),
        (Unplannable::FullJoin, plan.has_full_join && !on.hash_join),
        (
            Unplannable::EquiJoin,
            operators.hash_joins > 0 && !(on.hash_join || on.merge_join || loops_every_join),
        ),
        (Unplannable::InequalityJoin, plan.has_inequality_join && !can_loop),
    ]
    .into_iter()
    .filter_map(|(part, is_refused)| is_refused.then_some(part))
}

impl Switches {
    /// Replaces the operators that are switched off. A plan made under these switches stays as it is.
    pub fn apply(&self, plan: &mut Plan) {
        if !(self.multiphase_aggregate && self.hash_aggregate) {
            keep_first_phases(plan);
        }
        for operators in plan.stages.iter_mut().map(|stage| &mut stage.operators) {
            if !self.hash_aggregate {
                operators.sorts += operators.hash_aggregates;
                operators.hash_aggregates = 0;
                operators.one_phase_aggregates = 0;
            }
            if !self.hash_join {
                // A merge join sorts both sides; a nested loop buffers nothing that Drill budgets.
                operators.sorts += if self.merge_join { 2 * operators.hash_joins } else { 0 };
                operators.hash_joins = 0;
            }
        }
    }
}

/// From the root down, each second phase is followed by its first, which sees the input rows.
fn keep_first_phases(plan: &mut Plan) {
    let mut phases_above = 0;
    for operators in plan.stages.iter_mut().map(|stage| &mut stage.operators) {
        let phases = operators.aggregate_phases();
        operators.one_phase_aggregates += (phases + phases_above % 2) / 2;
        operators.hash_aggregates = operators.one_phase_aggregates;
        phases_above += phases;
    }
}

/// Whether the planner may send a join's right side to every node. Mirrors `JoinPruleBase`.
pub fn may_broadcast(right_rows: u64, options: &Options) -> bool {
    options.switches.broadcast_join && right_rows < options.broadcast_threshold
}

/// The rows that the planner charges a broadcast for. Mirrors `BroadcastExchangePrel`.
pub fn broadcast_rows(right_rows: u64, nodes: u64, options: &Options) -> f64 {
    options.broadcast_factor * right_rows as f64 * (nodes as f64 - 0.9)
}
