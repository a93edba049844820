//! Pools for the query classes: their slots and their memory. A limit that works stays.

use std::rc::Rc;

use super::{advise, follow, with_margin};
use crate::advice::{Advice, Draft};
use crate::engines::singlestore::inputs::{cluster, pool, query, variables};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::report::known;
use crate::engines::singlestore::rules::memory::{NARROW_PERCENT, percent_of};
use crate::engines::singlestore::rules::pools::{DEFAULT_POOL, LEAST_MEMORY_PERCENT, Pool};
use crate::engines::singlestore::rules::traffic::Class;
use crate::quantity::Bytes;
use crate::sheet::{Mark, Scope};
use crate::text;
use crate::text::Text;

fn knows_load(model: &Model<'_>) -> bool {
    model.top.is_set(&cluster::AGGREGATORS) && known::knows_concurrency(model.top)
}

fn knows_memory(model: &Model<'_>) -> bool {
    knows_load(model) && model.leaf.is_known() && known::knows_stored(model.top)
}

/// Gives each of several classes a pool, where they compete for a queue or for memory. Classes
/// that were derived from a log are no users or sessions, and cannot be put in one.
pub fn separate_classes(draft: &mut Draft) {
    let before = draft.scenario().clone();
    let model = Model::read(before.top());
    let competes = |class: &&Class| {
        class.concurrency > 0 && (class.queue.is_some() || class.query.memory.is_some())
    };
    let is_derived = before.marked(Mark::Assumed).iter().any(|it| *it.input == query::MEMORY.spec);
    if !knows_load(&model) || is_derived || model.classes.iter().filter(competes).count() < 2 {
        return;
    }
    for class in model.classes.iter().filter(competes) {
        let reason = text!(
            "Room for its {} queries and a quarter more, alike on each aggregator.",
            class.concurrency
        );
        let slots = model.concurrency_for(with_margin(class.concurrency.into()) as u64);
        let why = text!("A pool of its own keeps one class from crowding out the others.");
        if let Some(pool) = add_pool(draft, class, why) {
            draft.set(pool.change(&pool::MAX_CONCURRENCY, Some(slots)), reason);
        }
    }
}

/// A new pool for a class that has none, as far as the engine's limit on pools allows.
fn add_pool(draft: &mut Draft, class: &Class, reason: Text) -> Option<Scope> {
    let scenario = draft.scenario();
    let top = scenario.top();
    let name: Rc<str> = format!("class_{}", class.number).into();
    let membership = class.scope.change(&pool::RESOURCE_POOL, Some(name.clone()));
    let is_free = class.pool.is_none()
        && scenario.value(membership.cell).is_none()
        && scenario.is_open_to_advice(membership.cell)
        && (top.items(&pool::POOL).count() as u64) < top.get(&variables::MAX_POOLS)
        && !top.items(&pool::POOL).any(|it| pool::POOL.name_of(it).eq_ignore_ascii_case(&name));
    let scope = is_free.then(|| draft.add_item(Scope::TOP, &pool::POOL))??;
    draft.set(scope.change(&pool::NAME, Some(name)), reason);
    draft.set(membership, text!("Its users or sessions must then be given this pool."));
    Some(scope)
}

/// A limit on work that may wait is the admin's choice, and stays.
pub fn slots(model: &Model<'_>) -> Vec<Advice> {
    more_slots(model, Class::must_run)
}

pub fn slots_for_all(model: &Model<'_>) -> Vec<Advice> {
    more_slots(model, |_| true)
}

fn more_slots(model: &Model<'_>, counts: fn(&Class) -> bool) -> Vec<Advice> {
    let raise = |pool: &Pool| {
        let wanted: u64 = model.classes_of(pool).map(|class| class.concurrency).sum();
        let is_short = model.pool_slots(pool)? < wanted && model.classes_of(pool).any(counts);
        let change = pool.scope.change(&pool::MAX_CONCURRENCY, Some(model.concurrency_for(wanted)));
        let reason = text!("Room for {} queries at once, alike on each aggregator.", wanted);
        is_short.then(|| advise(change, reason))
    };
    model.pools.iter().filter(|_| knows_load(model)).filter_map(raise).collect()
}

/// Workload management never queues small queries, so only a pool can keep those that may wait
/// within a leaf's memory.
pub fn hold_back(draft: &mut Draft) {
    let before = draft.scenario().clone();
    let model = Model::read(before.top());
    let is_held = |class: &&Class| {
        let is_alone = model.pool_of(class).is_none_or(|pool| model.classes_of(pool).count() == 1);
        class.may_wait && class.queue.is_none() && class.running_memory() > Bytes::ZERO && is_alone
    };
    let held: Bytes = model.classes.iter().filter(is_held).map(Class::running_memory).sum();
    let others = model.running_memory().saturating_sub(held);
    let room =
        percent_of(model.leaf.maximum(), NARROW_PERCENT).saturating_sub(model.leaf.stored + others);
    if !knows_memory(&model) || held <= room {
        return;
    }
    for class in model.classes.iter().filter(is_held) {
        let fitting = (u128::from(class.running) * room.0 / held.0) as u64;
        let each = fitting / model.manager.in_use;
        if each == 0 {
            continue;
        }
        let why = text!("Only a pool makes small queries wait.");
        let own = model.pool_of(class).map(|pool| pool.scope);
        if let Some(pool) = own.or_else(|| add_pool(draft, class, why)) {
            let reason =
                text!("A leaf's memory holds {} of these queries; the rest wait.", fitting);
            draft.set(pool.change(&pool::MAX_CONCURRENCY, Some(each * model.aggregators)), reason);
        }
    }
}

/// Sizes the pools that the advice has added, and all others too if one of them is short.
pub fn share_memory(draft: &mut Draft, existing: &[Scope]) {
    follow(draft, &|model| if knows_memory(model) { memory(model, existing) } else { Vec::new() });
}

/// Each pool gets its need, and of the memory that no pool claims a part in proportion.
fn memory(model: &Model<'_>, existing: &[Scope]) -> Vec<Advice> {
    let available = model.leaf.for_queries();
    let need = |pool: &Pool| {
        let each = model.classes_of(pool).map(|class| Some(class.query.memory? * class.running));
        each.sum::<Option<Bytes>>().filter(|&need| need > Bytes::ZERO)
    };
    let least = |need: Bytes| {
        (need.0 * 100).div_ceil(available.0.max(1)).clamp(LEAST_MEMORY_PERCENT.into(), 100) as u64
    };
    let is_short = model.pools.iter().any(|pool| need(pool) > Some(pool.memory(available)));
    let is_sized = |pool: &&Pool| {
        let is_open = !existing.contains(&pool.scope) || is_short && pool.memory_percent.is_some();
        is_open && need(pool).is_some() && !pool.is_named(DEFAULT_POOL)
    };
    let (sized, others): (Vec<&Pool>, Vec<&Pool>) = model.pools.iter().partition(is_sized);
    let kept: u64 = others.iter().filter_map(|pool| pool.memory_percent).sum();
    let claimed: u64 = sized.iter().filter_map(|pool| need(pool)).map(least).sum();
    let free = 100_u64.saturating_sub(kept);
    let share = |pool: &Pool| {
        let need = need(pool)?;
        let percent = least(need) * free.max(claimed) / claimed;
        let reason =
            text!("Its queries take {} on a leaf; what is spare is shared in proportion.", need);
        let is_useful = is_short || claimed <= free && percent < 100;
        is_useful.then(|| advise(pool.scope.change(&pool::MEMORY, Some(percent)), reason))
    };
    sized.into_iter().filter_map(share).collect()
}
