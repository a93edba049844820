//! Pool definitions that the engine would refuse, or may.

use super::words::{error_if, percent};
use crate::engines::singlestore::errors;
use crate::engines::singlestore::inputs::{cluster, pool, variables};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::pools::{
    DEFAULT_POOL, GENERAL_POOL, LEAST_MEMORY_PERCENT, MOST_POOLS, Pool, TIMEOUT_STEP,
    is_system_pool,
};
use crate::sheet::{Reporter, Severity};
use crate::text;

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    for (position, pool) in model.pools.iter().enumerate() {
        name(pool, &model.pools[..position], report);
        built_in(model, pool, report);
        ranges(pool, report);
        timeout_step(pool, report);
    }
    count(model, report);
    memory_sum(model, report);
    if !report.has_incident(model.top, &errors::POOL_MEMORY_REACHED) {
        report.hide(model.top.cell(&pool::FAILED));
    }
}

fn name(pool: &Pool, earlier: &[Pool], report: &mut impl Reporter) {
    if is_system_pool(&pool.name) || earlier.iter().any(|other| other.is_named(&pool.name)) {
        let message = text!("Another pool is already named `{}`.", pool.name.clone());
        report
            .finding(Severity::Error, "name_taken", message)
            .at(pool.scope)
            .try_setting(|| [pool.scope.change(&pool::NAME, None)]);
    }
}

fn built_in(model: &Model<'_>, pool: &Pool, report: &mut impl Reporter) {
    if !pool.is_named(DEFAULT_POOL) || !pool.has_limits() {
        return;
    }
    let general = Some(GENERAL_POOL.into());
    let mut changes = vec![
        pool.scope.change(&pool::NAME, general.clone()),
        model.top.change(&pool::DEFAULT, general.clone()),
    ];
    let members = model.described().filter(|(class, _)| class.pool == Some(pool.position));
    let by_name = members.filter(|(_, item)| item.is_set(&pool::RESOURCE_POOL));
    changes.extend(by_name.map(|(_, item)| item.change(&pool::RESOURCE_POOL, general.clone())));
    report
        .finding(
            Severity::Refusal,
            "default_pool_altered",
            text!("`default_pool` cannot be altered."),
        )
        .at(pool.scope)
        .detail(|| {
            text!("Create a pool with these limits, and make it the default for new connections.")
        })
        .try_setting(|| changes);
}

fn ranges(pool: &Pool, report: &mut impl Reporter) {
    let (error, warning) = (Severity::Error, Severity::Warning);
    // Version 9.0 is reported to accept a memory percentage below the documented least.
    let memory = error_if(pool.memory_percent.is_some_and(|given| !(1..=100).contains(&given)));
    let settings = [
        ("memory_range", &pool::MEMORY, pool.memory_percent, LEAST_MEMORY_PERCENT, memory),
        ("query_memory_range", &pool::QUERY_MEMORY, pool.query_memory_percent, 1, warning),
        ("soft_cpu_range", &pool::SOFT_CPU, pool.soft_cpu_percent, 1, error),
        ("hard_cpu_range", &pool::HARD_CPU, pool.hard_cpu_percent, 1, error),
    ];
    for (name, input, given, least, severity) in settings {
        if let Some(given) = given.filter(|given| !(least..=100).contains(given)) {
            let message = text!(
                "Pool `{}` sets `{}` to {}, outside {} to 100.",
                pool.name.clone(),
                input.spec.key,
                given,
                least
            );
            let nearest = pool.scope.change(input, Some(given.clamp(least, 100)));
            report.finding(severity, name, message).at(pool.scope).try_setting(|| [nearest]);
        }
    }
    if pool.max_queue_depth == Some(0) {
        let message =
            text!("Pool `{}` sets `max_queue_depth` to 0; the least is 1.", pool.name.clone());
        let least = pool.scope.change(&pool::MAX_QUEUE_DEPTH, Some(1));
        report
            .finding(warning, "queue_depth_range", message)
            .at(pool.scope)
            .try_setting(|| [least]);
    }
}

fn timeout_step(pool: &Pool, report: &mut impl Reporter) {
    if let Some(seconds) = pool.timeout_seconds.filter(|given| !given.is_multiple_of(TIMEOUT_STEP))
    {
        let message = text!(
            "The timeout of pool `{}`, {} s, is not a multiple of 5.",
            pool.name.clone(),
            seconds
        );
        let rounded =
            pool.scope.change(&pool::TIMEOUT, Some(seconds.next_multiple_of(TIMEOUT_STEP)));
        report
            .finding(Severity::Error, "timeout_step", message)
            .at(pool.scope)
            .try_setting(|| [rounded]);
    }
}

fn own_pools<'a>(model: &'a Model<'_>) -> impl Iterator<Item = &'a Pool> {
    model.pools.iter().filter(|pool| !pool.is_named(DEFAULT_POOL))
}

fn count(model: &Model<'_>, report: &mut impl Reporter) {
    let pools = own_pools(model).count() as u64;
    let allowed = model.top.get(&variables::MAX_POOLS).min(MOST_POOLS);
    if pools > allowed {
        let message = text!("There are {} pools, and SingleStore allows {}.", pools, allowed);
        report
            .finding(Severity::Error, "too_many_pools", message)
            .detail(|| {
                text!("From version 9.1, `max_user_rg_pools` raises the limit as far as 50.")
            })
            .try_setting(|| [model.top.change(&variables::MAX_POOLS, pools)]);
    }
    if let Some(cores) = model.top.get(&cluster::CORES).filter(|&cores| pools > cores) {
        let message =
            text!("There are {} pools for {} cores; at most one a core is advised.", pools, cores);
        report.finding(Severity::Note, "pools_above_cores", message);
    }
}

fn memory_sum(model: &Model<'_>, report: &mut impl Reporter) {
    let caps = || own_pools(model).filter_map(|pool| Some((pool.scope, pool.memory_percent?)));
    let total: u64 = caps().map(|(_, cap)| cap).sum();
    if total > 100 {
        let message =
            text!("The pools' memory caps add up to {} of a leaf's query memory.", percent(total));
        report.finding(Severity::Warning, "pool_memory_overcommitted", message).explain(
            |finding| {
                finding
                    .detail(text!("A leaf can run out of memory before any pool reaches its cap."));
                let scaled = |cap: u64| Some((cap * 100 / total).max(LEAST_MEMORY_PERCENT));
                let changes: Vec<_> =
                    caps().map(|(scope, cap)| scope.change(&pool::MEMORY, scaled(cap))).collect();
                let is_measured =
                    |pool| model.classes_of(pool).any(|class| class.query.memory.is_some());
                let mut capped = own_pools(model).filter(|pool| pool.memory_percent.is_some());
                if model.leaf.is_known() && capped.all(is_measured) {
                    finding.try_setting(&changes);
                } else {
                    finding
                        .trade_off(text!("Lower every cap, the pools' needs unchecked"), &changes);
                }
            },
        );
    }
}
