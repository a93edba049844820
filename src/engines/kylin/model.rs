//! From the inputs to the typed values that the rules take.

use super::inputs::{self, JvmInputs, KylinsQueue, OverheadInputs, SparkInputs};
use super::rules::auto::{AutoRules, Cube, Version};
use super::rules::host::Host;
use super::rules::mib;
use super::rules::retry::RetryRules;
use super::rules::setup::Setup;
use super::rules::spark::{JvmConf, SparkConf};
use super::rules::yarn::{NodeGroup, Queue, Resource, Yarn};
use crate::quantity::Bytes;
use crate::sheet::outlook::NODES_DOWN;
use crate::sheet::{Input, Item};

/// What a NodeManager offers unless told otherwise.
const DEFAULT_NODE: Resource = Resource::new(Bytes::gib(8), 8);

#[derive(Clone)]
pub struct Model {
    /// Without the nodes that are down.
    pub setup: Setup,
    pub task_heap: Option<Bytes>,
    pub task_resident: Option<Bytes>,
    pub query_tasks: Option<u64>,
    pub observed_memory: Option<Bytes>,
    /// Whether the nodes' number and what they offer YARN are given.
    pub knows_cluster: bool,
    pub knows_cores: bool,
    pub knows_source: bool,
}

impl Model {
    pub fn read(top: Item<'_>) -> Self {
        let has_cores = top.is_set(&inputs::CORES) || top.get(&inputs::NODE_VCORES).is_some();
        let mut groups = top.items(&inputs::OTHER_NODES);
        let setup = setup(top);
        let nodes = top.get(&inputs::NODES);
        let measured = top.get(&inputs::OBSERVED_NODES).unwrap_or(nodes);
        let per_task = |resident: Bytes| {
            setup.fixed_executor().heap?;
            Some(mib::floor(resident / setup.wanted_build().app.executor.cores))
        };
        let seen = top.get(&inputs::OBSERVED_EXECUTOR_MEMORY).and_then(per_task);
        Self {
            task_heap: size(top, &inputs::TASK_MEMORY),
            task_resident: size(top, &inputs::OBSERVED_TASK_MEMORY).or(seen),
            query_tasks: top.get(&inputs::QUERY_TASKS),
            observed_memory: top.get(&inputs::OBSERVED_MEMORY).map(|used| used * nodes / measured),
            knows_cluster: top.is_set(&inputs::NODES) && top.is_set(&inputs::NODE_MEMORY),
            knows_cores: has_cores && groups.all(|group| group.is_set(&inputs::GROUP_VCORES)),
            knows_source: top.is_set(&inputs::SOURCE_SIZE),
            setup,
        }
    }

    /// Whether a build executor's heap follows from what is given.
    pub fn knows_heap(&self) -> bool {
        self.is_decided(self.setup.fixed_executor().heap.is_some())
    }

    pub fn knows_overhead(&self) -> bool {
        self.is_decided(self.setup.fixed_executor().overhead.is_some())
    }

    pub fn knows_executor_cores(&self) -> bool {
        self.is_decided(self.setup.fixed_executor().cores.is_some())
    }

    /// The heap that a build's task is said or was seen to need.
    pub fn task_need(&self) -> Option<Bytes> {
        self.task_heap.max(self.task_resident)
    }

    fn is_decided(&self, is_set: bool) -> bool {
        is_set || self.knows_source || !self.setup.auto.enabled
    }
}

fn size(top: Item<'_>, input: &'static Input<Option<Bytes>>) -> Option<Bytes> {
    top.get(input).map(mib::floor)
}

