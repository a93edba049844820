//! Which inputs a verdict waits for, and what the given ones alone ask for.

use crate::engines::singlestore::errors;
use crate::engines::singlestore::inputs::{cluster, data, query};
use crate::engines::singlestore::model::Model;
use crate::engines::singlestore::rules::memory::{LEAST_NODE_MEMORY, Leaf};
use crate::engines::singlestore::rules::queues::Resource;
use crate::quantity::Bytes;
use crate::sheet::{Item, Report, Reporter};
use crate::text;
use crate::text::Text;

pub(super) fn report<R: Reporter>(model: &Model<'_>, report: &mut R) {
    let top = model.top;
    // A pasted error is the verdict already, and only the RAM stands between it and a value.
    let needs_host = R::IS_FULL && errors::needs_host(top);
    let awaits_host = needs_host && model.leaf.host.is_none();
    if awaits_host || could_outgrow_a_host(model) {
        report.ask_for(top.cell(&cluster::HOST_MEMORY));
    } else if !model.leaf.is_known() {
        report.placeholder(top, &cluster::HOST_MEMORY);
        report.not_checked(text!("a leaf's memory"));
    }
    // Nor would the traffic help once the RAM has shown that no limit can rise.
    let is_used_up = needs_host && report.findings.iter().all(|it| it.candidates.is_empty());
    let declare = if awaits_host || is_used_up { Report::placeholder } else { Report::essential };
    for input in [&cluster::AGGREGATORS, &cluster::LEAVES, &cluster::PARTITIONS] {
        declare(report, top, input);
    }
    for class in top.items(&query::CLASS) {
        declare(report, class, &query::CONCURRENCY);
        if !has_shape(class) {
            declare(report, class, &query::BROADCASTS);
            declare(report, class, &query::RESHUFFLES);
        }
    }
    if model.classes.iter().any(|class| class.query.threads.is_none()) {
        report.not_checked(text!("threads per query"));
    }
    if !knows_needs(model, Resource::Memory) {
        report.not_checked(text!("memory per query"));
    }
    report.requirement(requirement(model));
}

/// What fits the smallest node that SingleStore supports fits any, so its RAM need not be asked for.
fn could_outgrow_a_host(model: &Model<'_>) -> bool {
    let smallest = Leaf { host: Some(LEAST_NODE_MEMORY), ..model.leaf };
    // A queue has half of the memory, and a pool any part.
    let is_capped = |pool| model.classes_of(pool).any(|class| class.query.memory.is_some());
    let needed = smallest.stored + model.wanted_memory() * 2;
    !model.leaf.is_known()
        && (needed > smallest.table_maximum() || model.pools.iter().any(is_capped))
}

/// A plan that counts one kind of step is taken to have none of the other.
fn has_shape(class: Item<'_>) -> bool {
    class.is_set(&query::BROADCASTS)
        || class.is_set(&query::RESHUFFLES)
        || class.is_set(&query::CONNECTIONS)
}

fn knows_connections(top: Item<'_>, class: Item<'_>) -> bool {
    let knows = |steps, each| class.get(steps) == 0 || top.is_set(each);
    class.is_set(&query::CONNECTIONS)
        || has_shape(class)
            && knows(&query::BROADCASTS, &cluster::LEAVES)
            && knows(&query::RESHUFFLES, &cluster::PARTITIONS)
}

pub fn knows_concurrency(top: Item<'_>) -> bool {
    top.items(&query::CLASS).all(|class| class.is_set(&query::CONCURRENCY))
}

/// Whether what the queues are asked for rests on no placeholder.
pub fn knows_traffic(top: Item<'_>) -> bool {
    top.is_set(&cluster::AGGREGATORS)
        && knows_concurrency(top)
        && top.items(&query::CLASS).all(|class| knows_connections(top, class))
}

pub fn knows_placement(top: Item<'_>) -> bool {
    top.is_set(&cluster::LEAVES) && top.is_set(&cluster::PARTITIONS)
}

pub fn knows_stored(top: Item<'_>) -> bool {
    top.get(&data::ROWSTORE) == Bytes::ZERO || knows_placement(top)
}

/// Whether the threads or the memory of every query are given.
pub fn knows_needs(model: &Model<'_>, resource: Resource) -> bool {
    model.classes.iter().filter(|class| class.concurrency > 0).all(|class| match resource {
        Resource::Threads => class.query.threads.is_some() || class.queue.is_none(),
        _ => class.query.memory.is_some(),
    })
}

fn requirement(model: &Model<'_>) -> Text {
    let top = model.top;
    let queries = if knows_concurrency(top) { model.wanted_memory() } else { Bytes::ZERO };
    let rowstore = top.get(&data::ROWSTORE) * model.placement.redundancy;
    let known = model.described().filter(|&(_, item)| knows_connections(top, item));
    let connections = known.map(|(class, _)| class.query.connections).max().unwrap_or(0);
    if !knows_stored(top) {
        text!("The leaves need {} together for the rowstore.", rowstore)
    } else if model.leaf.stored + queries > Bytes::ZERO {
        text!("Each leaf needs at least {} of memory.", model.leaf.stored + queries)
    } else if connections > 1 {
        text!("A query opens {} connections on each leaf.", connections)
    } else {
        text!(
            "These settings allow {} queries on an aggregator and {} connections to a leaf.",
            model.aggregator_threads,
            model.manager.connections
        )
    }
}
