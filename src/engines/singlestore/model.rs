//! A scenario as the typed values that the rules take.

use super::inputs::{cluster, data, pool, query, variables};
use super::rules::disk::{BlobCache, Disk, scaled};
use super::rules::memory::{COLUMNSTORE_MEMORY, Leaf};
use super::rules::placement::Placement;
use super::rules::pools::{DEFAULT_POOL, Governor, Pool};
use super::rules::queues::{Manager, Query, Queue, Resource, connections_per_leaf};
use super::rules::traffic::{self, Class, Demand};
use crate::quantity::Bytes;
use crate::sheet::{Item, outlook};

pub struct Model<'a> {
    pub top: Item<'a>,
    pub aggregators: u64,
    /// The queries that one aggregator takes at once.
    pub aggregator_threads: u64,
    pub placement: Placement,
    pub leaf: Leaf,
    pub disk: Disk,
    pub manager: Manager,
    pub governor: Governor,
    pub pools: Vec<Pool>,
    pub classes: Vec<Class>,
}

impl<'a> Model<'a> {
    pub fn read(top: Item<'a>) -> Self {
        let placement = read_placement(top);
        let leaf = read_leaf(top);
        let mut model = Self {
            top,
            aggregators: top.get(&cluster::AGGREGATORS),
            aggregator_threads: top.get(&variables::AGGREGATOR_THREADS),
            placement,
            disk: read_disk(top, placement),
            manager: read_manager(top, &leaf),
            leaf,
            governor: Governor {
                mode: top.get(&variables::CPU_MODE),
                collects_statistics: top.get(&variables::STATISTICS),
            },
            pools: top.items(&pool::POOL).enumerate().map(read_pool).collect(),
            classes: Vec::new(),
        };
        model.classes = top.items(&query::CLASS).map(|item| model.read_class(item)).collect();
        let slots: Vec<_> = model.pools.iter().map(|pool| model.pool_slots(pool)).collect();
        let threads = model.threads();
        traffic::admit(&mut model.classes, &slots);
        traffic::run(&mut model.classes, &model.manager, threads);
        model
    }

    fn read_class(&self, item: Item<'a>) -> Class {
        let reshuffles = item.get(&query::RESHUFFLES);
        let given = item.get(&query::CONNECTIONS);
        let query = Query {
            moves_data: given.is_some() || item.get(&query::BROADCASTS) + reshuffles > 0,
            connections: given.unwrap_or_else(|| self.planned_connections(item, reshuffles)),
            threads: item.get(&query::THREADS),
            memory: item.get(&query::MEMORY).map(|memory| self.placement.on_survivor(memory)),
        };
        let pool = item.get(&pool::RESOURCE_POOL).or_else(|| self.top.get(&pool::DEFAULT));
        let pool = pool.as_deref().unwrap_or(DEFAULT_POOL);
        let concurrency = item.get(&query::CONCURRENCY);
        Class {
            scope: item.scope,
            number: item.index(),
            query,
            queue: self.manager.queue_of(query).filter(|_| self.manager.enabled),
            pool: self.pools.iter().position(|candidate| candidate.is_named(pool)),
            may_wait: item.get(&query::MAY_WAIT),
            concurrency,
            admitted: concurrency,
            running: concurrency,
        }
    }

    pub fn planned_connections(&self, class: Item<'_>, reshuffles: u64) -> u64 {
        let broadcasts = class.get(&query::BROADCASTS);
        connections_per_leaf(broadcasts, self.leaves_left(), reshuffles, self.placement.partitions)
    }

    pub fn leaves_left(&self) -> u64 {
        outlook::nodes_left(self.top, self.placement.leaves)
    }

    /// Each class with the item that describes it.
    pub fn described(&self) -> impl Iterator<Item = (&Class, Item<'a>)> {
        self.classes.iter().zip(self.top.items(&query::CLASS))
    }

    pub fn pool_of(&self, class: &Class) -> Option<&Pool> {
        self.pools.get(class.pool?)
    }

    /// The slots on the aggregators that clients use.
    pub fn pool_slots(&self, pool: &Pool) -> Option<u64> {
        Some(pool.slots_per_aggregator(self.aggregators)? * self.manager.in_use)
    }

    /// The `max_concurrency` that gives this many slots.
    pub fn concurrency_for(&self, slots: u64) -> u64 {
        slots.div_ceil(self.manager.in_use) * self.aggregators
    }

