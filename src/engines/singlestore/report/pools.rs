//! Each pool against the query classes that run in it.

use super::figures;
use super::{about_queueing, documented_if, error_if, percent};
use crate::engines::singlestore::inputs::{cluster, pool, query};
use crate::engines::singlestore::model::{Class, Model};
use crate::engines::singlestore::rules::pools::{Pool, TIMEOUT_STEP};
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Report, Severity};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut Report) {
    for pool in &model.pools {
        memory_figures(model, pool, report);
        memory_use(model, pool, report);
        slot_figures(model, pool, report);
        slot_use(model, pool, report);
        timeout(model, pool, report);
    }
    if model.pools.iter().any(|pool| pool.memory_percent.is_some()) {
        report.not_checked(text!("the pools' memory use on aggregators"));
    }
}

fn memory_figures(model: &Model<'_>, pool: &Pool, report: &mut Report) {
    let available = model.leaf.for_queries();
    let share = |of: Bytes| text!("{} × {}", percent(pool.memory_percent.unwrap_or(100)), of);
    let basis = documented_if(!model.leaf.is_assumed());
    report.figure_at(
        pool.scope,
        &figures::POOL_MEMORY,
        pool.memory(available),
        basis,
        share(available),
    );
    if let Some((given, cap)) = pool.query_memory_percent.zip(pool.query_memory(available)) {
        let working = text!("{} × {}", percent(given), available);
        report.figure_at(pool.scope, &figures::POOL_QUERY_MEMORY, cap, Basis::Estimate, working);
    }
    if let Some(memory) = model.top.get(&cluster::AGGREGATOR_MEMORY) {
        let spec = &figures::POOL_AGGREGATOR_MEMORY;
        report.figure_at(pool.scope, spec, pool.memory(memory), Basis::Documented, share(memory));
    }
}

fn memory_use(model: &Model<'_>, pool: &Pool, report: &mut Report) {
    let available = model.leaf.for_queries();
    let members = || model.classes_of(pool).filter(|class| class.running > 0);
    let largest = members().filter_map(|class| class.query.memory).max().unwrap_or_default();
    let (running, cap) =
        (members().map(Class::running_memory).sum::<Bytes>(), pool.memory(available));
    if running > cap && cap < available {
        let (severity, who, need) = if largest > cap {
            (error_if(!model.leaf.is_assumed()), "One query takes", largest)
        } else {
            (Severity::Warning, "Running queries may take", running)
        };
        let message =
            text!("{} {} on a leaf, and pool `{}` has {}.", who, need, pool.name.clone(), cap);
        report
            .finding(severity, "memory_exceeded", message)
            .at(pool.scope)
            .detail(text!("The query that takes the pool past its cap fails."))
            .try_moving_toward(pool.scope.change(&pool::MEMORY, Some(100)));
    }
    if let Some(cap) = pool.query_memory(available).filter(|&cap| largest > cap) {
        let message = text!(
            "One query takes {} on a leaf, and pool `{}` allows each {}.",
            largest,
            pool.name.clone(),
            cap
        );
        report
            .finding(Severity::Warning, "query_cap_exceeded", message)
            .at(pool.scope)
            .try_moving_toward(pool.scope.change(&pool::QUERY_MEMORY, Some(100)));
    }
}

fn slot_figures(model: &Model<'_>, pool: &Pool, report: &mut Report) {
    let (aggregators, each) = (model.aggregators, pool.slots_per_aggregator(model.aggregators));
    let (division, product) = match pool.max_concurrency.zip(each) {
        Some((most, each)) => (
            text!("⌊{} ÷ {} aggregators⌋", most, aggregators),
            text!("{} × {} aggregators", each, model.manager.in_use),
        ),
        None => (text!("no `max_concurrency`"), text!("no `max_concurrency`")),
    };
    let basis = documented_if(each != Some(0));
    let (each, all) =
        (Quantity::or_unlimited(each), Quantity::or_unlimited(model.pool_slots(pool)));
    report.figure_at(pool.scope, &figures::POOL_SLOTS_PER_AGGREGATOR, each, basis, division);
    report.figure_at(pool.scope, &figures::POOL_SLOTS, all, basis, product);

    let Some(most) = pool.max_concurrency.filter(|most| !most.is_multiple_of(aggregators)) else {
        return;
    };
    let kept = most - most % aggregators;
    let severity = if kept == 0 { Severity::Warning } else { Severity::Note };
    let message = text!(
        "Pool `{}` has {} slots, not {}: each of {} aggregators gets its part rounded down.",
        pool.name.clone(),
        kept,
        most,
        aggregators
    );
    let multiple = pool.scope.change(&pool::MAX_CONCURRENCY, Some(kept + aggregators));
    report.finding(severity, "slots_rounded", message).at(pool.scope).try_setting(&[multiple]);
}

fn slot_use(model: &Model<'_>, pool: &Pool, report: &mut Report) {
    let wanted: u64 = model.classes_of(pool).map(|class| class.concurrency).sum();
    let Some(slots) = model.pool_slots(pool).filter(|&slots| slots < wanted) else {
        return;
    };
    let may_wait = model.classes_of(pool).all(|class| class.may_wait);
    let severity = if may_wait { Severity::Note } else { Severity::Warning };
    let message = text!(
        "Pool `{}` runs {} of its {} queries at once, so some wait.",
        pool.name.clone(),
        slots,
        wanted
    );
    let enough = wanted.div_ceil(model.manager.in_use) * model.aggregators;
    report
        .finding(severity, "slots_exceeded", message)
        .at(pool.scope)
        .detail(about_queueing())
        .try_setting(&[pool.scope.change(&pool::MAX_CONCURRENCY, Some(enough))]);

    let waiting = wanted - slots;
    if let Some(depth) = pool.max_queue_depth.filter(|&depth| waiting > depth) {
        let message = text!(
            "The queue of pool `{}` holds {} queries and gets {}, so some fail.",
            pool.name.clone(),
            depth,
            waiting
        );
        let deeper = pool.scope.change(&pool::MAX_QUEUE_DEPTH, Some(waiting));
        report
            .finding(Severity::Warning, "queue_full", message)
            .at(pool.scope)
            .try_setting(&[deeper]);
    }
}

fn timeout(model: &Model<'_>, pool: &Pool, report: &mut Report) {
    let longest =
        model.classes_of(pool).filter_map(|class| class.item.get(&query::RUN_SECONDS)).max();
    if let Some((longest, timeout)) = longest.zip(pool.timeout_seconds)
        && (1..longest).contains(&timeout)
    {
        let message = text!(
            "A query runs for {} s, and pool `{}` cancels it after {} s.",
            longest,
            pool.name.clone(),
            timeout
        );
        let longer =
            pool.scope.change(&pool::TIMEOUT, Some(longest.next_multiple_of(TIMEOUT_STEP)));
        report
            .finding(Severity::Warning, "timeout_exceeded", message)
            .at(pool.scope)
            .try_setting(&[longer]);
    }
}
