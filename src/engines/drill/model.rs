//! A scenario as the typed values that the rules take, with what the rules make of them.

use super::inputs::cap::Cap;
use super::inputs::form::{CLASS, STAGE};
use super::inputs::option::Values;
use super::inputs::options as option;
use super::inputs::{node, query as input};
use super::rules::data::{Data, Needs, Observed};
use super::rules::footprint::Footprint;
use super::rules::options::Options;
use super::rules::plan::{Operator, Operators, Plan, Stage};
use super::rules::planner::Switches;
use super::rules::process::{Environment, Process};
use super::rules::query::{Class, Cluster, Query};
use super::rules::queues::Queues;
use super::rules::spill;
use super::rules::workload::Workload;
use crate::quantity::Bytes;
use crate::sheet::{Cell, Item, outlook};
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
    pub footprint: &'a Footprint,
}

impl<'a> Model<'a> {
    pub fn read(top: Item<'a>) -> Self {
        let system = Values { top, session: None };
        let host = top.get(&node::HOST_MEMORY);
        let cap = Cap::read(&top.get(&node::PROCESS_CAP)).unwrap_or(Cap::Unset);
        let environment = Environment {
            cap: cap.size(host),
            heap: top.get(&node::HEAP),
            direct: top.get(&node::DIRECT),
            code_cache: top.get(&node::CODE_CACHE).or(cap.forced_code_cache()),
        };
        let process = environment.start();
        let queues = queues(system, process.direct);
        let cluster = Cluster {
            nodes: outlook::nodes_left(top, top.get(&node::NODES)),
            cores: top.get(&node::CORES),
            direct: process.direct,
            allocator_cap: top.get(&node::ALLOCATOR_CAP),
            queues: system.get(&option::QUEUES).then_some(queues),
        };
        let queries = top.items(&CLASS).map(|item| Query::new(class(top, item), &cluster));
        let workload = Workload::new(cluster, top.get(&node::UNMANAGED_SHARE), queries.collect());
        Self { top, host, cap, environment, process, queues, workload }
    }

    pub fn system(&self) -> Values<'a> {
        Values { top: self.top, session: None }
    }

    pub fn has_queues(&self) -> bool {
        self.workload.cluster.queues.is_some()
    }

    pub fn knows_direct_memory(&self) -> bool {
        self.environment.direct.or(self.environment.cap).is_some()
    }

    /// The essential inputs that are not given.
    pub fn missing(&self) -> impl Iterator<Item = Cell> {
        let top = self.top;
        let of_node = [
            (!top.is_set(&node::CORES)).then(|| top.cell(&node::CORES)),
            (!self.knows_direct_memory()).then(|| top.cell(&node::DIRECT)),
        ];
        let of_classes = self.classes().flat_map(|class| {
            let item = class.item;
            [
                (!item.is_set(&input::CONCURRENCY)).then(|| item.cell(&input::CONCURRENCY)),
                (!class.has_plan()).then(|| item.cell(&input::SORTS)),
            ]
        });
        of_node.into_iter().chain(of_classes).flatten()
    }

    pub fn first_missing(&self) -> Option<Cell> {
        self.missing().next()
    }

    /// Whether the count of nodes is not given, though more would take work off each.
    pub fn guesses_nodes(&self) -> bool {
        let spreads =
            |query: &Query| query.plan.is_staged || query.class.data.working_set.is_some();
        !self.top.is_set(&node::NODES) && self.workload.queries.iter().any(spreads)
    }

    /// Whether every class has a profile.
    pub fn is_measured(&self) -> bool {
        self.workload.queries.iter().all(|query| query.class.data.observed.is_some())
    }

    pub fn classes(&self) -> impl Iterator<Item = ClassView<'_>> {
        let classes = self.top.items(&CLASS).zip(&self.workload.queries).enumerate();
        classes.map(|(position, (item, query))| ClassView {
            position,
            item,
            values: Values { top: self.top, session: Some(item) },
            query,
            footprint: &self.workload.usage.footprints[position],
        })
    }
}