fn setup(top: Item<'_>) -> Setup {
    let version = top.get(&inputs::VERSION);
    let yarn = yarn(top);
    let job_limit = if version == Version::Four { 10 } else { 20 };
    let build = spark(top, &inputs::BUILD);
    let mut setup = Setup {
        version,
        spark_version: top.get(&inputs::SPARK_VERSION),
        host: host(top, version, yarn.nodes[0].size),
        yarn,
        cube: cube(top),
        auto: auto_rules(top),
        retry: RetryRules {
            limit: top.get(&inputs::RETRIES),
            heap_gradient: top.get(&inputs::HEAP_GRADIENT),
            overhead_gradient: top.get(&inputs::OVERHEAD_GRADIENT),
        },
        usable_share: top.get(&inputs::USABLE_SHARE),
        tolerance: top.get(&inputs::TOLERANCE),
        build: SparkConf { mode: Some(top.get(&inputs::DEPLOY_MODE)), ..build },
        spark_defaults: spark(top, &inputs::DEFAULTS),
        sparder: spark(top, &inputs::SPARDER),
        query_servers: top.get(&inputs::QUERY_SERVERS),
        builds: top.get(&inputs::BUILDS),
        job_limit: top.get(&inputs::JOB_LIMIT).unwrap_or(job_limit),
        seen_free_memory: size(top, &inputs::QUEUE_FREE_MEMORY),
        seen_free_vcores: top.get(&inputs::QUEUE_FREE_VCORES),
    };
    if let down @ 1.. = top.get(&NODES_DOWN) {
        let executor = setup.yarn.container(setup.wanted_build().app.executor_request());
        setup.yarn.lose(down, executor);
    }
    setup
}

fn host(top: Item<'_>, version: Version, node: Resource) -> Host {
    let shipped_heap = Bytes::gib(if version == Version::Four { 4 } else { 8 });
    Host {
        memory: size(top, &inputs::HOST_MEMORY),
        cores: top.get(&inputs::CORES).unwrap_or(node.vcores),
        system: mib::floor(top.get(&inputs::SYSTEM_MEMORY)),
        server_heap: size(top, &inputs::SERVER_HEAP).unwrap_or(shipped_heap),
        own_machine: size(top, &inputs::KYLIN_HOST_MEMORY),
        driver_share: top.get(&inputs::DRIVER_SHARE),
    }
}

fn yarn(top: Item<'_>) -> Yarn {
    let scheduler = top.get(&inputs::SCHEDULER);
    let maximum = mib::floor(top.get(&inputs::MAXIMUM));
    // The largest container that a pasted error states is one that some node holds.
    let is_proven = !top.incidents().is_empty() && !top.is_set(&inputs::NODE_MEMORY);
    let unstated = if is_proven { maximum.max(DEFAULT_NODE.memory) } else { DEFAULT_NODE.memory };
    let node = Resource::new(
        size(top, &inputs::NODE_MEMORY).unwrap_or(unstated),
        top.get(&inputs::NODE_VCORES).unwrap_or(DEFAULT_NODE.vcores),
    );
    let mut nodes = vec![NodeGroup { count: top.get(&inputs::NODES), size: node }];
    nodes.extend(top.items(&inputs::OTHER_NODES).map(other_nodes));
    Yarn {
        scheduler,
        nodes,
        minimum: mib::floor(top.get(&inputs::MINIMUM)),
        increment: mib::floor(top.get(&inputs::INCREMENT)),
        maximum: Resource::new(maximum, top.get(&inputs::MAXIMUM_VCORES)),
        queue: queue(KylinsQueue::of(top), scheduler.default_master_share()),
    }
}

fn other_nodes(group: Item<'_>) -> NodeGroup {
    let memory = mib::floor(group.get(&inputs::GROUP_MEMORY));
    let size = Resource::new(memory, group.get(&inputs::GROUP_VCORES));
    NodeGroup { count: group.get(&inputs::GROUP_NODES), size }
}

