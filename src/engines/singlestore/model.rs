//! A scenario as the typed values that the rules take.

use super::inputs::{cluster, pool, query, variables};
use super::rules::memory::Leaf;
use super::rules::pools::{DEFAULT_POOL, Governor, Pool};
use super::rules::queues::{Manager, Query, Queue, Resource, connections_per_leaf};
use super::rules::traffic::{Load, busiest};
use crate::quantity::Bytes;
use crate::sheet::Item;

pub struct Model<'a> {
    pub top: Item<'a>,
    pub aggregators: u64,
    pub leaves: u64,
    pub partitions: u64,
    pub leaf: Leaf,
    pub manager: Manager,
    pub governor: Governor,
    pub pools: Vec<Pool>,
    pub classes: Vec<Class<'a>>,
}

pub struct Class<'a> {
    pub item: Item<'a>,
    pub query: Query,
    /// `None` for queries that workload management lets straight through.
    pub queue: Option<Queue>,
    /// A position in the model's pools.
    pub pool: Option<usize>,
    pub may_wait: bool,
    pub concurrency: u64,
    /// Those of `concurrency` that the pool passes on.
    pub admitted: u64,
    /// Those of `admitted` that the queue lets run.
    pub running: u64,
}

impl Class<'_> {
    pub fn running_need(&self, resource: Resource) -> u128 {
        self.query.need(resource) * u128::from(self.running)
    }

    pub fn running_memory(&self) -> Bytes {
        Bytes(self.running_need(Resource::Memory))
    }
}

impl<'a> Model<'a> {
    pub fn read(top: Item<'a>) -> Self {
        let leaf = read_leaf(top);
        let mut model = Self {
            top,
            aggregators: top.get(&cluster::AGGREGATORS),
            leaves: top.get(&cluster::LEAVES),
            partitions: top.get(&cluster::PARTITIONS),
            manager: read_manager(top, &leaf),
            leaf,
            governor: Governor {
                mode: top.get(&variables::CPU_MODE),
                collects_statistics: top.get(&variables::STATISTICS),
            },
            pools: top.items(&pool::POOL).map(read_pool).collect(),
            classes: Vec::new(),
        };
        model.classes = top.items(&query::CLASS).map(|item| model.read_class(item)).collect();
        model.admit();
        model.run();
        model
    }

    fn read_class(&self, item: Item<'a>) -> Class<'a> {
        let (broadcasts, reshuffles) = (item.get(&query::BROADCASTS), item.get(&query::RESHUFFLES));
        let given = item.get(&query::CONNECTIONS);
        let planned = connections_per_leaf(broadcasts, self.leaves, reshuffles, self.partitions);
        let query = Query {
            moves_data: given.is_some() || broadcasts + reshuffles > 0,
            connections: given.unwrap_or(planned),
            threads: item.get(&query::THREADS),
            memory: item.get(&query::MEMORY),
        };
        let pool = item.get(&query::RESOURCE_POOL);
        let pool = pool.as_deref().unwrap_or(DEFAULT_POOL);
        let concurrency = item.get(&query::CONCURRENCY);
        Class {
            item,
            query,
            queue: self.manager.queue_of(query).filter(|_| self.manager.enabled),
            pool: self.pools.iter().position(|candidate| candidate.is_named(pool)),
            may_wait: item.get(&query::MAY_WAIT),
            concurrency,
            admitted: concurrency,
            running: concurrency,
        }
    }

    pub fn pool_of(&self, class: &Class<'_>) -> Option<&Pool> {
        self.pools.get(class.pool?)
    }

    /// The slots on the aggregators that clients use.
    pub fn pool_slots(&self, pool: &Pool) -> Option<u64> {
        Some(pool.slots_per_aggregator(self.aggregators)? * self.manager.in_use)
    }

    pub fn classes_in(&self, queue: Queue) -> impl Iterator<Item = &Class<'a>> {
        self.classes.iter().filter(move |class| class.queue == Some(queue))
    }

    pub fn classes_of(&self, pool: &Pool) -> impl Iterator<Item = &Class<'a>> {
        let is_member =
            |class: &&Class<'_>| self.pool_of(class).is_some_and(|own| own.scope == pool.scope);
        self.classes.iter().filter(is_member)
    }

    pub fn running_memory(&self) -> Bytes {
        self.classes.iter().map(Class::running_memory).sum()
    }
}

