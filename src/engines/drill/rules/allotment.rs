//! Finds the threads, budgets and slots with which a workload leaves a node room to spare.
//!
//! It gives up the least valuable first: memory beyond what operators need, then threads, then
//! large floors and blocks, and only then does it make queries wait.

use super::footprint::Footprint;
use super::memory::{query_memory, share_of};
use super::query::{Class, Cluster, Query};
use super::queues::{Queue, Queues};
use super::spill::{self, SAFE_LIMIT};
use super::spread::Spread;
use super::workload::Workload;
use crate::bisect;
use crate::quantity::Bytes;

const MIB: Bytes = Bytes::mib(1);
/// The least limit that still suits sorts and two-phase aggregates.
const LIMIT_WITHOUT_JOINS: Bytes = Bytes::mib(20);
const SMALL_BLOCK: Bytes = Bytes::mib(128);
/// An operator starts to spill somewhat below its limit.
const SPILL_MARGIN: f64 = 1.25;
const FULL_GENEROSITY: u64 = 16;
const SLOTS_FOR_CORE: u64 = 2;
const USUAL_RESERVE: f64 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// No budget grows unless an operator needs it.
    Mend,
    /// Budgets take the memory that is there.
    UseMemory,
    /// Nothing waits, and no more spills than is allowed.
    FullSpeed,
}

#[derive(Clone, Copy)]
pub struct Request {
    pub aim: Aim,
    /// The settings to start from if queues are to be used, or may be.
    pub queues: Option<Queues>,
    /// Whether to use them even if no query has to wait.
    pub wants_queues: bool,
    pub may_narrow: bool,
    /// What pasted errors show every operator to need.
    pub least_limit: Bytes,
    /// The highest query load that they allow.
    pub most_load: f64,
}

#[derive(Clone, Copy)]
struct Shape {
    width: u64,
    /// From the least budgets at 0 to the wanted ones.
    generosity: u64,
    has_small_buffers: bool,
    /// The queries that run at once, with queues on.
    running: Option<u64>,
}

struct Search<'w> {
    workload: &'w Workload,
    request: Request,
}

/// The workload under the settings found or, if none leave room, under the thriftiest.
pub fn allot(workload: &Workload, request: Request) -> Workload {
    let search = Search { workload, request };
    let widest = workload.queries.iter().map(|query| query.width.per_node).max().unwrap_or(1);
    let mut shape = search.thriftiest_needed(if request.may_narrow { 1 } else { widest });
    let is_roomy = |shape| search.try_out(shape).is_some_and(|it| it.keeps_unmanaged_share());
    let narrowest = shape.width;
    let wider = |more| is_roomy(Shape { width: narrowest + more, ..shape });
    shape.width += bisect::most(widest - narrowest, wider);
    let richer = |generosity| is_roomy(Shape { generosity, ..shape });
    shape.generosity = bisect::most(FULL_GENEROSITY, richer);
    search.workload_in(shape)
}

/// The least limit at which a class's operators work, and keep what they were seen to need.
pub fn least_limit(query: &Query) -> Bytes {
    let has_joins = query.operators.hash_joins > 0;
    let to_start = has_joins.then(|| spill::least_join_limit(&query.class.options));
    kinds_floor(query).max(to_start.unwrap_or_default()).max(query.class.needs.operator_limit)
}

/// Each class's part of the memory for budgets, by what one of its threads needs. For like
/// queries this is the documented `(1 - u) / n`.
pub fn fair_budgets(workload: &Workload, running_share: f64) -> Vec<Bytes> {
    let need = |query: &Query| least_limit(query) * query.sharing_operators().max(1);
    let all: Bytes = workload.queries.iter().map(|it| need(it) * it.class.concurrency).sum();
    let managed = workload.outside_unmanaged_share();
    let part = |query| need(query).as_f64() / (all.as_f64() * running_share).max(1.0);
    workload.queries.iter().map(|query| share_of(managed, part(query).min(1.0))).collect()
}

