//! What the known inputs ask of each setting, before the host has its say.

use crate::engines::ignite::inputs::{HEAP, HOT_SHARE, ROWS, table};
use crate::engines::ignite::model::{Demand, Model, quota_input};
use crate::engines::ignite::rules::heap;
use crate::engines::ignite::rules::operator::Operator;
use crate::engines::ignite::rules::quota::{BLOCK, Level};
use crate::engines::ignite::rules::region::{Mode, WORKABLE};
use crate::engines::ignite::rules::rounding::{self, COMFORTABLE, TIGHT, with_margin};
use crate::quantity::Bytes;
use crate::sheet::outlook::FULL_SPEED;
use crate::sheet::{Cell, Exhausted, Mark, Scenario};

/// A round size at which references are still compressed.
pub const LARGEST_USUAL_HEAP: Bytes = Bytes::gib(31);

/// How much room is left, from the most to the least.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    Comfortable,
    /// Just clear of every warning.
    Tight,
    /// The heap holds what these queries occupy under the quota, but not the quota itself.
    Narrow,
    /// It works, and no more.
    Bare,
}

impl Fit {
    /// The least that a setting may have and still be left alone.
    pub fn tolerated(self) -> Self {
        if self == Self::Comfortable { Self::Tight } else { self }
    }

    fn pad(self, size: Bytes) -> Bytes {
        match self {
            Self::Comfortable => with_margin(size, COMFORTABLE),
            Self::Tight | Self::Narrow => with_margin(size, TIGHT),
            Self::Bare => size,
        }
    }

    fn round(self, size: Bytes) -> Bytes {
        match self {
            Self::Comfortable => rounding::up(size),
            Self::Tight => rounding::finely_up(size),
            Self::Narrow => rounding::barely_up(size),
            Self::Bare => size.up_to_multiple(Bytes::mib(1)),
        }
    }
}

pub struct Needs<'a> {
    pub scenario: &'a Scenario,
    pub model: Model<'a>,
    /// Whether every operator has its rows.
    pub knows_queries: bool,
    pub is_planning: bool,
}

impl<'a> Needs<'a> {
    pub fn of(scenario: &'a Scenario, is_planning: bool) -> Self {
        let model = Model::read(scenario.top());
        let mut operators = model.running().flat_map(|class| class.each_operator());
        let has_rows = operators.all(|(item, it)| it.kind.streams() || item.is_set(&ROWS));
        drop(operators);
        Self { scenario, knows_queries: model.has_queries && has_rows, model, is_planning }
    }

    pub fn is_locked(&self, cell: Cell) -> bool {
        self.scenario.has_mark(cell, Mark::Locked)
    }

    /// The value at which a pasted error shows that this setting ran out.
    pub fn ran_out(&self, cell: Cell) -> Option<Bytes> {
        let top = self.model.top;
        let incidents = top.incidents().iter();
        let may_rise = |limit: Exhausted| limit.cell == cell && limit.unknown_room.is_none();
        let mut limits = incidents.filter(|it| it.limit(top).is_some_and(may_rise));
        // The error of a crowded host has a ratio for its limit, which is less than any size.
        limits.find_map(|it| it.ran_out_at().filter(|&at| at >= 1024.0)).map(|at| Bytes(at as u128))
    }

    /// The work was cut off before its peak, so the need is unknown and the step is large.
    fn after_error(&self, cell: Cell, fit: Fit) -> Bytes {
        let failed = self.ran_out(cell).unwrap_or_default();
        if fit == Fit::Comfortable { failed * 2 } else { with_margin(failed, COMFORTABLE) }
    }

    pub fn demand_on(&self, heap: Bytes) -> Demand {
        if self.knows_queries { self.model.demand_on(heap) } else { Demand::default() }
    }

