//! A whole set of settings for the workload.

use crate::advice::{Advice, Draft};
use crate::engines::singlestore::inputs::{pool, query, variables};
use crate::engines::singlestore::model::{Class, Model};
use crate::engines::singlestore::report::MOST_ADVISED_CONNECTIONS;
use crate::engines::singlestore::rules::pools::{DEFAULT_POOL, LEAST_MEMORY_PERCENT, Pool};
use crate::engines::singlestore::rules::queues::Resource;
use crate::quantity::Bytes;
use crate::sheet::{Change, Finding, Scope, Severity};
use crate::text;
use crate::text::Text;

const CONNECTION_STEP: u128 = 1000;

pub fn draft(draft: &mut Draft) -> Result<(), Text> {
    follow(draft, management);
    separate_classes(draft);
    for step in [pool_slots, connections, leaf_memory, pool_memory] {
        follow(draft, step);
    }
    draft.mend(Severity::Warning);
    let report = draft.scenario().evaluate();
    report
        .findings
        .first()
        .filter(|worst| worst.severity.is_error())
        .map(why_not)
        .map_or(Ok(()), Err)
}

fn follow(draft: &mut Draft, step: fn(&Model<'_>) -> Vec<Advice>) {
    let advice = step(&Model::read(draft.scenario().top()));
    draft.take(advice);
}

/// Gives each of several classes a pool, as far as the engine's limit on pools allows.
fn separate_classes(draft: &mut Draft) {
    let before = draft.scenario().clone();
    let model = Model::read(before.top());
    let room = model.top.get(&variables::MAX_POOLS).saturating_sub(model.pools.len() as u64);
    let is_unassigned = |class: &&Class<'_>| {
        let cell = class.item.cell(&query::RESOURCE_POOL);
        class.concurrency > 0 && before.value(cell).is_none() && before.is_open_to_advice(cell)
    };
    let unassigned = model.classes.iter().filter(|_| model.classes.len() > 1).filter(is_unassigned);
    for class in unassigned.take(room as usize) {
        let name = format!("class_{}", class.item.index());
        let is_taken = model.pools.iter().any(|pool| pool.is_named(&name));
        let scope = (!is_taken).then(|| draft.add_item(Scope::TOP, &pool::POOL));
        if let Some(scope) = scope.flatten() {
            let reason = text!("A pool of its own keeps one class from crowding out the others.");
            draft.set(scope.change(&pool::NAME, Some(name.as_str().into())), reason.clone());
            draft.set(class.item.change(&query::RESOURCE_POOL, Some(name.into())), reason);
        }
    }
}

fn advise(change: Change, reason: Text) -> Advice {
    Advice { change, reason }
}

fn management(model: &Model<'_>) -> Vec<Advice> {
    let (top, manager) = (model.top, &model.manager);
    let expected = (manager.in_use < model.aggregators).then_some(manager.in_use);
    let threads = top
        .get(&variables::CONNECTION_THREADS)
        .unwrap_or(manager.threads.max(variables::DEFAULT_THREADS));
    vec![
        advise(
            top.change(&variables::ENABLED, true),
            text!("In a surge, queries wait rather than exhaust the leaves."),
        ),
        advise(
            top.change(&variables::EXPECTED_AGGREGATORS, expected),
            text!(
                "Each leaf is divided among the {} aggregators that run queries.",
                manager.in_use
            ),
        ),
        advise(
            top.change(&variables::MAX_THREADS, threads),
            text!("It should equal the leaves' `max_connection_threads`."),
        ),
    ]
}

/// A limit on work that may wait is the admin's choice, and stays.
fn pool_slots(model: &Model<'_>) -> Vec<Advice> {
    let slots = |pool: &Pool| {
        let wanted: u64 = model.classes_of(pool).map(|class| class.concurrency).sum();
        let is_chosen =
            pool.max_concurrency.is_some() && model.classes_of(pool).all(|class| class.may_wait);
        let slots = wanted.div_ceil(model.manager.in_use) * model.aggregators;
        let reason = text!(
            "Room for {} queries at once, in equal parts for {} aggregators.",
            wanted,
            model.aggregators
        );
        (wanted > 0 && !is_chosen && !pool.is_named(DEFAULT_POOL))
            .then(|| advise(pool.scope.change(&pool::MAX_CONCURRENCY, Some(slots)), reason))
    };
    model.pools.iter().filter_map(slots).collect()
}