/// The share and the fixed amount that give a round budget of `least` or more, up to `wanted`.
pub fn budget_options(least: Bytes, wanted: Bytes, direct: Bytes) -> (f64, Bytes) {
    let step = |size: Bytes| Bytes(size.0.next_power_of_two() / 32).max(MIB);
    let round = wanted.down_to_multiple(step(wanted)).max(least.up_to_multiple(step(least)));
    let fixed = round.min(direct.down_to_multiple(MIB)).max(MIB);
    // The byte that is forgiven keeps a round share, such as 5%, round.
    let share = (wanted.max(fixed).as_f64() + 1.0) / direct.as_f64().max(1.0);
    ((share.min(1.0) * 1e4).floor() / 1e4, fixed)
}

impl Search<'_> {
    /// The first shape that has room at the least width and budgets.
    fn thriftiest_needed(&self, width: u64) -> Shape {
        let all = self.workload.concurrency();
        let running = self.request.queues.filter(|_| self.request.wants_queues).map(|_| all);
        let plain = Shape { width, generosity: 0, has_small_buffers: false, running };
        let small = Shape { has_small_buffers: true, ..plain };
        let fits = |shape: &Shape| self.try_out(*shape).is_some();
        let may_wait = self.request.queues.is_some() && self.request.aim != Aim::FullSpeed;
        let queued = || {
            // Once some must wait anyway, more slots would only share the cores more thinly.
            let most_slots = (all - 1).min(SLOTS_FOR_CORE * self.workload.cluster.cores);
            let with = |shape: Shape, running| Shape { running: Some(running), ..shape };
            let most = |shape| bisect::most(most_slots, |running| fits(&with(shape, running)));
            let running = most(small).max(1);
            Some(with(plain, running)).filter(fits).unwrap_or(with(small, running))
        };
        let waiting = || (may_wait && all > 1).then(queued);
        [plain, small].into_iter().find(fits).or_else(waiting).unwrap_or(small)
    }

    fn try_out(&self, shape: Shape) -> Option<Workload> {
        let workload = self.workload_in(shape);
        let is_served =
            |query: &Query| query.shares == 0 || query.operator_limit() >= self.least_limit(query);
        let has_room = workload.usage.worst_load() <= 1.0
            && workload.usage.query_load() <= self.request.most_load;
        (has_room && workload.queries.iter().all(is_served)).then_some(workload)
    }

    fn least_limit(&self, query: &Query) -> Bytes {
        let spread = Spread::of(query).filter(|_| self.request.aim == Aim::FullSpeed);
        let held = 1.0 - query.class.needs.allowed_spill;
        let for_data = spread.map_or(0.0, |spread| (spread.limit_without_spill * held).ceil());
        least_limit(query).max(self.request.least_limit).max(Bytes(for_data as u128))
    }

    fn workload_in(&self, shape: Shape) -> Workload {
        let before = self.workload;
        let mut cluster =
            Cluster { queues: shape.running.and(self.request.queues), ..before.cluster };
        let floor = before.queries.iter().map(kinds_floor).max().unwrap_or_default();
        if let Some(queues) = cluster.queues.as_mut().filter(|_| shape.has_small_buffers) {
            queues.operator_floor = queues.operator_floor.min(floor);
        }
        let reshaped = |query| Query::new(reshape(query, shape, floor, &cluster), &cluster);
        let mut queries: Vec<_> = before.queries.iter().map(reshaped).collect();

        let all = before.concurrency().max(1) as f64;
        let fair = fair_budgets(before, shape.running.map_or(1.0, |running| running as f64 / all));
        let ranges = queries.iter().zip(&before.queries).zip(fair);
        let budgets: Vec<_> = ranges
            .map(|((query, old), fair)| self.budget(query, old.budget, fair, shape))
            .collect();
        match cluster.queues.as_mut().zip(shape.running) {
            Some((queues, running)) => size_slots(queues, running, &mut queries, &budgets),
            None => set_budgets(&cluster, &mut queries, &budgets),
        }
        Workload::new(cluster, before.unmanaged_share, queries)
    }

    fn budget(&self, query: &Query, present: Bytes, fair: Bytes, shape: Shape) -> Budget {
        let least = self.least_limit(query).max(query.floor) * query.shares;
        let wanted = match Spread::of(query) {
            _ if query.shares == 0 => Bytes::ZERO,
            _ if self.request.aim == Aim::Mend && query.class.data.is_measured() => present,
            _ if self.request.aim == Aim::Mend => present.min(fair),
            Some(spread) => {
                let limit = Bytes((spread.limit_without_spill * SPILL_MARGIN) as u128);
                present.max(limit * query.shares)
            }
            None if query.class.data.is_measured() => present,
            None => fair,
        };
        let extra = wanted.saturating_sub(least) * shape.generosity / FULL_GENEROSITY;
        Budget { least, wanted: least + extra }
    }
}