fn read_leaf(top: Item<'_>) -> Leaf {
    Leaf {
        host: top.get(&cluster::HOST_MEMORY),
        leaves_per_host: top.get(&cluster::LEAVES_PER_HOST),
        default_percent: if top.get(&cluster::OLD_OPERATOR) { 80 } else { 90 },
        given_maximum: top.get(&variables::MAXIMUM_MEMORY),
        given_table_maximum: top.get(&variables::MAXIMUM_TABLE_MEMORY),
        stored: top.get(&cluster::STORED_MEMORY),
    }
}

fn read_manager(top: Item<'_>, leaf: &Leaf) -> Manager {
    let aggregators = top.get(&cluster::AGGREGATORS);
    let shares = top.get(&variables::EXPECTED_AGGREGATORS).unwrap_or(aggregators);
    Manager {
        enabled: top.get(&variables::ENABLED),
        shares,
        in_use: shares.min(aggregators),
        connections: top.get(&variables::MAX_CONNECTIONS),
        threads: top.get(&variables::MAX_THREADS),
        memory: top.get(&cluster::MANAGED_MEMORY).unwrap_or_else(|| leaf.for_queries()),
        small_memory_share: top.get(&variables::MEMORY_THRESHOLD),
        allocated_memory: top.get(&cluster::ALLOCATED_MEMORY),
    }
}

fn read_pool(item: Item<'_>) -> Pool {
    Pool {
        scope: item.scope,
        name: pool::name_of(item),
        memory_percent: item.get(&pool::MEMORY),
        query_memory_percent: item.get(&pool::QUERY_MEMORY),
        soft_cpu_percent: item.get(&pool::SOFT_CPU),
        hard_cpu_percent: item.get(&pool::HARD_CPU),
        max_concurrency: item.get(&pool::MAX_CONCURRENCY),
        max_queue_depth: item.get(&pool::MAX_QUEUE_DEPTH),
        timeout_seconds: item.get(&pool::TIMEOUT),
    }
}

impl Model<'_> {
    /// Where classes share a pool that is full, those with the most connections get its slots.
    fn admit(&mut self) {
        let rank = |class: &Class<'_>| (class.query.connections, u8::MAX - class.item.index());
        for position in 0..self.classes.len() {
            let class = &self.classes[position];
            let Some(slots) = self.pool_of(class).and_then(|pool| self.pool_slots(pool)) else {
                continue;
            };
            let is_ahead =
                |other: &&Class<'_>| other.pool == class.pool && rank(other) > rank(class);
            let taken = self.classes.iter().filter(is_ahead).map(|other| other.concurrency).sum();
            self.classes[position].admitted = class.concurrency.min(slots.saturating_sub(taken));
        }
    }

    /// Where classes overfill a queue together, each is cut in the same proportion.
    fn run(&mut self) {
        for class in &mut self.classes {
            let capacity = self.manager.cluster_capacity(class.query);
            class.running = class.admitted.min(capacity.unwrap_or(u64::MAX));
        }
        for queue in Queue::ALL {
            for resource in Resource::ALL {
                let load = self.load_of(queue, resource, |class| class.running);
                let members = self.classes.iter_mut().filter(|class| class.queue == Some(queue));
                for class in members.filter(|_| load.is_over()) {
                    let share = u128::from(class.running) * load.budget / load.demand;
                    class.running = (share as u64).max(class.running.min(1));
                }
            }
        }
    }

    pub fn load(&self, queue: Queue, resource: Resource) -> Load {
        self.load_of(queue, resource, |class| class.admitted)
    }

    fn load_of(&self, queue: Queue, resource: Resource, count: fn(&Class<'_>) -> u64) -> Load {
        let batches =
            self.classes_in(queue).map(|class| (class.query.need(resource), count(class)));
        let (queries, demand) = busiest(batches, self.manager.copies(queue));
        Load { queries, demand, budget: self.manager.budget(queue, resource) }
    }

    /// What the busiest aggregator would ask for if no queued query were large.
    pub fn demand_as_medium(&self, resource: Resource) -> u128 {
        let queued = self.classes.iter().filter(|class| class.queue.is_some());
        let batches = queued.map(|class| (class.query.need(resource), class.admitted));
        busiest(batches, self.manager.in_use).1
    }

    /// The limit per leaf at which that demand fits a local queue.
    pub fn limit_needed(&self, resource: Resource) -> u128 {
        2 * u128::from(self.manager.shares) * self.demand_as_medium(resource)
    }
}
