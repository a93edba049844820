//! The settings that the known inputs justify.

use super::{advise, follow, plan, pools};
use crate::advice::{Advice, Draft};
use crate::engines::singlestore::errors;
use crate::engines::singlestore::fixes::split_host;
use crate::engines::singlestore::inputs::{cluster, pool, query, variables};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::report::MOST_ADVISED_CONNECTIONS;
use crate::engines::singlestore::report::known::{self, knows_needs};
use crate::engines::singlestore::rules::memory::{ADVISED_TABLE_PERCENT, percent_of};
use crate::engines::singlestore::rules::queues::{Queue, Resource};
use crate::engines::singlestore::rules::traffic::Class;
use crate::quantity::Bytes;
use crate::sheet::{Finding, Severity};
use crate::text;
use crate::text::Text;

pub fn draft(draft: &mut Draft) -> Result<(), Text> {
    if draft.is_planning() {
        plan::draft(draft)?;
        draft.mend(Severity::Error);
        return obstacle(draft);
    }
    let existing: Vec<_> = draft.scenario().top().items(&pool::POOL).map(|it| it.scope).collect();
    leaf_memory(draft);
    follow(draft, &management);
    pools::separate_classes(draft);
    follow(draft, &pools::slots);
    pools::hold_back(draft);
    ask_for_needs(draft);
    follow(draft, &aggregator_threads);
    follow(draft, &connections);
    pools::share_memory(draft, &existing);
    draft.mend(Severity::Warning);
    obstacle(draft)
}

/// A ceiling that works stays, since there may be a reason for it.
fn leaf_memory(draft: &mut Draft) {
    let before = draft.scenario().clone();
    let model = Model::read(before.top());
    let (top, leaf) = (model.top, &model.leaf);
    let stored = if known::knows_stored(top) { leaf.stored } else { Bytes::ZERO };
    let queries = if known::knows_concurrency(top) { model.wanted_memory() } else { Bytes::ZERO };
    let is_short = stored + queries > leaf.maximum()
        || stored > percent_of(leaf.maximum(), ADVISED_TABLE_PERCENT);
    let Some(host) = leaf.host else {
        if is_short {
            draft.ask_for(top.cell(&cluster::HOST_MEMORY));
        }
        return;
    };
    if leaf.claimed() > host {
        let reason = text!("The nodes of a host must together fit its {}.", host);
        draft.set_together(&split_host(top, leaf), &reason);
    } else if is_short && leaf.safe_maximum() > Some(leaf.maximum()) {
        let reason = text!(
            "A leaf needs {}, and this is its share of the host's {}.",
            stored + queries,
            host
        );
        draft.set_together(&split_host(top, leaf), &reason);
    }
}

fn management(model: &Model<'_>) -> Vec<Advice> {
    let (top, manager) = (model.top, &model.manager);
    let mut advice = Vec::new();
    if known::knows_traffic(top) {
        let reason = text!("In a surge, queries wait rather than exhaust the leaves.");
        advice.push(advise(top.change(&variables::ENABLED, true), reason));
    }
    if top.is_set(&cluster::AGGREGATORS) && manager.shares > model.aggregators {
        let reason = text!("Each leaf is then divided among the {} that exist.", model.aggregators);
        advice.push(advise(top.change(&variables::EXPECTED_AGGREGATORS, None), reason));
    }
    if let Some(own) = top.get(&variables::CONNECTION_THREADS).filter(|&own| own < manager.threads)
    {
        let reason = text!("It should equal the leaves' `max_connection_threads`.");
        advice.push(advise(top.change(&variables::MAX_THREADS, own), reason));
    }
    advice
}

fn lacks_threads(model: &Model<'_>) -> bool {
    model.top.is_set(&cluster::AGGREGATORS)
        && known::knows_concurrency(model.top)
        && model.concurrency() > model.threads()
        && model.classes.iter().any(Class::must_run)
}

