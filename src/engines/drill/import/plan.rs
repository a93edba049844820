//! A physical plan, whatever its format, and the inputs that it gives a class.

use std::collections::{BTreeMap, BTreeSet};

use super::{first_class, unset};
use crate::engines::drill::inputs::form::{CLASS, STAGE};
use crate::engines::drill::inputs::query as input;
use crate::engines::drill::rules::plan::{Operator, Operators, Stage};
use crate::import::{Reading, Source};
use crate::sheet::{Change, Group, Scope};
use crate::text;

/// What matters of one operator.
#[derive(Clone, Default)]
pub struct Node {
    /// Its major fragment. An exchange belongs to the one that receives.
    pub fragment: u32,
    pub id: u32,
    pub role: Role,
    pub rows: Option<f64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    Buffered(Operator),
    OnePhaseAggregate,
    UngroupedAggregate,
    /// With its row groups, if the plan gives them.
    Scan(Option<u64>),
    Exchange,
    /// An exchange with a single receiver.
    Gather,
    /// An exchange with one receiver on each node.
    Mux,
    Writer,
    #[default]
    Other,
}

/// Each major fragment's part of a working set.
pub type Shares = BTreeMap<u32, f64>;

#[derive(Default)]
pub struct PlanRead {
    pub line: usize,
    pub nodes: Vec<Node>,
    pub has_full_join: bool,
    pub has_right_join: bool,
    pub right_rows: Option<f64>,
    pub cost: Option<f64>,
}

impl PlanRead {
    /// The sum of the row estimates, if every operator has one. Mirrors `PhysicalPlan.totalCost`.
    pub fn summed_rows(&self) -> Option<f64> {
        self.nodes.iter().map(|node| node.rows).sum()
    }

    pub fn note_right_side(&mut self, rows: Option<f64>) {
        self.right_rows = self.right_rows.into_iter().chain(rows).reduce(f64::max);
    }

    /// With their fragments, those that have buffered operators first. One that only passes rows
    /// on for its node is left out.
    pub fn stages(&self) -> Vec<(u32, Stage)> {
        let mut stages = BTreeMap::from([(0, Stage { splits: Some(1), ..Stage::default() })]);
        for node in &self.nodes {
            add(node, stages.entry(node.fragment).or_default());
        }
        let (mut listed, mut plain): (Vec<_>, Vec<_>) =
            stages.into_iter().partition(|(_, stage)| stage.operators.total() > 0);
        let muxes = self.nodes.iter().filter(|node| node.role == Role::Mux);
        let muxes: BTreeSet<_> = muxes.map(|node| node.fragment).collect();
        plain.retain(|(fragment, _)| !muxes.contains(fragment));
        plain.truncate(usize::from(Group::MOST_ITEMS).saturating_sub(listed.len()));
        listed.append(&mut plain);
        listed
    }

    pub fn operators(&self) -> Operators {
        let mut all = Stage::default();
        self.nodes.iter().for_each(|node| add(node, &mut all));
        all.operators
    }

    /// Whether a class can list its stages.
    pub fn has_stages(&self) -> bool {
        self.summed_rows().is_some() && self.stages().len() <= Group::MOST_ITEMS.into()
    }

    /// Replaces the plan of `class`, and what was observed of its earlier plan.
    pub fn write(&self, class: Scope, shares: Option<&Shares>, reading: &mut Reading<'_>) {
        let line = self.line;
        for change in counts(class, &self.operators()) {
            reading.put(change, line);
        }
        let has = |role: Role| self.nodes.iter().any(|node| node.role == role);
        let facts = [
            class.change(&input::FULL_JOIN, self.has_full_join),
            class.change(&input::RIGHT_JOIN, self.has_right_join),
            class.change(&input::UNGROUPED_AGGREGATE, has(Role::UngroupedAggregate)),
            class.change(&input::COST, self.cost.map(|cost| (cost as u64).min(i64::MAX as u64))),
            class.change(&input::RIGHT_ROWS, self.right_rows.map(whole_rows)),
            class.change(&input::INEQUALITY_JOIN, false),
            class.change(&input::WRITES, has(Role::Writer)),
            class.change(&input::INSTANCES, None),
        ];
        put_unusual(facts.into_iter(), line, reading);
        forget_observations(class, line, reading);

        reading.clear(class, &STAGE);
        if self.has_stages() {
            for (fragment, stage) in self.stages() {
                let share = shares.and_then(|shares| shares.get(&fragment));
                let working_share = share.map(|share| (share.min(1.0) * 1e4).round() / 1e4);
                write_stage(&Stage { working_share, ..stage }, class, line, reading);
            }
        } else if self.summed_rows().is_some() {
            reading.observe(
                line,
                text!(
                    "The plan has more stages than a class holds, so only its operators are \
                     counted."
                ),
            );
        }
    }
}

