//! Each query class on its own: its connections, its size and how many run at once.

use super::words::documented_if;
use super::{figures, threads};
use crate::engines::singlestore::inputs::{pool, query};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::pools::DEFAULT_POOL;
use crate::engines::singlestore::rules::queues::{Queue, Resource};
use crate::engines::singlestore::rules::traffic::Class;
use crate::sheet::{Basis, Item, Reporter, Severity};
use crate::text;
use crate::text::Text;

/// How many queries of a class run at once, with the workings.
struct AtOnce {
    per_aggregator: (u64, Text),
    in_cluster: (u64, Text),
    limit: &'static str,
    basis: Basis,
}

pub fn report(model: &Model<'_>, report: &mut impl Reporter) {
    for (class, item) in model.described() {
        connections(model, class, item, report);
        at_once(model, class, report);
        size(model, class, report);
        unknown_pool(model, class, item, report);
    }
}

fn connections(model: &Model<'_>, class: &Class, item: Item<'_>, report: &mut impl Reporter) {
    let connections = class.query.connections;
    let broadcasts = item.get(&query::BROADCASTS);
    let reshuffles = item.get(&query::RESHUFFLES);
    let is_given = item.is_set(&query::CONNECTIONS);
    let working = || {
        if is_given {
            text!("as given")
        } else {
            text!(
                "1 + {} × {} leaves + {} × {} partitions",
                broadcasts,
                model.leaves_left(),
                reshuffles,
                model.placement.partitions
            )
        }
    };
    let spec = &figures::CONNECTIONS_PER_QUERY;
    report.figure_at(item.scope, spec, connections, Basis::Documented, working);
    if !is_given {
        report.resolve(item.cell(&query::CONNECTIONS), connections);
    } else if broadcasts + reshuffles > 0 {
        let message =
            text!("The {} connections given replace the broadcasts and reshuffles.", connections);
        report.finding(Severity::Note, "plan_ignored", message).at(item.scope);
    }
}

fn at_once(model: &Model<'_>, class: &Class, report: &mut impl Reporter) {
    let others = [by_queue(model, class), by_pool(model, class)].into_iter().flatten();
    let AtOnce { per_aggregator, in_cluster, limit, basis } =
        others.fold(by_threads(model), tighter);
    let (scope, spec) = (class.scope, &figures::QUERIES_PER_AGGREGATOR);
    let figure = report.figure_at(scope, spec, per_aggregator.0, basis, || per_aggregator.1);
    if class.queue == Some(Queue::Global) {
        figure.note(|| text!("Large queries share one queue, so aggregators do not add up."));
    }
    let spec = &figures::QUERIES_IN_CLUSTER;
    report.figure_at(scope, spec, in_cluster.0, Basis::Estimate, || in_cluster.1);
    report
        .figure_at(scope, &figures::BINDING_LIMIT, limit, basis, || text!("the first to run out"));
}

fn by_threads(model: &Model<'_>) -> AtOnce {
    let each = model.aggregator_threads;
    AtOnce {
        per_aggregator: (each, text!("an aggregator's `max_connection_threads`")),
        in_cluster: (model.threads(), text!("{} × {} aggregators", each, model.aggregators)),
        limit: threads::LIMIT,
        basis: Basis::Documented,
    }
}

fn by_queue(model: &Model<'_>, class: &Class) -> Option<AtOnce> {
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

fn by_pool(model: &Model<'_>, class: &Class) -> Option<AtOnce> {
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

/// One limit can bind each aggregator while the global queue binds the cluster.
fn tighter(one: AtOnce, other: AtOnce) -> AtOnce {
    let (tight, loose) =
        if other.in_cluster.0 < one.in_cluster.0 { (other, one) } else { (one, other) };
    if loose.per_aggregator.0 < tight.per_aggregator.0 {
        return AtOnce { per_aggregator: loose.per_aggregator, ..tight };
    }
    tight
}

fn size(model: &Model<'_>, class: &Class, report: &mut impl Reporter) {
    let queue = model.manager.queue_of(class.query);
    let working = || match queue {
        None => text!("no distributed join, and at most {}", model.manager.small_memory()),
        Some(Queue::Local) => text!("not small, and within an aggregator's share"),
        Some(Queue::Global) => {
            text!("above an aggregator's share of connections, threads or memory")
        }
    };
    let basis = documented_if(class.query.memory.is_none() && queue != Some(Queue::Global));
    let size = queue.map_or("small", Queue::size);
    report.figure_at(class.scope, &figures::QUERY_SIZE, size, basis, working);
}

fn unknown_pool(model: &Model<'_>, class: &Class, item: Item<'_>, report: &mut impl Reporter) {
    let name = item.get(&pool::RESOURCE_POOL).or_else(|| model.top.get(&pool::DEFAULT));
    let name = name.filter(|_| class.pool.is_none());
    if let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case(DEFAULT_POOL)) {
        let message = text!("No pool is named `{}`, so its limits are not applied.", name);
        report.finding(Severity::Warning, "unknown_pool", message).at(class.scope);
    }
}
