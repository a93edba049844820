//! A scenario as the typed values that the rules take, with what the rules make of them.

use super::inputs as input;
use super::inputs::cap::Cap;
use super::inputs::form::{CLASS, STAGE};
use super::inputs::option::Values;
use super::inputs::options as option;
use super::rules::options::Options;
use super::rules::plan::{Operator, Operators, Plan, Stage};
use super::rules::planner::Switches;
use super::rules::process::{Environment, Process};
use super::rules::query::{Class, Cluster, Query};
use super::rules::queues::Queues;
use super::rules::spill;
use super::rules::workload::Workload;
use crate::quantity::Bytes;
use crate::sheet::Item;
use crate::text;
use crate::text::Text;

pub struct Model<'a> {
    pub top: Item<'a>,
    pub host: Option<Bytes>,
    pub cap: Cap,
    pub environment: Environment,
    pub process: Process,
    /// The queue settings, whether or not queues are on.
    pub queues: Queues,
    pub workload: Workload,
}

/// One query class: its inputs, and what Drill gives its queries.
#[derive(Clone, Copy)]
pub struct ClassView<'a> {
    pub position: usize,
    pub item: Item<'a>,
    pub values: Values<'a>,
    pub query: &'a Query,
}

impl<'a> Model<'a> {
    pub fn read(top: Item<'a>) -> Self {
        let system = Values { top, session: None };
        let host = top.get(&input::HOST_MEMORY);
        let cap = Cap::read(&top.get(&input::PROCESS_CAP)).unwrap_or(Cap::Unset);
        let environment = Environment {
            cap: cap.size(host),
            heap: top.get(&input::HEAP),
            direct: top.get(&input::DIRECT),
            code_cache: top.get(&input::CODE_CACHE).or(cap.forced_code_cache()),
        };
        let process = environment.start();
        let queues = queues(system, process.direct);
        let cluster = Cluster {
            nodes: top.get(&input::NODES),
            cores: top.get(&input::CORES),
            direct: process.direct,
            allocator_cap: top.get(&input::ALLOCATOR_CAP),
            queues: system.get(&option::QUEUES).then_some(queues),
        };
        let queries = top.items(&CLASS).map(|item| Query::new(class(top, item), &cluster));
        let workload = Workload::new(cluster, top.get(&input::UNMANAGED_SHARE), queries.collect());
        Self { top, host, cap, environment, process, queues, workload }
    }

    pub fn system(&self) -> Values<'a> {
        Values { top: self.top, session: None }
    }

    pub fn has_queues(&self) -> bool {
        self.workload.cluster.queues.is_some()
    }

    pub fn classes(&self) -> impl Iterator<Item = ClassView<'_>> {
        let classes = self.top.items(&CLASS).zip(&self.workload.queries).enumerate();
        classes.map(|(position, (item, query))| ClassView {
            position,
            item,
            values: Values { top: self.top, session: Some(item) },
            query,
        })
    }
}

impl ClassView<'_> {
    pub fn options(&self) -> &Options {
        &self.query.class.options
    }

    /// Names the class in a sentence about it, when there are several.
    pub fn says(&self, sentence: Text) -> Text {
        match self.values.top.items(&CLASS).nth(1) {
            Some(_) => text!("Class {}: {}", self.item.index(), sentence),
            None => sentence,
        }
    }

    /// The partitions that a hash aggregate has room for.
    pub fn aggregate_partitions(&self) -> u64 {
        let limit = self.query.limit(Operator::HashAggregate);
        spill::aggregate_partitions(limit, self.item.get(&input::ROW_WIDTH), self.options())
    }

    pub fn observed_peak(&self, operator: Operator) -> Option<Bytes> {
        self.item.get(match operator {
            Operator::Sort => &input::SORT_PEAK,
            Operator::HashAggregate => &input::AGGREGATE_PEAK,
            Operator::HashJoin => &input::JOIN_PEAK,
            Operator::SetOperation => return None,
        })
    }

    /// The most that an operator instance is stated or was seen to need. One that ran out gets double.
    pub fn operator_need(&self) -> Bytes {
        let peaks = Operator::ALL.into_iter().filter_map(|operator| self.observed_peak(operator));
        let after_failure = self.item.get(&input::FAILED_LIMIT).map(|limit| limit * 2);
        peaks
            .chain(after_failure)
            .chain(self.item.get(&input::OPERATOR_NEED))
            .max()
            .unwrap_or_default()
    }
}