impl ClassView<'_> {
    pub fn options(&self) -> &Options {
        &self.query.class.options
    }

    /// Whether anything says what its queries do. Counts of zero are a plan too.
    pub fn has_plan(&self) -> bool {
        let is_counted = input::COUNTS.iter().any(|count| self.item.is_set(count));
        let class = &self.query.class;
        is_counted
            || class.plan.is_staged
            || class.data.is_measured()
            || self.item.get(&input::WRITES)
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
}

fn queues(system: Values<'_>, direct: Bytes) -> Queues {
    Queues {
        small: system.get(&option::SMALL_SLOTS),
        large: system.get(&option::LARGE_SLOTS),
        threshold: system.get(&option::THRESHOLD),
        timeout_millis: system.get(&option::TIMEOUT),
        memory_ratio: system.get(&option::MEMORY_RATIO),
        reserve_ratio: system.get(&option::RESERVE_RATIO),
        node_memory: direct.min(system.top.get(&node::QUEUE_MEMORY).unwrap_or(direct)),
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
        data: data(item),
        needs: needs(item),
    }
}

fn data(class: Item<'_>) -> Data {
    let observed = class.get(&input::QUERY_PEAK).map(|total| Observed {
        total,
        operators: class.get(&input::OPERATORS_PEAK),
        threads: class.get(&input::OBSERVED_THREADS),
    });
    Data {
        row_size: class.is_set(&input::ROW_WIDTH).then(|| class.get(&input::ROW_WIDTH)),
        working_set: class.get(&input::WORKING_SET),
        observed,
    }
}

fn needs(class: Item<'_>) -> Needs {
    let stated =
        [&input::SORT_PEAK, &input::AGGREGATE_PEAK, &input::JOIN_PEAK, &input::OPERATOR_NEED];
    // An operator that ran out gets double.
    let after_failure = class.get(&input::FAILED_LIMIT).map(|limit| limit * 2);
    let limits = stated.into_iter().filter_map(|size| class.get(size)).chain(after_failure);
    Needs {
        operator_limit: limits.max().unwrap_or_default(),
        threads: class.get(&input::THREADS).unwrap_or(1),
        allowed_spill: class.get(&input::ALLOWED_SPILL),
    }
}

fn plan(class: Item<'_>) -> Plan {
    let mut stages: Vec<_> = class.items(&STAGE).map(stage).collect();
    let is_staged = !stages.is_empty();
    if !is_staged {
        let mut operators = operators(class);
        // Something must hold a working set, and a sort asks the most of the rest.
        let is_uncounted = !input::COUNTS.iter().any(|count| class.is_set(count));
        operators.sorts += u64::from(is_uncounted && class.is_set(&input::WORKING_SET));
        stages.push(Stage { operators, ..Stage::default() });
    }
    let lacks_writer = class.get(&input::WRITES) && !stages.iter().any(|stage| stage.writes);
    if let Some(last) = stages.last_mut().filter(|_| lacks_writer) {
        last.writes = true;
    }
    let mut plan = Plan {
        stages,
        is_staged,
        right_rows: class.get(&input::RIGHT_ROWS),
        has_full_join: class.get(&input::FULL_JOIN),
        has_right_join: class.get(&input::RIGHT_JOIN),
        has_inequality_join: class.get(&input::INEQUALITY_JOIN),
        has_ungrouped_aggregate: class.get(&input::UNGROUPED_AGGREGATE),
    };
    plan.pair_phases();
    plan.share_working_set();
    plan
}

fn stage(item: Item<'_>) -> Stage {
    Stage {
        rows: item.get(&input::STAGE_ROWS),
        splits: item.get(&input::SPLITS),
        min_width: item.get(&input::MIN_WIDTH),
        operators: operators(item),
        writes: item.get(&input::WRITES),
        working_share: item.get(&input::WORKING_SHARE),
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
        block_size: values.get(&option::BLOCK_SIZE),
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