/// A working set that came with a peak is a profile's. One that was typed stays.
fn forget_observations(class: Scope, line: usize, reading: &mut Reading<'_>) {
    let item = reading.scenario().item(class);
    if item.is_some_and(|item| item.is_set(&input::OPERATORS_PEAK)) {
        unset(reading, class.cell(&input::WORKING_SET.spec), line);
    }
    let sizes = [
        &input::QUERY_PEAK,
        &input::OPERATORS_PEAK,
        &input::SORT_PEAK,
        &input::AGGREGATE_PEAK,
        &input::JOIN_PEAK,
        &input::SPILLED,
    ];
    for observed in sizes.map(|size| &size.spec).into_iter().chain([&input::OBSERVED_THREADS.spec])
    {
        unset(reading, class.cell(observed), line);
    }
}

/// Past the input's limit, more rows would not widen a stage.
fn whole_rows(rows: f64) -> u64 {
    (rows.ceil() as u64).min(input::STAGE_ROWS.spec.most as u64)
}

fn add(node: &Node, stage: &mut Stage) {
    let operators = &mut stage.operators;
    let splits = match node.role {
        Role::Scan(splits) => splits,
        Role::Gather => Some(1),
        _ => None,
    };
    match node.role {
        Role::Buffered(Operator::Sort) => operators.sorts += 1,
        Role::Buffered(Operator::HashAggregate) | Role::OnePhaseAggregate => {
            operators.hash_aggregates += 1
        }
        Role::Buffered(Operator::HashJoin) => operators.hash_joins += 1,
        Role::Buffered(Operator::SetOperation) => operators.set_operations += 1,
        _ => {}
    }
    operators.one_phase_aggregates += u64::from(node.role == Role::OnePhaseAggregate);
    stage.writes |= node.role == Role::Writer;
    stage.splits = stage.splits.into_iter().chain(splits).min();
    if !matches!(node.role, Role::Exchange | Role::Gather | Role::Mux) {
        stage.rows = stage.rows.max(node.rows.map(whole_rows));
    }
}

fn counts(scope: Scope, operators: &Operators) -> [Change; 5] {
    [
        scope.change(&input::SORTS, operators.sorts),
        scope.change(&input::HASH_AGGREGATES, operators.hash_aggregates),
        scope.change(&input::HASH_JOINS, operators.hash_joins),
        scope.change(&input::SET_OPERATIONS, operators.set_operations),
        scope.change(&input::ONE_PHASE, operators.one_phase_aggregates),
    ]
}

fn write_stage(stage: &Stage, class: Scope, line: usize, reading: &mut Reading<'_>) {
    if let Some(scope) = reading.add_item(class, &STAGE, line) {
        let bounds = [
            scope.change(&input::STAGE_ROWS, stage.rows),
            scope.change(&input::SPLITS, stage.splits),
            scope.change(&input::WRITES, stage.writes),
            scope.change(&input::WORKING_SHARE, stage.working_share),
        ];
        put_unusual(bounds.into_iter().chain(counts(scope, &stage.operators)), line, reading);
    }
}

/// Keeps defaults out of the list of what was read.
fn put_unusual(changes: impl Iterator<Item = Change>, line: usize, reading: &mut Reading<'_>) {
    for change in changes {
        if change.value == change.cell.input.default() {
            unset(reading, change.cell, line);
        } else {
            reading.put(change, line);
        }
    }
}

/// Asks which class the file's query belongs to; the first until there is an answer.
pub fn choose_class(source: &Source<'_>, reading: &mut Reading<'_>) -> Scope {
    let classes: Vec<_> =
        reading.scenario().top().items(&CLASS).map(|class| (class.index(), class.scope)).collect();
    let options =
        classes.iter().map(|(index, _)| format!("Class {index}")).chain(["A new class".into()]);
    let file =
        reading.sources().iter().take_while(|other| !std::ptr::addr_eq(*other, source)).count();
    let chosen = reading.choose(
        &format!("class.{}", file + 1),
        "Which class of queries is this?",
        options.collect(),
        0,
    );
    let known = classes.get(chosen).map(|&(_, scope)| scope);
    known.or_else(|| reading.add_item(Scope::TOP, &CLASS, 0)).unwrap_or(first_class())
}
