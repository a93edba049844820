//! Picks the few queries that describe all the others best.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Query;

const MOST_CLASSES: usize = 5;
/// A further class must take away this much overstatement, as a share of all queries' demand...
const LEAST_GAIN: f64 = 0.01;
/// ...and of its own queries' demand.
const LEAST_OWN_GAIN: f64 = 0.25;
/// How much worse it is to understate a query's shape than to overstate it.
const UNDERSTATEMENT: f64 = 10.0;

pub(super) struct Class {
    /// The position of the query that describes it.
    pub worst: usize,
    pub runs: u64,
}

pub(super) struct Classes {
    /// The heaviest first.
    pub list: Vec<Class>,
    /// For each query, a position in the list.
    pub of_query: Vec<usize>,
}

/// Queries within a fifth of each other in both memory and shape.
struct Bunch {
    worst: usize,
    runs: u64,
    /// Both as shares of what all queries have together.
    memory: f64,
    shape: f64,
}

impl Classes {
    pub fn of(queries: &[Query]) -> Self {
        let (bunches, bunch_of_query) = bunched(queries);
        let heads = heads(&bunches);
        let class_of_bunch: Vec<usize> = (bunches.iter())
            .map(|bunch| nearest(bunch, heads.iter().map(|&head| &bunches[head])).0)
            .collect();
        let mut list: Vec<_> =
            heads.iter().map(|&head| Class { worst: bunches[head].worst, runs: 0 }).collect();
        for (bunch, &class) in bunches.iter().zip(&class_of_bunch) {
            list[class].runs = list[class].runs.saturating_add(bunch.runs);
        }
        Self { list, of_query: bunch_of_query.iter().map(|&bunch| class_of_bunch[bunch]).collect() }
    }
}

/// The bunches, from the most memory down, and each query's.
fn bunched(queries: &[Query]) -> (Vec<Bunch>, Vec<usize>) {
    let total = |amount: fn(&Query) -> f64| {
        queries.iter().map(|query| query.runs as f64 * amount(query)).sum::<f64>().max(1.0)
    };
    let all_memory = total(|query| query.memory.as_f64());
    let all_shapes = total(|query| query.shape as f64);
    let worst_shape = queries.iter().map(|query| query.shape).max();
    let step = |amount: f64| ((amount + 1.0).log2() * 4.0) as u32;
    let mut order: Vec<usize> = (0..queries.len()).collect();
    order.sort_by_key(|&at| Reverse((queries[at].memory, queries[at].shape)));
    let (mut bunches, mut places) = (Vec::new(), BTreeMap::new());
    let mut bunch_of_query = vec![0; queries.len()];
    for position in order {
        let query = &queries[position];
        let (memory, shape) = (query.memory.as_f64(), query.shape as f64);
        // The query with the worst shape must be able to head a class.
        let key =
            (step(memory), if Some(query.shape) == worst_shape { u32::MAX } else { step(shape) });
        let place = *places.entry(key).or_insert_with(|| {
            let (memory, shape) = (memory / all_memory, shape / all_shapes);
            bunches.push(Bunch { worst: position, runs: 0, memory, shape });
            bunches.len() - 1
        });
        bunches[place].runs = bunches[place].runs.saturating_add(query.runs);
        bunch_of_query[position] = place;
    }
    (bunches, bunch_of_query)
}

/// The worst by memory and the worst by shape, and then whichever describe the rest best.
fn heads(bunches: &[Bunch]) -> Vec<usize> {
    let mut heads: Vec<usize> = (!bunches.is_empty()).then_some(0).into_iter().collect();
    let worst_shape = bunches.iter().map(|bunch| bunch.shape).fold(0.0, f64::max);
    heads.extend(bunches.iter().position(|bunch| bunch.shape == worst_shape).filter(|&at| at > 0));
    while heads.len() < MOST_CLASSES {
        let error = |bunch| nearest(bunch, heads.iter().map(|&head| &bunches[head])).1;
        let errors: Vec<f64> = bunches.iter().map(error).collect();
        let gains =
            (0..bunches.len()).filter_map(|at| Some((at, gain(&bunches[at], bunches, &errors)?)));
        let Some((head, _)) = gains.max_by(|one, other| one.1.total_cmp(&other.1)) else { break };
        heads.push(head);
    }
    heads.sort_unstable();
    heads
}

/// How much of the bunches' errors a further head would take away, if that is worth a class.
fn gain(head: &Bunch, bunches: &[Bunch], errors: &[f64]) -> Option<f64> {
    let mut gain = 0.0;
    let mut own_demand = 0.0;
    for (bunch, error) in bunches.iter().zip(errors) {
        let saved = error - distance(bunch, head);
        if saved > 0.0 {
            gain += bunch.runs as f64 * saved;
            own_demand += bunch.runs as f64 * (bunch.memory + bunch.shape);
        }
    }
    (gain > LEAST_GAIN && gain > own_demand * LEAST_OWN_GAIN).then_some(gain)
}

/// The position of the head that describes a bunch best, and how far off it is.
fn nearest<'a>(bunch: &Bunch, heads: impl Iterator<Item = &'a Bunch>) -> (usize, f64) {
    let distances = heads.map(|head| distance(bunch, head)).enumerate();
    distances.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
}

fn distance(bunch: &Bunch, head: &Bunch) -> f64 {
    if head.memory < bunch.memory {
        return f64::INFINITY;
    }
    let overstated = head.shape - bunch.shape;
    head.memory - bunch.memory + overstated.max(-overstated * UNDERSTATEMENT)
}
