//! Each query class on its own: its connections, its size and how many run at once.

use super::documented_if;
use super::figures;
use crate::engines::singlestore::inputs::query;
use crate::engines::singlestore::model::{Class, Model};
use crate::engines::singlestore::rules::pools::DEFAULT_POOL;
use crate::engines::singlestore::rules::queues::{Queue, Resource};
use crate::quantity::Quantity;
use crate::sheet::{Basis, Report, Severity};
use crate::text;
use crate::text::Text;

/// How many queries of a class run at once, with the workings.
struct AtOnce {
    per_aggregator: (u64, Text),
    in_cluster: (u64, Text),
    limit: &'static str,
    basis: Basis,
}

pub fn report(model: &Model<'_>, report: &mut Report) {
    report.margin(text!("No query of any class has to wait."));
    for class in &model.classes {
        connections(model, class, report);
        at_once(model, class, report);
        size(model, class, report);
        unknown_pool(class, report);
    }
    if model.classes.iter().any(|class| class.query.threads.is_none()) {
        report.not_checked(text!("threads per query"));
    }
    if model.classes.iter().any(|class| class.query.memory.is_none()) {
        report.not_checked(text!("memory per query"));
    }
}

fn connections(model: &Model<'_>, class: &Class<'_>, report: &mut Report) {
    let (item, connections) = (class.item, class.query.connections);
    let (broadcasts, reshuffles) = (item.get(&query::BROADCASTS), item.get(&query::RESHUFFLES));
    let is_given = item.is_set(&query::CONNECTIONS);
    let working = if is_given {
        text!("as given")
    } else {
        report.resolve(item.cell(&query::CONNECTIONS), connections);
        text!(
            "1 + {} × {} leaves + {} × {} partitions",
            broadcasts,
            model.leaves,
            reshuffles,
            model.partitions
        )
    };
    let spec = &figures::CONNECTIONS_PER_QUERY;
    let figure = report.figure_at(item.scope, spec, connections, Basis::Documented, working);
    figure.is_key = item.index() == 1;
    if is_given && broadcasts + reshuffles > 0 {
        let message =
            text!("The {} connections given replace the broadcasts and reshuffles.", connections);
        report.finding(Severity::Note, "plan_ignored", message).at(item.scope);
    }
}

fn at_once(model: &Model<'_>, class: &Class<'_>, report: &mut Report) {
    let (scope, is_first) = (class.item.scope, class.item.index() == 1);
    let tightest = match (by_queue(model, class), by_pool(model, class)) {
        (Some(queue), Some(pool)) => Some(tighter(queue, pool)),
        (queue, pool) => queue.or(pool),
    };
    let Some(AtOnce { per_aggregator, in_cluster, limit, basis }) = tightest else {
        return unlimited(model, class, report);
    };
    if model.classes.len() == 1 {
        report.margin(text!(
            "The cluster runs {} of these queries at once, limited by {}; you need {}.",
            in_cluster.0,
            limit,
            class.concurrency
        ));
    }
    let spec = &figures::QUERIES_PER_AGGREGATOR;
    let figure = report.figure_at(scope, spec, per_aggregator.0, basis, per_aggregator.1);
    figure.is_key = is_first;
    if class.queue == Some(Queue::Global) {
        figure.note(text!("Large queries share one queue, so aggregators do not add up."));
    }
    let spec = &figures::QUERIES_IN_CLUSTER;
    report.figure_at(scope, spec, in_cluster.0, Basis::Estimate, in_cluster.1).is_key = is_first;
    report.figure_at(scope, &figures::BINDING_LIMIT, limit, basis, text!("the first to run out"));
}

