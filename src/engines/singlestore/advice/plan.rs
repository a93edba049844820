//! A cluster that is yet to be built: its shape, and every setting that depends on its machines.

use super::{advise, follow, pools, with_margin};
use crate::advice::{Advice, Draft};
use crate::engines::singlestore::inputs::{cluster, data, variables};
use crate::engines::singlestore::model::{Model, read_leaf};
use crate::engines::singlestore::report::MOST_ADVISED_CONNECTIONS;
use crate::engines::singlestore::rules::disk::GROWN_LOGS;
use crate::engines::singlestore::rules::memory::{
    ADVISED_TABLE_PERCENT, LEAST_NODE_CORES, LEAST_NODE_MEMORY, percent_of, plain,
};
use crate::engines::singlestore::rules::queues::Resource;
use crate::quantity::Bytes;
use crate::sheet::{Change, Scope, outlook};
use crate::text;
use crate::text::Text;

/// The master, and a child that keeps queries running without it.
const LEAST_AGGREGATORS: u64 = 2;
const CORES_PER_PARTITION: u64 = 2;
const USUAL_PARTITIONS_PER_LEAF: u64 = 8;
/// The table limit decides the number of leaves, so rounding takes little from it.
const TABLE_LIMIT_PARTS: u64 = 50;

pub fn draft(draft: &mut Draft) -> Result<(), Text> {
    forget_old_hosts(draft);
    check_machine(draft)?;
    if draft.scenario().top().get(&outlook::NODES_DOWN) > 0 {
        let reason = text!("Only a second copy of the data survives a lost leaf.");
        draft.choose(Scope::TOP.change(&cluster::REDUNDANCY, 2), reason);
    }
    follow(draft, &node_memory);
    choose_aggregators(draft);
    follow(draft, &pools::slots_for_all);
    choose_partitions(draft);
    leave_room_for_queries(draft)?;
    follow(draft, &limits);
    Ok(())
}

fn forget_old_hosts(draft: &mut Draft) {
    let top = draft.scenario().top();
    let has_data = top.is_set(&data::ROWSTORE) || top.is_set(&data::COLUMNSTORE);
    let is_measured = top.get(&data::STORED_MEMORY) > Bytes::ZERO;
    let reason = text!("It describes the present hosts.");
    for input in [
        &cluster::MANAGED_MEMORY.spec,
        &cluster::ALLOCATED_MEMORY.spec,
        &cluster::LEAVES_PER_HOST.spec,
    ] {
        draft.forget(Scope::TOP.cell(input), reason.clone());
    }
    if has_data {
        draft.forget(Scope::TOP.cell(&data::STORED_MEMORY.spec), reason);
    } else if is_measured {
        draft.ask_for(Scope::TOP.cell(&data::ROWSTORE.spec));
    }
}

fn check_machine(draft: &Draft) -> Result<(), Text> {
    let top = draft.scenario().top();
    let leaf = read_leaf(top);
    let is_small = top.get(&cluster::CORES).is_some_and(|cores| cores < LEAST_NODE_CORES)
        || leaf.host.is_some_and(|host| host < LEAST_NODE_MEMORY * leaf.nodes_on_host());
    if is_small {
        return Err(text!("SingleStore asks for 4 cores and 8 GiB for each node."));
    }
    Ok(())
}

fn node_memory(model: &Model<'_>) -> Vec<Advice> {
    let (top, leaf) = (model.top, &model.leaf);
    let of_leaf = leaf.safe_maximum().filter(|_| leaf.nodes_on_host() > 1);
    let changes = [
        top.change(&variables::MAXIMUM_MEMORY, of_leaf),
        top.change(&variables::AGGREGATOR_MAXIMUM_MEMORY, leaf.safe_aggregator_maximum()),
        top.change(&variables::MAXIMUM_TABLE_MEMORY, None),
        top.change(&variables::CACHE_SIZE, None),
    ];
    let is_needed =
        |change: &Change| change.value.is_some() || top.set_value(change.cell.input).is_some();
    let sized = |change| advise(change, text!("It follows from the size of the machine."));
    changes.into_iter().filter(is_needed).map(sized).collect()
}