fn connections(model: &Model<'_>) -> Vec<Advice> {
    let most = MOST_ADVISED_CONNECTIONS.max(model.manager.connections);
    let needed = model.limit_needed(Resource::Connections);
    let may_all_wait = model.classes.iter().all(|class| class.may_wait || class.queue.is_none());
    let (limit, reason) = if needed <= variables::DEFAULT_CONNECTIONS.into() {
        (
            variables::DEFAULT_CONNECTIONS,
            text!("The default covers the {} that the workload needs.", needed),
        )
    } else if may_all_wait {
        (variables::DEFAULT_CONNECTIONS, text!("These queries may wait, so the default will do."))
    } else {
        let limit = needed.next_multiple_of(CONNECTION_STEP).min(most.into()) as u64;
        (limit, text!("The workload needs {}. Check that the leaves can open this many.", needed))
    };
    vec![advise(model.top.change(&variables::MAX_CONNECTIONS, limit), reason)]
}

/// A ceiling that works stays, since a licence may be the reason for it.
fn leaf_memory(model: &Model<'_>) -> Vec<Advice> {
    let leaf = &model.leaf;
    let wanted = |class: &Class<'_>| class.query.memory.unwrap_or_default() * class.admitted;
    let needed = leaf.stored + model.classes.iter().map(wanted).sum();
    let Some((host, safe)) = leaf.host.zip(leaf.safe_maximum()) else {
        return Vec::new();
    };
    let is_short = leaf.maximum() <= needed && leaf.maximum() < safe;
    if !is_short && leaf.maximum() * leaf.leaves_per_host <= host {
        return Vec::new();
    }
    let reason = text!(
        "The engine's default for {} of RAM, divided among its leaves ({}).",
        host,
        leaf.leaves_per_host
    );
    vec![advise(model.top.change(&variables::MAXIMUM_MEMORY, Some(safe)), reason)]
}

/// Each pool whose need is known gets that, and of the memory that no pool claims a part in
/// proportion. The other pools keep their caps.
fn pool_memory(model: &Model<'_>) -> Vec<Advice> {
    let available = model.leaf.for_queries().0.max(1);
    let need = |pool: &Pool| {
        let each = model.classes_of(pool).map(|class| Some(class.query.memory? * class.running));
        each.sum::<Option<Bytes>>().filter(|&need| need > Bytes::ZERO)
    };
    let least = |need: Bytes| {
        (need.0 * 100).div_ceil(available).clamp(LEAST_MEMORY_PERCENT.into(), 100) as u64
    };
    let pools = || model.pools.iter().filter(|pool| !pool.is_named(DEFAULT_POOL));
    let kept: u64 =
        pools().filter(|pool| need(pool).is_none()).filter_map(|pool| pool.memory_percent).sum();
    let claimed: u64 = pools().filter_map(need).map(least).sum();
    let shared = 100_u64.saturating_sub(kept).max(claimed);
    let share = |pool: &Pool| {
        let need = need(pool)?;
        let reason =
            text!("Its queries take {} on a leaf; what is spare is shared in proportion.", need);
        Some(advise(pool.scope.change(&pool::MEMORY, Some(least(need) * shared / claimed)), reason))
    };
    pools().filter_map(share).collect()
}

fn why_not(error: &Finding) -> Text {
    let help = match error.name {
        "medium_connections" | "large_connections" | "query_above_queue" => text!(
            "No unlocked limit up to {} connections a leaf is enough. Use fewer partitions or \
             reshuffles, or let queries wait.",
            MOST_ADVISED_CONNECTIONS
        ),
        "stored_memory_exceeded" | "query_memory_exceeded" | "memory_exceeded" => text!(
            "It takes more RAM or more leaves. `maximum_memory` is raised only when it is \
             unlocked and the host's RAM is given."
        ),
        "too_many_pools" => text!("Merge some of the pools."),
        _ => text!("A setting that would cure it is locked."),
    };
    text!("{} {}", error.message.clone(), help)
}