    pub fn classes_in(&self, queue: Queue) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(move |class| class.queue == Some(queue))
    }

    pub fn classes_of(&self, pool: &Pool) -> impl Iterator<Item = &Class> {
        self.classes.iter().filter(move |class| class.pool == Some(pool.position))
    }

    pub fn concurrency(&self) -> u64 {
        self.classes.iter().map(|class| class.concurrency).sum()
    }

    /// The queries that all aggregators take at once, running or queued.
    pub fn threads(&self) -> u64 {
        self.aggregator_threads * self.aggregators
    }

    pub fn running_memory(&self) -> Bytes {
        self.classes.iter().map(Class::running_memory).sum()
    }

    pub fn wanted_memory(&self) -> Bytes {
        self.classes.iter().map(Class::wanted_memory).sum()
    }

    pub fn demand(&self, queue: Queue, resource: Resource) -> Demand {
        traffic::demand(&self.classes, &self.manager, queue, resource, |class| class.admitted)
    }

    /// What the busiest aggregator would ask for if no queued query were large.
    pub fn demand_as_medium(&self, resource: Resource) -> u128 {
        let queued = self.classes.iter().filter(|class| class.queue.is_some());
        let mut batches = queued.map(|class| (class.query.need(resource), class.admitted));
        traffic::busiest(&mut batches, self.manager.in_use).1
    }

    /// The limit per leaf at which that demand fits a local queue.
    pub fn limit_needed(&self, resource: Resource) -> u128 {
        2 * u128::from(self.manager.shares) * self.demand_as_medium(resource)
    }
}

fn read_placement(top: Item<'_>) -> Placement {
    Placement {
        leaves: top.get(&cluster::LEAVES),
        partitions: top.get(&cluster::PARTITIONS),
        redundancy: top.get(&cluster::REDUNDANCY),
        fanout: top.get(&cluster::FANOUT),
        leaves_down: top.get(&outlook::NODES_DOWN),
    }
}

/// The busiest leaf's rowstore, its reference tables, and what its columnstore takes.
pub fn stored_parts(top: Item<'_>) -> [Bytes; 3] {
    let has_columnstore = top.get(&data::COLUMNSTORE) > Bytes::ZERO;
    [
        read_placement(top).share(top.get(&data::ROWSTORE)),
        top.get(&data::REFERENCE),
        if has_columnstore { COLUMNSTORE_MEMORY } else { Bytes::ZERO },
    ]
}

pub fn read_leaf(top: Item<'_>) -> Leaf {
    Leaf {
        host: top.get(&cluster::HOST_MEMORY),
        leaves_per_host: top.get(&cluster::LEAVES_PER_HOST),
        aggregators_per_host: top.get(&cluster::AGGREGATORS_PER_HOST),
        default_percent: if top.get(&cluster::OLD_OPERATOR) { 80 } else { 90 },
        given_maximum: top.get(&variables::MAXIMUM_MEMORY),
        given_table_maximum: top.get(&variables::MAXIMUM_TABLE_MEMORY),
        given_aggregator_maximum: top.get(&variables::AGGREGATOR_MAXIMUM_MEMORY),
        stored: top.get(&data::STORED_MEMORY).max(stored_parts(top).into_iter().sum()),
    }
}

fn read_disk(top: Item<'_>, placement: Placement) -> Disk {
    let databases = top.get(&data::DATABASES);
    let compressed = scaled(top.get(&data::COLUMNSTORE), 1.0 / top.get(&data::COMPRESSION));
    Disk {
        size: top.get(&cluster::DISK),
        partitions: placement.held() * databases,
        databases,
        rowstore: placement.share(top.get(&data::ROWSTORE)) + top.get(&data::REFERENCE),
        columnstore: placement.share(compressed),
        cache: top.get(&data::UNLIMITED_STORAGE).then(|| BlobCache {
            given_size: top.get(&variables::CACHE_SIZE),
            given_share: top.get(&variables::CACHE_SHARE).filter(|&share| share > 0.0),
            working_set: top.get(&data::WORKING_SET),
        }),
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

fn read_pool((position, item): (usize, Item<'_>)) -> Pool {
    Pool {
        scope: item.scope,
        position,
        name: pool::POOL.name_of(item),
        memory_percent: item.get(&pool::MEMORY),
        query_memory_percent: item.get(&pool::QUERY_MEMORY),
        soft_cpu_percent: item.get(&pool::SOFT_CPU),
        hard_cpu_percent: item.get(&pool::HARD_CPU),
        max_concurrency: item.get(&pool::MAX_CONCURRENCY),
        max_queue_depth: item.get(&pool::MAX_QUEUE_DEPTH),
        timeout_seconds: item.get(&pool::TIMEOUT),
    }
}