fn lacks_connections(model: &Model<'_>) -> bool {
    let is_short = |queue| {
        let connections = model.demand(queue, Resource::Connections);
        model.classes_in(queue).any(Class::must_run)
            && (connections.amount > connections.budget
                || model.demand(queue, Resource::Slots).is_over())
    };
    known::knows_traffic(model.top)
        && Queue::ALL.into_iter().any(is_short)
        && model.limit_needed(Resource::Connections) > model.manager.connections.into()
}

/// Both limits guard the leaves, so they rise only for queries whose cost there is known.
fn ask_for_needs(draft: &mut Draft) {
    let before = draft.scenario().clone();
    let model = Model::read(before.top());
    let is_open = |input| before.is_open_to_advice(model.top.cell(input));
    let for_connections = lacks_connections(&model) && is_open(&variables::MAX_CONNECTIONS);
    let for_threads = lacks_threads(&model) && is_open(&variables::AGGREGATOR_THREADS);
    for (class, item) in model.described().filter(|(class, _)| class.concurrency > 0) {
        if for_connections && class.queue.is_some() && class.query.threads.is_none() {
            draft.ask_for(item.cell(&query::THREADS));
        }
        if (for_connections || for_threads) && class.query.memory.is_none() {
            draft.ask_for(item.cell(&query::MEMORY));
        }
    }
}

fn aggregator_threads(model: &Model<'_>) -> Vec<Advice> {
    let is_justified = lacks_threads(model) && knows_needs(model, Resource::Memory);
    Vec::from_iter(is_justified.then(|| plan::enough_threads(model)))
}

fn connections(model: &Model<'_>) -> Vec<Advice> {
    let needed = model.limit_needed(Resource::Connections);
    let knows_cost = knows_needs(model, Resource::Threads) && knows_needs(model, Resource::Memory);
    if lacks_connections(model) && knows_cost {
        return vec![plan::enough_connections(model, needed)];
    }
    let present = model.manager.connections;
    let is_enough = known::knows_traffic(model.top) && needed <= present.into();
    let kept = advise(
        model.top.change(&variables::MAX_CONNECTIONS, present),
        text!("It covers the {} that the workload needs.", needed),
    );
    Vec::from_iter(is_enough.then_some(kept))
}

/// A pasted error that more RAM alone would answer is one too.
fn obstacle(draft: &Draft) -> Result<(), Text> {
    let (top, report) = (draft.scenario().top(), draft.scenario().evaluate());
    let mut errors = report.findings.iter().filter(|finding| finding.severity.is_error());
    if let Some(error) = errors.clone().find(|error| !error.is_incident) {
        return Err(text!("{} {}", error.message.clone(), way_out(error)));
    }
    match errors.next().filter(|_| errors::needs_host(top) && top.is_set(&cluster::HOST_MEMORY)) {
        Some(error) => Err(text!(
            "{} No unlocked limit can move within the host's RAM: it takes more RAM, more leaves \
             or less data.",
            error.message.clone()
        )),
        None => Ok(()),
    }
}

fn way_out(error: &Finding) -> Text {
    match error.name {
        "medium_connections" | "large_connections" | "large_slots" | "query_above_queue" => text!(
            "No unlocked limit up to {} connections a leaf is enough. Use fewer partitions or \
             reshuffles, or let queries wait.",
            MOST_ADVISED_CONNECTIONS
        ),
        "medium_threads" | "large_threads" => {
            text!("A leaf allows no more threads. Run fewer queries at once, or let them wait.")
        }
        "stored_memory_exceeded" | "table_memory_full" => {
            text!("It takes more RAM or more leaves.")
        }
        "query_memory_exceeded" | "memory_exceeded" | "medium_memory" | "large_memory" => {
            text!("It takes more RAM or more leaves, or queries that may wait.")
        }
        "aggregator_threads" => text!("It takes more aggregators, or queries that may wait."),
        "disk_full" => text!("It takes larger disks or more leaves."),
        "data_offline" => text!("Only `redundancy_level` 2 survives a lost leaf, and only one."),
        "licence_exceeded" => text!("It takes a larger licence."),
        "too_many_pools" => text!("Merge some of the pools."),
        _ => text!("No unlocked setting cures it."),
    }
}