    /// Whether a quota that is off should be turned on. One would break some aggregates, so this
    /// takes queries that are known to have none.
    pub fn adds_quotas(&self, fit: Fit) -> bool {
        let mut operators = self.model.running().flat_map(|class| &class.operators);
        self.knows_queries && fit != Fit::Bare && !operators.any(Operator::fails_when_sized)
    }

    /// `None` when nothing known asks for this quota.
    pub fn quota(&self, level: Level, demand: Demand, fit: Fit) -> Option<Bytes> {
        let cell = |level| self.model.top.cell(quota_input(level));
        let is_wanted = self.model.quotas.at(level).is_some() || self.adds_quotas(fit);
        let of_one = fit.pad(demand.largest).max(self.after_error(cell(Level::Query), fit));
        let size = match level {
            Level::Query => of_one,
            Level::Global => {
                of_one.max(fit.pad(demand.reserved)).max(self.after_error(cell(level), fit))
            }
        };
        let is_known = self.knows_queries || size > Bytes::ZERO;
        (self.model.runs_calcite() && is_wanted && is_known).then(|| fit.round(size.max(BLOCK)))
    }

    /// The least heap from `start` that will do. A larger heap can widen the rows that it must hold.
    pub fn heap_from(&self, start: Bytes, fit: Fit) -> Bytes {
        let mut heap = start;
        loop {
            let needed = self.heap_for(self.demand_on(heap), fit);
            if needed <= heap || heap >= Bytes::LIMIT {
                return heap;
            }
            let rounded = fit.round(needed);
            heap = if needed <= LARGEST_USUAL_HEAP {
                rounded.min(LARGEST_USUAL_HEAP)
            } else {
                rounded
            };
        }
    }

    fn heap_for(&self, demand: Demand, fit: Fit) -> Bytes {
        let (top, reserve) = (self.model.top, self.model.reserve());
        let in_force = |level| match self.is_locked(top.cell(quota_input(level))) {
            true => self.model.quotas.at(level),
            false => self.quota(level, demand, fit),
        };
        let quota = in_force(Level::Global).or(in_force(Level::Query)).unwrap_or_default();
        let heap = match fit {
            Fit::Comfortable | Fit::Tight => reserve.heap_with(quota.max(fit.pad(demand.occupied))),
            Fit::Narrow => reserve.heap_with(demand.admitted_by(quota).max(demand.occupied)),
            Fit::Bare => heap::holding(demand.occupied + reserve.own),
        };
        heap.max(quota + Bytes(1)).max(self.after_error(top.cell(&HEAP), fit))
    }

    /// A region's data, unless it rests on a guess.
    pub fn data(&self, position: usize) -> Option<Bytes> {
        let mut tables =
            self.model.tables.iter().filter(|it| it.region.unwrap_or_default() == position);
        let is_guess = tables.any(|it| it.shape.is_unbounded || !it.item.is_set(&table::COLUMNS));
        self.model.regions[position].data.filter(|_| !is_guess || self.is_planning)
    }

    /// The size at which a region has all the data that it should have in RAM.
    pub fn region_at_best(&self, position: usize, fit: Fit) -> Option<Bytes> {
        let (region, data) = (&self.model.regions[position], self.data(position)?);
        let hot = Bytes((data.as_f64() * self.model.top.get(&HOT_SHARE)) as u128);
        Some(region.size_for(if region.is_persistent() { hot } else { fit.pad(data) }))
    }

    /// The least that a region must have. `None` when nothing is known of its data.
    pub fn region(&self, position: usize, fit: Fit) -> Option<Bytes> {
        let region = &self.model.regions[position];
        let must_hold_all = region.pages.mode == Mode::InMemory || self.model.top.get(&FULL_SPEED);
        let for_data = self.region_at_best(position, fit).map(|best| match must_hold_all {
            true => best.max(WORKABLE),
            false => WORKABLE,
        });
        let cell = region.item.cell(region.size_input);
        let for_error = self.ran_out(cell).map(|_| self.after_error(cell, fit));
        for_data.max(for_error).map(|size| fit.round(size))
    }
}
