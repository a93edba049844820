//! Settings that share a node's memory among the classes, for fixes and recommendations alike.
//!
//! Each class gets memory in proportion to what one thread of it needs, so all can run equally wide.

use crate::engines::drill::inputs::options::{
    FIXED, LARGE_SLOTS, MAX_PER_NODE, MEMORY_RATIO, PERCENT, SMALL_SLOTS,
};
use crate::engines::drill::model::{ClassView, Model};
use crate::engines::drill::rules::memory::SORT_FLOOR;
use crate::engines::drill::rules::queues::Queue;
use crate::quantity::Bytes;
use crate::sheet::{Change, Value};

const MIB: Bytes = Bytes::mib(1);

/// What one thread of a class needs for all its operators, in whole MiB.
pub fn thread_need(class: ClassView<'_>) -> Bytes {
    let query = class.query;
    let sort_floor = if query.operators.sorts > 0 { SORT_FLOOR } else { Bytes::ZERO };
    let each = query.floor.max(sort_floor).max(class.operator_need());
    (each * query.sharing_operators()).up_to_multiple(MIB).max(MIB)
}

/// What all queries need with one thread each.
pub fn least_demand(model: &Model<'_>) -> Bytes {
    model.classes().map(|class| thread_need(class) * class.query.class.concurrency).sum()
}

/// The threads on a node at which every query fits with queues off; 0 if one is too many.
pub fn affordable_width(model: &Model<'_>) -> u64 {
    model.workload.managed().holds(least_demand(model)).unwrap_or(u64::MAX)
}

/// Each class's budget with queues off.
pub fn budgets(model: &Model<'_>) -> Vec<Bytes> {
    let (managed, all) = (model.workload.managed(), least_demand(model).max(MIB));
    let budget = |class| Bytes(managed.0 * thread_need(class).0 / all.0).min(managed);
    model.classes().map(budget).collect()
}

/// Sets both memory options of each class. The most numerous class with operators gets the system values.
pub fn set_budgets(model: &Model<'_>, budgets: &[Bytes], direct: Bytes) -> Vec<Change> {
    let rank = |class: &ClassView<'_>| {
        (class.query.shares > 0, class.query.class.concurrency, usize::MAX - class.position)
    };
    let usual = model.classes().max_by_key(rank).map(|class| class.position);
    let mut changes = Vec::new();
    for (class, &budget) in model.classes().zip(budgets) {
        // The byte that is forgiven keeps a round share, such as 5%, round.
        let share = (budget.as_f64() + 1.0) / direct.as_f64().max(1.0);
        let percent = Value::Real((share * 1e4).floor() / 1e4);
        let fixed = Value::Whole(budget.down_to_multiple(MIB).max(MIB).0 as i64);
        for (option, value) in [(&PERCENT.spec, percent), (&FIXED.spec, fixed)] {
            let is_usual = Some(class.position) == usual;
            let cell = if is_usual {
                class.values.cell(option)
            } else {
                class.item.scope.cell(&option.session)
            };
            changes.push(Change { cell, value: Some(value) });
        }
    }
    changes
}

/// Narrows each class that is wider than `width`.
pub fn narrow_to(model: &Model<'_>, width: u64) -> Vec<Change> {
    let mut changes = Vec::new();
    for class in model.classes().filter(|class| class.query.width.per_node > width.max(1)) {
        let change = class.set_width(width);
        if !changes.contains(&change) {
            changes.push(change);
        }
    }
    changes
}

/// Queue settings for the workload, and the threads that they leave room for.
pub struct SlotPlan {
    pub small: u64,
    pub large: u64,
    pub ratio: u64,
    /// 0 if even a single slot in each queue is too much.
    pub width: u64,
}

impl SlotPlan {
    /// A slot for every query or, if `available` is too little for that, as many as it holds.
    pub fn new(model: &Model<'_>, available: Bytes) -> Self {
        let [(small, small_need), (large, large_need)] = Queue::BOTH.map(|queue| {
            let classes = || {
                model.classes().filter(|class| model.queues.select(class.query.class.cost) == queue)
            };
            let arrivals: u64 = classes().map(|class| class.query.class.concurrency).sum();
            (arrivals, classes().map(thread_need).max().unwrap_or_default().whole_mib())
        });
        let ratio =
            if small_need == 0 { 1 } else { large_need.div_ceil(small_need).clamp(1, 1000) };
        let units = available.whole_mib() / small_need.max(large_need.div_ceil(ratio)).max(1);
        let (small, large) = (small.clamp(1, 100_000), large.clamp(1, 10_000));
        let fitting_large = (large * units / (ratio * large + small)).clamp(1, large);
        let fitting_small = units.saturating_sub(ratio * fitting_large).clamp(1, small);
        Self {
            small: fitting_small,
            large: fitting_large,
            ratio,
            width: units / (ratio * fitting_large + fitting_small),
        }
    }

    pub fn changes(&self) -> [Change; 3] {
        [
            SMALL_SLOTS.set(self.small),
            LARGE_SLOTS.set(self.large),
            MEMORY_RATIO.set(self.ratio as f64),
        ]
    }
}

impl ClassView<'_> {
    pub fn set_width(&self, width: u64) -> Change {
        self.values.change(&MAX_PER_NODE, Some(width.clamp(1, self.query.width.per_node) as i64))
    }
}