fn queues(system: Values<'_>, direct: Bytes) -> Queues {
    Queues {
        small: system.get(&option::SMALL_SLOTS),
        large: system.get(&option::LARGE_SLOTS),
        threshold: system.get(&option::THRESHOLD),
        timeout_millis: system.get(&option::TIMEOUT),
        memory_ratio: system.get(&option::MEMORY_RATIO),
        reserve_ratio: system.get(&option::RESERVE_RATIO),
        node_memory: direct.min(system.top.get(&input::QUEUE_MEMORY).unwrap_or(direct)),
        operator_floor: system.get(&option::FLOOR),
    }
}

fn class(top: Item<'_>, item: Item<'_>) -> Class {
    Class {
        concurrency: item.get(&input::CONCURRENCY),
        plan: plan(item),
        cost: item.get(&input::COST).unwrap_or(0),
        instances: item.get(&input::INSTANCES),
        options: options(Values { top, session: Some(item) }),
    }
}

fn plan(class: Item<'_>) -> Plan {
    let mut stages: Vec<_> = class.items(&STAGE).map(stage).collect();
    let is_staged = !stages.is_empty();
    if !is_staged {
        stages.push(Stage { operators: operators(class), ..Stage::default() });
    }
    let mut plan = Plan {
        stages,
        is_staged,
        right_rows: class.get(&input::RIGHT_ROWS),
        has_full_join: class.get(&input::FULL_JOIN),
        has_inequality_join: class.get(&input::INEQUALITY_JOIN),
        has_ungrouped_aggregate: class.get(&input::UNGROUPED_AGGREGATE),
    };
    plan.pair_phases();
    plan
}

fn stage(item: Item<'_>) -> Stage {
    Stage {
        rows: item.get(&input::STAGE_ROWS),
        splits: item.get(&input::SPLITS),
        min_width: item.get(&input::MIN_WIDTH),
        operators: operators(item),
    }
}

fn operators(item: Item<'_>) -> Operators {
    let one_phase_aggregates = item.get(&input::ONE_PHASE);
    Operators {
        sorts: item.get(&input::SORTS),
        hash_aggregates: item.get(&input::HASH_AGGREGATES).max(one_phase_aggregates),
        one_phase_aggregates,
        hash_joins: item.get(&input::HASH_JOINS),
        set_operations: item.get(&input::SET_OPERATIONS),
    }
}

fn options(values: Values<'_>) -> Options {
    Options {
        percent_per_query: values.get(&option::PERCENT),
        max_query_memory: values.get(&option::FIXED),
        operator_floor: values.get(&option::FLOOR),
        cpu_load_average: values.get(&option::LOAD_AVERAGE),
        max_per_node: values.get(&option::MAX_PER_NODE).unwrap_or(0),
        max_per_query: values.get(&option::MAX_PER_QUERY),
        slice_target: values.get(&option::SLICE_TARGET),
        broadcast_threshold: values.get(&option::BROADCAST_THRESHOLD),
        broadcast_factor: values.get(&option::BROADCAST_FACTOR),
        aggregate_partitions: values.get(&option::AGGREGATE_PARTITIONS),
        join_partitions: values.get(&option::JOIN_PARTITIONS),
        batches_per_partition: values.get(&option::BATCHES_PER_PARTITION),
        aggregate_fallback: values.get(&option::AGGREGATE_FALLBACK),
        join_fallback: values.get(&option::JOIN_FALLBACK),
        hash_table_size: values.get(&option::HASH_TABLE_SIZE),
        switches: Switches {
            hash_aggregate: values.get(&option::HASH_AGGREGATE),
            stream_aggregate: values.get(&option::STREAM_AGGREGATE),
            multiphase_aggregate: values.get(&option::MULTIPHASE),
            hash_join: values.get(&option::HASH_JOIN),
            merge_join: values.get(&option::MERGE_JOIN),
            nested_loop_join: values.get(&option::NESTED_LOOP),
            nested_loop_for_scalars_only: values.get(&option::SCALAR_ONLY),
            broadcast_join: values.get(&option::BROADCAST),
        },
    }
}
