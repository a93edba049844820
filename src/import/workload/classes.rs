//! Picks the few queries that describe all the others best.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Query;

const MOST_CLASSES: usize = 5;
/// A further class must take away this much overstatement, as a share of the real demand.
const LEAST_GAIN: f64 = 0.1;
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
    /// Both as shares of the most that any query has.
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
    let most_memory = queries.iter().map(|query| query.memory.as_f64()).fold(1.0, f64::max);
    let most_shape = queries.iter().map(|query| query.shape as f64).fold(1.0, f64::max);
    let step = |amount: f64| ((amount + 1.0).log2() * 4.0) as u32;
    let mut order: Vec<usize> = (0..queries.len()).collect();
    order.sort_by_key(|&at| Reverse((queries[at].memory, queries[at].shape)));
    let (mut bunches, mut places) = (Vec::new(), BTreeMap::new());
    let mut bunch_of_query = vec![0; queries.len()];
    for position in order {
        let query = &queries[position];
        let (memory, shape) = (query.memory.as_f64(), query.shape as f64);
        // The query with the worst shape must be able to head a class.
        let key = (step(memory), if shape == most_shape { u32::MAX } else { step(shape) });
        let place = *places.entry(key).or_insert_with(|| {
            let (memory, shape) = (memory / most_memory, shape / most_shape);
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
    heads.extend(bunches.iter().position(|bunch| bunch.shape == 1.0).filter(|&at| at > 0));
    let demand: f64 = bunches.iter().map(|it| it.runs as f64 * (it.memory + it.shape)).sum();
    while heads.len() < MOST_CLASSES {
        let error = |bunch| nearest(bunch, heads.iter().map(|&head| &bunches[head])).1;
        let errors: Vec<f64> = bunches.iter().map(error).collect();
        let gain = |head: &Bunch| -> f64 {
            let saved = |(bunch, error): (&Bunch, &f64)| {
                bunch.runs as f64 * (error - distance(bunch, head)).max(0.0)
            };
            bunches.iter().zip(&errors).map(saved).sum()
        };
        let best = bunches.iter().map(gain).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        match best {
            Some((head, gain)) if gain > demand * LEAST_GAIN => heads.push(head),
            _ => break,
        }
    }
    heads.sort_unstable();
    heads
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
