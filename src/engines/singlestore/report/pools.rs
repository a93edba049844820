//! Each pool against the query classes that run in it.

use super::figures;
use super::summary::{Gauge, Subject, Summary};
use super::words::{documented_if, percent, waits};
use crate::engines::singlestore::fixes::more_memory;
use crate::engines::singlestore::inputs::{cluster, pool, query};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::pools::{Pool, TIMEOUT_STEP};
use crate::engines::singlestore::rules::traffic::Class;
use crate::quantity::{Bytes, Quantity};
use crate::sheet::{Basis, Reporter, Severity};
use crate::text;
use crate::text::Text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter, summary: &mut Summary) {
    for pool in &model.pools {
        memory_figures(model, pool, report);
        if model.leaf.is_known() {
            memory_use(model, pool, report, summary);
        }
        slot_figures(model, pool, report);
        slot_use(model, pool, report, summary);
        timeout(model, pool, report);
    }
    if model.pools.iter().any(|pool| pool.memory_percent.is_some()) {
        report.not_checked(text!("the pools' memory use on aggregators"));
    }
}

fn memory_figures(model: &Model<'_>, pool: &Pool, report: &mut impl Reporter) {
    let available = model.leaf.for_queries();
    let share = |of: Bytes| text!("{} × {}", percent(pool.memory_percent.unwrap_or(100)), of);
    let basis = documented_if(model.leaf.is_known());
    report.figure_at(pool.scope, &figures::POOL_MEMORY, pool.memory(available), basis, || {
        share(available)
    });
    if let Some((given, cap)) = pool.query_memory_percent.zip(pool.query_memory(available)) {
        let working = || text!("{} × {}", percent(given), available);
        report.figure_at(pool.scope, &figures::POOL_QUERY_MEMORY, cap, Basis::Estimate, working);
    }
    if let Some(memory) = model.top.get(&cluster::AGGREGATOR_MEMORY) {
        let spec = &figures::POOL_AGGREGATOR_MEMORY;
        report
            .figure_at(pool.scope, spec, pool.memory(memory), Basis::Documented, || share(memory));
    }
}

fn memory_use(model: &Model<'_>, pool: &Pool, report: &mut impl Reporter, summary: &mut Summary) {
    let available = model.leaf.for_queries();
    let members = || model.classes_of(pool).filter(|class| class.running > 0);
    let Some(largest) = members().filter_map(|class| class.query.memory).max() else { return };
    let running: Bytes = members().map(Class::running_memory).sum();
    let working = || text!("the sum over its classes");
    report.figure_at(pool.scope, &figures::POOL_RUNNING_MEMORY, running, Basis::Estimate, working);

    let mut judge = |name, input, who, need: Bytes, cap: Bytes| {
        let margin =
            text!("{} {} on a leaf, and pool `{}` allows {}.", who, need, pool.name.clone(), cap);
        if need > cap {
            let finding = report.finding(Severity::Error, name, margin.clone()).at(pool.scope);
            finding.explain(|finding| {
                finding
                    .detail(text!("The query that passes the cap fails."))
                    .try_moving_toward(pool.scope.change(input, Some(100)));
                more_memory(model.top, &model.leaf, finding);
            });
        }
        let used = need.as_f64() / cap.as_f64().max(1.0);
        let subject = Subject::PoolMemory(pool.scope);
        summary.offer(report, Gauge { limit: "pool memory", used, subject, margin });
    };
    let cap = pool.memory(available);
    if cap < available {
        judge("memory_exceeded", &pool::MEMORY, "Running queries likely take", running, cap);
    }
    if let Some(cap) = pool.query_memory(available).filter(|&cap| cap < available) {
        judge("query_cap_exceeded", &pool::QUERY_MEMORY, "One query takes", largest, cap);
    }
}

fn slot_figures(model: &Model<'_>, pool: &Pool, report: &mut impl Reporter) {
    let (aggregators, each) = (model.aggregators, pool.slots_per_aggregator(model.aggregators));
    let division = || match pool.max_concurrency {
        Some(most) => text!("⌊{} ÷ {} aggregators⌋", most, aggregators),
        None => text!("no `max_concurrency`"),
    };
    let product = move || match each {
        Some(each) => text!("{} × {} aggregators", each, model.manager.in_use),
        None => text!("no `max_concurrency`"),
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
    report.finding(severity, "slots_rounded", message).at(pool.scope).try_setting(|| [multiple]);
}

fn slot_use(model: &Model<'_>, pool: &Pool, report: &mut impl Reporter, summary: &mut Summary) {
    let wanted: u64 = model.classes_of(pool).map(|class| class.concurrency).sum();
    let Some(slots) = model.pool_slots(pool) else { return };
    let urgent = model.classes_of(pool).filter(|class| class.must_run());
    if let Some(most) = urgent.max_by_key(|class| class.concurrency) {
        let margin = text!(
            "Pool `{}` runs {} queries at once; you need {}.",
            pool.name.clone(),
            slots,
            wanted
        );
        let used = wanted as f64 / (slots as f64).max(0.5);
        let subject = Subject::Queries(most.scope, None);
        summary.offer(report, Gauge { limit: "pool slots", used, subject, margin });
    }
    if wanted <= slots {
        return;
    }
    let message = text!(
        "Pool `{}` runs {} of its {} queries at once, so some wait.",
        pool.name.clone(),
        slots,
        wanted
    );
    let enough = pool.scope.change(&pool::MAX_CONCURRENCY, Some(model.concurrency_for(wanted)));
    waits(report, "slots_exceeded", message, Text::default, &mut model.classes_of(pool))
        .at(pool.scope)
        .try_setting(|| [enough]);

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
            .finding(Severity::Error, "queue_full", message)
            .at(pool.scope)
            .try_setting(|| [deeper]);
    }
}

fn timeout(model: &Model<'_>, pool: &Pool, report: &mut impl Reporter) {
    let members = model.described().filter(|(class, _)| class.pool == Some(pool.position));
    let longest = members.filter_map(|(_, item)| item.get(&query::RUN_SECONDS)).max();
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
            .finding(Severity::Error, "timeout_exceeded", message)
            .at(pool.scope)
            .try_setting(|| [longer]);
    }
}