#[derive(Clone, Copy)]
struct Budget {
    least: Bytes,
    wanted: Bytes,
}

fn kinds_floor(query: &Query) -> Bytes {
    let has_joins = query.operators.hash_joins + query.operators.set_operations > 0;
    if has_joins { SAFE_LIMIT } else { LIMIT_WITHOUT_JOINS }
}

fn reshape(query: &Query, shape: Shape, floor: Bytes, cluster: &Cluster) -> Class {
    let mut class = query.class.clone();
    let width = shape.width.max(class.needs.threads.div_ceil(cluster.nodes));
    if width < query.width.per_node {
        class.options.max_per_node = width as i64;
        if let Some(observed) = &mut class.data.observed {
            observed.threads.get_or_insert_with(|| Footprint::of(query).threads);
        }
    }
    if shape.has_small_buffers && query.operators.total() > 0 {
        class.options.operator_floor = class.options.operator_floor.min(floor);
    }
    if shape.has_small_buffers && class.plan.stages.iter().any(|stage| stage.writes) {
        class.options.block_size = class.options.block_size.min(SMALL_BLOCK);
    }
    class
}

fn set_budgets(cluster: &Cluster, queries: &mut [Query], budgets: &[Budget]) {
    for (query, budget) in queries.iter_mut().zip(budgets) {
        if query.shares > 0 && budget.wanted != query.budget {
            let options = &mut query.class.options;
            (options.percent_per_query, options.max_query_memory) =
                budget_options(budget.least, budget.wanted, cluster.direct);
            query.budget = query_memory(cluster.direct, cluster.allocator_cap, options);
        }
    }
}

/// Shares `running` slots among the queues by their arrivals, and sizes each for its hungriest class.
fn size_slots(queues: &mut Queues, running: u64, queries: &mut [Query], budgets: &[Budget]) {
    let members =
        |queue| queries.iter().zip(budgets).filter(move |(it, _)| it.queue == Some(queue));
    let arrivals = |queue| members(queue).map(|(it, _)| it.class.concurrency).sum::<u64>();
    let largest = |queue, size: fn(&Budget) -> Bytes| {
        members(queue).map(|(_, budget)| size(budget).as_f64()).fold(0.0, f64::max)
    };
    let all = arrivals(Queue::Small) + arrivals(Queue::Large);
    let large = arrivals(Queue::Large) * running / all.max(1);
    queues.large = large.clamp(1, 10_000);
    queues.small = (running - large).min(arrivals(Queue::Small)).clamp(1, 100_000);

    let [small_budget, large_budget] = Queue::BOTH.map(|queue| largest(queue, |it| it.wanted));
    let ratio = if small_budget == 0.0 { 1.0 } else { large_budget / small_budget };
    queues.memory_ratio = ratio.round().clamp(1.0, 1000.0);
    let units = queues.memory_ratio * queues.large as f64 + queues.small as f64;
    let share = |size: fn(&Budget) -> Bytes| {
        let unit =
            largest(Queue::Small, size).max(largest(Queue::Large, size) / queues.memory_ratio);
        100.0 * unit * units / queues.node_memory.as_f64().max(1.0)
    };
    let wanted = share(|it| it.wanted).floor().min(100.0 - 100.0 * USUAL_RESERVE);
    let percent = wanted.max(share(|it| it.least).ceil()).min(100.0);
    if percent > 0.0 {
        queues.reserve_ratio = (100.0 - percent) / 100.0;
    }
    for query in queries {
        query.budget = queues.budget(queues.select(query.class.cost));
    }
}
