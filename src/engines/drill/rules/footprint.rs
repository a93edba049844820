//! What one query really uses on its busiest node, counted as a profile's fragment peaks are.
//!
//! No class of Drill computes this. The constants were fitted to profiles of running queries.

use super::data::Observed;
use super::memory::UNBUDGETED_LIMIT;
use super::plan::{Operator, Stage};
use super::query::Query;
use crate::quantity::Bytes;

const MIB: f64 = 1_048_576.0;
/// The ends of the range that stands in for a row size that is not given.
pub const NARROW_ROW: f64 = 32.0;
pub const WIDE_ROW: f64 = 512.0;
const BATCH_ROWS: f64 = 65_536.0;
const LARGEST_BATCH: f64 = 16.0 * MIB;
/// What a thread has in hand: one batch that it receives or scans, and two that it sends.
const BATCHES_IN_FLIGHT: f64 = 3.0;
/// A sort's output is copied, sent and merged twice.
const BATCHES_BEHIND_SORT: f64 = 6.0;
/// How often a stage can hold all of its rows at once.
const MOST_COPIES: f64 = 4.0;
/// A row in vectors that grow by doubling, against its own size.
const VECTOR_GROWTH: f64 = 1.3;
/// A hash operator fills a batch for each partition that its limit allows, however few its rows.
const HASH_PARTITIONS_FEW: f64 = 12.0 * MIB;
const HASH_PARTITIONS_ALL: f64 = 96.0 * MIB;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Sorts and hash operators, which have limits.
    pub operators: f64,
    /// Scans, exchanges and writers, which have none.
    pub streams: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Footprint {
    /// With narrow rows and little data, where those are not known.
    pub likely: Usage,
    /// With wide rows and full operators.
    pub most: Usage,
    pub threads: u64,
}

impl Usage {
    pub fn total(self) -> f64 {
        self.operators + self.streams
    }
}

/// One stage as it runs.
#[derive(Clone, Copy)]
pub struct Running<'q> {
    query: &'q Query,
    pub stage: &'q Stage,
    /// In the whole cluster.
    pub threads: f64,
    pub on_node: f64,
    /// Of one instance of each of [`Operator::ALL`].
    limits: [f64; 4],
    /// The same, but one share for an operator that escapes the budget, which is a finding of its own.
    shares: [f64; 4],
}

impl Query {
    pub fn running_stages(&self) -> impl Iterator<Item = Running<'_>> {
        let limits = Operator::ALL.map(|kind| self.limit(kind).as_f64());
        let shares = Operator::ALL.map(|kind| self.share(kind).unwrap_or(self.floor).as_f64());
        self.plan.stages.iter().zip(&self.stage_widths).map(move |(stage, &threads)| Running {
            limits,
            shares,
            query: self,
            stage,
            threads: threads as f64,
            on_node: self.on_busiest_node(threads) as f64,
        })
    }
}

impl Footprint {
    pub fn of(query: &Query) -> Self {
        let data = query.class.data;
        let row = data.row_size.map(Bytes::as_f64);
        let likely_row = row.unwrap_or(NARROW_ROW);
        let widest_row = row.map_or(WIDE_ROW, |row| 2.0 * row);
        let mut sum = Self::default();
        for stage in query.running_stages() {
            sum.threads += (stage.on_node * stage.stands_for()) as u64;
            sum.likely.operators += stage.likely_held(likely_row);
            sum.most.operators += stage.most_held(widest_row);
            sum.likely.streams += stage.likely_streams(likely_row);
            sum.most.streams += stage.most_streams(widest_row);
        }
        data.observed.map_or(sum, |observed| sum.scaled_from(observed, query))
    }

    /// Buffered operators follow their limits, and all else the threads.
    fn scaled_from(self, observed: Observed, query: &Query) -> Self {
        let total = observed.total.as_f64();
        let room: f64 = query.running_stages().map(|stage| stage.on_node * stage.room()).sum();
        let stated = observed.operators.map(Bytes::as_f64);
        let has_working_set = query.class.data.working_set.is_some();
        let guessed = if has_working_set { self.likely.operators } else { room.min(total / 2.0) };
        let held_then = stated.unwrap_or(guessed);
        let held = |now: f64| if has_working_set { now } else { held_then.min(room) };
        let within_total = (total / held_then).min(1.0);
        let rest = (total - held_then).max(0.0);

        let growth = observed.threads.map_or(1.0, |then| self.threads as f64 / then as f64);
        let most_growth = growth.powf(if growth < 1.0 { 0.6 } else { 1.5 });
        // Fewer writers each hold more rows, until their blocks are full.
        let blocks: f64 = query.running_stages().map(Running::blocks).sum();
        let streams = |factor: f64| match blocks > 0.0 && observed.threads.is_some() {
            true => rest / 2.0 * factor + (rest / 2.0 * factor.max(1.0)).min(blocks),
            false => rest * factor,
        };
        let usage = |operators: f64, factor: f64| Usage {
            operators: held(operators) * within_total,
            streams: streams(factor),
        };
        Self {
            likely: usage(self.likely.operators, growth),
            most: usage(self.most.operators, most_growth),
            threads: self.threads,
        }
    }
}