fn unlimited(model: &Model<'_>, class: &Class<'_>, report: &mut Report) {
    let (scope, enabled) = (class.item.scope, model.manager.enabled);
    let reason = if enabled { "Small queries never wait" } else { "Workload management is off" };
    let basis = documented_if(!enabled || class.query.memory.is_none());
    for spec in [&figures::QUERIES_PER_AGGREGATOR, &figures::QUERIES_IN_CLUSTER] {
        let figure = report.figure_at(scope, spec, Quantity::Unlimited, basis, text!("{}", reason));
        figure.is_key = class.item.index() == 1;
    }
    report.figure_at(scope, &figures::BINDING_LIMIT, "nothing", basis, text!("{}", reason));
    report.margin(text!("{}, so no queue limits how many run at once.", reason));
}

fn by_queue(model: &Model<'_>, class: &Class<'_>) -> Option<AtOnce> {
    let (manager, queue) = (&model.manager, class.queue?);
    let capacity = manager.capacity(queue, class.query);
    let known = Resource::ALL.into_iter().filter(|&resource| match resource {
        Resource::Slots => queue == Queue::Global,
        _ => class.query.need(resource) > 0,
    });
    let terms = Text::list(known.map(|resource| {
        let (budget, need) = (manager.budget(queue, resource), class.query.need(resource));
        text!(
            "⌊{} ÷ {}⌋ by {}",
            resource.quantity(budget),
            resource.quantity(need),
            resource.word()
        )
    }));
    let working = text!("max(1, min({}))", terms);
    let in_cluster = match queue {
        Queue::Local => times_aggregators(model, capacity.queries),
        Queue::Global => (capacity.queries, working.clone()),
    };
    Some(AtOnce {
        per_aggregator: (capacity.queries, working),
        in_cluster,
        limit: capacity.bound_by.word(),
        basis: documented_if(queue == Queue::Local && capacity.bound_by == Resource::Connections),
    })
}

fn by_pool(model: &Model<'_>, class: &Class<'_>) -> Option<AtOnce> {
    let pool = model.pool_of(class)?;
    let slots = pool.slots_per_aggregator(model.aggregators)?;
    let working =
        text!("⌊{} in the pool ÷ {} aggregators⌋", pool.max_concurrency?, model.aggregators);
    Some(AtOnce {
        per_aggregator: (slots, working),
        in_cluster: times_aggregators(model, slots),
        limit: "the pool",
        basis: documented_if(slots > 0),
    })
}

fn times_aggregators(model: &Model<'_>, each: u64) -> (u64, Text) {
    (each * model.manager.in_use, text!("{} × {} aggregators", each, model.manager.in_use))
}

/// A pool can bind each aggregator while the global queue binds the cluster.
fn tighter(queue: AtOnce, pool: AtOnce) -> AtOnce {
    if pool.in_cluster.0 < queue.in_cluster.0 {
        pool
    } else if pool.per_aggregator.0 < queue.per_aggregator.0 {
        AtOnce { per_aggregator: pool.per_aggregator, ..queue }
    } else {
        queue
    }
}

fn size(model: &Model<'_>, class: &Class<'_>, report: &mut Report) {
    let queue = model.manager.queue_of(class.query);
    let working = match queue {
        None => text!("no distributed join, and at most {}", model.manager.small_memory()),
        Some(Queue::Local) => text!("not small, and within an aggregator's share"),
        Some(Queue::Global) => {
            text!("above an aggregator's share of connections, threads or memory")
        }
    };
    let basis = documented_if(class.query.memory.is_none() && queue != Some(Queue::Global));
    let size = queue.map_or("small", Queue::size);
    report.figure_at(class.item.scope, &figures::QUERY_SIZE, size, basis, working);
}

fn unknown_pool(class: &Class<'_>, report: &mut Report) {
    let name = class.item.get(&query::RESOURCE_POOL).filter(|_| class.pool.is_none());
    if let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(DEFAULT_POOL)) {
        let message = text!("No pool is named `{}`, so its limits are not applied.", name);
        report.finding(Severity::Warning, "unknown_pool", message).at(class.item.scope);
    }
}