fn queue(queue: KylinsQueue<'_>, default_master_share: f64) -> Queue {
    let limit = |memory: Option<Bytes>, vcores: Option<u64>| {
        let memory = memory.map_or(Resource::UNBOUNDED.memory, mib::floor);
        Resource::new(memory, vcores.unwrap_or(u64::MAX))
    };
    let amount = queue.get(&inputs::QUEUE_MIN_MEMORY);
    let is_amount_alone = amount.is_some() && queue.set_value(&inputs::QUEUE_SHARE.spec).is_none();
    let has_maximum = queue.set_value(&inputs::QUEUE_MAX_SHARE.spec).is_some();
    Queue {
        guaranteed: if is_amount_alone { 0.0 } else { queue.get(&inputs::QUEUE_SHARE) },
        guaranteed_memory: mib::floor(amount.unwrap_or_default()),
        maximum: has_maximum.then(|| queue.get(&inputs::QUEUE_MAX_SHARE)),
        maximum_vcore_share: queue.get(&inputs::QUEUE_MAX_VCORE_SHARE),
        maximum_amount: limit(
            queue.get(&inputs::QUEUE_MAX_MEMORY),
            queue.get(&inputs::QUEUE_MAX_VCORES),
        ),
        largest_container: limit(
            queue.get(&inputs::QUEUE_CONTAINER),
            queue.get(&inputs::QUEUE_CONTAINER_VCORES),
        ),
        user_limit_factor: queue.get(&inputs::USER_LIMIT_FACTOR),
        master_share: queue.get(&inputs::MASTER_SHARE).unwrap_or(default_master_share),
    }
}

fn cube(top: Item<'_>) -> Cube {
    let by_tasks = match top.get(&inputs::TASK_IMPACT) {
        true => top.get(&inputs::LEAF_TASKS) / top.get(&inputs::TASKS_PER_CORE),
        false => 1,
    };
    Cube {
        source: mib::floor(top.get(&inputs::SOURCE_SIZE)),
        cuboids: top.get(&inputs::CUBOIDS),
        count_distinct: top.get(&inputs::COUNT_DISTINCT),
        required_cores: top.get(&inputs::REQUIRED_CORES).unwrap_or(by_tasks),
    }
}

fn auto_rules(top: Item<'_>) -> AutoRules {
    AutoRules {
        enabled: top.get(&inputs::AUTO),
        base_executors: top.get(&inputs::BASE_EXECUTORS),
        executor_strategy: inputs::numbers(&top.get(&inputs::EXECUTOR_STRATEGY)),
        driver_base: mib::floor(top.get(&inputs::DRIVER_BASE)),
        driver_maximum: mib::floor(top.get(&inputs::DRIVER_MAXIMUM)),
        driver_strategy: inputs::numbers(&top.get(&inputs::DRIVER_STRATEGY)).unwrap_or_default(),
    }
}

fn spark(top: Item<'_>, layer: &'static SparkInputs) -> SparkConf {
    SparkConf {
        mode: None,
        executors: top.get(&layer.executors),
        executor: with_overhead_rule(top, &layer.executor, &layer.executor_overhead),
        driver: with_overhead_rule(top, &layer.driver, &layer.driver_overhead),
        master: jvm(top, &layer.master),
        off_heap_enabled: top.get(&layer.off_heap_enabled),
        off_heap: size(top, &layer.off_heap),
        is_python: top.get(&layer.is_python),
        python: size(top, &layer.python),
    }
}

fn jvm(top: Item<'_>, inputs: &'static JvmInputs) -> JvmConf {
    JvmConf {
        heap: size(top, &inputs.heap),
        overhead: size(top, &inputs.overhead),
        cores: top.get(&inputs.cores),
        ..JvmConf::default()
    }
}

fn with_overhead_rule(
    top: Item<'_>,
    inputs: &'static JvmInputs,
    rule: &'static OverheadInputs,
) -> JvmConf {
    JvmConf {
        old_overhead: size(top, &rule.old),
        overhead_factor: top.get(&rule.factor),
        overhead_floor: size(top, &rule.floor),
        ..jvm(top, inputs)
    }
}