impl Running<'_> {
    /// Counts of operators do not tell their stages: a scan, and about one for every two.
    fn stands_for(self) -> f64 {
        if self.query.plan.is_staged {
            1.0
        } else {
            (1 + self.stage.operators.total().div_ceil(2)) as f64
        }
    }

    /// What one thread's buffered operators may hold before they spill.
    pub fn room(self) -> f64 {
        let unbounded =
            self.stage.operators.one_phase_aggregates as f64 * UNBUDGETED_LIMIT.as_f64();
        self.sum_of(self.limits) + unbounded
    }

    fn sum_of(self, each: [f64; 4]) -> f64 {
        let kinds = Operator::ALL.into_iter().zip(each);
        kinds.map(|(kind, size)| size * self.stage.operators.count(kind) as f64).sum()
    }

    /// One thread's part of the working set.
    pub fn working_set(self) -> Option<f64> {
        let all = self.query.class.data.working_set?.as_f64();
        Some(all * self.stage.working_share.unwrap_or(0.0) / self.threads)
    }

    fn hash_operators(self) -> f64 {
        (self.stage.operators.total() - self.stage.operators.sorts) as f64
    }

    fn thread_rows(self) -> Option<f64> {
        self.stage.rows.map(|rows| rows as f64 / self.threads)
    }

    fn likely_held(self, row: f64) -> f64 {
        let operators = self.stage.operators;
        // Beside a hash operator, a sort may see only a few of the stage's rows.
        let sorted = self.thread_rows().filter(|_| operators.sorts == operators.total());
        let estimate = self.hash_operators() * HASH_PARTITIONS_FEW
            + sorted.unwrap_or(0.0) * row * VECTOR_GROWTH;
        self.on_node * self.working_set().unwrap_or(estimate).min(self.room())
    }

    fn most_held(self, row: f64) -> f64 {
        let operators = self.stage.operators;
        if let Some(working_set) = self.working_set() {
            let [_, limit, ..] = self.limits;
            let partitions = operators.hash_aggregates as f64 * limit.min(HASH_PARTITIONS_ALL);
            return self.on_node * working_set.max(partitions).min(self.room());
        }
        // Row estimates are often far too low, and a broadcast gives each thread all of its rows.
        let rows = self.stage.rows.map_or(f64::MAX, |rows| rows as f64 * row * VECTOR_GROWTH);
        let data = self.hash_operators() * HASH_PARTITIONS_ALL + rows;
        self.on_node * self.sum_of(self.shares).min(data)
    }

    fn batches(self, stages: f64) -> f64 {
        let behind_sort = if self.stage.operators.sorts > 0 { BATCHES_BEHIND_SORT } else { 0.0 };
        stages * BATCHES_IN_FLIGHT + behind_sort
    }

    fn likely_streams(self, row: f64) -> f64 {
        let data = self.thread_rows().map(|rows| rows * row);
        let in_flight = self.batches(self.stands_for().min(2.0)) * batch(row);
        let moving = in_flight.min(data.map_or(f64::MAX, |data| data * MOST_COPIES));
        let written = self.on_node * data.unwrap_or(0.0);
        self.on_node * (MIB + moving) + written.min(self.blocks())
    }

    fn most_streams(self, row: f64) -> f64 {
        let moving = self.batches(self.stands_for()) * batch(row);
        let written = self.thread_rows().map_or(f64::MAX, |rows| self.on_node * rows * row);
        self.on_node * (MIB + moving) + written.min(self.blocks())
    }

    /// Each Parquet writer holds a whole row group before it writes any.
    fn blocks(self) -> f64 {
        let block = self.query.class.options.block_size.as_f64();
        if self.stage.writes { self.on_node * block } else { 0.0 }
    }
}

fn batch(row: f64) -> f64 {
    (row * BATCH_ROWS).min(LARGEST_BATCH)
}