fn choose_aggregators(draft: &mut Draft) {
    let model = Model::read(draft.scenario().top());
    let (queries, each) = (model.concurrency(), model.aggregator_threads);
    let enough = (with_margin(queries.into()) as u64).div_ceil(each);
    let aggregators = enough.clamp(LEAST_AGGREGATORS, cluster::MOST_NODES as u64);
    let reason = text!(
        "Each takes {} of the {} queries at most. Hosts of their own come on top of the leaves'.",
        each,
        queries
    );
    draft.choose(Scope::TOP.change(&cluster::AGGREGATORS, aggregators), reason);
}

/// Each partition costs every reshuffle a connection, and the disk its logs.
fn choose_partitions(draft: &mut Draft) {
    let scenario = draft.scenario();
    let top = scenario.top();
    let leaves = top.get(&cluster::LEAVES);
    let change = |per_leaf: u64| Scope::TOP.change(&cluster::PARTITIONS, per_leaf * leaves);
    let is_affordable = |per_leaf| {
        scenario.with(&[change(per_leaf)]).is_ok_and(|tried| {
            let model = Model::read(tried.top());
            let disk = &model.disk;
            let most = MOST_ADVISED_CONNECTIONS.max(model.manager.connections);
            let is_open = tried.is_open_to_advice(top.cell(&variables::MAX_CONNECTIONS));
            let most = if is_open { most } else { model.manager.connections };
            with_margin(model.limit_needed(Resource::Connections)) <= most.into()
                && disk.size.is_none_or(|size| disk.needed() + GROWN_LOGS * disk.partitions <= size)
        })
    };
    let by_cores = top.get(&cluster::CORES).map(|cores| cores / CORES_PER_PARTITION);
    let best = by_cores.unwrap_or(USUAL_PARTITIONS_PER_LEAF);
    let mut per_leaf = best;
    while per_leaf > 1 && !is_affordable(per_leaf) {
        per_leaf /= 2;
    }
    let reason = if per_leaf == best {
        text!("{} on each leaf, one for every two cores.", per_leaf)
    } else {
        text!(
            "{} on each leaf: more would take too many connections or too much disk. Create the \
             database with flexible parallelism, so that a query uses every core.",
            per_leaf
        )
    };
    draft.choose(change(per_leaf), reason);
}

fn leave_room_for_queries(draft: &mut Draft) -> Result<(), Text> {
    let leaf = read_leaf(draft.scenario().top());
    let limit = plain(percent_of(leaf.maximum(), ADVISED_TABLE_PERCENT), TABLE_LIMIT_PARTS);
    if leaf.stored > Bytes::ZERO {
        let reason = text!("It keeps a fifth of a leaf's {} for queries.", leaf.maximum());
        draft.set(Scope::TOP.change(&variables::MAXIMUM_TABLE_MEMORY, Some(limit)), reason);
    }
    if leaf.stored >= limit {
        return Err(text!(
            "Stored data takes {} on a leaf, and may have {} if queries are to keep a fifth.",
            leaf.stored,
            limit
        ));
    }
    Ok(())
}

fn limits(model: &Model<'_>) -> Vec<Advice> {
    let mut advice = Vec::new();
    if model.concurrency() > model.threads() {
        advice.push(enough_threads(model));
    }
    let needed = with_margin(model.limit_needed(Resource::Connections));
    if needed > model.manager.connections.into() {
        advice.push(enough_connections(model, needed));
    }
    advice
}

pub fn enough_threads(model: &Model<'_>) -> Advice {
    let input = &variables::AGGREGATOR_THREADS;
    let each = model.concurrency().div_ceil(model.aggregators);
    let most = variables::DEFAULT_THREADS.max(model.aggregator_threads);
    let threads = (input.spec.round_up(each as f64) as u64).min(most);
    let reason =
        text!("Each of the {} aggregators gets {} queries at once.", model.aggregators, each);
    advise(model.top.change(input, threads), reason)
}

pub fn enough_connections(model: &Model<'_>, wanted: u128) -> Advice {
    let input = &variables::MAX_CONNECTIONS;
    let most = MOST_ADVISED_CONNECTIONS.max(model.manager.connections);
    let limit = (input.spec.round_up(wanted as f64) as u64).min(most);
    let reason = text!(
        "The workload needs {}. Check that the leaves' `max_connections` allows this many.",
        model.limit_needed(Resource::Connections)
    );
    advise(model.top.change(input, limit), reason)
}
